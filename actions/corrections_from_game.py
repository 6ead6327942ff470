"""Corrects the shipped tech tree by what the running game says that units can use.

The game's data has no energy costs, and few prerequisites, and a patch may change any. So one unit
is asked about whenever a kind of unit is in a state that no answer has covered yet.
"""

from collections.abc import Hashable, Iterable
from itertools import islice

from ..ontology.model import FREE, Ability, UnitType
from ..world import census
from ..world.units import Unit
from ..world.world import World, changes_with_units
from . import stock_and_readiness
from .capabilities import Capabilities, Option

ENERGY_MARGIN = 2  # a real-time game runs on between a frame and its answer


@changes_with_units
def _by_state(world: World) -> dict[Hashable, list[Unit]]:
    units: dict[Hashable, list[Unit]] = {}
    for unit in world.entities().values():
        units.setdefault((unit.type, unit.addon_kind) if unit.addon else unit.type, []).append(unit)
    return units


class Corrections:
    def __init__(self, world: World, capabilities: Capabilities) -> None:
        self._world, self._capabilities = world, capabilities
        self._unlocked: tuple[str, ...] = ()
        self._covered: set[Hashable] = set()
        self._doubtful: dict[UnitType, list[Option]] = {}  # whose cost is our own figure

    def questions(self) -> tuple[list[Unit], list[Unit]]:
        """The units to ask about with costs ignored, and those to ask about with costs counted."""
        if (unlocked := census.unlocked(self._world)) != self._unlocked:
            self._unlocked, self._covered = unlocked, set()
        of_technology, of_costs = [], []
        for state, units in _by_state(self._world).items():
            if state not in self._covered:
                of_technology += islice((u for u in units if self._stands_for(u, state)), 1)
            for unit in units if (doubts := self._doubts(units[0].type)) else ():
                if any(self._lacks(unit, option) for option in doubts):
                    poor = (unit.type, int(unit.raw.energy))
                    if poor not in self._covered and self._stands_for(unit, poor):
                        of_costs.append(unit)
        return of_technology, of_costs

    def learn(self, unit: Unit, usable: Iterable[Ability], costs_counted: bool) -> None:
        capabilities = self._capabilities
        options = {
            option.ability.link: option for option in capabilities.options(unit.type).values()
        }
        for ability in usable:
            if not (option := options.get(ability.link)):
                capabilities.add(unit.type, ability)
                continue
            needs = tuple(need for need in option.needs if self._is_near(need))
            if needs != option.needs:
                capabilities.correct(ability, needs=needs)
            if option.addon and not unit.addon:
                capabilities.correct(ability, addon="")
            if costs_counted and self._lacks(unit, option):
                cheaper = {"energy": int(unit.raw.energy)} if option.energy else {"cost": FREE}
                capabilities.correct(ability, **cheaper)
                self._doubtful.clear()

    def _stands_for(self, unit: Unit, state: Hashable) -> bool:
        """Takes the state as covered, unless something else keeps this unit from its abilities."""
        is_changing = unit.order_to("morph") or unit.order_to("buildAddon")
        if unit.hallucination or is_changing or stock_and_readiness.hindrance(unit):
            return False
        self._covered.add(state)
        return True

    def _doubts(self, form: UnitType) -> list[Option]:
        if form not in self._doubtful:
            self._doubtful[form] = [
                option
                for option in self._capabilities.options(form).values()
                if option.energy or option.ability.link in self._world.catalog.guessed_prices
            ]
        return self._doubtful[form]

    def _lacks(self, unit: Unit, option: Option) -> bool:
        """Whether one of our own figures says that the unit cannot pay."""
        if option.energy:
            return unit.raw.energy < min(option.energy, option.ability.energy - ENERGY_MARGIN)
        player, cost = self._world.observation.player_common, option.cost
        is_guess = option.ability.link in self._world.catalog.guessed_prices
        return is_guess and (player.minerals < cost.minerals or player.vespene < cost.gas)

    def _is_near(self, need: str) -> bool:
        """Whether a prerequisite is met, or may have been since the frame."""
        world = self._world
        return (
            need in (*self._unlocked, *census.researched(world)) or census.counts(world)[need] > 0
        )
