"""Walking and flying: steering, turning, and gathering speed."""

import math

from ..compiler.functions import compiled
from ..data.rows import GROUND_LAYER
from ..state.ground import ground_of
from ..state.orders import DONE
from ..state.player import Result
from ..state.unit import (
    ARRIVED,
    HOLDING,
    NEVER,
    PASSING,
    STALLED,
    STANDING,
    WALKING,
    Unit,
)
from ..state.world import World, chance, inside
from ..terrain.geometry import NOWHERE, along, direction, length, turned
from .collisions import displace, enter_squares, find_neighbours, leave_squares, skirt
from .routes import waypoint

AT_POINT = 0.05  # the reach of a walk to a point
ATTENTION = 4  # loops between looks at something that moves
_STEER_INTERVAL = 4  # loops, at the least
_CHASE_INTERVAL = 12  # and at the most, when the goal moves
_CHECK_INTERVAL = 6  # between looks at a unit's progress
_CROWD_RADIUS = 2.5  # at the least
_NEAR_ENOUGH = 0.4  # beyond its reach, for one that gets no nearer
_THWARTED_LOOPS = 48
_JAM_CHECKS, _YIELD_LOOPS = 8, 32


@compiled
def head_for(world: World, unit: Unit, goal: complex, reach: float) -> None:
    goal = inside(world, goal)
    if unit.walk != WALKING or length(goal - unit.goal) > 1:
        unit.steer_at, unit.side, unit.yields_until = world.loop, 0, 0
        unit.checkpoint, unit.check_at = NOWHERE, world.loop + _CHECK_INTERVAL
    unit.goal, unit.reach, unit.approach = goal, reach, reach
    unit.crowd_radius = _CROWD_RADIUS if reach == AT_POINT else reach + _NEAR_ENOUGH
    unit.walk = WALKING if unit.speed else STALLED


@compiled
def walk(world: World, unit: Unit, goal: complex, reach: float) -> int:
    """Part of an order, which calls it each time that it wakes until it is done or has failed."""
    if unit.walk == ARRIVED or length(goal - unit.position) <= reach:
        unit.walk = STANDING
        return DONE
    if unit.walk == STALLED or not unit.speed:
        unit.walk = STANDING
        return -Result.CouldntReachTarget
    head_for(world, unit, goal, reach)
    return NEVER


@compiled
def walk_into(world: World, unit: Unit, target: Unit, reach: float) -> int:
    """Walk up to a target, and then straight on to within reach of its centre, if there is room."""
    wait = walk(world, unit, target.position, reach)
    unit.approach = contact(unit, target.radius)
    unit.crowd_radius = unit.approach + _NEAR_ENOUGH
    return wait


@compiled
def contact(unit: Unit, radius: float) -> float:
    """The distance between centres at which a unit touches something of this radius."""
    return unit.radius + radius + 0.1


@compiled
def move(world: World) -> None:
    enter_squares(world)
    count = world.actor_count
    for index in range(count):  # by turns from each end, so that no side has the advantage
        unit = world.units[world.actors[index if world.loop % 2 else count - 1 - index]]
        if unit.alive and not unit.hidden and unit.speed:
            _move(world, unit)
    leave_squares(world)


