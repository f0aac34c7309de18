"""A learner's cost at many pairs of weights, and the weights at which it is lowest."""

import time
from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lessons_lib.inputs import BadInput, Floats

type Range = tuple[float, float]
type Cost = Callable[[Floats], Any]
GRID_SECONDS, CURVE_SECONDS = 2, 0.1


class Surface:
    """Every height comes from a call of the cost. Only a very slow cost is sampled more coarsely."""

    def __init__(self, cost: Cost, across: Range, up: Range) -> None:
        self.cost, self.ranges = cost, (across, up)
        self._seconds_a_call = min(self._time_a_call() for _ in range(2))

    def at(self, w0: ArrayLike, w1: ArrayLike) -> Floats:
        points = np.stack(np.broadcast_arrays(w0, w1), axis=-1).astype(float)
        return np.array([self.cost(w) for w in points.reshape(-1, 2)], dtype=float).reshape(points.shape[:-1])

    def affordable(self, points: int) -> int:
        """How many of these points a curve in a moving frame can have."""
        return int(np.clip(CURVE_SECONDS / self._seconds_a_call, 3, points))

    @cached_property
    def grid(self) -> tuple[Floats, Floats, Floats]:
        count = int(np.clip(np.sqrt(GRID_SECONDS / self._seconds_a_call), 5, 71))
        across, up = (np.linspace(*each, count) for each in self.ranges)
        return across, up, self.at(across, up[:, None])

    def lowest(self, *guesses: Floats) -> Floats:
        """As `lowest`, with the grid's lowest point as one more guess."""
        across, up, heights = self.grid
        row, column = np.unravel_index(np.argmin(np.nan_to_num(heights, nan=np.inf)), heights.shape)
        return lowest(self.cost, *guesses, np.array([across[column], up[row]]))

    def _time_a_call(self) -> float:
        start = time.perf_counter()
        self.cost(np.mean(self.ranges, axis=1))
        return max(time.perf_counter() - start, 1e-9)


def lowest(cost: Cost, *guesses: Floats) -> Floats:
    """The best of the guesses, if no small step from it helps; otherwise, where a search from it ends."""
    heights = np.array([cost(w) for w in guesses], dtype=float)
    if not np.isfinite(heights).any():
        raise BadInput("The cost is NaN or infinite, so it has no lowest point. Check your function.")
    least = np.nanmin(heights)
    best = guesses[int(np.argmax(np.isclose(heights, least, rtol=1e-12, atol=0)))]
    steps = np.random.default_rng(0).normal(size=(4 * len(best), len(best))) * 1e-5 * (1 + np.abs(best))
    if all(cost(best + step) >= least - 1e-13 * abs(least) for step in (*steps, *-steps)):
        return best
    from scipy.optimize import minimize  # slow to import, and needed only for a cost that has been edited

    for _ in range(2):  # a restart gets the simplex off a corner
        best = minimize(
            cost, best, method="Nelder-Mead", options={"xatol": 1e-9, "fatol": 0, "maxfev": 2000}
        ).x
    return best
