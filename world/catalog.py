"""The running game's own data, which gives every numeric id its meaning."""

from dataclasses import replace
from typing import Any

from s2clientprotocol import common_pb2, data_pb2, sc2api_pb2

from ..ontology.model import FREE, Ability, Cost, UnitType, Upgrade, Weapon
from ..ontology.techtree import PURCHASES, shipped_tech_tree

_TARGETS = {
    data_pb2.AbilityData.Point: "point",
    data_pb2.AbilityData.Unit: "unit",
    data_pb2.AbilityData.PointOrUnit: "pointOrUnit",
}
_MOVING = ("stop/0", "move/0", "move/1", "move/2")
_ATTRIBUTES = {"light", "armored", "biological", "mechanical", "psionic", "massive", "heroic"}

# With 5.0.16 a gateway's first change got a price, which the game's totals leave out, and its later
# ones got an ability of their own.
_TO_WARP_GATE, TO_WARP_GATE_AGAIN = "UpgradeToWarpGate/0", "MorphBuildingGatewayWarpGateFree/0"
_WARP_GATE_PRICE = Cost(25, 25)
# Free abilities that do what one of the tech tree does.
_ALIASES = {TO_WARP_GATE_AGAIN: _TO_WARP_GATE, "ArchonWarp/1": "ArchonWarp/0"}


def race_atom(race: Any) -> str:
    return common_pb2.Race.Name(race).lower() if race else ""


def _atom(name: str) -> str:
    return name[:1].lower() + name[1:]


def _trait(attribute: Any) -> str:
    return (
        "building" if attribute == data_pb2.Structure else _atom(data_pb2.Attribute.Name(attribute))
    )


def _link(data: data_pb2.AbilityData) -> str:
    return f"{data.link_name}/{data.link_index}"


