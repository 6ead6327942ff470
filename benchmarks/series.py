"""Plays a bot over a range of seeds, and prints its record against each opponent."""

import argparse
import json
import subprocess
import sys
from itertools import product
from pathlib import Path
from statistics import median
from typing import Any

from sc2eis.ontology.model import LOOPS_PER_SECOND, game_clock


def play(bot: str, options: dict[str, Any]) -> list[dict[str, Any]]:
    command = [sys.executable, "-m", "sc2eis", "play", bot, "--json"]
    command += [f"--{name}={value}" for name, value in options.items() if value != ""]
    series = subprocess.run(command, capture_output=True, text=True, check=False)
    if series.returncode:
        raise SystemExit(series.stderr)
    return json.loads(series.stdout)["games"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bots", nargs="+")
    parser.add_argument("--against", default="easy", help="a level, or a bot's folder")
    parser.add_argument("--races", nargs="+", default=["terran", "protoss", "zerg"])
    parser.add_argument("--seeds", type=int, nargs=2, default=[1, 10], metavar=("FIRST", "LAST"))
    parser.add_argument("--builds", nargs="+", default=[""], help="the seeds take them in turn")
    parser.add_argument("--minutes", type=float, default=25)
    parser.add_argument("--fair-play", default="", help="as for `sc2eis play`")
    parser.add_argument("--jobs", type=int, default=1, help="more than 1 spoils the speeds")
    arguments = parser.parse_args()
    races = [""] if Path(arguments.against).is_dir() else arguments.races  # a bot has its own
    seeds = range(arguments.seeds[0], arguments.seeds[1] + 1)
    builds = arguments.builds[: len(seeds)]
    parts = [
        {"enemy-build": build, "seeds": ",".join(map(str, seeds[place :: len(builds)]))}
        for place, build in enumerate(builds)
    ]
    terms = {
        "jobs": arguments.jobs,
        "against": arguments.against,
        "minutes": arguments.minutes,
        "fair-play": arguments.fair_play,
    }
    figure_names = "Won | Lost | Median length | Agent errors | Mean APM | Peak APM"
    print(f"| Bot | Opponent | {figure_names} | Times real time |")
    print("|---" * 9 + "|")
    for bot, race in product(arguments.bots, races):
        games = [game for part in parts for game in play(bot, terms | part | {"enemy-race": race})]
        results = [game["result"] for game in games]
        speeds = [game["game_loop"] / LOOPS_PER_SECOND / game["wall_seconds"] for game in games]
        figures = [
            f"{results.count('victory')} of {len(games)}",
            results.count("defeat"),
            game_clock(int(median(game["game_loop"] for game in games))),
            sum(game["agent_errors"] for game in games),
            round(median(game["apm_mean"] for game in games)),
            max(game["apm_peak"] for game in games),
            f"{min(speeds):.0f} to {max(speeds):.0f}",
        ]
        print(
            f"| {bot} | {arguments.against} {race} | {' | '.join(map(str, figures))} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
