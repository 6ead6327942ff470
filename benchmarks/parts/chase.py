"""The chase through each interface, beside python-sc2."""

from argparse import Namespace
from pathlib import Path
from tempfile import TemporaryDirectory

from players.commands import CHASE, HERE, jar_players, prolog, python_client, python_sc2
from servers.swarm import Swarm, opening
from timing.frames import COLUMNS, interleave, report
from timing.tables import heading

FRAMES = {40: 300, 400: 200, 4000: 30}
PLAYERS = {
    "prolog": prolog(CHASE),
    "goal": prolog(HERE / "chase_goal"),
    "python": python_client("chase"),
    "tuned": python_sc2("tuned"),
    "plain": python_sc2("plain"),
}


async def measure(options: Namespace) -> None:
    with TemporaryDirectory() as folder:
        players = {name: PLAYERS[name] for name in options.players}
        players |= jar_players(options.eis, Path(folder)) if options.eis else {}
        await _compare(players | {"tuned": PLAYERS["tuned"]}, options)


async def _compare(players: dict[str, list[str]], options: Namespace) -> None:
    answers = await opening()
    heading("The chase", "Units", *COLUMNS)
    for size in options.sizes:

        def swarm(player: str, size: int = size) -> Swarm:
            # The plain bot's cost grows with the square of the units.
            return Swarm(answers, size, 13 if (player, size) == ("plain", 4000) else FRAMES[size])

        report(await interleave(players, swarm, options.rounds), "tuned", size)
