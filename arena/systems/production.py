"""Buildings' queues of units and research, and where new units go."""

from ...ontology.model import Cost
from ..data.arrays import IS_WORKER, duration, verbs
from ..data.rulebook import ECONOMY
from ..state.state import State
from ..state.units import Order, Rally
from .mining import can_gather

QUEUED = frozenset({"train", "research"})
_RETRY = 4  # loops between looks at a queue that is held up


def has_addon(state: State, slot: int, name: str) -> bool:
    units = state.units
    addon = units.addon[slot]
    return bool(addon) and not units.work_left[addon] and units.type(addon).base == name


def queue_limit(state: State, slot: int) -> int:
    return ECONOMY.reactor_queue if has_addon(state, slot, "Reactor") else ECONOMY.queue


def has_supply(state: State, slot: int, cost: Cost) -> bool:
    player = state.owner(slot)
    if not cost.supply or "food" in player.cheats:
        return True
    used, cap = state.supply(player)
    return used + cost.supply <= cap


def start(state: State, slot: int, order: Order) -> None:
    order.started = state.loop
    state.owner(slot).supply_in_training += order.paid.supply


def settle(state: State, slot: int, order: Order) -> None:
    """The order has delivered, so it holds nothing to give back."""
    state.owner(slot).supply_in_training -= order.paid.supply
    order.paid = Cost()


def advance(state: State, slot: int) -> int:
    """Finish and start what is due, and return the loops until the queue next needs a look."""
    orders = state.units.orders[slot]
    lanes = 2 if has_addon(state, slot, "Reactor") else 1
    index, sleep = 0, []
    while index < min(lanes, len(orders)) and orders[index].ability.atom in QUEUED:
        if left := _work(state, slot, orders[index]):
            sleep.append(left)
            index += 1
        else:
            state.drop_order(slot, index)
    return min(sleep, default=1 if orders else 0)


def rally_of(state: State, slot: int, for_worker: bool = False) -> Rally | None:
    rallies = state.units.rallies.get(slot, {})
    return (rallies.get("rallyWorkers") if for_worker else None) or rallies.get("rally")


def send_to_rally(state: State, slot: int, *homes: int) -> None:
    """Send a new unit to the rally point of the first of its homes that has one."""
    units = state.units
    rallies = (rally_of(state, home, IS_WORKER.item(units.kind[slot])) for home in homes)
    able = verbs(units.type(slot))
    if (rally := next(filter(None, rallies), None)) is None or "move" not in able:
        return
    point, target = rally
    if can_gather(units, slot, target):
        state.add_order(slot, Order(able["gather"], target))
    elif state.visions[state.owner(slot).id].sees(target) and units.speed[target] > 0:
        state.add_order(slot, Order(able["move"], target))
    else:
        state.add_order(slot, Order(able["move"], point=point))


def beside(state: State, slot: int) -> complex:
    """A point just under a building's edge, towards its rally point, for units to step out at."""
    centre = state.units.at(slot)
    point, _ = rally_of(state, slot) or (centre, 0)
    way = -1j if point == centre else (point - centre) / abs(point - centre)
    return centre + way * max(0, state.units.type(slot).footprint / 2 - 0.1)


def _work(state: State, slot: int, order: Order) -> int:
    """The loops to leave an order alone for; 0 when it is over."""
    units, player = state.units, state.owner(slot)
    if order.started is None:
        if not has_supply(state, slot, order.paid):
            return _RETRY
        start(state, slot, order)
    order.done, order.started = order.work(state.loop), state.loop
    order.pace = units.stats[slot].pace * units.powered.item(slot) * player.haste
    if (left := duration(order.ability) - order.done) > 0:
        return int(-(-left // order.pace)) if order.pace else _RETRY
    settle(state, slot, order)
    if order.ability.atom == "research":
        state.grant(player, order.ability.makes)
    else:
        send_to_rally(state, state.spawn(order.ability.makes, player.id, beside(state, slot)), slot)
    return 0
