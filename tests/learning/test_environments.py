"""The three interfaces, as their users call them."""

import pickle

import numpy as np
import psutil
import pytest
from learners import aggressive, episode, random_actions
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test, seed_test
from pettingzoo.test.state_test import state_test
from pettingzoo.utils import parallel_to_aec
from PIL import Image

from sc2eis.errors import UserError
from sc2eis.learning import SCENARIOS, LearningError, SmacEnv, VectorEnv, parallel_env

# The state, the observation, the actions, the agents and the limit, as SMAC's own code gives them.
SIZES = {
    "3m": (48, 30, 9, 3, 60), "8m": (168, 80, 14, 8, 120), "25m": (950, 250, 31, 25, 150),
    "5m_vs_6m": (98, 55, 12, 5, 70), "8m_vs_9m": (179, 85, 15, 8, 120),
    "10m_vs_11m": (243, 105, 17, 10, 150), "27m_vs_30m": (1170, 285, 36, 27, 180),
    "MMM": (290, 160, 16, 10, 150), "MMM2": (322, 176, 18, 10, 180), "2s3z": (120, 80, 11, 5, 120),
    "3s5z": (216, 128, 14, 8, 150), "3s5z_vs_3s6z": (230, 136, 15, 8, 170),
    "1c3s5z": (270, 162, 15, 9, 180), "3s_vs_3z": (54, 36, 9, 3, 150),
    "3s_vs_4z": (61, 42, 10, 3, 200), "3s_vs_5z": (68, 48, 11, 3, 250),
    "2m_vs_1z": (26, 16, 7, 2, 150), "2s_vs_1sc": (27, 17, 7, 2, 300),
    "6h_vs_8z": (140, 78, 14, 6, 150), "corridor": (282, 156, 30, 6, 400),
    "so_many_baneling": (397, 202, 38, 7, 100), "bane_vs_bane": (984, 336, 30, 24, 200),
    "2c_vs_64zg": (342, 332, 70, 2, 400), "10gen_terran": (290, 162, 16, 10, 200),
    "10gen_protoss": (310, 182, 16, 10, 200), "10gen_zerg": (290, 162, 16, 10, 200),
}  # fmt: skip
STOP, EAST = 1, 4


def stopping(masks, chance):
    return masks.argmax(-1)


@pytest.mark.parametrize("name", sorted({*SIZES, *SCENARIOS}))
def test_each_scenario_has_smac_s_sizes_and_comes_to_a_fight(name):
    env = SmacEnv(name)
    assert tuple(env.get_env_info().values()) == SIZES[name]
    shown = episode(env, 1, aggressive if name != "2s_vs_1sc" else northwards)
    assert shown[-1][4]["dead_allies"] + shown[-1][4]["dead_enemies"] > 0
    assert all(abs(step[0]).max() <= 1 and np.isfinite(step[1]).all() for step in shown)


def northwards(masks, chance):
    return random_actions(masks * np.r_[1, 1, 9, 1, 1, 1, 9], chance)


@pytest.mark.parametrize("name", ["3m", "MMM", "protoss_5_vs_5"])
@pytest.mark.filterwarnings("ignore::UserWarning")  # advice against SMAC's own form
def test_pettingzoo_s_own_tests_pass(name):
    parallel_api_test(pickle.loads(pickle.dumps(parallel_env(name))), 300)
    parallel_seed_test(lambda: parallel_env(name))
    api_test(parallel_to_aec(parallel_env(name)), 100)
    seed_test(lambda: parallel_to_aec(parallel_env(name)), 50)
    state_test(parallel_to_aec(parallel_env(name)), parallel_env(name))


