"""One unit, as a view of its row in the table, under an id that outlives the game's tags."""

import math
from collections.abc import Iterable
from enum import IntEnum
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from s2clientprotocol import raw_pb2

from ..ontology.model import ADDON_OFFSET, Ability, UnitType
from .table import NO_ORDER, NOBODY, Ids, Table

T = TypeVar("T")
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


def orders_of(table: Table, record: tuple[complex, int, int]) -> tuple[Order, ...]:
    """None or one, for a value of a column of orders."""
    goal, ability, target = record
    if not ability:
        return ()
    return (
        Order(table.abilities.items[ability], target, (goal.real, goal.imag) if goal else None),
    )


class Presence(IntEnum):
    """Whether the game lists an own unit, and if not, why."""

    PRESENT = 0
    CARRIED = 1  # in a transport or a bunker
    IN_GAS = 2
    ABSORBED = 3  # by the building or archon that it is becoming
    MISSING = 4


_PRESENCES = tuple(Presence)
# For comparing with a column, which takes NumPy long with an enum.
PRESENT, CARRIED, IN_GAS, ABSORBED, MISSING = map(int, Presence)


class Cell(Generic[T]):
    """A unit's value in the column of the same name."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, unit: "Unit", owner: type) -> T:
        return getattr(unit.table, self._name).item(unit.id)

    def __set__(self, unit: "Unit", value: T) -> None:
        getattr(unit.table, self._name)[unit.id] = value


class Unit:
    tag, listed_in, seen_at, contents, source = (Cell[int]() for _ in range(5))
    x, y, vitality = (Cell[float]() for _ in range(3))
    snapshot, in_view, visible, finished, hallucination = (Cell[bool]() for _ in range(5))
    holds_resources, walks_in_fog = Cell[bool](), Cell[bool]()

    def __init__(self, table: Table, id_: int, unit_type: UnitType, raw: raw_pb2.Unit) -> None:
        table.make_room(id_)
        self.table, self.id = table, id_
        self.tag, self.raw = raw.tag, raw
        self.become(unit_type)
        self.listed_as: tuple[int, ...] = ()  # its tag, display type, alliance and type id
        self.reported_dead = False

        # Own units only.
        self.absorbed_by: Unit | None = None
        self.morphed_from: UnitType | None = None
        self.addon: Unit | None = None
        self.larvae: list[Unit] = []
        self.usable: tuple[Ability, ...] | None = None  # None unless the game was asked
        self.path: tuple[int, int, int] | None = None  # the latest x, y and distance measured

    def become(self, unit_type: UnitType, shell: UnitType | None = None) -> None:
        """The shell is the egg or cocoon that it is in."""
        self.type, self.shell = unit_type, shell
        self.table.form[self.id] = self.table.forms.code(unit_type)
        self.table.in_shell[self.id] = shell is not None

    @property
    def raw(self) -> raw_pb2.Unit:
        return self.table.raws[self.id]

    @raw.setter
    def raw(self, raw: raw_pb2.Unit) -> None:
        self.table.raws[self.id] = raw

    @property
    def presence(self) -> Presence:
        return _PRESENCES[self.table.presence.item(self.id)]

    @presence.setter
    def presence(self, presence: Presence) -> None:
        self.table.presence[self.id] = presence

    @property
    def shown_orders(self) -> tuple[Order, ...]:
        table = self.table
        return table.shown_lists.get(self.id) or orders_of(table, table.shown.item(self.id))

    @property
    def orders(self) -> tuple[Order, ...]:
        """What the game shows, followed or replaced by commands that it does not show yet."""
        table = self.table
        return table.order_lists.get(self.id) or orders_of(table, table.order.item(self.id))

    @orders.setter
    def orders(self, orders: tuple[Order, ...]) -> None:
        table, record = self.table, NO_ORDER
        table.order_lists.pop(self.id, None)
        if orders:
            ability, target, point, _ = orders[0]
            record = (complex(*point or ()), table.abilities.code(ability), target)
            if len(orders) > 1 or needs_list(ability):
                table.order_lists[self.id] = orders
        table.order[self.id] = record

    def forget_orders(self) -> None:
        self.forget_shown_orders()
        self.orders, self.table.walk_stage[self.id] = (), 0

    def forget_shown_orders(self) -> None:
        self.table.shown[self.id] = NO_ORDER
        self.table.shown_lists.pop(self.id, None)

    @property
    def point(self) -> Point:
        return (self.table.x.item(self.id), self.table.y.item(self.id))

    @property
    def is_entity(self) -> bool:
        return self.finished and is_hatched(self.type)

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
        return "requiresPsi" in self.type.traits and self.finished and not self.raw.is_powered

    @property
    def queue(self) -> list[Order]:
        orders = self.table.order_lists.get(self.id, ())
        return [order for order in orders if order.ability.atom in PRODUCTION]

    @property
    def addon_kind(self) -> str:
        """techLab or reactor, once finished."""
        if not (self.addon and self.addon.finished):
            return ""
        return "reactor" if "Reactor" in (self.addon.type.name, self.addon.type.base) else "techLab"

    @property
    def lines(self) -> int:
        """How many things it can make at once."""
        return 2 if self.addon_kind == "reactor" else 1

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
        return math.dist(self.point, point)


def is_hatched(form: UnitType) -> bool:
    """An egg that was never seen as a larva has no type for an agent to have."""
    return "cocoon" not in form.traits


def needs_list(ability: Ability) -> bool:
    """Whether an order with it needs more than a row of the table can hold."""
    return bool(ability.makes) or ability.atom in PRODUCTION or ability.atom == "build"


class Units(dict[int, Unit]):
    """By id, in the order that they were added."""

    @staticmethod
    def of(units: Iterable[Unit]) -> "Units":
        return Units((unit.id, unit) for unit in units)

    @cached_property
    def ids(self) -> Ids:
        return np.fromiter(self, np.intp, len(self))

    def at(self, ids: Ids) -> list[Unit]:
        return [*map(self.__getitem__, ids.tolist())]

    def only(self, ids: Ids) -> "Units":
        some = Units(zip(ids.tolist(), self.at(ids), strict=True))
        some.ids = ids
        return some

    def add(self, unit: Unit) -> None:
        self[unit.id] = unit
        self.__dict__.pop("ids", None)

    def discard(self, unit: Unit) -> None:
        if self.pop(unit.id, None):
            self.__dict__.pop("ids", None)
