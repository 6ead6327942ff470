"""40 agents that think hard, on one host and on two."""

from argparse import Namespace

from players.commands import HERE, prolog
from servers.swarm import Swarm, opening
from timing.frames import COLUMNS, interleave, report
from timing.tables import heading


async def measure(options: Namespace) -> None:
    answers = await opening()
    players = {f"--hosts {n}": prolog(HERE / "thinker", "--hosts", n) for n in "12"}
    runs = await interleave(players, lambda _: Swarm(answers, 40, 100), options.rounds)
    heading("Agents that think hard", *COLUMNS)
    report(runs, "--hosts 2")
