"""The QR factorisation under both solvers, arranged so that a column's unit and offset cost no digits."""

from dataclasses import dataclass

import numpy as np

from lessons_lib.inputs import BadInput, Floats, Indices

EPSILON = float(np.finfo(np.float64).eps)


@dataclass(frozen=True)
class Factors:
    """(X − offsets) / scale = QR, and Qᵀ(y − y_offset) = target."""

    R: Floats
    target: Floats
    scale: Floats
    offsets: Floats
    y_offset: float
    ones: Floats  # weights for which Xw is all ones; zeros if X has no constant column
    kept: Indices  # a largest set of columns that rounding cannot make dependent
    noise: float

    def weights(self, solution: Floats, of_y: bool = True) -> Floats:
        """Turns weights on the shifted and scaled columns into weights on those of X."""
        w = solution / self.scale
        return np.asarray(w + self.ones * (of_y * self.y_offset - self.offsets @ w))


def blocks(rows: int, size: int = 4096) -> list[slice]:
    """Work on a block of rows stays in the processor's cache."""
    return [slice(start, start + size) for start in range(0, rows, size)]


def qr_triangle(X: Floats) -> Floats:
    return np.asarray(np.linalg.qr(X, mode="r"))


def factorise(X: Floats, y: Floats, shift: bool = True) -> Factors:
    ones, offsets = _offsets(X, y) if shift else (np.zeros(X.shape[1]), np.zeros(X.shape[1] + 1))
    triangles: list[Floats] = []
    for rows in blocks(len(X)):
        # Factorising [X | y] applies Qᵀ to y without ever forming Q.
        block = np.empty((len(offsets), len(y[rows])))
        block[:-1], block[-1] = X[rows].T, y[rows]
        triangles.append(qr_triangle((block - offsets[:, None]).T))
    triangle = qr_triangle(np.vstack(triangles)) if triangles[1:] else triangles[0]
    if not np.isfinite(triangle).all():
        raise BadInput("X or y holds numbers too large to work with. Change their units.")
    # Powers of two bring the columns to a like size with no rounding. A column that varies only in
    # the last digits of its offset is left small, since those digits may be rounding error.
    sizes = np.maximum(np.abs(triangle[:, :-1]).max(axis=0), np.abs(offsets[:-1]) / 2)
    scale = np.ldexp(1.0, np.frexp(sizes)[1] - 1)
    R, noise = triangle[:, :-1] / scale, 4 * EPSILON * np.sqrt(max(X.shape))
    return Factors(R, triangle[:, -1], scale, offsets[:-1], offsets[-1], ones, _independent(R, noise), noise)


def _offsets(X: Floats, y: Floats) -> tuple[Floats, Floats]:
    """Where X has a constant column, any other that lies far from zero is measured from its first value."""
    every = len(X) // 200 + 1
    some, ones = np.column_stack([X[::every], y[::every]]), np.zeros(X.shape[1])
    reach = np.abs(some / 2 - some[0] / 2).max(axis=0)
    offsets = np.where(reach < np.abs(some[0]) / 8, some[0], 0)
    for j in np.flatnonzero((reach[:-1] == 0) & (X[0] != 0)):
        if np.all(X[:, j] == X[0, j]):
            ones[j], offsets[j] = 1 / X[0, j], 0
            return ones, offsets
    return ones, 0 * offsets


def _independent(R: Floats, noise: float) -> Indices:
    _, singular, directions = np.linalg.svd(R, full_matrices=False)
    rank = int(np.sum(singular > singular[0] * noise))
    if rank == R.shape[1]:
        return np.arange(rank)
    rest, kept = directions[:rank], []
    for _ in range(rank):
        lengths = np.linalg.norm(rest, axis=0)
        kept.append(np.argmax(lengths))
        unit = rest[:, kept[-1]] / lengths.max()
        rest = rest - np.outer(unit, unit @ rest)
    return np.sort(np.array(kept, dtype=np.intp))
