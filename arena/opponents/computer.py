"""The computer players. Like any client, they get observations and queries and send commands."""

from functools import partial

import numpy as np
from s2clientprotocol import sc2api_pb2

from ..game import Game
from ..observation.observer import Observer
from ..observation.queries import answer, start_raw
from ..orders.commands import Command
from .army import Army, use_abilities
from .economy import Shopping, assign_workers
from .known_situation import Scene, plan_for
from .placement import Placement

THINKING_INTERVAL = 32  # loops
_PATIENCE = 5  # minutes for which it holds out with no town hall, or with no units


class Computer:
    def __init__(self, game: Game, player: int, level: str, rng: np.random.Generator) -> None:
        state, terrain = game.state, game.state.map
        self._race = state.players[player].race
        self._plan = plan_for(level, self._race)
        self._observe = Observer(state, player, sc2api_pb2.InterfaceOptions()).observe
        home = terrain.starts[player - 1]
        starts = [complex(start.x, start.y) for start in start_raw(state, player).start_locations]
        spacing = 4 if self._race == "Zerg" else 5  # creep is scarce, and Zerg have no add-ons
        self._placement = Placement(terrain, home, partial(answer, state, player), spacing)
        self._army = Army(terrain, home, starts, self._plan, delay=rng.uniform(0, 0.5))
        self._helpless_for, self._last_able = 0.0, 0.0

    @property
    def concedes(self) -> bool:
        return self._helpless_for >= _PATIENCE

    def think(self) -> list[Command]:
        response = sc2api_pb2.ResponseObservation()
        self._observe(response)
        scene, army = Scene(response.observation), self._army
        if scene.common.food_used and scene.halls:
            self._last_able = scene.minute
        self._helpless_for = scene.minute - self._last_able
        intruders = army.intruders(scene)
        shopping = Shopping(scene, self._plan, self._race, self._placement)
        # Of two commands to one worker the later counts, so building comes last.
        return [
            *assign_workers(scene),
            *army.lead(scene, intruders),
            *use_abilities(scene, self._plan),
            *shopping.spend(army.troops_wanted(scene), is_threatened=len(intruders) > 1),
        ]
