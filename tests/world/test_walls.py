"""A wall closes the ramp, on generated maps and on the real game's."""

import numpy as np
import pytest
from arena_support import JOIN, game_setup
from frames import frame
from s2clientprotocol import sc2api_pb2 as api
from scipy import ndimage

from sc2eis.arena.server.match import Match, Participant
from sc2eis.arena.terrain import maps
from sc2eis.world.terrain.grid_operations import box, centre_of
from sc2eis.world.terrain.walls import ramp_wall
from sc2eis.world.world import World

REAL = ["open-AcropolisLE", "open-HonorgroundsLE", "open-v4.8-Acropolis", "army-PylonAIE_v4"]


def generated(seed):
    match = Match(game_setup(), maps.generate(seed), [Participant(1, JOIN)])
    return frame()[0], match.game_info(1), api.Response.FromString(match.observe(1)).observation


@pytest.mark.parametrize("source", [1, 2, 3, *REAL])
def test_the_wall_can_be_built_and_shuts_the_enemy_out(source):
    terrain = World(*(frame(source) if source in REAL else generated(source))).terrain
    wall, covered = ramp_wall(terrain), np.zeros(terrain.walkable.shape, int)
    for site in wall:
        covered[box(centre_of(*site), site.side)] += 1
    assert covered.max() == 1
    assert terrain.buildable[covered > 0].all()
    assert [site.side for site in wall].count(3) == 1

    def is_open(ground):
        areas, _ = ndimage.label(ground)
        starts = (terrain.own_start, terrain.enemy_starts[0])
        return len({areas[int(y), int(x)] for x, y in starts}) == 1

    assert is_open(terrain.walkable)
    assert not is_open(terrain.walkable & (covered == 0))


def test_a_start_without_a_ramp_has_no_wall():
    assert ramp_wall(World(*frame("arena")).terrain) == []
