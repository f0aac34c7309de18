"""Watches a gradient descent that a lesson has written."""

from collections.abc import Callable
from functools import wraps
from numbers import Real

import numpy as np

from lessons_lib import inputs
from lessons_lib.inputs import BadInput, Floats

type Descend = Callable[[Floats, Floats, Floats, float, int], Floats]
type Cost = Callable[[Floats, Floats, Floats], float]
MOST_STEPS, MOST_WORK = 1_000_000, 1_000_000_000  # work is steps times the values in X


def watched(cost: Cost) -> Callable[[Descend], Descend]:
    """Decorates descend(X, y, w, rate, steps): checks its arguments, and says so if it diverges."""

    def decorate(descend: Descend) -> Descend:
        @wraps(descend)
        def run(X: Floats, y: Floats, w: Floats, rate: float, steps: int) -> Floats:
            X, y = inputs.labelled_design(X, y)
            w = inputs.vector("w", w, X.shape[1], "column of X")
            most = min(MOST_STEPS, MOST_WORK // X.size)
            if not (isinstance(steps, Real) and 0 <= steps <= most and steps == int(steps)):
                raise BadInput(f"steps is {steps!r}. For this X, give a whole number from 0 to {most:,}.")
            if not (isinstance(rate, Real) and 0 <= rate < np.inf):
                raise BadInput(f"rate is {rate!r}. Give a positive number.")
            with np.errstate(all="ignore"):
                path = descend(X, y, w, rate, int(steps))
                late = path[max(1, len(path) // 2, len(path) - 100) :]
                costs = np.array([cost(X, y, each) for each in [path[0], *late]])
            if rises(costs):
                print(
                    f"At rate {rate:g} the descent is diverging or bouncing: the cost rises. Lower the rate."
                )
            return path

        return run

    return decorate


def rises(costs: Floats) -> bool:
    """Whether the cost ever goes up by more than rounding, or stops being a number."""
    return not (np.isfinite(costs).all() and np.all(np.diff(costs) <= 1e-12 * (1 + np.abs(costs[:-1]))))
