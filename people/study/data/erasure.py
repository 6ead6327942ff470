"""Erases what was recorded of a person: from the study's file, and from its exports."""

import asyncio
import csv
import sqlite3
import threading
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, closing
from itertools import tee
from pathlib import Path

from ..design import PARTICIPANT, PLAYER, Who
from ..survey import HUMAN
from .export import CONSENTS, REPORT, ROUNDS, TRAJECTORIES, exports_of
from .report import report
from .store import Store

Show = Callable[[str], None]
Record = dict[str, str]
_REWRITING = threading.Lock()


@asynccontextmanager
async def erasing(store: Store, name: str, who: Who, show: Show) -> AsyncIterator[None]:
    """The block deletes this person's rows from the store, and this does all the rest.

    The exports come first, so that if anything fails the link is still there to ask again.
    """
    folders = await asyncio.to_thread(_erase_from_exports, store.path, name, who, show)
    yield
    compact(store, show)
    show("Someone's data has been erased. Replace any download or backup of the study.")
    await asyncio.to_thread(_write_reports, store.path, folders, show)


def compact(store: Store, show: Show) -> None:
    """SQLite blanks a deleted row, but not the copies left where it once moved that row."""
    try:
        store.compact()
    except sqlite3.Error as error:
        show(f"Cannot clear the unused space of {store.path}: {error}. The next start tries again.")


def _erase_from_exports(data: Path, name: str, who: Who, show: Show) -> list[Path]:
    """Returns the folders whose report it has removed."""
    folders = []
    with _REWRITING:
        for folder in exports_of(data):
            try:
                if folder.exists() and _erase_from(folder, name, who):
                    folders.append(folder)
            except (OSError, csv.Error, KeyError) as error:
                cause = f"a table lacks the column {error}" if type(error) is KeyError else error
                show(f"The export in {folder} may still hold erased data, so replace it: {cause}")
    return folders


def _erase_from(folder: Path, name: str, who: Who) -> bool:
    """Returns whether there is a report to write again. Other rows stay as they were saved."""

    def is_theirs(row: Record) -> bool:
        return row["participant"] == name and (who == PARTICIPANT or row["unseen"] == HUMAN)

    rounds = {row["round"] for row, _ in _rows(folder / ROUNDS) if row and is_theirs(row)}
    _remove(
        folder / CONSENTS, lambda row: row["participant"] == name and row["who"] in (who, PLAYER)
    )
    if not rounds:
        return False
    had_report = (folder / REPORT).exists()
    (folder / REPORT).unlink(missing_ok=True)
    for table in (TRAJECTORIES, ROUNDS):
        _remove(folder / table, lambda row: row["round"] in rounds)
    return had_report


def _remove(path: Path, is_erased: Callable[[Record], bool]) -> None:
    if not path.exists():
        return
    draft = path.with_name(f"{path.name}.new")
    try:
        draft.touch(mode=path.stat().st_mode)
        with draft.open("w", encoding="utf-8", errors="surrogateescape", newline="") as file:
            file.writelines(text for row, text in _rows(path) if not (row and is_erased(row)))
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _rows(path: Path) -> Iterator[tuple[Record, str]]:
    """Each with its text, the header as an empty one. A spreadsheet may have saved the file."""
    with path.open(encoding="utf-8", errors="surrogateescape", newline="") as file:
        header = file.readline()
        delimiter = max(",;\t", key=header.count)
        columns = next(csv.reader([header.removeprefix("\ufeff")], delimiter=delimiter))
        yield {}, header
        parsed, lines = tee(file)
        reader, done = csv.reader(parsed, delimiter=delimiter), 0
        for cells in reader:
            text = "".join(next(lines) for _ in range(reader.line_num - done))
            done = reader.line_num
            yield dict(zip(columns, cells, strict=False)), text


def _write_reports(data: Path, folders: list[Path], show: Show) -> None:
    with _REWRITING, closing(Store(data)) as store:
        for folder in folders:
            try:
                (folder / REPORT).write_text(report(store), "utf-8")
            except OSError as error:
                show(f"Cannot write {folder / REPORT} again: {error.strerror}.")
