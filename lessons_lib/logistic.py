"""Logistic regression: its loss, its gradient and its maximum-likelihood weights."""

import numpy as np
from numpy.typing import ArrayLike

from lessons_lib import least_squares
from lessons_lib.factors import blocks, factorise, qr_triangle
from lessons_lib.inputs import BadInput, Floats, labelled_design, numbers, vector


class NoBestWeights(BadInput):
    """The loss has no minimum: it keeps falling as the weights grow."""


def sigmoid(z: ArrayLike) -> Floats:
    """1 / (1 + exp(−z)), with no overflow."""
    return np.exp(-np.logaddexp(0, -numbers("z", z)))


def loss(X: ArrayLike, y: ArrayLike, w: ArrayLike) -> float:
    """The mean cross-entropy, in nats. y holds 0 and 1."""
    X, sign = _signed(X, y)
    return _mean_loss(sign * (X @ vector("w", w, X.shape[1], "column of X")))


def gradient(X: ArrayLike, y: ArrayLike, w: ArrayLike) -> Floats:
    """The gradient of `loss`: Xᵀ(σ(Xw) − y) / N."""
    X, sign = _signed(X, y)
    margin = sign * (X @ vector("w", w, X.shape[1], "column of X"))
    return np.asarray(X.T @ (-sign * sigmoid(-margin)) / len(X))


def fit(X: ArrayLike, y: ArrayLike) -> Floats:
    """The weights that minimise `loss`; the shortest such when columns are dependent.

    Raises NoBestWeights when there are none: the classes are separable, or there is only one.
    """
    X, sign = _signed(X, y)
    factors = factorise(X, sign)
    kept = factors.kept
    # In an orthonormal basis of the columns, neither units nor offsets can upset Newton's method.
    R = qr_triangle(factors.R[:, kept])
    to_basis = np.zeros((X.shape[1], len(kept)))
    to_basis[kept] = np.linalg.inv(R)
    basis = (to_basis / factors.scale[:, None]).T @ (X - factors.offsets if factors.offsets.any() else X).T
    basis *= sign
    v = _newton(basis, np.finfo(np.float64).eps * np.linalg.cond(R) if len(kept) else 0)
    if v is None:
        raise NoBestWeights(_explain(sign))
    if len(kept) < X.shape[1]:
        return least_squares.fit(X, sign * (v @ basis))
    return factors.weights(to_basis @ v, of_y=False)


def _newton(basis: Floats, blur: float) -> Floats | None:
    """The best v, where v @ basis gives each row's margin; None if the classes are separable."""
    v, margin = np.zeros(len(basis)), np.zeros(basis.shape[1])
    for _ in range(200):
        hessian, downhill = np.zeros((len(v), len(v))), np.zeros(len(v))
        for rows in blocks(len(margin)):
            miss = 1 / (1 + np.exp(np.minimum(margin[rows], 700)))
            hessian += (basis[:, rows] * (miss * (1 - miss))) @ basis[:, rows].T
            downhill += basis[:, rows] @ miss
        step = np.linalg.lstsq(hessian, downhill)[0]
        change = step @ basis
        least = change.min()
        size = max(change.max(), -least)
        # The error after this step is about the square of its size.
        if size <= 1e-6 or size <= 1e-9 * np.abs(margin).max():
            return v + step
        # Weights that help some point and harm none can be added for ever.
        if margin.min() > 0 or least >= -max(1e-11, blur) * size:
            return None
        # A step that changes no margin by more than 1 is sure to lower the loss.
        allowed = _mean_loss(margin) * (1 + 1e-12) if size > 1 else None
        while allowed is not None and _mean_loss(margin + change) > allowed:
            step, change = step / 2, change / 2
        v += step
        margin += change
    raise NoBestWeights("The classes are too nearly separable for the weights to settle.")


def _explain(sign: Floats) -> str:
    if np.ptp(sign) == 0:
        return f"Every label is {int(sign[0] > 0)}, so no weights are best. Add rows of the other class."
    return (
        "The classes are separable: some boundary has no point on its wrong side.\n"
        "Larger weights always lower the loss, so none are best."
    )


def _signed(X: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
    """X, and the labels as −1 and +1."""
    X, y = labelled_design(X, y)
    return X, 2 * y - 1


def _mean_loss(margin: Floats) -> float:
    return float(np.mean(np.log1p(np.exp(-np.abs(margin))) - np.minimum(margin, 0)))
