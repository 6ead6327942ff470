"""Transports, bunkers and the nydus network."""

from ..compiler.functions import compiled
from ..data.arrays import Kind, Unlisted
from ..state.ground import CLIFF, WALKERS, nearest_open, standing_room
from ..state.orders import DONE, add_order, clear_orders, halt
from ..state.player import Result
from ..state.stats import refit
from ..state.unit import HOLDING, Order, Unit
from ..state.world import World, gap
from ..terrain.geometry import NOWHERE, length
from .movement import AT_POINT, ATTENTION, contact, head_for, walk
from .production import beside, send_to_rally

_PICK_UP_RANGE = 1
_CALL_RANGE = 8  # from which a town hall calls its workers in
_UNLOAD_LOOPS = 16  # between two passengers of a unit that flies


@compiled
def is_aboard(world: World, unit: Unit, carrier: Unit) -> bool:
    """All ends of a nydus network share their passengers."""
    if not (unit.carrier and unit.alive) or unit.absorbed or unit.parent:
        return False
    kinds = world.rules.kinds
    shares = kinds[carrier.kind].is_nydus and kinds[world.units[unit.carrier].kind].is_nydus
    return unit.carrier == carrier.slot or (shares and unit.owner == carrier.owner)


@compiled
def space_taken(world: World, carrier: Unit) -> int:
    taken = 0
    for slot in world.actors[: world.actor_count if carrier.stats.capacity else 0]:
        if is_aboard(world, world.units[slot], carrier):
            taken += world.rules.kinds[world.units[slot].kind].cargo_size
    return taken


@compiled
def can_board(world: World, unit: Unit, carrier: Unit) -> bool:
    row = world.rules.kinds[unit.kind]
    is_welcome = row.is_army or row.is_worker
    if carrier.kind == Kind.Bunker:
        is_welcome = row.is_infantry
    elif (
        world.rules.kinds[carrier.kind].is_structure
        and not world.rules.kinds[carrier.kind].is_nydus
    ):
        is_welcome = unit.kind == Kind.SCV
    return (
        is_welcome
        and unit.alive
        and carrier.alive
        and unit.maker == unit.owner == carrier.owner
        and not (unit.work_left or carrier.work_left)
        and not (unit.hidden or unit.locked or unit.stats.stunned or row.is_burrowed)
        and 0 < row.cargo_size <= carrier.stats.capacity - space_taken(world, carrier)
    )


@compiled
def meet(world: World, unit: Unit, passenger: Unit, carrier: Unit) -> int:
    """The unit is one of the two, and goes to the other."""
    if not can_board(world, passenger, carrier):
        return DONE if passenger.carrier == carrier.slot else -Result.NotEnoughRoomToLoadUnit
    if gap(passenger, carrier) <= _PICK_UP_RANGE:
        _embark(world, passenger, carrier)
        return DONE
    other = carrier if unit.slot == passenger.slot else passenger
    head_for(world, unit, other.position, contact(unit, other.radius))
    return ATTENTION


@compiled
def call_in(world: World, building: Unit, target: int) -> None:
    """A building orders its target aboard, or without one the nearest workers."""
    for _ in range(1 if target else building.stats.capacity - space_taken(world, building)):
        if called := target or _nearest_to_call(world, building):
            clear_orders(world, world.units[called], 0)
            add_order(world, world.units[called], Unlisted.board, building.slot, NOWHERE)


@compiled
def _nearest_to_call(world: World, building: Unit) -> int:
    nearest, least = 0, float(_CALL_RANGE)
    for slot in world.actors[: world.actor_count]:
        unit = world.units[slot]
        distance = length(unit.position - building.position)
        is_coming = world.orders[unit.order].ability == Unlisted.board
        if distance <= least and not is_coming and can_board(world, unit, building):
            nearest, least = slot, distance
    return nearest


@compiled
def unload(world: World, unit: Unit, order: Order) -> int:
    if not order.phase and order.target != unit.slot:
        goal = world.units[order.target].position if order.point == NOWHERE else order.point
        wait = walk(world, unit, nearest_open(world, WALKERS, goal, 0, CLIFF), AT_POINT)
        if wait > 0:
            return wait
    order.phase = 1
    for slot in world.actors[: world.actor_count]:
        passenger = world.units[slot]
        if is_aboard(world, passenger, unit):
            below = standing_room(world, passenger, unit.position)
            if length(below - unit.position) > 2:
                return -Result.CouldntReachTarget
            _step_out(world, passenger, below)
            return _UNLOAD_LOOPS
    return DONE


@compiled
def empty(world: World, building: Unit) -> None:
    """A building lets everybody out at once."""
    for slot in world.actors[: world.actor_count]:
        if is_aboard(world, passenger := world.units[slot], building):
            _step_out(world, passenger, beside(world, building))
            send_to_rally(world, passenger, building)


@compiled
def evacuate(world: World, unit: Unit) -> None:
    """Those inside a building survive its fall, unless it is the end of a tunnel."""
    row = world.rules.kinds[unit.kind]
    if row.is_landed and unit.stats.capacity and not row.is_nydus:
        empty(world, unit)


@compiled
def _embark(world: World, unit: Unit, carrier: Unit) -> None:
    clear_orders(world, unit, 0)
    unit.carrier, unit.position = carrier.slot, carrier.position
    halt(world, unit)
    if carrier.kind == Kind.Bunker and world.rules.kinds[unit.kind].is_army:
        unit.stance = HOLDING
        refit(world, unit)
    world.sight_is_stale = True


@compiled
def _step_out(world: World, unit: Unit, point: complex) -> None:
    unit.carrier, unit.position = 0, standing_room(world, unit, point)
    halt(world, unit)
    refit(world, unit)
    world.sight_is_stale = True
