"""Transports, bunkers and the nydus network."""

from ...ontology.model import Ability
from ..data.arrays import IS_LANDED, having
from ..state.player import Result, require
from ..state.state import State
from ..state.units import Order, Stance, Task, Units, slots
from . import production
from .movement import AT_POINT, contact, head_for, walk

_ATTENTION = 4  # loops between looks
_PICK_UP_RANGE = 1
_CALL_RANGE = 8  # from which a town hall calls its workers in
_UNLOAD_LOOPS = 16  # between two passengers of a unit that flies
BOARD = Ability("move/0", "board", "unit")  # shows as a move, as in the game
_IS_NYDUS = having("nydusNetwork", "nydusWorm")


def passengers(units: Units, slot: int) -> list[int]:
    """All ends of a nydus network share theirs."""
    inside = units.carrier == slot
    if _IS_NYDUS[units.kind[slot]]:
        inside = _IS_NYDUS[units.kind[units.carrier]] & (units.owner == units.owner[slot])
    return slots(inside & units.alive & ~units.absorbed & (units.parent == 0))


def space_taken(units: Units, slot: int) -> int:
    return sum(units.type(other).cargo_size for other in passengers(units, slot))


def can_board(units: Units, slot: int, carrier: int) -> bool:
    unit, vehicle = units.type(slot), units.type(carrier)
    if vehicle.atom == "bunker":
        welcome = unit.race == "terran" and "biological" in unit.traits and unit.cargo_size <= 2
    else:
        welcome = unit.atom == "scv" or "townHall" not in vehicle.traits
    return bool(
        welcome
        and unit.cargo_size
        and unit.group
        and units.alive[[slot, carrier]].all()
        and not units.work_left[[slot, carrier]].any()
        and not (units.hidden[slot] or units.locked[slot] or unit.mode == "burrowed")
        and units.owner[slot] == units.owner[carrier]
        and space_taken(units, carrier) + unit.cargo_size <= units.stats[carrier].capacity
    )


def board(state: State, slot: int, order: Order) -> Task:
    yield from _meet(state, slot, slot, order.target)


def load(state: State, slot: int, order: Order) -> Task:
    yield from _meet(state, slot, order.target, slot)


def call_in(state: State, slot: int, order: Order) -> None:
    """A building orders its target aboard, or without one the nearest workers."""
    units, called = state.units, [order.target]
    if not order.target:
        distances = abs(units.position - units.at(slot))
        near = slots(units.of(units.owner[slot]) & (distances <= _CALL_RANGE))
        room = units.stats[slot].capacity - space_taken(units, slot)
        called = [s for s in sorted(near, key=distances.item) if can_board(units, s, slot)][:room]
    for passenger in called:
        state.clear_orders(passenger)
        state.add_order(passenger, Order(BOARD, slot))


def unload(state: State, slot: int, order: Order) -> Task:
    units = state.units
    if order.target != slot:
        goal = units.at(order.target) if order.point is None else order.point
        yield from walk(state, slot, state.lattice.nearest(goal), AT_POINT)
    while aboard := passengers(units, slot):
        below = state.standing_room(aboard[0], units.at(slot))
        require(abs(below - units.at(slot)) <= 2, Result.CouldntReachTarget)
        _step_out(state, aboard[0], below)
        yield _UNLOAD_LOOPS


def empty(state: State, slot: int) -> None:
    """A building lets everybody out at once."""
    for passenger in passengers(state.units, slot):
        _step_out(state, passenger, production.beside(state, slot))
        production.send_to_rally(state, passenger, slot)


def evacuate(state: State, slot: int) -> None:
    """Those inside a building survive its fall, unless it is the end of a tunnel."""
    kind = state.units.kind[slot]
    if IS_LANDED[kind] and state.units.stats[slot].capacity and not _IS_NYDUS[kind]:
        empty(state, slot)


def _meet(state: State, slot: int, passenger: int, carrier: int) -> Task:
    units, other = state.units, passenger + carrier - slot
    while can_board(units, passenger, carrier):
        if units.gap(passenger, carrier) <= _PICK_UP_RANGE:
            _embark(state, passenger, carrier)
            return
        head_for(state, slot, units.at(other), contact(state, slot, units.radius.item(other)))
        yield _ATTENTION
    require(units.carrier[passenger] == carrier, Result.NotEnoughRoomToLoadUnit)


def _embark(state: State, slot: int, carrier: int) -> None:
    units = state.units
    state.clear_orders(slot)
    units.carrier[slot], units.position[slot] = carrier, units.position[carrier]
    units.halt(slot)
    if units.type(carrier).atom == "bunker" and units.type(slot).group == "army":
        units.stance[slot] = Stance.HOLD
        state.refit(slot)
    state.vision_is_stale = True


def _step_out(state: State, slot: int, point: complex) -> None:
    units = state.units
    units.carrier[slot], units.position[slot] = 0, state.standing_room(slot, point)
    units.halt(slot)
    state.refit(slot)
    state.vision_is_stale = True
