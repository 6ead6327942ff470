"""SMAC's and SMACv2's own code, given our units, says what we say.

They are not on PyPI, so these skip unless clones of them are on PYTHONPATH.
"""

import sys
from types import SimpleNamespace
from unittest.mock import MagicMock

import numpy as np
import pytest
from learners import aggressive

from sc2eis.arena.data.arrays import type_id
from sc2eis.learning import SCENARIOS, SmacEnv
from sc2eis.ontology.techtree import shipped_type

LAUNCHERS = ["absl", "pysc2", "pysc2.lib", "pysc2.lib.units", "pysc2.maps", "pygame"]
FIGURES = "health", "health_max", "shield", "shield_max", "energy"
FIRST_ID = 2000  # of the map's own types


@pytest.fixture
def original(monkeypatch):
    for name in LAUNCHERS:
        monkeypatch.setitem(sys.modules, name, MagicMock(lib=SimpleNamespace(Map=object)))
    units = sys.modules["pysc2.lib.units"]
    for atom in [
        "marine",
        "marauder",
        "medivac",
        "stalker",
        "zealot",
        "colossus",
        "zergling",
        "hydralisk",
        "baneling",
    ]:
        unit = shipped_type(atom)
        setattr(getattr(units, unit.race.title()), unit.name, type_id(unit.name))

    def make(name, ours):
        if not name.startswith("10gen"):
            env = pytest.importorskip("smac.env").StarCraft2Env(map_name=name)
            env._init_ally_unit_types(FIRST_ID)
            return env
        teams = {"team_gen": {"n_units": 10, "n_enemies": 10, "observe": True}}
        module = pytest.importorskip("smacv2.env.starcraft2.starcraft2")
        env = module.StarCraft2Env(
            map_name=name, capability_config=teams, obs_own_pos=True, use_unit_ranges=True
        )
        for number, atom in enumerate(sorted(ours.layout.ally_types)):
            setattr(env, f"{atom}_id", FIRST_ID + number)
        env.enemy_tags, env.obs_enemies = [0] * 10, np.ones((10, 10))
        return env

    return make


def units_of(env, side):
    army, types = getattr(env._field.battle, side), env.layout.types

    def unit(fighter):
        atom = types[fighter.role]
        is_own = side == "allies"
        return SimpleNamespace(
            unit_type=FIRST_ID + sorted(env.layout.ally_types).index(atom)
            if is_own
            else type_id(shipped_type(atom).name),
            pos=SimpleNamespace(x=float(fighter.position.real), y=float(fighter.position.imag)),
            weapon_cooldown=float(fighter.cooldown),
            **{name: float(fighter[name]) for name in FIGURES},
        )

    return dict(enumerate(map(unit, army.fighters[: army.count])))


def swap_enemy_types(theirs, observations, state):
    """With stalkers and zealots alone, SMAC's two bits are the other way round for the enemy."""
    _, width = theirs.get_obs_enemy_feats_size()
    rows = observations[:, 4:][:, : theirs.n_enemies * width].reshape(len(observations), -1, width)
    rows[..., -2:] = rows[..., :-3:-1].copy()
    rows = state[theirs.n_agents * 7 :][: theirs.n_enemies * 6].reshape(-1, 6)
    rows[..., -2:] = rows[..., :-3:-1].copy()


@pytest.mark.parametrize("name", SCENARIOS)
def test_observations_states_masks_and_rewards_are_the_same(name, original):
    ours, chance = SmacEnv(name), np.random.default_rng(1)
    theirs = original(name, ours)
    assert ours.get_env_info().items() <= theirs.get_env_info().items()
    ours.reset(1)
    theirs.unit_max_shield = lambda unit: unit.shield_max  # its colossus is an older patch's
    theirs.map_x = theirs.map_y = theirs.max_distance_x = theirs.max_distance_y = 32
    theirs.pathing_grid = ours._field.battle.blocked.T == 0
    theirs.agents, theirs.enemies = units_of(ours, "allies"), units_of(ours, "enemies")
    most = theirs.max_reward + sum(unit.health + unit.shield for unit in theirs.enemies.values())
    is_over = False
    while not is_over:
        actions = aggressive(ours.get_avail_actions(), chance)
        observations, reward, is_over, _, info = ours.step(actions)
        theirs.previous_ally_units, theirs.previous_enemy_units = theirs.agents, theirs.enemies
        theirs.agents, theirs.enemies = units_of(ours, "allies"), units_of(ours, "enemies")
        theirs.last_action, state = np.eye(ours.n_actions)[actions], ours.get_state()
        if theirs.map_type == "stalkers_and_zealots":
            swap_enemy_types(theirs, observations, state)
        assert ours.get_avail_actions().tolist() == np.array(theirs.get_avail_actions()).tolist()
        np.testing.assert_allclose(observations, theirs.get_obs(), atol=1e-5)
        np.testing.assert_allclose(state, theirs.get_state(), atol=1e-5)
        earned = theirs.reward_battle() + 200 * info["battle_won"]
        assert reward == pytest.approx(earned * 20 / most, abs=1e-5)
