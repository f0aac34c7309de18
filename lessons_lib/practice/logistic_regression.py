"""Predictions and exercises for lesson 4."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from lessons_lib.inputs import Floats
from lessons_lib.logistic import gradient, loss, sigmoid
from lessons_lib.practice import Choice, Practice, Slip

practice = Practice()

practice.prediction(
    "boundary",
    Choice(
        "An S, like the sigmoid.",
        "The sigmoid bends the probabilities. The boundary is where z = 0, and z is linear in the features.",
    ),
    Choice(
        "A straight line.",
        "p = ½ exactly where w₀ + w₁ × study + w₂ × sleep = 0. The sigmoid sets only how fast p changes "
        "on either side.",
        right=True,
    ),
    Choice(
        "Any curve: it follows the data.",
        "The data choose only the three weights. Whatever they are, z = 0 is the equation of a line.",
    ),
)

practice.prediction(
    "lower cost",
    Choice(
        "No: it gets more right.",
        "The cost measures confidence too. One sure mistake can cost more than several timid ones.",
    ),
    Choice(
        "No: it gets at least as many right.",
        "It can. One mistake made with p = 0.01 for the truth costs 4.6. Two made with p = 0.4 cost 1.8.",
    ),
    Choice(
        "Yes: fewer, as many or more.",
        "The count of right answers looks only at the sign of z. The cost looks at its size as well.",
        right=True,
    ),
)

practice.prediction(
    "flat curve",
    Choice(
        "Yes: a cost that stops falling is at its minimum.",
        "It has only slowed. On the floor of a long valley the gradient is small, and so are the steps.",
    ),
    Choice(
        "Not necessarily: the weights may have far to go.",
        "Along a narrow valley, a large change in the weights makes only a small change in the cost.",
        right=True,
    ),
    Choice(
        "Not necessarily: it may be stuck in a local minimum.",
        "This cost is convex, so it has no false minima. The risk is slowness, and not a trap.",
    ),
)


@practice.exercise(
    hints=(
        "What probability did the model give to what really happened?",
        "The loss is minus the logarithm of that.",
    ),
    reasoning="The model gave the fail a probability of 0.2, so the loss is −ln 0.2 = ln 5.",
    slips=[
        Slip("That logarithm has base 2. This loss uses the natural logarithm.", lambda: -np.log2(0.2)),
        Slip("That logarithm has base 10. This loss uses the natural logarithm.", lambda: -np.log10(0.2)),
        Slip("A loss is never negative: the minus sign is missing.", lambda: np.log(0.2)),
        Slip("That would be the loss for a pass. This student failed.", lambda: -np.log(0.8)),
        Slip("`loss` takes the log-odds z, and you have given it p.", lambda: np.logaddexp(0, 0.8)),
        Slip("That is the squared error, and not the cross-entropy.", lambda: 0.8**2),
    ],
)
def one_loss() -> Any:
    return -np.log(1 - 0.8)


@practice.exercise(
    hints=("At the boundary p = ½. What is z there?", "Solve −4 + 0.5 × hours = z for that z."),
    reasoning="σ(0) = ½, so the boundary is where −4 + 0.5 × hours = 0.",
    slips=[
        Slip("You have set z to 0.5. It is p that is 0.5 at the boundary.", lambda: 9),
        Slip("Check the sign when you move the intercept across.", lambda: -8),
        Slip("The weights are swapped: −4 is the intercept.", lambda: 0.125),
    ],
)
def boundary_hours() -> Any:
    w = [-4, 0.5]
    return -w[0] / w[1]


def _students(rng: np.random.Generator) -> Iterator[tuple[Floats, Floats, Floats]]:
    yield np.c_[np.ones(4), 1:5], np.array([0.0, 0, 1, 1]), np.zeros(2)
    for rows, features in [(1, 1), (2, 1), (3, 2), (7, 3)]:
        X = np.c_[np.ones(rows), rng.integers(-2, 4, (rows, features)).astype(float)]
        yield X, (np.arange(rows) % 2).astype(float), rng.integers(-5, 6, features + 1) / 10


def _extra_slope(X: Floats, y: Floats, w: Floats) -> Any:
    p = sigmoid(X @ w)
    return X.T @ ((p - y) * p * (1 - p)) / len(y)


@practice.exercise(
    hints=(
        "Work out every p, and then the residuals p − y.",
        "Dot the residuals with each column of X, and remember that the cost is a mean.",
    ),
    reasoning="The gradient is Xᵀ(p − y)/N. The σ′ from the chain rule has already cancelled.",
    cases=_students,
    slips=[
        Slip(
            "That is the gradient of the sum. The cost is the mean.",
            lambda X, y, w: len(y) * gradient(X, y, w),
        ),
        Slip(
            "There is an extra σ′ = p(1 − p). It cancels against the derivative of the logarithm.",
            _extra_slope,
        ),
        Slip("The sign is reversed. A residual is p minus the label.", lambda X, y, w: -gradient(X, y, w)),
        Slip(
            "The sigmoid is missing: Xw is the log-odds, and not p.",
            lambda X, y, w: X.T @ (X @ w - y) / len(y),
        ),
    ],
)
def mean_gradient(X: Floats, y: Floats, w: Floats) -> Any:
    p = 1 / (1 + np.exp(-X @ w))
    return X.T @ (p - y) / len(y)


def _with_extremes(rng: np.random.Generator) -> Iterator[tuple[Floats, Floats, Floats]]:
    yield from _students(rng)
    yield np.array([[1.0, 1], [1, -1]]), np.array([0.0, 1]), np.array([0.0, 1000])
    yield np.array([[1.0, 1], [1, 2]]), np.array([0.0, 1]), np.array([0.0, 50])


@practice.exercise(
    hints=(
        "Do not work out p. Write the loss in terms of z.",
        "The loss is ln(1 + exp z) − yz, and NumPy has a function for the first term that cannot overflow.",
    ),
    reasoning="`np.logaddexp(0, z)` is ln(1 + exp z) at any z. Clipping p would hide the NaN, but would "
    "cap the loss of a sure mistake.",
    cases=_with_extremes,
    slips=[
        Slip(
            "That logarithm has base 2. This cost uses the natural logarithm.",
            lambda X, y, w: loss(X, y, w) / np.log(2),
        ),
        Slip("A cost is never negative: the minus sign is missing.", lambda X, y, w: -loss(X, y, w)),
        Slip(
            "That is the sum of the losses. The cost is their mean.", lambda X, y, w: len(y) * loss(X, y, w)
        ),
        Slip(
            "It is right until z is large, and then NaN or infinite: p rounds to 0 or 1, or exp z overflows.",
            spots=lambda cost, X, y, w: max(w) > 30 and not np.isfinite(cost),
        ),
        Slip(
            "It is too low for a sure mistake. Clipping p, or adding a tiny number to it, caps the loss.",
            spots=lambda cost, X, y, w: max(w) > 30 and 0 < cost < loss(X, y, w),
        ),
    ],
)
def safe_cost(X: Floats, y: Floats, w: Floats) -> Any:
    z = X @ w
    return np.mean(np.logaddexp(0, z) - y * z)


def _single_rows(rng: np.random.Generator) -> Iterator[tuple[Floats, Floats, int]]:
    for label in (0, 1):
        yield np.zeros(2), np.array([1.0, 2]), label  # on the boundary
        for sign in (1, -1):
            yield sign * rng.integers(1, 4, 3).astype(float), np.r_[1.0, rng.integers(1, 5, 2)], label


@practice.exercise(
    hints=(
        "The prediction is 1 or 0, so the residual is −1, 0 or 1.",
        "Subtract the residual times x from w.",
    ),
    reasoning="A right prediction has residual 0 and changes nothing. A wrong one adds or subtracts x, "
    "which moves z towards the right side.",
    cases=_single_rows,
    slips=[
        Slip(
            "That steps uphill, away from the right answer.",
            lambda w, x, label: w + (int(w @ x > 0) - label) * x,
        ),
        Slip("At z = 0 the prediction should be 0.", lambda w, x, label: w - (int(w @ x >= 0) - label) * x),
        Slip("That still uses the sigmoid.", lambda w, x, label: w - (sigmoid(w @ x) - label) * x),
        Slip(
            "That moves the weights even when the prediction is right.",
            lambda w, x, label: w + (2 * label - 1) * x,
        ),
    ],
)
def perceptron(w: Floats, x: Floats, label: int) -> Any:
    predicted = 1 if w @ x > 0 else 0
    return w - (predicted - label) * x


def _visited(X: Floats, y: Floats, passes: int) -> tuple[Floats, Any]:
    """The perceptron's weights at the start and after each row, and the mistakes that each makes."""
    path = [np.zeros(X.shape[1])]
    for row in list(range(len(y))) * passes:
        path.append(perceptron(path[-1], X[row], y[row]))
    return np.array(path), np.sum((np.array(path) @ X.T > 0) != y, axis=1)


