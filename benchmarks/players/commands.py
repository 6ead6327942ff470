"""Python's arguments for each kind of player. The game's address goes last."""

from collections.abc import Sequence
from pathlib import Path

HERE = Path(__file__).parent
CHASE = HERE / "chase"
EXAMPLES = HERE.parents[1] / "examples"


def prolog(bot: Path, *options: str, entry: Sequence[str] = ("-m", "sc2eis")) -> list[str]:
    """A GOAL bot is played in the same way."""
    return [*entry, "play", str(bot), "--json", "--minutes", "70", *options, "--game"]


def python_client(kind: str) -> list[str]:
    return [str(HERE / "python_client.py"), kind]


def python_sc2(kind: str) -> list[str]:
    return [str(HERE / "python_sc2.py"), kind]
