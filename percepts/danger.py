"""Where it is dangerous, and where each unit can go instead."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

import numpy as np

from ..proto import percepts_pb2 as percepts
from ..proto.terms import Row
from ..world.danger import DangerMap
from ..world.firepower import LAYERS, Layer
from ..world.table import Ids, read
from ..world.units import Units
from ..world.world import World, changes_each_frame
from .enemies import effects
from .facts import NO_FACTS, Facts
from .providers import global_percept, local_percept
from .shared_columns import rounded_up

MOST_GOALS = 8  # each costs a search of the map in each frame
# The spells that do harm, and whether they do it in the air too.
_HARMFUL = {
    "psionicStorm": True,
    "corrosiveBile": True,
    "nuke": True,
    "lurkerSpines": False,
    "liberationZone": False,
}


@global_percept(percepts.Danger)
def danger(world: World) -> Facts:
    ground, air = (_danger_map(world, layer) for layer in LAYERS)
    points = np.flatnonzero(ground.damage + air.damage)
    return Facts(*ground.cells(points), *(rounded_up(m.damage[points]) for m in (ground, air)))


@local_percept(percepts.SafePlace)
def safe_place(world: World, units: Units) -> Facts:
    found = []
    for dangers, ids, points in _by_layer(world, units.ids):
        if (exposed := dangers.damage[points] > 0).any():
            safe = dangers.safe_places(points[exposed])
            found.append((*dangers.cells(safe[safe >= 0]), ids[exposed][safe >= 0]))
    return Facts(*map(np.concatenate, zip(*found, strict=True))) if found else NO_FACTS


@local_percept(percepts.Waypoint)
def waypoint(world: World, units: Units) -> Iterator[Row]:
    travellers: dict[tuple[int, int], list[int]] = defaultdict(list)
    for id_, route in world.routes.items():
        travellers[route.goal] += [id_] * (id_ in units)
    for (x, y), some in islice(travellers.items(), MOST_GOALS):
        for dangers, ids, points in _by_layer(world, np.array(some, np.intp)):
            ahead = dangers.waypoints(points, int(dangers.points(np.array(x), np.array(y))))
            xs, ys = np.where(ahead < 0, [[x], [y]], dangers.cells(ahead)).tolist()
            yield from ((x, y, *each) for each in zip(xs, ys, ids.tolist(), strict=True))


def _by_layer(world: World, ids: Ids) -> Iterator[tuple[DangerMap, Ids, Ids]]:
    """The map of each layer that has units, those units, and their points on it."""
    table = world.table
    flying = read("is_flying", table.raws[ids], bool)
    for layer, some in zip(LAYERS, (ids[~flying], ids[flying]), strict=True):
        if len(some):
            dangers = _danger_map(world, layer)
            yield dangers, some, dangers.points(table.x[some], table.y[some])


@changes_each_frame
def _danger_map(world: World, layer: Layer) -> DangerMap:
    spells = [
        (x, y, radius)
        for name, hostile, x, y, radius in effects(world)
        if hostile and name in _HARMFUL and (layer == "ground" or _HARMFUL[name])
    ]
    return DangerMap(world, layer, spells)
