"""A unit over time, under an id that outlives the game's tags."""

import math
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from s2clientprotocol import raw_pb2

from ..ontology.model import ADDON_OFFSET, Ability, UnitType

NOBODY = -1
Point = tuple[float, float]

# Verbs whose orders wait in a production queue.
PRODUCTION = frozenset({"train", "research", "morph", "buildAddon"})
HARVESTING = frozenset({"gather", "returnCargo"})


def addon_site(building: Point) -> Point:
    return (building[0] + ADDON_OFFSET[0], building[1] + ADDON_OFFSET[1])


class Order(NamedTuple):
    ability: Ability
    target: int = NOBODY  # a unit's id
    point: Point | None = None
    progress: float = 0


class Presence(Enum):
    """Whether the game lists an own unit, and if not, why."""

    PRESENT = auto()
    CARRIED = auto()  # in a transport or a bunker
    IN_GAS = auto()
    ABSORBED = auto()  # by the building or archon that it is becoming
    MISSING = auto()


@dataclass(slots=True, eq=False)
class Unit:
    id: int
    tag: int  # the one that commands must use now
    type: UnitType
    raw: raw_pb2.Unit  # as last seen
    x: float
    y: float
    listed_in: int = 0  # the number of the last observation to list it
    listed_as: tuple[int, ...] = ()  # its tag, display type, alliance and type id then
    holds_resources: bool = False
    walks_in_fog: bool = False  # an enemy that the game may list where nothing can be seen
    seen_at: int = -1  # a loop
    snapshot: bool = False  # listed, but in fog
    reported_dead: bool = False
    visible: bool = False  # and can be targeted
    finished: bool = False
    vitality: float = 0
    hurt_at: float = -math.inf
    damage: float = 0  # taken then
    contents: int = -1  # minerals or gas, as last seen
    hallucination: bool = False  # known to be one; the game says so only while it is detected

    # Own units only.
    presence: Presence = Presence.PRESENT
    shell: UnitType | None = None  # the egg or cocoon that it is in
    absorbed_by: "Unit | None" = None
    morphed_from: UnitType | None = None
    # What the game shows, followed or replaced by commands that it does not show yet.
    orders: tuple[Order, ...] = ()
    shown_orders: tuple[Order, ...] = ()
    source: int = NOBODY  # what it harvests
    addon: "Unit | None" = None
    larvae: list["Unit"] = field(default_factory=list)
    usable: tuple[Ability, ...] | None = None  # None unless the game was asked
    path: tuple[int, int, int] | None = None  # the latest x, y and distance measured

    @property
    def point(self) -> Point:
        return (self.x, self.y)

    @property
    def is_entity(self) -> bool:
        """An egg that was never seen as a larva has no type for an agent to have."""
        return self.finished and "cocoon" not in self.type.traits

    @property
    def layers(self) -> tuple[str, ...]:
        """Which weapons can hit it."""
        if self.raw.is_flying:
            return ("air",)
        return ("ground", "air") if "tall" in self.type.traits else ("ground",)

    @property
    def suspended(self) -> bool:
        return self.shell is not None or self.presence is Presence.ABSORBED

    @property
    def unpowered(self) -> bool:
        return self.finished and "requiresPsi" in self.type.traits and not self.raw.is_powered

    @property
    def queue(self) -> list[Order]:
        return [order for order in self.orders if order.ability.atom in PRODUCTION]

    @property
    def addon_kind(self) -> str:
        """techLab or reactor, once finished."""
        if not (self.addon and self.addon.finished):
            return ""
        return "reactor" if "Reactor" in (self.addon.type.name, self.addon.type.base) else "techLab"

    @property
    def lines(self) -> int:
        """How many things it can make at once."""
        return 2 if self.addon and self.addon_kind == "reactor" else 1

    def order_to(self, verb: str) -> Order | None:
        return next((order for order in self.orders if order.ability.atom == verb), None)

    def note_source(self) -> None:
        """A worker on its way home shows no source, so the last one is kept."""
        if not self.orders or self.orders[0].ability.atom not in HARVESTING:
            self.source = NOBODY
        elif (order := self.order_to("gather")) and order.target != NOBODY:
            self.source = order.target

    def free_larvae(self) -> list["Unit"]:
        return [larva for larva in self.larvae if not larva.queue]

    def distance_to(self, point: Point) -> float:
        return math.hypot(self.x - point[0], self.y - point[1])
