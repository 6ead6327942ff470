"""Fog of war: what one player sees and remembers, and the tags by which it knows units."""

from functools import lru_cache, reduce
from operator import or_

import numpy as np

from .maps import Map, cells
from .rules import IS_STRUCTURE, SIGHT
from .units import NEUTRAL, Units

_LIVE, _SNAPSHOT = (1 << 32) + 1, (1 << 33) + 2  # tags in the game's own ranges
_TAG_SHIFT = 18
# A unit is seen if its centre is, or one of these points, which are in units of its radius.
_OUTLINE = np.array([0, 0.9, -0.9, 0.9j, -0.9j])


def tag(slot: int) -> int:
    return _LIVE + (slot << _TAG_SHIFT) if slot else 0


def snapshot_tag(slot: int) -> int:
    return _SNAPSHOT + (slot << _TAG_SHIFT)


class Vision:
    def __init__(self, terrain: Map, units: Units, player: int) -> None:
        self._terrain = terrain
        self._units = units
        self._player = player
        self._view_from = lru_cache(maxsize=4096)(self._find_view)
        self.revealed = False
        self.visible = np.zeros(terrain.height.shape, bool)
        self.explored = self.visible.copy()
        self.seen = np.zeros(0, bool)  # by slot; holds the player's own units too
        # Other people's structures as they were last seen: slot -> kind and work left.
        self.snapshots: dict[int, tuple[int, int]] = {}
        self._watched: dict[int, tuple[int, int]] = {}

    def chart_resources(self) -> None:
        """Players know the map's resources from the start."""
        self._watched = self._appearances(self._units.of(NEUTRAL))

    def refresh(self) -> None:
        units = self._units
        own = units.of(self._player)
        self.visible = self._view(own & ~units.hidden)
        self.explored |= self.visible

        outlines = units.position[:, None] + units.radius[:, None] * _OUTLINE
        rows, columns = cells(outlines)
        flat = rows * self.visible.shape[1] + columns
        in_view = self.visible.take(flat, mode="clip").any(axis=1)
        self.seen = (in_view & units.alive & ~units.hidden) | own

        watched = self._appearances(self.seen & ~own & IS_STRUCTURE[units.kind])
        lit = in_view.tolist()
        remembered = self.snapshots | self._watched
        self.snapshots = {slot: looks for slot, looks in remembered.items() if not lit[slot]}
        self._watched = watched

    def sees(self, slot: int) -> bool:
        return slot < len(self.seen) and self.seen[slot] and self._units.alive[slot]

    def known_tag(self, slot: int) -> int:
        return snapshot_tag(slot) if slot in self.snapshots else tag(slot)

    def find(self, wanted: int) -> int:
        """The slot of the unit that the player knows by this tag, or 0."""
        slot = (wanted & 0xFFFF_FFFF) >> _TAG_SHIFT
        known = slot in self.snapshots or self.sees(slot)
        return slot if known and self.known_tag(slot) == wanted else 0

    def _appearances(self, mask: np.ndarray) -> dict[int, tuple[int, int]]:
        units, found = self._units, mask.nonzero()[0]
        looks = zip(units.kind[found].tolist(), units.work_left[found].tolist(), strict=True)
        return dict(zip(found.tolist(), looks, strict=True))

    def _view(self, viewers: np.ndarray) -> np.ndarray:
        if self.revealed:
            return np.ones_like(self.visible)
        units = self._units
        rows, columns = cells(units.position[viewers])
        sight = np.where(
            units.work_left[viewers] > 0, units.radius[viewers] + 2, SIGHT[units.kind[viewers]]
        )
        views = map(self._view_from, rows.tolist(), columns.tolist(), sight.tolist())
        packed = reduce(or_, views, 0).to_bytes(self.visible.size // 8 + 1, "little")
        bits = np.unpackbits(np.frombuffer(packed, np.uint8), bitorder="little")
        return bits[: self.visible.size].view(bool).reshape(self.visible.shape)

    def _find_view(self, row: int, column: int, sight: float) -> int:
        """The cells seen from one cell, as the bits of an integer, which unite fastest."""
        level = self._terrain.level
        top, width = max(0, row - int(sight)), level.shape[1]
        band = level[top : row + int(sight) + 1]
        dy = np.arange(top - row, top - row + len(band))[:, None]
        dx = np.arange(-column, width - column)
        view = (dx * dx <= sight * sight - dy * dy) & (band <= level[row, column])
        return int.from_bytes(np.packbits(view, bitorder="little"), "little") << top * width
