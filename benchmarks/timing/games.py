"""Whole games on the arena, plain and recorded, and beside those of another checkout."""

import tempfile
from collections.abc import Callable
from itertools import product
from pathlib import Path
from statistics import median

from .processes import ROLES, Game, play
from .tables import row

COLUMNS = (
    *("Bot", "Code", "Game", "Wall s"),
    *(f"{role.title()} s" for role in ROLES),
    *("Wall, of plain", "Processor, of plain", "Wall, of baseline"),
    *("Connector and host, of baseline", "Digest"),
)


def compare(bot: Path, options: list[str], rounds: int, baseline: Path | None) -> None:
    """Prints rows of COLUMNS, which are medians of interleaved games."""
    codes = {"this": None} | ({"baseline": baseline} if baseline else {})
    games: dict[tuple[str, str], list[Game]] = {
        key: [] for key in product(codes, ("plain", "recorded"))
    }
    for _, (code, way) in product(range(rounds), games):
        with tempfile.TemporaryDirectory() as folder:
            recording = ["--record", f"{folder}/game.rec"] * (way == "recorded")
            games[code, way].append(play([str(bot), *options, *recording], codes[code]))
    for (code, way), own in games.items():
        plain, before = games[code, "plain"], games.get(("baseline", way))
        row(
            *(bot.name, code, way, f"{median(game.wall for game in own):.1f}"),
            *(f"{median(game.processor[role] for game in own):.1f}" for role in ROLES),
            _ratio(lambda game: game.wall, own, plain),
            _ratio(lambda game: game.processor.total(), own, plain),
            _ratio(lambda game: game.wall, own, before),
            _ratio(lambda game: game.processor["connector"] + game.processor["host"], own, before),
            " ".join(sorted({game.digest[:12] for game in own})),
        )


def _ratio(figure: Callable[[Game], float], games: list[Game], others: list[Game] | None) -> str:
    if others is None or others is games:
        return ""
    return f"{median(map(figure, games)) / median(map(figure, others)):.2f}"
