"""Reads a column of text as numbers or dates, where it can mean only one thing."""

import re
import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from lessons_lib.inputs import BLANKS, BadInput

type Column = Any  # a pandas Series
MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
DATE = re.compile(
    rf"(?i)(?:[a-z]{{3,9}},? "
    rf")?(?:\d{{1,4}}([-/.])\d\d?\1\d{{1,4}}|\d{{4}}[-/]\d\d|\d\d/\d{{4}}|\d\d?(?:st|nd|rd|th)?[- "
    rf"]{MONTH}[-, ]+\d{{2,4}}"
    rf"|{MONTH}[- ](?:\d\d?(?:st|nd|rd|th)?,? )?\d{{2,4}})(?:[ T,]+\d\d?:\d\d.*)?"
)
NO_NUMBER = re.compile(r"[-–—.]+|#[A-Z/0]+[!?]")  # what a spreadsheet shows where a number is missing
WITH_UNIT = re.compile(
    r"([-+]?)([$€£¥]?) ?([-+]?[.,]?\d[\d.,]*(?:[eE][-+]?\d+)?) ?([%€£$]|[a-zA-Zµ°][a-zA-Z/²³]{0,7})?"
)
PLAIN = re.compile(r"-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?")
SPELLINGS = {
    decimal: re.compile(
        rf"[-+]?(?:(?:[1-9]\d{{0,2}}(?:[{group}]\d\d)*(?:[{group}]\d{{3}})+|\d+)(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][-+]?\d+)?"
    )
    for decimal, group in (".,", ",.")
}


def is_blank(cell: str) -> bool:
    return cell.strip().lower() in BLANKS


def rows_in_words(rows: Sequence[Any] | Column) -> str:
    first = ", ".join(map(str, rows[:3]))
    return (
        f"row {first}"
        if len(rows) == 1
        else f"rows {first}" + (f" and {len(rows) - 3:,} more" if len(rows) > 3 else "")
    )


def typed(
    table: pd.DataFrame, decimal: str | None, dayfirst: bool | None, separator: str, notes: list[str]
) -> pd.DataFrame:
    """Blank cells become NaN. A column that is not wholly numbers or dates stays text."""
    if decimal not in (None, *SPELLINGS):
        raise BadInput('decimal must be "." or ",".')
    sample = [_bare(cell)[0] for cell in table.head(500).to_numpy().ravel()]
    signs = _decimal_signs(sample)
    columns = {}
    for name, column in table.items():
        column = column.mask(column.str.lower().isin(BLANKS))
        numbers = as_numbers(column, notes, decimal, signs, separator)
        columns[name] = (
            numbers
            if numbers is not None
            else dates
            if (dates := as_dates(column, dayfirst)) is not None
            else column
        )
    return pd.DataFrame(columns)


def as_numbers(
    column: Column, notes: list[str], decimal: str | None = None, elsewhere: str = "", separator: str = ""
) -> Column | None:
    """`elsewhere` holds the decimal signs that other columns have been seen to use."""
    cells = column.dropna().tolist()
    if decimal != "," and cells and all(map(PLAIN.fullmatch, cells)) and not _may_mark_thousands(cells):
        return _whole_if_possible(column)
    distinct = [cell for cell in dict.fromkeys(cells) if not NO_NUMBER.fullmatch(cell)]
    if not distinct or not WITH_UNIT.fullmatch(_bare(distinct[0])[0]):
        return None
    texts, units = zip(*map(_bare, distinct), strict=True)
    fits = [
        sign for sign in ([decimal] if decimal else SPELLINGS) if all(map(SPELLINGS[sign].fullmatch, texts))
    ]
    if not fits or len(set(units)) > 1:
        return None
    doubtful = (
        [cell for cell, text in zip(distinct, texts, strict=True) if not text.lstrip("+-").isdigit()]
        if fits[1:]
        else []
    )
    sign = fits[0] if not doubtful else _settled(column, doubtful, texts, elsewhere, separator)
    plain = str.maketrans({sign: ".", ".,".replace(sign, ""): None})
    if units[0]:
        notes.append(f"{column.name} is read as numbers, in {units[0]}.")
    return column.map(
        dict(zip(distinct, (float(text.translate(plain)) for text in texts), strict=True))
    ).pipe(_whole_if_possible)


def as_dates(column: Column, dayfirst: bool | None = None) -> Column | None:
    """None also if the day cannot be told from the month."""
    distinct = column.dropna().unique()
    if not len(distinct) or not all(map(DATE.fullmatch, distinct)):
        return None
    parts = [found.groups() for cell in distinct if (found := re.match(r"(\d\d?)([-/.])(\d\d?)\2", cell))]
    if dayfirst is None and any(int(one) != int(other) for one, _, other in parts):
        day_leads = any(int(one) > 12 or sign == "." for one, sign, _ in parts)
        if day_leads == any(int(other) > 12 for _, _, other in parts):
            return None
        dayfirst = day_leads
    for form in (None, "mixed"):  # one form throughout is far quicker to read
        with warnings.catch_warnings(action="ignore"):
            dates = pd.to_datetime(
                column, format=form, dayfirst=bool(dayfirst and parts), errors="coerce", utc=True
            )
        if dates.count() == column.count():
            return dates.dt.tz_localize(None)
    return None


def _may_mark_thousands(cells: list[str]) -> bool:
    return any("." in cell for cell in cells) and all(map(SPELLINGS[","].fullmatch, cells))


def _bare(cell: str) -> tuple[str, str]:
    """The number without its unit or the spaces between its thousands, and the unit."""
    if cell.removeprefix("-").replace(".", "").replace(",", "").isdigit():
        return cell, ""
    text = re.sub(r"(?<=\d)[\s'’](?=\d{3}(?!\d))", "", cell.replace("−", "-")).replace("\xa0", " ")
    found = WITH_UNIT.fullmatch(re.sub(r"^\((.*)\)$", r"-\1", text))  # accountants bracket a loss
    return (found[1] + found[3], found[2] + (found[4] or "")) if found else (cell, "")


def _decimal_signs(texts: Sequence[str]) -> str:
    fits = [[sign for sign, spelling in SPELLINGS.items() if spelling.fullmatch(text)] for text in texts]
    return "".join({signs[0] for signs in fits if len(signs) == 1})


def _settled(
    column: Column, doubtful: list[str], texts: Sequence[str], elsewhere: str, separator: str
) -> str:
    """The decimal sign of a column that has cells such as 3.898 or 1,598, and none that settle it."""
    marked = _bare(doubtful[0])[0]
    mark = "." if "." in marked else ","
    whole = [abs(float(text)) for text in texts if text.lstrip("+-").isdigit()]
    among_thousands = bool(whole) and np.median(whole) > 30 * abs(float(marked.replace(",", ".")))
    usual = elsewhere if len(elsewhere) == 1 else "." if mark == "." and separator != ";" else None
    if usual and not (usual == mark and among_thousands):
        return usual
    rows = rows_in_words(column.index[column.isin(doubtful)])
    other = ".,".replace(mark, "")
    raise BadInput(
        f"In {rows} of {column.name}, is {doubtful[0]} about "
        f"{float(marked.replace(',', '.')):.2g}, or {marked.replace(mark, '')}? "
        f'Give datasets.read decimal="{mark}" for the first, or decimal="{other}" for the second. '
        "Or correct the cells."
    )


def _whole_if_possible(numbers: Column) -> Column:
    numbers = numbers.astype(float)
    return numbers.astype(np.int64) if ((numbers % 1 == 0) & (numbers.abs() < 2**53)).all() else numbers
