"""Messages recorded from StarCraft II. They are not part of the repository."""

import json
import lzma
from pathlib import Path

import pytest
from s2clientprotocol import sc2api_pb2

CAPTURES = Path(__file__).parents[3] / "shared" / "captures"


def _read(relative):
    if not CAPTURES.is_dir():
        pytest.skip("no captures of the real game in ../shared/captures")
    return (CAPTURES / relative).read_bytes()


def captured(name, request):
    """The real game's answer to a `data`, `game_info` or `observation` request."""
    data = lzma.decompress(_read(f"{name}/{request}.binpb.xz"))
    return getattr(sc2api_pb2.Response.FromString(data), request)


def published_tech_tree():
    return json.loads(_read("techtree/data.json"))
