"""The terrain with a set of structures on it: where one can walk and build, and by which way."""

import math
from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np
import scipy  # loads its subpackages on first use, which keeps the start quick

from ...ontology.model import UnitType
from ..data.arrays import size
from .maps import Map

# Routes may cross structures at this cost a step, so that a unit with no way through still walks
# up to the wall.
_WALL = 10_000
_STEPS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
_LOOK_AHEAD = (24, 12, 6, 3, 2, 1)  # steps along a route at which to try a short cut


def footprint(unit: UnitType, centre: complex) -> tuple[slice, slice]:
    width, height = size(unit)
    x, y = round(centre.real - width / 2), round(centre.imag - height / 2)
    return slice(max(0, y), max(0, y + height)), slice(max(0, x), max(0, x + width))


def snapped(unit: UnitType, point: complex) -> complex:
    """The nearest centre at which a structure covers whole cells."""
    width, height = size(unit)
    return complex(
        math.floor(point.real - width / 2 + 0.5) + width / 2,
        math.floor(point.imag - height / 2 + 0.5) + height / 2,
    )


class Lattice:
    """The terrain's pathable cells as the nodes of a graph, each joined to its neighbours."""

    def __init__(self, terrain: Map) -> None:
        self.y, self.x = np.nonzero(terrain.pathable)
        self.centres = self.x + 0.5 + 1j * (self.y + 0.5)
        self.nodes = np.full(terrain.pathable.shape, -1, np.int32)
        self.nodes[self.y, self.x] = np.arange(len(self.x))

    @cached_property
    def edges(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The nodes that each edge touches, its length, and where each node's edges begin.

        The nodes are its two ends and the two beside it, as a diagonal step cuts no corner.
        """
        nodes = np.pad(self.nodes, 1, constant_values=-1)
        x, y = self.x[:, None] + 1, self.y[:, None] + 1
        dx, dy = np.transpose(_STEPS)
        touched = np.stack(
            [nodes[y + j * dy, x + i * dx] for i, j in ((0, 0), (1, 1), (1, 0), (0, 1))]
        )
        exists = (touched >= 0).all(axis=0)
        lengths = np.broadcast_to(np.hypot(dx, dy), exists.shape)[exists]
        firsts = np.append(0, exists.sum(axis=1).cumsum()).astype(np.int32)
        return np.ascontiguousarray(touched[:, exists]), lengths, firsts

    def nearest(self, point: complex) -> complex:
        """The point itself if it is on pathable terrain, or else the nearest that is."""
        if self.nodes[int(point.imag), int(point.real)] >= 0:
            return point
        return self.centres.item(abs(self.centres - point).argmin())


class Ground:
    """Never changes: a new one is made when a structure comes or goes."""

    def __init__(
        self, terrain: Map, lattice: Lattice, structures: Sequence[tuple[UnitType, complex]]
    ) -> None:
        self.terrain = terrain
        self.lattice = lattice
        self.structures = structures
        self.walkable = terrain.pathable.copy()
        self.vacant = terrain.placeable.copy()
        for unit, centre in self.structures:
            area = footprint(unit, centre)
            self.vacant[area] = False
            if unit.mode != "lowered" and unit.atom != "creepTumor":
                cells = self.walkable[area]
                corners = cells[::4, ::4].copy()
                cells[:] = False
                if "townHall" in unit.traits:
                    cells[::4, ::4] = corners
        self._rows = [row.tobytes() for row in self.walkable]
        self._routes = lru_cache(maxsize=128)(self._find_routes)

    def is_clear(self, start: complex, end: complex) -> bool:
        """Whether every cell that the straight line enters is walkable."""
        x, y = int(start.real), int(start.imag)
        dx, dy = end.real - start.real, end.imag - start.imag
        step_x, step_y = (1 if dx > 0 else -1), (1 if dy > 0 else -1)
        # The share of the line that one cell takes, and the share at which the next begins.
        per_x, per_y = 1 / (abs(dx) or 1e-12), 1 / (abs(dy) or 1e-12)
        next_x = abs(x + (dx > 0) - start.real) * per_x if dx else math.inf
        next_y = abs(y + (dy > 0) - start.imag) * per_y if dy else math.inf
        rows = self._rows
        for _ in range(abs(int(end.real) - x) + abs(int(end.imag) - y)):
            if next_x < next_y:
                x += step_x
                next_x += per_x
            else:
                y += step_y
                next_y += per_y
            if not rows[y][x]:
                return False
        return True

    def can_approach(self, start: complex, goal: complex, reach: float) -> bool:
        """Whether walking straight at the goal brings one within reach of it."""
        distance = abs(goal - start)
        return distance <= reach or self.is_clear(start, goal + (start - goal) * reach / distance)

    def waypoint(self, start: complex, goal: complex, reach: float) -> complex | None:
        """Where to walk straight to next, or None if one can get no nearer."""
        if self.can_approach(start, goal, reach):
            return goal
        if reach < 1:  # goals in one cell share their routes
            goal, reach = complex(int(goal.real) + 0.5, int(goal.imag) + 0.5), 0
        following = self._routes(goal, reach)
        node = self.lattice.nodes.item(int(start.imag), int(start.real))
        route = [node]
        while len(route) <= _LOOK_AHEAD[0] and (node := following[node]) >= 0:
            route.append(node)
        for steps in _LOOK_AHEAD:
            point = self.lattice.centres.item(route[min(steps, len(route) - 1)])
            if point != start and self.is_clear(start, point):
                return point
        return None

    def distance(self, start: complex, end: complex) -> float:
        """The length of the walk, or 0 if there is no way."""
        if not self.walkable[int(end.imag), int(end.real)]:
            return 0
        here = self.free_spot(start)
        walked = abs(here - start)
        while here != end:
            point = self.waypoint(here, end, 0)
            if point is None:
                return 0
            walked, here = walked + abs(point - here), point
        return walked

    def free_spot(self, point: complex) -> complex:
        """The nearest walkable point, on the same cliff level if there is one close by."""
        cell = int(point.imag), int(point.real)
        if self.walkable[cell]:
            return point
        lattice, level = self.lattice, self.terrain.level
        cost = abs(lattice.centres - point) + 4 * (level[lattice.y, lattice.x] != level[cell])
        return lattice.centres.item(np.where(self._free, cost, np.inf).argmin())

    @cached_property
    def _free(self) -> np.ndarray:
        return self.walkable[self.lattice.y, self.lattice.x]

    @cached_property
    def _graph(self) -> object:
        touched, lengths, firsts = self.lattice.edges
        costs = lengths + _WALL * ~self._free[touched].all(axis=0)
        return scipy.sparse.csr_array((costs, touched[1], firsts), shape=(len(self._free),) * 2)

    def _find_routes(self, goal: complex, reach: float) -> memoryview:
        """For each node, the next on the shortest way to the goal; negative at the end."""
        distances = abs(self.lattice.centres - goal)
        ends = np.flatnonzero(distances <= max(reach, distances.min()))
        _, following, _ = scipy.sparse.csgraph.dijkstra(
            self._graph, indices=ends, min_only=True, return_predecessors=True
        )
        return following.data
