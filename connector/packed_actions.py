"""Reads Act.packed."""

import numpy as np

from ..proto.terms import PACKABLE, ActionTerm
from ..world.table import Array

_LENGTHS = {number: 2 + len(action.arguments) for number, action in PACKABLE.items()}


class Packed:
    """The actions up to `end`, where the numbers stop or stop making sense."""

    def __init__(self, numbers: list[int]) -> None:
        self._numbers, count = numbers, len(numbers)
        # Most lists have nothing but actions with a cell.
        end = count if count % 4 == 0 and {*map(_LENGTHS.get, numbers[1::4])} == {4} else 0
        self.starts = [*range(0, end, 4)]
        while (
            end + 1 < count and end + (length := _LENGTHS.get(numbers[end + 1], count + 1)) <= count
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
