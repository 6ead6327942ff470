"""Where one can walk and build.

There is a ground for those who walk, one for those who also cross cliffs, and one as each player
believes it to be, which has that player's number.
"""

import math

from ..compiler.functions import compiled, exported
from ..terrain.geometry import direction, length
from .unit import Unit
from .world import SIDE, Ground, World, inside, level_at

WALKERS, CLIMBERS = 0, 3
CLIFF, WALL, TAKEN = 1, 2, 4  # a cell's bits; a lowered depot takes its cells but is no wall
CLOSED = CLIFF | WALL
_POCKET = 12  # cells
_SMALL = 0.5  # the largest clearance that fits through a gap of one cell


@compiled
def ground_of(world: World, unit: Unit) -> int:
    return CLIMBERS if world.rules.kinds[unit.kind].climbs else WALKERS


@compiled
def breadth(clearance: float) -> int:
    """0 for a unit that needs one cell, and 1 for one that needs a square of four."""
    return 1 if clearance > _SMALL else 0


@compiled
def reshape(world: World) -> None:
    """A structure has come or gone."""
    world.scratch.grounds[WALKERS].is_current = False
    world.scratch.grounds[CLIMBERS].is_current = False
    world.sight_is_stale = world.power_is_stale = True


@exported
def renew_ground(world: World, which: int) -> None:
    if not world.scratch.grounds[which].is_current:
        _lay_out(world, world.scratch.grounds[which], which)


@compiled
def _lay_out(world: World, ground: Ground, which: int) -> None:
    cells, pathable = ground.cells, world.climbable if which == CLIMBERS else world.pathable
    rows, columns = (world.height, world.width) if ground.version else (SIDE, SIDE)
    for y in range(rows):
        for x in range(columns):
            cells[0, y, x] = 0 if pathable[y, x] else CLIFF
            cells[1, y, x] = CLIFF
    for slot in world.listed[: world.listed_count]:
        unit = world.units[slot]
        if which not in (WALKERS, CLIMBERS):
            _cover(world, ground, unit.known[which].kind, unit.known[which].position)
        elif unit.alive:
            _cover(world, ground, unit.kind, unit.position)
    for y in range(world.height):
        for x in range(world.width):
            below = cells[0, y, x] | cells[0, y, x + 1]
            cells[1, y, x] = below | cells[0, y + 1, x] | cells[0, y + 1, x + 1]
    ground.is_current = True
    ground.version += 1


@compiled
def _cover(world: World, ground: Ground, kind: int, centre: complex) -> None:
    row = world.rules.kinds[kind]
    left, bottom = round(centre.real - row.width / 2), round(centre.imag - row.height / 2)
    for y in range(row.height):
        for x in range(row.width):
            is_open = not row.blocks or (row.is_town_hall and x % 4 == 0 and y % 4 == 0)
            ground.cells[0, bottom + y, left + x] |= TAKEN if is_open else TAKEN | WALL


@compiled
def is_walkable(ground: Ground, point: complex) -> bool:
    return not ground.cells[0, int(point.imag), int(point.real)] & CLOSED


@compiled
def is_clear(ground: Ground, start: complex, end: complex, clearance: float) -> bool:
    """Whether a unit can walk straight from one point to the other."""
    side = direction(end - start) * 0.95j * clearance
    return (
        _is_open(ground, start, end)
        and _is_open(ground, start + side, end + side)
        and _is_open(ground, start - side, end - side)
    )


@compiled
def _is_open(ground: Ground, start: complex, end: complex) -> bool:
    """Whether every cell that the line enters is walkable."""
    x, y = math.floor(start.real), math.floor(start.imag)
    dx, dy = end.real - start.real, end.imag - start.imag
    # The share of the line that one cell takes, and the share at which the next begins.
    per_x, per_y = 1 / max(abs(dx), 1e-12), 1 / max(abs(dy), 1e-12)
    next_x = (x + 1 - start.real if dx >= 0 else start.real - x) * per_x
    next_y = (y + 1 - start.imag if dy >= 0 else start.imag - y) * per_y
    for _ in range(abs(math.floor(end.real) - x) + abs(math.floor(end.imag) - y)):
        if next_x < next_y:
            x, next_x = x + (1 if dx > 0 else -1), next_x + per_x
        else:
            y, next_y = y + (1 if dy > 0 else -1), next_y + per_y
        if ground.cells[0, y, x] & CLOSED:
            return False
    return True


@compiled
def overlap(ground: Ground, point: complex, clearance: float) -> complex:
    """The way out of the closed cell that a unit there reaches furthest into; 0 for none."""
    deepest, way_out = 0.0, 0j
    for y in range(math.floor(point.imag - clearance), int(point.imag + clearance) + 1):
        for x in range(math.floor(point.real - clearance), int(point.real + clearance) + 1):
            if ground.cells[0, y, x] & CLOSED:
                nearest = complex(min(max(point.real, x), x + 1), min(max(point.imag, y), y + 1))
                depth = clearance - length(point - nearest)
                if depth > deepest:
                    origin = complex(x + 0.5, y + 0.5) if nearest == point else nearest
                    deepest, way_out = depth, direction(point - origin) * depth
    return way_out


@compiled
def is_shut_in(world: World, which: int, point: complex) -> bool:
    """Whether the point is in a pocket of a few cells, from which there is no way out."""
    cells, found = world.scratch.grounds[which].cells, world.scratch.path
    found[0], count, done = int(point.imag) * SIDE + int(point.real), 1, 0
    while done < count < _POCKET:
        for step in 1, -1, SIDE, -SIDE:
            cell = found[done] + step
            is_new = not cells[0, cell // SIDE, cell % SIDE] & CLOSED
            for earlier in found[:count]:
                is_new &= earlier != cell
            found[count] = cell
            count += is_new
        done += 1
    return count < _POCKET


@exported
def nearest_open(world: World, which: int, point: complex, clearance: float, bits: int) -> complex:
    """The nearest place with room that has none of these bits, on the same level if one is near."""
    renew_ground(world, which)
    ground, size = world.scratch.grounds[which], breadth(clearance)
    if not ground.cells[0, int(point.imag), int(point.real)] & bits:
        if bits == CLIFF:
            return point
        moved = point + overlap(ground, point, clearance)
        moved += overlap(ground, moved, clearance)
        if length(overlap(ground, moved, clearance)) < 1e-6 and not is_shut_in(world, which, moved):
            return moved
    best, least, ring = point, math.inf, 0
    while ring - 2 < min(least, SIDE):
        for dy in range(-ring, ring + 1):
            for dx in range(-ring, ring + 1, 1 if abs(dy) == ring else 2 * ring):
                x, y = int(point.real) + dx, int(point.imag) + dy
                if 0 <= x < SIDE and 0 <= y < SIDE and not ground.cells[size, y, x] & bits:
                    place = complex(x, y) + (0.5 + 0.5j) * (1 + size)
                    is_apart = bits != CLIFF and level_at(world, place) != level_at(world, point)
                    cost = length(place - point) + 4 * is_apart
                    if cost < least and not (bits != CLIFF and is_shut_in(world, which, place)):
                        best, least = place, cost
        ring += 1
    return best


@compiled
def standing_room(world: World, unit: Unit, point: complex) -> complex:
    """The nearest point at which a unit can be."""
    row, point = world.rules.kinds[unit.kind], inside(world, point)
    return point if row.flies else nearest_open(world, WALKERS, point, row.clearance, CLOSED)
