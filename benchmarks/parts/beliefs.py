"""One minute of 12 agents with 19,000 beliefs each, plain and recorded."""

from argparse import Namespace

from players.commands import HERE
from timing.games import COLUMNS, compare
from timing.tables import heading


async def measure(options: Namespace) -> None:
    heading("Many beliefs", *COLUMNS)
    terms = ["--against", "idle", "--minutes", "1"]
    compare(HERE / "believer", terms, options.rounds, options.baseline)
