"""From the data files to the rows that compiled code reads."""

import cmath
import math
from collections.abc import Iterable, Iterator, Mapping
from functools import cache

import numpy as np

from ...ontology.model import LOOPS_PER_NORMAL_SECOND, Ability, UnitType
from ...ontology.techtree import PURCHASES
from ..compiler.records import Record
from . import arrays, rows
from .arrays import (
    ABILITIES,
    BUFF_INDEXES,
    IDS,
    KINDS,
    SPELL_INDEXES,
    TYPES,
    UNLISTED,
    UPGRADE_INDEXES,
    VERBS,
    abilities_of,
    ability_id,
    generic_id,
    having,
)
from .rulebook import (
    BODIES,
    BUFFS,
    MODES,
    NEUTRALS,
    RACES,
    RULES,
    SPELLS,
    TREE,
    UPGRADES,
    WEAPONS,
    Row,
    spell_name,
)

_MOVES = ("move", "patrol", "hold")
_BASIC_LINKS = ("stop/0", "move/0", "move/1", "move/2", "attack/0")
_EACH_FOR_ITSELF = ("blink", "shadowStride", "psionicTransfer", "tacticalJump", "spawnLocusts")
_CANCEL_SPELLS = ("adept", "shade", "ghost", "phoenix", "infestor")
_ARC_SLOP = 11.25  # degrees
# The grid makes stairs of a diagonal ramp's edges, which leave the largest units this much room.
_NARROWEST, _WIDEST = 0.2, 0.68
_NAMED = {
    **dict.fromkeys(("buff", "caster_buff", "ends", "inflicts"), BUFF_INDEXES),
    **dict.fromkeys(("conjures", "marker", "summons"), KINDS),
    "effect": IDS["effects"],
    "side": {"any": rows.ANY_SIDE, "own": rows.OWN_SIDE, "enemy": rows.ENEMY_SIDE},
}
_TIMED = {
    ability.atom for ability in ABILITIES if "cooldown" in SPELLS.get(spell_name(ability), ())
}
TIMERS = {verb: index for index, verb in enumerate(["", "build", "warpIn", *sorted(_TIMED)])}
_ABILITY_INDEXES = {ability: index for index, ability in enumerate(ABILITIES)}
_CANCELS = [
    link for link in IDS["abilities"] if generic_id(link) == generic_id(UNLISTED["cancel"].link)
]


@cache
def rules() -> rows.Rules:
    tables = rows.Rules()
    _fill(tables, "kinds", rows.KindRow, map(_kind, TYPES[1:]))
    _fill(tables, "weapons", rows.WeaponRow, _weapons())
    _fill(tables, "abilities", rows.AbilityRow, map(_ability, ABILITIES[1:]))
    _fill(tables, "spells", rows.Spell, map(_spell, SPELLS.values()))
    upgrade_ids = {name: row["upgrade_id"] for name, row in IDS["upgrades"].items()}
    _fill(tables, "upgrades", rows.Modifier, _modifiers(UPGRADES, upgrade_ids))
    _fill(tables, "buffs", rows.Modifier, _modifiers(BUFFS, IDS["buffs"]))
    kinds = tables.field("kinds")
    for name, flags in _flags().items():
        kinds[name] = flags
    _hand_out_weapons(kinds, tables.field("weapons"))
    cancels = {generic_id(UNLISTED[verb].link) for verb in ("cancel", "cancelLast")}
    for link in IDS["abilities"]:
        is_shared = link in _BASIC_LINKS or generic_id(link) in cancels
        tables.families[ability_id(link)] = generic_id(link) if is_shared else ability_id(link)
    return tables


def _fill(tables: Record, name: str, shape: type[Record], values: Iterable[Row]) -> None:
    """Row 0 keeps its defaults. A list may be shorter than its field."""
    table = tables.field(name)
    columns = {field: table[field] for field in shape.__annotations__}
    for field, column in columns.items():
        if hasattr(shape, field):
            column[:] = getattr(shape, field)
    for index, row in enumerate(values, 1):
        for field, value in row.items():
            if field in _NAMED:
                columns[field][index] = _NAMED[field][value]
            elif isinstance(value, list):
                items = [tuple(item) if isinstance(item, list) else item for item in value]
                columns[field][index, : len(items)] = items
            else:
                columns[field][index] = value


def _by_label(amounts: Mapping[str, float]) -> np.ndarray | int:
    return sum(having(label) * amount for label, amount in amounts.items())


def _turn(degrees: float) -> complex:
    return cmath.rect(1, math.radians(degrees))


