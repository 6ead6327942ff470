"""Battles in any game that speaks the SC2 API. Each episode is a new game."""

import asyncio
import sys
import weakref
from collections.abc import Coroutine, Sequence
from contextlib import AsyncExitStack
from pathlib import Path
from threading import Thread
from typing import Any

from s2clientprotocol import raw_pb2, sc2api_pb2

from ..arena.battles.battle import ABILITY_LINKS, Army, Battle
from ..arena.battles.episode import begin, conclude_step
from ..arena.battles.intents import intend
from ..connector.game.game import Game
from ..connector.game.link import connect
from ..connector.game.options import is_drawing
from ..errors import Fault
from ..match.processes.children import Children
from ..match.scenario.model import Scenario
from ..match.scenario.opening import Opening
from .battlefield import GAME_OPTIONS, OPENING_LOOPS, Battlefield
from .errors import LearningError

_FIGURES = ("health", "health_max", "shield", "shield_max", "energy")


class ThroughApi(Battlefield):
    def __init__(
        self, scenario: Scenario, map_setting: str, battle: Battle, types: Sequence[str], game: str
    ) -> None:
        super().__init__(scenario, map_setting, [battle])
        if game == "sc2" and is_drawing(map_setting):
            raise LearningError(
                f"The real game cannot load the drawn terrain of {scenario.name}. Name an "
                "installed map of the same size with map=, such as SMAC's."
            )
        self._types, self._game, self._data = types, None, None
        # A thread of its own, since the caller's may have a running loop, as a notebook's does.
        self._loop, self._resources = asyncio.new_event_loop(), AsyncExitStack()
        self._turn = asyncio.Lock()
        Thread(target=self._loop.run_forever, daemon=True).start()
        self._close = weakref.finalize(self, _release, self._loop, self._resources)
        try:
            self._run(self._connect(game))
        except Fault as fault:
            self._close()
            raise LearningError(str(fault) or "The game did not start: see above.") from None

    def begin(self, seed: int) -> bool:
        return self._run(self._begin(seed))

    def step(self) -> None:
        self._run(self._step())

    def save_replay(self, path: Path) -> bool:
        replay = self._run(self._link.ask(save_replay=sc2api_pb2.RequestSaveReplay()))
        path.write_bytes(replay.data)
        return True

    def close(self) -> None:
        self._close()

    def _run(self, coroutine: Coroutine[Any, Any, Any]) -> Any:
        async def in_turn() -> Any:  # after Ctrl-C, the call before may still be going on
            async with self._turn:
                return await coroutine

        return asyncio.run_coroutine_threadsafe(in_turn(), self._loop).result()

    async def _connect(self, game: str) -> None:
        enter, seconds = self._resources.enter_async_context, GAME_OPTIONS.timeout
        children = await enter(Children(game, seconds, lambda line: print(line, file=sys.stderr)))
        await children.start([], 0, [])
        (url,), self._map_path = await children.games(self._map_setting, 1)
        self._link = await enter(connect(url, seconds))

    async def _begin(self, seed: int) -> bool:
        if self._game:
            await self._game.leave(resigning=True)
        self._game = game = Game(self._link, GAME_OPTIONS)
        await game.create(settings := self._settings(seed), self._map_path)
        await game.join(settings)
        self._data = self._data or await game.data()
        opening = await Opening.of(game, self.scenario, self._data)
        self._survey(opening.ground)
        self.battle.abilities[:] = [*map(opening.catalog.generic_id, ABILITY_LINKS)]
        await opening.create(seed)
        if self.scenario.terrain:  # a real map that stands in for it may bring its own armies
            await opening.remove(u for u in opening.earlier if u.alliance != raw_pb2.Neutral)
        armies = await opening.begin(OPENING_LOOPS)
        armies = [[*filter(_is_seen, units)] for units in armies]
        if (*map(len, armies),) != self._counts:
            return False
        for army, units in zip((self.battle.allies, self.battle.enemies), armies, strict=True):
            fighters = army.field("fighters")[: len(units)]
            fighters["tag"] = [unit.tag for unit in units]
            fighters["role"] = [self._types.index(opening.atom(unit)) for unit in units]
            _read(army, units)
        begin(self.battle)
        return True

    async def _step(self) -> None:
        assert self._game
        battle, request = self.battle, sc2api_pb2.RequestAction()
        intend(battle)
        tags = battle.allies.field("fighters")["tag"][: battle.allies.count].tolist()
        for tag, intent in zip(tags, battle.field("intents").tolist(), strict=False):
            ability_id, target_tag, has_point, point = intent
            if ability_id:
                command = request.actions.add().action_raw.unit_command
                command.ability_id, command.unit_tags[:] = ability_id, [tag]
                if target_tag:
                    command.target_unit_tag = target_tag
                if has_point:
                    spot = command.target_world_space_pos
                    spot.x, spot.y = point.real, point.imag
        await self._game.act(request)
        units = (await self._game.advance(battle.step_mul)).observation.raw_data.units
        for army in battle.allies, battle.enemies:
            _read(army, units)
        conclude_step(battle)


def _is_seen(unit: raw_pb2.Unit) -> bool:
    return unit.display_type == raw_pb2.Visible


def _read(army: Army, units: Sequence[raw_pb2.Unit]) -> None:
    by_tag = {unit.tag: unit for unit in units if _is_seen(unit)}
    for fighter in army.field("fighters")[: army.count]:
        fighter["health"] = 0
        if unit := by_tag.get(fighter["tag"].item()):
            fighter["position"] = complex(unit.pos.x, unit.pos.y)
            fighter["cooldown"] = unit.weapon_cooldown
            for name in _FIGURES:
                fighter[name] = getattr(unit, name)


def _release(loop: asyncio.AbstractEventLoop, resources: AsyncExitStack) -> None:
    asyncio.run_coroutine_threadsafe(resources.aclose(), loop).result()
    loop.call_soon_threadsafe(loop.stop)
