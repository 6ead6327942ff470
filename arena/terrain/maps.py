"""Generated maps. Points are complex numbers, x + yj, and grids are indexed [y, x].

One player's half is drawn with its main in the south-west and turned half round for the other.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from .. import LEVEL_MAP

Points = NDArray[np.complex128]

SIZE = 136
BORDER = 4
LOW, HIGH = 207, 223  # in the API's height image, where 16 is one cliff level
_CLIFF = 3  # cells wide, at most
_FURTHEST_RAMP = 23.8  # from a start; ladder bots look for its middle within 26

# Where things lie before the seed moves them. Resources lie on the given side of their base.
_BASES = {
    "main": (19 + 19j, -1 - 1j),
    "natural": (60 + 20j, 1 - 1j),
    "third": (89 + 20j, 1 - 1j),
    "corner": (116 + 24j, 1 - 1j),
    "flank": (20 + 66j, -1 + 1j),
}
_CROSSINGS = {"gate": 62 + 44j, "east": 90 + 44j, "west": 44 + 68j, "middle": 68 + 62j}
# A primed name is the other player's counterpart.
_ROADS = (
    "landing natural", "landing gate", "gate east", "gate west", "east third", "east corner",
    "east west'", "west flank", "gate middle", "middle middle'",
)  # fmt: skip
_OPTIONAL_ROADS = ("flank corner'", "west middle", "east middle", "east flank'")
# A ladder map's mineral line, north-west of its town hall.
_MINERAL_LINE = {
    "MineralField": (0.5 + 6j, -2.5 + 6j, -6.5 + 2j, -6.5 + 0j),
    "MineralField750": (-0.5 + 7j, -5.5 + 5j, -6.5 + 4j, -7.5 + 1j),
    "VespeneGeyser": (4 + 7j, -7 - 3j),
}

_PLAYABLE = BORDER * (1 + 1j), (SIZE - BORDER) * (1 + 1j)
_Y, _X = np.indices((SIZE, SIZE))
_CENTRES = _X + 0.5 + 1j * (_Y + 0.5)


@dataclass(frozen=True)
class Triggers:
    """A map that has these gives nobody a base, and never ends by itself."""

    fog: bool = True
    # These hold for the first player, and for the second.
    passive: tuple[bool, bool] = False, False  # its units fight only when they are told to
    hunts: tuple[bool, bool] = False, False  # its idle units attack the closest enemy

    def __post_init__(self) -> None:
        if [*map(type, (self.fog, *self.passive, *self.hunts))] != [bool] * 5:
            raise ValueError("give true or false for the fog, and for each player")


@dataclass(frozen=True, eq=False)
class Map:
    name: str
    pathable: np.ndarray  # terrain alone, without resources and buildings
    placeable: np.ndarray
    height: np.ndarray
    playable: tuple[complex, complex]  # opposite corners
    starts: tuple[complex, ...]  # the players' in their order, and then any others
    resources: tuple[tuple[str, complex], ...]  # and rocks
    sandbox: bool = False  # debug commands can clear it without ending the game
    creep: np.ndarray | None = None  # that has no source, and stays
    triggers: Triggers | None = None

    @cached_property
    def level(self) -> np.ndarray:
        """The cliff level of each cell. A ramp changes level half way up."""
        return (self.height.astype(int) + 8) // 16

    @cached_property
    def climbable(self) -> np.ndarray:
        """The pathable cells, and the cliffs between neighbouring levels."""
        levels = range(self.level[self.pathable].min(), self.level[self.pathable].max() + 1)
        near = [grown(self.pathable & (self.level == level), _CLIFF) for level in levels]
        cliffs = [low & high for low, high in pairwise(near)]
        return np.any([self.pathable, *cliffs], axis=0)


def cells(points: Points) -> tuple[np.ndarray, np.ndarray]:
    """The index into a grid of the cells that hold these points."""
    return points.imag.astype(np.intp), points.real.astype(np.intp)


def generate(seed: int) -> Map:
    rng = np.random.default_rng(seed)

    def shifted(point: complex, most: int) -> complex:
        return point + complex(*rng.integers(-most, most + 1, 2))

    bases = {name: (shifted(at, 2) + 0.5 + 0.5j, side) for name, (at, side) in _BASES.items()}
    ramp_top = 38 + 32j + int(rng.integers(-4, 2)) * (1 - 1j)
    while abs(ramp_top - bases["main"][0]) > _FURTHEST_RAMP:
        bases["main"] = bases["main"][0] + 1 + 1j, bases["main"][1]
    places = {name: shifted(at, 4) for name, at in _CROSSINGS.items()}
    places |= {name: at for name, (at, _) in bases.items()} | {"landing": ramp_top + 8 + 8j}
    pathable, placeable, height = _terrain(rng, places, ramp_top)

    sites = list(bases.values())
    if rng.random() < 0.5:
        pathable, placeable, height = pathable.T, placeable.T, height.T
        sites = [(1j * at.conjugate(), 1j * side.conjugate()) for at, side in sites]
    if rng.random() < 0.5:
        pathable, placeable, height = pathable[::-1], placeable[::-1], height[::-1]
        sites = [(at.conjugate() + SIZE * 1j, side.conjugate()) for at, side in sites]
    start = sites[0][0]
    sites += [(_opposite(at), -side) for at, side in sites]
    return Map(
        name=f"Arena {seed}",
        pathable=pathable.copy(),
        placeable=placeable.copy(),
        height=height.copy(),
        playable=_PLAYABLE,
        starts=(start, _opposite(start))[:: rng.choice((1, -1))],
        resources=base_resources(sites),
    )


def flat(seed: int) -> Map:
    """Level ground, 128 cells square, with a base near two opposite corners."""
    rng = np.random.default_rng(seed)
    ground = np.pad(np.ones((SIZE - 2 * BORDER,) * 2, bool), BORDER)
    corner, middle = complex(*rng.choice((-1, 1), 2)), SIZE * (0.5 + 0.5j)
    sites = [
        (middle + complex(*(rng.integers(40, 49, 2) + 0.5) * (side.real, side.imag)), side)
        for side in (corner, -corner)
    ]
    return Map(
        name=LEVEL_MAP,
        pathable=ground,
        placeable=ground,
        height=np.full(ground.shape, LOW, np.uint8),
        playable=_PLAYABLE,
        starts=tuple(at for at, _ in sites),
        resources=base_resources(sites),
        sandbox=True,
    )


def base_resources(sites: list[tuple[complex, complex]]) -> tuple[tuple[str, complex], ...]:
    return tuple(
        (name, at + complex(-offset.real * side.real, offset.imag * side.imag))
        for at, side in sites
        for name, offsets in _MINERAL_LINE.items()
        for offset in offsets
    )


def _terrain(
    rng: np.random.Generator, places: dict[str, complex], ramp_top: complex
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    # The ramp runs diagonally, three cells wide with a flared top, as on ladder maps.
    x, y = _X - int(ramp_top.real), _Y - int(ramp_top.imag)
    down, across = x + y, abs(x - y)
    ramp = (down >= 1) & (down <= 8) & (across <= np.where(down == 2, 2, 1))
    rounded_square = rng.uniform(19, 20) ** 4 >= (_X - 23.5) ** 4 + (_Y - 23.5) ** 4
    plateau = _with_opposite(rounded_square & (down <= 1))
    slope = np.where(ramp, HIGH - 2 * down, 0)
    slope, ramp = slope + slope[::-1, ::-1], _with_opposite(ramp)

    cliffs = grown(plateau, _CLIFF)
    # Growing the land and shrinking it again fills specks and slivers.
    lowland = ~grown(~grown(_with_opposite(_lowland(rng, places)), 1), 1)
    inside = np.pad(np.ones((SIZE - 2 * BORDER,) * 2, bool), BORDER)
    ground = inside & (plateau | ramp | (lowland & ~cliffs))
    pathable = _connected(ground, plateau & inside)
    height = np.select([ramp, plateau, pathable | cliffs], [slope, HIGH, LOW], LOW - 16)
    return pathable, pathable & ~ramp, height.astype(np.uint8)


def _lowland(rng: np.random.Generator, places: dict[str, complex]) -> np.ndarray:
    places = places | {f"{name}'": _opposite(at) for name, at in places.items()}
    land = np.zeros((SIZE, SIZE), bool)
    for name in _BASES:
        land |= abs(_CENTRES - places[name]) <= rng.uniform(12, 14)
    for name in _CROSSINGS:
        land |= abs(_CENTRES - places[name]) <= rng.uniform(7, 11)
    for road in (*_ROADS, *(road for road in _OPTIONAL_ROADS if rng.random() < 0.5)):
        start, end = (places[name] for name in road.split())
        along = ((_CENTRES - start) / (end - start)).real.clip(0, 1)
        land |= abs(_CENTRES - start - along * (end - start)) <= rng.uniform(4.5, 6.5)
    return land


def _opposite(point: complex) -> complex:
    return SIZE * (1 + 1j) - point


def _with_opposite(grid: np.ndarray) -> np.ndarray:
    return grid | grid[::-1, ::-1]


def _spread(grid: np.ndarray, axis: int) -> np.ndarray:
    return grid | np.roll(grid, 1, axis) | np.roll(grid, -1, axis)


def grown(grid: np.ndarray, cells: int) -> np.ndarray:
    for _ in range(cells):
        grid = _spread(_spread(grid, axis=0), axis=1)
    return grid


def _connected(ground: np.ndarray, reached: np.ndarray) -> np.ndarray:
    """The ground that can be walked to. Importing scipy for this would slow the start."""
    while True:
        further = ground & (_spread(reached, axis=0) | _spread(reached, axis=1))
        if np.array_equal(further, reached):
            return reached
        reached = further
