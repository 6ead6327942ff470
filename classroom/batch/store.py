"""The finished games of one output folder, in SQLite."""

import sqlite3
from collections.abc import Collection
from pathlib import Path

from ...errors import UserError
from .job import Report

FILE_NAME = "games.sqlite"
VERSION = 1


class Store:
    """Only one process at a time can have it open."""

    def __init__(self, path: Path) -> None:
        self._database = database = sqlite3.connect(path, timeout=0)
        try:
            database.execute("PRAGMA locking_mode = EXCLUSIVE")
            database.execute("BEGIN EXCLUSIVE")
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise sqlite3.DatabaseError("a later release of sc2eis has written it")
            database.execute(
                "CREATE TABLE IF NOT EXISTS games"
                " (key TEXT PRIMARY KEY, report TEXT NOT NULL, recording BLOB NOT NULL)"
            )
            database.execute(f"PRAGMA user_version = {VERSION}")
            database.commit()
        except sqlite3.DatabaseError as error:
            database.close()
            cause = "another run is using it" if "locked" in str(error) else error
            raise UserError(f"Cannot use {path}: {cause}.") from None

    def close(self) -> None:
        self._database.close()

    def add(self, key: str, report: Report, recording: bytes) -> None:
        with self._database as database:
            database.execute(
                "INSERT INTO games VALUES (?, ?, ?)", (key, report.as_json(), recording)
            )

    def keep_only(self, keys: Collection[str]) -> None:
        with self._database as database:
            stale = {key for (key,) in database.execute("SELECT key FROM games")} - {*keys}
            database.executemany("DELETE FROM games WHERE key = ?", [(key,) for key in stale])

    def report(self, key: str) -> Report | None:
        row = self._database.execute("SELECT report FROM games WHERE key = ?", (key,)).fetchone()
        return row and Report.from_json(row[0])

    def recording(self, key: str) -> bytes:
        row = self._database.execute("SELECT recording FROM games WHERE key = ?", (key,)).fetchone()
        return row[0] if row else b""
