"""Works out a term at many points at once.

A value is an array whose last three axes are the points, the rows and the columns. A sum or a derivative
puts one more axis in front, so that what does not depend on it is worked out only once.
"""

from __future__ import annotations

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from lessons_lib.derivation.arithmetic import Arithmetic, eliminate
from lessons_lib.derivation.symbols import Array
from lessons_lib.derivation.terms import Term, whole_number

MOST_WORK = 300_000  # operations for one point
EXTREME = 1e140


class TooHeavy(Exception):
    """These sizes would take too long."""


@dataclass
class Record:
    """What happened at each point."""

    points: int
    watched: Collection[Term] = ()
    work: float = 0
    troubles: dict[str, Array] = field(default_factory=dict)  # why a value was undefined, and where
    magnitudes: list[Array] = field(default_factory=list)
    sightings: list[Array] = field(default_factory=list)  # the values of watched terms
    addends: list[tuple[Array, Array]] = field(default_factory=list)

    def by_point(self, value: Array) -> Array:
        """A row for each point."""
        if value.ndim < 3 or value.shape[-3] != self.points:
            value = np.broadcast_to(value, (*value.shape[:-3], self.points, *value.shape[-2:]))
        return value.swapaxes(0, -3).reshape(self.points, -1)

    def flag(self, where: Array, trouble: str) -> None:
        if where.any():
            self.troubles[trouble] = self.troubles.get(trouble, False) | self.by_point(where).any(axis=1)

    @property
    def undefined(self) -> Array:
        return np.any([np.zeros(self.points, dtype=bool), *self.troubles.values()], axis=0)

    def extremes(self) -> tuple[Array, Array]:
        """For floats: the smallest and the largest size of any value, zeros aside."""
        everywhere = np.concatenate([[1.0], *(each.ravel() for each in self.magnitudes if each.ndim < 3)])
        varying = [self.by_point(each) for each in self.magnitudes if each.ndim > 2]
        sizes = abs(np.concatenate([self.by_point(everywhere[None]), *varying], axis=1))
        sizes[~(sizes > 0)] = 1
        return sizes.min(axis=1), sizes.max(axis=1)