def test_pettingzoo_s_view_is_smac_s_without_the_first_action():
    env, smac, chance = parallel_env("2s3z"), SmacEnv("2s3z"), np.random.default_rng(1)
    seen, observations = env.reset(3)[0], smac.reset(3)[0]
    assert env.agents == ["stalker_0", "stalker_1", "zealot_0", "zealot_1", "zealot_2"]
    while env.agents:
        actions, masks = aggressive(smac.get_avail_actions(), chance), smac.get_avail_actions()
        numbers = {agent: env.possible_agents.index(agent) for agent in env.agents}
        assert [*numbers.values()] == np.flatnonzero(masks[:, STOP]).tolist()
        for agent, number in numbers.items():
            assert (seen[agent]["observation"] == observations[number]).all()
            assert (seen[agent]["action_mask"] == masks[number, 1:]).all()
        seen, rewards, *_ = env.step({agent: actions[n] - 1 for agent, n in numbers.items()})
        observations, reward, is_over, *_ = smac.step(actions)
        assert rewards == dict.fromkeys(numbers, reward)
    assert is_over


def test_an_observation_says_where_the_others_are():
    env = SmacEnv("2m_vs_1z")
    west, _ = env.reset(1)[0]
    # The zealot is at (16, 19), and the marines at (13, 12) and (19, 12).
    zealot, marine = [0, 58**0.5 / 9, 3 / 9, 7 / 9, 1, 1], [1, 6 / 9, 6 / 9, 0, 1]
    assert west == pytest.approx([1, 1, 1, 1, *zealot, *marine, 1])
    units = [1, 0, -3 / 32, -4 / 32, 1, 0, 3 / 32, -4 / 32, 1, 0, 3 / 32, 1]
    assert env.get_state() == pytest.approx([*units, *[0] * 14])
    env.step([STOP, EAST])
    assert np.flatnonzero(env.get_state()[-14:]).tolist() == [STOP, 7 + EAST]


def test_a_seed_decides_the_episodes_whatever_came_before():
    env = SmacEnv("10gen_zerg")
    first, other = episode(env, 5), episode(env, 6)
    np.testing.assert_equal(episode(env, 5), first)
    np.testing.assert_equal(episode(SmacEnv("10gen_zerg"), 6), other)
    assert (first[0][1] != other[0][1]).any()
    assert (env.reset()[0] != env.reset()[0]).any()


def test_allies_fight_only_when_told_and_a_win_sums_to_twenty():
    *steps, last = episode(SmacEnv("3m"), 1, stopping)
    assert last[4] == {"battle_won": False, "dead_allies": 3, "dead_enemies": 0}
    assert not any(step[3] for step in steps[1:])
    env = SmacEnv("3m", heuristic_ai=True)
    won = next(shown for seed in range(9) if (shown := episode(env, seed))[-1][4]["battle_won"])
    assert sum(step[3] for step in won[1:]) == pytest.approx(20)


@pytest.mark.parametrize(
    ("options", "total"),
    [
        ({"reward_sparse": True}, -1),
        ({"reward_only_positive": False, "reward_scale": False}, -(3 * 45 + 3 * 10) / 2),
        ({"reward_defeat": -365}, -20),
    ],
)
def test_a_defeat_is_rewarded_as_asked(options, total):
    shown = episode(SmacEnv("3m", **options), 1, stopping)
    assert sum(step[3] for step in shown[1:]) == pytest.approx(total)


def test_the_limit_is_in_game_time_and_truncates_if_asked():
    assert len(episode(SmacEnv("2s_vs_1sc", step_mul=80), 1, stopping)) == 1 + 30
    env = SmacEnv("3m", episode_limit=1, continuing_episode=True)
    env.reset()
    assert env.step([STOP] * 3)[2:4] == (False, True)
    assert env.get_stats()["timeouts"] == 1


