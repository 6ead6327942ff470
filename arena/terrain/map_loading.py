"""From the map that a request names to its terrain."""

import logging
import lzma
import re
from pathlib import Path

import numpy as np
from google.protobuf.message import DecodeError
from s2clientprotocol import common_pb2, data_pb2, raw_pb2, sc2api_pb2

from ...ontology.model import UnitType
from ...ontology.names import respell
from .. import GENERATED_MAPS, LARGEST_MAP, LEVEL_MAP
from ..data.arrays import KINDS, TYPES, size
from ..data.rulebook import ECONOMY, NEUTRALS
from . import maps
from .drawn import drawn
from .maps import Map

_log = logging.getLogger(__name__)
_SUFFIX = ".SC2Map"


def requested(setup: sc2api_pb2.RequestCreateGame) -> Map:
    """Raises ValueError. A map file of the game's begins with MPQ, and a drawing with a brace."""
    path, data = setup.local_map.map_path or setup.battlenet_map_name, setup.local_map.map_data
    if data.startswith(b"{"):
        return drawn(data)
    return load(Path(path).name if data else path, setup.random_seed)


def load(path: str, seed: int) -> Map:
    """Raises ValueError for an absolute path that is neither a map file nor a usable capture."""
    place = Path(path.removesuffix(_SUFFIX))
    if place.is_absolute() and (place.is_dir() or not Path(path).is_file()):
        try:
            return _captured(place, seed)
        except (OSError, EOFError, lzma.LZMAError, DecodeError, ValueError) as error:
            raise ValueError(f"{place} is not a capture of a game's start: {error}") from error
    if respell(place.name, [LEVEL_MAP]):
        return maps.flat(seed)
    if not respell(place.name, GENERATED_MAPS):
        _log.info("The arena cannot read map files: %s plays as a generated map.", place.name)
    return maps.generate(seed)


def _read(folder: Path, request: str) -> sc2api_pb2.Response:
    data = lzma.decompress((folder / f"{request}.binpb.xz").read_bytes())
    response = sc2api_pb2.Response.FromString(data)
    if not response.HasField(request):  # pyright: ignore[reportArgumentType]
        raise ValueError(f"{request}.binpb.xz does not hold the answer to '{request}'.")
    return response


def _grid(image: common_pb2.ImageData) -> np.ndarray:
    data = np.frombuffer(image.data, np.uint8)
    if image.bits_per_pixel == 1:
        data = np.unpackbits(data)[: image.size.x * image.size.y].astype(bool)
    return data.reshape(image.size.y, image.size.x).copy()


def _stand_in(unit: data_pb2.UnitTypeData) -> str | None:
    """The arena's type for a neutral unit, which maps dress in many ways."""
    rich = "Rich" if "Rich" in unit.name else ""
    if unit.has_vespene:
        return f"{rich}VespeneGeyser"
    if unit.has_minerals:
        name = f"{rich}MineralField{''.join(filter(str.isdigit, unit.name))}"
        return name if name in NEUTRALS else "MineralField450"
    square = re.fullmatch(r"Destructible\w+(4x4|6x6)", unit.name)
    return square and f"DestructibleRockEx1{square[1]}"


def footprint(unit: UnitType, centre: complex) -> tuple[slice, slice]:
    width, height = size(unit)
    x, y = round(centre.real - width / 2), round(centre.imag - height / 2)
    return slice(max(0, y), max(0, y + height)), slice(max(0, x), max(0, x + width))


def _captured(folder: Path, seed: int) -> Map:
    info = _read(folder, "game_info").game_info
    raw = info.start_raw
    types = {unit.unit_id: unit for unit in _read(folder, "data").data.units}
    pathable, placeable = (_grid(image) > 0 for image in (raw.pathing_grid, raw.placement_grid))
    height = _grid(raw.terrain_height)
    if not pathable.size or not pathable.shape == placeable.shape == height.shape:
        raise ValueError("its grids are empty or differ in size.")
    if max(height.shape) > LARGEST_MAP:
        raise ValueError(f"it is more than {LARGEST_MAP} cells across.")

    neutrals: list[tuple[str, complex]] = []
    homes: list[complex] = []
    for unit in _read(folder, "observation").observation.observation.raw_data.units:
        data = types.get(unit.unit_type, data_pb2.UnitTypeData())
        at, is_neutral = complex(unit.pos.x, unit.pos.y), unit.alliance == raw_pb2.Alliance.Neutral
        name = _stand_in(data) if is_neutral else data.name
        if name in KINDS and (kind := TYPES[KINDS[name]]).footprint:
            area = footprint(kind, at)  # the recorded grid has buildings in it
            pathable[area] = True if "rock" in kind.traits else pathable[area] | placeable[area]
            neutrals += [(kind.name, at)] if is_neutral else []
            if unit.alliance == raw_pb2.Alliance.Self and "townHall" in kind.traits:
                homes.append(at)

    fields = [at for name, at in neutrals if "minerals" in NEUTRALS[name].traits]
    starts = [*homes, *(complex(start.x, start.y) for start in raw.start_locations)]
    starts = [s for s in starts if sum(abs(s - at) <= ECONOMY.base_radius for at in fields) >= 4]
    # Its own start is the first hall with minerals; further halls were placed by debug commands.
    starts = starts[:1] + [start for start in starts[1:] if start not in homes]
    if len(starts) < 2:
        raise ValueError("it does not show two start locations with minerals.")
    for start in starts:
        area = footprint(TYPES[KINDS["Nexus"]], start)
        pathable[area] = placeable[area] = True
    low, high = (complex(p.x, p.y) for p in (raw.playable_area.p0, raw.playable_area.p1))
    return Map(
        name=info.map_name,
        pathable=pathable,
        placeable=placeable & pathable,
        height=height,
        playable=(low, high),
        starts=tuple(np.random.default_rng(seed).permutation(starts).tolist()),
        resources=tuple(sorted(neutrals, key=lambda pair: (pair[1].real, pair[1].imag))),
    )
