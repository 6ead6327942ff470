"""Placing, raising, cancelling and repairing structures."""

import numpy as np

from ..ontology.model import Cost, UnitType
from .ground import Ground, footprint
from .movement import contact, walk, walk_up_to
from .player import Refused, Result
from .rules import BUILD_LOOPS, ECONOMY, IS_GAS_BUILDING, RESOURCES, TREE, size, verbs
from .state import State
from .units import Order, Task

_RESOURCE_MARGIN = 3  # cells between a town hall and a resource
_ATTENTION = 4  # loops between a worker's looks at what it builds or repairs


def check_site(state: State, player: int, unit: UnitType, centre: complex, *, known: bool) -> None:
    """Refuse a site that is not free: to the player's knowledge, or else in truth."""
    ground = state.known_ground(player) if known else state.ground
    if "requiresGeyser" in unit.traits:
        here = [other for other, at in ground.structures if at == centre]
        if len(here) != 1 or "vespene" not in here[0].traits:
            raise Refused(Result.CantBuildOnThat)
        return
    if ground.vacant[footprint(unit, centre)].sum() < unit.footprint**2:
        raise Refused(Result.CantBuildLocationInvalid)
    if "townHall" in unit.traits and _crowds_resources(ground, unit, centre):
        raise Refused(Result.CantBuildTooCloseToResources)
    intruders = enemies_on(state, player, unit, centre)
    if (intruders & state.visions[player].seen if known else intruders).any():
        raise Refused(Result.CantBuildLocationInvalid)


def enemies_on(state: State, player: int, unit: UnitType, centre: complex) -> np.ndarray:
    units = state.units
    offset = units.position - centre
    inside = np.maximum(abs(offset.real), abs(offset.imag)) < unit.footprint / 2
    return inside & units.of(state.players[player].enemy)


def build(state: State, slot: int, order: Order) -> Task:
    """Begin a structure, or take up one that was abandoned, and stay until it is finished."""
    units, unit = state.units, TREE.units[order.ability.makes]
    centre = units.at(order.target) if order.point is None else order.point
    if not (yield from walk(state, slot, centre, contact(state, slot, unit.radius))):
        raise Refused(Result.CouldntReachTarget)
    if not order.product:
        begin(state, slot, order, centre)
    site = order.product
    if units.is_attended(site) and units.worker[site] != slot:
        raise Refused(Result.AlreadyTargeted)
    units.worker[site], units.working_on[slot] = slot, site
    while units.alive[site] and units.work_left[site]:
        yield min(_ATTENTION, units.work_left.item(site))
    if units.alive[site] and IS_GAS_BUILDING[units.kind[site]] and len(units.orders[slot]) == 1:
        state.add_order(slot, Order(verbs(units.type(slot))["gather"], site))


def begin(state: State, slot: int, order: Order, centre: complex) -> None:
    """Turn the price that an order holds into an unfinished structure."""
    units, unit, player = state.units, TREE.units[order.ability.makes], state.owner(slot).id
    check_site(state, player, unit, centre, known=False)
    order.product = site = state.spawn(unit.name, player, centre, finished=False)
    order.paid = Cost()
    units.worker[site], units.working_on[slot] = slot, site


def advance(state: State) -> None:
    """Raise every attended structure by a loop's work."""
    units = state.units
    for site in (units.alive & (units.work_left > 0)).nonzero()[0].tolist():
        if units.is_attended(site):
            most = units.health_max.item(site)
            gain = most * (1 - ECONOMY.initial_health) / BUILD_LOOPS.item(units.kind[site])
            # Rounding errors must not leave a new structure looking damaged.
            health = units.health.item(site) + gain
            units.health[site] = most if health > most - 1e-6 else health
            units.work_left[site] -= 1
            if not units.work_left[site]:
                state.count_as_made(site)


def cancel(state: State, site: int) -> None:
    state.owner(site).refund(_price(state.units.type(site)), ECONOMY.cancel_refund)
    state.remove(site)


def repair(state: State, slot: int, order: Order) -> Task:
    """Mend a unit as fast as it was made."""
    units, target, player = state.units, order.target, state.owner(slot)
    price, most = _price(units.type(target)), units.health_max.item(target)
    while units.alive[target] and units.health[target] < most:
        reach = contact(state, slot, units.radius.item(target))
        if abs(units.at(target) - units.at(slot)) > reach + 0.5:
            if not (yield from walk_up_to(state, slot, target)):
                raise Refused(Result.CouldntReachTarget)
            continue
        yield _ATTENTION
        health = units.health.item(target)
        mended = min(most, health + most * _ATTENTION / BUILD_LOOPS.item(units.kind[target]))
        share = ECONOMY.repair_price * (mended - health) / most
        player.check_funds(price, share)
        player.pay(price, share)
        units.health[target] = mended


def _price(unit: UnitType) -> Cost:
    return Cost(unit.minerals, unit.gas)


def _crowds_resources(ground: Ground, hall: UnitType, centre: complex) -> bool:
    for other, at in ground.structures:
        if other.name in RESOURCES:
            width, height = size(other)
            gap_x = max(0, abs(at.real - centre.real) - (width + hall.footprint) / 2)
            gap_y = max(0, abs(at.imag - centre.imag) - (height + hall.footprint) / 2)
            # The margin's corners are cut off.
            if max(gap_x, gap_y) < _RESOURCE_MARGIN and gap_x + gap_y <= _RESOURCE_MARGIN:
                return True
    return False
