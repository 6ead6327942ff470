"""Ways round cliffs and structures.

A route has the distances to one goal from the nodes of a grid: cells for small units, and squares
of four cells for large ones. It is kept until the ground changes.
"""

from ..compiler.functions import compiled, exported
from ..state.ground import (
    CLIFF,
    CLOSED,
    WALL,
    breadth,
    is_clear,
    is_walkable,
    nearest_open,
    renew_ground,
)
from ..state.world import ROUTE_BUCKETS, SIDE, Ground, Route, World
from ..terrain.geometry import NOWHERE, direction, length

_STRAIGHT, _DIAGONAL = 5, 7
# Routes may cross structures at this cost a step, so that a unit with no way through still walks
# up to the wall.
_THROUGH_WALL = ROUTE_BUCKETS - 2 * _DIAGONAL
_FAR = 1 << 30
_MARGIN = 12 * _STRAIGHT  # that a route covers beyond the first to ask, for the rest of its group
_LOOK_AHEAD = 24  # steps along a route to which a short cut is tried


@compiled
def can_approach(ground: Ground, start: complex, goal: complex, reach: float, size: float) -> bool:
    """Whether walking straight at the goal brings a unit of this clearance within reach of it."""
    if length(goal - start) <= reach:
        return True
    return is_clear(ground, start, goal + direction(start - goal) * reach, size)


