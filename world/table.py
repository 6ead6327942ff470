"""What is known of all units, as an array for each attribute with a row for each id."""

from collections.abc import Callable, Container, Iterable
from functools import cached_property
from operator import attrgetter
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ..ontology.model import Ability, UnitType

T = TypeVar("T")
Array = Any  # NumPy's types do not follow records, objects or complex numbers
Ids = NDArray[np.intp]

NOBODY = -1
NO_ABILITY = Ability("", "none")
# Its ability is a code, which is 0 for no order. Its goal is x + yj, or 0.
ORDER = np.dtype([("goal", complex), ("ability", np.intp), ("target", np.intp)])
NO_ORDER = (0, 0, NOBODY)


def objects(items: Iterable[object]) -> Array:
    """np.array would look inside them."""
    return np.fromiter(items, object)


def read(field: str, messages: Iterable[object], dtype: DTypeLike = float) -> Array:
    return np.fromiter(map(attrgetter(field), messages), dtype)


def among(ids: Ids, some: Container[int]) -> Array:
    return np.fromiter(map(some.__contains__, ids.tolist()), bool, len(ids))


class Codes(Generic[T]):
    """Numbers the things of one kind, so that a column can hold them."""

    def __init__(self, *first: T) -> None:
        self.items = list(first)
        self._codes = {item: code for code, item in enumerate(first)}
        self._values: dict[Callable[[T], object], Array] = {}

    def code(self, item: T) -> int:
        if item not in self._codes:
            self._codes[item] = len(self.items)
            self.items.append(item)
            self._values.clear()
        return self._codes[item]

    def map(self, function: Callable[[T], object], codes: Array) -> Array:
        """Calls the function once for each item, so pass the same function each time."""
        if function not in self._values:
            values = [*map(function, self.items)]
            is_text = isinstance(values[0], str)
            self._values[function] = objects(values) if is_text else np.array(values)
        return self._values[function][codes]


class Column:
    """A view of one field of the records. Write into it: a new array in its place is not kept."""

    def __init__(self, dtype: DTypeLike, initial: object = 0) -> None:
        self.dtype, self.initial = dtype, initial

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, rows: "Rows", owner: type) -> Array:
        view = rows.__dict__[self._name] = rows.records[self._name]
        return view


class Rows:
    """The attributes of some units."""

    tag = Column(np.uint64)  # the one that commands must use now
    form = Column(np.intp)  # the code of its type
    x, y = Column(float), Column(float)
    listed_in = Column(np.int32)  # the number of the last observation to list it
    seen_at = Column(np.int32, -1)  # a loop
    vitality = Column(float)
    hurt_at = Column(float, -np.inf)
    damage = Column(float)  # taken then
    contents = Column(np.int32, -1)  # minerals or gas, as last seen
    snapshot = Column(bool)  # listed, but in fog
    in_view = Column(bool)  # listed with its figures
    visible = Column(bool)  # and can be targeted
    finished = Column(bool)
    hallucination = Column(bool)  # known to be one; the game says so only while it is detected
    holds_resources = Column(bool)
    walks_in_fog = Column(bool)  # an enemy that the game may list where nothing can be seen

    # Own units only.
    presence = Column(np.int8)
    in_shell = Column(bool)
    source = Column(np.intp, NOBODY)  # what it harvests
    shown = Column(ORDER, NO_ORDER)  # the first order that the game shows
    order = Column(ORDER, NO_ORDER)  # the same, or that of a command which it does not show yet

    # The latest walk that was ordered, which the ledger follows.
    walk, before_walk = Column(ORDER, NO_ORDER), Column(ORDER, NO_ORDER)
    walk_stage = Column(np.int8)
    walk_loop = Column(np.int32)
    walk_origin = Column(np.int32)

    def __init__(self, records: Array) -> None:
        self.records = records


_COLUMNS = {name: each for name, each in vars(Rows).items() if isinstance(each, Column)}
_RECORD = np.dtype([(name, column.dtype) for name, column in _COLUMNS.items()], align=True)
_BLANK = np.array([tuple(column.initial for column in _COLUMNS.values())], _RECORD)


class Table(Rows):
    def __init__(self) -> None:
        super().__init__(_BLANK[:0])
        self.raws: Array = objects(())  # the game's message for each, as last seen
        self.forms = Codes(UnitType("", "", ""))
        self.abilities = Codes(NO_ABILITY)
        # By id, the orders of those that have several, or one that makes something.
        self.shown_lists: dict[int, tuple[Any, ...]] = {}
        self.order_lists: dict[int, tuple[Any, ...]] = {}

    def has_order_list(self, ids: Ids) -> Array:
        return among(ids, self.order_lists)

    def make_room(self, id_: int) -> None:
        if id_ >= len(self.records):
            more = id_ + id_ // 4 + 64 - len(self.records)
            self.records = np.concatenate([self.records, _BLANK.repeat(more)], dtype=_RECORD)
            self.raws = objects([*self.raws, *[None] * more])
            for name in _COLUMNS:
                self.__dict__.pop(name, None)


class Selection(Rows):
    """A copy of some rows. It stays as it is, so what follows from it can wait until it is read."""

    def __init__(self, table: Table, ids: Ids) -> None:
        super().__init__(table.records.take(ids))
        self.ids, self.raws, self._table = ids, table.raws[ids], table

    def read(self, field: str, dtype: DTypeLike = float) -> Array:
        """A field of the game's messages."""
        return read(field, self.raws, dtype)

    def of_form(self, function: Callable[[UnitType], object]) -> Array:
        return self._table.forms.map(function, self.form)

    def of_order(self, function: Callable[[Ability], object]) -> Array:
        return self._table.abilities.map(function, self.order["ability"])

    @cached_property
    def cells(self) -> tuple[Ids, Ids]:
        return self.x.astype(np.intp), self.y.astype(np.intp)
