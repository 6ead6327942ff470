"""Battles as environments for multi-agent learning. See docs/learning.md."""

from typing import TYPE_CHECKING, Any

from ..match.policy.file import Policy
from ..match.policy.squads import Squads
from .errors import LearningError
from .scenarios import SCENARIOS
from .smac_env import SmacEnv
from .vector_env import Step, VectorEnv

if TYPE_CHECKING:
    from .pettingzoo_env import ParallelBattle

__all__ = [
    "SCENARIOS",
    "LearningError",
    "Policy",
    "SmacEnv",
    "Squads",
    "Step",
    "VectorEnv",
    "parallel_env",
]


def parallel_env(name: Any = "3m", **options: Any) -> "ParallelBattle":
    """For PettingZoo, which is in the extra sc2eis[learning]."""
    from .pettingzoo_env import ParallelBattle

    return ParallelBattle(options.pop("map_name", name), **options)  # as SMAC spells it
