"""The form of a term: the same for any order of its terms and factors, any brackets and any spelling."""

from collections.abc import Hashable
from fractions import Fraction

from lessons_lib.derivation.terms import BINDERS, NUMBER, Term

type Monomial = tuple[tuple[str, ...], tuple[str, ...]]  # its numbers, sorted, and its matrices in order


def form(term: Term) -> Hashable:
    return _key(term, ())


def summands(term: Term, factor: Fraction = Fraction(1)) -> list[tuple[Fraction, Term]]:
    """The terms of a sum, each with its constant factor."""
    own, rest = _without_constants(term)
    if rest.op == "+":
        return [each for part in rest.parts for each in summands(part, factor * own)]
    return [(factor * own, rest)]


def _without_constants(term: Term) -> tuple[Fraction, Term]:
    """A constant, and what it multiplies."""
    if term.op == "*":
        for number, other in (term.parts, term.parts[::-1]):
            if number.op == "constant":
                factor, rest = _without_constants(other)
                return factor * number.data, rest
    if term.op == "/" and term.parts[1].op == "constant" and term.parts[1].data:
        factor, rest = _without_constants(term.parts[0])
        return factor / term.parts[1].data, rest
    return Fraction(1), term


def _key(term: Term, bound: tuple[object, ...]) -> str:
    return str(_collected(term, bound))


def _collected(term: Term, bound: tuple[object, ...]) -> list[tuple[Monomial, Fraction]]:
    """Its terms in order. Adding and taking away the same thing changes nothing."""
    found: list[tuple[Monomial, Fraction]] = []
    for each in term.parts if term.op == "+" else [term]:
        factor, rest = _without_constants(each)
        if rest.op == "+" and factor == 1:
            found += _collected(rest, bound)
        else:
            inner, monomial = _factor(rest, bound) if rest.op == "+" else _monomial(rest, bound)
            found.append((monomial, factor * inner))
    kept: list[tuple[Monomial, Fraction]] = []
    for monomial, factor in found:
        if (monomial, -factor) in kept:
            kept.remove((monomial, -factor))
        elif factor:
            kept.append((monomial, factor))
    return sorted(kept)


def _factor(term: Term, bound: tuple[object, ...]) -> tuple[Fraction, Monomial]:
    collected = _collected(term, bound)
    if len(collected) > 1:
        return _alone(term, _plain(str(collected)))
    return next(((factor, monomial) for monomial, factor in collected), (Fraction(0), ((), ())))


def _alone(term: Term, key: str) -> tuple[Fraction, Monomial]:
    return Fraction(1), (((key,), ()) if term.shape == NUMBER else ((), (key,)))


def _monomial(term: Term, bound: tuple[object, ...]) -> tuple[Fraction, Monomial]:
    if term.op == "constant":
        return term.data, ((), ())
    if term.op == "T" and (term.shape == NUMBER or term.parts[0].op == "T"):
        return _factor(term.parts[0] if term.shape == NUMBER else term.parts[0].parts[0], bound)
    if term.op == "^" and term.parts[1].op == "constant" and term.parts[1].data == 1:
        return _factor(term.parts[0], bound)
    if term.op == "^" and term.parts[1].op == "constant" and term.parts[1].data == 2:
        base = _collected(term.parts[0], bound)
        return _alone(term, _plain(f"square {min(base, sorted((each, -factor) for each, factor in base))}"))
    if term.op == "@" or (term.op in "*/" and NUMBER in (term.parts[1].shape, term.parts[0].shape)):
        (one, (numbers, matrices)), (other, (more, later)) = (_factor(part, bound) for part in term.parts)
        if term.op == "/" and other:
            other, more, later = 1 / other, tuple(f"1/{each}" for each in (*more, *later)), ()
        matrices = (*matrices, *later)
        if term.shape == NUMBER and matrices:
            more, matrices = (*more, _plain(str(matrices))), ()
        return one * other, (tuple(sorted((*numbers, *more))), matrices)
    if term.op in BINDERS:
        bound = (*bound, term.data)
    data = bound.index(term.data) if term.data in bound else getattr(term.data, "name", term.data)
    return _alone(term, _plain(f"{term.op} {data} {' '.join(_key(part, bound) for part in term.parts)};"))


def _plain(key: str) -> str:
    """Quotes within quotes would double in length at each level."""
    return key.replace("'", "").replace('"', "")
