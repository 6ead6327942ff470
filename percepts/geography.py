"""The map, and what covers it."""

from collections.abc import Iterator

from ..proto import percepts_pb2 as percepts
from ..proto.terms import Row
from ..world import building_sites
from ..world.table import Array
from ..world.terrain.grid_operations import Mask, fitting
from ..world.terrain.walls import ramp_wall
from ..world.units import NOBODY
from ..world.world import World
from .facts import NO_FACTS, Facts
from .providers import fixed_percept, global_percept

SITE_SIDE = 2


def _even_cells(mask: Mask) -> tuple[Array, Array]:
    ys, xs = mask[::2, ::2].nonzero()
    return 2 * xs, 2 * ys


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


@fixed_percept(percepts.WallSite)
def wall_site(world: World) -> list[Row]:
    return [*ramp_wall(world.terrain)]


@global_percept(percepts.LastSeen)
def last_seen(world: World) -> Facts:
    xs, ys = world.terrain.lookouts.T
    return Facts(xs, ys, world.last_sight[ys, xs])


@global_percept(percepts.Creep)
def creep(world: World) -> Facts:
    return Facts(*_even_cells(world.creep))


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


def _open_sites(world: World) -> tuple[Array, Array, Array]:
    """X, Y and the region."""
    free = world.terrain.buildable & ~building_sites.occupied(world) & world.sight
    xs, ys = _even_cells(fitting(free if world.race == "zerg" else free & ~world.creep, SITE_SIDE))
    return xs, ys, world.terrain.regions_at(xs, ys)


@global_percept(percepts.ConstructionSite)
def construction_site(world: World) -> Facts:
    return Facts(*_open_sites(world)) if world.race == "terran" else NO_FACTS


@global_percept(percepts.RacialConstructionSite)
def racial_construction_site(world: World) -> Facts:
    if world.race == "terran":
        return NO_FACTS
    is_zerg, (xs, ys, regions) = world.race == "zerg", _open_sites(world)
    supported = (
        fitting(world.creep, SITE_SIDE) if is_zerg else building_sites.powered(world, SITE_SIDE)
    )
    return Facts(xs, ys, regions, supported[ys, xs])
