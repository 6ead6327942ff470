"""The game's ids, and the rules as arrays indexed by kind: a unit type's index in `TYPES`."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numpy as np

from ...ontology.model import Ability, UnitType
from .rulebook import DURATIONS, MODES, NEUTRALS, RECOVERY, TREE, labels, table, unit_rule

IDS = table("ids.toml")


def _neutral_type(name: str) -> UnitType:
    neutral = NEUTRALS[name]
    traits = {*neutral.traits}
    traits |= {"building"} if neutral.size[0] else set()
    traits |= set() if "rock" in traits else {"invulnerable"}
    return UnitType(
        name,
        name,
        traits=frozenset(traits),
        health=neutral.health,
        armor=neutral.armor,
        radius=neutral.radius,
        footprint=neutral.size[0],
    )


TYPES = [*TREE.units.values(), *map(_neutral_type, NEUTRALS)]
KINDS = {unit.name: kind for kind, unit in enumerate(TYPES)}


def type_id(name: str) -> int:
    return IDS["units"][name]["unit_id"]


def ability_id(link: str) -> int:
    return IDS["abilities"][link]["ability_id"]


def generic_id(link: str) -> int:
    """The id that stands for this ability and its like on other units."""
    return IDS["abilities"][link].get("remaps_to_ability_id", ability_id(link))


def cast_range(ability: Ability) -> float:
    return IDS["abilities"][ability.link].get("cast_range", 0)


@cache
def abilities_of(unit: UnitType) -> list[Ability]:
    """In order of preference: an armed caster attacks rather than scan-moves."""
    return [TREE.abilities[link] for link in sorted(unit.abilities, key="move/3".__eq__)]


@cache
def verbs(unit: UnitType) -> dict[str, Ability]:
    """A unit's abilities by verb; of several with one verb, the first."""
    return {ability.atom: ability for ability in reversed(abilities_of(unit))}


@cache
def duration(ability: Ability) -> int:
    """The loops that it takes to make an ability's product."""
    if ability.link in DURATIONS:
        return DURATIONS[ability.link]
    product = TREE.named(ability.makes)
    if ability.atom in MODES and isinstance(product, UnitType) and not product.form_of:
        # The game states the time of both changes on the other form.
        product = next(unit for unit in TYPES if ability.link in unit.abilities)
    return max(1, round(product.loops))


def size(unit: UnitType) -> Sequence[int]:
    """The width and height of the cells that a structure covers."""
    return NEUTRALS[unit.name].size if unit.name in NEUTRALS else (unit.footprint,) * 2


def by_kind(figure: Callable[[UnitType], Any]) -> np.ndarray:
    return np.array([figure(unit) for unit in TYPES])


@cache
def having(*wanted: str) -> np.ndarray:
    """Which kinds have one of these labels."""
    return by_kind(lambda unit: not labels(unit).isdisjoint(wanted))


def _creep_speed(unit: UnitType) -> float:
    crawls = unit.race == "zerg" and "flies" not in unit.traits
    return unit_rule(unit).creep_speed or (RECOVERY.creep_speed if crawls else 1)


IS_STRUCTURE = having("building")
IS_LANDED = by_kind(lambda unit: unit.footprint > 0)  # covers cells
IS_WORKER = having("worker")
IS_TOWN_HALL = having("townHall") & IS_LANDED
IS_GAS_BUILDING = having("requiresGeyser")
IS_FIELD = having("minerals")
IS_GEYSER = having("vespene")
IS_ARMED = by_kind(lambda unit: bool(unit.weapons))
IS_BURROWED = by_kind(lambda unit: unit.mode == "burrowed")
IS_INVULNERABLE = having("invulnerable")
IS_SOLID = ~IS_LANDED & ~IS_BURROWED & ~by_kind(lambda unit: unit_rule(unit).ghostly)
IS_VITAL = IS_STRUCTURE & ~by_kind(lambda unit: unit_rule(unit).minor)
CLIMBS = by_kind(lambda unit: unit_rule(unit).climbs)
FLIES = having("flies")
NEEDS_POWER = having("requiresPsi")
NEEDS_BUILDER = having("terran building") & ~having("addon")
SIGHT = by_kind(lambda unit: unit.sight)
DETECTION = by_kind(lambda unit: unit.detection)
POWER = by_kind(lambda unit: unit_rule(unit).power)
RADAR = by_kind(lambda unit: unit_rule(unit).radar)
SUPPLY = by_kind(lambda unit: unit.supply) * ~having("auxiliary")
VALUE = by_kind(lambda unit: unit.minerals + unit.gas)
ENERGY = by_kind(lambda unit: unit.energy)
SHIELDS = by_kind(lambda unit: unit.shields)
CREEP_SPEED = by_kind(_creep_speed)
REGENERATION_DELAY = by_kind(lambda unit: unit_rule(unit).regeneration_delay)
