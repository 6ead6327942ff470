"""What one output folder knows, in SQLite: its finished games, bots' files and records."""

import json
import sqlite3
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Generic, TypeVar

from pydantic import TypeAdapter

from ..errors import UserError
from .job import Bundle, Report

FILE_NAME = "games.sqlite"
VERSION = 2
# Version 1 had only the first.
_TABLES = (
    "games (key TEXT PRIMARY KEY, report TEXT NOT NULL, recording BLOB NOT NULL)",
    "files (bot TEXT, name TEXT, content BLOB NOT NULL, PRIMARY KEY (bot, name))",
    "records (kind TEXT, name TEXT, json TEXT NOT NULL, PRIMARY KEY (kind, name))",
)
Value = TypeVar("Value")


class Records(Generic[Value]):
    """Values of one kind, by name."""

    def __init__(self, database: sqlite3.Connection, kind: str, type_: type[Value]) -> None:
        self._database, self._kind, self._adapter = database, kind, TypeAdapter(type_)

    def all(self) -> dict[str, Value]:
        """In the order in which they were first stored."""
        query = "SELECT name, json FROM records WHERE kind = ? ORDER BY rowid"
        rows = self._database.execute(query, (self._kind,))
        return {name: self._adapter.validate_python(json.loads(text)) for name, text in rows}

    def get(self, name: str = "") -> Value | None:
        query = "SELECT json FROM records WHERE kind = ? AND name = ?"
        row = self._database.execute(query, (self._kind, name)).fetchone()
        return row and self._adapter.validate_python(json.loads(row[0]))

    def set(self, value: Value, name: str = "") -> None:
        self.update({name: value})

    def update(self, values: Mapping[str, Value]) -> None:
        """All of them, or none."""
        rows = (
            (self._kind, name, json.dumps(self._adapter.dump_python(value), default=str))
            for name, value in values.items()
        )
        with self._database as database:
            database.executemany(
                "INSERT INTO records VALUES (?, ?, ?)"
                " ON CONFLICT (kind, name) DO UPDATE SET json = excluded.json",
                rows,
            )


class Store:
    """Only one process at a time can have it open. An older version is migrated by `commit`."""

    def __init__(self, path: Path) -> None:
        self._database = database = sqlite3.connect(path, timeout=0)
        try:
            database.execute("PRAGMA locking_mode = EXCLUSIVE")
            database.execute("BEGIN EXCLUSIVE")
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise sqlite3.DatabaseError("a later release of sc2eis has written it")
            if version < VERSION:
                for table in _TABLES:
                    database.execute(f"CREATE TABLE IF NOT EXISTS {table}")
                database.execute(f"PRAGMA user_version = {VERSION}")
        except sqlite3.DatabaseError as error:
            database.close()
            cause = "another run is using it" if "locked" in str(error) else error
            raise UserError(f"Cannot use {path}: {cause}.") from None

    def commit(self) -> None:
        self._database.commit()

    def close(self) -> None:
        self._database.close()

    def records(self, kind: str, type_: type[Value]) -> Records[Value]:
        return Records(self._database, kind, type_)

    def add(self, key: str, report: Report, recording: bytes) -> None:
        with self._database as database:
            database.execute(
                "INSERT INTO games VALUES (?, ?, ?)", (key, report.as_json(), recording)
            )

    def remove(self, keys: Collection[str]) -> None:
        with self._database as database:
            database.executemany("DELETE FROM games WHERE key = ?", [(key,) for key in keys])

    def report(self, key: str) -> Report | None:
        row = self._database.execute("SELECT report FROM games WHERE key = ?", (key,)).fetchone()
        return row and Report.from_json(row[0])

    def recording(self, key: str) -> bytes:
        row = self._database.execute("SELECT recording FROM games WHERE key = ?", (key,)).fetchone()
        return row[0] if row else b""

    def add_bots(self, bots: Iterable[Bundle]) -> None:
        rows = ((bot.digest, name, data) for bot in bots for name, data in bot.files.items())
        with self._database as database:
            database.executemany("INSERT OR IGNORE INTO files VALUES (?, ?, ?)", rows)

    def bot(self, digest: str) -> Bundle:
        query = "SELECT name, content FROM files WHERE bot = ?"
        return Bundle(dict(self._database.execute(query, (digest,))))
