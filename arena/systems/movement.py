"""Walking and collisions. To cliffs and structures a unit is a point; to other units, a disc."""

import math
from collections.abc import Generator

import numpy as np
import scipy

from ..data.arrays import CLIMBS, FLIES, IS_SOLID
from ..state.state import State
from ..state.units import NEVER, Stance
from ..terrain.maps import Points

AT_POINT = 0.05  # the reach of a walk to a point
_STEER_INTERVAL = 4  # loops, at the least
_CROWD_RADIUS = 4  # this near its point, a unit that others keep from it gives up
_LONGEST_PUSH = 0.4  # less than a cell, so that nobody is pushed through a wall
_SKY = 1000  # added to the positions of flyers, so that they meet only each other
_DRIFT = 0.1  # flyers part slowly
# How readily a unit gives way to another.
_IDLE, _WALKING, _PLANTED = 1.0, 0.25, 0.002


def head_for(state: State, slot: int, goal: complex, reach: float) -> None:
    units = state.units
    if not units.speed[slot]:
        return
    units.goal[slot], units.reach[slot] = state.map.inside(goal), reach
    units.moving[slot], units.stalled[slot] = True, False
    units.steer_at[slot], units.distance_left[slot] = state.loop, math.inf


def walk(state: State, slot: int, goal: complex, reach: float) -> Generator[int, None, bool]:
    """Part of a task: walk, and return whether the unit got there."""
    if abs(goal - state.units.at(slot)) <= reach:
        return True
    if not state.units.speed[slot]:
        return False
    head_for(state, slot, goal, reach)
    yield NEVER
    return not state.units.stalled[slot]


def walk_up_to(state: State, slot: int, target: int) -> Generator[int, None, bool]:
    reach = contact(state, slot, state.units.radius.item(target))
    return walk(state, slot, state.units.at(target), reach)


def contact(state: State, slot: int, radius: float) -> float:
    """The distance between centres at which a unit touches something of this radius."""
    return state.units.radius.item(slot) + radius + 0.1


def advance(state: State) -> None:
    units = state.units
    for slot in (units.moving & (units.steer_at <= state.loop)).nonzero()[0].tolist():
        _steer(state, slot)
    walkers = ((units.moving | units.pursuing) & ~units.firing & ~units.tending).nonzero()[0]
    if not len(walkers):
        return
    start = units.position[walkers]
    way = units.waypoint[walkers] - start
    speed = units.speed[walkers]
    wanted = start + way * (speed / np.maximum(abs(way), speed + 1e-12))
    units.position[walkers] = end = _slide(state, walkers, wanted)
    units.facing[walkers] = np.arctan2(way.imag, way.real)

    bumped = walkers[end != wanted]
    if len(bumped):
        units.steer_at[bumped] = np.minimum(units.steer_at[bumped], state.loop + _STEER_INTERVAL)
    # A last step may be refused whole, though it comes within reach short of the obstacle.
    goal = units.goal[walkers]
    arrived = walkers[np.minimum(abs(goal - end), abs(goal - wanted)) <= units.reach[walkers]]
    arrived = arrived[units.moving[arrived]]
    units.moving[arrived] = False
    units.wake_at[arrived] = state.loop


def separate(state: State) -> None:
    """Push overlapping units apart. Harvesting workers pass through everybody."""
    units = state.units
    solid = (units.alive & ~units.hidden & ~units.harvesting).nonzero()[0]
    kinds = units.kind[solid]
    solid = solid[IS_SOLID[kinds] & ~(FLIES[kinds] & (units.moving | units.locked)[solid])]
    if len(solid) < 2:
        return
    radius, aloft = units.radius[solid], FLIES[units.kind[solid]]
    position = units.position[solid] + _SKY * aloft
    tree = scipy.spatial.KDTree(position.view(float).reshape(-1, 2), balanced_tree=False)
    a, b = tree.query_pairs(2 * radius.max() - 0.02, output_type="ndarray").T
    if not len(a):
        return
    # The nudge parts units that stand on one spot or meet exactly head on.
    apart = position[a] - position[b] + 0.01 * np.exp(1j * (solid[a] + 2 * solid[b]))
    distance = abs(apart)
    push = apart * (np.maximum(radius[a] + radius[b] - distance, 0) / distance)

    planted = units.firing | (units.stance == Stance.HOLD) | (units.working_on > 0)
    planted |= units.speed == 0
    walking = units.moving | units.pursuing
    among_friends = np.where(planted, _PLANTED, np.where(walking, _WALKING, _IDLE))[solid]
    among_enemies = np.where(among_friends == _IDLE, _PLANTED, among_friends)
    friends = units.owner[solid[a]] == units.owner[solid[b]]
    give_a = np.where(friends, among_friends[a], among_enemies[a])
    give_b = np.where(friends, among_friends[b], among_enemies[b])
    share = give_a / (give_a + give_b)

    shift = np.zeros(len(solid), complex)
    np.add.at(shift, a, push * share)
    np.add.at(shift, b, push * (share - 1))
    shift *= _LONGEST_PUSH / np.maximum(abs(shift), _LONGEST_PUSH)
    shift *= np.where(aloft, _DRIFT, 1) * ((units.speed[solid] > 0) & ~units.locked[solid])
    units.position[solid] = _slide(state, solid, units.position[solid] + shift)


def _steer(state: State, slot: int) -> None:
    units = state.units
    here, goal, reach = units.at(slot), units.goal.item(slot), units.reach.item(slot)
    if not units.speed[slot]:
        waypoint = None
    elif FLIES[units.kind[slot]]:
        waypoint = goal
    elif CLIMBS[units.kind[slot]]:
        waypoint = state.climbers_ground.waypoint(here, goal, reach)
    else:
        waypoint = state.ground.waypoint(here, goal, reach)
    left = abs(goal - here) if waypoint == goal else math.inf
    crowded_out = (
        reach == AT_POINT and units.distance_left[slot] - units.speed[slot] < left < _CROWD_RADIUS
    )
    if waypoint is None or crowded_out:
        units.moving[slot], units.stalled[slot] = False, True
        units.wake_at[slot] = state.loop
        return
    units.waypoint[slot], units.distance_left[slot] = waypoint, left
    # Look again a little before the waypoint, so that a crowd does not queue for one spot.
    loops = (abs(waypoint - here) - 1) / units.speed.item(slot)
    units.steer_at[slot] = state.loop + max(_STEER_INTERVAL, int(loops))


def _slide(state: State, movers: np.ndarray, end: Points) -> Points:
    """Take each step one axis at a time, so that units slide along walls and cut no corner."""
    start, kinds = state.units.position[movers], state.units.kind[movers]
    flies, climbs = FLIES[kinds], CLIMBS[kinds]
    anyone_climbs = climbs.any()

    def is_open(x: np.ndarray, y: np.ndarray) -> np.ndarray:
        cell = y.astype(np.intp), x.astype(np.intp)
        free = flies | state.ground.walkable[cell]
        return free | (climbs & state.climbers_ground.walkable[cell]) if anyone_climbs else free

    low, high = state.map.playable
    x = np.minimum(np.maximum(end.real, low.real), high.real - 0.01)
    y = np.minimum(np.maximum(end.imag, low.imag), high.imag - 0.01)
    x = np.where(is_open(x, start.imag), x, start.real)
    return x + 1j * np.where(is_open(x, y), y, start.imag)
