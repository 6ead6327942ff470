"""Scenarios: a set-up, and objectives that a judge outside the bot's host follows.

This imports nothing at first, so that the judge's process starts quickly.
"""

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..plan import Plan

JUDGE = f"{__package__}.judge:judge"


def staged(plan: "Plan", path: Path) -> "Plan":
    """The plan, set up and judged as the scenario's file says."""
    from .match_plan import judged, set_up
    from .model import load_scenario

    scenario = load_scenario(path)
    return judged(set_up(plan, scenario), scenario)
