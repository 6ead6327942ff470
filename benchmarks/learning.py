"""Steps a second of the learning environments, beside SMAX and SMAClite.

Each plays random allowed actions and makes observations, the state and masks, with resets, on one
core. All wait in processes of their own, and take turns. Compiling is left out.

Run as `python benchmarks/learning.py --peers PYTHON`, where PYTHON has jaxmarl and smaclite.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import numpy as np

Stepper = Callable[[], object]
CASES = [("3m", 1), ("27m_vs_30m", 1), ("3m", 64), ("27m_vs_30m", 64)]
MARINES = {"3m": (3, 3), "27m_vs_30m": (27, 30)}
CHANCE = np.random.default_rng(1)


def random_actions(masks: np.ndarray) -> np.ndarray:
    return (CHANCE.random(masks.shape) * masks).argmax(-1)


def sc2eis(name: str, count: int) -> Stepper:
    from sc2eis.learning import SmacEnv, VectorEnv

    if count > 1:
        battles = VectorEnv(name, count)
        last = [battles.reset(1)]
        return lambda: last.append(battles.step(random_actions(last.pop().masks)))
    env = SmacEnv(name)
    env.reset(1)

    def step() -> None:
        is_over = env.step(random_actions(env.get_avail_actions()))[2]
        env.get_state()
        if is_over:
            env.reset()

    return step


def pettingzoo(name: str, count: int) -> Stepper:
    from sc2eis.learning import parallel_env

    env = parallel_env(name)
    last = [env.reset(1)[0]]

    def step() -> None:
        seen = last.pop()
        actions = random_actions(np.array([seen[agent]["action_mask"] for agent in env.agents]))
        seen = env.step(dict(zip(env.agents, actions.tolist(), strict=True)))[0]
        env.state()
        last.append(seen if env.agents else env.reset()[0])

    return step


def smax(name: str, count: int) -> Stepper:
    """The choice of actions is compiled with the step, which is faster than calling for each."""
    import jax
    from jaxmarl import make
    from jaxmarl.environments.smax import map_name_to_scenario

    env = make("HeuristicEnemySMAX", scenario=map_name_to_scenario(name))

    def one(key: object, state: object) -> tuple[object, ...]:
        key, choosing, stepping = jax.random.split(key, 3)
        allowed = env.get_avail_actions(state)
        masks = jax.numpy.stack([allowed[agent] for agent in env.agents])
        actions = jax.random.categorical(choosing, jax.numpy.log(masks))
        by_agent = dict(zip(env.agents, actions, strict=True))
        seen, state, rewards, ends, _ = env.step(stepping, state, by_agent)
        observations = jax.numpy.stack([seen[agent] for agent in env.agents])
        reward = rewards[env.agents[0]]
        return key, state, observations, seen["world_state"], masks, reward, ends["__all__"]

    key, reset, advance = jax.random.PRNGKey(1), env.reset, one
    if count > 1:
        key, reset, advance = jax.random.split(key, count), jax.vmap(reset), jax.vmap(one)
    advance, carried = jax.jit(advance), [key, reset(key)[1]]

    def step() -> None:
        carried[0], carried[1], *shown = advance(*carried)
        jax.block_until_ready(shown)

    return step


def smaclite(name: str, count: int) -> Stepper:
    import gymnasium
    import smaclite  # noqa: F401

    (allies, enemies), path = MARINES[name], Path(tempfile.mkdtemp(), "map.json")
    groups = [
        {"x": x, "y": 16, "faction": side, "units": {"MARINE": number}}
        for x, side, number in ((9, "ALLY", allies), (23, "ENEMY", enemies))
    ]
    terms = {"name": name, "num_allied_units": allies, "num_enemy_units": enemies}
    terms |= {"groups": groups, "attack_point": [9, 16], "terrain_preset": "SIMPLE"}
    terms |= {"num_unit_types": 0, "ally_has_shields": False, "enemy_has_shields": False}
    path.write_text(json.dumps(terms))
    env = gymnasium.make("smaclite/custom-v0", map_file=str(path)).unwrapped
    env.reset()

    def step() -> None:
        is_over = env.step(random_actions(np.array(env.get_avail_actions())).tolist())[2]  # pyright: ignore[reportAttributeAccessIssue]
        env.get_state()  # pyright: ignore[reportAttributeAccessIssue]
        if is_over:
            env.reset()

    return step


PLAYERS = {each.__name__: each for each in (sc2eis, pettingzoo, smax, smaclite)}
BATCHED, OURS = ("sc2eis", "smax"), ("sc2eis", "pettingzoo")


def work(player: str, name: str, count: int) -> None:
    """For each line of its input, plays that many seconds and prints its rate."""
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    step = PLAYERS[player](name, count)
    for _ in range(3):
        step()
    for line in sys.stdin:
        start, steps = time.perf_counter(), 0
        while (seconds := time.perf_counter() - start) < float(line):
            step()
            steps += count
        print("rate", steps / seconds, flush=True)


def measure(worker: subprocess.Popen[str], seconds: float) -> float:
    assert worker.stdin
    assert worker.stdout
    print(seconds, file=worker.stdin, flush=True)
    return next(float(line.split()[1]) for line in worker.stdout if line.startswith("rate"))


def compare(peers: str, rounds: int, seconds: float) -> None:
    print("| Scenario | At once | sc2eis | Its PettingZoo | SMAX | SMAClite | sc2eis over SMAX |")
    print("|---" * 7 + "|")
    for name, count in CASES:
        workers = {
            player: subprocess.Popen(
                [sys.executable if player in OURS else peers, __file__, player, name, str(count)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
            )
            for player in (BATCHED if count > 1 else PLAYERS)
        }
        for worker in workers.values():
            measure(worker, 0.1)
        rates = [{p: measure(w, seconds) for p, w in workers.items()} for _ in range(rounds)]
        for worker in workers.values():
            worker.communicate()
        cells = [f"{median(r[p] for r in rates):,.0f}" if p in workers else "" for p in PLAYERS]
        ratio = median(each["sc2eis"] / each["smax"] for each in rates)
        print(f"| `{name}` | {count} | {' | '.join(cells)} | {ratio:.1f} |", flush=True)


if __name__ == "__main__":
    if sys.argv[1:2] and sys.argv[1] in PLAYERS:
        work(sys.argv[1], sys.argv[2], int(sys.argv[3]))
    else:
        parser = argparse.ArgumentParser(description=__doc__)
        parser.add_argument("--peers", default=sys.executable, metavar="PYTHON")
        parser.add_argument("--rounds", type=int, default=5)
        parser.add_argument("--seconds", type=float, default=1)
        compare(**vars(parser.parse_args()))