@dataclass
class Points:
    values: Mapping[Any, Array]
    sizes: Mapping[str, int]
    arithmetic: Arithmetic
    record: Record
    axes: tuple[int, ...] = ()  # those in front, outermost last
    outer: tuple[Any, Points] | None = None  # the variable that differs from the enclosing points
    known: dict[Term, Array] = field(default_factory=dict)

    def value(self, term: Term) -> Array:
        if self.outer and self.outer[0] not in term.free:
            return self.outer[1].value(term)
        if term not in self.known:
            rows, columns = self._shape(term)
            inner = self.sizes.get(term.parts[0].shape[1], 1) if term.op in ("@", "inv", "det") else 1
            self._spend(
                rows * columns * inner * {"exp": 20, "ln": 20, "det": inner**2, "inv": 4}.get(term.op, 1)
            )
            self.known[term] = value = self._work_out(term)
            if term.op not in ("+", "T", "row", "stack", "sum", "total", "slope", "let", "identity"):
                self.record.magnitudes.append(value)
            if term in self.record.watched:
                self.record.sightings.append(value)
        return self.known[term]

    def _spend(self, operations: int) -> None:
        self.record.work += operations * math.prod(self.axes)
        if self.record.work > MOST_WORK:
            raise TooHeavy

    def _shape(self, term: Term) -> tuple[int, int]:
        return self.sizes.get(term.shape[0], 1), self.sizes.get(term.shape[1], 1)

    def _work_out(self, term: Term) -> Array:
        arithmetic = self.arithmetic
        match term.op:
            case "symbol":
                return self.values[term.data]
            case "constant":
                return arithmetic.constant(term.data)
            case "size":
                return arithmetic.constant(self.sizes.get(term.data, 1))
            case "pi":
                return np.array([[arithmetic.pi]])
            case "ones":
                return np.broadcast_to(arithmetic.constant(1), self._shape(term))
            case "sum" | "prod" | "stack":
                return self._over_counter(term)
            case "slope":
                return self._slope(term)
            case "let":
                return self._where(term.data, self.value(term.parts[1])).value(term.parts[0])
        return self._operate(term, *map(self.value, term.parts))

    def _operate(self, term: Term, left: Array, right: Array = None) -> Array:
        flag, tiny = self.record.flag, self.arithmetic.tiny
        match term.op:
            case "+":
                self.record.addends.append((left, right))
                return left + right
            case "*":
                return left * right
            case "@":
                return left @ right
            case "/":
                flag(is_zero := abs(right) <= tiny, "it divides by zero")
                return left / np.where(is_zero, right + 1, right)
            case "^" if whole_number(term.parts[1]) == 2:
                return self._unless_underflow(left * left, left != 0)
            case "^":
                return self._power(left, right)
            case "T":
                return left.swapaxes(-1, -2)
            case "row":
                return self._row(left, right)
            case "from_one":
                return left + 1
            case "identity":
                return left * np.eye(self._shape(term)[0], dtype=int)
            case "total":
                return left.sum(axis=(-2, -1), keepdims=True)
            case "product":
                return self._unless_underflow(
                    left.prod(axis=(-2, -1), keepdims=True), left.all(axis=(-2, -1), keepdims=True)
                )
            case "inv":
                inverse, _, singular = eliminate(left, tiny)
                flag(singular, f"{term.written or 'the formula'} needs a matrix that has no inverse")
                return inverse
            case "det":
                return eliminate(left, tiny)[1]
            case "abs":
                return abs(left)
            case "exp":
                return self._unless_underflow(self.arithmetic.functions["exp"](left), True)
            case "ln":
                flag(left <= tiny, "only a positive number has a logarithm")
                return self.arithmetic.functions["ln"](np.where(left <= tiny, 0 * left + 1, left))
        flag(left < -tiny, "a negative number has no square root")
        return self.arithmetic.functions["sqrt"](np.where(left <= tiny * tiny, 0 * left, abs(left)))

    def _unless_underflow(self, value: Array, nonzero: Array) -> Array:
        """A float that has underflowed must still count as extreme."""
        if self.arithmetic.number is not float:
            return value
        return np.where((value == 0) & np.asarray(nonzero, dtype=bool), 1e-300, value)

    def _power(self, base: Array, exponent: Array) -> Array:
        tiny = self.arithmetic.tiny
        if (exponent < 0).any():
            self.record.flag((abs(base) <= tiny) & (exponent < 0), "it divides by zero")
        if (is_fraction := exponent % 1 != 0).any():
            self.record.flag((base < -tiny) & is_fraction, "a negative number has no fractional power")
            base = np.where(is_fraction, abs(base), base)
        return self._unless_underflow(base**exponent, base != 0)

    def _row(self, matrix: Array, place: Array) -> Array:
        at = place.astype(float)
        is_outermost = at.ndim > max(matrix.ndim, 3) and len(at) == at.size
        if is_outermost and np.array_equal(at.ravel(), np.arange(matrix.shape[-2])):
            # The usual case, a counter that runs through every row, needs no search.
            return matrix.reshape((1,) * (at.ndim - matrix.ndim) + matrix.shape).swapaxes(0, -2)
        exists = (at >= 0) & (at < matrix.shape[-2]) & (at % 1 == 0)
        self.record.flag(~exists, "a subscript is past the end. Entries are counted from 0")
        at = np.where(exists, at, 0).astype(int)
        axes = max(matrix.ndim, at.ndim)
        matrix, at = (each.reshape((1,) * (axes - each.ndim) + each.shape) for each in (matrix, at))
        return np.take_along_axis(matrix, at, axis=-2)

    def _where(self, variable: Any, value: Array, *new_axis: int) -> Points:
        values = {**self.values, variable: value}
        return Points(
            values, self.sizes, self.arithmetic, self.record, (*new_axis, *self.axes), (variable, self)
        )

    def _along_new_axis(self, body: Term, variable: Any, values: Array) -> Array:
        """The body for each of the values, which are listed along their first axis."""
        result = self._where(variable, values, len(values)).value(body)
        if result.ndim < values.ndim:
            result = result.reshape((1,) * (values.ndim - result.ndim) + result.shape)
        return np.broadcast_to(result, (len(values), *result.shape[1:]))

    def _in_front(self, numbers: Array) -> Array:
        return numbers.reshape(len(numbers), *(1,) * (len(self.axes) + 3))

    def _over_counter(self, term: Term) -> Array:
        body, *limits = term.parts
        first, end = (
            (float(self.value(each).flat[0]) for each in limits) if limits else (0, self._shape(term)[0])
        )
        if not abs(end - first) <= MOST_WORK:
            raise TooHeavy
        self.record.flag(
            np.array([[bool(first % 1 or end % 1)]]), "the limits of a sum are not whole numbers"
        )
        if end <= first:
            return np.broadcast_to(self.arithmetic.constant(int(term.op == "prod")), self._shape(term))
        self._spend(int(end - first))
        each = self._along_new_axis(
            body, term.data, self._in_front(self.arithmetic.array(np.arange(first, end)))
        )
        if term.op == "stack":
            return np.moveaxis(each[..., 0, :], 0, -2)
        return (
            each.sum(axis=0)
            if term.op == "sum"
            else self._unless_underflow(each.prod(axis=0), each.all(axis=0))
        )

    def _slope(self, term: Term) -> Array:
        """A central difference, so that no rule of calculus is taken on trust."""
        body, direction = term.parts
        here, step = self.values[term.data], self.value(direction)
        width = self.arithmetic.nudge * (abs(here * step).sum(axis=(-2, -1), keepdims=True) + 0.01)
        ahead, behind = self._along_new_axis(
            body, term.data, here + self._in_front(np.array([1, -1])) * (width * step)
        )
        return (ahead - behind) / (2 * width)
