"""Units coming into the world, changing their kind and leaving it."""

import cmath
import math

from ...ontology.model import ADDON_OFFSET
from ..compiler.functions import compiled, exported
from ..data.arrays import Kind
from ..data.rulebook import ECONOMY
from ..terrain.geometry import length
from .ground import WALKERS, ground_of, is_shut_in, overlap, renew_ground, reshape, standing_room
from .news import count_as_made, tell
from .orders import clear_orders, halt
from .stats import refit
from .unit import NEUTRAL, NEVER, Unit
from .vision import sees
from .world import World

ADDON = complex(*ADDON_OFFSET)
_FIRST_HEADING = cmath.rect(1, 1.25 * math.pi)


@exported
def spawn(world: World, kind: int, owner: int, point: complex, work: int) -> int:
    """Add a unit, which is unfinished if it has `work` left."""
    slot, row = world.unit_count, world.rules.kinds[kind]
    unit = world.units[slot]
    world.unit_count += 1
    unit.slot, unit.kind, unit.owner, unit.maker, unit.deposit = slot, kind, owner, owner, slot
    unit.position = point if row.is_landed else standing_room(world, unit, point)
    unit.alive = unit.powered = True
    unit.heading = unit.aim = _FIRST_HEADING
    unit.wake_at, unit.hurt_at = NEVER, -NEVER
    unit.expires_at = world.loop + row.lifetime if row.lifetime else NEVER
    unit.work_left, unit.work_total, unit.contents = work, max(work, 1), row.contents
    refit(world, unit)
    share = ECONOMY.initial_health if work else 1.0
    unit.health, unit.shield, unit.energy = (
        unit.health * share,
        row.shields * share,
        row.start_energy,
    )
    halt(world, unit)
    if row.is_gas_building or row.is_addon:
        _attach(world, unit)
    world.listed[world.listed_count] = slot
    world.listed_count += 1
    if owner != NEUTRAL:
        world.actors[world.actor_count] = slot
        world.actor_count += 1
        if not work:
            count_as_made(world, unit)
    if row.is_landed:
        _make_room(world, unit)
    if kind == Kind.Carrier:
        for _ in range(ECONOMY.interceptors // 2):
            add_interceptor(world, unit)
    world.sight_is_stale = world.census_is_stale = True
    return slot


@compiled
def _attach(world: World, unit: Unit) -> None:
    """A gas building to its geyser, and an add-on to its building."""
    is_addon = world.rules.kinds[unit.kind].is_addon
    unit.deposit = 0
    for slot in world.listed[: world.listed_count]:
        other = world.units[slot]
        row = world.rules.kinds[other.kind]
        if other.alive and other.position + ADDON * is_addon == unit.position:
            if is_addon and row.techlab and other.owner == unit.owner:
                other.addon = unit.slot
            elif row.is_geyser and not is_addon:
                unit.deposit = slot


@compiled
def add_interceptor(world: World, carrier: Unit) -> None:
    unit = world.units[spawn(world, Kind.Interceptor, carrier.owner, carrier.position, 0)]
    unit.parent = unit.carrier = carrier.slot
    halt(world, unit)


@compiled
def count_children(world: World, parent: Unit, kind: int) -> int:
    count = 0
    for slot in world.actors[: world.actor_count]:
        unit = world.units[slot]
        count += unit.alive and unit.parent == parent.slot and unit.kind == kind
    return count


@compiled
def teleport(world: World, unit: Unit, point: complex) -> None:
    unit.position = standing_room(world, unit, point)
    unit.steer_at = world.loop
    for missile in world.missiles[: world.missile_count]:
        if missile.target == unit.slot:
            missile.target = 0


@compiled
def morph(world: World, unit: Unit, kind: int) -> None:
    before, after = world.rules.kinds[unit.kind], world.rules.kinds[kind]
    share = unit.health / unit.stats.health
    unit.kind = kind
    refit(world, unit)
    unit.health = share * unit.stats.health
    unit.hits_left = 0
    if not before.energy:
        unit.energy = after.start_energy
    if before.is_landed or after.is_landed:
        _make_room(world, unit)
    elif before.flies:
        unit.position = standing_room(world, unit, unit.position)
    world.sight_is_stale = world.power_is_stale = world.census_is_stale = True


@compiled
def _make_room(world: World, structure: Unit) -> None:
    """Move units out from under a structure that has just appeared."""
    reshape(world)
    for slot in world.actors[: world.actor_count]:
        unit = world.units[slot]
        row = world.rules.kinds[unit.kind]
        is_near = length(unit.position - structure.position) < 1.5 * structure.radius + 1.5
        if is_near and unit.alive and not (row.is_landed or row.flies or unit.carrier):
            renew_ground(world, WALKERS)
            renew_ground(world, ground_of(world, unit))
            ground = world.scratch.grounds[ground_of(world, unit)]
            # In the game a worker slips out between the cut corners of what it has built.
            slips = row.is_worker and is_shut_in(world, WALKERS, unit.position)
            if slips or length(overlap(ground, unit.position, row.clearance)) > 1e-6:
                unit.position = standing_room(world, unit, unit.position)


@compiled
def remove(world: World, unit: Unit) -> None:
    """A unit dies, and with it whatever is inside it or depends on it."""
    if not unit.alive:
        return
    for player in 1, 2:
        if unit.owner == player or (sees(unit, player) and not unit.hidden):
            tell(world, player, unit.slot, 0, 0, 0)
    clear_orders(world, unit, 0)
    halt(world, unit)
    unit.alive = False
    row = world.rules.kinds[unit.kind]
    _remove_dependents(world, unit)
    if row.is_structure:
        reshape(world)
    world.power_is_stale |= row.power > 0
    world.census_is_stale = True


@compiled
def _remove_dependents(world: World, unit: Unit) -> None:
    heir = _other_nydus(world, unit) if world.rules.kinds[unit.kind].is_nydus else 0
    for slot in world.actors[: world.actor_count]:
        other = world.units[slot]
        if other.addon == unit.slot:
            other.addon = 0
        if other.carrier == unit.slot and heir:
            other.carrier = heir
        elif other.carrier == unit.slot or (
            other.parent == unit.slot and not world.rules.kinds[other.kind].is_brood
        ):
            remove(world, other)
    if world.units[unit.addon].work_left:
        remove(world, world.units[unit.addon])  # nobody else can finish it


@compiled
def _other_nydus(world: World, end: Unit) -> int:
    for slot in world.actors[: world.actor_count]:
        other = world.units[slot]
        is_open = other.alive and other.owner == end.owner and not other.work_left
        if is_open and world.rules.kinds[other.kind].is_nydus:
            return slot
    return 0
