"""Divides the ground into regions, and finds the ramps and chokepoints between them."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from .grid_operations import Mask

Cell = tuple[int, int]
Labels = NDArray[np.int32]

CLIFF = 8  # the least rise of the height map that makes a level
SMALLEST_REGION = 120  # cells; anything less joins a neighbour
# Two areas are one unless the way between them is narrower than this share of the narrower area.
CONSTRICTION = 0.7
_EIGHT_WAYS = np.ones((3, 3), bool)


@dataclass(frozen=True)
class Region:
    id: int
    centre: Cell
    level: int
    neighbours: tuple[int, ...]


@dataclass(frozen=True)
class Chokepoint:
    ends: tuple[Cell, Cell]
    regions: tuple[int, int]


@dataclass(frozen=True)
class Ramp:
    top: Cell
    bottom: Cell


def find_ramps(ground: Mask, buildable: Mask, height: NDArray[np.uint8]) -> tuple[list[Ramp], Mask]:
    """Ramps are the patches that can be walked but not built on, and that climb."""
    labels, _ = _label(ground & ~buildable)
    ramps, mask = [], np.zeros_like(ground)
    for label, window in enumerate(ndimage.find_objects(labels), 1):
        ys, xs = np.nonzero(labels[window] == label)
        ys, xs = ys + window[0].start, xs + window[1].start
        heights = height[ys, xs].astype(int)
        if len(ys) < 8 or np.ptp(heights) < CLIFF:
            continue
        top, bottom = heights >= heights.max() - 1, heights <= heights.min() + 1
        ramps.append(Ramp(_middle(xs[top], ys[top]), _middle(xs[bottom], ys[bottom])))
        mask[ys, xs] = True
    return ramps, mask


def label_regions(ground: Mask, ramps: Mask) -> Labels:
    """Numbers the regions from 1. A cell off the ground gets its nearest region's number."""
    level_ground = ground & ~ramps
    labels = _flood(_clearance(level_ground))
    sizes = np.bincount(labels.ravel())
    kept = np.flatnonzero(sizes[1:] >= min(SMALLEST_REGION, sizes[1:].max())) + 1
    numbers = np.zeros(len(sizes), np.int32)
    numbers[kept] = np.arange(1, len(kept) + 1)
    labels = numbers[labels]
    # Grow along the ground first, so that no region leaps a cliff to claim a ramp.
    while (fringe := ground & (labels == 0) & ((grown := _grown(labels)) > 0)).any():
        labels[fringe] = grown[fringe]
    nearest: Any = ndimage.distance_transform_edt(
        labels == 0, return_distances=False, return_indices=True
    )
    return labels[tuple(nearest)]


def find_chokepoints(ground: Mask, labels: Labels) -> list[Chokepoint]:
    borders: dict[tuple[int, int], Mask] = defaultdict(lambda: np.zeros_like(ground))
    on_ground = np.where(ground, labels, 0)
    for axis in (0, 1):
        beside = np.roll(on_ground, 1, axis)
        for y, x in np.argwhere((on_ground != beside) & (on_ground > 0) & (beside > 0)).tolist():
            one, other = int(on_ground[y, x]), int(beside[y, x])
            borders[min(one, other), max(one, other)][y, x] = True
    chokepoints = []
    for pair, border in sorted(borders.items()):
        pieces, count = _label(border)
        for piece in range(1, count + 1):
            cells = np.argwhere(pieces == piece)[:, ::-1]
            spans = ((cells[:, None] - cells[None]) ** 2).sum(axis=2)
            one, other = cells[list(np.unravel_index(spans.argmax(), spans.shape))].tolist()
            chokepoints.append(Chokepoint((tuple(one), tuple(other)), pair))
    return chokepoints


def describe_regions(
    ground: Mask, labels: Labels, height: NDArray[np.uint8], chokepoints: list[Chokepoint]
) -> list[Region]:
    clearance = _clearance(ground & (_grown(labels) == labels))
    ids = range(1, labels.max() + 1)
    centres = [
        np.unravel_index(np.where(labels == id_, clearance, -1).argmax(), labels.shape)
        for id_ in ids
    ]
    heights = sorted({int(height[centre]) for centre in centres})
    cliffs = [upper for lower, upper in pairwise(heights) if upper - lower >= CLIFF]
    return [
        Region(
            id_,
            (int(centre[1]), int(centre[0])),
            sum(int(height[centre]) >= cliff for cliff in cliffs),
            tuple(sorted({r for c in chokepoints if id_ in c.regions for r in c.regions} - {id_})),
        )
        for id_, centre in zip(ids, centres, strict=True)
    ]


def _flood(clearance: NDArray[np.float64]) -> Labels:
    """Grows an area from each most open spot, merging two that meet at no real constriction."""
    width = clearance.shape[1]
    depths: list[float] = clearance.ravel().tolist()
    area_at = [0] * len(depths)
    parent, peak = [0], [0.0]

    def root(area: int) -> int:
        while parent[area] != area:
            parent[area] = area = parent[parent[area]]
        return area

    for cell in np.argsort(-clearance.ravel(), kind="stable")[
        : np.count_nonzero(clearance)
    ].tolist():
        around = [cell - 1, cell + 1, cell - width, cell + width]
        if len(touching := {*map(area_at.__getitem__, around)} - {0}) == 1:  # as for most
            (area_at[cell],) = touching
            continue
        around.sort(key=depths.__getitem__)
        beside = list(dict.fromkeys(root(area_at[c]) for c in reversed(around) if area_at[c]))
        if not beside:
            beside = [len(parent)]
            parent.append(len(parent))
            peak.append(depths[cell])
        area, *others = beside
        for other in others:
            if depths[cell] >= CONSTRICTION * min(peak[area], peak[other]):
                parent[other] = area
                peak[area] = max(peak[area], peak[other])
        area_at[cell] = area
    roots = np.array([root(area) for area in range(len(parent))], np.int32)
    return roots[area_at].reshape(clearance.shape)


def _clearance(mask: Mask) -> NDArray[np.float64]:
    """How far each cell is from the mask's edge. The map's outermost cells count as edge."""
    distances: Any = ndimage.distance_transform_edt(np.pad(mask[1:-1, 1:-1], 1))
    return distances


def _grown(labels: Labels) -> Labels:
    four_ways = ndimage.generate_binary_structure(2, 1)
    return np.asarray(ndimage.grey_dilation(labels, footprint=four_ways), np.int32)


def _label(mask: Mask) -> tuple[Labels, int]:
    labelled: Any = ndimage.label(mask, _EIGHT_WAYS)
    return labelled


def _middle(xs: NDArray[Any], ys: NDArray[Any]) -> Cell:
    nearest = ((xs - xs.mean()) ** 2 + (ys - ys.mean()) ** 2).argmin()
    return (int(xs[nearest]), int(ys[nearest]))
