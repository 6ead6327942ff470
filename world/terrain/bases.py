"""Finds the places for town halls from the resources and the ground."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from ..units import Point, Unit
from .grid_operations import Cells, Mask, box, centre_of, fitting

TOWN_HALL_SIDE = 5
RESOURCE_MARGIN = 3  # free cells that the game demands between a town hall and a resource
BASE_RADIUS = 10.5  # a resource this near a town hall belongs to it
SAME_LEVEL = 6  # heights in the game's image that differ by less have no cliff between them
FEWEST_FIELDS, MOST_FIELDS = 5, 12
# Fields that maps use as walls or to block a base hold next to nothing, and are these types.
_BLOCKERS = ("MineralField450", "MineralFieldOpaque")


@dataclass(frozen=True)
class Base:
    centre: Point
    fields: tuple[Point, ...]
    geysers: tuple[Point, ...]


def is_blocker(resource: Unit) -> bool:
    return resource.type.name.startswith(_BLOCKERS)


def resource_cells(resource: Unit) -> Cells:
    return box(resource.point, 3) if "geyser" in resource.type.traits else box(resource.point, 2, 1)


def near_resources(shape: tuple[int, ...], resources: Sequence[Unit]) -> Mask:
    """The cells that no town hall may cover."""
    covered = np.zeros(shape, bool)
    for resource in resources:
        covered[resource_cells(resource)] = True
    margin = np.ones((2 * RESOURCE_MARGIN + 1,) * 2, bool)
    margin[:: 2 * RESOURCE_MARGIN, :: 2 * RESOURCE_MARGIN] = False  # its corners are cut
    return np.asarray(ndimage.binary_dilation(covered, margin), bool)


def find_bases(
    buildable: Mask, height: NDArray[np.uint8], resources: Sequence[Unit], starts: Sequence[Point]
) -> list[Base]:
    """Takes the legal site that serves the most resources, again and again."""
    resources = _without_walls(buildable.shape, resources)
    legal = fitting(buildable & ~near_resources(buildable.shape, resources), TOWN_HALL_SIDE)
    places = np.array([resource.point for resource in resources]).reshape(-1, 2)
    is_field = np.array(["mineralField" in r.type.traits for r in resources], bool)
    fields_near = np.zeros(legal.shape, int)  # roughly, to rule out most of the map at once
    for place in places[is_field].tolist():
        fields_near[box(place, 2 * BASE_RADIUS + 2)] += 1
    cells = np.argwhere(legal & (fields_near >= FEWEST_FIELDS))[:, ::-1]
    sites = np.concatenate([np.reshape(starts, (-1, 2)), cells + centre_of(0, 0)])

    def level(points: NDArray[np.float64]) -> NDArray[np.int64]:
        return height[points[:, 1].astype(int), points[:, 0].astype(int)].astype(int)

    distance = np.hypot(*(sites[:, None] - places[None]).transpose(2, 0, 1))
    is_level = abs(level(sites)[:, None] - level(places)[None]) < SAME_LEVEL
    serves = (distance <= BASE_RADIUS) & is_level
    worth = np.where(serves, 2 * BASE_RADIUS - distance, 0)
    unserved = np.ones(len(resources), bool)
    bases: list[Base] = []
    while len(sites):
        if len(bases) < len(starts):
            site = len(bases)
        else:
            enough = serves[:, unserved & is_field].sum(axis=1) >= FEWEST_FIELDS
            if not enough.any():
                break
            site = (worth[:, unserved].sum(axis=1) * enough).argmax()
        fields, geysers = (places[serves[site] & unserved & kind] for kind in (is_field, ~is_field))
        bases.append(
            Base(_point(sites[site]), tuple(map(_point, fields)), tuple(map(_point, geysers)))
        )
        unserved &= ~serves[site]
    return sorted(
        (base for base in bases if base.fields or base.geysers), key=lambda base: base.centre
    )


def _without_walls(shape: tuple[int, ...], resources: Sequence[Unit]) -> list[Unit]:
    """Leaves out blockers, and heaps of more touching fields than any base has."""
    resources = [resource for resource in resources if not is_blocker(resource)]
    covered = np.zeros(shape, bool)
    for resource in resources:
        covered[resource_cells(resource)] = "mineralField" in resource.type.traits
    labelled: Any = ndimage.label(covered, np.ones((3, 3)))
    heaps = [int(labelled[0][int(r.y), int(r.x)]) for r in resources]
    return [
        resource
        for resource, heap in zip(resources, heaps, strict=True)
        if not heap or heaps.count(heap) <= MOST_FIELDS
    ]


def _point(pair: NDArray[np.float64]) -> Point:
    return (float(pair[0]), float(pair[1]))
