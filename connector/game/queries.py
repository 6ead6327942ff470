"""What the connector asks the game during a frame, in as few requests as can be."""

import math
from collections.abc import Iterable

from s2clientprotocol import common_pb2, query_pb2

from ...actions.corrections_from_game import Corrections
from ...actions.dispatch import Dispatcher
from ...ontology.model import Ability, UnitType
from ...world.commands import Failure
from ...world.terrain.grid_operations import centre_of
from ...world.units import Point, Unit, Units
from ...world.world import World
from .game import Game

DETOUR = 3.5  # clears the largest building
_AROUND = [
    (DETOUR * math.cos(k * math.pi / 4), DETOUR * math.sin(k * math.pi / 4)) for k in range(8)
]


async def ask_for_percepts(
    game: Game, world: World, subscribers: Iterable[Unit], paths: dict[Unit, tuple[int, int]]
) -> None:
    """Fills in `usable` for its subscribers and for warp gates, and `path` for those who asked."""
    units = Units.of((*subscribers, *world.own_of(_is_warp_gate).values()))
    if not units and not paths:
        return
    # Ignoring resource requirements would ignore cooldowns too.
    request = query_pb2.RequestQuery(ignore_resource_requirements=False)
    for unit in units.values():
        unit.usable = ()
    listed = units.ids[world.table.visible[units.ids]]
    by_tag = dict(zip(world.table.tag[listed].tolist(), units.at(listed), strict=True))
    for tag in by_tag:
        request.abilities.add().unit_tag = tag
    request.pathing.extend(_walk(world, unit, centre_of(*cell)) for unit, cell in paths.items())
    response = await game.query(request)
    answers: dict[bytes, tuple[Ability, ...]] = {}  # most units get the same as others
    for answer in response.abilities[:]:
        if unit := by_tag.get(answer.unit_tag):
            answer.ClearField("unit_tag")
            if (text := answer.SerializeToString()) not in answers:
                answers[text] = tuple(world.catalog.ability(a.ability_id) for a in answer.abilities)
            unit.usable = answers[text]
    distances = {unit: each.distance for unit, each in zip(paths, response.pathing, strict=False)}
    # The game answers 0 for no path, as it does for an end inside a building.
    blocked = {unit: centre_of(*cell) for unit, cell in paths.items() if not distances.get(unit)}
    distances |= await _distances_beside(game, world, blocked)
    for unit, cell in paths.items():
        arrived = (int(unit.x), int(unit.y)) == cell
        unit.path = (*cell, 0 if arrived else round(distances[unit]))


def _is_warp_gate(form: UnitType) -> bool:
    return form.atom == "warpGate"


async def _distances_beside(game: Game, world: World, ends: dict[Unit, Point]) -> dict[Unit, float]:
    """To the nearest open point beside each end, or -1. They are tried in turn: each is costly."""
    distances = dict.fromkeys(ends, -1.0)
    untried = {u: sorted(_around(world, end), key=u.distance_to) for u, end in ends.items()}
    while untried := {u: rest for u, rest in untried.items() if rest and distances[u] < 0}:
        walks = [_walk(world, unit, points.pop(0)) for unit, points in untried.items()]
        response = await game.query(query_pb2.RequestQuery(pathing=walks))
        answers = zip(untried, response.pathing, strict=False)
        distances |= {unit: each.distance + DETOUR for unit, each in answers if each.distance}
    return distances


def _walk(world: World, unit: Unit, end: Point) -> query_pb2.RequestQueryPathing:
    query = query_pb2.RequestQueryPathing(end_pos=common_pb2.Point2D(x=end[0], y=end[1]))
    if unit.visible and unit.type.speed:
        query.unit_tag = unit.tag
    else:
        query.start_pos.x, query.start_pos.y = [unit.point, *_around(world, unit.point)][-1]
    return query


async def ask_for_corrections(game: Game, world: World, corrections: Corrections) -> None:
    for units, costs_counted in zip(corrections.questions(), (False, True), strict=True):
        if not units:
            continue
        request = query_pb2.RequestQuery(ignore_resource_requirements=not costs_counted)
        for unit in units:
            request.abilities.add(unit_tag=unit.tag)
        answers = {answer.unit_tag: answer for answer in (await game.query(request)).abilities}
        for unit in (unit for unit in units if unit.tag in answers):
            ids = sorted(ability.ability_id for ability in answers[unit.tag].abilities)
            corrections.learn(unit, map(world.catalog.ability, ids), costs_counted)


async def ask_for_grid(game: Game, world: World) -> None:
    if world.grid_is_stale and (start_raw := await game.grids()):
        world.renew_grid(start_raw)


async def ask_for_sites(game: Game, dispatcher: Dispatcher) -> list[Failure]:
    """Returns the commands for which the game allows none."""
    if not (placements := dispatcher.site_queries()):
        return []
    query = query_pb2.RequestQuery(placements=placements, ignore_resource_requirements=True)
    return dispatcher.settle_sites((await game.query(query)).placements)


def _around(world: World, end: Point) -> list[Point]:
    """The open points around one, on its level."""
    terrain = world.terrain
    level = int(terrain.elevation[int(end[1]), int(end[0])])
    around = [(end[0] + dx, end[1] + dy) for dx, dy in _AROUND]
    return [
        (x, y)
        for x, y in around
        if terrain.contains(x, y)
        and terrain.walkable[int(y), int(x)]
        and abs(int(terrain.elevation[int(y), int(x)]) - level) < 4
    ]
