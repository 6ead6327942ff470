"""Gives a joined game a scenario's units and money, by the API's debug requests alone."""

import math

import numpy as np
from s2clientprotocol import common_pb2, debug_pb2, raw_pb2, sc2api_pb2

from ...connector.game.game import Game
from ...connector.game.link import RequestError
from ...world.catalog import Catalog
from ...world.terrain.grid_operations import decode
from .model import Scenario, Units

_GIFT = 5000  # what one cheat gives


async def prepare(game: Game, scenario: Scenario) -> None:
    """Takes one frame of game time, if there is anything to do."""
    if not (scenario.units or scenario.remove or {"minerals", "gas"} & scenario.model_fields_set):
        return
    data, info = await game.data(), await game.info()
    catalog, seen = Catalog(data), (await game.observe()).observation
    me = seen.player_common.player_id
    own = [unit for unit in seen.raw_data.units if unit.alliance == raw_pb2.Self]
    own.sort(key=lambda unit: unit.tag)
    kinds = {unit.tag: catalog.kinds(catalog.unit_type(unit.unit_type)) for unit in own}
    home = next((u for u in own if "townHall" in catalog.unit_type(u.unit_type).traits), own[0])
    type_ids = {unit.name: unit.unit_id for unit in data.units}
    ids = {unit.atom: type_ids.get(unit.name) for unit in catalog.tree.types()}
    enemy = min(player.player_id for player in info.player_info if player.player_id != me)

    for index, units in enumerate(scenario.units):
        point = _place(units, complex(home.pos.x, home.pos.y), info, catalog)
        try:
            if point is None:
                raise RequestError("the place is off the map")
            if not ids[units.type]:
                raise RequestError("the game has no such type")
            wish = debug_pb2.DebugCreateUnit(
                unit_type=ids[units.type],
                owner=me if units.side == "own" else enemy,
                pos=common_pb2.Point2D(x=point.real, y=point.imag),
                quantity=units.count,
            )
            await game.debug(debug_pb2.DebugCommand(create_unit=wish))
        except RequestError as error:
            message = f"cannot create {units.type}: {error}"
            raise scenario.mistake(message, "change this table", "units", index) from None
    if doomed := [tag for tag, each in kinds.items() if not {*each}.isdisjoint(scenario.remove)]:
        await game.debug(debug_pb2.DebugCommand(kill_unit=debug_pb2.DebugKillUnit(tag=doomed)))
    purse, (minerals, gas, *_) = seen.player_common, game.withheld  # a recording may have left some
    game.withheld = (
        minerals + await _grant(game, debug_pb2.minerals, purse.minerals, scenario.minerals),
        gas + await _grant(game, debug_pb2.gas, purse.vespene, scenario.gas),
    )
    await game.observe()  # a real-time game has run on, and the frame must count from now
    await game.advance()


async def _grant(
    game: Game, cheat: debug_pb2.DebugGameState.ValueType, held: int, wanted: int | None
) -> int:
    """Cheats give money in lumps. Returns how much too much the player then has."""
    if wanted is None:
        return 0
    gifts = max(0, math.ceil((wanted - held) / _GIFT))
    for _ in range(gifts):
        await game.debug(debug_pb2.DebugCommand(game_state=cheat))
    return held + gifts * _GIFT - wanted


def _place(
    units: Units, home: complex, info: sc2api_pb2.ResponseGameInfo, catalog: Catalog
) -> complex | None:
    """Ground units go to the nearest open cell, so that a scenario suits any map."""
    raw = info.start_raw
    starts = [complex(*start) for start in sorted((p.x, p.y) for p in raw.start_locations)]
    away = max(starts, key=lambda start: abs(start - home))
    anchors = {"home": home, "centre": (home + away) / 2, "enemy": away}
    anchor = complex(*units.at) if units.at else anchors[units.near]
    point = anchor + complex(units.ahead, units.aside) * (away - home) / abs(away - home)
    if not (0 <= point.real < raw.map_size.x and 0 <= point.imag < raw.map_size.y):
        return None
    unit = next(unit for unit in catalog.tree.types() if unit.atom == units.type)
    if not unit.traits.isdisjoint({"flies", "building"}):
        return point
    rows, columns = np.nonzero(decode(raw.pathing_grid))
    cells = columns + 0.5 + 1j * (rows + 0.5)
    return cells.item(abs(cells - point).argmin())
