"""Turns a file, or pasted text, into a grid of cells that are still text."""

import os
import re
import tempfile
import textwrap
import zipfile
from pathlib import Path

import chardet
import duckdb
import pandas as pd

from lessons_lib.inputs import MOST_COLUMNS, MOST_ROWS, BadInput

MOST_BYTES, MOST_CELLS = 50_000_000, 5_000_000  # as text, a cell takes far more memory than as a number
PASTE = (
    "Or open it in a spreadsheet, copy the cells, and paste them between triple quotes in place of its name."
)
DECIMAL_COMMA = re.compile(r"[^\w,]*\d[\d. ]*,\d+(?:[^\d,][^,]*)?")  # perhaps with a sign or a unit
# No line is taken for a comment, and nothing is converted, so that no row is lost unnoticed.
DIALECT = (
    """all_varchar=true, header=false, comment='', quote='"', escape='"', null_padding=true, parallel=false"""
)


def cells(
    source: str | os.PathLike[str], sep: str | None, encoding: str | None, sheet: int | str
) -> tuple[pd.DataFrame, str]:
    """The grid, with rows numbered from 1, and the separator that was used."""
    if isinstance(source, str) and "\n" in source:
        _refuse_bytes(len(source))
        text = textwrap.dedent(source) if "\t" not in source else source
        grid, separator = _from_text(text.strip("\n"), sep or ("\t" if "\t" in text else None))
    elif not isinstance(source, str | os.PathLike):
        raise BadInput("Give a file's name in quotes, or cells pasted between triple quotes.")
    elif not os.path.isfile(path := Path(source).expanduser()):
        raise BadInput(
            f"There is no file {str(source)[:200]!r} in {Path.cwd()}. "
            "Drag it into the file list, beside the lesson."
        )
    elif path.suffix.lower() in (".xlsx", ".xlsm"):
        grid, separator = _from_workbook(path, sheet), ""
    else:
        _refuse_bytes(path.stat().st_size)
        grid, separator = _from_text(_decoded(path, encoding), sep)
    grid.index = pd.RangeIndex(1, len(grid) + 1, name="row")
    return grid.apply(lambda column: column.fillna("").astype(str).str.strip()), separator


def _decoded(path: Path, encoding: str | None) -> str:
    content = path.read_bytes()
    if not (encoding := encoding or chardet.detect(content)["encoding"]):
        raise BadInput(f"{path.name} is neither text nor .xlsx. Save it as one of those. {PASTE}")
    try:
        return content.decode(encoding).removeprefix("\ufeff")
    except (UnicodeError, LookupError):
        raise BadInput(
            f'{path.name} is not all in {encoding}. Name its encoding, as in encoding="cp1252". {PASTE}'
        ) from None


def _from_text(text: str, sep: str | None) -> tuple[pd.DataFrame, str]:
    text = re.sub(r"\r\n?", "\n", text).rstrip("\x1a\n ")
    if not text.strip():
        raise BadInput("There is nothing to read: it is empty.")
    if sep == " ":
        text = re.sub(r"(?m)^ | $", "", re.sub(r"[ \t]+", " ", text))
    rows = text.count("\n") + 1
    _refuse_size(rows, 1)
    sep = sep or _rival_to_commas(text)
    with tempfile.TemporaryDirectory() as folder, duckdb.connect() as database:
        path = Path(folder, "table.csv")
        # DuckDB passes over an empty line, which would upset the row numbers.
        path.write_text(re.sub(r"(?m)^$", " ", text) + "\n", encoding="utf-8", newline="\n")
        options, given = (f"{DIALECT}, delim=?", [str(path), sep]) if sep else (DIALECT, [str(path)])
        try:
            sniffed = database.execute(
                f"SELECT Delimiter, len(Columns), SkipRows FROM sniff_csv(?, {options}, sample_size=-1)",
                given,
            )
            ((separator, columns, skipped),) = sniffed.fetchall()
            _refuse_size(rows, columns)
            grid = database.execute(f"FROM read_csv(?, {options}, sample_size=-1)", given).df()
        except duckdb.Error:
            raise BadInput(
                "It cannot be read as a table. "
                f'Check that every " is closed, or name the separator, as in sep=";". {PASTE}'
            ) from None
    above = pd.DataFrame({grid.columns[0]: text.split("\n", skipped)[:skipped]}, dtype=str)
    return pd.concat([above, grid]), separator


def _rival_to_commas(text: str) -> str | None:
    """DuckDB takes the separator that gives most columns, so would split 1,5;2,5 at its commas."""
    lines = [line for line in re.sub(r'"[^"]*"', "", text[:100_000]).split("\n") if line.strip()]
    for sign in "\t;|":
        having = [place for place, line in enumerate(lines) if sign in line.strip()]
        if 2 * len(having) <= len(lines):
            continue
        commas = lines[having[0]].count(",")
        has_decimals = any(DECIMAL_COMMA.fullmatch(cell) for line in lines for cell in line.split(sign))
        # Under headings that are parted by commas, the sign is only part of a cell.
        has_comma_headings = any(line.count(",") == commas for line in lines[: having[0]])
        if not commas or (has_decimals and not has_comma_headings):
            return sign
    return None


def _from_workbook(path: Path, sheet: int | str) -> pd.DataFrame:
    try:
        with zipfile.ZipFile(path) as workbook:
            _refuse_bytes(sum(part.file_size for part in workbook.infolist()))
        grid = pd.read_excel(path, sheet, header=None, dtype=object, keep_default_na=False, engine="openpyxl")
    except BadInput:
        raise
    except (ValueError, KeyError, OSError, zipfile.BadZipFile) as error:
        raise BadInput(f"{path.name} cannot be read as a workbook: {error}. {PASTE}") from None
    _refuse_size(*grid.shape)
    # A fourth decimal tells a number such as 3.898 from text in which the point might mark thousands.
    return grid.map(
        lambda cell: re.sub(r"(\.\d{3})$", r"\g<1>0", repr(cell)) if isinstance(cell, float) else cell
    )


def _refuse_bytes(size: int) -> None:
    if size > MOST_BYTES:
        raise BadInput(
            f"It is too large: {size / 1e6:,.0f} MB, where the limit is {MOST_BYTES / 1e6:.0f} "
            "MB. Use a sample of its rows."
        )


def _refuse_size(rows: int, columns: int) -> None:
    if rows > MOST_ROWS or columns > MOST_COLUMNS or rows * columns > MOST_CELLS:
        raise BadInput(
            f"It is too large, with {rows:,} rows. "
            f"The limits are {MOST_ROWS:,} rows, {MOST_COLUMNS:,} columns "
            f"and {MOST_CELLS:,} cells. Use a sample."
        )
