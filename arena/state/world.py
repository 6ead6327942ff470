"""A game's whole state, as one record.

A list of things is in use up to its count. The rest is never touched,
so the system gives it no memory. Grids are indexed [y, x].
"""

from typing import Annotated

import numpy as np

from .. import LARGEST_MAP
from ..compiler.functions import compiled
from ..compiler.records import Array, Byte, Int, Record
from ..data.rows import Rules
from ..terrain.geometry import length
from .player import Player
from .unit import Order, Unit

SIDE = LARGEST_MAP + 16  # so that a look past either edge finds a closed cell
MOST_UNITS = 2**16  # in the whole of a game
MOST_ORDERS = MOST_COMMANDS = 2**17
MOST_TAGS = 2**19
MARGIN = 16  # more than any sight
WORDS = (SIDE + 2 * MARGIN) // 64 + 2  # in a row of bits
SHAPES = 16381
ROUTES, ROUTE_BUCKETS = 48, 2048

Grid = Annotated[Array[bool], SIDE, SIDE]
Slots = Annotated[Array[Int], MOST_UNITS]


class Missile(Record):
    position: complex
    shooter: Int
    target: Int
    weapon: Int


class Cast(Record):
    """A spell that is under way."""

    number: Int
    ability: Int
    caster: Int
    owner: Int
    target: Int
    product: Int  # a unit that lasts as long as it does
    centre: complex
    due: Int  # the loop of its next pulse; 0 once it is over
    pulses: Int  # so far
    has_begun: bool  # an injection that no longer waits for another


class Command(Record):
    """One that waits to take effect. Debug commands have negative abilities."""

    due: Int
    player: Int
    ability_id: Int
    queue: bool
    switches: bool  # autocast, and gives no order
    has_target: bool
    has_point: bool
    target_tag: Annotated[int, np.uint64]
    point: complex
    first_tag: Int  # its units, in the world's `tags`
    tag_count: Int
    subject: Int  # of a debug command: a kind, a cheat or a pool
    owner: Int
    amount: float


class News(Record):
    """A death, a failure or an alert that a player has yet to be told of."""

    player: Int
    slot: Int
    ability_id: Int
    result: Int
    alert: Int


class Patch(Record):
    """Of creep."""

    centre: complex
    radius: float
    source: Int


class Ground(Record):
    """The terrain with a set of structures on it."""

    is_current: bool
    version: int
    cells: Annotated[Array[Byte], 2, SIDE, SIDE]  # and the same for each square of four cells


class Route(Record):
    """The distances to one goal, from as far as anybody has asked."""

    key: int
    used: int
    settled: int  # distances up to this are final
    distances: Annotated[Array[Int], SIDE, SIDE]


class Shape(Record):
    """What an eye sees from one cell, of the ground and of the sky, as rows of bits."""

    key: int
    reach: int
    rows: Annotated[Array[Annotated[int, np.uint32]], 2, 2 * MARGIN]


class Foe(Record):
    position: complex
    radius: float
    slot: int


class Sighting(Record):
    """A unit as a player is told of it."""

    slot: Int
    kind: Int
    alliance: Byte
    display: Byte
    buffed: bool
    powered: bool
    position: complex
    health: float
    health_max: float
    shield: float
    energy: float
    progress: float
    cooldown: float
    contents: Int
    addon: Int
    assigned: Int
    ideal: Int
    orders: Int
    ability: Int
    next_ability: Int
    target: Int
    engaged: Int
    point: complex


class Output(Record):
    size: int
    data: Annotated[Array[Byte], 2**25]


