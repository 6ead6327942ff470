"""Placing, raising, cancelling and repairing structures, and warping units in."""

from ...ontology.model import Cost, UnitType
from ..data.arrays import (
    FLIES,
    IS_GAS_BUILDING,
    IS_STRUCTURE,
    NEEDS_BUILDER,
    SHIELDS,
    duration,
    having,
    verbs,
)
from ..data.rulebook import ECONOMY, TREE, WARP_COOLDOWNS
from ..state.creep_and_power import powering
from ..state.player import Result, require
from ..state.state import State
from ..state.units import NEVER, Order, Task, slots
from .movement import contact, walk, walk_up_to
from .sites import check_site, powered_by

_ATTENTION = 4  # loops between a worker's looks at what it builds or repairs


def build(state: State, slot: int, order: Order) -> Task:
    """Begin a structure, or take up an abandoned one. A Terran builder stays to the end."""
    units, unit = state.units, TREE.units[order.ability.makes]
    centre = units.at(order.target) if order.point is None else order.point
    if not IS_STRUCTURE[units.kind[slot]]:
        reach = contact(state, slot, unit.radius)
        require((yield from walk(state, slot, centre, reach)), Result.CouldntReachTarget)
    if not order.product:
        require(units.energy[slot] >= order.ability.energy, Result.NotEnoughEnergy)
        begin(state, slot, order, centre)
        units.energy[slot] -= order.ability.energy
    site, builder = order.product, units.type(slot).atom
    if builder == "drone":
        absorb(state, slot, site)
    elif builder == "creepTumor":
        units.cooldowns[slot, "build"] = NEVER  # each spreads once
    if not NEEDS_BUILDER[units.kind[site]]:
        return
    require(not units.is_attended(site) or units.worker[site] == slot, Result.AlreadyTargeted)
    units.worker[site], units.working_on[slot] = slot, site
    while units.alive[site] and units.work_left[site]:
        yield min(_ATTENTION, units.work_left.item(site))
    if units.alive[site] and IS_GAS_BUILDING[units.kind[site]] and len(units.orders[slot]) == 1:
        state.add_order(slot, Order(verbs(units.type(slot))["gather"], site))


def begin(state: State, slot: int, order: Order, centre: complex) -> None:
    """Turn the price that an order holds into an unfinished structure."""
    unit, player = TREE.units[order.ability.makes], state.owner(slot)
    check_site(state, player.id, unit, centre, known=False)
    work = player.hastened(duration(order.ability))
    order.product = state.spawn(unit.name, player.id, centre, work=work)
    order.paid = Cost()


def absorb(state: State, slot: int, product: int) -> None:
    """A unit goes out of sight, and dies when what it is turning into is finished."""
    units = state.units
    state.clear_orders(slot)
    units.carrier[slot], units.absorbed[slot] = product, True
    units.halt(slot)


def warp_in(state: State, slot: int, order: Order) -> None:
    units, player, name = state.units, state.owner(slot), order.ability.makes
    assert order.point is not None
    sources = powered_by(state, player.id, order.point)
    hubs = units.finished(player.id) & having("Nexus", "WarpGate")[units.kind]
    is_quick = (
        FLIES[units.kind[sources]].any()
        or powering(state.map, units, sources, units.position[hubs]).any()
    )
    work = ECONOMY.warp_loops if is_quick else ECONOMY.slow_warp_loops
    player.pay(order.paid)
    state.spawn(name, player.id, order.point, work=player.hastened(work))
    rest = WARP_COOLDOWNS[name] / units.stats[slot].pace if units.stats[slot].pace else NEVER
    units.cooldowns[slot, "warpIn"] = state.loop + min(round(rest), 2 * WARP_COOLDOWNS[name])


def advance(state: State) -> None:
    """Raise everything that is being worked on by a loop's work."""
    units = state.units
    for site in slots(units.alive & (units.work_left > 0)):
        kind = units.kind.item(site)
        if NEEDS_BUILDER[kind] and not units.is_attended(site):
            continue
        share = (1 - ECONOMY.initial_health) / units.work_total.item(site)
        for pool, most in (
            (units.health, units.health_max.item(site)),
            (units.shield, SHIELDS[kind]),
        ):
            # Rounding errors must not leave a new structure looking damaged.
            grown = pool.item(site) + most * share
            pool[site] = most if grown > most - 1e-6 else grown
        units.work_left[site] -= 1
        if not units.work_left[site]:
            _complete(state, site)


def cancel(state: State, site: int) -> None:
    units, unit = state.units, state.units.type(site)
    price = _price(unit)
    for slot in slots(units.alive & units.absorbed & (units.carrier == site)):
        price = Cost(price.minerals - units.type(slot).minerals, price.gas)
        units.carrier[slot], units.absorbed[slot] = 0, False
        units.halt(slot)
        units.position[slot] = state.standing_room(slot, units.at(slot))
    player = state.owner(site)
    player.refund(player.price(price), ECONOMY.cancel_refund)
    state.remove(site)


def repair(state: State, slot: int, order: Order) -> Task:
    """Mend a unit as fast as it was made."""
    units, target, player = state.units, order.target, state.owner(slot)
    unit = TREE.units[units.type(target).form_of or units.type(target).name]
    price, loops = player.price(_price(unit)), max(unit.loops, TREE.units["SCV"].loops)
    while units.alive[target] and units.health[target] < (most := units.health_max.item(target)):
        if units.hidden[target]:
            return
        if units.gap(slot, target) > 0.6:
            require((yield from walk_up_to(state, slot, target)), Result.CouldntReachTarget)
            continue
        yield _ATTENTION
        health = units.health.item(target)
        mended = min(most, health + most * _ATTENTION / loops)
        share = ECONOMY.repair_price * max(0, mended - health) / most
        player.check_funds(price, share)
        player.pay(price, share)
        units.health[target] = mended


def _complete(state: State, site: int) -> None:
    units = state.units
    state.count_as_made(site)
    for slot in slots(units.absorbed & (units.carrier == site)):
        state.remove(slot)
    if units.type(site).atom == "creepTumor":
        state.morph(site, "CreepTumorBurrowed")
        units.cooldowns[site, "build"] = state.loop + ECONOMY.tumor_rest
    elif units.type(site).atom == "hatchery":
        units.free_at[site] = state.loop  # its first larva comes at once


def _price(unit: UnitType) -> Cost:
    return Cost(unit.minerals, unit.gas)
