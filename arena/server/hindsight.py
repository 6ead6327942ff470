"""The second player's units, seen or not, kept for a recording until the game is over."""

from collections import deque
from typing import Any

import numpy as np

from ...ontology.model import LOOPS_PER_SECOND
from ..data.arrays import TYPES, by_kind
from ..game import Game
from ..state.unit import VISIBLE

WATCHER, WATCHED = 1, 2  # the game's creator is the first player
_SCALE = 10  # places are in tenths of a cell
_TOUGHNESS = by_kind(lambda unit: max(1, unit.health + unit.shields))
_ARMY_VALUE = by_kind(lambda unit: unit.army_value)


class Hindsight:
    """Each entry has what has changed in a second. viewer/web/game/hindsight.js reads them."""

    def __init__(self) -> None:
        self._entries: deque[dict[str, Any]] = deque()
        self._rows = np.zeros((0, 7), np.int32)  # by slot, and all 0 for a unit that is not there
        self._kinds: set[int] = set()
        self._second = -1

    def note(self, game: Game) -> None:
        if (second := int(game.loop / LOOPS_PER_SECOND)) == self._second and not game.results:
            return
        self._second, world = second, game.world
        units = world.field("units")[: world.field("unit_count").item()]
        slots = (units["alive"] & (units["owner"] == WATCHED)).nonzero()[0]
        is_real = ~units["stats"]["illusory"][slots] & ~units["absorbed"][slots]
        army_value = _ARMY_VALUE[units["kind"][slots[is_real]]].sum()
        rows = _rows(units, slots[~units["hidden"][slots]])
        before = np.zeros_like(rows)
        before[: len(self._rows)], self._rows = self._rows[: len(rows)], rows
        changed = (rows != before).any(axis=1)
        kinds = {*rows[changed, 1].tolist()} - self._kinds - {0}
        self._kinds |= kinds
        self._entries.append(
            {
                "at": game.loop,
                "army_value": int(army_value),
                "kinds": {kind: _look_of(kind) for kind in sorted(kinds)},
                "units": rows[changed & (rows[:, 0] > 0)],
                "gone": (changed & (rows[:, 0] == 0)).nonzero()[0],
            }
        )

    def take(self, most: int) -> list[dict[str, Any]]:
        """The oldest entries, as JSON can hold them."""
        taken = (self._entries.popleft() for _ in range(min(most, len(self._entries))))
        return [e | {"units": e["units"].tolist(), "gone": e["gone"].tolist()} for e in taken]


def _rows(units: np.ndarray, slots: np.ndarray) -> np.ndarray:
    """Slot, kind, x, y, vitality and progress in per cent, and whether the watcher sees it."""
    kinds, place = units["kind"][slots], units["position"][slots] * _SCALE
    x, y = np.real(place), np.imag(place)
    vitality = (units["health"][slots] + units["shield"][slots]) / _TOUGHNESS[kinds]
    to_do = units["work_left"][slots] / np.maximum(1, units["work_total"][slots])
    is_seen = units["known"]["display"][slots, WATCHER] == VISIBLE
    shares = (100 * np.minimum(1, vitality), 100 - 100 * to_do)
    rows = np.zeros((len(units), 7), np.int32)
    rows[slots] = np.transpose([slots, kinds, x + 0.5, y + 0.5, *shares, is_seen])
    return rows


def _look_of(kind: int) -> dict[str, object]:
    """In the fields of Scene.Unit."""
    unit = TYPES[kind]
    return {
        "type": unit.atom,
        "group": unit.group or "",
        "radius": unit.radius,
        "footprint": unit.footprint,
        "flying": "flies" in unit.traits,
    }
