"""The one door for data: what a caller passes comes out clean, or the error says where and what to do."""

import math
import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sized
from contextlib import suppress
from decimal import Decimal
from itertools import count, islice
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

type Floats = NDArray[np.float64]
type Indices = NDArray[np.intp]

# A fit at these limits stays within Binder's 2 GB.
MOST_ROWS, MOST_COLUMNS, MOST_VALUES = 2_000_000, 1_000, 20_000_000
# What people and programs write in an empty cell. "-" and "none" are left out: they are common categories.
BLANKS = {"", "?", "na", "n/a", "#n/a", "<na>", "nan", "nat", "null"}
NUMBER_AS_TEXT = re.compile(r"\s*[-+−]?[$€£¥]?[.,]?\d[\d.,'\s]*([eE][-+]?\d+)?\s*[%€]?\s*")


class BadInput(ValueError):
    """What was passed cannot be used."""

    def _render_traceback_(self) -> list[str]:
        # IPython shows this in place of the library's call stack.
        return f"{type(self).__name__}: {self}".splitlines()


def numbers(name: str, values: Any) -> Floats:
    """Finite numbers, in the shape given. Text counts where it can mean only one number."""
    cells = _cells(name, values)
    if cells.dtype.kind in "mMcV":
        kind = {"c": "complex numbers", "V": "records"}.get(cells.dtype.kind, "dates or times")
        raise BadInput(f"{name} holds {kind}. Convert it to plain numbers.")
    if not cells.size:
        raise BadInput(f"{name} is empty, with shape {cells.shape}. Pass at least one row and one column.")
    if cells.dtype.kind in "biuf" and np.isfinite(cells).all():
        return cells.astype(np.float64, copy=False)
    order: Any = "F" if cells.flags.fnc else "C"  # a frame's own, so that nothing is copied
    flat, array = cells.ravel(order), np.full(cells.size, np.nan)
    # A block at a time, so that only the block with a bad cell is gone through one by one.
    for start in range(0, cells.size, 10_000):
        block = slice(start, start + 10_000)
        # NumPy would read a date among other objects as a count of its own units, and drop an imaginary part.
        if flat.dtype != object or not {np.datetime64, np.complex128} & set(map(type, flat[block])):
            with suppress(TypeError, ValueError, OverflowError):
                array[block] = flat[block].astype(np.float64)
        for place in start + np.flatnonzero(~np.isfinite(array[block])):
            array[place] = _number(name, values, np.unravel_index(place, cells.shape, order), flat[place])
    return array.reshape(cells.shape, order=order)


def vector(name: str, values: Any, length: int | None = None, one_for: str = "row") -> Floats:
    """Flat numbers. A single column is flattened, so that it cannot broadcast against a row."""
    return _flat(name, numbers(name, values), length, one_for)


def matrix(name: str, values: Any) -> Floats:
    array = numbers(name, values)
    if array.ndim != 2:
        raise BadInput(
            f"{name} has shape {array.shape}; it needs a row for each example and a column for each weight. "
            "For one feature x, use np.c_[np.ones(len(x)), x]."
        )
    return array


def design(X: Any, y: Any) -> tuple[Floats, Floats]:
    array = matrix("X", X)
    targets = vector("y", y, len(array), "row of X")
    same_rows(X=X, y=y)
    return array, targets


def labelled_design(X: Any, y: Any) -> tuple[Floats, Floats]:
    """The same as `design`, where y must hold 0 and 1."""
    array, labels = matrix("X", X), column("y", y)
    if labels.dtype.kind not in "biuf" or not np.all((labels == 0) | (labels == 1)):
        classes, codes = categories("y", y)
        texts = [str(label).strip().lower() for label in classes]
        if odd := [
            code for code, text in enumerate(texts) if not re.fullmatch(r"[01](\.0*)?|true|false", text)
        ]:
            row = int(np.argmax(np.isin(codes, odd)))
            raise BadInput(
                f"{_where('y', y, (row,))} is {_shown(labels[row])}; every label must be 0 or 1. "
                f"Say which class counts as 1, as in y == {_shown(classes[-1])}."
            )
        labels = np.array([text[0] in "1t" for text in texts])[codes]
    targets = vector("y", labels, len(array), "row of X")
    same_rows(X=X, y=y)
    return array, targets


def column(name: str, values: Any, length: int | None = None, one_for: str = "row") -> NDArray[Any]:
    """One flat column, whose cells are not yet checked."""
    return _flat(name, _cells(name, list(values) if isinstance(values, str) else values), length, one_for)


