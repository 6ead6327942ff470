"""Points and directions, which are complex numbers."""

import math

from ..compiler.functions import compiled

NOWHERE = -1 - 1j


@compiled
def length(way: complex) -> float:
    """Quicker than `abs`, and the same on every platform."""
    return math.sqrt(way.real * way.real + way.imag * way.imag)


@compiled
def direction(way: complex) -> complex:
    size = length(way)
    return complex(way.real / size, way.imag / size) if size > 1e-9 else -1j


@compiled
def along(way: complex, heading: complex) -> float:
    return way.real * heading.real + way.imag * heading.imag


@compiled
def leftward(way: complex, heading: complex) -> float:
    return way.imag * heading.real - way.real * heading.imag


@compiled
def limited(way: complex, most: float) -> complex:
    return way if length(way) <= most else direction(way) * most


@compiled
def turned(heading: complex, wanted: complex, turn: complex) -> complex:
    if along(wanted, heading) >= turn.real:
        return wanted
    return heading * (turn if leftward(wanted, heading) > 0 else turn.conjugate())


@compiled
def snapped(point: complex, width: int, height: int) -> complex:
    """The nearest centre at which a structure covers whole cells."""
    return complex(
        math.floor(point.real - width / 2 + 0.5) + width / 2,
        math.floor(point.imag - height / 2 + 0.5) + height / 2,
    )