@compiled
def _move(world: World, unit: Unit) -> None:
    is_held = unit.locked or unit.stats.stunned or unit.work_left > 0
    is_busy = unit.firing or unit.hits_left > 0 or unit.swing_until > world.loop
    is_busy = unit.tending or (is_busy and unit.stance != PASSING)
    walks = unit.walk == WALKING and unit.yields_until <= world.loop
    goes = (unit.pursuing or walks) and not (is_busy or is_held)
    unit.planted = is_held or is_busy or unit.stance == HOLDING or unit.working_on > 0
    unit.underway = goes = goes and _steer(world, unit)
    if not goes:
        unit.velocity, unit.checkpoint = 0j, NOWHERE
        # Those that are planted part only if they have been put on one spot.
        interval = 1 if unit.jostled else 8 if unit.planted else 2
        if unit.layer and not is_held and not (world.loop + unit.slot) % interval:
            displace(world, unit, 0j, find_neighbours(world, unit))
        return
    goal = world.units[unit.target].position if unit.pursuing else unit.goal
    reach = unit.attack_reach if unit.pursuing else unit.reach
    way = (goal if unit.direct else unit.waypoint) - unit.position
    is_solid = unit.layer and not (unit.harvesting or unit.flies)
    neighbours = find_neighbours(world, unit) if is_solid else 0
    heading = direction(way)
    if neighbours and unit.layer == GROUND_LAYER:
        heading = skirt(world, unit, heading, length(way) - reach * unit.direct, neighbours)
    left = math.inf if unit.pursuing else length(goal - unit.position) - reach
    step = heading * min(_accelerate(world, unit, heading, left), length(way))
    wanted = unit.position + step
    displace(world, unit, step, neighbours)
    # A last step may be refused, though it comes within reach short of the obstacle.
    if not unit.pursuing and min(length(goal - wanted), length(goal - unit.position)) <= reach:
        _stop(world, unit, ARRIVED)
    elif world.loop >= unit.check_at:
        _check_progress(world, unit, goal)


@compiled
def _steer(world: World, unit: Unit) -> bool:
    """Whether there is a way on."""
    if world.loop < unit.steer_at:
        return True
    goal = world.units[unit.target].position if unit.pursuing else unit.goal
    reach, point = unit.attack_reach if unit.pursuing else unit.approach, goal
    if not unit.flies:
        clearance = world.rules.kinds[unit.kind].clearance
        point = waypoint(world, ground_of(world, unit), unit.position, goal, reach, clearance)
    if point == NOWHERE:
        if unit.pursuing:
            unit.thwarted_until, unit.scan_at = world.loop + _THWARTED_LOOPS, 0
        else:
            _stop(world, unit, STALLED)
        return False
    unit.waypoint, unit.direct = point, point == goal
    # Look again a little before the waypoint, so that a crowd does not queue for one spot.
    loops = min((length(point - unit.position) - 1) / unit.speed, 1000)
    if unit.pursuing:
        loops = min(loops, _CHASE_INTERVAL)
    least = min(_STEER_INTERVAL, length(point - unit.position) / unit.speed)
    unit.steer_at = world.loop + int(max(loops, least))
    return True


@compiled
def _accelerate(world: World, unit: Unit, heading: complex, left: float) -> float:
    """Turn, and give the speed for this loop. A unit walks only when it roughly faces its way."""
    row = world.rules.kinds[unit.kind]
    turn = row.turning if unit.velocity else row.standing_turning
    unit.heading, speed = turned(unit.heading, heading, turn), unit.speed
    if along(unit.heading, heading) < 0.5:
        speed = 0.0
    elif row.acceleration:
        speed = min(speed, max(0, along(unit.velocity, heading)) + row.acceleration)
        if unit.order_count < 2:
            speed = min(speed, math.sqrt(2 * row.deceleration * max(left, row.deceleration)))
    unit.velocity = heading * speed
    return speed


@compiled
def _check_progress(world: World, unit: Unit, goal: complex) -> None:
    before, here = unit.checkpoint, unit.position
    unit.checkpoint, unit.check_at = here, world.loop + _CHECK_INTERVAL
    if before == NOWHERE:
        return
    due, left = length(unit.velocity) * _CHECK_INTERVAL, length(goal - here)
    if not unit.pursuing and left < unit.crowd_radius and length(goal - before) - left < due / 4:
        _stop(world, unit, STALLED if unit.reach == AT_POINT else ARRIVED)
    elif length(here - before) < due / 3:
        unit.side, unit.steer_at = -unit.side, world.loop
    # Friends that push against each other would do so for ever, unless some stood and gave way.
    is_jammed = unit.jostled and not unit.pursuing and length(here - before) < due / 8
    unit.jams = unit.jams + 1 if is_jammed else 0
    if unit.jams >= _JAM_CHECKS and chance(world) < 0.5:
        unit.yields_until = world.loop + _YIELD_LOOPS


@compiled
def _stop(world: World, unit: Unit, how: int) -> None:
    unit.walk = how
    if unit.order:
        unit.wake_at = world.loop
