"""Whole games of two examples."""

from argparse import Namespace

from players.commands import EXAMPLES
from timing.games import COLUMNS, compare
from timing.tables import heading


async def measure(options: Namespace) -> None:
    heading("Whole games", *COLUMNS)
    for bot, against in (("terran", "easy"), ("eunoia", "hard")):
        terms = ["--against", against, "--minutes", options.minutes]
        compare(EXAMPLES / bot, terms, options.rounds, options.baseline)
