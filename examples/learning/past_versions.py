"""The opponent in self-play: each episode's is a past version, chosen as a league chooses."""

import numpy as np

from sc2eis.competition.ratings import priority
from sc2eis.learning import Policy, Step


class PastVersions:
    def __init__(self, battles: int, seed: int) -> None:
        self._versions: list[Policy] = []
        self._lost: list[float] = []  # to each
        self._games: list[int] = []
        self._playing, self._chance = np.zeros(battles, int), np.random.default_rng(seed)

    def add(self, policy: Policy) -> None:
        self._versions.append(policy)
        self._lost.append(0)
        self._games.append(0)

    def __call__(self, observations: np.ndarray, masks: np.ndarray) -> np.ndarray:
        actions = np.zeros(masks.shape[:2], int)
        for version in np.unique(self._playing):
            own = self._playing == version
            actions[own] = self._versions[version](observations[own], masks[own])
        return actions

    def note(self, step: Step) -> None:
        """Meets each once, and then mostly those that it loses to. A draw is half a loss."""
        for battle in np.flatnonzero(step.ended):
            version = self._playing[battle]
            self._lost[version] += (1 + step.lost[battle] - int(step.won[battle])) / 2
            self._games[version] += 1
            weights = np.array([*map(priority, self._lost, self._games)])
            pick = self._chance.choice(len(weights), p=weights / weights.sum())
            self._playing[battle] = self._games.index(0) if 0 in self._games else pick