def categories(
    name: str, values: Any, length: int | None = None, one_for: str = "row"
) -> tuple[list[Hashable], Indices]:
    """The distinct values, sorted, and each row's place among them."""
    cells = column(name, values, length, one_for)
    if cells.dtype.kind in "biuf" and not np.isnan(cells).any():
        distinct, places = np.unique(cells, return_inverse=True)
        return distinct.tolist(), places
    seen: dict[Hashable, int] = defaultdict(count().__next__)  # a new value gets the next code
    try:
        codes = np.fromiter(map(seen.__getitem__, cells.tolist()), np.intp, len(cells))
    except TypeError:
        raise BadInput(f"{name} must be one column of single values, not of lists.") from None
    found = [each.item() if isinstance(each, np.generic) else each for each in seen]

    def where(code: int) -> str:
        return _where(name, values, (int(np.argmax(codes == code)),))

    spellings: dict[str, int] = {}
    for code, value in enumerate(found):
        if _is_missing(value):
            rename = " If that is a real category, rename it." if isinstance(value, str) else ""
            raise BadInput(f"{where(code)} is missing ({_shown(value)}). Drop or fill that row.{rename}")
        if (twin := spellings.setdefault(spelling(value), code)) != code:
            raise BadInput(
                f"{where(code)} is {_shown(value)}, but {where(twin)} is {_shown(found[twin])}. "
                "Spell them with the same case, spaces and accents, or rename one."
            )
    keys: list[Any] = found if all(isinstance(value, Real) for value in found) else list(map(str, found))
    order = sorted(range(len(found)), key=keys.__getitem__)
    return [found[code] for code in order], np.argsort(np.array(order, dtype=np.intp))[codes]


def spelling(value: Hashable) -> str:
    """The same for words that differ only in case, in spaces or in how an accent is encoded."""
    return "".join(unicodedata.normalize("NFC", str(value)).casefold().split())


