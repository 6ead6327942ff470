"""A study's data, in one SQLite file. Whatever a method writes is on the disk when it returns."""

import json
import secrets
import sqlite3
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from ....viewer.serving import new_token
from ...play.questions import Answers
from ..design import EXPERIMENTER, PLAYER, Terms, Unseen, Who
from ..survey import HUMAN, SURVEY, Survey, load_survey
from .database import open_database

AGREED, DECLINED = "agreed", "declined"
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


def answers_of(round_: Row) -> dict[str, Any]:
    return json.loads(round_["answers"] or "{}")


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


class Store:
    """A round's status goes from planned through playing and played to answered."""

    def __init__(self, path: Path, *, create: bool = False) -> None:
        self.path, self._db = path, open_database(path, create=create)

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

    def keep_texts(self, texts: Mapping[str, str]) -> None:
        with self._db:
            self._db.executemany("REPLACE INTO texts VALUES (?, ?)", texts.items())

    def text(self, name: str) -> str | None:
        return self._value("SELECT text FROM texts WHERE name = ?", name)

    def survey(self) -> Survey:
        """For the next participant."""
        own = self.text(SURVEY)
        return Survey.model_validate_json(own) if own else load_survey(None)

    def add_consent(self, participant: str, who: Who, answer: str, text: str) -> None:
        row = (participant, who, answer, _now(), text)
        with self._db:
            self._db.execute(f"INSERT INTO consents VALUES {_slots(row)}", row)

    def consent(self, participant: str, who: Who) -> str | None:
        query = "SELECT answer FROM consents WHERE participant = ? AND who = ?"
        return self._value(query, participant, who)

    def consents(self) -> list[Row]:
        return self._all("SELECT * FROM consents ORDER BY rowid")

    def stop(self, participant: str, who: Who) -> None:
        """Ends a session early. The second player cannot end the participant's survey."""
        with self._db:
            self._stop(participant, who)

    def erase(self, participant: str, who: Who = EXPERIMENTER) -> None:
        with self._db:
            self._db.execute("DELETE FROM sessions WHERE participant = ?", (participant,))
            self._count_erasure(who)

    def erase_rounds(self, participant: str, who: Who) -> None:
        """Ends the session. Of each round that this person played, only its plan stays."""
        with self._db:
            self._erase_rounds(participant, who)

    def erase_player(self, participant: str) -> None:
        with self._db:
            self._erase_rounds(participant, PLAYER)
            for statement in (
                "DELETE FROM consents WHERE participant = ? AND who = 'player'",
                "UPDATE sessions SET player_link = '' WHERE participant = ?",
            ):
                self._db.execute(statement, (participant,))

    def erasures(self) -> list[Row]:
        return self._all("SELECT * FROM erasures ORDER BY rowid")

    def compact(self) -> None:
        self._db.execute("VACUUM")

    def sessions(self) -> list[Row]:
        return self._all("SELECT * FROM sessions ORDER BY rowid")

    def rounds(self, participant: str | None = None) -> list[Row]:
        """One participant's, or else everyone's."""
        names = [participant] if participant else [row["participant"] for row in self.sessions()]
        query = "SELECT * FROM rounds WHERE participant = ? ORDER BY number, round"
        return [row for name in names for row in self._all(query, name)]

    def begun(self, participant: str, who: Who) -> list[Row]:
        """The rounds that hold something of this person."""
        started = (row for row in self.rounds(participant) if row["started_at"])
        return [row for row in started if who != PLAYER or row["unseen"] == HUMAN]

    def allotted(self, terms: Terms) -> Counter[tuple[Unseen, str]]:
        """The rounds on these terms that count in the report, or may yet."""
        live = ("planned", "playing", "played", "answered")
        kept = (row for row in self.rounds() if row["status"] in live and not row["missed_by"])
        return Counter((row["unseen"], row["bot"]) for row in kept if terms_of(row) == terms)

    def begin(self, round_: int) -> None:
        self._set(round_, status="playing", started_at=_now())

    def finish(self, round_: int, **figures: Any) -> None:
        self._set(round_, status="played", **figures)

    def answer(self, round_: int, answers: Answers) -> None:
        self._set(round_, status="answered", answered_at=_now(), answers=as_json(answers))

    def interrupt(self, participant: str) -> None:
        """Keeps what there is of a round that was being played, and plans it again."""
        with self._db:
            for row in self.rounds(participant):
                if row["status"] == "playing":
                    self._copy_plan(row["round"], "planned")
            self._change_status(participant, "playing", "interrupted")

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

    def _stop(self, participant: str, who: Who) -> None:
        self._change_status(participant, "planned", "cancelled")
        self._change_status(participant, "playing", "interrupted")
        if who != PLAYER:
            self._change_status(participant, "played", "unanswered")

    def _erase_rounds(self, participant: str, who: Who) -> None:
        for row in self.begun(participant, who):
            self._copy_plan(row["round"], "erased")
            self._db.execute("DELETE FROM rounds WHERE round = ?", (row["round"],))
        self._stop(participant, who)
        self._count_erasure(who)

    def _count_erasure(self, who: Who) -> None:
        self._db.execute("INSERT INTO erasures VALUES (date('now'), ?)", (who,))

    def _copy_plan(self, round_: int, status: str) -> None:
        query = f"""INSERT INTO rounds (status, {_PLANNED})
            SELECT ?, {_PLANNED} FROM rounds WHERE round = ?"""
        self._db.execute(query, (status, round_))

    def _change_status(self, participant: str, old: str, new: str) -> None:
        query = "UPDATE rounds SET status = ? WHERE participant = ? AND status = ?"
        self._db.execute(query, (new, participant, old))

    def _set(self, round_: int, **values: Any) -> None:
        changes = ", ".join(f"{column} = ?" for column in values)
        with self._db:
            self._db.execute(
                f"UPDATE rounds SET {changes} WHERE round = ?", (*values.values(), round_)
            )

    def _all(self, query: str, *arguments: object) -> list[Row]:
        return self._db.execute(query, arguments).fetchall()

    def _value(self, query: str, *arguments: object) -> Any:
        return next((row[0] for row in self._all(query, *arguments)), None)


def _slots(values: Sequence[object]) -> str:
    return f"({', '.join('?' * len(values))})"


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
