"""Predictions and exercises for lesson 3."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from lessons_lib.inputs import Floats
from lessons_lib.practice import Choice, Practice, Slip

X_THREE, Y_THREE = np.array([[1.0, 1], [1, 2], [1, 3]]), np.array([4.0, 1, 10])
practice = Practice()

practice.prediction(
    "right angle",
    Choice(
        "Each residual and the line, in the scatter plot.",
        "Those residuals are vertical, whatever the slope. The right angle is in the space that has an axis "
        "for each point.",
    ),
    Choice(
        "The vectors y and Xw.",
        "A good fit makes these two nearly parallel. Look at the arrow that joins their tips.",
    ),
    Choice(
        "The two columns of X.",
        "They are data, and no choice of weights moves them. Here their dot product is 6.",
    ),
    Choice(
        "The vector r and each column of X.",
        "The shortest way from a point to a plane meets the plane squarely, and the columns lie "
        "in the plane.",
        right=True,
    ),
)

practice.prediction(
    "rescue",
    Choice(
        "Yes: the pseudoinverse always exists.",
        "It exists, but a computer must decide which singular values are zero. Here `pinv` throws away "
        "a small one that is real.",
    ),
    Choice(
        "No: it can give a wrong slope, with no warning.",
        "`pinv` takes a very small singular value for zero, and then solves a different problem.",
        right=True,
    ),
    Choice(
        "No: it stops with an error about a singular matrix.",
        "`pinv` never refuses a matrix for being singular. That is the danger: it answers all the same.",
    ),
)


def _problems(rng: np.random.Generator) -> Iterator[tuple[Floats, Floats]]:
    yield X_THREE, np.array([1.0, 5, 3])
    yield X_THREE, np.array([2.0, 4, 6])  # in the plane already
    yield np.eye(4)[:, :2], np.array([1.0, 2, 3, 4])
    for rows, columns in [(3, 1), (4, 2), (7, 3)]:
        yield rng.integers(1, 9, (rows, columns)).astype(float), rng.integers(-9, 9, rows).astype(float)


def _weights(X: Floats, y: Floats) -> Any:
    return np.linalg.lstsq(X, y)[0]


PROJECTION_SLIPS = [
    Slip("That is the residual, the part of y that is off the plane.", lambda X, y: X @ _weights(X, y) - y),
    Slip("That is y minus the projection: the residual, reversed.", lambda X, y: y - X @ _weights(X, y)),
    Slip(
        "You have added the projections onto each column. That works only if the columns are orthogonal.",
        lambda X, y: X @ (X.T @ y / np.sum(X**2, axis=0)),
    ),
    Slip("XXᵀ projects only if the columns are orthogonal and of length 1.", lambda X, y: X @ X.T @ y),
    Slip("Those are the weights. The projection is what they predict.", _weights),
    Slip("That is y itself. P does not cancel to the identity, as X has no inverse.", lambda X, y: y),
]


@practice.exercise(
    hints=(
        "Fit a line to the points (1, 4), (2, 1) and (3, 10).",
        "XᵀX has the rows (3, 6) and (6, 14), and Xᵀy = (15, 36). Solve for w, then work out Xw.",
    ),
    reasoning="The normal equation gives w = (−1, 3), so ŷ = (2, 5, 8). Check: r = (−2, 4, −2) is "
    "orthogonal to both columns.",
    slips=[
        replace(slip, computes=partial(slip.computes, X_THREE, Y_THREE))
        for slip in PROJECTION_SLIPS
        if slip.computes
    ],
)
def nearest() -> Any:
    X = np.array([[1, 1], [1, 2], [1, 3]])
    return X @ np.linalg.solve(X.T @ X, X.T @ [4, 1, 10])


@practice.exercise(
    hints=("Find the weights first, and then what they predict.", "Solve XᵀXw = Xᵀy, and multiply by X."),
    reasoning="ŷ = Xŵ. Solving for the d weights first avoids the N by N matrix P.",
    cases=_problems,
    slips=[
        *PROJECTION_SLIPS,
        Slip(
            "You have cancelled (XᵀX)⁻¹Xᵀ to X⁻¹. But X is not square, so it has no inverse.",
            lambda X, y: np.linalg.inv(X) @ y,
        ),
    ],
)
def project(X: Floats, y: Floats) -> Any:
    return X @ np.linalg.solve(X.T @ X, X.T @ y)


@practice.exercise(
    hints=("The leverages are part of the projector P.", "`np.diag` takes the diagonal of a matrix."),
    reasoning="Leverage i is entry i, i of P = X(XᵀX)⁻¹Xᵀ. The leverages add up to the number of columns.",
    cases=lambda rng: [(np.c_[np.ones(5), 1:6],), *((X,) for X, _ in _problems(rng))],
    slips=[
        Slip("That is the whole of P. Only N of its entries are leverages.", lambda X: X @ np.linalg.pinv(X)),
        Slip(
            "That comes from XXᵀ, which is not P: the inverse in the middle is missing.",
            lambda X: np.sum(X**2, axis=1),
        ),
        Slip(
            "You have added up the rows of P. Each leverage is a single entry.",
            lambda X: (X @ np.linalg.pinv(X)).sum(axis=1),
        ),
    ],
)
def leverages(X: Floats) -> Any:
    return np.diag(X @ np.linalg.solve(X.T @ X, X.T))


def _is_best(w: Floats) -> bool:
    return bool(np.allclose([w[0], w[1] + 2 * w[2]], [-512.5, 2172.5], rtol=0, atol=1))


@practice.exercise(
    hints=(
        "The intercept stays. The same predictions need w₁ + 2w₂ = 2172.5.",
        "The point of that line nearest the origin is a multiple of (1, 2).",
    ),
    reasoning="The step (0, 2, −1) changes no prediction, and the shortest weights have none of it. "
    "So (w₁, w₂) = k(1, 2), and k + 4k = 2172.5.",
    slips=[
        Slip("Those weights fit as well as any, but they are not the shortest that do.", spots=_is_best),
        Slip(
            "Those weights predict other salaries: the third column counts twice as much as the second.",
            spots=lambda w: abs(w[1] + w[2] - 2172.5) <= 1,
        ),
    ],
)
def shortest() -> Any:
    k = 2172.5 / 5
    return -512.5, k, 2 * k
