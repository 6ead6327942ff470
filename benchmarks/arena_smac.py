"""Plays SMAC's heuristic on the arena, beside its published win rates on the real game.

Run as `python benchmarks/arena_smac.py [EPISODES]`.
"""

import sys

from sc2eis.learning import SmacEnv

# The percentage won (Rashid et al., JMLR 2020).
PUBLISHED = {
    "2s3z": 90, "3s5z": 42, "10m_vs_11m": 12, "5m_vs_6m": 0, "27m_vs_30m": 0, "3s_vs_5z": 0,
    "3s5z_vs_3s6z": 0, "2s_vs_1sc": 0, "6h_vs_8z": 0,
}  # fmt: skip


def win_rate(name: str, episodes: int) -> float:
    env = SmacEnv(name, seed=1, heuristic_ai=True)
    for _ in range(episodes):
        env.reset()
        while not env.step([0] * env.n_agents)[2]:
            pass
    return env.get_stats()["win_rate"]


def main(episodes: int) -> None:
    print("| Scenario | Arena | Real game |\n|---|---|---|")
    for name, published in PUBLISHED.items():
        print(f"| `{name}` | {100 * win_rate(name, episodes):.0f} | {published} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
