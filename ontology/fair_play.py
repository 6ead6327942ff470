"""The limits that hold a bot to a person's speed."""

import math
from typing import NamedTuple

from .model import LOOPS_PER_SECOND

WINDOW_SECONDS = 5
WINDOW = round(WINDOW_SECONDS * LOOPS_PER_SECOND)  # in loops


class Limits(NamedTuple):
    """Named as in the Settings. 0 is no limit."""

    action_rate: int = 0  # the most actions in any window
    reaction_ms: int = 0

    @property
    def delay(self) -> int:
        """In loops, and never less than was asked for."""
        return math.ceil(self.reaction_ms * WINDOW / (1000 * WINDOW_SECONDS))


# The values of fair_play. The human limits are AlphaStar's (Vinyals et al., Nature 2019).
FAIR_PLAY = {"none": Limits(), "human": Limits(action_rate=22, reaction_ms=110)}
