"""The same environment, through a game's socket."""

import random
import signal
import time
from contextlib import closing

import numpy as np
import pytest
from learners import aggressive, episode
from proxy import Proxy, arena_process, shuffle

from sc2eis.arena.data.arrays import type_id
from sc2eis.learning import SCENARIOS, SmacEnv

ON_A_WHOLE_MAP = """
race = "zerg"
minutes = 0.5
enemy_attacks = true
units = [
  { type = "roach", count = 3, near = "centre" },
  { type = "drone", near = "centre" },
  { type = "scv", side = "enemy", count = 5, near = "centre", ahead = 6 },
]
"""
QUICK = ["3m", "MMM", "2s_vs_1sc", "2c_vs_64zg", "10gen_zerg"]


@pytest.fixture(scope="module")
def arena():
    with arena_process() as url:
        yield url


def assert_alike(name, game, **options):
    with closing(SmacEnv(name, game=game, **options)) as remote:
        local = SmacEnv(name, **options)
        for seed in 1, 2:
            np.testing.assert_equal(
                episode(remote, seed, aggressive), episode(local, seed, aggressive)
            )


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=[] if n in QUICK else pytest.mark.slow) for n in SCENARIOS]
)
def test_the_same_actions_give_the_same_episode(name, arena):
    assert_alike(name, arena)


def test_so_do_they_on_a_whole_map_whatever_the_order_of_its_lists(arena, tmp_path):
    (path := tmp_path / "raid.toml").write_text(ON_A_WHOLE_MAP)
    dice = random.Random(1)
    with Proxy(arena, lambda response: shuffle(response, dice)).serving() as url:
        assert_alike(path, url, step_mul=5)


def test_it_starts_an_arena_of_its_own():
    assert_alike("2m_vs_1z", "arena", heuristic_ai=True)


def test_it_goes_on_after_ctrl_c(arena):
    def interrupt(response):
        if response.HasField("action") and not interrupted:
            interrupted.append(signal.raise_signal(signal.SIGINT))
            time.sleep(0.3)

    interrupted = []
    with Proxy(arena, interrupt).serving() as url, closing(SmacEnv("3m", game=url)) as env:
        with pytest.raises(KeyboardInterrupt):
            env.reset()
        np.testing.assert_equal(episode(env, 1), episode(SmacEnv("3m"), 1))


def test_on_a_map_of_smac_s_it_takes_the_passive_types_and_clears_what_was_there(arena):
    def as_smac_has_it(response):
        for unit in response.data.units:
            unit.name = "Marine_RL" if unit.name == "Reaper" else unit.name

    proxy = Proxy(arena, as_smac_has_it)
    with proxy.serving() as url, closing(SmacEnv("3m", game=url, map="Empty128")) as env:
        assert episode(env, 1)[-1][4]["dead_allies"]
    commands = [command for request in proxy.requests for command in request.debug.debug]
    created = [(c.create_unit.owner, c.create_unit.unit_type) for c in commands[:2]]
    assert created == [(1, type_id("Reaper")), (2, type_id("Marine"))]
    assert max(len(command.kill_unit.tag) for command in commands) == 2 * 13