def _flags() -> dict[str, np.ndarray]:
    casts = having("caster") & ~arrays.IS_STRUCTURE
    return {
        "is_structure": arrays.IS_STRUCTURE,
        "is_landed": arrays.IS_LANDED,
        "is_worker": arrays.IS_WORKER,
        "is_town_hall": arrays.IS_TOWN_HALL,
        "is_gas_building": arrays.IS_GAS_BUILDING,
        "is_field": arrays.IS_FIELD,
        "is_geyser": arrays.IS_GEYSER,
        "is_armed": arrays.IS_ARMED,
        "is_burrowed": arrays.IS_BURROWED,
        "is_invulnerable": arrays.IS_INVULNERABLE,
        "flies": arrays.FLIES,
        "supply": arrays.SUPPLY,
        "is_rich": having("rich"),
        "is_rock": having("rock"),
        "is_addon": having("addon"),
        "is_tumor": having("creepTumor"),
        "is_nydus": having("nydusNetwork", "nydusWorm"),
        "is_hatchery": having("hatchery", "lair", "hive"),
        "is_brood": having("larva", "egg"),
        "is_disguise": having("changeling") & ~having("Changeling"),
        "is_massive": having("massive"),
        "is_tall": having("tall"),
        "is_heroic": having("heroic"),
        "is_mechanical": having("mechanical"),
        "is_zerg": having("zerg"),
        "is_protoss": having("protoss"),
        "is_infantry": having("scv", "marine", "marauder", "reaper", "ghost"),
        "is_healable": having("biological") & ~having("flies", "building"),
        "is_threat": casts | having("bunker", "widowMine", "disruptor", "swarmHost", "lurker"),
        "blocks": arrays.IS_LANDED & ~having("SupplyDepotLowered", "creepTumor", "stasisWard"),
        "needs_power": having("requiresPsi"),
        "needs_creep": having("requiresCreep"),
        "starves": having("requiresCreep") & arrays.IS_LANDED & ~having("creepTumor"),
        "is_terran": having("terran"),
        "needs_builder": having("terran building") & ~having("addon"),
        "burns": having("terran building"),
    }


def _kind(unit: UnitType) -> Row:
    body = BODIES["default"] | BODIES["units"].get(unit.name, {})
    own = RULES["units"].get(unit.atom, {}) | RULES["units"].get(unit.name, {})
    usual = TREE.units.get(unit.form_of, unit)
    offered = [*abilities_of(unit)]
    if unit.traits & {"building", "cocoon"} or unit.atom in _CANCEL_SPELLS:
        offered += [UNLISTED["cancel"], UNLISTED["cancelLast"]]
    able = np.zeros(len(VERBS), int)
    for ability in reversed(offered):
        able[VERBS[ability.atom]] = _ABILITY_INDEXES[ability]
    prices = [(_ABILITY_INDEXES[each], TREE.price(each, unit)) for each in offered]
    is_economic = unit.traits & {"worker", "townHall", "requiresGeyser"} or unit.provides
    race, autocast = RACES.get(unit.race.title()), own.pop("autocast", "")
    copied = "radius health shields energy start_energy armor sight detection provides minerals gas"
    return {
        **{name: getattr(unit, name) for name in (*copied.split(), "cargo_size", "capacity")},
        **{name: body[name] for name in ("acceleration", "creep_speed", "priority", "acquires")},
        **{name: body[name] for name in ("regeneration", "regeneration_delay")},
        **{name: _turn(body[name]) for name in ("turning", "standing_turning")},
        **dict(zip(("width", "height"), arrays.size(unit), strict=True)),
        "type_id": arrays.type_id(unit.name),
        "speed": unit.speed / LOOPS_PER_NORMAL_SECOND,
        "deceleration": body["deceleration"] or body["acceleration"],
        "clearance": min(max(0.96 * body["inner_radius"], _NARROWEST), _WIDEST),
        "layer": _layer(unit, own.pop("ghostly", False)),
        "flees": body["response"] == "flee",
        "is_army": unit.group == "army",
        "repair_loops": max(usual.loops, TREE.units["SCV"].loops),
        "category": rows.ECONOMY_CATEGORY
        if is_economic
        else rows.TECHNOLOGY * ("building" in unit.traits),
        "contents": NEUTRALS[unit.name].contents if unit.name in NEUTRALS else 0,
        "gas_buff_id": IDS["buffs"][race.gas_buff] if race else 0,
        "usual_form": KINDS[usual.name],
        "parent": KINDS[unit.form_of or unit.base],
        "cocoon": KINDS[RULES["cocoons"].get(unit.name, "")],
        "warp_cooldown": RULES["warp_cooldowns"].get(unit.name, 0),
        "techlab": KINDS.get(f"{unit.name}TechLab", 0),
        "reactor": KINDS.get(f"{unit.name}Reactor", 0),
        "autocast": _ABILITY_INDEXES[UNLISTED[autocast]]
        if autocast in UNLISTED
        else able[VERBS[autocast]],
        "able": able,
        "offers": [(index, cost.minerals, cost.gas, cost.supply) for index, cost in prices],
        "offer_count": len(offered),
        **own,
    }


