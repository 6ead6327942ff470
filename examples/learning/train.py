"""Trains one network for all agents with Stable-Baselines3's masked PPO, and plots how it does.

Install `sc2eis[training]`, and run `python train.py 3m`. It writes 3m.policy and 3m.png.
"""

import argparse
from pathlib import Path
from typing import Any

import numpy as np
import torch
from matplotlib.figure import Figure
from past_versions import PastVersions
from sb3_contrib import MaskablePPO
from shared_agents import SharedAgents
from stable_baselines3.common.utils import ConstantSchedule
from tqdm import tqdm

from sc2eis.errors import exit_on_fault
from sc2eis.learning import Policy, VectorEnv

BATTLES, ROLLOUT = 32, 64  # at once, and steps of each between updates
ROUNDS = 20  # of training, each with a test after it
LEARNING_RATE, ENTROPY = 2e-3, 0.01
TEST_EPISODES, FINAL_EPISODES = 128, 1024


def policy_of(model: MaskablePPO, battles: VectorEnv) -> Policy:
    layers = [*model.policy.mlp_extractor.policy_net, model.policy.action_net]
    dense = [layer for layer in layers if isinstance(layer, torch.nn.Linear)]
    return Policy(battles.layout, [(each.weight.tolist(), each.bias.tolist()) for each in dense])


def win_rate(battles: VectorEnv, choose: Any, episodes: int, seed: int) -> float:
    """Each battle plays as many, or those that end soonest would count for more."""
    step, left, wins = battles.reset(seed), np.full(battles.count, episodes // battles.count), 0
    while left.any():
        step = battles.step(choose(step.observations, step.masks))
        wins += step.won[left > 0].sum()
        left -= step.ended & (left > 0)
    return wins / episodes


def plot(rates: dict[int, float], heuristic: float, title: str, path: Path) -> None:
    axes = (figure := Figure(figsize=(6, 3.5), layout="tight")).subplots()
    axes.plot([*rates], [100 * rate for rate in rates.values()], marker=".", label="Policy")
    axes.axhline(100 * heuristic, color="grey", linestyle="--", label="SMAC's heuristic")
    axes.set(title=title, xlabel="Steps", ylabel="Battles won (%)", ylim=(-2, 102))
    axes.legend()
    figure.savefig(path)


def train(scenario: str, steps: int, seed: int, self_play: bool, out: Path) -> None:
    torch.set_num_threads(1)  # more only slow so small a network down
    torch.distributions.Distribution.set_default_validate_args(False)
    past = PastVersions(BATTLES, seed) if self_play else None
    battles, tests = VectorEnv(scenario, BATTLES, past), VectorEnv(scenario, BATTLES)
    agents = SharedAgents(battles, past.note if past else lambda step: None)
    batch = agents.num_envs * ROLLOUT // 8
    model = MaskablePPO(
        "MlpPolicy", agents, n_steps=ROLLOUT, batch_size=batch, n_epochs=4, seed=seed, device="cpu"
    )
    updates = max(1, steps // (ROUNDS * BATTLES * ROLLOUT))  # in a round
    per_round, tested = updates * BATTLES * ROLLOUT, 10**6 + seed  # no seed of the training's
    best = policy = policy_of(model, battles)
    rates = {0: win_rate(tests, policy, TEST_EPISODES, tested)}
    with tqdm(total=ROUNDS * per_round, unit="step", unit_scale=True) as bar:
        for done in range(ROUNDS):
            left = 1 - done / ROUNDS  # steps and exploration shrink as it goes
            model.lr_schedule, model.ent_coef = (
                ConstantSchedule(LEARNING_RATE * left),
                ENTROPY * left,
            )
            if past:
                past.add(policy)
            model.learn(per_round * battles.n_agents, reset_num_timesteps=False)
            policy = policy_of(model, battles)
            bar.update(per_round)
            rate = rates[bar.n] = win_rate(tests, policy, TEST_EPISODES, tested)
            best = policy if rate == max(rates.values()) else best
            bar.set_postfix(won=f"{rate:.0%}")
    best.save(saved := out.with_name(f"{out.name}.policy"))
    final = win_rate(tests, best, FINAL_EPISODES, 2 * tested)  # and none by which it was chosen
    scripted = VectorEnv(scenario, BATTLES, heuristic_ai=True)
    heuristic = win_rate(scripted, lambda _, masks: masks.argmax(-1), FINAL_EPISODES, 2 * tested)
    plot(rates, heuristic, battles.scenario.name, saved.with_suffix(".png"))
    print(
        f"{saved} wins {final:.0%}: it began at {rates[0]:.0%}, the heuristic wins {heuristic:.0%}"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenario", nargs="?", default="3m", help="a name of SMAC's, or a file")
    parser.add_argument("--steps", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--self-play", action="store_true", help="train against past versions")
    parser.add_argument("--out", type=Path, help="the files' path, without a suffix")
    given = parser.parse_args()
    out = given.out or Path(Path(given.scenario).stem)
    out.parent.mkdir(parents=True, exist_ok=True)
    with exit_on_fault():
        train(given.scenario, given.steps, given.seed, given.self_play, out)
