"""One battle, with the calls that EPyMARL makes."""

import time
from pathlib import Path
from typing import Any

import numpy as np

from ..arena.battles.battle import OUT_OF_TIME, WON
from .episodes import CLOSED, Episodes, choose
from .errors import LearningError
from .pictures import picture, text_picture
from .scenarios import Name

RENDER_MODES = ("human", "ansi", "rgb_array")
_NOT_BEGUN = "There is no episode yet: call reset() first."
_OVER = "The episode is over: call reset() for the next."


class SmacEnv:
    """What it returns is the caller's to keep. The options are in docs/learning.md."""

    def __init__(self, map_name: Name = "3m", seed: int | None = None, **options: Any) -> None:
        self._episodes = episodes = Episodes(map_name, 1, options)
        self.scenario, self.layout = episodes.scenario, episodes.layout
        self.n_agents, self.n_enemies = self.layout.allies, self.layout.enemies
        self.n_actions, self.episode_limit = self.layout.action_count, episodes.limit
        views = (view[0, ...] for view in episodes.views)
        self._observations, self._state, self._masks, self._actions, self._reward, self._ending = (
            views
        )
        (battle,), (self._field,) = episodes.battles, episodes.fields
        self._dead = battle.allies.field("dead"), battle.enemies.field("dead")
        self._obstacle, self._history = _NOT_BEGUN, []  # to a step, and the episode's actions
        self._games = self._wins = self._timeouts = 0
        self._seed: int | None = None
        self.seed(seed)

    def seed(self, seed: int | None = None) -> int | None:
        if seed is not None:
            self._seed = seed
            self._episodes.seed(seed)
        return self._seed

    def reset(self, seed: int | None = None, options: Any = None) -> tuple[np.ndarray, dict]:
        self.seed(seed)
        self._obstacle = _NOT_BEGUN
        self._episodes.begin(0)
        self._obstacle, self._history = "", []
        return self._observations.copy(), {}

    def step(self, actions: Any) -> tuple[np.ndarray, float, bool, bool, dict[str, Any]]:
        """As in SMAC, the limit terminates an episode, unless `continuing_episode` is set."""
        if self._obstacle:
            raise LearningError(self._obstacle)
        choose(actions, self._actions, self._episodes.battles)
        self._field.step()
        self._history.append(self._actions.tobytes())
        ending, (allies, enemies) = self._ending.item(), self._dead
        info = {
            "battle_won": ending == WON,
            "dead_allies": allies.item(),
            "dead_enemies": enemies.item(),
        }
        is_cut = False
        if ending:
            self._obstacle, self._games = _OVER, self._games + 1
            self._wins += ending == WON
            self._timeouts += ending == OUT_OF_TIME
            if is_cut := ending == OUT_OF_TIME and self._episodes.options.continuing_episode:
                info["episode_limit"] = True
        is_over = ending > 0 and not is_cut
        return self._observations.copy(), self._reward.item(), is_over, is_cut, info

    def get_obs(self) -> np.ndarray:
        return self._read(self._observations)

    def get_obs_agent(self, agent_id: int) -> np.ndarray:
        return self._read(self._observations[agent_id])

    def get_state(self) -> np.ndarray:
        return self._read(self._state)

    def get_avail_actions(self) -> np.ndarray:
        return self._read(self._masks)

    def get_avail_agent_actions(self, agent_id: int) -> np.ndarray:
        return self._read(self._masks[agent_id])

    def get_obs_size(self) -> int:
        return self._observations.shape[1]

    def get_state_size(self) -> int:
        return len(self._state)

    def get_total_actions(self) -> int:
        return self.n_actions

    def get_env_info(self) -> dict[str, int]:
        return {
            "state_shape": self.get_state_size(),
            "obs_shape": self.get_obs_size(),
            "n_actions": self.n_actions,
            "n_agents": self.n_agents,
            "episode_limit": self.episode_limit,
        }

    def get_stats(self) -> dict[str, float]:
        return {
            "battles_won": self._wins,
            "battles_game": self._games,
            "battles_draw": self._timeouts,
            "win_rate": self._wins / max(1, self._games),
            "timeouts": self._timeouts,
            "restarts": 0,
        }

    def render(self, mode: str = "human") -> str | np.ndarray | None:
        if mode not in RENDER_MODES:
            raise LearningError(f"{mode!r} is not a way to render: {', '.join(RENDER_MODES)}.")
        self._read(self._state)
        if mode == "rgb_array":
            return np.array(picture(self._field.battle, self.layout.types))
        text = text_picture(self._field.battle, self.layout.types)
        return text if mode == "ansi" else print(text)

    def save_replay(self) -> Path:
        """Of the latest episode: the game's own with `game=`, and otherwise an animated GIF."""
        self._read(self._state)
        options, seed = self._episodes.options, self._episodes.seeds[0]
        (folder := Path(options.replay_dir)).mkdir(parents=True, exist_ok=True)
        prefix = options.replay_prefix or self.scenario.source.path.stem
        stem = f"{prefix}_{time.strftime('%Y-%m-%d-%H-%M-%S')}_{seed}"
        if self._field.save_replay(path := folder / f"{stem}.SC2Replay"):
            return path
        self._field.begin(seed)  # the same seed and actions lead back to where it is
        frames = [picture(self._field.battle, self.layout.types)]
        for actions in self._history:
            self._actions[...] = np.frombuffer(actions, self._actions.dtype)
            self._field.step()
            frames.append(picture(self._field.battle, self.layout.types))
        path = folder / f"{stem}.gif"
        frames[0].save(path, save_all=True, append_images=frames[1:], duration=150, loop=0)
        return path

    def close(self) -> None:
        self._obstacle = CLOSED
        self._episodes.close()

    def _read(self, view: np.ndarray) -> np.ndarray:
        if self._obstacle == _NOT_BEGUN:
            raise LearningError(_NOT_BEGUN)
        return view.copy()
