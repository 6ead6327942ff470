"""What frames and games cost in time and memory: `python dev.py bench [PART ...]`."""

import argparse
import asyncio
import platform
from pathlib import Path

import psutil
from parts import (
    beliefs,
    chase,
    games,
    host_scaling,
    late_game,
    libraries,
    memory,
    percepts,
    resuming,
    stages,
)

PARTS = {
    "chase": chase,
    "percepts": percepts,
    "late-game": late_game,
    "libraries": libraries,
    "games": games,
    "resuming": resuming,
    "hosts": host_scaling,
    "beliefs": beliefs,
    "stages": stages,
    "memory": memory,
}


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="parts:\n" + "\n".join(f"  {name:10} {p.__doc__}" for name, p in PARTS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("parts", nargs="*", metavar="PART", default=list(PARTS), help="by default all")
    add("--rounds", type=int, default=3, help="how often each player plays, in turn")
    sizes, players = list(chase.FRAMES), list(chase.PLAYERS)
    add("--sizes", type=int, nargs="+", choices=sizes, default=sizes, help="for chase")
    ours = ["prolog", "goal", "python"]
    add("--players", nargs="+", choices=players, default=ours, help="for chase and late-game")
    add("--eis", type=Path, metavar="EIS.jar", help="chase then has rows for the jar too")
    add("--minutes", default="60", help="cuts the games of late-game, games and resuming short")
    add(
        "--baseline",
        type=lambda text: Path(text).resolve(),
        metavar="DIR",
        help="games and beliefs are also played with the checkout DIR/sc2eis",
    )
    options = parser.parse_args()
    if unknown := [name for name in options.parts if name not in PARTS]:
        parser.error(f"{unknown[0]} is no part. Choose from {', '.join(PARTS)}.")
    if options.rounds < 1:
        parser.error("--rounds must be at least 1.")
    # Python would fall back on the installed package, and compare it with itself.
    if options.baseline and not (options.baseline / "sc2eis" / "__main__.py").exists():
        parser.error(f"{options.baseline} holds no checkout named sc2eis.")
    return options


async def main(options: argparse.Namespace) -> None:
    print(f"{platform.platform()}, {psutil.cpu_count()} cores, Python {platform.python_version()}")
    for name in options.parts:
        await PARTS[name].measure(options)


if __name__ == "__main__":
    asyncio.run(main(parse()))
