"""Predictions and exercises for lesson 1."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from lessons_lib.inputs import Floats
from lessons_lib.practice import Choice, Practice, Slip

YEARS, SALARIES = np.arange(1.0, 6), np.array([1598.0, 3898, 6220, 7799, 10510])
X_YEARS, BEST = np.c_[np.ones(5), YEARS], np.array([-512.5, 2172.5])
practice = Practice()

practice.prediction(
    "two judges",
    Choice(
        "Yes: squaring keeps numbers in order.",
        "It keeps single misses in order, but not their totals. Misses of 0 and 3 add to less than "
        "2 and 2. Squared, they add to more.",
    ),
    Choice(
        "No: one large miss counts for more once it is squared.",
        "Misses of 0 and 3 add to less than 2 and 2. Squared, they add to more: 9 against 8.",
        right=True,
    ),
    Choice(
        "No, but only because squaring loses the signs.",
        "Both judges ignore the signs. They can still disagree: try misses of 0 and 3 against 2 and 2.",
    ),
)

practice.prediction(
    "one at a time",
    Choice(
        "At the best line.",
        "That needs the two weights not to affect each other. But a new slope moves every residual, "
        "so the intercept that was best no longer is.",
    ),
    Choice(
        "Back at the cost that you began with.",
        "Each move goes to the bottom of its own slice, so neither can raise the cost.",
    ),
    Choice(
        "Lower, but not yet at the best line.",
        "Each move lowers the cost. But a new slope moves every residual, so the intercept needs "
        "another turn.",
        right=True,
    ),
)

practice.prediction(
    "bonus",
    Choice(
        "It moves towards the point, without limit.",
        "The weights are a fixed matrix times y, so ten times the change in a salary moves them "
        "ten times as far.",
        right=True,
    ),
    Choice(
        "It moves a little and then stops: the others outvote it.",
        "The line of least absolute cost does that. With squares, a point pulls harder the "
        "further off it is.",
    ),
    Choice(
        "It swings round to pass through the point.",
        "That would leave large misses at the other four. Squares prefer to share the miss out.",
    ),
)


def _lines(rng: np.random.Generator) -> Iterator[tuple[Floats, int]]:
    yield from [(BEST, 6), (np.array([3.0, 2]), 0)]
    for year in (1, 4, -2):
        yield rng.integers(2, 50, 2).astype(float), year


@practice.exercise(
    hints=(
        "The weights are (intercept, slope), in that order.",
        "The row of X for this year would be (1, year).",
    ),
    reasoning="A prediction is the dot product of the weights with a row of X, here (1, year).",
    cases=_lines,
    slips=[
        Slip("The weights are swapped: `w[0]` is the intercept.", lambda w, year: w[1] + w[0] * year),
        Slip("You have left out the intercept.", lambda w, year: w[1] * year),
        Slip("The year multiplies both weights. It should multiply one.", lambda w, year: w.sum() * year),
    ],
)
def forecast(w: Floats, year: int) -> Any:
    return w[0] + w[1] * year


@practice.exercise(
    hints=(
        "Work out the five residuals first: prediction minus salary.",
        "The first residual is 402. The gradient is 2Xᵀr: one entry from the ones, and one from the years.",
    ),
    reasoning="The residuals are (402, 102, −220, 201, −510). They sum to −25, and weighted by the years "
    "to −1800. Doubled, both are negative, so a small rise in either weight lowers the cost.",
    slips=[
        Slip("That is half of it. Differentiating a square brings down a factor.", lambda: (-25, -1800)),
        Slip("The sign is reversed. A residual is the prediction minus the salary.", lambda: (50, 3600)),
        Slip("Two slips: the sign is reversed, and a factor from the square is missing.", lambda: (25, 1800)),
        Slip("You have divided by N. This cost is a sum, and not a mean.", lambda: (-10, -720)),
        Slip("The entries are swapped. The intercept's comes first.", lambda: (-3600, -50)),
    ],
)
def uphill() -> Any:
    X = np.c_[np.ones(5), [1, 2, 3, 4, 5]]
    r = X @ [0, 2000] - [1598, 3898, 6220, 7799, 10510]
    return 2 * X.T @ r


def _fits(rng: np.random.Generator) -> Iterator[tuple[Floats, Floats, Floats]]:
    yield X_YEARS, SALARIES, BEST
    yield X_YEARS[:3], np.array([3.0, 5, 7]), np.array([1.0, 2])  # a perfect fit
    for rows, features in [(1, 1), (2, 1), (3, 2), (6, 3)]:
        X = np.c_[np.ones(rows), rng.integers(1, 9, (rows, features)).astype(float)]
        yield X, rng.integers(-9, 0, rows).astype(float), rng.integers(1, 5, features + 1).astype(float)


@practice.exercise(
    hints=(
        "Start from the vector of residuals.",
        "A dot product of a vector with itself adds up its squares.",
    ),
    reasoning="The residuals are Xw − y, and rᵀr is the sum of their squares. No loop is needed.",
    cases=_fits,
    slips=[
        Slip(
            "That is the mean of the squares. This cost is their sum.",
            lambda X, y, w: np.mean((X @ w - y) ** 2),
        ),
        Slip(
            "That is the length of r. The cost is its squared length.",
            lambda X, y, w: np.linalg.norm(X @ w - y),
        ),
        Slip(
            "You have subtracted a flat vector from a column, shape (N, 1). NumPy broadcasts that to "
            "N by N, comparing every prediction with every target.",
            lambda X, y, w: np.sum(np.subtract.outer(X @ w, y) ** 2),
        ),
        Slip("You have added before squaring, so misses cancel.", lambda X, y, w: np.sum(X @ w - y) ** 2),
        Slip("That is the absolute cost.", lambda X, y, w: np.abs(X @ w - y).sum()),
        Slip(
            "Some books halve the cost. This lesson does not.", lambda X, y, w: np.sum((X @ w - y) ** 2) / 2
        ),
        Slip("Those are the squares, not yet added up.", lambda X, y, w: (X @ w - y) ** 2),
    ],
)
def squared_cost(X: Floats, y: Floats, w: Floats) -> Any:
    r = X @ w - y
    return r @ r


def _points(rng: np.random.Generator) -> Iterator[tuple[Floats, Floats]]:
    yield YEARS, SALARIES
    yield np.array([1.0, 3]), np.array([5.0, 9])
    yield np.array([-1.0, 0, 0, 2]), np.array([4.0, 4, 4, 4])
    for rows in (3, 8):
        yield rng.permutation(12)[:rows].astype(float), rng.integers(-20, 20, rows).astype(float)


NO_ONES = "That line is forced through the origin: X has no column of ones."


@practice.exercise(
    hints=(
        "`x` is flat. Build the matrix X from it first, with `np.c_`.",
        "`np.linalg.solve(A, b)` solves Aw = b. Which A and b are in the normal equation?",
    ),
    reasoning="The column of ones carries the intercept. Then solve XᵀXw = Xᵀy, with no need for an inverse.",
    cases=_points,
    slips=[
        Slip(NO_ONES, lambda x, y: x @ y / (x @ x)),
        Slip(f"{NO_ONES} The intercept must be fitted too.", lambda x, y: (0, x @ y / (x @ x))),
        Slip(
            "The weights are swapped. The ones, and so the intercept, come first.",
            lambda x, y: np.polyfit(x, y, 1),
        ),
        Slip(
            "That is Xᵀy, the right side of the equation. It has still to be solved.",
            lambda x, y: (y.sum(), x @ y),
        ),
    ],
)
def best_line(x: Floats, y: Floats) -> Any:
    X = np.c_[np.ones(len(x)), x]
    return np.linalg.solve(X.T @ X, X.T @ y)


@practice.exercise(
    hints=(
        "Raise the line by 1. What happens to its distance from a point below it, and from a point above?",
        "The cost stops falling when as many points lie below the line as above.",
    ),
    reasoning="Raising the line adds to the cost for each point below, and takes away for each point above. "
    "So any height from 3 to 7 is best, such as the median. The far point, 20, has only one vote.",
    accepts=lambda height: 3 <= height <= 7,
    slips=[
        Slip("That is the mean, which is best for the squared cost.", lambda: 8),
        Slip("That is the least cost. The question asks for the height that gives it.", lambda: 22),
        Slip(
            "More points lie below that line than above, so lowering it helps.",
            spots=lambda height: height > 7,
        ),
        Slip(
            "More points lie above that line than below, so raising it helps.",
            spots=lambda height: height < 3,
        ),
    ],
)
def height() -> Any:
    return np.median([2, 3, 7, 20])
