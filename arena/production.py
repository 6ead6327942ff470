"""What buildings do with their queues: train, research, add on and change form."""

from ..ontology.model import Cost
from . import construction
from .mining import can_gather
from .player import Refused, Result
from .rules import ECONOMY, TREE, verbs
from .state import ADDON, State
from .units import Order, slots

_RETRY = 4  # loops between looks at a queue


def duration(order: Order) -> int:
    makes = TREE.named(order.ability.makes)
    if order.ability.atom == "raise":  # the game states the time on the lowered form only
        makes = next(unit for unit in TREE.units.values() if unit.form_of == makes.name)
    return round(makes.loops)


def has_addon(state: State, slot: int, name: str) -> bool:
    units = state.units
    addon = units.addon[slot]
    return bool(addon) and not units.work_left[addon] and units.type(addon).base == name


def queue_limit(state: State, slot: int) -> int:
    return ECONOMY.reactor_queue if has_addon(state, slot, "Reactor") else ECONOMY.queue


def has_supply(state: State, slot: int, cost: Cost) -> bool:
    used, cap = state.supply(state.owner(slot))
    return not cost.supply or used + cost.supply <= cap


def advance(state: State, slot: int) -> int:
    """Finish and start what is due, and return the loops until the queue next needs a look."""
    orders = state.units.orders[slot]
    lanes = 2 if has_addon(state, slot, "Reactor") else 1
    index, sleep = 0, []
    while index < min(lanes, len(orders)):
        order = orders[index]
        try:
            left = _work(state, slot, order)
        except Refused as refusal:
            state.report_failure(slot, order, refusal.result)
            left = 0
        if left:
            sleep.append(left)
            index += 1
        else:
            state.drop_order(slot, index)
    return min(sleep, default=0)


def _work(state: State, slot: int, order: Order) -> int:
    """The loops to leave an order alone for; 0 when it is over."""
    units, player = state.units, state.owner(slot)
    if order.started is None:
        if not has_supply(state, slot, order.paid):
            return _RETRY
        order.started = state.loop
        player.supply_in_training += order.paid.supply
        if order.ability.atom == "buildAddon":
            construction.begin(state, slot, order, units.at(slot) + ADDON)
    if order.product:
        return min(_RETRY, units.work_left.item(order.product)) * units.alive.item(order.product)
    if (left := order.started + duration(order) - state.loop) > 0:
        return left
    _finish(state, slot, order)
    player.supply_in_training -= order.paid.supply
    order.paid = Cost()
    return 0


def _finish(state: State, slot: int, order: Order) -> None:
    units, player, name = state.units, state.owner(slot), order.ability.makes
    match order.ability.atom:
        case "train":
            _release(state, slot, name)
        case "research":
            player.upgrades.append(name)
            for unit in slots(units.of(player.id)):
                state.apply_upgrade(name, unit)
        case _:
            if construction.enemies_on(state, player.id, TREE.units[name], units.at(slot)).any():
                raise Refused(Result.CantBuildLocationInvalid)
            state.morph(slot, name)


def _release(state: State, slot: int, name: str) -> None:
    """A new unit steps out on the side of the rally point and goes there."""
    units, player = state.units, state.owner(slot).id
    centre = units.at(slot)
    point, target = units.rallies.get(slot, (None, 0))
    way = -1j if point is None or point == centre else (point - centre) / abs(point - centre)
    # A point under the building, so that the free spot nearest to it is beside the building.
    unit = state.spawn(name, player, centre + way * (units.type(slot).footprint / 2 - 0.1))
    able = verbs(units.type(unit))
    if can_gather(units, unit, target):
        state.add_order(unit, Order(able["gather"], target))
    elif point is not None:
        follows = state.visions[player].sees(target) and units.speed[target] > 0
        move = able["move"]
        state.add_order(unit, Order(move, target) if follows else Order(move, point=point))