@compiled
def waypoint(
    world: World, which: int, start: complex, goal: complex, reach: float, clearance: float
) -> complex:
    """Where to walk straight to next, or NOWHERE if one can get no nearer."""
    renew_ground(world, which)
    ground, size = world.scratch.grounds[which], breadth(clearance)
    if can_approach(ground, start, goal, reach, clearance):
        return goal
    node = _node_at(ground, size, start)
    route = world.scratch.routes[_route(world, which, size, goal, reach, node)]
    if not route.distances[node // SIDE, node % SIDE]:
        return goal if length(_place(node, size) - start) < 0.25 else _place(node, size)
    path, steps = world.scratch.path, 0
    while steps < _LOOK_AHEAD and (node := _next_node(ground, size, route, node)) >= 0:
        path[steps] = node
        steps += 1
    while steps > 1 and not is_clear(ground, start, _place(path[steps - 1], size), clearance):
        steps = 2 * steps // 3
    return _place(path[steps - 1], size) if steps else NOWHERE


@exported
def distance(world: World, player: int, start: complex, end: complex) -> float:
    """The length of the walk as far as the player knows, or 0 if there is no way."""
    renew_ground(world, player)
    if not is_walkable(world.scratch.grounds[player], end):
        return 0
    here = nearest_open(world, player, start, 0, CLOSED)
    walked = length(here - start)
    for _ in range(SIDE * SIDE):
        if here == end:
            return walked
        point = waypoint(world, player, here, end, 0, 0)
        if point == NOWHERE:
            break
        walked, here = walked + length(point - here), point
    return 0


@compiled
def _place(node: int, size: int) -> complex:
    return complex(node % SIDE + 0.5 * (1 + size), node // SIDE + 0.5 * (1 + size))


@compiled
def _node_at(ground: Ground, size: int, point: complex) -> int:
    """The nearest of the four round a point, and an open one if there is any."""
    corner = int(max(0, point.imag - 0.5 * (1 + size))) * SIDE
    corner += int(max(0, point.real - 0.5 * (1 + size)))
    best, least = corner, float(_FAR)
    for node in corner, corner + 1, corner + SIDE, corner + SIDE + 1:
        cost = length(_place(node, size) - point)
        cost += 2 * (ground.cells[size, node // SIDE, node % SIDE] & CLOSED > 0)
        if cost < least:
            best, least = node, cost
    return best


@compiled
def _step_cost(ground: Ground, size: int, x: int, y: int, dx: int, dy: int) -> int:
    """0 where there is no step. A small unit cuts no corner, and a large one has room to."""
    cells = ground.cells
    bits = cells[size, y, x] | cells[size, y + dy, x + dx]
    if dx and dy and not size:
        bits |= cells[0, y + dy, x] | cells[0, y, x + dx]
    if bits & CLIFF:
        return 0
    return (_DIAGONAL if dx and dy else _STRAIGHT) + (_THROUGH_WALL if bits & WALL else 0)


@compiled
def _next_node(ground: Ground, size: int, route: Route, node: int) -> int:
    """-1 at the route's end, or where it enters a wall."""
    x, y = node % SIDE, node // SIDE
    left = route.distances[y, x]
    for dy in range(-1, 2):
        for dx in range(-1, 2):
            cost = _step_cost(ground, size, x, y, dx, dy)
            if 0 < cost <= _DIAGONAL and route.distances[y + dy, x + dx] + cost == left:
                return node + dy * SIDE + dx
    return -1


@compiled
def _route(world: World, which: int, size: int, goal: complex, reach: float, node: int) -> int:
    """One that covers a node. Which are at hand changes no answer."""
    scratch, ground = world.scratch, world.scratch.grounds[which]
    if reach < 1:  # goals in one cell share their route
        goal, reach = complex(int(goal.real) + 0.5, int(goal.imag) + 0.5), 0
    x, y, extent = round(2 * goal.real), round(2 * goal.imag), int(4 * reach)
    key = (((((ground.version << 2) + which << 1) + size << 10) + x << 10) + y << 12) + extent
    chosen = 0
    for index, route in enumerate(scratch.routes):
        if route.key == key:
            chosen = index
            break
        if route.used < scratch.routes[chosen].used:
            chosen = index
    route = scratch.routes[chosen]
    scratch.route_clock += 1
    route.used = scratch.route_clock
    if route.key != key or route.distances[node // SIDE, node % SIDE] > route.settled:
        route.key = key
        seeds = _seed(world, ground, size, route, complex(x / 2, y / 2), extent / 4)
        _flood(world, ground, size, route, node, seeds)
    return chosen


@compiled
def _seed(
    world: World, ground: Ground, size: int, route: Route, goal: complex, reach: float
) -> int:
    """Queue the nodes within reach of the goal, or else the nearest, and count them."""
    for y in range(world.height + 2):
        for x in range(world.width + 2):
            route.distances[y, x] = _FAR
    world.scratch.buckets[:] = 0
    count = 0
    while not count and reach < SIDE:
        for y in range(max(0, int(goal.imag - reach) - 1), int(min(goal.imag + reach + 1, SIDE))):
            for x in range(
                max(0, int(goal.real - reach) - 1), int(min(goal.real + reach + 1, SIDE))
            ):
                is_near = length(_place(y * SIDE + x, size) - goal) <= reach
                if is_near and not ground.cells[size, y, x] & CLIFF:
                    count += 1
                    _queue(world, route, count, x, y, 0)
        reach += 0.75
    return count


@compiled
def _queue(world: World, route: Route, entry: int, x: int, y: int, cost: int) -> None:
    entries, buckets = world.scratch.entries, world.scratch.buckets
    route.distances[y, x] = cost
    entries[entry, 0], entries[entry, 1], entries[entry, 2] = x, y, buckets[cost % ROUTE_BUCKETS]
    buckets[cost % ROUTE_BUCKETS] = entry


@compiled
def _flood(world: World, ground: Ground, size: int, route: Route, asker: int, queued: int) -> None:
    """Dijkstra's algorithm, with a bucket for each cost."""
    entries, buckets, distances = world.scratch.entries, world.scratch.buckets, route.distances
    taken = cost = 0
    while taken < queued and cost <= distances[asker // SIDE, asker % SIDE] + _MARGIN:
        while entry := buckets[cost % ROUTE_BUCKETS]:
            x, y = entries[entry, 0], entries[entry, 1]
            buckets[cost % ROUTE_BUCKETS] = entries[entry, 2]
            taken += 1
            if distances[y, x] == cost:
                for dy in range(-1, 2):
                    for dx in range(-1, 2):
                        if distances[y + dy, x + dx] > cost + _STRAIGHT:
                            step = _step_cost(ground, size, x, y, dx, dy)
                            if step and cost + step < distances[y + dy, x + dx]:
                                queued += 1
                                _queue(world, route, queued, x + dx, y + dy, cost + step)
        cost += 1
    route.settled = cost - 1 if taken < queued else _FAR
