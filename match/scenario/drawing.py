"""Reads the drawing of a scenario's terrain."""

from ...agents.bots.files import read_source
from ...agents.bots.mistakes import BotError, Mistake, Source
from ...arena import CREEP, DRAWN_CELLS, LARGEST_MAP, LOW_GROUND


def read_drawing(text: str, scenario: Source, line: int) -> list[str]:
    """Takes the rows, or the name of a file beside the scenario. Raises BotError."""
    source, first = scenario, line + 1
    if "\n" not in text:
        source, first = read_source(scenario.path.parent, text, scenario, line), 1
        text = source.text
    rows = {n: row.strip() for n, row in enumerate(text.split("\n"), first) if row.strip()}
    width = len(next(iter(rows.values()), ""))

    def mistake(message: str, remedy: str, number: int) -> BotError:
        return BotError(Mistake(message, remedy, source, number))

    for count, (number, row) in enumerate(rows.items(), 1):
        if strange := {*row} - {*DRAWN_CELLS}:
            raise mistake(f"{min(strange)!r} is no ground", f"use {' '.join(DRAWN_CELLS)}", number)
        if len(row) != width:
            raise mistake(f"this row has {len(row)} cells", f"the first has {width}", number)
        if max(count, width) > LARGEST_MAP:
            raise mistake("the drawing is too large", f"keep to {LARGEST_MAP} a side", number)
    if not any(LOW_GROUND in row or CREEP in row for row in rows.values()):
        raise mistake("the drawing has no low ground", f"draw some with {LOW_GROUND}", first)
    return [*rows.values()]
