"""What a type's weapons do, before upgrades."""

from functools import lru_cache
from typing import Literal

from ..ontology.model import LOOPS_PER_NORMAL_SECOND, LOOPS_PER_SECOND, UnitType, Weapon

Layer = Literal["ground", "air"]
LAYERS: tuple[Layer, ...] = ("ground", "air")

LEAST_DAMAGE = 0.5  # that a hit does, whatever the armour
# The game's data does not say what these carry: four marines, and eight interceptors.
_CARRIED = {"bunker": (Weapon("any", 6, 4, 6, 0.86),), "carrier": (Weapon("any", 5, 16, 8, 3),)}


def weapon_range(form: UnitType, layer: Layer, carried: bool = True) -> float:
    """-1 if it cannot hit that layer. Without `carried`, a bunker and a carrier cannot."""
    return max((weapon.range for weapon in _weapons(form, layer, carried)), default=-1.0)


def damage_rate(form: UnitType, layer: Layer) -> float:
    """In a second."""
    weapons = (weapon for weapon in _weapons(form, layer) if weapon.cooldown)
    rate = max((w.damage * w.attacks / w.cooldown for w in weapons), default=0.0)
    return rate * LOOPS_PER_SECOND / LOOPS_PER_NORMAL_SECOND


@lru_cache(maxsize=4096)
def volley(shooter: UnitType, target: UnitType) -> float:
    """With bonuses and armour."""

    def damage(weapon: Weapon) -> float:
        bonus = sum(extra for trait, extra in weapon.bonus.items() if trait in target.traits)
        return weapon.attacks * max(LEAST_DAMAGE, weapon.damage + bonus - target.armor)

    flies = not target.traits.isdisjoint(("flies", "tall"))
    weapons = (flies and _weapons(shooter, "air")) or _weapons(shooter, "ground")
    return max(map(damage, weapons), default=0.0)


def _weapons(form: UnitType, layer: Layer, carried: bool = True) -> list[Weapon]:
    weapons = _CARRIED.get(form.atom, form.weapons) if carried else form.weapons
    return [weapon for weapon in weapons if weapon.targets in (layer, "any")]
