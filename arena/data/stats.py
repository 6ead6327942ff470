"""A unit's figures once its owner's upgrades and its own buffs are counted."""

import math
from collections import Counter
from dataclasses import dataclass
from functools import cache

from ...ontology.model import LOOPS_PER_NORMAL_SECOND
from .arrays import TYPES
from .rulebook import BUFFS, RECOVERY, UPGRADES, labels, unit_rule

_FACTORS = ("fire_rate", "pace", "agility", "exposure")
_AMOUNTS = ("attack_level", "armor_level", "shield_level", "cover", "range", "zone_range")


@dataclass(frozen=True, slots=True, eq=False)
class Stats:
    """Equal stats are one object, so comparing them costs nothing."""

    buffs: frozenset[str]
    speed: float  # cells a loop, off creep
    health: float
    armor: float
    regeneration: float
    energy: float
    provides: float
    creep: float
    capacity: int
    bonus: Counter[str]
    inflicts: str
    cloaked: bool
    disarmed: bool
    silenced: bool
    blinded: bool
    revealed: bool
    illusory: bool
    fire_rate: float
    pace: float
    agility: float
    exposure: float
    attack_level: int
    armor_level: int
    shield_level: int
    cover: float
    range: float  # beyond the weapon's own
    zone_range: float


@cache
def stats_of(kind: int, upgrades: frozenset[str], buffs: frozenset[str]) -> Stats:
    unit = TYPES[kind]
    rule = unit_rule(unit)
    # Sorted, because a sum of floats depends on its order.
    researched = (UPGRADES[name] for name in sorted(upgrades))
    modifiers = [upgrade for upgrade in researched if labels(unit).intersection(upgrade.units)]
    modifiers += [BUFFS[name] for name in sorted(buffs)]

    def total(name: str) -> int:
        return sum(getattr(modifier, name) for modifier in modifiers)

    def factor(name: str) -> float:
        return math.prod(getattr(modifier, name) for modifier in modifiers)

    speed = unit.speed + total("added_speed") if unit.speed else total("tunnels")
    regeneration = rule.regeneration or RECOVERY.zerg_health * (unit.race == "zerg")
    capacity = unit.capacity + sum(m.capacity.get(unit.atom, 0) for m in modifiers)
    return Stats(
        buffs=buffs,
        speed=speed * factor("speed") / LOOPS_PER_NORMAL_SECOND,
        health=unit.health + total("health"),
        armor=unit.armor + total("armor_level") + total("armor"),
        regeneration=regeneration + total("regeneration"),
        energy=RECOVERY.energy + total("energy") if unit.energy else 0,
        provides=unit.provides + total("provides"),
        creep=rule.creep + total("creep"),
        capacity=0 if total("illusory") else capacity,
        bonus=sum((Counter(modifier.bonus) for modifier in modifiers), Counter()),
        inflicts=max((modifier.inflicts for modifier in modifiers), default=""),
        cloaked=rule.cloaked or unit.mode == "burrowed" or total("cloaks") > 0,
        disarmed=total("disarms") > 0 or (rule.holstered and not total("arms")),
        silenced=total("silences") > 0,
        blinded=total("blinds") > 0,
        revealed=total("reveals") > 0,
        illusory=total("illusory") > 0,
        **{name: factor(name) for name in _FACTORS},
        **{name: total(name) for name in _AMOUNTS},
    )
