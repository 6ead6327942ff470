"""Gives a joined game a scenario's units and money, by the API's debug requests alone."""

import math
from collections.abc import Iterable

from s2clientprotocol import debug_pb2, raw_pb2, sc2api_pb2

from ...connector.game.game import Game
from ...connector.game.link import RequestError
from ...connector.game.options import STEP
from ...ontology.model import HEALER
from ...ontology.techtree import shipped_type
from ...world.catalog import Catalog
from .model import Scenario
from .placement import groups

_GIFT = 5000  # what one cheat gives
# SMAC's maps have passive copies of their types, one of which they misspell.
_PASSIVE, _MISSPELT = "_RL", {"Colosus_RL": "Colossus_RL"}


async def prepare(game: Game, scenario: Scenario, seed: int) -> None:
    """Takes one frame of game time if there is anything to do, and up to three to find an enemy."""
    has_units = scenario.units or scenario.random_units
    if not (has_units or scenario.remove or {"minerals", "gas"} & scenario.model_fields_set):
        return
    has_fog = "reveal" not in game.cheats and (not scenario.terrain or scenario.terrain.fog)
    must_reveal = has_fog and (scenario.enemy_attacks or scenario.end == "army")
    if must_reveal:
        await _switch(game, debug_pb2.show_map)
        await game.advance()
    opening = await Opening.of(game, scenario, await game.data())
    await opening.create(seed)
    await opening.remove(
        unit
        for unit in opening.earlier
        if unit.alliance == raw_pb2.Self and {*opening.kinds(unit)} & {*scenario.remove}
    )
    purse, (minerals, gas, *_) = opening.purse, game.withheld  # a recording may have left some
    game.withheld = (
        minerals + await _grant(game, debug_pb2.minerals, purse.minerals, scenario.minerals),
        gas + await _grant(game, debug_pb2.gas, purse.vespene, scenario.gas),
    )
    armies = await opening.begin()
    if scenario.end == "army":
        game.armies = [{u.tag for u in army if opening.atom(u) != HEALER} for army in armies]
    if must_reveal:
        await _switch(game, debug_pb2.show_map)
    if must_reveal or scenario.enemy_attacks:
        await game.advance()
    if scenario.enemy_attacks:  # only now that the enemy has its orders
        await _switch(game, debug_pb2.control_enemy)


class Opening:
    """The making of a scenario's armies."""

    def __init__(
        self,
        game: Game,
        scenario: Scenario,
        data: sc2api_pb2.ResponseData,
        info: sc2api_pb2.ResponseGameInfo,
        seen: sc2api_pb2.Observation,
    ) -> None:
        self._game, self._scenario, self.catalog = game, scenario, Catalog(data)
        self.ground, self.purse, me = (
            info.start_raw,
            seen.player_common,
            seen.player_common.player_id,
        )
        enemy = min(player.player_id for player in info.player_info if player.player_id != me)
        self._owners = {"own": me, "enemy": enemy}
        self.earlier = sorted(seen.raw_data.units, key=lambda unit: unit.tag)
        self._home = self._find_home()
        self._ids = {side: self._type_ids(data, side) for side in self._owners}
        self._atoms = {id_: atom for ids in self._ids.values() for atom, id_ in ids.items()}

    @staticmethod
    async def of(game: Game, scenario: Scenario, data: sc2api_pb2.ResponseData) -> "Opening":
        return Opening(game, scenario, data, await game.info(), (await game.observe()).observation)

    def atom(self, unit: raw_pb2.Unit) -> str | None:
        """Its type, if that is one of the scenario's."""
        return self._atoms.get(unit.unit_type)

    def kinds(self, unit: raw_pb2.Unit) -> tuple[str, ...]:
        return self.catalog.kinds(self.catalog.unit_type(unit.unit_type))

    async def create(self, seed: int) -> None:
        for group in groups(self._scenario, seed, self._home, self.ground):
            try:
                if not (type_id := self._ids[group.side][group.type]):
                    raise RequestError("the game has no such type")
                await self._game.debug(group.creation(type_id, self._owners[group.side]))
            except RequestError as error:
                raise group.mistake(self._scenario, str(error)) from None
        if self._scenario.enemy_attacks:
            await _switch(self._game, debug_pb2.control_enemy)

    async def remove(self, units: Iterable[raw_pb2.Unit]) -> None:
        if tags := [unit.tag for unit in units]:
            kill = debug_pb2.DebugKillUnit(tag=tags)
            await self._game.debug(debug_pb2.DebugCommand(kill_unit=kill))

    async def begin(self, loops: int = STEP) -> list[list[raw_pb2.Unit]]:
        """Plays on, and sends the enemy off. Gives the own new units, and the enemy's."""
        await self._game.observe()  # a real-time game has run on, and the frame must count from now
        units = (await self._game.advance(loops)).observation.raw_data.units
        old = {unit.tag for unit in self.earlier}
        new = sorted((u for u in units if u.tag not in old and self.atom(u)), key=lambda u: u.tag)
        armies = [[u for u in new if u.alliance == side] for side in (raw_pb2.Self, raw_pb2.Enemy)]
        if self._scenario.enemy_attacks:
            request = sc2api_pb2.RequestAction()
            order = request.actions.add().action_raw.unit_command
            order.ability_id = self.catalog.generic_id("attack/0")
            order.unit_tags.extend(unit.tag for unit in armies[1])
            goal = order.target_world_space_pos
            goal.x, goal.y = self._home.real, self._home.imag
            await self._game.act(request)
        return armies

    def _find_home(self) -> complex:
        if terrain := self._scenario.terrain:
            return complex(*terrain.home)
        own = [unit for unit in self.earlier if unit.alliance == raw_pb2.Self]
        halls = [u for u in own if "townHall" in self.catalog.unit_type(u.unit_type).traits]
        return complex((home := (halls or own)[0].pos).x, home.y)

    def _type_ids(self, data: sc2api_pb2.ResponseData, side: str) -> dict[str, int]:
        ids = {_MISSPELT.get(unit.name, unit.name): unit.unit_id for unit in data.units}
        terrain = self._scenario.terrain
        suffix = _PASSIVE if side == "own" and terrain and terrain.passive else ""
        types = map(shipped_type, self._scenario.types_of(side))
        return {unit.atom: ids.get(unit.name + suffix, ids.get(unit.name, 0)) for unit in types}


async def _switch(game: Game, cheat: debug_pb2.DebugGameState.ValueType) -> None:
    await game.debug(debug_pb2.DebugCommand(game_state=cheat))


async def _grant(
    game: Game, cheat: debug_pb2.DebugGameState.ValueType, held: int, wanted: int | None
) -> int:
    """Cheats give money in lumps. Returns how much too much the player then has."""
    if wanted is None:
        return 0
    gifts = max(0, math.ceil((wanted - held) / _GIFT))
    for _ in range(gifts):
        await _switch(game, cheat)
    return held + gifts * _GIFT - wanted
