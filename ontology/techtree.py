"""The tech tree: how unit types, upgrades and abilities relate."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from .model import FREE, Ability, Cost, UnitType, Upgrade, Weapon

# Verbs that are paid for with the price of what they make.
PURCHASES = frozenset({"build", "buildAddon", "morph", "research", "train", "warpIn"})


@dataclass(frozen=True)
class TechTree:
    units: Mapping[str, UnitType]
    upgrades: Mapping[str, Upgrade]
    abilities: Mapping[str, Ability]
    # These three map the game's names to atoms.
    buffs: Mapping[str, str]
    effects: Mapping[str, str]
    effect_units: Mapping[str, str]

    def named(self, name: str) -> UnitType | Upgrade:
        return self.units.get(name) or self.upgrades[name]

    def types(self) -> list[UnitType]:
        """The types as agents know them: one for each atom, without its modes and variants."""
        return [unit for unit in self.units.values() if not unit.form_of]

    def lineage(self, unit: UnitType) -> tuple[str, ...]:
        """The atoms of the types that a unit counts as, its own first: hive, lair, hatchery."""
        base = self.units[unit.form_of].base if unit.form_of else unit.base
        return (unit.atom, *(self.lineage(self.units[base]) if base else ()))

    def kinds(self, unit: UnitType) -> tuple[str, ...]:
        """A unit's lineage and then its group: all it answers to, most specific first."""
        return (*self.lineage(unit), *([unit.group] if unit.group else ()))

    def requests(self, ability: Ability, performer: UnitType) -> list[tuple[str, str]]:
        """Each verb and product by which an agent can ask for an ability."""
        verb = ability.atom
        if verb not in PURCHASES:
            return [(verb, "")]
        if verb == "buildAddon":  # a lifted building would need a place to land
            kinds = self.lineage(self.units[ability.makes]) if performer.footprint else ()
            return [(verb, kind) for kind in kinds]
        also_trains = verb == "warpIn" or performer.atom == "larva"
        return [
            (v, self.named(ability.makes).atom)
            for v in ([verb, "train"] if also_trains else [verb])
        ]

    def price(self, ability: Ability, performer: UnitType) -> Cost:
        """What the player pays. The game states totals, so what is used up comes off them."""
        if ability.price or ability.atom not in PURCHASES:
            return ability.price or FREE
        product = self.named(ability.makes)
        if isinstance(product, Upgrade):
            return Cost(product.minerals, product.gas)
        return Cost(
            max(0, product.minerals * ability.batch - performer.minerals * ability.consumes),
            max(0, product.gas * ability.batch - performer.gas * ability.consumes),
            max(0, product.supply * ability.batch - performer.supply * ability.consumes),
        )


@cache
def shipped_tech_tree() -> TechTree:
    table = tomllib.loads(Path(__file__).with_name("techtree.toml").read_text(encoding="utf-8"))
    units = table["units"]

    def unit_type(name: str, row: dict[str, Any]) -> UnitType:
        derived = {
            "atom": units[row.get("form_of", name)]["atom"],
            "traits": frozenset(row["traits"]),
            "weapons": tuple(Weapon(**weapon) for weapon in row.get("weapons", ())),
            "abilities": tuple(row.get("abilities", ())),
        }
        return UnitType(name, **row | derived)

    def ability(link: str, row: dict[str, Any]) -> Ability:
        derived = {
            "needs": tuple(row.get("needs", ())),
            "price": Cost(**row["price"]) if "price" in row else None,
        }
        return Ability(link, **row | derived)

    return TechTree(
        units={name: unit_type(name, row) for name, row in units.items()},
        upgrades={name: Upgrade(name, **row) for name, row in table["upgrades"].items()},
        abilities={link: ability(link, row) for link, row in table["abilities"].items()},
        buffs=table["buffs"],
        effects=table["effects"],
        effect_units=table["effect_units"],
    )


@cache
def shipped_type(atom: str) -> UnitType:
    return next(unit for unit in shipped_tech_tree().types() if unit.atom == atom)
