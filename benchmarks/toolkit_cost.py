"""What the macro toolkit costs in a frame, and what its bids are worth."""

import argparse
import asyncio
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import mean, median

from players.commands import CHASE, prolog
from servers.swarm import Swarm, opening
from timing.frames import run

HERE = Path(__file__).parent
AGENTS, FRAMES, ROUNDS = 200, 300, 5
CHIEF = """
:- use_module(library(planner)).
commandAgents(marine).
cap(enemy(marine), 400).
utility(salute, Score) :- every(1), weigh([enemy(marine):linear], Score).
"""
BIDDER = """
:- use_module(library(bidder)).
bid(salute, _, Value) :- nearestEnemy(_, Value).
perform(salute, []).
"""
SETTINGS = """
race = "terran"
managers = ["chief"]
agents = { marine = "marine.pl", chief = "chief.pl" }

[percepts]
marine = ["nearestEnemy", "enemy"]
chief = ["resources", "count", "enemy", "killed", "died", "own", "researched"]
"""


async def cost(folder: Path) -> None:
    """Every agent is a bidder, and when busy all bid for a task that comes up each second."""
    chase = (CHASE / "marine.pl").read_text()
    bots = {
        "Without": ("", chase),
        "Idle": (CHIEF.replace("every(1)", "fail"), BIDDER + chase),
        "Busy": (CHIEF, BIDDER + chase),
    }
    times: dict[str, list[float]] = {name: [] for name in bots}
    for name, (chief, marine) in bots.items():
        (folder / name).mkdir()
        for file, text in {"mas.toml": SETTINGS, "chief.pl": chief, "marine.pl": marine}.items():
            (folder / name / file).write_text(text)
    for _ in range(ROUNDS):
        for name in bots:
            swarm = Swarm(await opening(), AGENTS, FRAMES)
            times[name] += (await run(prolog(folder / name), swarm)).game.milliseconds
    print("| The toolkit | Median ms | Mean ms |\n|---|---|---|")
    for name, frames in times.items():
        print(f"| {name} | {median(frames):.2f} | {mean(frames):.2f} |")


def bids(folder: Path, options: list[str]) -> None:
    """Eunoia against `hard`, as it is and with each bid replaced by a random number."""
    shutil.copytree(HERE.parent / "examples" / "eunoia", folder / "auctions")
    shutil.copytree(folder / "auctions", folder / "random")
    rules, honest = folder / "random" / "bids.pl", "worth(Task, Auctioneer, Value)."
    before, after = rules.read_text().split(honest)
    rules.write_text(f"{before}worth(Task, Auctioneer, _), random(Value).{after}")
    series = [sys.executable, str(HERE / "series.py"), "auctions", "random", "--against", "hard"]
    subprocess.run([*series, *options], cwd=folder, check=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, epilog="bids takes series.py's options.")
    parser.add_argument("what", choices=["cost", "bids"])
    arguments, others = parser.parse_known_args()
    with tempfile.TemporaryDirectory() as temporary:
        if arguments.what == "cost":
            asyncio.run(cost(Path(temporary)))
        else:
            bids(Path(temporary), others)
