"""Finds the numbers in a program that fit only Brood War's opening and its build tiles."""

import re
from collections.abc import Iterator, Sequence

from ...bots.mistakes import Mistake, Source
from .term_text import TermText

OLD_WORKERS, WORKERS = 4, 12  # at the start of a game
_SUPPLY = 2  # of a worker, doubled
# From the top left tile of a town hall or a geyser to its centre, or back.
_CORNER = re.compile(
    r"\b(\w+\s*(?:\bis|=:=)\s*X\w*)\s*([+-])\s*2\s*,\s*"
    r"(\w+\s*(?:\bis|=:=)\s*Y\w*)\s*\2\s*1(?=\s*[,)])"
)
_LONGEST_RULE = 1000  # characters
_PLACED = re.compile(r"(?:[bB]ase|status|vespeneGeyser)\(")


def old_numbers(sources: Sequence[Source]) -> Iterator[Mistake]:
    texts = {source: TermText(source.text) for source in sources}
    yield from _supply_steps(texts)
    for source, text in texts.items():
        for found in _CORNER.finditer(text.code):
            before = text.code[max(0, found.start() - _LONGEST_RULE) : found.start()]
            if _PLACED.search(before.rpartition(".")[2]):
                message = "a building's position is always its centre here, and never its corner"
                remedy = f"write: {found[1]}, {found[3]}"
                yield source.mistake_at(found.start(), message, remedy, True)


def _supply_steps(texts: dict[Source, TermText]) -> Iterator[Mistake]:
    """If one step of a build order comes before the start, all of them have to move."""
    steps = [
        (source, call.offsets[2], int(call.arguments[2]))
        for source, text in texts.items()
        for call in text.calls("resources")
        if len(call.arguments) == 4 and re.fullmatch("[1-9][0-9]{0,2}", call.arguments[2])
    ]
    if any(used < WORKERS * _SUPPLY for *_, used in steps):
        message = (
            f"a game starts with {WORKERS} workers and not {OLD_WORKERS}, "
            f"so the used supply starts at {WORKERS * _SUPPLY}"
        )
        for source, offset, used in steps:
            remedy = f"write: {used + (WORKERS - OLD_WORKERS) * _SUPPLY}"
            yield source.mistake_at(offset, message, remedy, True)
