"""A list of facts as the page holds it, in which a change is found without a search."""

from bisect import bisect_left
from collections.abc import Iterable


class FactList:
    """Facts are only appended, so their serial numbers are in the order of their positions."""

    def __init__(self) -> None:
        self._serials: list[int] = []
        self._serials_of: dict[str, list[int]] = {}  # a fact can be held several times
        self._count = 0

    def edit(self, deleted: Iterable[str], added: Iterable[str]) -> list[int]:
        """Returns the positions that the deleted facts had, in order. Of equals the first goes."""
        serials, serials_of, positions = self._serials, self._serials_of, []
        for fact in deleted:
            if own := serials_of.pop(fact, None):
                positions.append(bisect_left(serials, own.pop(0)))
                if own:
                    serials_of[fact] = own
        positions.sort()
        for position in reversed(positions):
            del serials[position]
        for fact in added:
            self._count = serial = self._count + 1
            serials.append(serial)
            serials_of.setdefault(fact, []).append(serial)
        return positions
