"""Two arithmetics on arrays: floats, to search quickly, and numbers of many digits, to decide."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Any

import gmpy2
import numpy as np

from lessons_lib.derivation.symbols import Array


@dataclass(frozen=True)
class Arithmetic:
    number: Callable[[Any], Any]
    functions: Mapping[str, Callable[..., Array]]
    pi: Any
    nudge: Any  # half the width of a central difference
    tiny: Any  # anything smaller is a zero that has been rounded

    def array(self, values: Any) -> Array:
        floats = np.asarray(values, dtype=float)
        if self.number is float:
            return floats
        # Through text, so that 0.1 is a tenth.
        numbers = map(self.number, map(repr, floats.ravel().tolist()))
        return np.fromiter(numbers, object, floats.size).reshape(floats.shape)

    def constant(self, value: Fraction | int) -> Array:
        return np.array([[self.number(value.numerator) / value.denominator]])


FLOATS = Arithmetic(float, {"exp": np.exp, "ln": np.log, "sqrt": np.sqrt}, np.pi, 1e-4, 0.0)
_LONG = {"exp": gmpy2.exp, "ln": gmpy2.log, "sqrt": gmpy2.sqrt}


def precision(agreement: int, reach: int, order: int) -> tuple[Any, int]:
    """A gmpy2 context in which results are right to `agreement` places, and the digits that it keeps.

    Values lie within 10^±reach. A difference of width h, nested `order` deep, errs by h² and by 1/h^order.
    """
    digits = (agreement + 2 * reach + 20) * (order + 2) // 2
    return gmpy2.context(precision=int(3.33 * digits)), digits


def long_numbers(digits: int, agreement: int, order: int) -> Arithmetic:
    """For use within the context that `precision` gave."""
    ten = gmpy2.mpfr(10)
    # Both sides of a line often need the same logarithms. A cache serves one trial, and so one precision.
    functions = {name: np.frompyfunc(cache(function), 1, 1) for name, function in _LONG.items()}
    nudge = ten ** -(digits // (order + 2))
    return Arithmetic(gmpy2.mpfr, functions, gmpy2.const_pi(), nudge, ten**-agreement)


def eliminate(square: Array, tiny: Any) -> tuple[Array, Array, Array]:
    """The inverse and the determinant of each matrix, and whether it is singular, by Gauss and Jordan."""
    size, leading = square.shape[-1], square.shape[:-2]
    matrices = square.reshape(-1, size, size)
    rows = np.concatenate([matrices, 0 * matrices + np.eye(size, dtype=int)], axis=-1)
    each, determinant = np.arange(len(rows)), 0 * rows[:, 0, 0] + 1
    singular = np.zeros(len(rows), dtype=bool)
    for column in range(size):
        best = column + np.argmax(abs(rows[:, column:, column]), axis=1)
        chosen = rows[each, best]
        rows[each, best] = rows[:, column]
        pivot = chosen[:, column]
        singular |= abs(pivot) <= tiny
        determinant = np.where(
            singular, 0 * determinant, np.where(best == column, 1, -1) * determinant * pivot
        )
        unit = chosen / np.where(singular, pivot + 1, pivot)[:, None]
        rows = rows - rows[:, :, column, None] * unit[:, None]
        rows[:, column] = unit
    inverse = rows[:, :, size:].reshape(square.shape)
    return inverse, determinant.reshape(*leading, 1, 1), singular.reshape(*leading, 1, 1)
