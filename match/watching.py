"""A match with the viewer's page, which is served from a process of its own."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace

from ..connector.game.options import CHEATS
from .plan import Plan, Stage

_ROLE = f"{__package__}.processes.roles:viewer"
_LAST_FRAMES_SECONDS = 5


def watched(plan: Plan) -> Plan:
    """The page may cheat, except against another bot or a person."""
    options = replace(plan.options, may_cheat=plan.rival is None)
    return replace(plan, options=options).accompanied(_viewer)


@asynccontextmanager
async def _viewer(stage: Stage) -> AsyncIterator[None]:
    plan, own = stage.plan, stage.sides[0]
    child = await stage.children.enlist(
        "The viewer",
        _ROLE,
        heading=plan.title,
        speed=0 if (await own.settings()).game_speed else 1,
        pausable=not plan.options.realtime,
        cheats=list(CHEATS) if plan.options.may_cheat else [],
        moment=plan.own.script.moment if plan.own.script else None,
    )
    child.tell(own.address, own.token)
    await child.announcement(plan.options.timeout)
    yield
    await child.end(_LAST_FRAMES_SECONDS)
