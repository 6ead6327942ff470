"""The map: its grids, starts, bases, regions, ramps and chokepoints."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from s2clientprotocol import raw_pb2
from scipy import ndimage

from ..units import Point, Unit
from . import regions
from .bases import Base, find_bases, resource_cells
from .grid_operations import Mask, box, decode
from .paths import Paths

LOOKOUT_SPACING = 8
LONGEST_ROCK = 16  # cells


class Terrain:
    """Built from the first frame. Each analysis runs when it is first needed."""

    def __init__(
        self,
        start_raw: raw_pb2.StartRaw,
        own_start: Point,
        resources: Sequence[Unit],
        buildings: Sequence[Unit],
    ) -> None:
        self.width, self.height = start_raw.map_size.x, start_raw.map_size.y
        self.elevation = decode(start_raw.terrain_height)
        self.own_start = own_start
        self.enemy_starts = sorted((start.x, start.y) for start in start_raw.start_locations)
        self._resources = resources
        self._placement = decode(start_raw.placement_grid) > 0
        # Rocks are in the way on these two, and buildings and resources are not.
        self.walkable: Mask = np.zeros_like(self._placement)
        self.buildable: Mask = self.walkable
        self.renew(start_raw, resources, buildings, rocks=())
        # Rocks can be cleared, so they do not shape regions.
        self.ground: Mask = self._placement | self.walkable

    def renew(
        self,
        start_raw: raw_pb2.StartRaw,
        resources: Sequence[Unit],
        buildings: Sequence[Unit],
        rocks: Sequence[Unit],
    ) -> None:
        """Takes in the pathing grid. It is live, so it has holes where things stand now."""
        pathing = decode(start_raw.pathing_grid) > 0
        for unit in buildings:
            cells = box(unit.point, unit.type.footprint)
            pathing[cells] |= self._placement[cells]
        for unit in resources:
            pathing[resource_cells(unit)] = True
        # A new hole that no rock explains will pass, as a force field does.
        still_open = self.walkable.copy()
        for rock in rocks:
            still_open[box(rock.point, LONGEST_ROCK)] = False
        self.walkable = pathing | still_open
        self.buildable = self._placement & self.walkable

    def contains(self, x: float, y: float) -> bool:
        return 0 <= x < self.width and 0 <= y < self.height

    def region_at(self, x: float, y: float) -> int:
        on_map = 0 <= x < self.width and 0 <= y < self.height
        return self.region_labels.item(int(y), int(x)) if on_map else -1

    def regions_at(self, xs: NDArray[np.intp], ys: NDArray[np.intp]) -> NDArray[np.intp]:
        on_map = (xs >= 0) & (xs < self.width) & (ys >= 0) & (ys < self.height)
        regions = self.region_labels.take(ys * self.width + xs, mode="clip")
        return np.where(on_map, regions.astype(np.intp), -1)

    @cached_property
    def bases(self) -> list[Base]:
        starts = [self.own_start, *self.enemy_starts]
        return find_bases(self._placement, self.elevation, self._resources, starts)

    @cached_property
    def lookouts(self) -> NDArray[np.int64]:
        """The x and y of one reachable cell in each square of a grid, as central as can be."""
        step = LOOKOUT_SPACING
        reachable = Paths(self.walkable).reach(self.own_start)  # once minerals are mined out
        cells = np.argwhere(ndimage.binary_erosion(reachable))[:, ::-1]
        cells = cells[np.argsort(((cells % step - step // 2) ** 2).sum(axis=1), kind="stable")]
        return cells[np.unique(cells // step, axis=0, return_index=True)[1]]

    @cached_property
    def _ramps(self) -> tuple[list[regions.Ramp], Mask]:
        return regions.find_ramps(self.ground, self._placement, self.elevation)

    @property
    def ramps(self) -> list[regions.Ramp]:
        return self._ramps[0]

    @property
    def ramp_cells(self) -> Mask:
        return self._ramps[1]

    @cached_property
    def region_labels(self) -> regions.Labels:
        return regions.label_regions(self.ground, self.ramp_cells)

    @cached_property
    def chokepoints(self) -> list[regions.Chokepoint]:
        return regions.find_chokepoints(self.ground, self.region_labels)

    @cached_property
    def regions(self) -> list[regions.Region]:
        return regions.describe_regions(
            self.ground, self.region_labels, self.elevation, self.chokepoints
        )
