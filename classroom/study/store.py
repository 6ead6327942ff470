"""A study's data, in one SQLite file. Whatever a method writes is on the disk when it returns."""

import json
import secrets
import sqlite3
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from ...errors import UserError
from ...viewer.serving import new_token
from ..human.questions import Answers
from .design import Terms, Unseen
from .survey import Survey

VERSION = 1
_APPLICATION = int.from_bytes(b"sc2s")  # tells a study from any other SQLite file
_SCHEMA = Path(__file__).with_name("schema.sql")
_PLANNED = ", ".join(("participant", "number", "unseen", "bot", "role", *Terms.model_fields))

Row = sqlite3.Row


class Step(NamedTuple):
    """A row of trajectories, without its round."""

    loop: int
    seconds: float
    reward: int
    participant_actions: str
    unseen_actions: str
    state: str


def terms_of(round_: Row) -> Terms:
    return Terms(**{name: round_[name] for name in Terms.model_fields})


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


class Store:
    """A round's status goes from planned through playing and played to answered.

    It keeps SQLite's plain journal, with which a copy of the one file is always all of the data.
    """

    def __init__(self, path: Path, *, create: bool = False) -> None:
        if not (create or path.exists()):
            raise UserError(f"There is no study in {path}.")
        try:
            if not path.exists():
                path.touch(mode=0o600)  # it holds the links
            self.path, self._db = path, sqlite3.connect(path, check_same_thread=False)
            self._db.row_factory = Row
            self._db.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
            if create and not self._all("SELECT 1 FROM sqlite_master"):
                marks = f"PRAGMA application_id = {_APPLICATION}; PRAGMA user_version = {VERSION}"
                self._db.executescript(f"BEGIN; {_SCHEMA.read_text('utf-8')} {marks}; COMMIT")
            ((application, version),) = self._all(
                "SELECT * FROM pragma_application_id, pragma_user_version"
            )
        except (OSError, sqlite3.Error) as error:
            raise UserError(f"Cannot open {path} as a study: {error}.") from None
        if application != _APPLICATION:
            raise UserError(f"{path} is not a study's file.")
        if version > VERSION:
            raise UserError(f"{path} was made by a later sc2eis. Update this one.")

    def close(self) -> None:
        self._db.close()

    def enrol(self, terms: Terms, allotted: Iterable[tuple[Unseen, str]], survey: Survey) -> Row:
        """Adds a participant, and returns the session."""
        pseudonym = f"p{secrets.token_hex(4)}"
        links = (new_token(), new_token())
        with self._db:
            session = (pseudonym, *links, survey.model_dump_json())
            self._db.execute("INSERT INTO sessions VALUES (?, ?, ?, ?)", session)
            for number, (unseen, bot) in enumerate(allotted, 1):
                row = (pseudonym, number, unseen, bot, terms.role, *terms.model_dump().values())
                self._db.execute(f"INSERT INTO rounds ({_PLANNED}) VALUES {_slots(row)}", row)
        return self._all("SELECT * FROM sessions WHERE participant = ?", pseudonym)[0]

    def erase(self, participant: str) -> None:
        with self._db:
            self._db.execute("DELETE FROM sessions WHERE participant = ?", (participant,))

    def sessions(self) -> list[Row]:
        return self._all("SELECT * FROM sessions ORDER BY rowid")

    def rounds(self, participant: str | None = None) -> list[Row]:
        """One participant's, or else everyone's."""
        names = [participant] if participant else [row["participant"] for row in self.sessions()]
        query = "SELECT * FROM rounds WHERE participant = ? ORDER BY number, round"
        return [row for name in names for row in self._all(query, name)]

    def allotted(self, terms: Terms) -> Counter[tuple[Unseen, str]]:
        """The rounds that have been planned on these terms."""
        kept = (row for row in self.rounds() if row["status"] != "interrupted")
        return Counter((row["unseen"], row["bot"]) for row in kept if terms_of(row) == terms)

    def begin(self, round_: int) -> None:
        self._set(round_, status="playing", started_at=_now())

    def finish(self, round_: int, **figures: Any) -> None:
        self._set(round_, status="played", **figures)

    def answer(self, round_: int, answers: Answers) -> None:
        self._set(round_, status="answered", answered_at=_now(), answers=as_json(answers))

    def interrupt(self, round_: int) -> None:
        """Keeps what there is of a round, and plans it again."""
        with self._db:
            self._db.execute("UPDATE rounds SET status = 'interrupted' WHERE round = ?", (round_,))
            self._db.execute(
                f"INSERT INTO rounds ({_PLANNED}) SELECT {_PLANNED} FROM rounds WHERE round = ?",
                (round_,),
            )

    def add_steps(self, round_: int, steps: Iterable[Step]) -> None:
        query = f"INSERT INTO trajectories VALUES {_slots((round_, *Step._fields))}"
        with self._db:
            self._db.executemany(query, ((round_, *step) for step in steps))

    def steps(self, round_: int) -> list[Row]:
        return self._all("SELECT * FROM trajectories WHERE round = ? ORDER BY loop", round_)

    def actions(self, round_: int) -> list[Row]:
        """The same without the states, which are most of a file."""
        query = """SELECT participant_actions, unseen_actions FROM trajectories
            WHERE round = ? ORDER BY loop"""
        return self._all(query, round_)

    def columns(self, table: str) -> list[str]:
        return [row["name"] for row in self._all("SELECT name FROM pragma_table_info(?)", table)]

    def _set(self, round_: int, **values: Any) -> None:
        changes = ", ".join(f"{column} = ?" for column in values)
        with self._db:
            self._db.execute(
                f"UPDATE rounds SET {changes} WHERE round = ?", (*values.values(), round_)
            )

    def _all(self, query: str, *arguments: object) -> list[Row]:
        return self._db.execute(query, arguments).fetchall()


def _slots(values: Sequence[object]) -> str:
    return f"({', '.join('?' * len(values))})"


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
