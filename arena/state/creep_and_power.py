"""What buildings spread over the ground: creep and power."""

from functools import lru_cache

import numpy as np

from ..data.arrays import FLIES, NEEDS_POWER, POWER
from ..terrain.maps import Map, cells
from .units import Units, slots

CREEP_INTERVAL = 32  # loops
_GROWTH = 0.5  # cells that a patch gains or loses in an interval
_FIRST_RADIUS = 2.0


class Creep:
    """Each source has a round patch on its own level, which recedes once the source is gone."""

    def __init__(self, terrain: Map, units: Units) -> None:
        self._terrain = terrain
        self._units = units
        self._radii: dict[complex, float] = {}  # by centre
        self._patch = lru_cache(maxsize=512)(self._find_patch)
        self.grid = np.zeros(terrain.height.shape, bool)

    def spread(self, *, at_once: bool = False) -> None:
        units = self._units
        sources = units.alive & (units.creep > 0) & (units.work_left == 0) & ~units.moving
        full = {units.at(slot): units.creep.item(slot) for slot in slots(sources)}
        radii = {at: radius - _GROWTH for at, radius in self._radii.items() if radius > _GROWTH}
        for at, most in full.items():
            grown = self._radii.get(at, _FIRST_RADIUS) + _GROWTH
            radii[at] = most if at_once else min(most, grown)
        if radii != self._radii:
            self._radii = radii
            self.grid = np.zeros_like(self.grid)
            for at, radius in radii.items():
                area, covered = self._patch(at, radius)
                self.grid[area] |= covered

    def _find_patch(self, centre: complex, radius: float) -> tuple[tuple[slice, ...], np.ndarray]:
        terrain, cell = self._terrain, (int(centre.imag), int(centre.real))
        area = tuple(
            slice(max(0, middle - int(radius) - 1), min(end, middle + int(radius) + 2))
            for middle, end in zip(cell, self.grid.shape, strict=True)
        )
        y, x = np.ogrid[area]
        near = abs(x + 0.5 + 1j * (y + 0.5) - centre) <= radius
        return area, near & terrain.pathable[area] & (terrain.level[area] <= terrain.level[cell])


def power_sources(units: Units, player: int) -> np.ndarray:
    return (units.finished(player) & (POWER[units.kind] > 0)).nonzero()[0]


def powering(terrain: Map, units: Units, sources: np.ndarray, points: np.ndarray) -> np.ndarray:
    """For each point, which sources reach it. A pylon does not reach higher ground."""
    at, kinds = units.position[sources], units.kind[sources]
    below = terrain.level[cells(points)][:, None] <= terrain.level[cells(at)]
    flies = FLIES[kinds]
    return (abs(points[:, None] - at) <= POWER[kinds]) & (below | flies)


def renew_power(terrain: Map, units: Units, player: int, loop: int) -> None:
    users = (units.of(player) & NEEDS_POWER[units.kind]).nonzero()[0]
    if len(users):
        sources = power_sources(units, player)
        powered = powering(terrain, units, sources, units.position[users]).any(axis=1)
        units.wake_at[users[powered != units.powered[users]]] = loop
        units.powered[users] = powered
