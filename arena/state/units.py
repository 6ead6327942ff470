"""Every unit's state, as one array per attribute.

A unit is its *slot*, the index into those arrays. Slots are never reused, so a reference to a dead
unit stays harmless. Slot 0 is nobody.
"""

from collections import defaultdict
from collections.abc import Generator, Mapping
from dataclasses import dataclass, field
from enum import IntEnum

import numpy as np

from ...ontology.model import Ability, Cost, UnitType
from ..data.arrays import IS_ARMED, IS_WORKER, TYPES
from ..data.stats import Stats, stats_of
from ..terrain.maps import Points

NEUTRAL = 16
NEVER = 1 << 40

# Carries out an order, and yields the loops to sleep each time that it has to wait.
Task = Generator[int, None, None]
Rally = tuple[complex, int]  # the point, and the unit there if any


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
    started: int | None = None  # the loop from which production has run at this pace
    pace: float = 1
    done: float = 0  # loops of work before then
    product: int = 0  # the structure that it is raising
    origin: str = ""  # what a cocoon turns back into if it is cancelled

    def work(self, loop: int) -> float:
        return self.done + (0 if self.started is None else (loop - self.started) * self.pace)


class Units:
    def __init__(self, capacity: int = 256) -> None:
        def column(dtype: type, blank: float = 0) -> np.ndarray:
            return np.full(capacity, blank, dtype)

        self.count = 1
        self.orders: list[list[Order]] = [[]]
        self.tasks: dict[int, Task] = {}
        self.stats: list[Stats] = [stats_of(0, frozenset(), frozenset())]
        self.rallies: dict[int, Mapping[str, Rally]] = {}  # by verb
        self.buffs: dict[int, dict[str, int]] = {}  # the loop at which each ends
        self.cooldowns: dict[tuple[int, str], int] = defaultdict(int)  # by slot and verb

        self.alive = column(bool)
        self.hidden = column(bool)  # inside another unit
        self.keeps_form = column(bool)  # a gateway that was told to stop being a warp gate
        self.carrier = column(np.intp)  # the transport that it is in, or what it is turning into
        self.absorbed = column(bool)  # it is turning into its carrier
        self.parent = column(np.intp)  # a larva's hatchery, a shade's adept, and so on
        self.locked = column(bool)  # changing form, which no order interrupts
        self.kind = column(np.intp)
        self.owner = column(int)
        self.position: Points = column(complex)
        self.facing = column(float)
        self.radius = column(float)
        self.health = column(float)
        self.health_max = column(float)
        self.shield = column(float)
        self.energy = column(float)
        self.powered = column(bool, True)
        self.expires_at = column(np.int64, NEVER)
        self.wake_at = column(np.int64, NEVER)  # when its orders next need attention

        # Copies of its stats, for the rules that run on whole arrays.
        self.base_speed = column(float)
        self.regeneration = column(float)
        self.energy_rate = column(float)
        self.extra_range = column(float)
        self.provides = column(float)
        self.creep = column(float)
        self.cloaked = column(bool)
        self.disarmed = column(bool)
        self.blinded = column(bool)
        self.revealed = column(bool)
        self.illusory = column(bool)

        self.moving = column(bool)
        self.tending = column(bool)  # it has stopped on its way to heal somebody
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
        self.zone: Points = column(complex)
        self.hurt_at = column(np.int64, -NEVER)

        self.work_left = column(int)  # loops of construction
        self.work_total = column(int, 1)
        self.worker = column(np.intp)  # who last began to build or harvest it
        self.working_on = column(np.intp)
        self.addon = column(np.intp)

        self.harvesting = column(bool)
        self.source = column(np.intp)  # the resource that a worker last went to
        self.minerals = column(int)  # carried
        self.vespene = column(int)
        self.contents = column(int)
        self.deposit = column(np.intp)  # who holds its contents: itself, or the geyser under it
        self.free_at = column(np.int64)  # when the next worker may harvest it, or larva is due

    def add(self) -> int:
        if self.count == len(self.alive):
            for name, blank in vars(Units(self.count)).items():
                if isinstance(blank, np.ndarray):
                    setattr(self, name, np.concatenate([getattr(self, name), blank]))
        self.orders.append([])
        self.stats.append(self.stats[0])
        self.count += 1
        return self.count - 1

    def type(self, slot: int) -> UnitType:
        return TYPES[self.kind[slot]]

    def at(self, slot: int) -> complex:
        return self.position.item(slot)

    def of(self, owner: int) -> np.ndarray:
        """A mask of one player's living units."""
        return self.alive & (self.owner == owner)

    def finished(self, owner: int) -> np.ndarray:
        return self.of(owner) & (self.work_left == 0)

    def having(self, kinds: np.ndarray) -> np.ndarray:
        """A mask of the living units whose kind is marked."""
        return self.alive & kinds[self.kind]

    def gap(self, slot: int, other: int) -> float:
        """The distance from edge to edge."""
        return (
            abs(self.at(slot) - self.at(other)) - self.radius.item(slot) - self.radius.item(other)
        )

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
        self.moving[slot] = self.harvesting[slot] = self.locked[slot] = False
        self.hidden[slot] = self.carrier[slot] > 0
        self.target[slot] = self.working_on[slot] = 0
        kind = self.kind[slot]
        on_guard = IS_ARMED[kind] and not IS_WORKER[kind] and not self.carrier[slot]
        self.stance[slot] = Stance.PURSUE if on_guard else Stance.IGNORE


def slots(mask: np.ndarray) -> list[int]:
    return mask.nonzero()[0].tolist()
