"""The map, and what covers it."""

from collections.abc import Iterator

import numpy as np

from ..proto import percepts_pb2 as percepts
from ..proto.terms import Row
from ..world import sites
from ..world.terrain.grids import Mask, fitting
from ..world.units import NOBODY
from ..world.world import World
from .providers import fixed_percept, global_percept

SITE_SIDE = 2


def _even_cells(mask: Mask) -> list[list[int]]:
    return (np.argwhere(mask[::2, ::2])[:, ::-1] * 2).tolist()


@fixed_percept(percepts.Map)
def map_size(world: World) -> Iterator[Row]:
    yield (world.game_info.map_name, world.terrain.width, world.terrain.height)


@fixed_percept(percepts.EnemyStart)
def enemy_start(world: World) -> Iterator[Row]:
    return ((int(x), int(y)) for x, y in world.terrain.enemy_starts)


@fixed_percept(percepts.Base)
def base(world: World) -> Iterator[Row]:
    terrain = world.terrain
    for site in terrain.bases:
        x, y = site.centre
        is_start = site.centre in (terrain.own_start, *terrain.enemy_starts)
        yield (
            is_start,
            len(site.fields),
            len(site.geysers),
            int(x),
            int(y),
            terrain.region_at(x, y),
        )


@fixed_percept(percepts.Region)
def region(world: World) -> Iterator[Row]:
    return ((r.id, *r.centre, r.level, r.neighbours) for r in world.terrain.regions)


@fixed_percept(percepts.Chokepoint)
def chokepoint(world: World) -> Iterator[Row]:
    return ((*c.ends[0], *c.ends[1], *c.regions) for c in world.terrain.chokepoints)


@fixed_percept(percepts.Ramp)
def ramp(world: World) -> Iterator[Row]:
    region_at = world.terrain.region_at
    return (
        (*r.top, *r.bottom, region_at(*r.top), region_at(*r.bottom)) for r in world.terrain.ramps
    )


@global_percept(percepts.LastSeen)
def last_seen(world: World) -> Iterator[Row]:
    points = world.terrain.lookouts
    loops = world.last_sight[points[:, 1], points[:, 0]]
    return map(tuple, np.column_stack([points, loops]).tolist())


@global_percept(percepts.Creep)
def creep(world: World) -> Iterator[Row]:
    return map(tuple, _even_cells(world.creep))


@global_percept(percepts.Power)
def power(world: World) -> Iterator[Row]:
    sources = world.observation.raw_data.player.power_sources
    for source in sorted(sources, key=lambda source: (source.pos.x, source.pos.y, source.tag)):
        unit = world.roster.by_tag.get(source.tag)
        yield (
            unit.id if unit else NOBODY,
            int(source.pos.x),
            int(source.pos.y),
            int(source.radius),
        )


def _open_sites(world: World) -> list[list[int]]:
    free = world.terrain.buildable & ~sites.occupied(world) & world.sight()
    return _even_cells(fitting(free if world.race == "zerg" else free & ~world.creep, SITE_SIDE))


@global_percept(percepts.ConstructionSite)
def construction_site(world: World) -> Iterator[Row]:
    if world.race == "terran":
        yield from ((x, y, world.terrain.region_at(x, y)) for x, y in _open_sites(world))


@global_percept(percepts.RacialConstructionSite)
def racial_construction_site(world: World) -> Iterator[Row]:
    if world.race != "terran":
        is_zerg = world.race == "zerg"
        supported = fitting(world.creep, SITE_SIDE) if is_zerg else sites.powered(world, SITE_SIDE)
        for x, y in _open_sites(world):
            yield (x, y, world.terrain.region_at(x, y), bool(supported[y, x]))
