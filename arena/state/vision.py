"""Fog of war: what one player sees and remembers, and the tags by which it knows units."""

from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

import numpy as np

from ..data.arrays import DETECTION, FLIES, IS_BURROWED, IS_LANDED, RADAR, SIGHT, having
from ..terrain.maps import Map, cells
from .units import NEUTRAL, Units

_LIVE, _SNAPSHOT = (1 << 32) + 1, (1 << 33) + 2  # tags in the game's own ranges
_TAG_SHIFT = 18
# A unit is seen if its centre is, or one of these points, which are in units of its radius.
_OUTLINE = np.array([0, 0.9, -0.9, 0.9j, -0.9j])


def tag(slot: int) -> int:
    return _LIVE + (slot << _TAG_SHIFT) if slot else 0


def snapshot_tag(slot: int) -> int:
    return _SNAPSHOT + (slot << _TAG_SHIFT)


class Looks(NamedTuple):
    """A structure as it was last seen."""

    kind: int
    progress: float
    position: complex


class Vision:
    def __init__(self, terrain: Map, units: Units, player: int) -> None:
        self._terrain = terrain
        self._units = units
        self._player = player
        self._view_from = lru_cache(maxsize=8192)(self._find_view)
        self.revealed = False
        self.scans: list[tuple[complex, float]] = []  # the centre and the radius
        self.version = 0
        self.visible = np.zeros(terrain.height.shape, bool)
        self.explored = self.visible.copy()
        self.seen = np.zeros(0, bool)  # by slot; holds the player's own units too
        self.shimmering: list[int] = []  # in sight, but cloaked and not detected
        self.seen_through: set[int] = set()  # cloaks and hallucinations that are detected
        self.blips: list[int] = []  # out of sight, but on a sensor tower's radar
        self.snapshots: dict[int, Looks] = {}  # other people's structures in the fog
        self._watched: dict[int, Looks] = {}

    def chart_resources(self) -> None:
        """Players know the map's resources from the start."""
        self._watched = self._appearances(self._units.of(NEUTRAL).nonzero()[0])

    def refresh(self) -> None:
        units = self._units
        self.version += 1
        self.seen = units.of(self._player)
        viewers = (self.seen & ~units.hidden).nonzero()[0]
        kinds, ready = units.kind[viewers], units.work_left[viewers] == 0
        sight = np.where(ready, SIGHT[kinds], units.radius[viewers] + 2)
        self.visible = self._view(viewers, sight)
        self.explored |= self.visible

        others = (units.alive & ~units.hidden & ~self.seen).nonzero()[0]
        kinds_seen = units.kind[others]
        in_view = self._lit(units.position[others], units.radius[others])
        if (aloft := FLIES[kinds_seen] & ~in_view).any():  # cliffs do not hide what flies
            in_view[aloft] = self._within(others[aloft], viewers, sight)
        in_view |= units.revealed[others]
        unnoticed = in_view & units.cloaked[others] & ~units.revealed[others]
        self.seen_through = set()
        if (veiled := unnoticed | (in_view & units.illusory[others])).any():
            detection = DETECTION[kinds] * (ready & units.powered[viewers])
            veiled[veiled] = self._detected(others[veiled], viewers, detection)
            unnoticed &= ~veiled
            self.seen_through = set(others[veiled].tolist())
        self.shimmering = others[unnoticed & ~IS_BURROWED[kinds_seen]].tolist()
        self.blips = []
        if (radar := RADAR[kinds] * ready).any():
            abroad = others[~in_view & ~IS_LANDED[kinds_seen] & ~units.cloaked[others]]
            self.blips = abroad[self._within(abroad, viewers, radar)].tolist()
        noticed = others[in_view & ~unnoticed]
        self.seen[noticed] = True
        self._remember(noticed[IS_LANDED[units.kind[noticed]]])

    def sees(self, slot: int) -> bool:
        return slot < len(self.seen) and self.seen[slot] and self._units.alive[slot]

    def sees_point(self, point: complex) -> bool:
        return self.visible[int(point.imag), int(point.real)]

    def place(self, slot: int) -> complex:
        """Where the player believes a unit to be."""
        return self.snapshots[slot].position if slot in self.snapshots else self._units.at(slot)

    def known_tag(self, slot: int) -> int:
        return snapshot_tag(slot) if slot in self.snapshots else tag(slot)

    def find(self, wanted: int) -> int:
        """The slot of the unit that the player knows by this tag, or 0."""
        slot = (wanted & 0xFFFF_FFFF) >> _TAG_SHIFT
        known = slot in self.snapshots or self.sees(slot)
        return slot if known and self.known_tag(slot) == wanted else 0

    def _remember(self, structures: np.ndarray) -> None:
        """Keep what has passed out of sight, until its place is seen again."""
        watched = self._appearances(structures)
        lost = {s: looks for s, looks in self._watched.items() if s not in watched}
        self._watched = watched
        if remembered := self.snapshots | lost:
            found = np.fromiter(remembered, np.intp)
            places = np.array([looks.position for looks in remembered.values()])
            gone = self._lit(places, self._units.radius[found]) | self.seen[found]
            for slot in found[gone].tolist():
                del remembered[slot]
        self.snapshots = remembered

    def _appearances(self, found: np.ndarray) -> dict[int, Looks]:
        units = self._units
        progress = 1 - units.work_left[found] / units.work_total[found]
        columns = units.kind[found].tolist(), progress.tolist(), units.position[found].tolist()
        return dict(zip(found.tolist(), map(Looks, *columns), strict=True))

    def _lit(self, centres: np.ndarray, radii: np.ndarray) -> np.ndarray:
        rows, columns = cells(centres[:, None] + radii[:, None] * _OUTLINE)
        lit = self.visible.take(rows * len(self.visible[0]) + columns, mode="clip")
        return np.logical_or.reduce(lit, axis=1)

    def _within(self, others: np.ndarray, viewers: np.ndarray, radii: np.ndarray) -> np.ndarray:
        position, able = self._units.position, radii > 0
        return (abs(position[others, None] - position[viewers[able]]) <= radii[able]).sum(
            axis=1
        ) > 0

    def _detected(self, others: np.ndarray, viewers: np.ndarray, radii: np.ndarray) -> np.ndarray:
        detected = self._within(others, viewers, radii)
        for centre, radius in self.scans:
            detected |= abs(self._units.position[others] - centre) <= radius
        return detected

    def _view(self, viewers: np.ndarray, sight: np.ndarray) -> np.ndarray:
        if self.revealed:
            return np.ones_like(self.visible)
        units = self._units
        rows, columns = cells(units.position[viewers])
        high = having("flies", "tall")[units.kind[viewers]]
        eyes = set(zip(rows.tolist(), columns.tolist(), sight.tolist(), high.tolist(), strict=True))
        eyes.update((int(at.imag), int(at.real), radius, True) for at, radius in self.scans)
        views = map(self._view_from, eyes)
        packed = reduce(or_, views, 0).to_bytes(self.visible.size // 8 + 1, "little")
        bits = np.unpackbits(np.frombuffer(packed, np.uint8), bitorder="little")
        return bits[: self.visible.size].view(bool).reshape(self.visible.shape)

    def _find_view(self, eye: tuple[int, int, float, bool]) -> int:
        """The cells seen from one cell, as the bits of an integer, which unite fastest."""
        row, column, sight, is_high = eye
        level = self._terrain.level
        top, width = max(0, row - int(sight)), level.shape[1]
        band = level[top : row + int(sight) + 1]
        dy = np.arange(top - row, top - row + len(band))[:, None]
        dx = np.arange(-column, width - column)
        view = dx * dx <= sight * sight - dy * dy
        if not is_high:
            view &= band <= level[row, column]
        return int.from_bytes(np.packbits(view, bitorder="little"), "little") << top * width
