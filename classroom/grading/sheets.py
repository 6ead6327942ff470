"""Reads and writes CSV, as spreadsheets and learning platforms have it."""

import codecs
import csv
import io
import re
from collections.abc import Callable, Iterable
from itertools import dropwhile
from pathlib import Path

from ...errors import UserError
from ...match.printable import fit

LARGEST = 16 * 2**20  # bytes
_FORMULA = re.compile(r"\s*[=+\-@]")
Row = list[str]


def read(path: Path, is_head: Callable[[Row], bool]) -> list[Row]:
    """The head and the rows below it, all of one width. Nothing if there is no such head."""
    text = _decoded(path)
    for delimiter in ",;\t":
        reader = csv.reader(
            io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True
        )
        try:
            cleaned = ([cell.strip() for cell in row] for row in reader)
            rows = [row for row in dropwhile(lambda row: not is_head(row), cleaned) if any(row)]
        except csv.Error as error:
            raise UserError(f"{path}:{reader.line_num}: this is not CSV: {error}.") from None
        if rows:
            width = max(index for index, title in enumerate(rows[0]) if title) + 1
            if wide := next((row for row in rows if any(row[width:])), None):
                raise UserError(f"{path}: the row of {wide[0]} has more cells than the head.")
            return [(row + [""] * width)[:width] for row in rows]
    return []


def _decoded(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST + 1)
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None
    if len(data) > LARGEST:
        raise UserError(f"{path} has over {LARGEST // 2**20} MB. Export fewer columns.")
    try:
        # Blackboard's .xls is text in UTF-16.
        return data.decode("utf-16" if data.startswith(codecs.BOM_UTF16_LE) else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise UserError(f"{path}:{line}: this is not UTF-8. Save it as CSV in UTF-8.") from None


def as_csv(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO(newline="")
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return text.getvalue().encode("utf-8-sig")  # Excel needs the byte order mark


def number(cell: str) -> float | None:
    """With a decimal point or comma. 1,000 could be either, and so is none."""
    is_plain = re.fullmatch(r"-?[0-9]+([.,]([0-9]{1,2}|[0-9]{4,}))?", cell)
    return float(cell.replace(",", ".")) if is_plain else None


def rounded(points: float | None) -> object:
    if points is None:
        return ""
    points = round(float(points), 2)
    return int(points) if points.is_integer() else points


def as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    cell = fit(cell)
    return f"'{cell}" if _FORMULA.match(cell) else cell


def from_text(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell
