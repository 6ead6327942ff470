"""The arena's rules: the tech tree and its own data, as records and as arrays indexed by kind.

A *kind* is a unit type's index in `TYPES`.
"""

import tomllib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from ..ontology.model import LOOPS_PER_NORMAL_SECOND, Ability, UnitType, Weapon
from ..ontology.techtree import shipped_tech_tree


@dataclass(frozen=True)
class Economy:
    supply_limit: int
    queue: int  # orders that a building holds
    reactor_queue: int
    initial_health: float  # the share that a building has when it is begun
    cancel_refund: float  # the share of its price that an unfinished building gives back
    repair_price: float  # the share of its price that repairing a unit from nothing costs
    handover: int  # between two workers at one resource
    turnaround: int  # at each end of a trip; stands in for a worker's braking and acceleration
    base_radius: float  # resources this near a town hall belong to its base


@dataclass(frozen=True)
class Harvest:
    load: int
    loops: int
    workers: int  # the ideal number for one resource
    buff: str  # shown on a worker that carries a load


@dataclass(frozen=True)
class Resource:
    holds: str
    contents: int
    size: Sequence[int]
    radius: float
    health: float


@dataclass(frozen=True)
class UpgradeEffect:
    units: Sequence[str] = ()
    health: float = 0
    attack: int = 0  # levels; each adds 1 to a hit and 1 to its bonus
    armor: int = 0
    inflicts: str = ""  # a buff put on whatever is hit


@dataclass(frozen=True)
class Buff:
    loops: int
    ability: str = ""  # the link of the ability with which a unit puts it on itself
    health_cost: float = 0
    speed: float = 1  # factors
    fire_rate: float = 1


def _table(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(name).read_text(encoding="utf-8"))


_RULES = _table("rules.toml")
IDS = _table("ids.toml")
TREE = shipped_tech_tree()

START: dict[str, int] = _RULES["start"]
RACES: dict[str, dict[str, str]] = _RULES["races"]
ECONOMY = Economy(**_RULES["economy"])
MINERALS, VESPENE = (Harvest(**_RULES["harvests"][name]) for name in ("minerals", "vespene"))
RESOURCES = {name: Resource(**row) for name, row in _RULES["resources"].items()}
UPGRADES = {name: UpgradeEffect(**row) for name, row in _RULES["upgrades"].items()}
BUFFS = {name: Buff(**row) for name, row in _RULES["buffs"].items()}
BUFF_NAMES = list(BUFFS)
SIMULATED_TYPES = frozenset(_RULES["simulated"]["units"]) | RESOURCES.keys()

TYPES = [
    *TREE.units.values(),
    *(
        UnitType(
            name,
            resource.holds,
            traits=frozenset({"building", resource.holds}),
            health=resource.health,
            armor=10,
            radius=resource.radius,
        )
        for name, resource in RESOURCES.items()
    ),
]
KINDS = {unit.name: kind for kind, unit in enumerate(TYPES)}


def type_id(name: str) -> int:
    return IDS["units"][name]["unit_id"]


def ability_id(link: str) -> int:
    return IDS["abilities"][link]["ability_id"]


def generic_id(link: str) -> int:
    """The id that stands for this ability and its like on other units."""
    return IDS["abilities"][link].get("remaps_to_ability_id", ability_id(link))


@cache
def verbs(unit: UnitType) -> dict[str, Ability]:
    """A unit's abilities by verb; of several with one verb, the first."""
    return {TREE.abilities[link].atom: TREE.abilities[link] for link in reversed(unit.abilities)}


def is_simulated(ability: Ability) -> bool:
    return ability.atom in _RULES["simulated"]["verbs"] and (
        not ability.makes or ability.makes in SIMULATED_TYPES or ability.makes in UPGRADES
    )


def size(unit: UnitType) -> Sequence[int]:
    """The width and height of the cells that a structure covers."""
    return RESOURCES[unit.name].size if unit.name in RESOURCES else (unit.footprint,) * 2


def _by_kind(figure: Callable[[UnitType], Any]) -> np.ndarray:
    return np.array([figure(unit) for unit in TYPES])


def _having(trait: str) -> np.ndarray:
    return _by_kind(lambda unit: trait in unit.traits)


IS_STRUCTURE = _having("building")
IS_WORKER = _having("worker")
IS_TOWN_HALL = _having("townHall")
IS_GAS_BUILDING = _having("requiresGeyser")
IS_FIELD = _having("minerals")
IS_GEYSER = _having("vespene")
IS_ARMED = _by_kind(lambda unit: bool(unit.weapons))
SPEED = _by_kind(lambda unit: unit.speed / LOOPS_PER_NORMAL_SECOND)  # cells per loop
SIGHT = _by_kind(lambda unit: unit.sight)
ARMOR = _by_kind(lambda unit: unit.armor)
SUPPLY = _by_kind(lambda unit: unit.supply)
PROVIDES = _by_kind(lambda unit: unit.provides)
VALUE = _by_kind(lambda unit: unit.minerals + unit.gas)
BUILD_LOOPS = _by_kind(lambda unit: max(1, round(unit.loops)))
REGENERATION, REGENERATION_DELAY = (
    _by_kind(lambda unit, key=key: _RULES["regeneration"].get(unit.name, {}).get(key, 0))
    for key in ("health", "delay")
)


def _by_matchup(figure: Callable[[Weapon], Any], unarmed: float = 0) -> np.ndarray:
    """A weapon's figure by the attacker's kind and the target's."""
    flies = _having("flies")
    reaches = {"ground": ~flies, "air": flies, "any": flies | ~flies}
    table = np.full((len(TYPES), len(TYPES)), unarmed, float)
    for row, unit in zip(table, TYPES, strict=True):
        for weapon in unit.weapons:
            np.copyto(row, figure(weapon), where=reaches[weapon.targets])
    return table


RANGE = _by_matchup(lambda weapon: weapon.range, unarmed=-np.inf)
DAMAGE = _by_matchup(lambda weapon: weapon.damage)
BONUS = _by_matchup(lambda weapon: sum(_having(t) * extra for t, extra in weapon.bonus.items()))
HITS = _by_matchup(lambda weapon: weapon.attacks)
COOLDOWN = _by_matchup(lambda weapon: weapon.cooldown * LOOPS_PER_NORMAL_SECOND)
