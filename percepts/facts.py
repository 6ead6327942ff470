"""The facts of one percept, as a column for each argument."""

from collections.abc import Callable, Container, Iterable, Sequence
from itertools import compress, count, repeat
from operator import ne
from typing import Any

import numpy as np

from ..proto.terms import Row
from ..world.table import Array

Rows = tuple[Row, ...]
Positions = tuple[int, ...]  # of arguments, from 0


class Facts:
    """No two rows are the same. A column that is given as a function is worked out when read.

    Those of a local percept have one more, the last, with each row's entity.
    """

    def __init__(self, *columns: Array | list[Any] | Callable[[], Any]) -> None:
        self._columns: list[Any] = list(columns)

    def __reduce__(self) -> tuple[type["Facts"], tuple[list[Any], ...]]:
        """The functions would bring the whole frame that they read."""
        return Facts, tuple(map(self.column, range(len(self._columns))))

    @staticmethod
    def of_rows(rows: Iterable[Row]) -> "Facts":
        unique = dict.fromkeys(rows)
        return Facts(*map(list, zip(*unique, strict=True))) if unique else NO_FACTS

    def column(self, position: int) -> list[Any]:
        values: Any = self._columns[position] if self._columns else []
        if type(values) is not list:
            values = values if isinstance(values, np.ndarray) else values()
            values = values.tolist() if isinstance(values, np.ndarray) else values
            self._columns[position] = values
        return values

    def rows(self, places: Sequence[int] | None = None) -> list[Row]:
        columns = map(self.column, range(len(self._columns)))
        if places is not None:
            columns = [map(column.__getitem__, places) for column in columns]
        return [*zip(*columns, strict=True)]

    def equals(self, other: "Facts", positions: Iterable[int]) -> bool:
        if self is not other:
            for position in positions:
                if self.column(position) != other.column(position):
                    return False
        return True

    def changes_since(self, old: "Facts") -> tuple[list[Row], list[Row]]:
        """The rows that are deleted, and those that are added."""
        places = None
        if len(self.column(0)) == len(old.column(0)):  # then most have stayed in their places
            differing: set[int] = set()
            for position in range(len(self._columns)):
                if (now := self.column(position)) != (then := old.column(position)):
                    differing.update(compress(count(), map(ne, now, then)))
            places = sorted(differing)
        before, after = old.rows(places), self.rows(places)
        return without(before, {*after}), without(after, {*before})

    def by_entity(self, positions: Sequence[int]) -> dict[int, Rows]:
        entities, columns = self.column(-1), [*map(self.column, positions)]
        rows = list(zip(*columns, strict=True) if columns else repeat((), len(entities)))
        if len(alone := dict(zip(entities, zip(rows), strict=True))) == len(entities):
            return alone
        groups: dict[int, list[Row]] = {entity: [] for entity in alone}
        for entity, row in zip(entities, rows, strict=True):
            groups[entity].append(row)
        return {entity: tuple(group) for entity, group in groups.items()}


NO_FACTS = Facts()


def without(rows: Iterable[Row], others: Container[Row]) -> list[Row]:
    return [row for row in rows if row not in others]
