"""The arena's data files. Times are game loops and lengths are map cells."""

import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from ...ontology.model import Ability, UnitType
from ...ontology.techtree import shipped_tech_tree

Row = dict[str, Any]


class Race(NamedTuple):
    town_hall: str
    worker: str
    supply: str
    gas_buff: str  # shown on a worker that carries gas
    escort: str = ""  # a further unit at the start


class Economy(NamedTuple):
    supply_limit: int
    queue: int  # orders that a building holds
    reactor_queue: int
    initial_health: float  # the share that a building has when it is begun
    cancel_refund: float  # the share of its price that an unfinished building gives back
    repair_price: float  # the share of its price that repairing a unit from nothing costs
    handover: int  # between two workers at one resource
    base_radius: float  # resources this near a town hall belong to its base
    larva_loops: int
    larvae: int  # that a hatchery keeps by itself, and that an injection adds
    most_larvae: int
    warp_loops: int
    slow_warp_loops: int  # at a pylon that powers no nexus or warp gate
    tumor_range: float
    tumor_rest: int  # before a new tumour can spread
    interceptors: int  # that a carrier holds; it starts with half


class Recovery(NamedTuple):
    """Amounts are for one loop."""

    energy: float
    shields: float
    shield_delay: int
    burn: float  # a Terran building's loss below a third of its health
    starvation: float  # a Zerg building's loss off creep


class Reactions(NamedTuple):
    help_radius: float  # in which a unit that is hit calls for help,
    help_period: int  # and how often
    leash: float  # how far from its post an idle unit follows an enemy
    leash_reset: float  # how near its post it must come again
    flight: float  # how far a unit runs from an enemy that it does not fight
    reveal_loops: int  # for which an attacker shows to its victim
    unfinished_sight: float
    alert_loops: int  # between two alerts of an attack on one place,
    alert_radius: float  # which is this large


class Harvest(NamedTuple):
    load: int
    rich_load: int
    loops: int
    pause: int  # before the worker leaves
    workers: int  # the ideal number for one resource


class Mending(NamedTuple):
    amount: float  # in one loop
    per_energy: float


class Neutral(NamedTuple):
    traits: Sequence[str]
    size: Sequence[int]
    radius: float
    health: float
    armor: float = 10
    contents: int = 0


def table(name: str, beside: str = __file__) -> Row:
    return tomllib.loads(Path(beside).with_name(name).read_text(encoding="utf-8"))


RULES, _UPGRADES, _SPELLS = map(table, ("rules.toml", "upgrades.toml", "spells.toml"))
BODIES, WEAPONS = table("bodies.toml"), table("weapons.toml")
TREE = shipped_tech_tree()

START: dict[str, int] = RULES["start"]
RACES = {name: Race(**row) for name, row in RULES["races"].items()}
ECONOMY = Economy(**RULES["economy"])
RECOVERY = Recovery(**RULES["recovery"])
REACTIONS = Reactions(**RULES["reactions"])
HARVESTS = {name: Harvest(**row) for name, row in RULES["harvests"].items()}
MENDING = {verb: Mending(**row) for verb, row in RULES["mending"].items()}
NEUTRALS = {name: Neutral(**row) for name, row in RULES["neutrals"].items()}
MODES = frozenset(RULES["modes"])
SPELLS: dict[str, Row] = _SPELLS["spells"]
BUFFS: dict[str, Row] = _SPELLS["buffs"]


def spell_name(ability: Ability) -> str:
    return next((name for name in (ability.link, ability.atom) if name in SPELLS), "")


# An upgrade that only unlocks an ability has no row.
UPGRADES: dict[str, Row] = (
    {name: {} for name in TREE.upgrades}
    | _UPGRADES["single"]
    | {
        f"{name}Level{level}": row
        for name, row in _UPGRADES["levels"].items()
        for level in (1, 2, 3)
    }
)


@cache
def labels(unit: UnitType) -> frozenset[str]:
    """All the words by which the data can pick out a unit type."""
    caster = ["caster"] if unit.energy else []
    return unit.traits | {unit.name, unit.atom, unit.race, f"{unit.race} {unit.group}", *caster}