class Catalog:
    """Resolves ids by name. What the shipped tech tree lacks is described from the game's data."""

    def __init__(self, data: sc2api_pb2.ResponseData) -> None:
        shipped = shipped_tech_tree()
        units = sorted(data.units, key=lambda unit: unit.unit_id)
        abilities = sorted(data.abilities, key=lambda ability: ability.ability_id)
        upgrades = sorted(data.upgrades, key=lambda upgrade: upgrade.upgrade_id)
        self._unit_data = {unit.unit_id: unit for unit in units}
        self._ability_data = {ability.ability_id: ability for ability in abilities}
        self._ability_ids = {_link(a): a.ability_id for a in abilities if a.available}
        self._units = dict(shipped.units)
        self._upgrades = dict(shipped.upgrades)
        known = dict(shipped.abilities)
        self.tree = replace(shipped, units=self._units, upgrades=self._upgrades, abilities=known)
        self.guessed_prices = [_TO_WARP_GATE] if TO_WARP_GATE_AGAIN in self._ability_ids else []
        for link in self.guessed_prices:
            known[link] = replace(known[link], price=_WARP_GATE_PRICE)
        known = known | {
            alias: replace(known[link], link=alias, price=FREE) for alias, link in _ALIASES.items()
        }

        self._unit_types: dict[int, UnitType] = {}
        for unit in units:
            if unit.name in shipped.units:
                self.unit_type(unit.unit_id)
        self.upgrades = {upgrade.upgrade_id: self._upgrade(upgrade) for upgrade in upgrades}
        self.buffs = {
            b.buff_id: shipped.buffs[b.name] for b in data.buffs if b.name in shipped.buffs
        }
        self.effects = {
            e.effect_id: shipped.effects.get(e.name, _atom(e.name)) for e in data.effects
        }

        self._abilities = {
            id_: known[_link(ability)]
            for id_, ability in self._ability_data.items()
            if _link(ability) in known
        }
        self._verbs_of_generic_ids = {
            generic: ability.atom
            for id_, ability in self._abilities.items()
            if (generic := self._ability_data[id_].remaps_to_ability_id)
            and ability.atom not in PURCHASES
        }
        self._researched_by = {upgrade.ability_id: upgrade.name for upgrade in upgrades}
        self._made_by = {unit.ability_id: unit.unit_id for unit in units}
        cancel = self.ability_id("Cancel/0")
        self._cancellable = {a.link_name for a in abilities if a.remaps_to_ability_id == cancel}
        self._kinds: dict[UnitType, tuple[str, ...]] = {}

    def unit_type(self, type_id: int) -> UnitType:
        if type_id not in self._unit_types:
            data = self._unit_data.get(type_id) or data_pb2.UnitTypeData(name="Unknown")
            described = self._units.get(data.name) or self._unlisted_type(data)
            self._unit_types[type_id] = self._units[data.name] = _with_figures(described, data)
        return self._unit_types[type_id]

    def ability(self, ability_id: int) -> Ability:
        if ability_id not in self._abilities:
            self._abilities[ability_id] = self._unlisted_ability(ability_id)
        return self._abilities[ability_id]

    def ability_id(self, link: str) -> int | None:
        """The exact id of a link, or None if the running game does not offer it."""
        return self._ability_ids.get(link)

    def generic_id(self, link: str) -> int:
        """The id that stands for this ability and its like on other units. 0 if there is none."""
        data = self._ability_data.get(self._ability_ids.get(link, 0))
        return (data.remaps_to_ability_id or data.ability_id) if data else 0

    def has_own_cancel(self, ability: Ability) -> bool:
        """If not, what it buys waits in a queue. That holds for eggs, and for older banelings."""
        return ability.link.rpartition("/")[0] in self._cancellable

    def kinds(self, unit_type: UnitType) -> tuple[str, ...]:
        if unit_type not in self._kinds:
            self._kinds[unit_type] = self.tree.kinds(unit_type)
        return self._kinds[unit_type]

    def product(self, ability: Ability) -> UnitType | None:
        """The unit type that an ability buys."""
        return self._units.get(ability.makes) if ability.atom in PURCHASES else None

    def mode_after(self, ability: Ability, form: UnitType) -> UnitType | None:
        """The form that a unit takes by an ability which changes its mode."""
        after = self._units.get(ability.makes)
        is_mode = after and after.atom == form.atom and ability.atom not in PURCHASES
        return after if is_mode else None

    def _upgrade(self, data: data_pb2.UpgradeData) -> Upgrade:
        described = self._upgrades.get(data.name) or Upgrade(data.name, _atom(data.name))
        self._upgrades[data.name] = replace(
            described, minerals=data.mineral_cost, gas=data.vespene_cost, loops=data.research_time
        )
        return self._upgrades[data.name]

    def _unlisted_type(self, data: data_pb2.UnitTypeData) -> UnitType:
        traits = {_trait(attribute) for attribute in data.attributes}
        abilities = (*(_MOVING if data.movement_speed else ()), *["attack/0"] * bool(data.weapons))
        unlisted = UnitType(data.name, _atom(data.name), race_atom(data.race), abilities=abilities)
        if data.name in self.tree.effect_units:
            return replace(
                unlisted, atom=self.tree.effect_units[data.name], traits=frozenset({"effect"})
            )
        if data.has_minerals:
            return replace(unlisted, traits=frozenset({"mineralField"}))
        if data.has_vespene and not unlisted.race:
            return replace(unlisted, traits=frozenset({"geyser"}), footprint=3)
        if data.unit_alias not in (0, data.unit_id):
            original = self.unit_type(data.unit_alias)
            return replace(original, name=data.name, form_of=original.form_of or original.name)
        return replace(unlisted, traits=frozenset(traits))

    def _unlisted_ability(self, ability_id: int) -> Ability:
        data = self._ability_data.get(ability_id) or data_pb2.AbilityData(link_name="Unknown")
        target: Any = _TARGETS.get(data.target, "none")
        link = _link(data)
        if ability_id and ability_id in self._researched_by:
            return Ability(link, "research", makes=self._researched_by[ability_id])
        if data.is_building and target != "none" and ability_id in self._made_by:
            return Ability(link, "build", target, self.unit_type(self._made_by[ability_id]).name)
        verb = self._verbs_of_generic_ids.get(data.remaps_to_ability_id or ability_id)
        return Ability(link, verb or link, target)


def _with_figures(described: UnitType, data: data_pb2.UnitTypeData) -> UnitType:
    """What the running game states overrides the shipped table."""
    splash = {weapon.targets: weapon.splash for weapon in described.weapons}
    stated = sorted(data.weapons, key=lambda weapon: (weapon.type, weapon.range, weapon.damage))
    weapons = tuple(_weapon(weapon, splash) for weapon in stated)
    attributes = {*map(_trait, data.attributes)} & _ATTRIBUTES
    return replace(
        described,
        traits=described.traits - _ATTRIBUTES | attributes if attributes else described.traits,
        cargo_size=data.cargo_size,
        minerals=data.mineral_cost,
        gas=data.vespene_cost,
        supply=data.food_required,
        provides=data.food_provided,
        loops=data.build_time,
        armor=data.armor,
        speed=data.movement_speed,
        sight=data.sight_range,
        weapons=weapons or described.weapons,
    )


def _weapon(data: data_pb2.Weapon, splash: dict[Any, float]) -> Weapon:
    targets: Any = data_pb2.Weapon.TargetType.Name(data.type).lower()
    bonus = {_trait(b.attribute): b.bonus for b in data.damage_bonus}
    return Weapon(
        targets, data.damage, data.attacks, data.range, data.speed, splash.get(targets, 0), bonus
    )