def test_random_units_follow_smacv2():
    env, types, surrounded = SmacEnv("terran_5_vs_7", seed=1), [], 0
    roles = env._field.battle.roles[:3]
    assert [*zip(roles.sight, roles.range, strict=True)] == [(9, 5), (10, 6), (11, 4)]
    for _ in range(300):
        env.reset()
        own, enemy = env.get_state()[:35].reshape(5, 7), env.get_state()[35:77].reshape(7, 6)
        assert (own[:, 4:].sum(0) <= enemy[:, 3:].sum(0)).all()
        types += [own[:, 4:].mean(0)]
        surrounded += abs(own[:, 2:4]).max() < 0.1
    assert np.mean(types, 0) == pytest.approx([0.45, 0.45, 0.1], abs=0.04)
    assert 120 < surrounded < 180


@pytest.mark.parametrize("name", ["zerg_20_vs_23", "terran_5_vs_1"])
def test_every_start_has_whole_armies_that_can_fight(name):
    env = SmacEnv(name, seed=1)
    for _ in range(300):
        env.reset()
        assert env.get_avail_actions()[:, STOP].all()
        _, _, is_over, _, info = env.step([STOP] * env.n_agents)
        assert not is_over or info["dead_enemies"] + info["dead_allies"]


def test_the_first_of_many_is_as_one_alone_and_no_two_are_alike():
    battles, env, chance = VectorEnv("3m", 3), SmacEnv("3m", 10), np.random.default_rng(1)
    starts = np.r_[battles.reset(11).states, battles.reset(10).states]
    assert len(np.unique(starts, axis=0)) == 6
    step, _ = battles.reset(10), env.reset()
    for _ in range(100):
        actions = aggressive(step.masks, chance)
        step = battles.step(actions)
        _, reward, is_over, _, info = env.step(actions[0])
        assert step.rewards[0] == pytest.approx(reward)
        assert (step.ended[0], step.won[0]) == (is_over, info["battle_won"])
        if is_over:
            env.reset()
        assert (step.observations[0] == env.get_obs()).all()
        assert (step.states[0] == env.get_state()).all()
    assert env.get_stats()["battles_game"] > 2
    battles.close()
    with pytest.raises(LearningError, match="closed"):
        battles.step(actions)


def test_an_opponent_sees_the_battle_as_the_learner_does():
    def rule(observations, masks):
        return np.where(
            masks[..., 6:].any(-1), 6 + masks[..., 6:].argmax(-1), masks[..., EAST] * EAST
        )

    battles, won, lost = VectorEnv("3m", 16, rule), 0, 0
    step = battles.reset(1)
    for _ in range(200):
        step = battles.step(rule(step.observations, step.masks))
        won, lost = won + step.won.sum(), lost + step.lost.sum()
    assert min(won, lost) > 0.3 * (won + lost) > 20


def test_a_user_s_scenario_is_an_environment(tmp_path):
    (path := tmp_path / "raid.toml").write_text(
        """
        map = "Empty128"
        minutes = 1
        enemy_attacks = true
        units = [
          { type = "marine", count = 6, ahead = 20 },
          { type = "zergling", side = "enemy", count = 2, ahead = 35 },
        ]
        """
    )
    assert episode(SmacEnv(path), 1, stopping)[-1][4]["battle_won"]  # they are not passive here
    path.write_text(path.read_text().replace("zergling", "darkTemplar"))
    with pytest.raises(UserError, match="no learner could see an enemy darkTemplar"):
        SmacEnv(path)
    path.write_text('against = "hard"\n' + path.read_text())
    with pytest.raises(UserError, match="toml:1: error: an environment has no such opponent"):
        SmacEnv(path)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: SmacEnv("5m_v_6m"), "Did you mean 5m_vs_6m"),
        (lambda: parallel_env("nothing/like.it"), "neither a scenario's name nor a file. Give one"),
        (lambda: SmacEnv("3m", stepmul=4), "no option stepmul. Did you mean step_mul"),
        (lambda: SmacEnv("3m", step_mul=0), "step_mul is from 1"),
        (lambda: SmacEnv("3m", obs_last_action=True), "obs_last_action cannot be True"),
        (lambda: SmacEnv("3m", n_units=5), "3m has no random units"),
        (lambda: SmacEnv("zerg_500_vs_5"), "from 1 to 128 units"),
        (lambda: SmacEnv("3m", map="Acropolis"), "map= goes with game="),
        (lambda: SmacEnv("3m", game="sc2"), "cannot load the drawn terrain of 3m"),
        (lambda: SmacEnv("3m").step([1, 1, 1]), "no episode yet"),
        (lambda: SmacEnv("3m").get_obs(), "no episode yet"),
        (lambda: parallel_env("3m").step({}), "no episode yet"),
        (lambda: VectorEnv("3m", 2).step([]), "no episodes yet"),
        (lambda: VectorEnv("3m", 0), "cannot be 0"),
        (lambda: VectorEnv("5m_vs_6m", 2, print), "needs like armies"),
    ],
)
def test_a_mistake_is_named(make, message):
    with pytest.raises(LearningError, match=message):
        make()


