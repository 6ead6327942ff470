"""A study's two tables as CSV, and its report beside them."""

import csv
import io
import json
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path

from ...errors import UserError
from .report import report
from .store import Store

_BOM = "\ufeff"  # without it Excel misreads all but ASCII
_FORMULA = tuple("=+-@＝＋－＠'")  # noqa: RUF001


def rounds_csv(store: Store) -> Iterator[str]:
    """Each question has a column of its own."""
    columns = [name for name in store.columns("rounds") if name != "answers"]
    rounds = [(row, json.loads(row["answers"] or "{}")) for row in store.rounds()]
    questions = list(dict.fromkeys(name for _, answers in rounds for name in answers))
    yield _BOM + _lines([[*columns, *(f"answer_{name}" for name in questions)]])
    yield _lines(
        [*(row[name] for name in columns), *map(answers.get, questions)] for row, answers in rounds
    )


def trajectories_csv(store: Store) -> Iterator[str]:
    yield _BOM + _lines([store.columns("trajectories")])
    for row in store.rounds():
        yield _lines(store.steps(row["round"]))


def report_html(store: Store) -> Iterator[str]:
    yield report(store)


FILES = {
    "rounds.csv": rounds_csv,
    "trajectories.csv": trajectories_csv,
    "report.html": report_html,
}


def parts_of(name: str, data: Path) -> Iterator[str]:
    with closing(Store(data)) as store:
        yield from FILES[name](store)


def export(data: Path, folder: Path) -> list[Path]:
    paths = [folder / name for name in FILES]
    if taken := next((path for path in paths if path.exists()), None):
        raise UserError(f"{taken} exists already. Name another folder.")
    with closing(Store(data)) as store:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            for path in paths:
                with path.open("w", encoding="utf-8", newline="") as file:
                    file.writelines(FILES[path.name](store))
        except OSError as error:
            raise UserError(f"Cannot write to {folder}: {error.strerror}.") from None
    return paths


def _lines(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_cell, row) for row in rows)
    return text.getvalue()


def _cell(value: object) -> object:
    """An apostrophe keeps a spreadsheet from running text. Taking one off restores any text."""
    is_formula = isinstance(value, str) and value.lstrip().startswith(_FORMULA)
    return f"'{value}" if is_formula else value
