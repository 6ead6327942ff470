"""Shows each agent of each battle to Stable-Baselines3 as one environment."""

from collections.abc import Callable
from typing import Any

import numpy as np
from gymnasium import spaces
from stable_baselines3.common.vec_env import VecEnv

from sc2eis.learning import Step, VectorEnv


class SharedAgents(VecEnv):
    """The dead stay until their battle ends, so that they share in what they died for."""

    def __init__(self, battles: VectorEnv, on_step: Callable[[Step], None]) -> None:
        self._battles, self._on_step = battles, on_step
        observations = spaces.Box(-1, 1, (battles.obs_size,), np.float32)
        agents = battles.count * battles.n_agents
        super().__init__(agents, observations, spaces.Discrete(battles.n_actions))

    def reset(self) -> np.ndarray:
        self._step = self._battles.reset(self._seeds[0])
        return self._step.observations.reshape(self.num_envs, -1)

    def step_async(self, actions: np.ndarray) -> None:
        self._step = self._battles.step(actions.reshape(self._battles.count, -1))
        self._on_step(self._step)

    def step_wait(self) -> Any:
        step, agents = self._step, self._battles.n_agents
        observations, infos = step.observations.reshape(self.num_envs, -1), [{}] * self.num_envs
        return observations, step.rewards.repeat(agents), step.ended.repeat(agents), infos

    def env_method(self, method_name: str, *arguments: Any, **options: Any) -> Any:
        assert method_name == "action_masks"
        return self._step.masks.reshape(self.num_envs, -1)

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        return [None] * self.num_envs

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        raise AttributeError(attr_name)

    def env_is_wrapped(self, wrapper_class: type, indices: Any = None) -> list[bool]:
        return [False] * self.num_envs

    def close(self) -> None:
        self._battles.close()
