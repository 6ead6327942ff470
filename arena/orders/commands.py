"""From a player's command to its units' orders.

A command is judged when it arrives, and again when it takes effect a loop or two later.
"""

from ..compiler.functions import compiled
from ..data.arrays import SMART, Kind, Verb
from ..state.life import morph, remove
from ..state.orders import add_order, clear_orders, drop_order, halt, order_at
from ..state.player import Result, pay
from ..state.unit import Order, Unit
from ..state.vision import find, known_place
from ..state.world import MOST_ORDERS, Command, World, contains, verb_of
from ..systems.construction import cancel_site, warp_in
from ..systems.spells import release
from ..systems.transport import call_in, empty
from ..terrain.geometry import NOWHERE
from .abilities import check_affordable, check_usable, means, shade_of
from .execution import wake
from .targets import check_target, resolve_click

_LONGEST_QUEUE = 32


@compiled
def obey(world: World, command: Command, in_earnest: bool) -> int:
    """Refuse a command that none of its units can follow. In earnest, give them their orders."""
    target = find(world, command.player, command.target_tag) if command.has_target else 0
    if command.has_target and (not target or world.units[target].carrier):
        return Result.MustTargetVisibleUnit
    if command.has_point and not contains(world, command.point):
        return Result.MustTargetWalkableLocation
    world.serial += 1
    order, serial = world.scratch.draft, world.serial
    reason, followers, chosen = Result.Error, 0, 0
    for tag in world.tags[command.first_tag : command.first_tag + command.tag_count]:
        unit = world.units[find(world, command.player, tag)]
        if unit.told == serial:
            continue
        unit.told = serial
        if refusal := _draft(world, unit, command, target):
            reason = refusal
        elif not in_earnest:
            return 0
        elif command.ability_id != SMART and _is_for_one(world, unit, order):
            if not chosen or unit.order_count < world.units[chosen].order_count:
                chosen = unit.slot  # by whoever has least to do
        elif refusal := _give(world, unit, order, command.queue):
            reason = refusal
        else:
            followers += 1
    if chosen and not _draft(world, world.units[chosen], command, target):
        return _give(world, world.units[chosen], order, command.queue)
    return 0 if followers else reason


@compiled
def switch_autocast(world: World, command: Command, in_earnest: bool) -> int:
    reason = Result.NotSupported
    for tag in world.tags[command.first_tag : command.first_tag + command.tag_count]:
        unit = world.units[find(world, command.player, tag)]
        ability = world.rules.abilities[world.rules.kinds[unit.kind].autocast]
        is_meant = means(world, command.ability_id, ability) and ability.verb != Verb.barrier
        if unit.owner == command.player and is_meant:
            unit.switched ^= in_earnest
            reason = 0
    return reason


@compiled
def _is_for_one(world: World, unit: Unit, order: Order) -> bool:
    """A purchase is made once and a spell is aimed once, however many units are told."""
    ability = world.rules.abilities[order.ability]
    is_army_morph = ability.verb == Verb.morph and world.rules.kinds[unit.kind].is_army
    return ability.is_for_one and not is_army_morph


@compiled
def _draft(world: World, unit: Unit, command: Command, target: int) -> int:
    """Work out the order that the command gives this unit, as the scratch's draft."""
    if unit.owner != command.player or unit.carrier or unit.kind == Kind.Interceptor:
        return Result.YouCantControlThatUnit
    queued = (command.queue or unit.locked) and unit.order > 0
    is_full = not world.spare_order and world.order_count >= MOST_ORDERS
    if queued and (unit.order_count >= _LONGEST_QUEUE or is_full):
        return Result.OrderQueueIsFull
    world.scratch.draft = world.orders[0]
    order = world.scratch.draft
    order.target, order.point = target, command.point if command.has_point else NOWHERE
    order.group = command.tag_count
    if command.ability_id != SMART:
        refusal = _draft_ability(world, unit, order, command.ability_id, unit.kind, queued)
        if not order.ability and queued:
            kind = _coming_kind(world, unit)
            refusal = _draft_ability(world, unit, order, command.ability_id, kind, queued)
        return refusal
    if not (target or command.has_point):
        return Result.MustTargetUnit
    resolve_click(world, unit, order)
    if order.product or not order.ability:
        return 0 if order.product else Result.NotSupported
    return check_usable(world, unit, order.ability, queued) or check_target(world, unit, order)


