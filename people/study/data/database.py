"""Opens a study's SQLite file, and brings it up to today's format."""

import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path

from ....errors import UserError

# Each makes the next version of the format from the one before.
_SCRIPTS = [Path(__file__).with_name(name) for name in ("schema.sql", "upgrade_2.sql")]
VERSION = len(_SCRIPTS)
_APPLICATION = int.from_bytes(b"sc2s")  # tells a study from any other SQLite file


def open_database(path: Path, *, create: bool) -> sqlite3.Connection:
    """Without `create` an older file stays as it is, and a private copy of it is upgraded."""
    if not (create or path.exists()):
        raise UserError(f"There is no study in {path}.")
    try:
        if not path.exists():
            path.touch(mode=0o600)  # it holds the links
        with ExitStack() as on_failure:
            database = on_failure.enter_context(closing(_connect(path)))
            version = _version(database, path, may_be_new=create)
            if create:
                # With any other journal, a second file could keep what has been erased.
                database.execute("PRAGMA journal_mode = DELETE")
            elif version < VERSION:
                with closing(database) as original:
                    original.backup(database := _connect(""))
            if version < VERSION:
                _upgrade(database, version)
            on_failure.pop_all()
    except (OSError, sqlite3.Error) as error:
        raise UserError(f"Cannot open {path} as a study: {error}.") from None
    return database


def _connect(path: Path | str) -> sqlite3.Connection:
    database = sqlite3.connect(path, check_same_thread=False)
    database.row_factory = sqlite3.Row
    database.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
    return database


def _version(database: sqlite3.Connection, path: Path, may_be_new: bool) -> int:
    if may_be_new and not database.execute("SELECT 1 FROM sqlite_master").fetchall():
        return 0
    query = "SELECT * FROM pragma_application_id, pragma_user_version"
    ((application, version),) = database.execute(query)
    if application != _APPLICATION:
        raise UserError(f"{path} is not a study's file.")
    if version > VERSION:
        raise UserError(f"{path} was made by a later sc2eis. Update this one.")
    return version


def _upgrade(database: sqlite3.Connection, version: int) -> None:
    """All of it or nothing."""
    scripts = "".join(script.read_text("utf-8") for script in _SCRIPTS[version:])
    marks = f"PRAGMA application_id = {_APPLICATION}; PRAGMA user_version = {VERSION}"
    database.executescript(f"BEGIN; {scripts} {marks}; COMMIT")
