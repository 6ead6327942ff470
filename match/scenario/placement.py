"""Where a scenario's units start."""

import random
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np
from s2clientprotocol import debug_pb2, raw_pb2

from ...agents.bots.mistakes import BotError
from ...ontology.techtree import shipped_type
from ...world.terrain.grid_operations import decode
from .model import RandomUnits, Scenario, Units

_NEAREST = 2  # cells from the middle, along each axis, of those who surround it


class Group(NamedTuple):
    type: str
    count: int  # pyright: ignore[reportIncompatibleMethodOverride]
    side: str
    point: complex
    key: tuple[str | int, ...]  # of its table in the file

    def creation(self, type_id: int, owner: int) -> debug_pb2.DebugCommand:
        command = debug_pb2.DebugCommand()
        wish = command.create_unit
        wish.unit_type, wish.owner, wish.quantity = type_id, owner, self.count
        wish.pos.x, wish.pos.y = self.point.real, self.point.imag
        return command

    def mistake(self, scenario: Scenario, why: str) -> BotError:
        return scenario.mistake(f"cannot create {self.type}: {why}", "change this table", *self.key)


def groups(scenario: Scenario, seed: int, home: complex, ground: raw_pb2.StartRaw) -> list[Group]:
    """Raises BotError. Ground units go to the nearest open cell, so that any map suits them."""
    size, pathable = complex(ground.map_size.x, ground.map_size.y), decode(ground.pathing_grid)
    if scenario.terrain:
        away = complex(*scenario.terrain.enemy)
    else:
        starts = [complex(*start) for start in sorted((p.x, p.y) for p in ground.start_locations)]
        away = max(starts, key=lambda start: abs(start - home))
    wanted = [
        Group(units.type, units.count, units.side, _place(units, home, away), ("units", index))
        for index, units in enumerate(scenario.units)
    ]
    if scenario.random_units:
        wanted += _drawn(scenario.random_units, random.Random(seed), size)

    def placed(group: Group) -> Group:
        point, traits = group.point, shipped_type(group.type).traits
        if not (0 <= point.real < size.real and 0 <= point.imag < size.imag):
            raise group.mistake(scenario, "the place is off the map")
        is_exact = scenario.terrain and pathable[int(point.imag), int(point.real)]
        if is_exact or not traits.isdisjoint({"flies", "building"}):
            return group
        rows, columns = np.nonzero(pathable)
        cells = columns + 0.5 + 1j * (rows + 0.5)
        return group._replace(point=cells.item(abs(cells - point).argmin()))

    return [*map(placed, wanted)]


def _place(units: Units, home: complex, away: complex) -> complex:
    anchors = {"home": home, "centre": (home + away) / 2, "enemy": away}
    anchor = complex(*units.at) if units.at else anchors[units.near]
    return anchor + complex(units.ahead, units.aside) * (away - home) / abs(away - home)


def _drawn(table: RandomUnits, chance: random.Random, size: complex) -> Iterator[Group]:
    """The enemy has the same types, and those that it has beyond are drawn too."""
    types = []
    while {*types[: min(table.own, table.enemy)]} <= {*table.not_alone}:
        count = max(table.own, table.enemy)
        types = chance.choices([*table.types], [*table.types.values()], k=count)
    starts = _surrounded if chance.random() < table.surrounded else _mirrored
    for side, points in zip(("own", "enemy"), starts(table, chance, size), strict=True):
        for type_, point in zip(types, points, strict=False):
            x, y = (
                min(max(point.real, 0), size.real - 0.01),
                min(max(point.imag, 0), size.imag - 0.01),
            )
            yield Group(type_, 1, side, complex(x, y), ("random_units",))


def _mirrored(
    table: RandomUnits, chance: random.Random, size: complex
) -> tuple[list[complex], list[complex]]:
    def western() -> complex:
        return complex(chance.uniform(0, size.real / 2 - 1), chance.random() * size.imag)

    points = [western() for _ in range(max(table.own, table.enemy))]
    return points[: table.own], [size.real - at.conjugate() for at in points[: table.enemy]]


def _surrounded(
    table: RandomUnits, chance: random.Random, size: complex
) -> tuple[list[complex], list[complex]]:
    """The enemy is in one to four groups, each somewhere on the way to a corner."""
    middle, places = size / 2, []
    for x, y in chance.sample([*product((-1, 1), repeat=2)], chance.randint(1, 4)):
        near, corner = complex(x, y) * _NEAREST, complex(x * middle.real, y * middle.imag)
        places.append(middle + near + (corner - near) * chance.random())
    return [middle] * table.own, chance.choices(places, k=table.enemy)
