"""The cost of a frame beside python-sc2's, and the memory it takes: `python dev.py bench`."""

import argparse
import asyncio
import json
import platform
import shutil
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import mean, median, quantiles

import psutil
from swarm import Swarm, opening

from sc2eis.proto.terms import PERCEPT_NAMES

HERE = Path(__file__).parent
WARM_UP = 10  # frames that are not counted
FRAMES = {40: 300, 400: 200, 4000: 30}
HOUR = 20160  # frames


def ours(
    bot: Path = HERE / "chase", *options: str, entry: Sequence[str] = ("-m", "sc2eis")
) -> list[str]:
    return [*entry, "play", str(bot), "--json", "--minutes", "70", *options, "--game"]


def python_sc2(kind: str) -> list[str]:
    return [str(HERE / "chase_python_sc2.py"), kind]


class Run:
    def __init__(self, swarm: Swarm) -> None:
        self.swarm, self.output, self.start_up = swarm, "", 0.0
        self.megabytes: dict[int, float] = {}  # of all its processes, by frame

    @property
    def milliseconds(self) -> list[float]:
        return [seconds * 1000 for seconds in self.swarm.seconds[WARM_UP:]]


async def run(player: list[str], size: int, frames: int, turnover: float = 0) -> Run:
    done = Run(Swarm(await opening(), size, frames, turnover))
    async with done.swarm.serving() as address:
        started, pipe = time.perf_counter(), asyncio.subprocess.PIPE
        process = await asyncio.create_subprocess_exec(
            sys.executable, "-P", *player, address, stdout=pipe, stderr=pipe
        )

        def weigh(frame: int) -> None:
            if frame in (frames // 6, frames):
                main = psutil.Process(process.pid)
                family = [main, *main.children(recursive=True)]
                done.megabytes[frame] = sum(each.memory_info().rss for each in family) / 2**20

        done.swarm.on_step = weigh
        output, errors = await process.communicate()
    if process.returncode or len(done.swarm.seconds) < frames:
        raise SystemExit(f"{' '.join(player)} failed:\n{errors.decode()}")
    done.output, done.start_up = output.decode(), done.swarm.first_action_at - started
    return done


async def compare(sizes: list[int], rounds: int) -> None:
    players = {
        "sc2eis": ours(),
        "in GOAL": ours(HERE / "chase_goal"),
        "floor": [str(HERE / "floor.py")],
        "tuned": python_sc2("tuned"),
        "plain": python_sc2("plain"),
    }
    print("| Units | Player | Median ms | 99% ms | Of tuned | Commands | MB | First frame s |")
    print("|---|---|---|---|---|---|---|---|")
    for size in sizes:
        runs: dict[str, list[Run]] = defaultdict(list)
        for _ in range(rounds):  # interleaved, so that a slow spell hits all alike
            for name, player in players.items():
                # The plain bot's cost grows with the square of the units.
                frames = WARM_UP + 3 if (name, size) == ("plain", 4000) else FRAMES[size]
                runs[name].append(await run(player, size, frames))
        times = {name: [ms for each in runs[name] for ms in each.milliseconds] for name in players}
        for name in players:
            figures = [
                f"{median(times[name]):.1f}",
                f"{quantiles(times[name], n=100, method='inclusive')[98]:.1f}",
                f"{median(times[name]) / median(times['tuned']):.2f}",
                f"{mean(n for each in runs[name] for n in each.swarm.commands):.0f}",
                f"{max(mb for each in runs[name] for mb in each.megabytes.values()):.0f}",
                f"{median(each.start_up for each in runs[name]):.2f}",
            ]
            print(f"| {size} | {name} | {' | '.join(figures)} |", flush=True)


async def stages(size: int = 400) -> None:
    staged = [str(HERE / "staged.py")]
    with tempfile.TemporaryDirectory() as folder:
        greedy = Path(shutil.copytree(HERE / "chase", Path(folder, "greedy")))
        with (greedy / "mas.toml").open("a") as settings:
            settings.write(f'"*" = {json.dumps([n for n in PERCEPT_NAMES if n != "usable"])}\n')
        runs = [
            await run(ours(bot, entry=staged), size, FRAMES[size])
            for bot in (HERE / "chase", greedy)
        ]
    samples = [json.loads(each.output.splitlines()[-1]) for each in runs]
    print(f"\n| Median at {size} units | As subscribed | Every percept |\n|---|---|---|")
    for stage in samples[0]:
        title, scale = ("kB to the host", 1e-3) if stage == "bytes" else (f"{stage}, ms", 1e3)
        print(f"| {title} | {' | '.join(f'{median(s[stage]) * scale:.1f}' for s in samples)} |")
    print(f"| The whole frame, ms | {' | '.join(f'{median(r.milliseconds):.1f}' for r in runs)} |")
    spread = await run(ours(HERE / "chase", "--hosts", "2"), size, FRAMES[size])
    print(f"\nWith --hosts 2 the frame takes {median(spread.milliseconds):.1f} ms.", flush=True)


async def endurance(births: int = 10_000) -> None:
    done = await run(ours(), 40, HOUR, births / HOUR)
    early, late = done.megabytes.values()
    agents = json.loads(done.output)["agents_started"]
    print(
        f"\nOne game hour, {agents} agents started: {early:.1f} MB after ten minutes, "
        f"{late:.1f} MB at the end ({late / early - 1:+.1%})."
    )


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="*", choices=list(FRAMES), default=list(FRAMES))
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--no-hour", action="store_true", help="leave out the game of one hour")
    arguments = parser.parse_args()
    print(
        f"{platform.platform()}, {psutil.cpu_count()} cores, Python {platform.python_version()}\n"
    )
    await compare(arguments.sizes, arguments.rounds)
    await stages()
    if not arguments.no_hour:
        await endurance()


if __name__ == "__main__":
    asyncio.run(main())
