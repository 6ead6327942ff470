"""What the arena keeps for each unit and order.

A unit's *slot* is its index. Slots are never reused, so a reference to a dead unit stays harmless.
Slot 0 is nobody.
"""

from typing import Annotated

from ..compiler.records import Array, Byte, Int, Record, Short
from ..data.arrays import BUFF_INDEXES
from ..data.tables import TIMERS

NEUTRAL = 0  # an owner
NEVER = 1 << 30

# What a unit does about enemies that it was not told to attack. Passing, it fires as it moves.
IGNORING, PASSING, HOLDING, PURSUING = range(4)
STANDING, WALKING, ARRIVED, STALLED = range(4)
# How a player knows a unit. The first three are the API's display types.
UNKNOWN, VISIBLE, SNAPSHOT, HIDDEN, BLIP = range(5)


class Order(Record):
    next: Int  # in the unit's queue
    ability: Int
    target: Int
    point: complex
    group: Int  # how many units were given it at once
    is_under_way: bool
    phase: Int  # for its own rule to count on from 0
    since: Int  # the loop at which a morph or a channelled spell began
    anchor: complex  # where a patrol turns back, or the target was last seen
    minerals: Int  # given back if the order comes to nothing
    gas: Int
    supply: float
    started: bool  # its supply is taken
    work: float  # loops of production so far
    product: Int  # the structure that it is raising
    origin: Int  # the kind that a cocoon turns back into if it is cancelled


class Knowledge(Record):
    """What one player knows of a unit."""

    display: Byte
    detected: bool
    kind: Short  # of a structure, as it was last seen
    progress: float
    position: complex


class Rally(Record):
    is_set: bool
    target: Int
    point: complex


class Stats(Record):
    """A unit's figures once its owner's upgrades and its own buffs are counted."""

    speed: float
    creep_speed: float
    health: float
    armor: float
    regeneration: float
    energy: float
    provides: float
    creep: float
    fire_rate: float
    pace: float
    agility: float
    exposure: float
    cover: float
    range: float  # beyond the weapon's own
    zone_range: float
    capacity: Int
    inflicts: Short
    bonus_upgrade: Short  # the modifiers that add damage
    bonus_buff: Short
    attack_level: Byte
    armor_level: Byte
    shield_level: Byte
    cloaked: bool
    disarmed: bool
    silenced: bool
    blinded: bool
    revealed: bool
    illusory: bool
    stunned: bool
    uncloaked: bool


class Unit(Record):
    # What its neighbours read comes first, to share a line of the processor's cache.
    position: complex
    radius: float
    health: float
    slot: Int
    kind: Int
    owner: Int
    neighbour: Int  # the next unit in its square
    layer: Byte
    alive: bool
    hidden: bool  # inside another unit
    flies: bool
    invulnerable: bool
    harvesting: bool
    planted: bool  # makes way for nobody
    underway: bool

    jostled: bool  # in its last move
    square: Int
    maker: Int  # its owner, unless its mind is controlled
    shield: float
    energy: float
    barrier: float
    powered: bool
    slain: bool  # it dies at the end of this loop
    killer: Int
    hurt_at: Int
    expires_at: Int
    carrier: Int  # the transport that it is in, or what it is turning into
    absorbed: bool  # it is turning into its carrier
    parent: Int  # a larva's hatchery, a shade's adept, and so on
    locked: bool  # changing form, which no order interrupts
    switched: bool  # its autocast is not as the game first sets it
    has_nuke: bool
    is_claimed: bool  # a supply drop is on its way

    order: Int  # the first
    order_count: Int
    wake_at: Int  # when its orders next need attention
    casting: Int  # the number of the spell that it sustains
    marked_by: Int  # that of a spell which is about to recall it
    told: Int  # that of the last command to name it

    walk: Byte
    tending: bool  # it has stopped on its way to heal somebody
    direct: bool  # nothing stands between it and its goal
    side: Short  # by which it is passing others: 1 for the left, -1 for the right
    speed: float  # its greatest, here
    velocity: complex
    heading: complex
    goal: complex
    reach: float  # how near the goal is near enough
    approach: float  # from this near, it walks straight at the goal
    waypoint: complex
    steer_at: Int
    checkpoint: complex  # where it was when its progress was last checked
    jams: Int  # checks in a row at which others held it fast
    yields_until: Int
    check_at: Int
    crowd_radius: float  # this near its goal, it gives up if others keep it away
    thwarted_until: Int  # it has found no way to its target

    stance: Byte
    commanded: bool  # its target is its order's
    firing: bool  # its target is in range
    pursuing: bool
    returning: bool  # to its post
    target: Int
    attack_reach: float  # between centres
    scan_at: Int
    post: complex
    provoker: Int  # who has hit it or a friend nearby
    provoked_at: Int
    called_at: Int  # for help
    exposed_until: Int  # by its own attack
    aim: complex  # of its turret
    zone: complex
    ready_at: float
    victim: Int  # of the attack that it has begun
    hits_left: Int
    strike_at: float
    swing_until: float

    work_left: Int  # loops of construction
    work_total: Int
    worker: Int  # who last began to build or harvest it
    working_on: Int
    addon: Int

    source: Int  # the resource that a worker last went to
    minerals: Int  # carried
    vespene: Int
    contents: Int
    deposit: Int  # who holds its contents: itself, or the geyser under it
    harvesters: Int  # as they were last counted
    free_at: Int  # when the next worker may harvest it, or larva is due

    stats: Stats
    known: Annotated[Array[Knowledge], 3]  # by player
    rallies: Annotated[Array[Rally], 2]  # for all units, and for workers
    buff_count: Int
    buffs: Annotated[Array[Int], len(BUFF_INDEXES)]  # the loop at which each ends
    timers: Annotated[Array[Int], len(TIMERS)]  # the loop at which each cooldown ends
