"""What a formula means: a few operations on matrices, each with the rule for its shape."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from lessons_lib.derivation.refusals import Misfit, Undecided, Unreadable

type Shape = tuple[str, str]  # the names of two dimensions. A vector has one column, and a number is 1 by 1.
NUMBER = ("1", "1")
ANY_SQUARE = ("?", "?")  # the letter I takes its size from what it meets
BINDERS = {"sum", "prod", "stack", "let"}
DEEPEST, LARGEST = 160, 20_000


@dataclass(eq=False)
class Variable:
    """The counter of a sum, or the argument of a function that is being differentiated."""

    name: str
    dimension: str | None = None  # a counter with no stated range takes that of what it indexes


@dataclass(frozen=True, eq=False)
class Term:
    op: str
    parts: tuple[Term, ...] = ()
    shape: Shape = NUMBER
    data: Any = None  # a constant's value, a symbol's name, or a Variable
    named: frozenset[str] = frozenset()  # definitions that were written out to make it
    written: str = ""  # for an inverse, which a message may need to name

    def __post_init__(self) -> None:
        if self.depth > DEEPEST or self.count > LARGEST:
            raise Undecided("With its definitions written out, the formula is too large.")

    @cached_property
    def depth(self) -> int:
        return 1 + max((part.depth for part in self.parts), default=0)

    @cached_property
    def count(self) -> int:
        return 1 + sum(part.count for part in self.parts)

    @cached_property
    def free(self) -> frozenset[Any]:
        """The symbols and Variables that its value depends on."""
        inner = frozenset().union(*(part.free for part in self.parts))
        if self.op in BINDERS:
            return inner - {self.data}
        return inner | {self.data} if self.op in ("symbol", "slope") else inner

    @cached_property
    def order(self) -> int:
        """How deeply its derivatives are nested."""
        return (self.op == "slope") + max((part.order for part in self.parts), default=0)

    def walk(self) -> Iterator[Term]:
        waiting, seen = [self], set()
        while waiting:
            if (term := waiting.pop()) not in seen:
                seen.add(term)
                waiting += term.parts
                yield term


def in_words(shape: Shape) -> str:
    rows, columns = shape
    if shape == ANY_SQUARE:
        return "the identity matrix"
    if columns == "1":
        return "a number" if rows == "1" else f"a vector of {rows} entries"
    return f"a row of {columns} entries" if rows == "1" else f"a matrix, {rows} by {columns}"


def is_square(term: Term) -> bool:
    return term.shape[0] == term.shape[1] != "1"


def is_vector(term: Term) -> bool:
    return term.shape[0] != "1" == term.shape[1]


def constant(value: int | Fraction) -> Term:
    return Term("constant", data=Fraction(value))


def identity(size: str) -> Term:
    return Term("identity", (constant(1),), (size, size))


def sized(term: Term, like: Term | None = None) -> Term:
    """Gives the letter I the size of a square matrix that it meets."""
    if term.shape != ANY_SQUARE:
        return term
    if like is None:
        raise Unreadable("The size of I is not clear here. Write eye(N) or I_N.")
    return Term("identity", term.parts, like.shape) if is_square(like) else term


def add(left: Term, right: Term) -> Term:
    left, right = sized(left, right), sized(right, left)
    if left.shape == right.shape == ANY_SQUARE:
        return Term("identity", (add(left.parts[0], right.parts[0]),), ANY_SQUARE)
    matrices = [each for each in (left, right) if each.shape != NUMBER]
    if left.shape != right.shape and (len(matrices) == 2 or "1" not in matrices[0].shape):
        advice = (
            " A number times I fits a square matrix." if is_square(matrices[0]) and not matrices[1:] else ""
        )
        raise Misfit(f"{in_words(left.shape)}, and {in_words(right.shape)}, cannot be added.{advice}")
    return Term("+", (left, right), matrices[0].shape if matrices else NUMBER)


def negative(term: Term) -> Term:
    return times(constant(-1), term)


def times(left: Term, right: Term) -> Term:
    """By a number, or entry by entry."""
    for one, other in [(left, right), (right, left)]:
        if one.shape == ANY_SQUARE and other.shape == NUMBER:
            return Term("identity", (times(one.parts[0], other),), ANY_SQUARE)
    return _entrywise("*", left, right, "multiplied entry by entry")


def divide(left: Term, right: Term) -> Term:
    if left.shape == ANY_SQUARE:
        return times(left, divide(constant(1), right))
    if "1" not in right.shape:
        raise Misfit(f"nothing can be divided by {in_words(right.shape)}. Multiply by an inverse, ^-1.")
    return _entrywise("/", left, right, "divided")


def product(left: Term, right: Term) -> Term:
    """As matrices multiply."""
    if NUMBER in (left.shape, right.shape):
        return times(left, right)
    for one, other in [(left, right), (right, left)]:
        if one.shape == ANY_SQUARE:
            return times(one.parts[0], other)
    if left.shape[1] != right.shape[0]:
        advice = "The first needs as many columns as the second has rows."
        if left.shape == right.shape and is_vector(left):
            advice = "For a dot product, transpose the first. Entry by entry is written ⊙."
        raise Misfit(f"{in_words(left.shape)}, cannot multiply {in_words(right.shape)}. {advice}")
    return Term("@", (left, right), (left.shape[0], right.shape[1]))


def power(base: Term, exponent: Term) -> Term:
    """Entry by entry."""
    if base.op == "sqrt" and is_sum_of_squares(base.parts[0]) and whole_number(exponent) == 2:
        return base.parts[0]  # a squared length needs no root
    return _entrywise("^", base, exponent, "raised to a power")


def is_sum_of_squares(term: Term) -> bool:
    return term.op == "total" and term.parts[0].op == "^" and whole_number(term.parts[0].parts[1]) == 2


def matrix_power(square: Term, exponent: Term) -> Term:
    count = whole_number(exponent)
    if count is None or abs(count) > 8:
        raise Unreadable("The power of a matrix must be a whole number from -8 to 8.")
    factor = inverse(square) if count < 0 else square
    result = factor if count else identity(square.shape[0])
    for _ in range(abs(count) - 1):
        result = product(result, factor)
    return result


def whole_number(term: Term) -> int | None:
    if term.op == "*" and None not in (factors := [whole_number(part) for part in term.parts]):
        return (factors[0] or 0) * (factors[1] or 0)
    return int(term.data) if term.op == "constant" and term.data.denominator == 1 else None


def transposed(term: Term) -> Term:
    return term if term.shape == ANY_SQUARE else Term("T", (term,), (term.shape[1], term.shape[0]))


def inverse(term: Term) -> Term:
    if term.shape == NUMBER:
        return divide(constant(1), term)
    if term.shape == ANY_SQUARE:
        return Term("identity", (inverse(term.parts[0]),), ANY_SQUARE)
    return Term("inv", (_square(term, "an inverse"),), term.shape)


def determinant(term: Term) -> Term:
    return Term("det", (_square(term, "a determinant"),))


def trace(term: Term) -> Term:
    return total(times(_square(term, "a trace"), identity(term.shape[0])))


def diag(term: Term) -> Term:
    if is_vector(term):
        return Term("*", (term, identity(term.shape[0])), (term.shape[0], term.shape[0]))
    return product(times(_square(term, "a diagonal"), identity(term.shape[0])), ones(term.shape[0]))


def ones(size: str) -> Term:
    return Term("ones", (), (size, "1"))


def total(term: Term) -> Term:
    return Term("total", (sized(term),))


def norm(term: Term) -> Term:
    return applied("sqrt", total(power(term, constant(2))))


def applied(function: str, term: Term) -> Term:
    return Term(function, (sized(term),), term.shape)


def row(matrix: Term, place: Term) -> Term:
    return Term("row", (sized(matrix), place), ("1", matrix.shape[1]))


def stack(one_row: Term, counter: Variable) -> Term:
    """The matrix that has this row for each value of the counter."""
    return Term("stack", (one_row,), (str(counter.dimension), one_row.shape[1]), counter)


def _square(term: Term, what: str) -> Term:
    if sized(term).shape[0] != term.shape[1]:
        raise Misfit(f"only a square matrix has {what}, and this is {in_words(term.shape)}.")
    return term


def _entrywise(op: str, left: Term, right: Term, verb: str) -> Term:
    left, right = sized(sized(left, right)), sized(sized(right, left))
    if left.shape != right.shape and NUMBER not in (left.shape, right.shape):
        raise Misfit(f"{in_words(left.shape)}, and {in_words(right.shape)}, cannot be {verb}.")
    return Term(op, (left, right), right.shape if left.shape == NUMBER else left.shape)