class Scratch(Record):
    """What can be worked out again, and so is not saved."""

    grounds: Annotated[Array[Ground], 4]
    routes: Annotated[Array[Route], ROUTES]
    route_clock: int
    buckets: Annotated[Array[Int], ROUTE_BUCKETS]
    entries: Annotated[Array[Int], 8 * SIDE * SIDE, 3]  # x, y, and the next in its bucket
    squares: Annotated[Array[Int], SIDE * SIDE]  # the first unit in each cell
    largest: float  # radius of those
    path: Annotated[Array[int], 32]
    near: Slots
    foes: Annotated[Array[Foe], 3, MOST_UNITS]  # by player
    foe_counts: Annotated[Array[int], 3]
    shapes: Annotated[Array[Shape], SHAPES]
    draft: Order
    sightings: Annotated[Array[Sighting], MOST_UNITS]
    asked: Annotated[Array[Annotated[int, np.uint64]], MOST_UNITS]  # tags
    results: Annotated[Array[Int], MOST_COMMANDS]
    output: Output


class World(Record):
    loop: int
    seed: int
    random: int
    serial: int  # numbers spells and commands
    over: bool
    has_slain: bool
    razed: bool  # a building has been destroyed other than by a debug command
    # These are renewed every few loops, or at once if they are set.
    sight_is_stale: bool
    power_is_stale: bool
    census_is_stale: bool
    players: Annotated[Array[Player], 3]  # 1 and 2

    width: int
    height: int
    low: complex  # the corners of the playable area
    high: complex
    sandbox: bool
    endless: bool  # having no buildings is no defeat
    pathable: Grid
    climbable: Grid
    placeable: Grid
    altitude: Annotated[Array[Byte], SIDE, SIDE]
    level: Annotated[Array[Byte], SIDE, SIDE]
    creep: Annotated[Array[Byte], SIDE, SIDE]
    has_had_fog: bool  # until then, nobody's sight is worked out
    sight: Annotated[Array[int], SIDE + 2 * MARGIN, 3, 3, WORDS]  # by row, player and plane

    unit_count: int
    actor_count: int
    listed_count: int
    order_count: int
    spare_order: int  # the first of a list of those that are free
    missile_count: int
    cast_count: int
    command_count: int
    tag_count: int
    news_count: int
    patch_count: int
    units: Annotated[Array[Unit], MOST_UNITS]
    actors: Slots  # the players' living units
    listed: Slots  # all that are alive or remembered
    orders: Annotated[Array[Order], 2 * MOST_ORDERS]
    missiles: Annotated[Array[Missile], MOST_UNITS]
    casts: Annotated[Array[Cast], MOST_UNITS]
    commands: Annotated[Array[Command], MOST_COMMANDS]
    tags: Annotated[Array[Annotated[int, np.uint64]], MOST_TAGS]
    news: Annotated[Array[News], 2 * MOST_UNITS]
    patches: Annotated[Array[Patch], MOST_UNITS]

    rules: Rules
    scratch: Scratch


@compiled
def chance(world: World) -> float:
    """The game's next random number, from 0 up to 1."""
    world.random = next_random(world.random)
    return (world.random >> 11 & (1 << 53) - 1) / (1 << 53)


@compiled
def next_random(state: int) -> int:
    return state * 6364136223846793005 + 1442695040888963407  # Knuth's; the high bits are good


@compiled
def gap(unit: Unit, other: Unit) -> float:
    """The distance from edge to edge."""
    return length(unit.position - other.position) - unit.radius - other.radius


@compiled
def contains(world: World, point: complex) -> bool:
    return 0 <= point.real < world.width and 0 <= point.imag < world.height


@compiled
def inside(world: World, point: complex) -> complex:
    """The nearest point of the playable area."""
    return complex(
        min(max(point.real, world.low.real), world.high.real - 0.01),
        min(max(point.imag, world.low.imag), world.high.imag - 0.01),
    )


@compiled
def level_at(world: World, point: complex) -> int:
    return world.level[int(point.imag), int(point.real)]


@compiled
def verb_of(world: World, unit: Unit) -> int:
    """That of its first order."""
    return world.rules.abilities[world.orders[unit.order].ability].verb
