"""Changes of form: modes, add-ons, upgraded buildings, eggs, cocoons and archons."""

import math

from ...ontology.model import Ability
from ..data.arrays import cast_range, duration, verbs
from ..data.rulebook import COCOONS, TREE
from ..state.player import Refused, Result, require
from ..state.state import ADDON, Effect, State
from ..state.units import Order, Task, slots
from . import construction, production
from .movement import AT_POINT, contact, head_for, walk
from .sites import check_site, standing_on
from .weapons import ZONE

# What an order shows while a templar looks for its partner.
MERGING = Ability("ArchonWarp/1", "morph", makes="Archon")
_ATTENTION = 4  # loops between looks


def change_mode(state: State, slot: int, order: Order) -> Task:
    units, ability = state.units, order.ability
    product, verb = TREE.units[ability.makes], ability.atom
    if order.point is not None:
        reach = (
            AT_POINT if product.footprint else cast_range(ability) + units.stats[slot].zone_range
        )
        arrived = yield from walk(state, slot, order.point, reach)
        require(arrived or abs(units.at(slot) - order.point) < 2, Result.CouldntReachTarget)
        units.zone[slot] = order.point
    units.locked[slot] = True
    loops = math.ceil(duration(ability) / units.stats[slot].agility)
    if verb == "root":  # it stands in the way from the start, and fires only at the end
        _settle(state, slot, ability.makes, units.zone.item(slot))
        yield loops
        return
    yield loops
    if verb == "land":
        _settle(state, slot, ability.makes, units.zone.item(slot))
        return
    if verb == "raise":
        intruders = standing_on(state, state.owner(slot).id, product, units.at(slot))
        require(not intruders.any(), Result.CantBuildLocationInvalid)
    if addon := units.addon.item(slot):
        units.addon[slot] = 0
        state.clear_orders(addon)
        state.morph(addon, units.type(addon).base)
    state.morph(slot, ability.makes)
    if ZONE[units.kind[slot]]:
        state.run(_mark_zone(state, slot))


def build_addon(state: State, slot: int, order: Order) -> Task:
    """Given another place, the building flies there first."""
    units = state.units
    if order.point is not None:
        for verb, point in ("lift", None), ("land", order.point):
            if ability := verbs(units.type(slot)).get(verb):
                yield from change_mode(state, slot, Order(ability, point=point))
                units.locked[slot] = False
    units.locked[slot] = True
    construction.begin(state, slot, order, units.at(slot) + ADDON)
    while units.alive[order.product] and units.work_left[order.product]:
        yield min(_ATTENTION, units.work_left.item(order.product))


def morph(state: State, slot: int, order: Order) -> Task:
    units, player, name = state.units, state.owner(slot), order.ability.makes
    if order.ability.consumes == 2:
        yield from _merge(state, slot, order)
        return
    require(production.has_supply(state, slot, order.paid), Result.NotEnoughFood)
    production.start(state, slot, order)
    units.locked[slot] = True
    order.pace = player.haste * units.stats[slot].agility
    origin = units.type(slot).name
    if cocoon := "Egg" if origin == "Larva" else COCOONS.get(name):
        order.origin = origin
        state.morph(slot, cocoon)
    yield math.ceil(duration(order.ability) / order.pace)
    production.settle(state, slot, order)
    if origin == "Larva":
        for _ in range(order.ability.batch):
            hatched = state.spawn(name, player.id, units.at(slot))
            production.send_to_rally(state, hatched, slot, units.parent.item(slot))
        state.remove(slot)
        return
    state.morph(slot, name)
    if cocoon:
        units.health[slot] = units.health_max[slot]
        production.send_to_rally(state, slot, slot)
        units.rallies.pop(slot, None)
    if origin == "WarpGate":
        units.keeps_form[slot] = True


def _settle(state: State, slot: int, name: str, centre: complex) -> None:
    """A building comes down on a site, and takes over an add-on that stands beside it."""
    units, player = state.units, state.owner(slot).id
    check_site(state, player, TREE.units[name], centre, known=False)
    units.position[slot] = centre
    state.morph(slot, name)
    addon = units.nearest(units.finished(player), centre + ADDON, within=0)
    if addon and (joined := name + units.type(addon).name) in TREE.units:
        state.morph(addon, joined)
        units.addon[slot] = addon


def _mark_zone(state: State, slot: int) -> Task:
    units, kind = state.units, state.units.kind.item(slot)
    zone = Effect(
        "LiberatorTargetMorphPersistent",
        units.owner.item(slot),
        units.zone.item(slot),
        ZONE.item(kind),
    )
    state.effects.append(zone)
    while units.alive[slot] and units.kind[slot] == kind:
        yield _ATTENTION
    state.effects.remove(zone)


def _merge(state: State, slot: int, order: Order) -> Task:
    """Walk to the nearest templar that has the same order."""
    units, player = state.units, state.owner(slot)
    order.ability = MERGING
    yield 1
    while True:
        partners = [
            other
            for other in slots(units.of(player.id))
            if other != slot and any(o.ability is MERGING for o in units.orders[other][:1])
        ]
        if not partners:
            raise Refused(Result.MustTargetUnit)
        order.target = partner = min(partners, key=lambda other: units.gap(slot, other))
        if units.gap(slot, partner) < 0.5:
            break
        head_for(state, slot, units.at(partner), contact(state, slot, units.radius.item(partner)))
        yield _ATTENTION
    middle = (units.at(slot) + units.at(partner)) / 2
    work = player.hastened(duration(TREE.abilities["ArchonWarp/0"]))
    archon = state.spawn("Archon", player.id, middle, work=work)
    for templar in slot, partner:
        construction.absorb(state, templar, archon)
