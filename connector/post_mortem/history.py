"""A game's figures, sampled once a second, and its deaths."""

from collections import Counter
from functools import cache
from typing import NamedTuple

from s2clientprotocol import score_pb2

from ...ontology.model import LOOPS_PER_SECOND, UnitType
from ...ontology.techtree import shipped_tech_tree
from ...world import census
from ...world.units import Unit, Units
from ...world.world import World, has_larvae

MOST_SUPPLY = 200
MOST_LARVAE = 3  # with so many, a hatchery spawns no more


class Sample(NamedTuple):
    """A value is minerals plus gas."""

    loop: int
    minerals: int
    gas: int
    supply: int
    supply_cap: int
    supply_blocked: bool
    workers: int
    idle_workers: int
    production: int  # lines
    idle_production: int
    army_value: int
    enemy_army_value: int  # in sight, or remembered
    lost_value: int  # so far
    killed_value: int


class Death(NamedTuple):
    loop: int
    is_own: bool
    type: str
    x: float
    y: float


class History:
    def __init__(self) -> None:
        self.samples: list[Sample] = []
        self.deaths: list[Death] = []
        # By type of building, summed over the samples.
        self.production, self.idle_production = Counter[str](), Counter[str]()
        self._loop, self._second = -1, -1

    def note(self, world: World, is_last: bool) -> None:
        """Give it each frame."""
        loop, roster = world.loop, world.roster
        if loop != self._loop and (roster.lost or roster.killed):
            self._note_deaths(loop, roster.lost, is_own=True)
            self._note_deaths(loop, roster.killed, is_own=False)
        self._loop, second = loop, int(loop / LOOPS_PER_SECOND)
        if second > self._second or (is_last and loop > self.samples[-1].loop):
            self._second = second
            self.samples.append(self._sample(world))

    def _note_deaths(self, loop: int, units: list[Unit], is_own: bool) -> None:
        self.deaths += [
            Death(loop, is_own, unit.type.atom, unit.x, unit.y)
            for unit in units
            if unit.type.group and not unit.hallucination
        ]

    def _sample(self, world: World) -> Sample:
        player, score = world.observation.player_common, world.observation.score.score_details
        all_lines = idle_lines = supply_needed = 0
        for building in world.own_of(_produces).values():
            if building.finished:
                lines, idle = _lines(world, building)
                self.production[building.type.atom] += lines
                self.idle_production[building.type.atom] += idle
                all_lines, idle_lines = all_lines + lines, idle_lines + idle
                supply_needed = max(supply_needed, _least_supply(building.type) if idle else 1)
        free = player.food_cap - world.supply_used
        return Sample(
            world.loop,
            player.minerals,
            player.vespene,
            world.supply_used,
            player.food_cap,
            max(0, free) < supply_needed and player.food_cap < MOST_SUPPLY,
            player.food_workers,
            player.idle_worker_count,
            all_lines,
            idle_lines,
            _army_value(world, world.own),
            _army_value(world, world.enemies),
            _total(score.lost_minerals) + _total(score.lost_vespene),
            _total(score.killed_minerals) + _total(score.killed_vespene),
        )


def _lines(world: World, building: Unit) -> tuple[int, int]:
    """How many it has, and how many of them are idle."""
    if has_larvae(building.type):
        return 1, len(building.free_larvae()) >= MOST_LARVAE
    return building.lines, census.idle_lines(world, building)


def _produces(form: UnitType) -> bool:
    return _least_supply(form) > 0


@cache
def _least_supply(form: UnitType) -> int:
    """What the smallest unit that a building makes takes, or 0 if it makes none."""
    if has_larvae(form):
        return 1
    tree = shipped_tech_tree()
    abilities = [tree.abilities[link] for link in form.abilities] if form.footprint else []
    supplies = (tree.units[a.makes].supply for a in abilities if a.atom in ("train", "warpIn"))
    return int(min(filter(None, supplies), default=0))


def _army_value(world: World, units: Units) -> int:
    table, ids = world.table, units.ids
    return int(table.forms.map(_value_in_army, table.form[ids[~table.hallucination[ids]]]).sum())


def _value_in_army(form: UnitType) -> int:
    return form.army_value


def _total(values: score_pb2.CategoryScoreDetails) -> int:
    return round(values.none + values.army + values.economy + values.technology + values.upgrade)
