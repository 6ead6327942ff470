"""The cells that each player sees, as rows of bits, with a margin round the map."""

from ..compiler.functions import compiled, exported
from .world import MARGIN, SHAPES, WORDS, Shape, World

GROUND, SKY, EXPLORED = range(3)  # a player's planes


@exported
def sight_rows(world: World) -> int:
    """How many are in use."""
    return (world.height + 2 * MARGIN) * world.has_had_fog


@compiled
def darken(world: World) -> None:
    for y in range(sight_rows(world)):
        for player in 1, 2:
            for word in range(WORDS):
                world.sight[y, player, GROUND, word] = world.sight[y, player, SKY, word] = 0


@compiled
def light(world: World, player: int, point: complex, radius: float, is_high: bool) -> None:
    """Add what an eye sees. Cliffs do not hide what flies."""
    if not world.has_had_fog:
        return
    x, y = int(point.real), int(point.imag)
    key = ((int(radius * radius) << 1) + is_high << 9) + y << 9 | x
    shape = world.scratch.shapes[key * 40503 % SHAPES]
    if shape.key != key:
        shape.key = key
        _trace(world, shape, x, y, min(radius, MARGIN - 1), is_high)
    word, shift = x // 64, x % 64
    for row in range(MARGIN - shape.reach, MARGIN + shape.reach + 1):
        for plane in range(3):
            bits = int(shape.rows[int(plane == SKY), row])
            world.sight[y + row, player, plane, word] |= bits << shift
            world.sight[y + row, player, plane, word + 1] |= bits >> 1 >> 63 - shift


@compiled
def _trace(world: World, shape: Shape, x: int, y: int, radius: float, is_high: bool) -> None:
    """Higher ground is not seen from below, and hides what lies behind it."""
    level, rows = 255 if is_high else world.level[y, x], shape.rows
    shape.reach, most = int(radius), int(radius * radius)
    for row in range(2 * MARGIN):
        rows[GROUND, row] = rows[SKY, row] = 0
    rows[GROUND, MARGIN] = 1 << MARGIN
    for sign_x, sign_y in (1, 1), (1, -1), (-1, 1), (-1, -1):  # each quarter, outwards
        for dy in range(shape.reach + 1):
            row, earlier = MARGIN + dy * sign_y, MARGIN + (dy - 1) * sign_y
            for dx in range(shape.reach + 1):
                if dx * dx + dy * dy > most:
                    break
                nearer = rows[GROUND, earlier if 2 * dy > dx else row]
                is_open = nearer >> MARGIN + (dx - (2 * dx > dy)) * sign_x & 1
                is_open &= world.level[y + dy * sign_y, x + dx * sign_x] <= level
                rows[GROUND, row] |= is_open << MARGIN + dx * sign_x
                rows[SKY, row] |= 1 << MARGIN + dx * sign_x


@compiled
def is_lit(world: World, player: int, point: complex, plane: int) -> bool:
    x, y = int(point.real) + MARGIN, int(point.imag) + MARGIN
    shows_all = world.players[player].cheats.show_map
    return shows_all or world.sight[y, player, plane, x >> 6] >> (x & 63) & 1 > 0
