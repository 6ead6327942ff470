"""Finds where buildings close the ramp of the own start."""

import heapq
import math
from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from scipy import ndimage

from ...ontology.model import ADDON_OFFSET
from .grid_operations import Mask, centre_of, fitting, widened
from .terrain import Terrain

REACH = 5  # how far from the ramp a wall may stand
CRAMPED = 0.4  # in buildings: what it costs to leave no room for an add-on
_EIGHT_WAYS = np.ones((3, 3), bool)

Cells = frozenset[complex]


class Site(NamedTuple):
    x: int
    y: int
    side: int


def ramp_wall(terrain: Terrain) -> list[Site]:
    """A chain of buildings, side by side, from the cliff on one side to that on the other."""
    if (ramp := _main_ramp(terrain)) is None:
        return []
    near = widened(ramp, REACH)
    labelled: Any = ndimage.label(near & ~terrain.walkable, _EIGHT_WAYS)
    beside = np.bincount(labelled[0][widened(ramp, 1)], minlength=3)[1:]
    first, last = (_cells_of(labelled[0] == n + 1) for n in np.argsort(-beside, kind="stable")[:2])
    free = terrain.buildable & (terrain.region_labels == terrain.region_at(*terrain.own_start))
    middle = np.mean([*_cells_of(ramp)]).item()
    fits = ((side, np.argwhere(fitting(free & near, side)).tolist()) for side in (2, 3))
    sites = [Site(x, y, side) for side, cells in fits for y, x in cells]
    walls = _chains(sites, first, last, _cells_of(free), middle)
    return sorted(next(walls, ()))


def _chains(
    sites: list[Site], first: Cells, last: Cells, free: Cells, middle: complex
) -> Iterator[tuple[Site, ...]]:
    """The shortest first, and of those the nearest to the ramp. Each has one large building."""
    queue: list[tuple[float, tuple[Site, ...]]] = [(0, ())]
    seen = set()
    while queue:
        chain = heapq.heappop(queue)[1]
        large = [site for site in chain if site.side > 2]
        if (state := (chain[-1:], *large)) in seen:
            continue
        seen.add(state)
        if large and _around(chain[-1]) & last:
            yield chain
        taken = frozenset().union(*map(_under, chain))
        for site in sites:
            touches = _around(site) & (_under(chain[-1]) if chain else first)
            if touches and taken.isdisjoint(_under(site)) and not (large and site.side > 2):
                heapq.heappush(queue, (_cost((*chain, site), free, middle), (*chain, site)))


def _cost(chain: tuple[Site, ...], free: Cells, middle: complex) -> float:
    addons = [_under(_addon(site)) for site in chain if site.side > 2]
    has_room = all(a <= free and all(a.isdisjoint(_under(s)) for s in chain) for a in addons)
    spread = sum(abs(complex(*centre_of(*site)) - middle) for site in chain)
    return len(chain) + CRAMPED * (not has_room) + spread / 100


def _main_ramp(terrain: Terrain) -> Mask | None:
    """Of those at the start's region, the one that is nearest to the enemy."""
    home = terrain.region_at(*terrain.own_start)
    ramps = [ramp for ramp in terrain.ramps if terrain.region_at(*ramp.top) == home]
    if not (ramps and terrain.enemy_starts):
        return None
    x, y = min((r.top for r in ramps), key=lambda top: math.dist(top, terrain.enemy_starts[0]))
    labelled: Any = ndimage.label(terrain.ramp_cells, _EIGHT_WAYS)
    return terrain.ramp_cells & (labelled[0] == labelled[0][y, x])


def _addon(site: Site) -> Site:
    x, y = centre_of(*site)
    return Site(int(x + ADDON_OFFSET[0]), int(y + ADDON_OFFSET[1]), 2)


@cache
def _under(site: Site) -> Cells:
    corner = complex(site.x - 1, site.y - 1)
    return frozenset(corner + complex(*step) for step in product(range(site.side), repeat=2))


@cache
def _around(site: Site) -> Cells:
    """Without the corners, between which a unit may slip."""
    return frozenset(c + step for c in _under(site) for step in (1, -1, 1j, -1j)) - _under(site)


def _cells_of(mask: Mask) -> Cells:
    return frozenset(complex(x, y) for y, x in np.argwhere(mask).tolist())
