"""Answers about the map and a player's units. They go by what the player knows."""

import numpy as np
from s2clientprotocol import common_pb2, query_pb2, raw_pb2

from ..compiler.functions import compiled, exported
from ..data.arrays import ABILITIES, SMART, Verb, ability_id
from ..data.rows import POINT, POINT_OR_UNIT
from ..orders.abilities import check_affordable, check_usable
from ..orders.targets import needs_site
from ..state.ground import CLOSED, renew_ground
from ..state.life import ADDON
from ..state.player import Result, check_funds
from ..state.unit import Unit
from ..state.vision import find, known_place, sees
from ..state.world import MOST_UNITS, Output, World, contains
from ..systems.routes import distance
from ..systems.sites import check_site, check_warp_site
from ..terrain.geometry import length, snapped
from ..terrain.maps import Map
from .wire import begin, end, fields_of, put_int, written

_QUERY, _ENTRY, _ABILITY = map(
    fields_of,
    (
        query_pb2.ResponseQuery,
        query_pb2.ResponseQueryAvailableAbilities,
        common_pb2.AvailableAbility,
    ),
)
# Of abilities with one id, the tech tree's come first.
_BY_ID = {ability_id(each.link): index for index, each in [*enumerate(ABILITIES)][:0:-1]}


def image(grid: np.ndarray) -> common_pb2.ImageData:
    is_mask = grid.dtype == bool
    return common_pb2.ImageData(
        bits_per_pixel=1 if is_mask else 8,
        size=common_pb2.Size2DI(x=grid.shape[1], y=grid.shape[0]),
        data=(np.packbits(grid) if is_mask else grid).tobytes(),
    )


def other_starts(terrain: Map, player: int) -> list[complex]:
    """Sorted, so that on a larger map the order does not give the enemy's away."""
    others = (start for start in terrain.starts if start != terrain.starts[player - 1])
    return sorted(others, key=lambda start: (start.real, start.imag))


def start_raw(world: World, terrain: Map, player: int) -> raw_pb2.StartRaw:
    renew_ground(world, player)
    cells = world.scratch.field("grounds")["cells"][player, 0, : world.height, : world.width]
    height = image(terrain.height)
    p0, p1 = (common_pb2.PointI(x=int(p.real), y=int(p.imag)) for p in terrain.playable)
    return raw_pb2.StartRaw(
        map_size=height.size,
        terrain_height=height,
        pathing_grid=image(cells & CLOSED == 0),
        placement_grid=image(terrain.placeable),
        playable_area=common_pb2.RectangleI(p0=p0, p1=p1),
        start_locations=[
            common_pb2.Point2D(x=at.real, y=at.imag) for at in other_starts(terrain, player)
        ],
    )


def answer(world: World, player: int, request: query_pb2.RequestQuery) -> query_pb2.ResponseQuery:
    response, free = query_pb2.ResponseQuery(), request.ignore_resource_requirements
    tags = [unit.unit_tag for unit in request.abilities]
    for first in range(0, len(tags), MOST_UNITS):
        asked = tags[first : first + MOST_UNITS]
        world.scratch.asked[: len(asked)] = asked
        _write_abilities(world, player, len(asked), free)
        response.MergeFromString(written(world))
    for walk in request.pathing:
        start, goal = (complex(point.x, point.y) for point in (walk.start_pos, walk.end_pos))
        walker = walk.unit_tag if walk.HasField("unit_tag") else -1
        response.pathing.add(distance=walking_distance(world, player, walker, start, goal))
    for site in request.placements:
        point = complex(site.target_pos.x, site.target_pos.y)
        refusal = _check_placement(world, player, _BY_ID.get(site.ability_id, 0), point, free)
        response.placements.add(result=refusal or Result.Success)
    return response


def first_site(world: World, player: int, ability: int, points: np.ndarray) -> complex | None:
    """The first of the points where the ability with this id can be placed, whatever it costs."""
    for point in points.tolist():
        if not _check_placement(world, player, _BY_ID[ability], point, True):
            return point
    return None


@exported
def walking_distance(world: World, player: int, tag: int, start: complex, goal: complex) -> float:
    """From the unit with this tag, unless that is -1. It is 0 if there is no way."""
    if tag != -1:
        unit = world.units[find(world, player, tag)]
        start = known_place(unit, player) if unit.slot else -1 + 0j
        if unit.flies and sees(unit, player) and contains(world, goal):
            return length(goal - start)
    is_on_map = contains(world, start) and contains(world, goal)
    return distance(world, player, start, goal) if is_on_map else 0.0


@exported
def _check_placement(world: World, player: int, index: int, point: complex, free: bool) -> int:
    ability = world.rules.abilities[index]
    row = world.rules.kinds[ability.product]
    if not (needs_site(world, ability) or ability.verb == Verb.warpIn):
        return Result.NotSupported
    if not contains(world, point):
        return Result.CantBuildLocationInvalid
    if ability.verb == Verb.warpIn:
        refusal = check_warp_site(world, player, point)
    else:
        centre = snapped(point + ADDON * (ability.verb == Verb.buildAddon), row.width, row.height)
        refusal = check_site(world, player, ability.product, centre, True)
    if refusal or free:
        return refusal
    for kind in world.rules.kinds:
        for offer in kind.offers[: kind.offer_count]:
            if offer.ability == index:
                return check_funds(world.players[player], offer.minerals, offer.gas)
    return 0


@exported
def _write_abilities(world: World, player: int, count: int, free: bool) -> None:
    """A `ResponseQuery` for the tags that were asked about, as the output."""
    out = world.scratch.output
    out.size = 0
    for tag in world.scratch.asked[:count]:
        start, unit = begin(out, _QUERY.abilities), world.units[find(world, player, tag)]
        put_int(out, _ENTRY.unit_tag, tag)
        if unit.owner == player:
            put_int(out, _ENTRY.unit_type_id, world.rules.kinds[unit.kind].type_id)
            if not unit.carrier:
                _put_abilities(world, out, unit, free)
        end(out, start)


@compiled
def _put_abilities(world: World, out: Output, unit: Unit, free: bool) -> None:
    row = world.rules.kinds[unit.kind]
    for offer in row.offers[: row.offer_count]:
        if not check_usable(world, unit, offer.ability, False) and (
            free or not check_affordable(world, unit, offer)
        ):
            ability = world.rules.abilities[offer.ability]
            _put_ability(out, ability.id, ability.target in (POINT, POINT_OR_UNIT))
    if row.able[Verb.move] or row.able[Verb.rally] or row.able[Verb.attack]:
        _put_ability(out, SMART, True)


@compiled
def _put_ability(out: Output, id_: int, needs_point: bool) -> None:
    start = begin(out, _ENTRY.abilities)
    put_int(out, _ABILITY.ability_id, id_)
    put_int(out, _ABILITY.requires_point, needs_point)
    end(out, start)
