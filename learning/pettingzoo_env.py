"""One battle as a PettingZoo environment, in the form that SMAC gives its own."""

import operator
from collections import Counter
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from gymnasium.utils import EzPickle
from pettingzoo import ParallelEnv

from ..arena.battles.battle import NOTHING, STOP
from .episodes import masked
from .errors import LearningError
from .scenarios import Name
from .smac_env import RENDER_MODES, SmacEnv

Observation = dict[str, np.ndarray]


class MaskedDiscrete(spaces.Discrete):
    """Samples among the actions that are allowed now, unless it is told otherwise."""

    mask: np.ndarray | None = None

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        if probability is not None:
            return super().sample(mask, probability)
        return super().sample(self.mask if mask is None else mask)


class ParallelBattle(ParallelEnv, EzPickle):
    """The dead leave, so there is no action for doing nothing, and all others are one lower."""

    metadata: ClassVar = {"name": "sc2eis_v1", "render_modes": [*RENDER_MODES], "render_fps": 5}  # pyright: ignore[reportIncompatibleVariableOverride]

    def __init__(self, name: Name, render_mode: str | None = None, **options: Any) -> None:
        EzPickle.__init__(self, name, render_mode, **options)  # wrappers copy it to make many
        if render_mode not in (None, *RENDER_MODES):
            raise LearningError(f"render_mode is one of {', '.join(RENDER_MODES)}, or None.")
        self._env = env = SmacEnv(name, **{"continuing_episode": True} | options)
        self.scenario, self.layout, self.render_mode = env.scenario, env.layout, render_mode
        self.possible_agents, self.agents = self._names(), []
        self._numbers = {agent: number for number, agent in enumerate(self.possible_agents)}
        self.state_space = spaces.Box(-np.inf, np.inf, (env.get_state_size(),), np.float32)
        self.observation_spaces = {agent: self._observation_space() for agent in self._numbers}
        self._spaces = {agent: MaskedDiscrete(env.n_actions - STOP) for agent in self._numbers}
        self.action_spaces = dict(self._spaces)

    def observation_space(self, agent: str) -> spaces.Space:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: Any = None
    ) -> tuple[dict[str, Observation], dict[str, dict]]:
        observations, _ = self._env.reset(seed)
        self.agents = [*self.possible_agents]
        return self._by_agent(observations), {agent: {} for agent in self.agents}

    def step(self, actions: dict[str, Any]) -> tuple[dict, dict, dict, dict, dict]:
        agents, chosen = self.agents, [NOTHING] * len(self._numbers)
        for agent in agents:
            if agent not in actions:
                raise LearningError(f"{agent} is alive, and has been given no action.")
            try:
                action, mask = operator.index(actions[agent]), self._allowed[self._numbers[agent]]
            except TypeError:
                raise LearningError(
                    f"{agent} needs a whole number, not {actions[agent]!r}."
                ) from None
            if not (0 <= action < len(mask) and mask[action]):
                raise masked(agent, action, np.flatnonzero(mask).tolist(), STOP)
            chosen[self._numbers[agent]] = action + STOP
        observations, reward, is_over, is_cut, info = self._env.step(chosen)
        seen = self._by_agent(observations)
        terminated = {a: is_over or not self._allowed[self._numbers[a]][0] for a in agents}
        truncated = {agent: is_cut and not terminated[agent] for agent in agents}
        self.agents = [] if is_cut else [agent for agent in agents if not terminated[agent]]
        if self.render_mode == "human":
            self.render()
        infos = {agent: {**info} for agent in agents}
        return seen, dict.fromkeys(agents, reward), terminated, truncated, infos

    def state(self) -> np.ndarray:
        return self._env.get_state()

    def render(self) -> Any:
        return self._env.render(self.render_mode or "human")

    def close(self) -> None:
        self._env.close()

    def _by_agent(self, observations: np.ndarray) -> dict[str, Observation]:
        masks = self._env.get_avail_actions()[:, STOP:]
        self._allowed, seen = masks.tolist(), {}
        for agent in self.agents:
            number = self._numbers[agent]
            mask = self._spaces[agent].mask = masks[number]
            seen[agent] = {"observation": observations[number], "action_mask": mask}
        return seen

    def _names(self) -> list[str]:
        """Agents are in the order of their types, unless each episode draws those."""
        if self.scenario.random_units:
            return [f"unit_{number}" for number in range(self.layout.allies)]
        counts = Counter[str]()
        for units in self.scenario.units:
            counts[units.type] += units.count * (units.side == "own")
        return [f"{type_}_{n}" for type_ in self.layout.ally_types for n in range(counts[type_])]

    def _observation_space(self) -> spaces.Dict:
        features = spaces.Box(-1, 1, (self._env.get_obs_size(),), np.float32)
        mask = spaces.Box(0, 1, (self._env.n_actions - STOP,), np.int8)
        return spaces.Dict({"observation": features, "action_mask": mask})