def _among_best(w: Floats, X: Floats, y: Floats, passes: int) -> bool:
    path, mistakes = _visited(X, y, passes)
    return bool(np.isclose(path[mistakes == mistakes.min()], w).all(axis=1).any())


def _from_a_pass_end(w: Floats, X: Floats, y: Floats, passes: int) -> bool:
    path, mistakes = (each[len(y) :: len(y)] for each in _visited(X, y, passes))
    return bool(np.isclose([0 * w, *path[mistakes == mistakes.min()]], w).all(axis=1).any() and w.any())


def _overlapping(rng: np.random.Generator) -> Iterator[tuple[Floats, Floats, int]]:
    yield np.c_[np.ones(2), [-1, 1]], np.array([0.0, 1]), 2  # separable
    for passes in (3, 4):  # the fourth pass is the first to separate these
        yield np.c_[np.ones(2), [1, 2]], np.array([0.0, 1]), passes
    for rows in (5, 6, 8, 10, 12, 14):
        X = np.c_[np.ones(rows), rng.integers(-4, 5, (rows, 1 + rows // 8)).astype(float)]
        yield X, (X[:, 1] + rng.normal(0, 3, rows) > 0).astype(float), 3


@practice.exercise(
    hints=(
        "Keep two vectors: the weights that go on changing, and the best so far.",
        "After each row, count mistakes on all the rows with `np.sum((X @ w > 0) != y)`.",
    ),
    reasoning="Where the classes overlap the perceptron never settles, and its last weights may be poor. "
    "The pocket changes only when the count of mistakes falls.",
    cases=_overlapping,
    accepts=_among_best,
    slips=[
        Slip(
            "Those are the last weights, and not the best. If you did keep the best, `-=` has "
            "changed it too: "
            "keep a copy.",
            lambda X, y, passes: _visited(X, y, passes)[0][-1],
        ),
        Slip(
            "You compare only at the end of a pass. Better weights came and went within one.",
            spots=_from_a_pass_end,
        ),
    ],
)
def pocket(X: Floats, y: Floats, passes: int) -> Any:
    w = best = np.zeros(X.shape[1])
    for _ in range(passes):
        for x, label in zip(X, y, strict=True):
            w = w - (int(w @ x > 0) - label) * x
            if np.sum((X @ w > 0) != y) < np.sum((X @ best > 0) != y):
                best = w
    return best
