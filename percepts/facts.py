"""The facts of one percept, as a column for each argument."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import groupby, repeat
from operator import itemgetter
from typing import Any

import numpy as np

from ..proto.terms import Row
from ..world.table import Array

Rows = tuple[Row, ...]
Positions = tuple[int, ...]  # of arguments, from 0


class Facts:
    """A column that is given as a function is worked out only if someone reads it.

    Those of a local percept have one more, the last, with each row's entity. An entity's rows are
    adjacent.
    """

    def __init__(self, *columns: Array | list[Any] | Callable[[], Any]) -> None:
        self._columns: list[Any] = list(columns)

    @staticmethod
    def of_rows(rows: Iterable[Row]) -> "Facts":
        columns = [*map(list, zip(*rows, strict=True))]
        return Facts(*columns) if columns else NO_FACTS

    def column(self, position: int) -> list[Any]:
        if not self._columns:
            return []
        values: Any = self._columns[position]
        if type(values) is not list:
            values = values if isinstance(values, np.ndarray) else values()
            values = values.tolist() if isinstance(values, np.ndarray) else values
            self._columns[position] = values
        return values

    @cached_property
    def rows(self) -> Mapping[Row, None]:
        """As a set that keeps its order."""
        return dict.fromkeys(zip(*map(self.column, range(len(self._columns))), strict=True))

    def equals(self, other: "Facts", positions: Iterable[int]) -> bool:
        return self is other or all(self.column(p) == other.column(p) for p in positions)

    def by_entity(self, positions: Sequence[int]) -> dict[int, Rows]:
        entities, columns = self.column(-1), [*map(self.column, positions)]
        rows = list(zip(*columns, strict=True) if columns else repeat((), len(entities)))
        if len(alone := dict(zip(entities, zip(rows), strict=True))) == len(entities):
            return alone
        groups = groupby(zip(entities, rows, strict=True), itemgetter(0))
        return {entity: tuple(map(itemgetter(1), group)) for entity, group in groups}


NO_FACTS = Facts()
