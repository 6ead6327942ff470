"""Answers about the map and a player's units. They go by what the player knows."""

from contextlib import suppress
from itertools import chain

import numpy as np
from s2clientprotocol import common_pb2, query_pb2, raw_pb2

from ..data.arrays import FLIES, ability_id, type_id, verbs
from ..data.rulebook import TREE, is_simulated
from ..orders.abilities import SMART, abilities_by_id, check_affordable, check_usable
from ..state.player import Refused, Result, require
from ..state.state import ADDON, State
from ..systems.sites import check_site, check_warp_site
from ..terrain.ground import snapped

_BUILDS = {
    ability_id(link): ability
    for link, ability in TREE.abilities.items()
    if ability.atom in ("build", "buildAddon", "land", "root", "warpIn", "autoTurret")
    and is_simulated(ability)
}


def image(grid: np.ndarray) -> common_pb2.ImageData:
    is_mask = grid.dtype == bool
    return common_pb2.ImageData(
        bits_per_pixel=1 if is_mask else 8,
        size=common_pb2.Size2DI(x=grid.shape[1], y=grid.shape[0]),
        data=(np.packbits(grid) if is_mask else grid).tobytes(),
    )


def start_raw(state: State, player: int) -> raw_pb2.StartRaw:
    terrain = state.map
    height = image(terrain.height)
    p0, p1 = (common_pb2.PointI(x=int(p.real), y=int(p.imag)) for p in terrain.playable)
    return raw_pb2.StartRaw(
        map_size=height.size,
        terrain_height=height,
        pathing_grid=image(state.known_ground(player).walkable),
        placement_grid=image(terrain.placeable),
        playable_area=common_pb2.RectangleI(p0=p0, p1=p1),
        start_locations=[
            common_pb2.Point2D(x=start.real, y=start.imag)
            # Sorted, so that on a larger map the order does not give the enemy's away.
            for start in sorted(terrain.starts, key=lambda start: (start.real, start.imag))
            if start != terrain.starts[player - 1]
        ],
    )


def answer(state: State, player: int, request: query_pb2.RequestQuery) -> query_pb2.ResponseQuery:
    response = query_pb2.ResponseQuery()
    free = request.ignore_resource_requirements
    for walk in request.pathing:
        response.pathing.add(distance=_distance(state, player, walk))
    for site in request.placements:
        try:
            _check_placement(state, player, site, free=free)
            response.placements.add(result=Result.Success)
        except Refused as refusal:
            response.placements.add(result=refusal.result)
    for unit in request.abilities:
        entry = response.abilities.add(unit_tag=unit.unit_tag)
        slot = state.visions[player].find(unit.unit_tag)
        if state.units.owner[slot] == player:
            _list_abilities(state, slot, entry, free=free)
    return response


def _distance(state: State, player: int, walk: query_pb2.RequestQueryPathing) -> float:
    start, end = (complex(point.x, point.y) for point in (walk.start_pos, walk.end_pos))
    if walk.HasField("unit_tag"):
        slot = state.visions[player].find(walk.unit_tag)
        if not slot:
            return 0
        start = state.visions[player].place(slot)
        if FLIES[state.units.kind[slot]] and state.visions[player].sees(slot):
            return abs(end - start) if state.map.contains(end) else 0
    if not (state.map.contains(start) and state.map.contains(end)):
        return 0
    return state.known_ground(player).distance(start, end)


def _check_placement(
    state: State, player: int, site: query_pb2.RequestQueryBuildingPlacement, *, free: bool
) -> None:
    require(site.ability_id in _BUILDS, Result.NotSupported)
    ability = _BUILDS[site.ability_id]
    unit, point = TREE.units[ability.makes], complex(site.target_pos.x, site.target_pos.y)
    require(state.map.contains(point), Result.CantBuildLocationInvalid)
    if ability.atom == "warpIn":
        check_warp_site(state, player, point)
    else:
        centre = snapped(unit, point + ADDON if ability.atom == "buildAddon" else point)
        check_site(state, player, unit, centre, known=True)
    if not free:
        builder = next(other for other in TREE.units.values() if ability.link in other.abilities)
        state.players[player].check_funds(state.players[player].price(TREE.price(ability, builder)))


def _list_abilities(
    state: State, slot: int, entry: query_pb2.ResponseQueryAvailableAbilities, *, free: bool
) -> None:
    unit = state.units.type(slot)
    entry.unit_type_id = type_id(unit.name)
    if state.units.carrier[slot]:
        return
    for ability in dict.fromkeys(chain(*abilities_by_id(unit).values())):
        with suppress(Refused):
            check_usable(state, slot, ability)
            if not free:
                check_affordable(state, slot, ability)
            needs_point = ability.target in ("point", "pointOrUnit")
            entry.abilities.add(ability_id=ability_id(ability.link), requires_point=needs_point)
    if verbs(unit).keys() & {"move", "rally", "attack"}:
        entry.abilities.add(ability_id=SMART, requires_point=True)
