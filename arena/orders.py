"""Carrying out orders. A mobile unit's first order runs as a task, which mostly sleeps."""

from collections.abc import Callable

from . import construction, mining, production
from .movement import AT_POINT, contact, head_for, walk
from .player import Refused
from .rules import IS_STRUCTURE
from .state import State
from .units import NEVER, Order, Stance, Task

_TRACKING = 4  # loops between looks at a unit that is being followed


def advance(state: State) -> None:
    units = state.units
    for slot in (units.wake_at <= state.loop).nonzero()[0].tolist():
        run = production.advance if IS_STRUCTURE[units.kind[slot]] else _run_task
        sleep = run(state, slot)
        units.wake_at[slot] = state.loop + sleep if sleep else NEVER


def _run_task(state: State, slot: int) -> int:
    """Return the loops for which the unit sleeps; 0 if it has run out of orders."""
    units = state.units
    while orders := units.orders[slot]:
        if slot not in units.tasks:
            units.stance[slot], units.target[slot] = Stance.IGNORE, 0
            units.tasks[slot] = _TASKS[orders[0].ability.atom](state, slot, orders[0])
        try:
            return next(units.tasks[slot])
        except Refused as refusal:
            state.report_failure(slot, orders[0], refusal.result)
        except StopIteration:
            pass
        state.drop_order(slot, 0)
    return 0


def _take_stance(state: State, slot: int, stance: Stance) -> None:
    state.units.stance[slot] = stance
    state.targets_are_stale = True


def _go(state: State, slot: int, point: complex) -> Task:
    yield from walk(state, slot, state.lattice.nearest(point), AT_POINT)


def _track(state: State, slot: int, order: Order, *, attack: bool) -> Task:
    """Keep after a unit. If it is lost to the fog, the order turns to where it was last seen."""
    units, target, vision = state.units, order.target, state.visions[state.owner(slot).id]
    if not vision.sees(target) and target not in vision.snapshots:
        return  # lost while the order waited in the queue
    reach = contact(state, slot, units.radius.item(target))
    last_seen = units.at(target)
    while vision.sees(target) or target in vision.snapshots:
        last_seen = units.at(target)
        units.target[slot] = target if attack and vision.sees(target) else 0
        if abs(last_seen - units.at(slot)) > reach:
            if not units.moving[slot] or units.goal[slot] != last_seen:
                head_for(state, slot, last_seen, reach)
        elif not attack and (not units.speed[target] or len(units.orders[slot]) > 1):
            return
        yield _TRACKING
    if units.alive[target]:
        order.target, order.point, units.target[slot] = 0, last_seen, 0
        units.moving[slot] = False


def _move(state: State, slot: int, order: Order) -> Task:
    if order.target:
        yield from _track(state, slot, order, attack=False)
    if order.point is not None:
        yield from _go(state, slot, order.point)


def _attack(state: State, slot: int, order: Order) -> Task:
    if order.target:
        yield from _track(state, slot, order, attack=True)
    if order.point is not None:
        _take_stance(state, slot, Stance.PURSUE)
        yield from _go(state, slot, order.point)


def _patrol(state: State, slot: int, order: Order) -> Task:
    units = state.units
    here, there = units.at(slot), units.at(order.target) if order.point is None else order.point
    _take_stance(state, slot, Stance.PURSUE)
    while True:
        order.target, order.point = 0, there
        yield from _go(state, slot, there)
        if len(units.orders[slot]) > 1:
            return
        here, there = there, here
        yield 1


def _hold(state: State, slot: int, order: Order) -> Task:
    _take_stance(state, slot, Stance.HOLD)
    while len(state.units.orders[slot]) == 1:
        yield 2 * _TRACKING


def _stop(state: State, slot: int, order: Order) -> Task:
    state.targets_are_stale = True
    yield from ()


_TASKS: dict[str, Callable[[State, int, Order], Task]] = {
    "stop": _stop,
    "move": _move,
    "attack": _attack,
    "patrol": _patrol,
    "hold": _hold,
    "gather": mining.harvest,
    "returnCargo": mining.harvest,
    "build": construction.build,
    "repair": construction.repair,
}
