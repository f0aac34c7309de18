"""Least squares, by QR factorisation."""

import numpy as np
from numpy.typing import ArrayLike

from lessons_lib.factors import factorise
from lessons_lib.inputs import BadInput, Floats, design


def fit(X: ArrayLike, y: ArrayLike) -> Floats:
    """The weights w that minimise ‖Xw − y‖²; the shortest such w when columns are dependent.

    X holds its own column of ones.
    """
    X, y = design(X, y)
    factors = factorise(X, y)
    with np.errstate(all="ignore"):
        if len(factors.kept) == X.shape[1]:
            w = factors.weights(_solve(factors.R, factors.target))
        else:
            w = _shortest(X, y)
    if not np.isfinite(w).all():
        raise BadInput("The weights are too large to hold. Change the units of X or y.")
    return w


def _shortest(X: Floats, y: Floats) -> Floats:
    # Which weights are shortest depends on where each column has its zero.
    factors = factorise(X, y, shift=False)
    R, target, scale, kept = factors.R, factors.target, factors.scale, factors.kept
    if len(kept) == 0:
        return np.zeros(X.shape[1])
    # Write every column in terms of the kept ones. Then the best w are those with recipe @ w = base.
    recipe = _solve(R[:, kept], R)
    recipe[np.abs(recipe) < factors.noise * np.linalg.cond(R[:, kept])] = 0
    recipe[:, kept] = np.eye(len(kept))
    base = _solve(R[:, kept], target)
    # Householder QR keeps small rows accurate only when the large ones come first.
    order = np.argsort(-scale)
    Q, T = np.linalg.qr((recipe * scale).T[order])
    w = np.empty(X.shape[1])
    w[order] = Q @ np.linalg.solve(T.T, base)
    return w


def _solve(A: Floats, b: Floats) -> Floats:
    Q, R = np.linalg.qr(A)
    return np.asarray(np.linalg.solve(R, Q.T @ b), dtype=np.float64)
