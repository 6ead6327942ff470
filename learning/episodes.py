"""One or more battles of a scenario, which every interface is a thin layer over."""

import random
from typing import Any

import numpy as np

from ..arena.battles.battle import FIRST_TARGET, Battle
from ..arena.battles.intents import first_masked
from ..arena.battles.layout import Views
from .battlefield import Battlefield
from .errors import LearningError
from .in_process import InProcess
from .options import Options
from .scenarios import Name, resized, scenario_named

CLOSED = "The environment is closed."
_TRIES = 50
_ACTIONS = ("nothing", "stop", "north", "south", "east", "west")


class Episodes:
    def __init__(
        self, name: Name, count: int, given: dict[str, Any], has_opponent: bool = False
    ) -> None:
        self.options = options = Options.of(given)
        self.scenario = scenario = resized(scenario_named(name), options.n_units, options.n_enemies)
        self.layout, self.limit = options.layout(scenario), options.limit(scenario)
        if options.game and (count > 1 or has_opponent):
            raise LearningError("game= plays one battle at a time, against the scenario's enemy.")
        if options.map and not options.game:
            raise LearningError("map= goes with game=. Here the scenario's file gives the map.")
        self.battles, self.views = self._side(count, 1)
        self.opponents, self.opponent_views = self._side(count, 2) if has_opponent else ([], None)
        self._map = options.map or scenario.map_setting(has_opponent)
        self.fields = [*map(self._field, range(count))]
        self.is_closed = False
        self.seeds = [0] * count  # of the games that are being played
        self._chances = [random.Random() for _ in range(count)]

    def seed(self, seed: int | None) -> None:
        for number, chance in enumerate(self._chances if seed is not None else ()):
            chance.seed(f"{seed} {number}")  # so that neighbouring seeds share no battle

    def begin(self, number: int) -> None:
        if self.is_closed:
            raise LearningError(CLOSED)
        for _ in range(_TRIES):
            self.seeds[number] = self._chances[number].getrandbits(32)
            if self.fields[number].begin(self.seeds[number]):
                return
        raise LearningError(
            f"In {_TRIES} games, the armies of {self.scenario.name} were never whole at the start. "
            "They may begin too close together, or the game may not have made them."
        )

    def close(self) -> None:
        self.is_closed = True
        for field in self.fields:
            field.close()

    def _side(self, count: int, player: int) -> tuple[list[Battle], Views]:
        layout = self.layout
        if player == 2 and (layout.allies, layout.ally_types) != (
            layout.enemies,
            layout.enemy_types,
        ):
            raise LearningError(f"An opponent needs like armies, and {self.scenario.name} has not.")
        battles, views = layout.battles(count)
        for battle in battles:
            self.options.apply(battle, self.scenario)
            if player == 2:  # which sees the map turned half round
                battle.player, battle.east = 2, -1
        return battles, views

    def _field(self, number: int) -> Battlefield:
        if game := self.options.game:
            from .through_api import ThroughApi

            return ThroughApi(self.scenario, self._map, self.battles[0], self.layout.types, game)
        battles = [self.battles[number], *self.opponents[number : number + 1]]
        return InProcess(self.scenario, self._map, battles)


def choose(actions: Any, chosen: np.ndarray, battles: list[Battle]) -> None:
    """Puts the actions in their view. Raises LearningError unless all are allowed."""
    actions = np.asarray(actions)
    if actions.shape != chosen.shape or actions.dtype.kind not in "iu":
        raise LearningError(
            f"The actions must be whole numbers in the shape {chosen.shape}, one for each agent, "
            f"but are {actions.dtype} in the shape {actions.shape}."
        )
    chosen[...] = actions
    for number, battle in enumerate(battles):
        if (agent := first_masked(battle)) >= 0:
            place = f" of battle {number}" * (len(battles) > 1)
            action, count = battle.actions[agent], battle.action_count
            allowed = np.flatnonzero(battle.field("masks")[agent * count :][:count]).tolist()
            raise masked(f"Agent {agent}{place}", action, allowed)


def masked(who: str, action: Any, allowed: list[int], first: int = 0) -> LearningError:
    """`first` is SMAC's number for the interface's action 0."""

    def named(number: int) -> str:
        smac = number + first
        meaning = _ACTIONS[smac] if smac < FIRST_TARGET else f"target {smac - FIRST_TARGET}"
        return f"{number} ({meaning})"

    choices = ", ".join(map(named, allowed))
    return LearningError(f"{who} cannot take action {action} now. Its mask allows {choices}.")
