"""Predictions and exercises for lesson 2."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from lessons_lib.inputs import Floats
from lessons_lib.practice import Choice, Practice, Slip

practice = Practice()

practice.prediction(
    "each axis",
    Choice(
        "Yes: every move is a mixture of those two.",
        "Every move is, but the weights can interact. A term such as −3w₀w₁ is straight along either axis, "
        "and bends downwards along the diagonal.",
    ),
    Choice(
        "Only if the cost is smooth.",
        "w₀² + w₁² − 3w₀w₁ is smooth, and a parabola in each weight. Along the diagonal it is −w², a hill.",
    ),
    Choice(
        "No: a diagonal chord can still fail.",
        "w₀² + w₁² − 3w₀w₁ is a parabola in each weight, and a hill along the diagonal. The "
        "lesson ends with it.",
        right=True,
    ),
)

practice.prediction(
    "one minimiser",
    Choice(
        "No: that is what convex means.",
        "Convex means only that no chord dips under the graph. A chord may lie on it, as along the flat "
        "floor of a gutter.",
    ),
    Choice(
        "Yes: there may be a whole line of them.",
        "The floor can be flat. If two weight vectors are best, so is every one between them.",
        right=True,
    ),
    Choice(
        "Yes: there may be two, with a ridge between.",
        "The ridge would rise above the chord that joins them. If two are best, so is every point between.",
    ),
)

practice.prediction(
    "not convex",
    Choice(
        "The absolute loss, because it has a corner.",
        "A V never rises above a chord. Convex does not mean smooth.",
    ),
    Choice(
        "The third, although it is a smooth square.",
        "Going left, it rises and then levels off under 1. A convex function that rises "
        "can never level off again.",
        right=True,
    ),
    Choice(
        "None: a square or a size is always convex.",
        "That holds for the square or size of something linear in the weights. The sigmoid is not linear.",
    ),
)


@practice.exercise(
    hints=(
        "You do not need the salaries: use the formula for the gap.",
        "a − b = (300, −100). Multiply by X to get five numbers, then square and add them.",
    ),
    reasoning="X(a − b) = (200, 100, 0, −100, −200), whose squares add to 100000. At the midpoint, "
    "t(1 − t) is a quarter.",
    slips=[
        Slip("That is Δ, which is twice the gap.", lambda: 50_000),
        Slip("That is ‖X(a − b)‖². The factor that depends on t is missing.", lambda: 100_000),
        Slip("That is the curve minus the chord. The gap is the other way round.", lambda: -25_000),
        Slip("The length of X(a − b) should be squared.", lambda: np.sqrt(100_000) / 4),
        Slip("You have measured a − b itself, and not the change in the predictions.", lambda: 170_000 / 4),
    ],
)
def midpoint_gap() -> Any:
    X = np.c_[np.ones(5), [1, 2, 3, 4, 5]]
    apart = X @ [300, -100]
    return apart @ apart / 4


@practice.exercise(
    hints=(
        "A true line keeps its units. If y is in yuan, every term of a cost is in yuan squared.",
        "Three lines expand the same kind of square. Compare their middle terms.",
    ),
    reasoning="The middle term of (u − y)² is −2uy, but line 6 has −2uy². The conclusion is true all the "
    "same: a right result does not make a right proof. Change `draft` to `prove` for a counterexample.",
    slips=[
        Slip("That line is a definition, so it cannot be false.", spots=lambda line: line in (1, 3)),
        Slip("Line 2 holds: it is (u − y)² = u² − 2uy + y².", lambda: 2),
        Slip("Line 4 holds: a dot product is linear in the weights.", lambda: 4),
        Slip("Line 5 holds. Its factor 2 has cancelled the half in line 4.", lambda: 5),
        Slip("Line 7 is true, but would not follow from the lines above as they stand. Why not?", lambda: 7),
        Slip("Line 8 holds: put in line 4, and collect the terms.", lambda: 8),
    ],
)
def false_line() -> Any:
    return 6


def _refutes(ends: Floats) -> bool:
    """The loss is concave up to −ln 2 and convex beyond, so it crosses a chord only by leaving above it."""
    a, b = np.sort(ends)
    if a == b or a >= -np.log(2) or b <= -np.log(2):
        return bool(a < b <= -np.log(2))
    # One minus the loss is σ(2 − σ), which keeps its digits far to the left.
    left, right = 1 / (1 + np.exp([-a, -b]))
    return bool(2 * left * (1 - left) ** 2 * (b - a) < right * (2 - right) - left * (2 - left))


@practice.exercise(
    hints=(
        "Look for the part of the curve that bends downwards, in the figure of the three losses.",
        "Far to the left the loss levels off at 1. Start a chord there.",
    ),
    reasoning="The loss is 0.995 at −6 and 0.25 at 0, so the chord's midpoint is at 0.62. The curve there, "
    "at −3, is at 0.91. One such chord is enough.",
    accepts=_refutes,
    slips=[
        Slip("Both ends are the same point, so there is no chord.", spots=lambda ends: ends[0] == ends[1]),
        Slip("Between those two the curve only bends upwards.", spots=lambda ends: min(ends) >= -np.log(2)),
        Slip("One end is well placed, but the curve still stays under that chord.", spots=lambda ends: True),
    ],
)
def bad_chord() -> Any:
    return -6, 0


@practice.exercise(
    hints=(
        "All five predictions are now the same number. Which number has the least squared cost?",
        "That number is the mean salary, 6005. Make w₀ + 3w₁ equal to it.",
    ),
    reasoning="Every line predicts one number, w₀ + 3w₁, for all five, and the mean is the best such number. "
    "The slope is free: these lines are the floor of the trough.",
    accepts=lambda w: abs(w @ [1, 3] - 6005) <= 0.5,
    slips=[
        Slip(
            "That predicts the median salary, which is best for the absolute cost.",
            spots=lambda w: abs(w @ [1, 3] - 6220) <= 0.5,
        ),
        Slip(
            "The weights are swapped: the intercept comes first.",
            spots=lambda w: abs(w @ [3, 1] - 6005) <= 0.5,
        ),
        Slip("That is close. Give more digits.", spots=lambda w: abs(w @ [1, 3] - 6005) <= 10),
        Slip("That predicts the total of the salaries.", spots=lambda w: abs(w @ [1, 3] - 30025) <= 0.5),
    ],
)
def tied_weights() -> Any:
    mean, slope = np.mean([1598, 3898, 6220, 7799, 10510]), 1000
    return mean - 3 * slope, slope


def _directions(rng: np.random.Generator) -> Iterator[tuple[Floats, Floats]]:
    yield np.array([[1.0, 3], [1, 3]]), np.array([3.0, -1])  # the floor of a trough
    yield np.array([[1.0, 1], [1, 2]]), np.array([0.0, 1])
    for rows, columns in [(3, 2), (2, 3), (6, 3)]:
        yield rng.integers(1, 6, (rows, columns)).astype(float), rng.integers(1, 5, columns).astype(float)


@practice.exercise(
    hints=(
        "Divide `v` by its length first.",
        "For a direction of length 1, the curvature is that direction on both sides of the Hessian.",
    ),
    reasoning="With u = v/‖v‖, the curvature is uᵀ(2XᵀX)u = 2‖Xu‖². It is zero exactly when Xv = 0.",
    cases=_directions,
    slips=[
        Slip("The Hessian has a factor that you have dropped.", lambda X, v: np.sum((X @ v) ** 2) / (v @ v)),
        Slip("`v` has not been scaled to length 1.", lambda X, v: 2 * np.sum((X @ v) ** 2)),
        Slip(
            "`v` occurs twice, and you have scaled it once.",
            lambda X, v: 2 * np.sum((X @ v) ** 2) / np.sqrt(v @ v),
        ),
        Slip("`v` is not scaled, and the Hessian's factor is missing.", lambda X, v: np.sum((X @ v) ** 2)),
    ],
)
def curvature(X: Floats, v: Floats) -> Any:
    u = v / np.linalg.norm(v)
    return 2 * np.sum((X @ u) ** 2)