def _layer(unit: UnitType, is_ghostly: bool) -> int:
    if is_ghostly or unit.footprint or unit.mode == "burrowed":
        return rows.NO_LAYER
    if "flies" in unit.traits:
        return rows.AIR_LAYER
    return rows.TALL_LAYER if "tall" in unit.traits else rows.GROUND_LAYER


def _weapons() -> Iterator[Row]:
    for unit in TYPES:
        for weapon, own in zip(unit.weapons, WEAPONS["weapons"].get(unit.name, ()), strict=True):
            row = WEAPONS["default"] | own
            yield row | {
                "damage": weapon.damage,
                "attacks": weapon.attacks,
                "range": weapon.range,
                "period": weapon.cooldown * LOOPS_PER_NORMAL_SECOND,
                "bonus": _by_label(weapon.bonus),
                "arc": _turn(min(row["arc"] + _ARC_SLOP, 360) / 2).real,
                "arc_of_splash": _turn(row.get("arc_of_splash", 360) / 2).real,
                "turret": _turn(row["turret"]) if row["turret"] else 0,
            }


def _hand_out_weapons(kinds: np.ndarray, weapons: np.ndarray) -> None:
    carried = [(kind, weapon) for kind, unit in enumerate(TYPES) for weapon in unit.weapons]
    for index, (kind, weapon) in enumerate(carried, 1):
        reach = max(weapons["scan"][index], weapon.range) + weapons["zone"][index]
        kinds["scan"][kind] = max(kinds["scan"][kind], reach)
        for layer in "ground", "air":
            if weapon.targets in (layer, "any") and arrays.IS_ARMED[kind]:
                kinds[f"{layer}_weapon"][kind] = index


def _ability(ability: Ability) -> Row:
    verb, link, spell = ability.atom, ability.link, spell_name(ability)
    is_aimed = spell and ability.target != "none" and verb not in _EACH_FOR_ITSELF
    is_purchase = verb in PURCHASES or verb == "armNuke"
    return {
        "id": ability_id(link),
        "generic_id": generic_id(link),
        "verb": VERBS[verb],
        "target": ("none", "point", "unit", "pointOrUnit").index(ability.target),
        "product": KINDS.get(ability.makes, 0),
        "upgrade": UPGRADE_INDEXES.get(ability.makes, 0),
        "batch": ability.batch,
        "consumes": ability.consumes,
        "energy": ability.energy,
        "loops": arrays.duration(ability),
        "range": SPELLS.get(spell, {}).get("range") or IDS["abilities"][link].get("cast_range", 0),
        "spell": SPELL_INDEXES[spell],
        "timer": TIMERS.get(verb, 0),
        "addon": KINDS[ability.addon],
        "needed_kinds": [KINDS[name] for name in ability.needs if name in KINDS],
        "needed_upgrades": [UPGRADE_INDEXES[name] for name in ability.needs if name in UPGRADES],
        "is_basic": verb in (*_MOVES, "attack", "stop"),
        "moves": verb in _MOVES,
        "is_purchase": is_purchase,
        "is_queued": verb in ("train", "research", "armNuke"),
        "is_mode": verb in MODES,
        "has_cancel": any(each.startswith(link.partition("/")[0] + "/") for each in _CANCELS),
        "is_for_one": bool(is_purchase or is_aimed),
    }


def _spell(spell: Row) -> Row:
    row = dict(spell)
    suits = ~having("invulnerable", *row.pop("never", ()))
    if one_of := row.pop("one_of", ()):
        suits &= having(*one_of)
    boost = [[UPGRADE_INDEXES[name], more] for name, more in row.get("boost", {}).items()]
    return row | {
        "suits": suits,
        "bonus": _by_label(row.get("bonus", {})),
        "boost": boost[0] if boost else 0,
    }


def _modifiers(modifiers: Mapping[str, Row], ids: Mapping[str, int]) -> Iterator[Row]:
    for name, row in modifiers.items():
        yield row | {
            "id": ids.get(name, 0),
            "units": having(*row.get("units", ())),
            "adds_damage": "bonus" in row,
            **{field: _by_label(row.get(field, {})) for field in ("bonus", "capacity")},
            **{
                field: row.get(field, 0) / LOOPS_PER_NORMAL_SECOND
                for field in ("added_speed", "tunnels")
            },
        }
