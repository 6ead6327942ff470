"""Which ability an id means for a unit, and whether the unit can use it now."""

from collections import defaultdict
from functools import cache

from ...ontology.model import Ability, Cost, UnitType
from ...ontology.techtree import PURCHASES
from ..data.arrays import IDS, IS_STRUCTURE, TYPES, abilities_of, ability_id, generic_id
from ..data.rulebook import ECONOMY, MODES, TREE, is_simulated, spell_of
from ..state.player import Result, require
from ..state.state import State
from ..state.units import slots
from ..systems import production, spells, transport
from ..systems.production import QUEUED

SMART = ability_id("/255")
# So many units have these two that the tech tree leaves them out.
CANCEL = Ability("BuildInProgress/0", "cancel")
CANCEL_LAST = Ability("que5/0", "cancelLast")
# The links that have a cancel command of their own. What any other buys waits in a queue.
_CANCELLABLE = {
    link.partition("/")[0]
    for link in IDS["abilities"]
    if generic_id(link) == generic_id(CANCEL.link)
}
RALLIES = ("rally", "rallyWorkers")
# Clients send the ordinary unit's id for these to any unit.
_BASIC = ("stop/0", "move/0", "move/1", "move/2", "attack/0")
_MOVES = ("move", "patrol", "hold")
BASIC_VERBS = (*_MOVES, "attack", "stop")


@cache
def abilities_by_id(unit: UnitType) -> dict[int, list[Ability]]:
    """A unit's simulated abilities by id. A generic id can stand for several, such as levels."""
    found: dict[int, list[Ability]] = defaultdict(list)
    for ability in filter(is_simulated, abilities_of(unit)):
        generic = generic_id(ability.link)
        basic = (ability_id(link) for link in _BASIC if generic_id(link) == generic)
        for id_ in dict.fromkeys((ability_id(ability.link), generic, *basic)):
            found[id_].append(ability)
    if unit.traits & {"building", "cocoon"} or unit.atom in ("adept", "shade"):
        for cancel in (CANCEL, CANCEL_LAST):
            generic = generic_id(cancel.link)
            found |= {ability_id(x): [cancel] for x in IDS["abilities"] if generic_id(x) == generic}
    return dict(found)


def shade_of(state: State, slot: int) -> int:
    """The shade that an adept has out, or that the unit is."""
    units = state.units
    if units.type(slot).atom == "adept":
        return units.nearest(units.alive & (units.parent == slot), 0)
    return slot if units.type(slot).atom == "shade" else 0


def check_usable(state: State, slot: int, ability: Ability, *, queued: bool = False) -> None:
    """Refuse an ability that the unit cannot use now, whatever the target and the price."""
    units, verb = state.units, ability.atom
    orders, is_structure = units.orders[slot], IS_STRUCTURE[units.kind[slot]]
    if ability in (CANCEL, CANCEL_LAST):
        require(_has_something_to_cancel(state, slot, ability), Result.CantFindCancelOrder)
        return
    if verb in RALLIES:
        return
    if is_structure or verb not in BASIC_VERBS:
        require(not units.work_left[slot], Result.BuildingIsUnderConstruction)
        require(not units.illusory[slot], Result.NotSupported)
    require(units.powered[slot], Result.TechRequirementsNotMet)
    if "tech_tree" not in state.owner(slot).cheats:
        if ability.needs:
            require(_holdings(state, slot).issuperset(ability.needs), Result.TechRequirementsNotMet)
        if ability.addon:
            has_it = production.has_addon(state, slot, ability.addon)
            require(has_it, Result.TechRequirementsNotMet)
    busy = any(order.ability.atom in PURCHASES for order in orders)
    if verb in QUEUED:
        changing = units.locked[slot] or (busy and orders[0].ability.atom not in QUEUED)
        require(not changing, Result.NotWhileOccupied)
        require(len(orders) < production.queue_limit(state, slot), Result.QueueIsFull)
        require(_is_new(state, slot, ability), Result.NotSupported)
    elif verb in MODES or verb in ("morph", "buildAddon", "warpIn", "salvage"):
        # The next change of mode may wait behind this one, but a repeat of it may not.
        follows = queued and verb in MODES and ability.link not in units.type(slot).abilities
        require(follows or not units.locked[slot], Result.NotWhileOccupied)
        require(not (busy and is_structure), Result.NotWhileOccupied)
        require(verb != "buildAddon" or not units.addon[slot], Result.NotWhileOccupied)
        loaded = is_structure and verb == "morph" and ability.makes == "OrbitalCommand"
        require(not loaded or not transport.passengers(units, slot), Result.NotWhileOccupied)
    elif verb in _MOVES:
        require(units.speed[slot] or queued, Result.NotSupported)
    elif verb == "returnCargo":
        require(units.minerals[slot] or units.vespene[slot] or queued, Result.NoCargoToUnload)
    elif verb == "unloadAll":
        require(queued or transport.passengers(units, slot), Result.NoCargoToUnload)
    if spell := spell_of(ability):
        stats = units.stats[slot]
        require(not stats.silenced, Result.Error)
        require(units.health[slot] > spell.health_cost, Result.NotEnoughLife)
        require(not spell.toggle or spell.buff not in stats.buffs, Result.NotSupported)
        require(not spell.ends or spell.ends in stats.buffs, Result.NotSupported)
        if verb == "buildInterceptor":
            hangar = slots(units.alive & (units.parent == slot))
            require(len(hangar) < ECONOMY.interceptors, Result.NotEnoughRoomToLoadUnit)


def price_of(state: State, slot: int, ability: Ability) -> Cost:
    return state.owner(slot).price(TREE.price(ability, state.units.type(slot)))


def check_affordable(state: State, slot: int, ability: Ability) -> None:
    """Refuse what the player lacks the money or supply for, or the unit the energy or rest."""
    if ability.atom in PURCHASES:
        price = price_of(state, slot, ability)
        state.owner(slot).check_funds(price)
        require(production.has_supply(state, slot, price), Result.NotEnoughFood)
    spells.check_ready(state, slot, ability)


def _has_something_to_cancel(state: State, slot: int, cancel: Ability) -> bool:
    units = state.units
    bought = [order.ability for order in units.orders[slot] if order.ability.atom in PURCHASES]
    if bought:
        return cancel is (
            CANCEL if bought[0].link.partition("/")[0] in _CANCELLABLE else CANCEL_LAST
        )
    is_rising = IS_STRUCTURE[units.kind[slot]] and units.work_left[slot]
    return cancel is CANCEL and bool(is_rising or shade_of(state, slot))


def _holdings(state: State, slot: int) -> set[str]:
    """The names of the upgrades and finished types that a unit's owner has."""
    player = state.owner(slot)
    kinds = set(state.units.kind[state.units.finished(player.id)].tolist())
    return set(player.upgrades).union(*(counts_as(TYPES[kind]) for kind in kinds))


@cache
def counts_as(unit: UnitType) -> frozenset[str]:
    """A hive is also a lair and a hatchery, and a lowered depot a depot."""
    parent = unit.form_of or unit.base
    return frozenset({unit.name}).union(counts_as(TREE.units[parent]) if parent else ())


def _is_new(state: State, slot: int, ability: Ability) -> bool:
    """Nobody can have an upgrade or a heroic unit twice."""
    if ability.atom == "train" and "heroic" not in TREE.units[ability.makes].traits:
        return True
    units, player = state.units, state.owner(slot)
    ordered = (
        order.ability for other in slots(units.of(player.id)) for order in units.orders[other]
    )
    return ability not in ordered and ability.makes not in _holdings(state, slot)
