"""Playing environments at random."""

import numpy as np


def random_actions(masks, chance):
    return (chance.random(masks.shape) * masks).argmax(-1)


def episode(env, seed=None, choose=random_actions):
    """All that each step has shown, as a list for each."""
    chance = np.random.default_rng(seed)
    observations, _ = env.reset(seed)
    shown, is_over = [[observations, env.get_state(), env.get_avail_actions()]], False
    while not is_over:
        observations, reward, is_over, _, info = env.step(choose(shown[-1][2], chance))
        shown.append([observations, env.get_state(), env.get_avail_actions(), reward, info])
    return shown


def aggressive(masks, chance):
    """Mostly attacks if it can, and walks east, so that fights are close."""
    weights = np.r_[1, 1, 1, 1, 3, 1, [6] * (masks.shape[-1] - 6)]
    return random_actions(masks * weights, chance)