@compiled
def _draft_ability(
    world: World, unit: Unit, order: Order, ability_id: int, kind: int, queued: bool
) -> int:
    """Of a kind's abilities with this id, take the first that is usable."""
    row, refusal = world.rules.kinds[kind], Result.NotSupported
    for offer in row.offers[: row.offer_count]:
        ability = world.rules.abilities[offer.ability]
        if means(world, ability_id, ability) and (
            kind == unit.kind or ability.is_mode or ability.is_basic
        ):
            order.ability = offer.ability
            if not (refusal := check_usable(world, unit, offer.ability, queued)):
                order.minerals, order.gas, order.supply = (
                    offer.minerals,
                    offer.gas,
                    offer.supply,
                )
                return check_target(world, unit, order) or check_affordable(world, unit, offer)
    return refusal


@compiled
def _coming_kind(world: World, unit: Unit) -> int:
    """The mode that a unit is about to be in, for such commands as lift and then land."""
    kind, order = 0, world.orders[unit.order]
    while order.ability:
        if world.rules.abilities[order.ability].is_mode:
            kind = world.rules.abilities[order.ability].product
        order = world.orders[order.next]
    return kind


@compiled
def _give(world: World, unit: Unit, order: Order, queue: bool) -> int:
    ability, row = world.rules.abilities[order.ability], world.rules.kinds[unit.kind]
    verb, spell, first = ability.verb, world.rules.spells[ability.spell], world.orders[unit.order]
    is_same = first.ability == order.ability and first.target == order.target
    if verb in (Verb.rally, Verb.rallyWorkers):
        _rally(world, unit, order, verb == Verb.rallyWorkers)
    elif verb in (Verb.cancel, Verb.cancelLast):
        _cancel(world, unit, verb == Verb.cancelLast)
    elif ability.spell and (spell.instant or (row.is_landed and not spell.channel)):
        return release(world, unit, order.ability, order.target, order.point)
    elif verb == Verb.warpIn:
        warp_in(world, unit, order)
    elif verb == Verb.loadAll or (verb == Verb.load and row.is_structure):
        call_in(world, unit, order.target)
    elif verb == Verb.unloadAll and row.is_structure:
        empty(world, unit)
    elif world.rules.abilities[first.ability].is_queued:
        if ability.is_queued:
            _append(world, unit, order)
        else:  # a planetary fortress fires as it trains
            unit.target, unit.commanded = order.target, order.target > 0
    elif queue and not ability.is_queued:
        _append(world, unit, order)
    elif (is_same and first.point == order.point) or verb == verb_of(world, unit) == Verb.morph:
        clear_orders(world, unit, 1)  # repeating an order does not restart it
    else:
        clear_orders(world, unit, int(unit.locked))
        _append(world, unit, order)
        if verb == Verb.morph and not unit.locked:
            wake(world, unit)  # so that the next command finds the larva taken
    return 0


@compiled
def _append(world: World, unit: Unit, draft: Order) -> None:
    player = world.players[unit.owner]
    if player.cheats.free:
        draft.minerals = draft.gas = 0
    pay(player, draft.minerals, draft.gas)
    index = add_order(world, unit, 0, 0, NOWHERE)
    world.orders[index] = draft


@compiled
def _rally(world: World, unit: Unit, order: Order, for_workers: bool) -> None:
    rally, target = unit.rallies[int(for_workers)], world.units[order.target]
    rally.is_set, rally.target = order.target != unit.slot, order.target
    rally.point = known_place(target, unit.owner) if order.target else order.point


@compiled
def _cancel(world: World, unit: Unit, last: bool) -> None:
    if shade := shade_of(world, unit):
        remove(world, world.units[shade])
    elif unit.work_left:
        cancel_site(world, unit)
    elif unit.order:
        place = unit.order_count - 1 if last and not unit.locked else 0
        order = world.orders[order_at(world, unit, place)]
        origin, product = order.origin, world.units[order.product]
        drop_order(world, unit, place)
        if origin:
            morph(world, unit, origin)
            halt(world, unit)
        if product.alive and product.work_left:
            cancel_site(world, product)
