"""The cost of a frame: players against a scripted game."""

import asyncio
import json
import sys
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from statistics import median, quantiles

import psutil
from servers.scripted import ScriptedGame

from .tables import row

COLUMNS = (
    "Player", "Median ms", "99% ms", "Ratio", "Commands", "MB", "First action s", "Processor ms",
)  # fmt: skip


@dataclass
class Run:
    game: ScriptedGame
    output: str = ""
    start_up: float = 0
    megabytes: dict[int, float] = field(default_factory=dict)  # of all its processes, by frame
    seconds: dict[int, float] = field(default_factory=dict)  # their processor time until then

    @property
    def processor_ms(self) -> float:
        """The mean for a frame, which other work on the machine spoils less than the wall time."""
        first, last = min(self.seconds), max(self.seconds)
        return (self.seconds[last] - self.seconds[first]) * 1000 / max(1, last - first)


async def run(player: list[str], game: ScriptedGame) -> Run:
    done = Run(game)
    async with game.serving() as address:
        started, pipe = time.perf_counter(), asyncio.subprocess.PIPE
        process = await asyncio.create_subprocess_exec(
            sys.executable, "-P", *player, address, stdout=pipe, stderr=pipe
        )

        def weigh(frame: int) -> None:
            if frame in (game.frames // 6, game.frames):
                main = psutil.Process(process.pid)
                family = [main, *main.children(recursive=True)]
                done.megabytes[frame] = sum(each.memory_info().rss for each in family) / 2**20
                done.seconds[frame] = sum(sum(each.cpu_times()[:2]) for each in family)

        game.on_step = weigh
        output, errors = await process.communicate()
    done.output, done.start_up = output.decode(), game.first_action_at - started
    results = map(json.loads, done.output.splitlines())
    # An agent that ends each cycle in an error would look quick.
    if (
        process.returncode
        or game.frame < game.frames
        or any(r.get("agent_errors") for r in results)
    ):
        raise SystemExit(f"{' '.join(player)} failed:\n{errors.decode()}")
    return done


async def interleave(
    players: Mapping[str, list[str]], new_game: Callable[[str], ScriptedGame], rounds: int
) -> dict[str, list[Run]]:
    """Each plays once in each round, so that a slow spell hits all alike."""
    runs: dict[str, list[Run]] = {name: [] for name in players}
    for _ in range(rounds):
        for name, player in players.items():
            runs[name].append(await run(player, new_game(name)))
    return runs


def report(runs: Mapping[str, list[Run]], yardstick: str, *first_cells: object) -> None:
    """A row of COLUMNS for each player. The ratio is of its median to the yardstick's."""
    times = {name: [ms for each in runs[name] for ms in each.game.milliseconds] for name in runs}
    for name, own in runs.items():
        row(
            *first_cells,
            name,
            f"{median(times[name]):.2f}",
            f"{quantiles(times[name], n=100, method='inclusive')[98]:.2f}",
            f"{median(times[name]) / median(times[yardstick]):.2f}",
            f"{sum(each.game.commands for each in own) / len(times[name]):.0f}",
            f"{max(mb for each in own for mb in each.megabytes.values()):.0f}",
            f"{median(each.start_up for each in own):.2f}",
            f"{median(each.processor_ms for each in own):.1f}",
        )