def test_a_refused_step_changes_nothing():
    env = SmacEnv("3m")

    def slipping(masks, chance):
        for actions, message in [
            ([1, 1, 9], "cannot take action"),
            ([1, 1, -1], "cannot take action"),
            ([1, 1], r"in the shape \(3,\)"),
            ([1.0, 1.0, 1.0], "whole numbers"),
        ]:
            with pytest.raises(LearningError, match=message):
                env.step(actions)
        return random_actions(masks, chance)

    np.testing.assert_equal(episode(env, 1, slipping), episode(SmacEnv("3m"), 1))
    with pytest.raises(LearningError, match="The episode is over: call reset"):
        env.step([0, 0, 0])
    env.reset()
    with pytest.raises(LearningError, match=r"Agent 1 cannot take action 7 now.* 5 \(west\)\.$"):
        env.step([1, 7, 1])


def test_pettingzoo_and_many_at_once_name_the_agent_at_fault():
    env, battles = parallel_env("3m"), VectorEnv("3m", 2)
    env.reset()
    with pytest.raises(LearningError, match=r"marine_0 cannot take action 5 now.* 0 \(stop\)"):
        env.step(dict.fromkeys(env.agents, 5))
    with pytest.raises(LearningError, match="marine_0 needs a whole number"):
        env.step(dict.fromkeys(env.agents, 1.0))
    with pytest.raises(LearningError, match="marine_1 is alive"):
        env.step({"marine_0": 0})
    while env.agents:
        env.step(dict.fromkeys(env.agents, 0))
    with pytest.raises(LearningError, match="The episode is over"):
        env.step({})
    battles.reset()
    with pytest.raises(LearningError, match="Agent 2 of battle 1 cannot take action 0"):
        battles.step([[1, 1, 1], [1, 1, 0]])


def test_it_renders_and_saves_an_episode(tmp_path):
    env = SmacEnv("3m", replay_dir=str(tmp_path))
    env.reset(1)
    west, east = zip(*((row[:32], row[32:]) for row in env.render("ansi").split("\n")), strict=True)
    assert ("M" in "".join(west), "m" in "".join(east), "m" in "".join(west)) == (True, True, False)
    assert env.render("rgb_array").shape == (512, 512, 3)
    shown = episode(env, 1)
    with Image.open(env.save_replay()) as film:
        assert len(shown) / 2 < film.n_frames <= len(shown)
    assert (env.get_state() == shown[-1][1]).all()


@pytest.mark.parametrize("steps", [30_000, pytest.param(10**6, marks=pytest.mark.slow)])
def test_memory_stays_flat(steps):
    env, chance, sizes = SmacEnv("3m"), np.random.default_rng(1), []
    env.reset(1)
    for count in 3000, steps:
        for _ in range(count):
            if env.step(random_actions(env.get_avail_actions(), chance))[2]:
                env.reset()
        sizes.append(psutil.Process().memory_info().rss)
    assert sizes[1] - sizes[0] < 2**20
