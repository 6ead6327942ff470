"""The arena's own data as records. Times are game loops and lengths are map cells."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Literal

from ...ontology.model import Ability, UnitType
from ...ontology.techtree import shipped_tech_tree


@dataclass(frozen=True)
class Race:
    town_hall: str
    worker: str
    supply: str
    gas_buff: str  # shown on a worker that carries gas
    escort: Sequence[str] = ()  # further units at the start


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
    larva_loops: int
    larvae: int  # that a hatchery keeps by itself, and that an injection adds
    most_larvae: int
    warp_loops: int
    slow_warp_loops: int  # at a pylon that powers no nexus or warp gate
    tumor_range: float
    tumor_rest: int  # before a new tumour can spread
    interceptors: int  # that a carrier holds; it starts with half


@dataclass(frozen=True)
class Recovery:
    """Amounts are for one loop."""

    energy: float
    shields: float
    shield_delay: int
    zerg_health: float
    burn: float  # a Terran building's loss below a third of its health
    creep_speed: float  # a factor for Zerg ground units


@dataclass(frozen=True)
class Harvest:
    load: int
    rich_load: int
    loops: int
    workers: int  # the ideal number for one resource


@dataclass(frozen=True)
class Neutral:
    traits: Sequence[str]
    size: Sequence[int]
    radius: float
    health: float
    armor: float = 10
    contents: int = 0


@dataclass(frozen=True)
class UnitRule:
    lifetime: int = 0
    regeneration: float | None = None  # None for the usual one of its race
    regeneration_delay: int = 0
    creep_speed: float | None = None
    creep: float = 0  # radii
    power: float = 0
    radar: float = 0
    cloaked: bool = False
    ghostly: bool = False  # others pass through it
    climbs: bool = False  # crosses cliffs
    holstered: bool = False  # fires only while a buff arms it
    minor: bool = False  # a building that does not keep its owner in the game


@dataclass(frozen=True)
class WeaponRule:
    rings: Sequence[Sequence[float]] = ()  # splash: each radius with its share of the damage
    line: float = 0  # the length of a splash that runs from the attacker
    sweep: float = 0  # the length of one that runs across the target
    bounces: Sequence[float] = ()  # the share for each further victim
    friendly_fire: bool = False
    air_splash_only: bool = False
    suicide: bool = False
    against_buildings: float = 0
    minimum_range: float = 0
    zone: float = 0  # the radius of the only circle that it fires into
    summons: str = ""
    per_level: Sequence[float] = ()  # damage and bonus, where an upgrade does not add a tenth


@dataclass(frozen=True)
class Mending:
    pool: str
    amount: float
    per_energy: float
    trait: str = ""


@dataclass(frozen=True)
class Modifier:
    """What an upgrade or a buff does to a unit."""

    units: Sequence[str] = ()  # whom an upgrade is for: see `labels`
    loops: int = 0  # how long a buff lasts
    speed: float = 1  # factors
    fire_rate: float = 1
    pace: float = 1  # of production
    agility: float = 1  # of changing mode
    exposure: float = 1  # to ranged hits
    added_speed: float = 0  # from here on, amounts that add up
    tunnels: float = 0  # the speed of a form that has none of its own
    health: float = 0
    regeneration: float = 0
    energy: float = 0  # a loop
    attack_level: int = 0
    armor_level: int = 0
    shield_level: int = 0
    armor: float = 0
    cover: float = 0  # taken off ranged hits
    range: float = 0
    zone_range: float = 0
    provides: float = 0
    creep: float = 0
    bonus: Mapping[str, float] = field(default_factory=dict)  # damage by the target's trait
    capacity: Mapping[str, int] = field(default_factory=dict)  # by the bearer's atom
    inflicts: str = ""  # a buff put on whatever is hit
    cloaks: bool = False
    reveals: bool = False
    illusory: bool = False  # does no damage, takes double, and needs no supply
    arms: bool = False
    disarms: bool = False
    silences: bool = False
    blinds: bool = False  # only melee range is left


@dataclass(frozen=True)
class Spell:
    """Without a radius it acts on its target, and without a target on its caster."""

    instant: bool = False  # does not interrupt the caster's orders
    cooldown: int = 0
    rest: int = 0  # what is left of the cooldown at most, once the pulses have ended
    range: float = 0  # where the game's data has none
    health_cost: float = 0
    minerals: int = 0
    channel: int = 0  # the caster stands for this long first
    delay: int = 0  # from the cast to the first pulse
    pulses: int = 1
    period: int = 0
    sustained: bool = False  # the pulses end when the caster is given another order,
    leash: float = 0  # or when it is this far from its target
    radius: float = 0
    follows: bool = False  # the area moves with the target
    on_caster: bool = False
    side: Literal["any", "own", "enemy"] = "any"
    one_of: Sequence[str] = ()  # labels of those it acts on
    never: Sequence[str] = ()
    damage: float = 0
    direct: float = 0  # more for the target itself
    bonus: Mapping[str, float] = field(default_factory=dict)
    boost: Mapping[str, float] = field(default_factory=dict)  # more damage by upgrade
    surge: Sequence[float] = ()  # after so many pulses, damage is so many times as much
    damage_per_energy: float = 0
    health: float = 0  # given, or taken if negative
    shield: float = 0
    energy: float = 0
    knockback: float = 0
    leap: float = 0  # how far the caster teleports
    buff: str = ""
    caster_buff: str = ""  # with each pulse
    caster_energy: float = 0
    conjures: str = ""  # a hallucination
    count: int = 1
    toggle: bool = False  # cannot be cast while the buff is on
    ends: str = ""  # a buff
    effect: str = ""  # how observations show it: as an effect,
    marker: str = ""  # or as a unit


def table(name: str, beside: str = __file__) -> dict[str, Any]:
    return tomllib.loads(Path(beside).with_name(name).read_text(encoding="utf-8"))


_RULES, _UPGRADES, _SPELLS = map(table, ("rules.toml", "upgrades.toml", "spells.toml"))
TREE = shipped_tech_tree()

START: dict[str, int] = _RULES["start"]
RACES = {name: Race(**row) for name, row in _RULES["races"].items()}
ECONOMY = Economy(**_RULES["economy"])
RECOVERY = Recovery(**_RULES["recovery"])
HARVESTS = {name: Harvest(**row) for name, row in _RULES["harvests"].items()}
NEUTRALS = {name: Neutral(**row) for name, row in _RULES["neutrals"].items()}
WEAPON_RULES = {name: WeaponRule(**row) for name, row in _RULES["weapons"].items()}
MENDING = {verb: Mending(**row) for verb, row in _RULES["mending"].items()}
COCOONS: dict[str, str] = _RULES["cocoons"]
DURATIONS: dict[str, int] = _RULES["durations"]
WARP_COOLDOWNS: dict[str, int] = _RULES["warp_cooldowns"]
MODES = frozenset(_RULES["verbs"]["modes"])
SPELLS = {name: Spell(**row) for name, row in _SPELLS["spells"].items()}
BUFFS = {name: Modifier(**row) for name, row in _SPELLS["buffs"].items()}


def spell_of(ability: Ability) -> Spell | None:
    return SPELLS.get(ability.link) or SPELLS.get(ability.atom)


def _has_rule(ability: Ability) -> bool:
    verb = ability.atom
    return verb in _RULES["verbs"]["orders"] or verb in MODES or bool(spell_of(ability))


_UNLOCKS = {
    need
    for ability in TREE.abilities.values()
    if ability.atom != "research" and _has_rule(ability)
    for need in ability.needs
}.union(*(spell.boost for spell in SPELLS.values()))
UPGRADES = (
    {name: Modifier() for name in TREE.upgrades if name in _UNLOCKS}
    | {name: Modifier(**row) for name, row in _UPGRADES["single"].items()}
    | {
        f"{name}Level{level}": Modifier(**row)
        for name, row in _UPGRADES["levels"].items()
        for level in (1, 2, 3)
    }
)


def is_simulated(ability: Ability) -> bool:
    return ability.makes in UPGRADES if ability.atom == "research" else _has_rule(ability)


@cache
def unit_rule(unit: UnitType) -> UnitRule:
    rows = _RULES["units"]
    return UnitRule(**rows.get(unit.atom, {}) | rows.get(unit.name, {}))


@cache
def labels(unit: UnitType) -> frozenset[str]:
    """All the words by which the data can pick out a unit type."""
    caster = ["caster"] if unit.energy else []
    return unit.traits | {unit.name, unit.atom, unit.race, f"{unit.race} {unit.group}", *caster}
