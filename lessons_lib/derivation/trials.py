"""Tries a claim at points of one size: roughly in floats, or decisively in numbers of many digits."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lessons_lib.derivation import calculus, signs
from lessons_lib.derivation.arithmetic import FLOATS, Arithmetic, eliminate, long_numbers, precision
from lessons_lib.derivation.evaluate import EXTREME, Points, Record
from lessons_lib.derivation.symbols import Array, Kind, structured
from lessons_lib.derivation.terms import NUMBER, Term, transposed, whole_number

DIGITS = 30  # two sides agree to this many places, and to more where the values are far from 1
type Entries = dict[str, Array]  # for each symbol, floats at each point


@dataclass(frozen=True)
class Supposed:
    unknown: Term
    zero: Term  # the formula that is supposed to be zero

    @cached_property
    def slopes(self) -> Term:
        slopes = calculus.derivative(self.zero, self.unknown)
        return transposed(slopes) if self.zero.shape == NUMBER else slopes  # a row for each equation


@dataclass(frozen=True)
class Claim:
    """`left` equals, is at least, or is above `right`."""

    left: Term
    relation: str  # =, >= or >
    right: Term
    declared: Mapping[str, Kind]
    supposed: Supposed | None = None

    @cached_property
    def formulas(self) -> list[Term]:
        return [
            self.left,
            self.right,
            *([self.supposed.zero, self.supposed.unknown] if self.supposed else []),
        ]

    @cached_property
    def parts(self) -> list[Term]:
        return [part for formula in self.formulas for part in formula.walk()]

    @cached_property
    def symbols(self) -> dict[str, Kind]:
        return {
            name: kind
            for name, kind in self.declared.items()
            if any(name in each.free for each in self.formulas)
        }

    @cached_property
    def order(self) -> int:
        return max(formula.order for formula in self.formulas)

    @cached_property
    def corners(self) -> list[Term]:
        """Where one of these changes sign, the claim changes its nature."""
        takes_sides = [
            part.parts[0]
            for part in self.parts
            if part.op in ("abs", "sqrt", "ln") or (part.op == "^" and whole_number(part.parts[1]) is None)
        ]
        return [each for each in takes_sides if signs.bounds(each, self.declared).low < 0]


@dataclass(frozen=True)
class Trial:
    claim: Claim
    sizes: Mapping[str, int]
    entries: Entries
    values: Mapping[str, Array]
    left: Array
    right: Array
    record: Record
    solved: Array  # whether what is supposed holds at each point
    tiny: object

    @cached_property
    def excess(self) -> Array:
        """Left minus right, with a row for each point."""
        return self.record.by_point(self.left - self.right)

    @cached_property
    def extremes(self) -> tuple[Array, Array]:
        return self.record.extremes()

    @cached_property
    def usable(self) -> Array:
        """For floats: the points at which nothing has overflowed or come near it."""
        smallest, largest = self.extremes
        return self.solved & (smallest > 1 / EXTREME) & (largest < EXTREME)

    @cached_property
    def false(self) -> Array:
        """For long numbers: the points at which both sides have values, and the claim fails."""
        match self.claim.relation:
            case "=":
                fails = abs(self.excess) > self.tiny
            case ">=":
                fails = self.excess + self.tiny < 0
            case _:
                fails = self.excess <= self.tiny
        return fails.any(axis=1) & self.solved & ~self.record.undefined

    def exactly(self, chosen: Array) -> Trial:
        """Works these points of a float trial out again, with as many digits as their values call for."""
        smallest, largest = self.extremes
        reach = int(np.log10(max(largest[chosen].max(), 1 / smallest[chosen].min()))) + 1
        entries = {name: each[chosen] for name, each in self.entries.items()}
        return exact_trial(self.claim, self.sizes, entries, len(chosen), reach)


def rough_trial(claim: Claim, sizes: Mapping[str, int], entries: Entries, count: int) -> Trial:
    return _trial(claim, sizes, entries, count, FLOATS)


def exact_trial(claim: Claim, sizes: Mapping[str, int], entries: Entries, count: int, reach: int) -> Trial:
    agreement = DIGITS + 2 * reach
    context, digits = precision(agreement, reach, claim.order)
    with context:
        trial = _trial(claim, sizes, entries, count, long_numbers(digits, agreement, claim.order))
        _ = trial.false  # while the digits are there
    return trial


def _trial(
    claim: Claim, sizes: Mapping[str, int], entries: Entries, count: int, arithmetic: Arithmetic
) -> Trial:
    values = {
        name: structured(kind, arithmetic.array(entries[name]), sizes) for name, kind in claim.symbols.items()
    }
    record, solved = Record(count, claim.corners), np.ones(count, dtype=bool)
    record.magnitudes += values.values()  # within a derivative they are only ever seen nudged
    for value in values.values():
        solved &= (value == value).all(
            axis=(-2, -1)
        )  # simple columns may be dependent, and so not orthonormal
    if claim.supposed:
        name = claim.supposed.unknown.data
        values[name], converged = _solve(claim.supposed, claim.symbols[name], values, sizes, arithmetic)
        entries, solved = entries | {name: values[name].astype(float)}, solved & converged
    points = Points(values, sizes, arithmetic, record)
    if claim.supposed:
        points.value(claim.supposed.zero)
    left, right = points.value(claim.left), points.value(claim.right)
    return Trial(claim, sizes, entries, values, left, right, record, solved, arithmetic.tiny)


def _solve(
    supposed: Supposed, kind: Kind, values: Entries, sizes: Mapping[str, int], arithmetic: Arithmetic
) -> tuple[Array, Array]:
    """Newton's method from each point. Of many solutions, different points reach different ones."""
    name, is_rough = supposed.unknown.data, arithmetic is FLOATS
    x = values[name]
    near = 1e-7 if is_rough else arithmetic.tiny / 10**8
    fixed = Points(values, sizes, arithmetic, Record(len(x)))  # what the unknown does not change
    # A number may creep in from far away. A vector's steps are dear, and its nearer starts are enough.
    for attempt in range(40 if is_rough and supposed.unknown.shape == NUMBER else 12):
        points = Points(values | {name: x}, sizes, arithmetic, Record(len(x)), outer=(name, fixed))
        miss = points.value(supposed.zero)
        if is_rough or attempt % 3 == 0:  # so near the root, old slopes still serve
            slopes = points.value(supposed.slopes)
        slopes = np.broadcast_to(slopes, (len(x), *slopes.shape[-2:]))
        steepness = abs(slopes).max(axis=(-2, -1), keepdims=True)
        # A little damping keeps the step finite when the equations are dependent.
        damping = (1e-14 if is_rough else arithmetic.tiny) * steepness**2 * np.eye(x.shape[-2], dtype=int)
        across = slopes.swapaxes(-1, -2)
        step = eliminate(across @ slopes + damping, 0)[0] @ (across @ miss)
        allowed = near * (abs(x).max(axis=(-2, -1), keepdims=True) + 0.001)
        has_stopped = (abs(step) <= allowed).all(axis=(-2, -1))
        undefined = points.record.undefined | fixed.record.undefined
        is_root = (abs(miss) <= 10 * allowed * steepness).all(axis=(-2, -1)) & ~undefined
        moved = x - step
        moved = np.where(moved <= kind.low, (x + 3 * kind.low) / 4 if np.isfinite(kind.low) else x, moved)
        x = np.where(moved >= kind.high, (x + 3 * kind.high) / 4 if np.isfinite(kind.high) else x, moved)
        if has_stopped.all() or (is_rough and attempt > 1 and np.mean(has_stopped) > 0.8 and len(x[0]) > 1):
            break
    if is_rough and kind.low < 0:
        x = np.where(abs(x) < 1e-12, 0, x)
    return x, has_stopped & is_root & ((x > kind.low) & (x < kind.high)).all(axis=(-2, -1))
