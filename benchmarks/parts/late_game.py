"""The last three minutes of Eunoia's game against `hard`, replayed to each interface."""

import asyncio
import json
import subprocess
import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

from players.commands import EXAMPLES, prolog, python_client, python_sc2
from servers.capture import Capture
from servers.replay import Replay
from timing.frames import COLUMNS, interleave, report
from timing.tables import heading

TIMED = 1008  # frames
PLAYERS = {
    "prolog": prolog(EXAMPLES / "eunoia"),
    "goal": prolog(EXAMPLES / "goal"),
    "python": python_client("late"),
    "tuned": python_sc2("late"),
}


async def captured(bot: Path, *options: str) -> tuple[Capture, dict[str, Any]]:
    """The bot's game, and its result."""
    capture, player = Capture(), prolog(bot, *options)
    async with capture.serving() as address:
        command = [sys.executable, "-P", *player, address]
        played = await asyncio.to_thread(subprocess.run, command, capture_output=True, text=True)
    if played.returncode:
        raise SystemExit(f"The game to be captured failed:\n{played.stderr}")
    return capture, json.loads(played.stdout)


async def measure(options: Namespace) -> None:
    capture, result = await captured(
        EXAMPLES / "eunoia", "--against", "hard", "--minutes", options.minutes
    )
    players = {name: PLAYERS[name] for name in (*options.players, "tuned") if name in PLAYERS}
    runs = await interleave(players, lambda _: Replay(capture, TIMED), options.rounds)
    heading("A late game", *COLUMNS)
    report(runs, "tuned")
    print(f"\nThe game had {len(capture.frames)} frames and up to {result['agents_peak']} agents.")
    if any(json.loads(run.output)["digest"] != result["digest"] for run in runs.get("prolog", ())):
        raise SystemExit("Eunoia did not play the captured game again.")
