"""Where the enemy can hit, and the ways out and around, on a grid of the even cells."""

from collections.abc import Iterable
from functools import cache, cached_property, partial
from typing import Any

import numpy as np
from scipy import ndimage

from ..ontology.model import LOOPS_PER_SECOND
from .firepower import LAYERS, Layer, damage_rate, weapon_range
from .table import Array, Ids
from .terrain.grid_operations import Mask, step_graph
from .world import World, changes_with_sites

SPACING = 2
MEMORY_LOOPS = 10 * LOOPS_PER_SECOND
MARGIN = 3  # cells beyond a weapon's range: both units' sizes, and a step
SPELL_DAMAGE = 40  # in a second, about a storm's
DETOUR = 0.5  # the cells that are worth walking to avoid a cell with one damage a second
LOOK_AHEAD = 3  # grid points from a unit to its waypoint
FARTHEST_ESCAPE = 20  # grid points
_RATE = {layer: partial(damage_rate, layer=layer) for layer in LAYERS}
_RANGE = {layer: partial(weapon_range, layer=layer) for layer in LAYERS}


class DangerMap:
    """For one layer and one frame. A point of the grid is a flat index into it."""

    def __init__(self, world: World, layer: Layer, spells: Iterable[tuple[int, int, int]]) -> None:
        """Each spell is an x, a y and a radius."""
        self._world, self._layer = world, layer
        self.shape = world.terrain.walkable[::SPACING, ::SPACING].shape
        self.damage = np.zeros(self.shape[0] * self.shape[1])
        for x, y, radius in spells:
            self._add(np.array([x]), np.array([y]), radius + 1, np.array([SPELL_DAMAGE]))
        table, ids = world.table, _threats(world)
        rates = table.forms.map(_RATE[layer], table.form[ids])
        ranges = table.forms.map(_RANGE[layer], table.form[ids])
        for reach in np.unique(np.ceil(ranges[rates > 0])):
            some = (np.ceil(ranges) == reach) & (rates > 0)
            self._add(table.x[ids[some]], table.y[ids[some]], reach + MARGIN, rates[some])

    def points(self, xs: Array, ys: Array) -> Ids:
        """The nearest to each place."""
        return np.ravel_multi_index(_rounded(ys, xs), self.shape, mode="clip")

    def cells(self, points: Ids) -> tuple[Ids, Ids]:
        rows, columns = np.divmod(points, self.shape[1])
        return SPACING * columns, SPACING * rows

    def safe_places(self, points: Ids) -> Ids:
        """Negative where there is none."""
        return self._escapes[self._on_open_ground(points)]

    def waypoints(self, points: Ids, goal: int) -> Ids:
        """Negative where the goal is near, or there is no danger, or no way."""
        if not self.damage.any():
            return np.full(len(points), -1)
        from scipy.sparse.csgraph import dijkstra  # slow to load, and most games need none

        steps = _steps(self._world, self._layer)
        weighted = steps.copy()
        weighted.data *= 1 + DETOUR * self.damage[steps.indices]
        goal = int(self._on_open_ground(np.array([goal]))[0])
        points = self._on_open_ground(points)
        before = dijkstra(weighted, indices=goal, return_predecessors=True)[1]
        ahead = points
        for _ in range(LOOK_AHEAD):
            ahead = np.where(before[ahead] < 0, ahead, before[ahead])
        return np.where((ahead == goal) | (before[points] < 0), -1, ahead)

    @cached_property
    def _escapes(self) -> Ids:
        from scipy.sparse.csgraph import dijkstra

        steps = _steps(self._world, self._layer)
        beside = np.flatnonzero((steps @ self.damage > 0) & (self.damage == 0))
        if not len(beside):
            return np.full(len(self.damage), -1)
        found = dijkstra(
            steps, indices=beside, min_only=True, return_predecessors=True, limit=FARTHEST_ESCAPE
        )
        return found[2]

    def _on_open_ground(self, points: Ids) -> Ids:
        return _nearest_open(self._world, self._layer)[points]

    def _add(self, xs: Array, ys: Array, radius: float, rates: Array) -> None:
        (rows, columns), (dy, dx) = _rounded(ys, xs), _disc(radius / SPACING)
        rows, columns = rows[:, None] + dy, columns[:, None] + dx
        on_map = (rows >= 0) & (rows < self.shape[0]) & (columns >= 0) & (columns < self.shape[1])
        points = (rows * self.shape[1] + columns)[on_map]
        amounts = np.broadcast_to(rates[:, None], on_map.shape)[on_map]
        self.damage += np.bincount(points, amounts, len(self.damage))


def _threats(world: World) -> Ids:
    table, ids = world.table, world.enemies.ids
    is_recent = table.seen_at[ids] >= world.loop - MEMORY_LOOPS
    stands = ~table.walks_in_fog[ids]
    return ids[table.finished[ids] & ~table.hallucination[ids] & (is_recent | stands)]


def _rounded(ys: Array, xs: Array) -> tuple[Ids, Ids]:
    """The rows and the columns. A cell reaches from its coordinates to the next ones."""
    return ((ys + 0.5) // SPACING).astype(np.intp), ((xs + 0.5) // SPACING).astype(np.intp)


@cache
def _disc(radius: float) -> tuple[Ids, Ids]:
    dy, dx = np.mgrid[-int(radius) : int(radius) + 1, -int(radius) : int(radius) + 1]
    inside = np.hypot(dy, dx) <= radius
    return dy[inside], dx[inside]


@changes_with_sites
def _open(world: World, layer: Layer) -> Mask:
    if layer == "ground":
        return world.paths.open[::SPACING, ::SPACING]
    area, playable = world.game_info.start_raw.playable_area, np.zeros_like(world.terrain.walkable)
    playable[area.p0.y : area.p1.y, area.p0.x : area.p1.x] = True
    return playable[::SPACING, ::SPACING]


@changes_with_sites
def _nearest_open(world: World, layer: Layer) -> Ids:
    is_open = _open(world, layer)
    nearest: Any = ndimage.distance_transform_edt(
        ~is_open, return_distances=False, return_indices=True
    )
    return np.ravel_multi_index(tuple(nearest), is_open.shape).ravel()


@changes_with_sites
def _steps(world: World, layer: Layer) -> Any:
    return step_graph(_open(world, layer), cuts_corners=True)
