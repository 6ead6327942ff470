"""Carrying out orders. A mobile unit's first order runs as a task, which mostly sleeps."""

from collections.abc import Callable

from ..data.arrays import FLIES, IS_ARMED, cast_range, verbs
from ..data.rulebook import MENDING, MODES
from ..state.player import Refused, Result, require
from ..state.state import State
from ..state.units import NEVER, Order, Stance, Task, slots
from ..systems import construction, mining, morphing, production, spells, transport
from ..systems.movement import AT_POINT, contact, head_for, walk
from ..systems.weapons import RANGE
from .autocast import can_mend

_TRACKING = 4  # loops between looks at a unit that is being followed


def advance(state: State) -> None:
    for slot in slots(state.units.wake_at <= state.loop):
        wake(state, slot)


def wake(state: State, slot: int) -> None:
    sleep = _run(state, slot)
    state.units.wake_at[slot] = state.loop + sleep if sleep else NEVER


def _run(state: State, slot: int) -> int:
    """Return the loops for which the unit sleeps; 0 if it has run out of orders."""
    units = state.units
    while orders := units.orders[slot]:
        order = orders[0]
        if units.work_left[slot]:
            return units.work_left.item(slot)
        if order.ability.atom in production.QUEUED:
            return production.advance(state, slot)
        try:
            if slot not in units.tasks:
                _begin(state, slot, order)
            return next(units.tasks[slot])
        except Refused as refusal:
            state.report_failure(slot, order, refusal.result)
        except StopIteration:
            pass
        if orders and orders[0] is order:  # a task that ends its unit has dropped its order too
            state.drop_order(slot, 0)
    return 0


def _begin(state: State, slot: int, order: Order) -> None:
    units, verb = state.units, order.ability.atom
    # An order may have waited in the queue while its unit changed form.
    require(verb == "board" or verb in verbs(units.type(slot)), Result.NotSupported)
    if verb in MODES or verb == "morph":
        require(order.ability.link in units.type(slot).abilities, Result.NotSupported)
    units.stance[slot], units.target[slot], units.moving[slot] = Stance.IGNORE, 0, False
    units.tasks[slot] = _TASKS.get(verb, spells.cast)(state, slot, order)


def _take_stance(state: State, slot: int, stance: Stance) -> None:
    if IS_ARMED[state.units.kind[slot]]:
        state.units.stance[slot] = stance
    state.targets_are_stale = True


def _go(state: State, slot: int, point: complex) -> Task:
    goal = point if FLIES[state.units.kind[slot]] else state.lattice.nearest(point)
    yield from walk(state, slot, goal, AT_POINT)


def _track(state: State, slot: int, order: Order, *, attack: bool) -> Task:
    """Keep after a unit. If it is lost to the fog, the order turns to where it was last seen."""
    units, target, vision = state.units, order.target, state.visions[state.owner(slot).id]
    if not vision.sees(target) and target not in vision.snapshots:
        return  # lost while the order waited in the queue
    reach = contact(state, slot, units.radius.item(target))
    last_seen = vision.place(target)
    while (vision.sees(target) and not units.carrier[target]) or target in vision.snapshots:
        last_seen = vision.place(target)
        units.target[slot] = target if attack and vision.sees(target) else 0
        if not units.speed[slot] and not (attack and _is_in_range(state, slot, target)):
            return
        if abs(last_seen - units.at(slot)) > reach:
            if not units.moving[slot] or units.goal[slot] != last_seen:
                head_for(state, slot, last_seen, reach)
        elif not attack and (not units.speed[target] or len(units.orders[slot]) > 1):
            return
        yield _TRACKING
    if units.alive[target]:
        order.target, order.point, units.target[slot] = 0, last_seen, 0
        units.moving[slot] = False


def _is_in_range(state: State, slot: int, target: int) -> bool:
    units = state.units
    reach = RANGE[units.kind[slot], units.kind[target]] + units.extra_range[slot]
    return units.gap(slot, target) <= reach


def _move(state: State, slot: int, order: Order) -> Task:
    if order.target:
        yield from _track(state, slot, order, attack=False)
    if order.point is not None:
        yield from _go(state, slot, order.point)


def _attack(state: State, slot: int, order: Order) -> Task:
    if order.target:
        yield from _track(state, slot, order, attack=bool(state.units.type(slot).weapons))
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


def _tend(state: State, slot: int, order: Order) -> Task:
    """Keep near the target. The healing itself is autocast, which prefers it."""
    units, target = state.units, order.target
    while can_mend(state, slot, order.ability.atom)[target]:
        if units.gap(slot, target) > (reach := cast_range(order.ability)):
            require(units.speed[slot], Result.TargetIsOutOfRange)
            head_for(state, slot, units.at(target), reach)
        yield _TRACKING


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
    "buildAddon": morphing.build_addon,
    "morph": morphing.morph,
    "board": transport.board,
    "load": transport.load,
    "unloadAll": transport.unload,
    **dict.fromkeys(MENDING, _tend),
    **dict.fromkeys(MODES, morphing.change_mode),
}
