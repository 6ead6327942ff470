"""The game's ids, and the indexes by which the arena knows things. Index 0 stands for none.

A *kind* is a unit type's index in `TYPES`.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any

import numpy as np

from ...ontology.model import Ability, UnitType
from ..compiler.records import constants
from .rulebook import BUFFS, MODES, NEUTRALS, RULES, SPELLS, TREE, UPGRADES, labels, table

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


def _indexes(names: Iterable[str]) -> dict[str, int]:
    return {name: index for index, name in enumerate(dict.fromkeys(["", *names]))}


TYPES = [UnitType("", ""), *TREE.units.values(), *map(_neutral_type, NEUTRALS)]
# Those that the tech tree leaves out, since so many units have them or no command gives them.
UNLISTED = {
    "cancel": Ability("BuildInProgress/0", "cancel"),
    "cancelLast": Ability("que5/0", "cancelLast"),
    "board": Ability("move/0", "board", "unit"),  # shows as a move, as in the game
    "merge": Ability("ArchonWarp/1", "morph", makes="Archon", consumes=2),
    "sentinelMissile": Ability("attack/0", "sentinelMissile", "unit"),
    "stasisTrap": Ability("OracleStasisTrapBuild/0", "stasisTrap"),
    "barrier": Ability("stop/0", "barrier"),
}
ABILITIES = [Ability("", ""), *TREE.abilities.values(), *UNLISTED.values()]

KINDS = _indexes(unit.name for unit in TYPES)
VERBS = _indexes(ability.atom for ability in ABILITIES)
UPGRADE_INDEXES, BUFF_INDEXES, SPELL_INDEXES = map(_indexes, (UPGRADES, BUFFS, SPELLS))

# The same for compiled code, as in `Kind.Larva`.
Kind, Upgrade, Buff = (constants(each.items()) for each in (KINDS, UPGRADE_INDEXES, BUFF_INDEXES))
Verb = constants([*VERBS.items(), ("raise_", VERBS["raise"])])
Unlisted = constants((name, ABILITIES.index(ability)) for name, ability in UNLISTED.items())


def type_id(name: str) -> int:
    return IDS["units"][name]["unit_id"]


def ability_id(link: str) -> int:
    return IDS["abilities"][link]["ability_id"]


def generic_id(link: str) -> int:
    """The id that stands for this ability and its like on other units."""
    return IDS["abilities"][link].get("remaps_to_ability_id", ability_id(link))


@cache
def counts_as(unit: UnitType) -> frozenset[str]:
    """A hive is also a lair and a hatchery, and a lowered depot a depot."""
    parent = unit.form_of or unit.base
    return frozenset({unit.name}).union(counts_as(TREE.units[parent]) if parent else ())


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
    if ability.link in RULES["durations"] or not ability.makes:
        return RULES["durations"].get(ability.link, 0)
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
    marked = np.zeros(len(TYPES), bool)
    marked[[kind for label in wanted for kind in _LABELLED[label]]] = True
    return marked


_LABELLED: dict[str, list[int]] = defaultdict(list)
for _kind, _unit in enumerate(TYPES[1:], 1):
    for _label in labels(_unit):
        _LABELLED[_label].append(_kind)

SMART = ability_id("/255")
IS_STRUCTURE = having("building")
IS_LANDED = by_kind(lambda unit: unit.footprint > 0)  # covers cells
IS_WORKER = having("worker")
IS_TOWN_HALL = having("townHall") & IS_LANDED
IS_GAS_BUILDING = having("requiresGeyser")
IS_FIELD = having("minerals")
IS_GEYSER = having("vespene")
IS_ARMED = by_kind(lambda unit: bool(unit.weapons)) & ~having("changeling")
IS_BURROWED = by_kind(lambda unit: unit.mode == "burrowed")
IS_INVULNERABLE = having("invulnerable")
FLIES = having("flies")
SUPPLY = by_kind(lambda unit: unit.supply) * ~having("auxiliary")
VALUE = by_kind(lambda unit: unit.minerals + unit.gas)
