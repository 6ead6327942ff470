"""Frames of 200 agents on the libraries, beside those of a bot without them."""

from argparse import Namespace
from functools import partial

from players.commands import EXAMPLES, HERE, prolog
from servers.capture import Capture
from servers.replay import Replay
from timing.frames import COLUMNS, interleave, report
from timing.tables import heading

from .late_game import captured

# The options of each game, and how many of its last frames are timed.
GAMES = {
    "The last 90 seconds of ten minutes": (["--against", "hard", "--minutes", "10"], 504),
    "200 marines against 200": (["--scenario", str(HERE / "battle.toml")], 90),
}


async def measure(options: Namespace) -> None:
    heading("The libraries", "Frames", "Agents", *COLUMNS)
    for title, (terms, timed) in GAMES.items():
        capture, result = await captured(EXAMPLES / "bio", *terms)
        players = {name: prolog(EXAMPLES / name, *terms) for name in ("terran", "eunoia", "bio")}
        runs = await interleave(players, partial(_replay, capture, timed), options.rounds)
        report(runs, "terran", title, result["agents_peak"])


def _replay(capture: Capture, timed: int, _player: str) -> Replay:
    return Replay(capture, timed)
