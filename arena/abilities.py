"""Which ability an id means for a unit, and whether the unit can use it now."""

from functools import cache

from ..ontology.model import Ability, UnitType
from ..ontology.techtree import PURCHASES
from . import production
from .player import Result, require
from .rules import BUFFS, IDS, TREE, ability_id, generic_id, is_simulated
from .state import State
from .units import slots

SMART = ability_id("/255")
# Every building has these two, so the tech tree leaves them out.
CANCEL = Ability("BuildInProgress/0", "cancel")
CANCEL_LAST = Ability("que5/0", "cancelLast")
SELF_BUFFS = {buff.ability: name for name, buff in BUFFS.items() if buff.ability}


@cache
def repertoire(unit: UnitType) -> dict[int, Ability]:
    """A unit's simulated abilities, by their exact and their generic ids."""
    found: dict[int, Ability] = {}
    for link in unit.abilities:
        if is_simulated(ability := TREE.abilities[link]):
            found[ability_id(link)] = ability
            found.setdefault(generic_id(link), ability)
    if "building" in unit.traits:
        for cancel in (CANCEL, CANCEL_LAST):
            generic = generic_id(cancel.link)
            found |= {ability_id(x): cancel for x in IDS["abilities"] if generic_id(x) == generic}
    return found


def check_usable(state: State, slot: int, ability: Ability) -> None:
    """Refuse an ability that the unit cannot use now, whatever the target and the price."""
    units, verb = state.units, ability.atom
    orders = units.orders[slot]
    adding_on = bool(orders) and orders[0].ability.atom == "buildAddon"
    if ability is CANCEL:
        require(units.work_left[slot] or adding_on, Result.CantFindCancelOrder)
        return
    require(verb == "rally" or not units.work_left[slot], Result.BuildingIsUnderConstruction)
    if ability.needs:
        require(_holdings(state, slot).issuperset(ability.needs), Result.TechRequirementsNotMet)
    if ability.addon:
        require(production.has_addon(state, slot, ability.addon), Result.TechRequirementsNotMet)
    match verb:
        case "cancelLast":
            require(orders and orders[-1].ability.atom in PURCHASES, Result.CantFindCancelOrder)
        case "train" | "research":
            require(not adding_on, Result.NotWhileOccupied)
            require(len(orders) < production.queue_limit(state, slot), Result.QueueIsFull)
            require(verb == "train" or _is_new(state, slot, ability), Result.NotSupported)
        case "buildAddon" | "lower" | "raise":
            require(not orders and not units.addon[slot], Result.NotWhileOccupied)
        case "returnCargo":
            require(units.minerals[slot] or units.vespene[slot], Result.NoCargoToUnload)
        case "stim":
            cost = BUFFS[SELF_BUFFS[ability.link]].health_cost
            require(units.health[slot] > cost, Result.NotEnoughLife)


def check_affordable(state: State, slot: int, ability: Ability) -> None:
    if ability.atom in PURCHASES:
        price = TREE.price(ability, state.units.type(slot))
        state.owner(slot).check_funds(price)
        require(production.has_supply(state, slot, price), Result.NotEnoughFood)


def _holdings(state: State, slot: int) -> set[str]:
    """The names of the upgrades and finished types that a unit's owner has."""
    units, player = state.units, state.owner(slot)
    finished = units.of(player.id) & (units.work_left == 0)
    types = {units.type(other) for other in slots(finished)}
    names = {name for unit in types for name in (unit.name, unit.form_of, unit.base)}
    return names.union(player.upgrades)


def _is_new(state: State, slot: int, research: Ability) -> bool:
    units, player = state.units, state.owner(slot)
    queued = (
        order.ability for other in slots(units.of(player.id)) for order in units.orders[other]
    )
    return research.makes not in player.upgrades and research not in queued
