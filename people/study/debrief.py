"""What a participant learns at the end: who played each round."""

from collections.abc import Sequence

from .data.store import Row, answers_of
from .design import PLAYER
from .survey import BOT, HUMAN, VERDICT

_WORDS = {HUMAN: "A person", BOT: "A bot"}


def who_played(rounds: Sequence[Row]) -> list[list[str]]:
    """A table with its header, or nothing if no round has begun."""
    begun = {row["number"]: row for row in rounds if row["status"] not in ("planned", "cancelled")}
    rows = [
        [str(number), _player(row), _WORDS.get(answers_of(row).get(VERDICT, ""), "")]
        for number, row in begun.items()
    ]
    return [["Round", "Who played", "You said"], *rows] if rows else []


def _player(round_: Row) -> str:
    return _WORDS[round_["unseen"]] + ", who missed it" * (round_["missed_by"] == PLAYER)