def holds_numbers(name: str, values: Any) -> bool:
    """Whether a column is meant as numbers, even if some of them arrived as text or are missing."""
    cells = column(name, values)
    if cells.dtype.kind not in "OUT":
        return cells.dtype.kind != "b"
    filled = {str(cell): cell for cell in cells[:: len(cells) // 1000 + 1].tolist() if not _is_missing(cell)}
    numeric = sum(
        (isinstance(cell, Real | Decimal) and not isinstance(cell, bool))
        or bool(NUMBER_AS_TEXT.fullmatch(text))
        for text, cell in filled.items()
    )
    return 2 * numeric > len(filled)


def table(name: str, values: Any) -> dict[Any, Any]:
    """Columns of one length by name, from a frame, a dict or an array. Unnamed ones are x1, x2 and so on."""
    if isinstance(values, str | os.PathLike):
        raise BadInput(f"{name} is text, not a table. If it names a file, pass datasets.read of it.")
    if isinstance(values, Mapping) or hasattr(values, "columns"):
        names = list(getattr(values, "columns", values))
    else:
        values, label = _cells(name, values), name_of(values, "x1")
        if not (names := list(values.dtype.names or [])):
            parts = values.T if values.ndim == 2 else [values]
            names = [label, *(f"x{place}" for place in range(2, len(parts) + 1))][: len(parts)]
            values = dict(zip(names, parts, strict=True))
    if not names:
        raise BadInput(f"{name} has no columns. Pass at least one.")
    if len(set(names)) < len(names):
        raise BadInput(f"{name} has two columns named {max(names, key=names.count)!r}. Rename one.")
    columns = {each: [values[each]] if np.isscalar(values[each]) else _sized(values[each]) for each in names}
    rows = len(column(str(names[0]), columns[names[0]]))
    _refuse_too_large(name, (rows, len(names)))
    for each in names[1:]:
        column(str(each), columns[each], rows, f"row of {names[0]}")
    same_rows(**{str(each): cells for each, cells in columns.items()})
    return columns


def name_of(values: Any, default: str) -> str:
    """The heading of a pandas column, or of a table with one column."""
    headings = list(getattr(values, "columns", [getattr(values, "name", None)]))
    return str(headings[0]) if len(headings) == 1 and headings[0] is not None else default


def same_rows(**given: Any) -> None:
    """Rows are paired by position, which is wrong for pandas objects of which only one was sorted."""
    indexed = [(name, each.index) for name, each in given.items() if hasattr(each, "iloc")]
    for name, index in indexed[1:]:
        first, order = indexed[0]
        if not index.equals(order) and index.isin(order).all() and order.isin(index).all():
            raise BadInput(
                f"{first} and {name} have the same pandas index in different orders. "
                "Take both from one table, or pass .to_numpy() to pair the rows as they stand."
            )


def _sized(values: Any) -> Any:
    return list(islice(values, MOST_ROWS + 1)) if isinstance(values, Iterator) else values


def _cells(name: str, values: Any) -> NDArray[Any]:
    values = _sized(values)
    if hasattr(values, "shape"):
        _refuse_too_large(name, values.shape)
    elif isinstance(values, Sized) and not isinstance(values, str):
        _refuse_too_large(name, (len(values),))
        if isinstance(values, Mapping):
            raise BadInput(f"{name} is a dict. Pass its columns, as in np.column_stack([*{name}.values()]).")
        values = list(values)  # type: ignore[call-overload]
        if values and isinstance(values[0], list | tuple | np.ndarray):
            _refuse_too_large(name, (len(values), *np.shape(np.array(values[0], dtype=object))))
        # Left to itself, NumPy would turn the numbers beside a text into text.
        cells = np.array(values, dtype=object)
        kinds = set(map(type, cells.flat))
        return np.array(values) if len(kinds) == 1 and issubclass(kinds.pop(), Real | np.generic) else cells
    if np.ma.is_masked(values):
        place = tuple(np.argwhere(np.ma.getmaskarray(values))[0])
        raise BadInput(f"{_where(name, values, place)} is missing (masked). Drop or fill that row.")
    return np.asarray(values)


def _refuse_too_large(name: str, shape: tuple[int, ...]) -> None:
    rows, columns = math.prod(shape[:1]), math.prod(shape[1:])
    if rows > MOST_ROWS or columns > MOST_COLUMNS or rows * columns > MOST_VALUES:
        raise BadInput(
            f"{name} is too large, with shape {tuple(shape)}. The limits are {MOST_ROWS:,} rows, "
            f"{MOST_COLUMNS:,} columns and {MOST_VALUES:,} values. Use a sample."
        )


def _flat(name: str, cells: NDArray[Any], length: int | None, one_for: str) -> NDArray[Any]:
    if cells.ndim == 0 or cells.shape[1:] not in {(), (1,)}:
        raise BadInput(f"{name} has shape {cells.shape}. Pass one column, with a value for each {one_for}.")
    if length is not None and len(cells) != length:
        raise BadInput(f"{name} has {len(cells)} values. It needs {length}, one for each {one_for}.")
    return cells.reshape(len(cells))


def _number(name: str, values: Any, place: tuple[Any, ...], cell: Any) -> float:
    advice = "which is not a number. Correct it, or drop that row"
    if isinstance(cell, list | tuple | np.ndarray):
        raise BadInput(f"The rows of {name} differ in length. Give each the same number of values.")
    if _is_missing(cell):
        raise BadInput(f"{_where(name, values, place)} is missing ({_shown(cell)}). Drop or fill that row.")
    if not isinstance(cell, complex | np.datetime64):
        with suppress(TypeError, ValueError, OverflowError):
            if math.isfinite(number := float(cell.replace("−", "-") if isinstance(cell, str) else cell)):
                return number
            advice = "which is not finite. Correct it, or drop that row"
    if hasattr(cell, "isoformat") or isinstance(cell, np.datetime64):
        advice = "a date. Convert it to a number, such as days since the first"
    elif isinstance(cell, str) and NUMBER_AS_TEXT.fullmatch(cell):
        advice = "a number as text. Write it plainly, or read the table with datasets.read"
    raise BadInput(f"{_where(name, values, place)} is {_shown(cell)}, {advice}.")


def _is_missing(cell: Any) -> bool:
    if isinstance(cell, str):
        return cell.strip().lower() in BLANKS
    # NaN, NaT and pandas' NA are the values that do not equal themselves.
    same = cell == cell
    return cell is None or not (same is True or same is np.True_)


def _where(name: str, values: Any, place: tuple[Any, ...]) -> str:
    """A cell as the caller would index it; for pandas, by its row's label and its column's heading."""
    if hasattr(values, "iloc"):
        heading = values.columns[place[1]] if place[1:] else name_of(values, name)
        column = "" if str(heading) == name else f"column {_shown(heading)}, "
        return f"{name} ({column}row {_shown(values.index[place[0]])})"
    return f"{name}[{', '.join(map(str, place))}]" if place else name


def _shown(cell: Any) -> str:
    text = repr(str(cell)) if isinstance(cell, str) else str(cell)
    return text if len(text) <= 60 else f"{text[:57]}…"
