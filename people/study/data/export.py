"""A study's tables as CSV, and its report beside them."""

import csv
import io
import os
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path

from ....errors import UserError
from .report import report
from .store import Store, answers_of

ROUNDS, TRAJECTORIES, CONSENTS = "rounds.csv", "trajectories.csv", "consents.csv"
REPORT = "report.html"
_BOM = "\ufeff"  # without it Excel misreads all but ASCII
_FORMULA = tuple("=+-@＝＋－＠'")  # noqa: RUF001


def rounds_csv(store: Store) -> Iterator[str]:
    """Each question has a column of its own."""
    columns = [name for name in store.columns("rounds") if name != "answers"]
    rounds = [(row, answers_of(row)) for row in store.rounds()]
    questions = list(dict.fromkeys(name for _, answers in rounds for name in answers))
    yield _BOM + _lines([[*columns, *(f"answer_{name}" for name in questions)]])
    yield _lines(
        [*(row[name] for name in columns), *map(answers.get, questions)] for row, answers in rounds
    )


def trajectories_csv(store: Store) -> Iterator[str]:
    yield _BOM + _lines([store.columns("trajectories")])
    for row in store.rounds():
        yield _lines(store.steps(row["round"]))


def consents_csv(store: Store) -> Iterator[str]:
    yield _BOM + _lines([store.columns("consents"), *store.consents()])


def report_html(store: Store) -> Iterator[str]:
    yield report(store)


FILES = {
    ROUNDS: rounds_csv,
    TRAJECTORIES: trajectories_csv,
    CONSENTS: consents_csv,
    REPORT: report_html,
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
            _note_export(data, folder)
            for path in paths:
                with path.open("w", encoding="utf-8", newline="") as file:
                    file.writelines(FILES[path.name](store))
        except OSError as error:
            raise UserError(
                f"Cannot write to {error.filename or folder}: {error.strerror}."
            ) from None
    return paths


def exports_of(data: Path) -> list[Path]:
    """The folders that the study has been exported to."""
    listing = _listing(data)
    names = listing.read_bytes().splitlines() if listing.exists() else []
    return [listing.parent / os.fsdecode(name) for name in dict.fromkeys(names)]


def _listing(data: Path) -> Path:
    """Beside the study, so that an export leaves its file as it is, and that holds no paths."""
    return Path(f"{data.resolve()}-exports")


def _note_export(data: Path, folder: Path) -> None:
    """Nothing can be erased from a study in a folder that cannot be written to."""
    listing, folder = _listing(data), folder.resolve()
    if folder.is_relative_to(listing.parent):
        folder = folder.relative_to(listing.parent)  # so that the two can be moved together
    if os.access(listing.parent, os.W_OK):
        with listing.open("ab") as file:
            file.write(os.fsencode(folder) + b"\n")


def _lines(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_cell, row) for row in rows)
    return text.getvalue()


def _cell(value: object) -> object:
    """An apostrophe keeps a spreadsheet from running text. Taking one off restores any text."""
    is_formula = isinstance(value, str) and value.lstrip().startswith(_FORMULA)
    return f"'{value}" if is_formula else value
