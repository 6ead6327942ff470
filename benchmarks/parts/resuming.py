"""Playing to 14:00, and resuming there; and what checkpoints add to a recording."""

import json
import os
import subprocess
import sys
import tempfile
from argparse import Namespace
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any

from players.commands import EXAMPLES
from timing.tables import heading, row

from sc2eis.ontology.model import LOOPS_PER_SECOND, game_clock
from sc2eis.viewer.recording.file import Recording

MINUTES = 14


@dataclass(frozen=True)
class Run:
    wall: float
    processor: float  # of all its processes
    result: dict[str, Any]


def _play(*arguments: object) -> Run:
    command = [sys.executable, "-P", "-m", "sc2eis", "play", str(EXAMPLES / "eunoia"), "--json"]
    started, before = perf_counter(), sum(os.times()[2:4])
    done = subprocess.run([*command, *map(str, arguments)], capture_output=True, check=True)
    return Run(perf_counter() - started, sum(os.times()[2:4]) - before, json.loads(done.stdout))


async def measure(options: Namespace) -> None:
    """Each timed game stops at its moment. The last of them is the furthest from a checkpoint."""
    minutes = min(MINUTES, float(options.minutes))
    moment = round(minutes * 60 * LOOPS_PER_SECOND)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.rec")
        recorded = ("--against", "hard", "--minutes", minutes + 0.5, "--record", path)
        games = (_play(*recorded, "--seed", seed).result for seed in count(1))
        original = next(game for game in games if game["game_loop"] > moment)
        terms = ("--against", "hard", "--seed", seed := original["seed"], "--minutes", minutes)
        ways: dict[str, tuple[object, ...]] = {f"Playing to {game_clock(moment)}": terms}
        for seconds in (minutes * 60, minutes * 60 - 1):
            clock = game_clock(round(seconds * LOOPS_PER_SECOND))
            stop = (seconds + 0.2) / 60
            ways[f"Resuming at {clock}"] = ("--resume", path, "--at", clock, "--minutes", stop)
        rounds = [[_play(*way) for way in ways.values()] for _ in range(options.rounds)]
        whole = _play("--resume", path, "--at", game_clock(moment)).result
        columns = ("", "Wall s", "Processor s", "Wall, of playing", "Processor, of playing")
        heading(f"Resuming, on seed {seed}", *columns)
        times = [
            (median(run.wall for run in runs), median(run.processor for run in runs))
            for runs in zip(*rounds, strict=True)
        ]
        for name, figures in zip(ways, times, strict=True):
            shares = (f"{own / first:.2f}" for own, first in zip(figures, times[0], strict=True))
            row(name, *(f"{figure:.1f}" for figure in figures), *shares)
        checkpoints = Recording(path).inputs_and_checkpoints()[1]
        size = sum(len(each.content) for each in checkpoints) * 3 / 4
        print(f"\n{len(checkpoints)} checkpoints take {size / 1e6:.1f} MB", end=" ")
        print(f"of the recording's {path.stat().st_size / 1e6:.1f} MB.")
        print(f"From {whole['checkpoint']}, the digest is", end=" ")
        print("the original's." if whole["digest"] == original["digest"] else "ANOTHER.")
