"""Answers about the map and a player's units. They go by what the player knows."""

from contextlib import suppress

import numpy as np
from s2clientprotocol import common_pb2, query_pb2, raw_pb2

from . import construction
from .abilities import SMART, check_affordable, check_usable, repertoire
from .ground import snapped
from .player import Refused, Result, require
from .rules import TREE, ability_id, is_simulated, type_id, verbs
from .state import ADDON, State

_BUILDS = {
    ability_id(link): ability
    for link, ability in TREE.abilities.items()
    if ability.atom in ("build", "buildAddon") and is_simulated(ability)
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
            for owner, start in enumerate(terrain.starts, 1)
            if owner != player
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
        start = state.units.at(slot)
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
    centre = snapped(unit, point + ADDON if ability.atom == "buildAddon" else point)
    construction.check_site(state, player, unit, centre, known=True)
    if not free:
        state.players[player].check_funds(TREE.price(ability, unit))


def _list_abilities(
    state: State, slot: int, entry: query_pb2.ResponseQueryAvailableAbilities, *, free: bool
) -> None:
    unit = state.units.type(slot)
    entry.unit_type_id = type_id(unit.name)
    for ability in dict.fromkeys(repertoire(unit).values()):
        with suppress(Refused):
            check_usable(state, slot, ability)
            if not free:
                check_affordable(state, slot, ability)
            needs_point = ability.target in ("point", "pointOrUnit")
            entry.abilities.add(ability_id=ability_id(ability.link), requires_point=needs_point)
    if verbs(unit).keys() & {"move", "rally"}:
        entry.abilities.add(ability_id=SMART, requires_point=True)
