"""The frame that a scripted game starts from: its data, its game_info and its observation."""

import functools

import numpy as np
from arena_support import JOIN, game_setup
from captures import captured
from s2clientprotocol import sc2api_pb2 as api

from sc2eis.arena.data import api_data
from sc2eis.arena.server.match import Match, Participant
from sc2eis.arena.terrain import maps

HOME, AWAY = 33.5 + 138.5j, 142.5 + 33.5j
BASES = (HOME, AWAY, 31.5 + 111.5j, 144.5 + 60.5j, 73.5 + 140.5j, 102.5 + 31.5j)
usual_capture = "arena"  # or a real one, with --real-frame


def frame(capture=None, observation=None):
    if (capture := capture or usual_capture) != "arena":
        data, info = captured(capture, "data"), captured(capture, "game_info")
        return data, info, captured(observation or capture, "observation")
    return [type(part).FromString(part.SerializeToString()) for part in _arena_frame()]


@functools.cache
def _arena_frame():
    """Level ground with the size and the starts of Acropolis, so that tests suit both."""
    ground = np.pad(np.ones((184 - 32, 176 - 32), bool), 16)
    terrain = maps.Map(
        name="Level",
        pathable=ground,
        placeable=ground,
        height=np.full(ground.shape, maps.HIGH, np.uint8),
        playable=(16 + 16j, 160 + 168j),
        starts=(HOME, AWAY),
        resources=maps.base_resources([(at, -1 + 1j if at.real < 88 else 1 - 1j) for at in BASES]),
    )
    match = Match(game_setup(enemy="Zerg"), terrain, [Participant(1, JOIN)])
    seen = api.Response.FromString(match.observe(1)).observation
    tables = {field.name: True for field in api.RequestData.DESCRIPTOR.fields}
    return api_data.game_data(api.RequestData(**tables)), match.game_info(1), seen
