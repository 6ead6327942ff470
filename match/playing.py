"""Plays a plan. This module loads quickly, so that a match's processes can start early."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from .plan import Plan
from .processes.children import Children

if TYPE_CHECKING:
    from ..connector.connector import Connector
    from ..connector.result import Result


async def play_match(
    plan: Plan,
    show: Callable[[str], None],
    on_frame: Callable[["Connector"], None] = lambda connector: None,
) -> "Result":
    """`show` gets the lines that are meant for stderr."""
    async with Children(plan.game, plan.options.timeout, show) as children:
        await children.start(plan.players, plan.hosts, plan.traced)
        from .match import run_match  # loads while the children do

        return await run_match(plan, children, on_frame)
