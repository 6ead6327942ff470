"""Every unit's state, as one array per attribute.

A unit is its *slot*, the index into those arrays. Slots are never reused, so a reference to a dead
unit stays harmless. Slot 0 is nobody.
"""

from collections.abc import Generator
from dataclasses import dataclass, field
from enum import IntEnum

import numpy as np

from ..ontology.model import Ability, Cost, UnitType
from .maps import Points
from .rules import BUFFS, IS_ARMED, IS_WORKER, TYPES

NEUTRAL = 16
NEVER = 1 << 40

# Carries out an order, and yields the loops to sleep each time that it has to wait.
Task = Generator[int, None, None]


class Stance(IntEnum):
    """What a unit does about enemies that it was not told to attack."""

    IGNORE = 0
    HOLD = 1
    PURSUE = 2


@dataclass(slots=True)
class Order:
    ability: Ability
    target: int = 0
    point: complex | None = None
    paid: Cost = field(default_factory=Cost)  # given back if the order comes to nothing
    started: int | None = None  # the loop at which production began
    product: int = 0  # the structure that it is raising


class Units:
    def __init__(self, capacity: int = 256) -> None:
        def column(dtype: type, blank: float = 0) -> np.ndarray:
            return np.full(capacity, blank, dtype)

        self.count = 1
        self.orders: list[list[Order]] = [[]]
        self.tasks: dict[int, Task] = {}
        self.rallies: dict[int, tuple[complex, int]] = {}  # the point, and the unit there if any

        self.alive = column(bool)
        self.hidden = column(bool)  # inside another unit
        self.kind = column(np.intp)
        self.owner = column(int)
        self.position: Points = column(complex)
        self.facing = column(float)
        self.radius = column(float)
        self.health = column(float)
        self.health_max = column(float)
        self.wake_at = column(np.int64, NEVER)  # when its orders next need attention

        self.moving = column(bool)
        self.stalled = column(bool)  # its last walk ended short of the goal
        self.speed = column(float)
        self.goal = column(complex)
        self.reach = column(float)  # how near the goal is near enough
        self.waypoint: Points = column(complex)
        self.steer_at = column(np.int64)
        self.distance_left = column(float)  # when it last steered straight at the goal

        self.stance = column(int)
        self.target = column(np.intp)
        self.firing = column(bool)  # standing with its target in range
        self.pursuing = column(bool)
        self.ready_at = column(float)
        self.fire_rate = column(float, 1)
        self.hurt_at = column(np.int64)
        self.attack_level = column(int)
        self.armor_level = column(int)
        self.inflicts = column(int, -1)  # an index into BUFFS
        self.buff_ends = np.zeros((capacity, len(BUFFS)), np.int64)  # 0 without the buff

        self.work_left = column(int)  # loops of construction
        self.worker = column(np.intp)  # who last began to build or harvest it
        self.working_on = column(np.intp)
        self.addon = column(np.intp)

        self.harvesting = column(bool)
        self.source = column(np.intp)  # the resource that a worker last went to
        self.minerals = column(int)  # carried
        self.vespene = column(int)
        self.contents = column(int)
        self.deposit = column(np.intp)  # who holds its contents: itself, or the geyser under it
        self.free_at = column(np.int64)  # when the next worker may harvest it

    def add(self) -> int:
        if self.count == len(self.alive):
            for name, blank in vars(Units(self.count)).items():
                if isinstance(blank, np.ndarray):
                    setattr(self, name, np.concatenate([getattr(self, name), blank]))
        self.orders.append([])
        self.count += 1
        return self.count - 1

    def type(self, slot: int) -> UnitType:
        return TYPES[self.kind[slot]]

    def at(self, slot: int) -> complex:
        return self.position.item(slot)

    def of(self, owner: int) -> np.ndarray:
        """A mask of one player's living units."""
        return self.alive & (self.owner == owner)

    def is_attended(self, slot: int) -> bool:
        """Whether a worker is building or harvesting it."""
        return self.working_on[self.worker[slot]] == slot

    def nearest(self, mask: np.ndarray, point: complex, within: float = np.inf) -> int:
        candidates = mask.nonzero()[0]
        distances = abs(self.position[candidates] - point)
        if not len(candidates) or distances.min() > within:
            return 0
        return candidates.item(distances.argmin())

    def halt(self, slot: int) -> None:
        """Undo all that a task may have set, so that no task has to tidy up after itself."""
        self.tasks.pop(slot, None)
        self.moving[slot] = self.harvesting[slot] = self.hidden[slot] = False
        self.target[slot] = self.working_on[slot] = 0
        kind = self.kind[slot]
        on_guard = IS_ARMED[kind] and not IS_WORKER[kind]
        self.stance[slot] = Stance.PURSUE if on_guard else Stance.IGNORE


def slots(mask: np.ndarray) -> list[int]:
    return mask.nonzero()[0].tolist()
