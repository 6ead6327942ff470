"""Where a ground unit can walk. Minerals and rocks are in its way, and players' buildings not."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from ..units import Point, Unit
from .grid_operations import Mask, box, step_graph


class Paths:
    """An area is a connected piece of open ground, and has a number from 1 on."""

    def __init__(self, open_ground: Mask) -> None:
        self.open = open_ground
        labelled: Any = ndimage.label(open_ground)
        self._areas: NDArray[np.int32] = labelled[0]
        self._beside: dict[Point, set[int]] = {}
        self._distances: dict[int, NDArray[np.float64]] = {}

    def area_at(self, point: Point) -> int:
        return self._areas.item(self._nearest_open(point))

    def reach(self, point: Point) -> Mask:
        return self._areas == self.area_at(point)

    def leads_to(self, area: int, resource: Unit) -> bool:
        if resource.point not in self._beside:
            size = (5, 5) if resource.type.footprint else (4, 3)
            self._beside[resource.point] = {
                *self._areas[box(resource.point, *size)].ravel().tolist()
            }
        return area in self._beside[resource.point]

    def distances(self, start: Point) -> NDArray[np.float64]:
        """To each cell, and infinite where there is no path."""
        from scipy.sparse.csgraph import dijkstra  # slow to load, and most short games need none

        cell = self._nearest_open(start)
        if cell not in self._distances:  # only the last is kept: it is nearly always the own start
            self._distances = {cell: dijkstra(self._steps, indices=cell)}
        return self._distances[cell].reshape(self.open.shape)

    def _nearest_open(self, point: Point) -> int:
        """As a flat index. A unit's centre may be over the edge of an obstacle."""
        x, y = int(point[0]), int(point[1])
        if not self.open[y, x] and len(cells := np.argwhere(self.open)):
            y, x = cells[np.hypot(*(cells + 0.5 - point[::-1]).T).argmin()].tolist()
        return y * self.open.shape[1] + x

    @cached_property
    def _steps(self) -> Any:
        return step_graph(self.open, cuts_corners=False)
