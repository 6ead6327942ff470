"""Where a frame of 400 units goes."""

import json
import tempfile
from argparse import Namespace
from pathlib import Path
from statistics import median

from players.commands import CHASE, HERE, prolog
from players.every_percept import write_bot
from servers.swarm import Swarm, opening
from timing.frames import Run, interleave
from timing.tables import heading, row


async def measure(options: Namespace) -> None:
    answers, staged = await opening(), [str(HERE.parent / "play_with_stopwatch.py")]
    with tempfile.TemporaryDirectory() as folder:
        bots = {"As subscribed": CHASE, "Every percept": write_bot(Path(folder, "bot"))}
        players = {name: prolog(bot, entry=staged) for name, bot in bots.items()}
        runs = await interleave(players, lambda _: Swarm(answers, 400, 200), options.rounds)
    columns = [_medians(own) for own in runs.values()]
    heading("The stages of a frame", "Median at 400 units", *runs)
    for title in columns[0]:
        row(title, *(f"{column[title]:.1f}" for column in columns))


def _medians(runs: list[Run]) -> dict[str, float]:
    samples, medians = [json.loads(run.output.splitlines()[-1]) for run in runs], {}
    for stage in samples[0]:
        title, scale = ("kB to the host", 1e-3) if stage == "bytes" else (f"{stage}, ms", 1e3)
        medians[title] = median(value for each in samples for value in each[stage]) * scale
    whole = median(ms for run in runs for ms in run.game.milliseconds)
    return medians | {"The whole frame, ms": whole}
