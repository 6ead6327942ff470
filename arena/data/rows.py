"""The rules' figures as compiled code reads them. The data files use the same names.

Times are game loops and lengths are map cells. A turn is a complex number of length 1.
"""

from typing import Annotated

import numpy as np

from ..compiler.records import Array, Record, Short
from .arrays import ABILITIES, BUFF_INDEXES, SPELL_INDEXES, TYPES, UPGRADE_INDEXES, VERBS

KindFlags = Annotated[Array[bool], len(TYPES)]
KindAmounts = Annotated[Array[Annotated[float, np.float32]], len(TYPES)]

NO_LAYER, GROUND_LAYER, AIR_LAYER, TALL_LAYER = range(4)  # units meet only those of their own
ARMY, ECONOMY_CATEGORY, TECHNOLOGY, UPGRADE_CATEGORY = range(4)  # of the score
NO_TARGET, POINT, UNIT, POINT_OR_UNIT = range(4)
ANY_SIDE, OWN_SIDE, ENEMY_SIDE = range(3)
ID_LIMIT = 8192  # of the API's ability ids


class Ring(Record):
    radius: float
    share: float  # of the damage


Rings = Annotated[Array[Ring], 3]  # outwards; those that are not needed have no radius


class Offer(Record):
    """An ability, with its price for one kind of unit."""

    ability: int
    minerals: int
    gas: int
    supply: float


class KindRow(Record):
    type_id: int
    radius: float
    clearance: float  # its radius against cliffs and buildings
    layer: int
    width: int  # of the cells that it covers
    height: int
    health: float
    shields: float
    energy: float
    start_energy: float
    armor: float
    speed: float
    acceleration: float  # 0 where it is instant
    deceleration: float
    turning: complex
    standing_turning: complex
    creep_speed: float
    scan: float  # the furthest that it looks for targets, from edge to edge
    sight: float
    detection: float
    regeneration: float
    regeneration_delay: int
    priority: int
    supply: float
    provides: float
    minerals: int
    gas: int
    repair_loops: float
    category: int
    cargo_size: int
    capacity: int
    contents: int
    lifetime: int
    creep: float  # radii
    power: float
    radar: float
    broodlings: int  # that it leaves when it is destroyed
    gas_buff_id: int
    ground_weapon: int
    air_weapon: int
    usual_form: int  # the kind of which it is a mode, or itself
    parent: int  # the kind that it also counts as
    cocoon: int  # the kind that it is while it is being made from another
    warp_cooldown: int
    techlab: int  # the kinds that these add-ons become beside it
    reactor: int
    autocast: int  # the ability that it can use by itself

    is_structure: bool
    is_landed: bool
    is_worker: bool
    is_army: bool
    is_town_hall: bool
    is_gas_building: bool
    is_field: bool
    is_geyser: bool
    is_rich: bool
    is_rock: bool
    is_addon: bool
    is_tumor: bool
    is_nydus: bool
    is_hatchery: bool
    is_brood: bool  # a larva or an egg
    is_disguise: bool  # of a changeling, which any hit kills
    is_armed: bool
    is_threat: bool  # is attacked before what is not
    is_burrowed: bool
    is_invulnerable: bool
    is_massive: bool
    is_tall: bool
    is_heroic: bool
    is_mechanical: bool
    is_infantry: bool  # fits in a bunker
    is_healable: bool
    is_zerg: bool
    is_protoss: bool
    is_terran: bool
    flies: bool
    blocks: bool  # cannot be walked over
    needs_power: bool
    needs_creep: bool
    starves: bool  # off creep
    needs_builder: bool
    burns: bool
    acquires: bool
    flees: bool
    cloaked: bool
    climbs: bool  # crosses cliffs
    holstered: bool  # fires only while a buff arms it
    minor: bool  # a building that does not keep its owner in the game

    able: Annotated[Array[Short], len(VERBS)]  # its ability for each verb
    offers: Annotated[Array[Offer], 24]
    offer_count: int


class WeaponRow(Record):
    damage: float
    attacks: int
    range: float
    period: float
    wind_up: float
    backswing: float
    spacing: float
    random_delay: Annotated[Array[float], 2]
    scan: float
    slop: float
    arc: float  # the least cosine between its aim and the target
    turret: complex  # 0 for none
    on_the_move: bool
    missile: float
    per_level: Annotated[Array[float], 2]
    minimum_range: float
    zone: float
    rings: Rings
    arc_of_splash: float = -1  # likewise a cosine
    line: float
    sweep: float
    width: float
    bounces: Annotated[Array[float], 2]
    friendly_fire: bool
    ignores_armor: bool
    against_shields: float
    suicide: bool
    against_buildings: float
    summons: int
    bonus: KindAmounts


