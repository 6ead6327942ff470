"""An observation's images: what is in sight, and the creep there."""

from s2clientprotocol import common_pb2, raw_pb2

from ..compiler.functions import compiled
from ..state.sight import EXPLORED, GROUND
from ..state.world import MARGIN, Output, World
from .wire import begin, end, fields_of, put_int

_RAW, _MAP = map(fields_of, (raw_pb2.ObservationRaw, raw_pb2.MapState))
_IMAGE, _SIZE = map(fields_of, (common_pb2.ImageData, common_pb2.Size2DI))


@compiled
def put_images(world: World, out: Output, player: int) -> None:
    state, cells = begin(out, _RAW.map_state), world.width * world.height
    image = begin(out, _MAP.visibility)
    visibility = _begin_pixels(world, out, 8, cells)
    end(out, visibility)
    end(out, image)
    image = begin(out, _MAP.creep)
    creep = _begin_pixels(world, out, 1, (cells + 7) // 8)
    end(out, creep)
    end(out, image)
    end(out, state)
    shows_all = world.players[player].cheats.show_map
    for y in range(world.height):
        for first in range(-MARGIN, world.width, 64):
            word = (first + MARGIN) // 64
            known = -1 if shows_all else world.sight[y + MARGIN, player, EXPLORED, word]
            lit = -1 if shows_all else world.sight[y + MARGIN, player, GROUND, word]
            for x in range(max(0, first), min(first + 64, world.width) if known else 0):
                cell, is_lit = y * world.width + x, lit >> x - first & 1
                out.data[visibility + cell] = (known >> x - first & 1) + is_lit
                if is_lit and world.creep[y, x]:
                    out.data[creep + cell // 8] |= 128 >> cell % 8


@compiled
def _begin_pixels(world: World, out: Output, bits: int, size: int) -> int:
    """They are all 0 at first."""
    put_int(out, _IMAGE.bits_per_pixel, bits)
    shape = begin(out, _IMAGE.size)
    put_int(out, _SIZE.x, world.width)
    put_int(out, _SIZE.y, world.height)
    end(out, shape)
    start = begin(out, _IMAGE.data)
    out.data[start : start + size] = 0
    out.size += size
    return start
