"""Units are discs. Friends jostle, while enemies and those that are planted are walked round."""

import math

from ..compiler.functions import compiled
from ..state.ground import ground_of, overlap, renew_ground
from ..state.unit import Unit
from ..state.world import SIDE, World, inside
from ..terrain.geometry import along, direction, leftward, length, limited

_FORESIGHT = 0.6  # how far ahead of its edge a unit makes for the side of another
_LONGEST_PUSH = 0.2  # in a loop
_LONGEST_STEP = 0.45  # so that nobody steps over a wall, or through a unit
_DRIFT = 0.1  # flyers part slowly
_SQUEEZE = 0.4  # a unit waits when it is this share of their width into a friend that it follows
_SLACK = 0.01  # an overlap that does not count
# How readily a unit gives way to a friend.
_IDLE, _UNDERWAY = 1.0, 0.25


@compiled
def enter_squares(world: World) -> None:
    squares, world.scratch.largest = world.scratch.squares, 0
    for slot in world.actors[: world.actor_count]:
        unit = world.units[slot]
        if unit.layer and unit.alive and not (unit.hidden or unit.harvesting):
            unit.square = int(unit.position.imag) * SIDE + int(unit.position.real)
            unit.neighbour, squares[unit.square] = squares[unit.square], slot
            unit.planted |= not unit.speed
            world.scratch.largest = max(world.scratch.largest, unit.radius)


@compiled
def leave_squares(world: World) -> None:
    for slot in world.actors[: world.actor_count]:
        world.scratch.squares[world.units[slot].square] = 0


@compiled
def find_neighbours(world: World, unit: Unit) -> int:
    """List those that it may touch in `near`, and count them."""
    if unit.harvesting:
        return 0
    here, count = unit.position, 0
    margin = unit.radius + (_FORESIGHT if unit.underway else _LONGEST_PUSH)
    span = margin + world.scratch.largest
    for y in range(int(max(0, here.imag - span)), int(here.imag + span) + 1):
        for x in range(int(max(0, here.real - span)), int(here.real + span) + 1):
            slot = world.scratch.squares[y * SIDE + x]
            while slot:
                other = world.units[slot]
                way, most = other.position - here, margin + other.radius
                if not _is_firm(other, unit):  # then only an overlap counts
                    most = unit.radius + other.radius
                world.scratch.near[count] = slot
                is_near = along(way, way) < most * most
                count += is_near & (other.layer == unit.layer) & (slot != unit.slot)
                slot = other.neighbour
    return count


@compiled
def _is_firm(other: Unit, unit: Unit) -> bool:
    return (other.planted or other.owner != unit.owner) and not unit.flies


@compiled
def skirt(world: World, unit: Unit, heading: complex, distance: float, neighbours: int) -> complex:
    """The heading that passes those in the way. It keeps to one side until the way is free."""
    passing = _pass_by(world, unit, heading, distance, neighbours, unit.side or 1)
    if passing == heading:
        unit.side = 0
    elif not unit.side:
        other = _pass_by(world, unit, heading, distance, neighbours, -1)
        unit.side = 1 if along(passing, heading) >= along(other, heading) else -1
        return passing if unit.side > 0 else other
    return passing


@compiled
def _pass_by(
    world: World, unit: Unit, heading: complex, distance: float, neighbours: int, side: int
) -> complex:
    for _ in range(4):
        nearest, least = 0, distance
        for slot in world.scratch.near[:neighbours]:
            other = world.units[slot]
            way, width = other.position - unit.position, unit.radius + other.radius - _SLACK
            ahead, aside = along(way, heading), abs(leftward(way, heading))
            if ahead > 0 and aside < width and slot != unit.target and _is_firm(other, unit):
                ahead -= math.sqrt(width * width - aside * aside)
                if ahead < least:
                    nearest, least = slot, ahead
        if not nearest:
            break
        way = world.units[nearest].position - unit.position
        sine = min(1, (unit.radius + world.units[nearest].radius) / max(length(way), _SLACK))
        heading = direction(way) * complex(math.sqrt(1 - sine * sine), sine * side)
    return heading


@compiled
def displace(world: World, unit: Unit, step: complex, neighbours: int) -> None:
    """Take a step and the friends' pushes, as far as walls and firm units allow."""
    push, firm, pace = 0j, 0, 1.0
    give = _UNDERWAY if unit.underway else _IDLE
    for slot in world.scratch.near[:neighbours]:
        other = world.units[slot]
        apart = unit.position - other.position
        depth = unit.radius + other.radius - length(apart)
        is_firm = _is_firm(other, unit)
        if is_firm:
            world.scratch.near[firm] = slot
            firm += 1
        if unit.planted:
            share = 0.5 if other.planted and depth > unit.radius else 0.0
        elif is_firm:
            share = 1.0
        elif unit.flies:
            share = 0.0 if other.underway else _DRIFT
        else:
            share = give / (give + (_UNDERWAY if other.underway else _IDLE))
        if other.underway and along(apart, step) < 0 < along(other.velocity, step) and depth > 0:
            pace = min(pace, 1 - depth / (_SQUEEZE * (unit.radius + other.radius)))
        if depth > 2 * _SLACK and share:
            # The nudge parts units that stand on one spot or meet exactly head on.
            nudge = complex((unit.slot * 7 + slot) % 5 - 2, (unit.slot + slot * 3) % 7 - 3)
            push += direction(apart + nudge * 0.003) * depth * share
    unit.jostled = push != 0
    if step or push:
        step = step * max(0, pace) + limited(push, _LONGEST_PUSH)
        parts = int(length(step) / _LONGEST_STEP) + 1
        for _ in range(parts):
            _slide(world, unit, step * (1 / parts), firm)


@compiled
def _slide(world: World, unit: Unit, step: complex, firm: int) -> None:
    """Slide along what is in the way. A step that would still go deeper into it is not taken."""
    start, end = unit.position, inside(world, unit.position + step)
    if unit.flies:
        unit.position = end
        return
    renew_ground(world, ground_of(world, unit))
    ground = world.scratch.grounds[ground_of(world, unit)]
    clearance = world.rules.kinds[unit.kind].clearance
    for _ in range(4):
        has_moved = False
        for slot in world.scratch.near[:firm]:
            other = world.units[slot]
            least = min(unit.radius + other.radius, length(start - other.position) + _SLACK)
            if length(end - other.position) < min(least - _SLACK, length(start - other.position)):
                end, has_moved = other.position + direction(end - other.position) * least, True
        way_out = overlap(ground, end, clearance)
        if length(way_out) > 1e-6:
            end, has_moved = end + way_out, True
            unit.steer_at = min(unit.steer_at, world.loop + 4)
        if not has_moved:
            unit.position = inside(world, end)
            return
    if length(overlap(ground, end, clearance)) + _SLACK < length(overlap(ground, start, clearance)):
        unit.position = inside(world, end)
