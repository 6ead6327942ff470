"""Reads Act.packed."""

import numpy as np

from ..proto.terms import PACKABLE, ActionTerm
from ..world.table import Array

_LENGTHS = {number: 2 + len(action.arguments) for number, action in PACKABLE.items()}


class Packed:
    """The actions up to `end`, where the numbers stop or stop making sense."""

    def __init__(self, numbers: list[int]) -> None:
        self._numbers, self.starts, end, count = numbers, list[int](), 0, len(numbers)
        while (
            end + 1 < count and (length := _LENGTHS.get(numbers[end + 1])) and end + length <= count
        ):
            self.starts.append(end)
            end += length
        self.end = end

    def action(self, row: int) -> tuple[int, ActionTerm]:
        """With its entity."""
        start = self.starts[row]
        entity, number = self._numbers[start : start + 2]
        arguments = self._numbers[start + 2 : start + _LENGTHS[number]]
        return entity, ActionTerm(PACKABLE[number], tuple(arguments))

    def columns(self) -> Array:
        """The entity, the action's number and the next two, which are a cell if it takes one."""
        places = np.add.outer(np.arange(4), self.starts)
        return np.array(self._numbers, np.intp).take(places, mode="clip")
