"""The table of a battle's units, and all that is worked out from it."""

from typing import Annotated

import numpy as np

from .. import LARGEST_MAP
from ..compiler.records import Array, Byte, Int, Record, Single

MOST_FIGHTERS, MOST_TYPES = 128, 16  # on a side, and in all
NOTHING, STOP, NORTH, SOUTH, EAST, WEST, FIRST_TARGET = range(7)  # the actions
WAYS = (1j, -1j, 1 + 0j, -1 + 0j)
STOPPING, MOVING, ATTACKING, HEALING = range(4)  # the abilities
ABILITY_LINKS = ("stop/0", "move/0", "attack/0", "MedivacHeal/0")
GOING_ON, WON, LOST, TIED, OUT_OF_TIME = range(5)

Tag = Annotated[int, np.uint64]
Point = Annotated[complex, np.complex64]


class Fighter(Record):
    """As precise as the SC2 API's figures. One that is dead or absent has no health."""

    tag: Tag
    role: Int
    position: Point
    health: Single
    health_max: Single
    shield: Single
    shield_max: Single
    energy: Single
    cooldown: Single


class Role(Record):
    """What a type of unit is to a learner."""

    kind: int  # the arena's
    sight: float
    range: float
    full_charge: float  # what its cooldown, or a healer's energy, is divided by
    heals: bool
    hits_air: bool


class Army(Record):
    count: int
    has_shields: bool
    fighters: Annotated[Array[Fighter], MOST_FIGHTERS + 1]  # the last is for swapping
    # As they were after the last step.
    vitality: float
    dead: int


class Intent(Record):
    """A command for one unit."""

    ability_id: int  # 0 for none
    target_tag: Tag
    has_point: bool
    point: Point


class Vector(Record):
    size: int
    data: Annotated[Array[Single], 2**20]


class Rewards(Record):
    """These have SMAC's names, after `reward_`."""

    sparse: bool
    only_positive: bool
    scale: bool
    scale_rate: float
    death_value: float
    negative_scale: float
    win: float
    defeat: float
    regrowth: bool  # enemy shields and health that grow back are rewarded, as in SMAC but not v2


class Battle(Record):
    # Its terms.
    player: int
    step_mul: int
    move_amount: float
    episode_limit: int
    type_bits: int
    action_count: int
    obs_own_pos: bool
    state_last_action: bool
    heuristic_ai: bool
    rewards: Rewards
    roles: Annotated[Array[Role], MOST_TYPES + 1]  # and one for all other types
    abilities: Annotated[Array[int], 4]  # their ids
    east: complex  # the way that the learner takes for east
    size: complex  # of the map
    extent: complex  # of its playable area

    steps: int
    ending: int
    reward: float
    most_reward: float
    allies: Army
    enemies: Army
    actions: Annotated[Array[int], MOST_FIGHTERS]
    intents: Annotated[Array[Intent], MOST_FIGHTERS]
    masks: Annotated[Array[Byte], MOST_FIGHTERS * (FIRST_TARGET + MOST_FIGHTERS)]
    blocked: Annotated[Array[bool], LARGEST_MAP, LARGEST_MAP]
    state: Vector
    observations: Vector
