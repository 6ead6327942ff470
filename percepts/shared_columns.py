"""The arguments that several percepts have, as columns that are worked out when they are read."""

from collections.abc import Callable

import numpy as np

from ..ontology.model import UnitType
from ..world.table import Array, Selection
from ..world.world import World

Column = Callable[[], Array]


def rounded_up(values: Array) -> Array:
    return np.ceil(values).astype(int)


def atom_of(form: UnitType) -> str:
    return form.atom


def types(units: Selection) -> Column:
    return lambda: units.of_form(atom_of)


def orientations(units: Selection) -> Column:
    return lambda: np.rint(units.read("facing") * 4 / np.pi).astype(int) % 8 * 45


def cells(units: Selection) -> tuple[Column, Column]:
    return lambda: units.cells[0], lambda: units.cells[1]


def places(world: World, units: Selection) -> tuple[Column, Column, Column]:
    """X, Y and the region."""
    return *cells(units), lambda: world.terrain.regions_at(*units.cells)
