"""Maps that come as a drawing, with the rules that a real map would have in its triggers."""

import json

import numpy as np

from .. import CREEP, DRAWN_CELLS, HIGH_GROUND, LARGEST_MAP, RAMP, VOID
from .maps import HIGH, LOW, Map, Triggers, grown


def drawn(data: bytes) -> Map:
    """Takes JSON with `rows`, north first, two `starts` and the triggers. Raises ValueError."""
    try:
        drawing = json.loads(data)
        cells = np.array([*map(list, drawing.pop("rows"))], "U1")[::-1]
        rows, columns = cells.shape
        home, away = (complex(x, y) for x, y in drawing.pop("starts"))
        triggers = Triggers(**drawing)
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        raise ValueError(f"The map's data is not a drawing: {error!r}") from None
    high, ramp = cells == HIGH_GROUND, cells == RAMP
    low = (cells != VOID) & ~high & ~ramp
    cliff = high & grown(np.pad(low, 1), 1)[1:-1, 1:-1]
    pathable = (cells != VOID) & ~cliff
    if max(cells.shape) > LARGEST_MAP or not (np.isin(cells, [*DRAWN_CELLS]).all() and low.any()):
        raise ValueError(f"A drawing needs low ground, and {LARGEST_MAP} of {DRAWN_CELLS} at most.")
    if not all(0 <= at.real < columns and 0 <= at.imag < rows for at in (home, away)):
        raise ValueError("A start is off the drawing.")
    return Map(
        name="Drawn",
        pathable=pathable,
        placeable=pathable & ~ramp,
        height=np.select([high, ramp, low], [HIGH, (HIGH + LOW) // 2, LOW], LOW - 16).astype("u1"),
        playable=(0j, complex(columns, rows)),
        starts=(home, away),
        resources=(),
        creep=cells == CREEP,
        triggers=triggers,
    )
