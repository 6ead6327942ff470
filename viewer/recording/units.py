"""The parts of a frame that tell of units."""

from collections.abc import Callable
from itertools import compress
from operator import attrgetter, ne
from typing import Any

from ...proto import environment_pb2 as pb

_SCALE = 10  # places are in tenths of a cell


def _place(cells: float) -> int:
    return round(cells * _SCALE)


def _hundredths(value: float) -> float:
    return int(value * 100) / 100  # downwards, so that 1 means whole


_ROUNDING: dict[str, Callable[[float], float]] = {
    **dict.fromkeys(("x", "y", "target_x", "target_y"), _place),
    **dict.fromkeys(("radius", "vitality", "progress", "queue_progress"), _hundredths),
}
_SCALARS = [f.name for f in pb.Scene.Unit.DESCRIPTOR.fields if f.name not in ("id", "queue")]
_NAMES = (*_SCALARS, "queue")
_UNKNOWN = (None,) * len(_NAMES)
_X, _Y = _NAMES.index("x"), _NAMES.index("y")
_scalars_of = attrgetter(*_SCALARS)


class UnitEncoder:
    def __init__(self) -> None:
        self._shown: dict[int, dict[str, Any]] = {}
        self._unrounded: dict[int, list[Any]] = {}  # in the order of _NAMES

    def news_of(self, unit: pb.Scene.Unit) -> dict[str, Any]:
        """Only the fields that differ are looked at, since few do."""
        id_, now = unit.id, [*_scalars_of(unit), unit.queue[:]]
        differences = map(ne, now, self._unrounded.get(id_, _UNKNOWN))
        self._unrounded[id_] = now
        shown = self._shown.setdefault(id_, {})
        news: dict[str, Any] = {"id": id_}
        for name, value in compress(zip(_NAMES, now, strict=True), differences):
            if name in _ROUNDING:
                value = _ROUNDING[name](value)
            if shown.get(name) != value:
                shown[name] = news[name] = value
        return news

    def moves(self, numbers: list[float]) -> list[int]:
        """The id of each, and how far it has moved along x and y."""
        moves = []
        for id_, x, y in zip(map(int, numbers[::3]), numbers[1::3], numbers[2::3], strict=True):
            unrounded, shown = self._unrounded[id_], self._shown[id_]
            unrounded[_X], unrounded[_Y] = x, y
            x, y = round(x * _SCALE), round(y * _SCALE)
            if x != shown["x"] or y != shown["y"]:
                moves += (id_, x - shown["x"], y - shown["y"])
                shown["x"], shown["y"] = x, y
        return moves

    def forget(self, id_: int) -> None:
        del self._shown[id_], self._unrounded[id_]
