"""The chase at 400 units, with every percept subscribed and read."""

import tempfile
from argparse import Namespace
from pathlib import Path

from players.commands import prolog, python_sc2
from players.every_percept import write_bot
from servers.swarm import Swarm, opening
from timing.frames import COLUMNS, interleave, report
from timing.tables import heading


async def measure(options: Namespace) -> None:
    answers = await opening()
    with tempfile.TemporaryDirectory() as folder:
        players = {
            "every percept": prolog(write_bot(Path(folder, "all"))),
            # It alone needs a question to the game in each frame.
            "all but usable": prolog(write_bot(Path(folder, "most"), without=["usable"])),
            "tuned": python_sc2("tuned"),
        }
        runs = await interleave(players, lambda _: Swarm(answers, 400, 200), options.rounds)
    heading("Every percept, at 400 units", *COLUMNS)
    report(runs, "tuned")
