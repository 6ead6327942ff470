"""The rules as the API's `data` request reports them."""

from s2clientprotocol import data_pb2, sc2api_pb2

from ...ontology.model import UnitType, Weapon
from .arrays import IDS, TYPES
from .rulebook import TREE

# In the order in which the game lists them.
_ATTRIBUTES = {
    "light": data_pb2.Attribute.Light,
    "armored": data_pb2.Attribute.Armored,
    "biological": data_pb2.Attribute.Biological,
    "mechanical": data_pb2.Attribute.Mechanical,
    "psionic": data_pb2.Attribute.Psionic,
    "massive": data_pb2.Attribute.Massive,
    "building": data_pb2.Attribute.Structure,
    "heroic": data_pb2.Attribute.Heroic,
}
# The game's data omits these units' weapons, and clients make up for it.
_UNSTATED_WEAPONS = {"Baneling", "Battlecruiser", "Carrier", "Oracle", "Sentry", "VoidRay"}


def game_data(request: sc2api_pb2.RequestData) -> sc2api_pb2.ResponseData:
    data = sc2api_pb2.ResponseData()
    if request.unit_type_id:
        for unit in TYPES[1:]:
            _add_unit(data, unit)
    if request.ability_id:
        for link, row in IDS["abilities"].items():
            name, _, index = link.rpartition("/")
            data.abilities.add(link_name=name, link_index=int(index), available=True, **row)
    if request.upgrade_id:
        for name, upgrade in TREE.upgrades.items():
            data.upgrades.add(
                name=name,
                mineral_cost=upgrade.minerals,
                vespene_cost=upgrade.gas,
                research_time=upgrade.loops,
                **IDS["upgrades"][name],
            )
    if request.buff_id:
        for name, buff_id in IDS["buffs"].items():
            data.buffs.add(name=name, buff_id=buff_id)
    if request.effect_id:
        for name, effect_id in IDS["effects"].items():
            data.effects.add(name=name, effect_id=effect_id)
    return data


def _add_unit(data: sc2api_pb2.ResponseData, unit: UnitType) -> None:
    data.units.add(
        name=unit.name,
        available=True,
        race=unit.race.title() or "NoRace",
        attributes=[value for trait, value in _ATTRIBUTES.items() if trait in unit.traits],
        mineral_cost=unit.minerals,
        vespene_cost=unit.gas,
        food_required=unit.supply,
        food_provided=unit.provides,
        build_time=unit.loops,
        movement_speed=unit.speed,
        armor=unit.armor,
        sight_range=unit.sight,
        cargo_size=unit.cargo_size,
        weapons=map(_weapon, () if unit.name in _UNSTATED_WEAPONS else unit.weapons),
        **IDS["units"][unit.name],
    )


def _weapon(weapon: Weapon) -> dict[str, object]:
    return {
        "type": weapon.targets.title(),
        "damage": weapon.damage,
        "damage_bonus": [
            {"attribute": _ATTRIBUTES[trait], "bonus": bonus}
            for trait, bonus in weapon.bonus.items()
        ],
        "attacks": weapon.attacks,
        "range": weapon.range,
        "speed": weapon.cooldown,
    }
