"""The kinds of thing that a symbol can stand for, and how any real numbers are made into one."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from lessons_lib.derivation.terms import Shape

type Array = Any  # of floats or of gmpy2's long numbers: a matrix for each of many points


@dataclass(frozen=True)
class Kind:
    dimensions: tuple[str, ...]
    entries: Callable[[Array], Array] = np.sinh  # from any reals; sinh spreads them over many scales
    simple: tuple[float, ...] = (-2, -1, 0, 1, 2, 3)  # for a counterexample that can be checked by hand
    low: float = -np.inf
    high: float = np.inf
    closed: bool = False  # whether an entry can equal `low` or `high`
    structure: str = ""  # what ties the entries together

    def __post_init__(self) -> None:
        if len(self.dimensions) > 2 or not all(str(name).isidentifier() for name in self.dimensions):
            raise ValueError('A symbol has up to two dimensions, each given by name, as in real("N", "d").')

    @property
    def is_index(self) -> bool:
        return self.structure == "index"

    @property
    def shape(self) -> Shape:
        rows, columns, *_ = ("1", "1") if self.is_index else (*self.dimensions, "1", "1")
        return rows, columns

    def allows(self, sizes: Mapping[str, int]) -> bool:
        rows, columns = (sizes.get(name, 1) for name in self.shape)
        return {"orthonormal": rows >= columns, "wide": rows < columns}.get(self.structure, True)


def real(*dimensions: str) -> Kind:
    """Any number, `real()`; any vector, `real("N")`; or any matrix, `real("N", "d")`."""
    return Kind(dimensions)


def nonzero(*dimensions: str) -> Kind:
    """As `real`, but not 0 in every entry."""
    return Kind(dimensions, structure="nonzero")


def wide(rows: str, columns: str) -> Kind:
    """A matrix with more columns than rows."""
    return Kind((rows, columns), structure="wide")


def positive(*dimensions: str) -> Kind:
    return Kind(dimensions, np.exp, (0.5, 1, 2, 3), low=0)


def share(*dimensions: str) -> Kind:
    """Entries strictly between 0 and 1."""
    return Kind(dimensions, lambda u: 1 / (1 + np.exp(-np.clip(u, -200, 34))), (0.25, 0.5, 0.75), 0, 1)


def label(*dimensions: str) -> Kind:
    """Entries that are 0 or 1."""
    return Kind(dimensions, lambda u: np.where(u > 0, 1.0, 0.0), (0, 1), 0, 1, True, "label")


def sign(*dimensions: str) -> Kind:
    """Entries that are −1 or 1."""
    return Kind(dimensions, lambda u: np.where(u > 0, 1.0, -1.0), (-1, 1), -1, 1, True, "label")


def index(dimension: str) -> Kind:
    """Any place along a dimension, counted from 0."""
    return Kind((dimension,), lambda u: u * 7 % 1, (0, 0.4, 0.7, 0.99), 0, closed=True, structure="index")


def distribution(dimension: str) -> Kind:
    """A vector of positive entries that sum to 1."""
    return Kind((dimension,), np.exp, (1, 1, 2, 3), 0, structure="distribution")


def diagonal(dimension: str) -> Kind:
    """A diagonal matrix with a positive diagonal."""
    return Kind((dimension, dimension), np.exp, (1, 2, 3), 0, closed=True, structure="diagonal")


def orthonormal(rows: str, columns: str) -> Kind:
    """A matrix whose columns have length 1 and are at right angles."""
    return Kind((rows, columns), structure="orthonormal")


def structured(kind: Kind, entries: Array, sizes: Mapping[str, int]) -> Array:
    """Ties the entries together as the kind requires, in whichever arithmetic they are."""
    match kind.structure:
        case "index":
            return entries * sizes[kind.dimensions[0]] // 1
        case "distribution":
            return entries / entries.sum(axis=-2, keepdims=True)
        case "diagonal":
            return entries * np.eye(entries.shape[-1], dtype=int)
        case "nonzero":
            return np.where((entries == 0).all(axis=(-2, -1), keepdims=True), entries + 1, entries)
        case "orthonormal":
            columns: list[Array] = []
            for column in np.moveaxis(entries, -1, 0):
                for earlier in columns:
                    column = column - earlier * (earlier * column).sum(axis=-1, keepdims=True)
                columns.append(column / (column * column).sum(axis=-1, keepdims=True) ** 0.5)
            return np.stack(columns, axis=-1)
    return entries
