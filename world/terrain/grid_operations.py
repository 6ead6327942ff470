"""The game's images as arrays, indexed [y, x]."""

from functools import reduce
from operator import and_
from typing import Any

import numpy as np
from numpy.typing import NDArray
from s2clientprotocol import common_pb2
from scipy import ndimage

from ..units import Point

Mask = NDArray[np.bool_]
Cells = tuple[slice, slice]


def decode(image: common_pb2.ImageData) -> NDArray[np.uint8]:
    values = np.frombuffer(image.data, np.uint8)
    if image.bits_per_pixel == 1:
        values = np.unpackbits(values, count=image.size.x * image.size.y)
    return values.reshape(image.size.y, image.size.x)


def box(centre: Point, width: float, height: float | None = None) -> Cells:
    """The cells that a rectangle covers."""
    height = width if height is None else height
    left, bottom = round(centre[0] - width / 2), round(centre[1] - height / 2)
    return (
        slice(max(0, bottom), max(0, bottom + round(height))),
        slice(max(0, left), max(0, left + round(width))),
    )


def centre_of(x: int, y: int, side: int = 1) -> Point:
    """The centre of a square on a cell: mid-cell for an odd side, a corner for an even one."""
    half = side % 2 / 2
    return (x + half, y + half)


def fitting(free: Mask, side: int) -> Mask:
    """The cells on which a square can be centred with all its cells free."""
    (height, width), margin = free.shape, side // 2
    padded = np.zeros((height + side - 1, width + side - 1), bool)
    padded[margin : margin + height, margin : margin + width] = free
    columns = reduce(and_, (padded[y : y + height] for y in range(side)))
    return reduce(and_, (columns[:, x : x + width] for x in range(side)))


def widened(mask: Mask, cells: int) -> Mask:
    return np.asarray(ndimage.maximum_filter(mask, size=2 * cells + 1), bool)


def disc(shape: tuple[int, ...], centre: Point, radius: float, side: int = 1) -> Mask:
    """The cells on which a square's centre is within a radius of a point."""
    x, y = centre_of(0, 0, side)
    ys, xs = np.ogrid[: shape[0], : shape[1]]
    return (xs + x - centre[0]) ** 2 + (ys + y - centre[1]) ** 2 <= radius**2


def step_graph(free: Mask, cuts_corners: bool) -> Any:
    """The length of each step between free neighbours, as a sparse matrix over flat indices.

    Unless it cuts corners, a diagonal step also needs both cells that it passes.
    """
    from scipy.sparse import csr_matrix  # slow to load, and most short games need none

    cells = np.arange(free.size).reshape(free.shape)
    rising, falling = free[:-1, :-1] & free[1:, 1:], free[:-1, 1:] & free[1:, :-1]
    if not cuts_corners:
        rising = falling = rising & falling
    kinds = [
        (cells[:, :-1], cells[:, 1:], free[:, :-1] & free[:, 1:], 1),
        (cells[:-1], cells[1:], free[:-1] & free[1:], 1),
        (cells[:-1, :-1], cells[1:, 1:], rising, 2**0.5),
        (cells[:-1, 1:], cells[1:, :-1], falling, 2**0.5),
    ]
    steps = [(a[can], b[can], np.full(can.sum(), length)) for a, b, can, length in kinds]
    starts, ends, lengths = map(np.concatenate, zip(*steps, strict=True))
    one_way = csr_matrix((lengths, (starts, ends)), shape=(free.size, free.size))
    return one_way + one_way.T
