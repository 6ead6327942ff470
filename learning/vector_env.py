"""Many battles that step at once."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ..arena.battles.battle import LOST, OUT_OF_TIME, WON
from .episodes import CLOSED, Episodes, choose
from .errors import LearningError
from .scenarios import Name

Opponent = Callable[[np.ndarray, np.ndarray], Any]  # from observations and masks to actions


class Step(NamedTuple):
    """Each has a row for each battle. One that has ended shows the start of its next episode."""

    observations: np.ndarray  # by battle, agent and feature
    states: np.ndarray
    masks: np.ndarray  # by battle, agent and action
    rewards: np.ndarray
    ended: np.ndarray
    won: np.ndarray
    lost: np.ndarray
    out_of_time: np.ndarray


class VectorEnv:
    """An `opponent` plays the enemy's units, and sees the map turned half round."""

    def __init__(
        self, name: Name, count: int, opponent: Opponent | None = None, **options: Any
    ) -> None:
        if not (isinstance(count, int | np.integer) and count > 0):
            raise LearningError(f"The number of battles cannot be {count!r}.")
        self._episodes = episodes = Episodes(name, count, options, opponent is not None)
        self.scenario, self.layout, self.count = episodes.scenario, episodes.layout, count
        _, self.n_agents, self.obs_size = episodes.views.observations.shape
        self.n_actions, self.episode_limit = self.layout.action_count, episodes.limit
        self._opponent, self._has_begun = opponent, False

    def reset(self, seed: int | None = None) -> Step:
        self._episodes.seed(seed)
        for number in range(self.count):
            self._episodes.begin(number)
        self._has_begun = True
        return self._conclude()

    def step(self, actions: Any) -> Step:
        """No battle moves unless all of the actions are allowed."""
        episodes = self._episodes
        if episodes.is_closed:
            raise LearningError(CLOSED)
        if not self._has_begun:
            raise LearningError("There are no episodes yet: call reset() first.")
        choose(actions, episodes.views.actions, episodes.battles)
        if self._opponent and (theirs := episodes.opponent_views):
            replies = self._opponent(theirs.observations.copy(), theirs.masks.copy())
            choose(replies, theirs.actions, episodes.opponents)
        for field in episodes.fields:
            field.step()
        return self._conclude()

    def close(self) -> None:
        self._episodes.close()

    def _conclude(self) -> Step:
        views = self._episodes.views
        rewards, endings = views.rewards.astype(np.float32), views.endings.copy()
        for number in np.flatnonzero(endings).tolist():
            self._episodes.begin(number)
        return Step(
            observations=views.observations.copy(),
            states=views.states.copy(),
            masks=views.masks.copy(),
            rewards=rewards,
            ended=endings > 0,
            won=endings == WON,
            lost=endings == LOST,
            out_of_time=endings == OUT_OF_TIME,
        )