class AbilityRow(Record):
    id: int
    generic_id: int
    verb: int
    target: int
    product: int  # a kind
    upgrade: int  # that it researches
    batch: int
    consumes: int
    energy: float
    loops: int
    range: float
    spell: int
    timer: int  # which of a unit's cooldowns is its own; 0 is never set
    addon: int  # the kind that its performer must have
    needed_kinds: Annotated[Array[int], 2]
    needed_upgrades: Annotated[Array[int], 2]
    is_basic: bool  # stop, attack, or one that
    moves: bool
    is_purchase: bool
    is_queued: bool  # waits in a building's queue
    is_mode: bool
    has_cancel: bool  # of its own; what any other buys takes cancel-last
    is_for_one: bool  # only one of a group carries it out


class Modifier(Record):
    """What an upgrade or a buff does to a unit."""

    id: int  # in the API; 0 for one that does not show
    units: KindFlags  # whom an upgrade is for: see `labels`
    loops: int  # how long a buff lasts
    speed: float = 1  # factors
    creep_speed: float = 1
    fire_rate: float = 1
    pace: float = 1  # of production
    agility: float = 1  # of changing mode
    exposure: float = 1  # to hits from the air
    added_speed: float  # from here on, amounts that add up
    tunnels: float  # the speed of a form that has none of its own
    health: float
    regeneration: float
    energy: float  # a loop
    attack_level: int
    armor_level: int
    shield_level: int
    armor: float
    cover: float  # taken off ranged hits
    range: float
    zone_range: float
    provides: float
    creep: float
    barrier: float  # damage that it takes for its bearer
    adds_damage: bool
    bonus: KindAmounts  # damage, by the target's labels
    capacity: KindAmounts  # by the bearer's
    inflicts: int  # a buff put on whatever is hit
    cloaks: bool
    uncloaks: bool
    reveals: bool
    illusory: bool  # does no damage, takes double, and needs no supply
    arms: bool
    disarms: bool
    silences: bool
    blinds: bool  # only melee range is left
    stuns: bool
    lifts: bool  # into the air
    shelters: bool  # from all harm


class Spell(Record):
    """Without a radius it acts on its target, and without a target on its caster."""

    instant: bool  # does not interrupt the caster's orders
    cooldown: int
    rest: int  # what is left of the cooldown at most, once the pulses have ended
    range: float  # where the game's data has none
    health_cost: float
    minerals: int
    channel: int  # the caster stands for this long first,
    fragile: bool  # and gives up if it is hurt meanwhile
    delay: int  # from the cast to the first pulse
    pulses: int = 1
    period: int
    sustained: bool  # it ends when the caster is given another order,
    leash: float  # or when it is this far from its target
    radius: float
    rings: Rings
    follows: bool  # the area moves with the target
    on_caster: bool
    side: int
    suits: KindFlags  # those it acts on: with a label of `one_of`, and none of `never`
    damage: float
    direct: float  # more for the target itself
    bonus: KindAmounts
    against_shields: float
    sight: float  # that it gives round its centre, with detection
    boost: Annotated[Array[int], 2]  # an upgrade, and the damage that it adds
    surge: Annotated[Array[float], 2]  # after so many pulses, damage is so many times as much
    damage_per_energy: float
    health: float  # given, or taken if negative
    shield: float
    energy: float
    knockback: float
    leap: float  # how far the caster teleports
    buff: int
    caster_buff: int  # from the cast, and with each pulse
    caster_energy: float
    conjures: int  # a hallucination
    count: int = 1
    toggle: bool  # cannot be cast while the buff is on
    ends: int  # a buff
    effect: int  # how observations show it: as an effect,
    marker: int  # or as a unit


class Rules(Record):
    kinds: Annotated[Array[KindRow], len(TYPES)]
    weapons: Annotated[Array[WeaponRow], 1 + sum(len(unit.weapons) for unit in TYPES)]
    abilities: Annotated[Array[AbilityRow], len(ABILITIES)]
    spells: Annotated[Array[Spell], len(SPELL_INDEXES)]
    upgrades: Annotated[Array[Modifier], len(UPGRADE_INDEXES)]
    buffs: Annotated[Array[Modifier], len(BUFF_INDEXES)]
    # The generic id that an id is taken for. Clients send a marine's move to any unit.
    families: Annotated[Array[Short], ID_LIMIT]
