"""What a match's own children do."""

import asyncio
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from .heartbeat import Heartbeat, announce


def arena(heartbeat: Heartbeat) -> None:
    from ...arena.server.control import take_orders
    from ...arena.server.websocket import run

    control = partial(
        take_orders, receive=heartbeat.orders.get, send=lambda answer: announce(answer=answer)
    )
    run(0, lambda url: announce(url=url), None, None, control)


def sc2(heartbeat: Heartbeat, map_name: str) -> None:
    from ..starcraft import launch

    def keep_until_the_end(stop: Callable[[], object]) -> None:
        heartbeat.clean_up = stop

    asyncio.run(launch(map_name, keep_until_the_end, announce))


def host(
    heartbeat: Heartbeat, bot: str, name: str, share: int, traced: list[str], budget: int | None
) -> None:
    from ..hosting import Hosting
    from .confinement import confine

    hosting = Hosting(Path(bot), traced, quiet=share > 0)
    refusals = hosting.host.mark(budget) if budget else None
    address, token, checkpoints = heartbeat.orders.get()
    if checkpoints:
        from ..checkpoints.child_side import ChildCheckpoints

        hosting.host.on_loop = ChildCheckpoints(heartbeat, hosting.host, checkpoints).before_frame
    confine(port=int(address.rpartition(":")[2]))
    hosting.run(address, token, name=name, only=hosting.spreadable_keys() if share else None)
    if refusals:
        announce(refusals=[*map(str, refusals.commonest())])


def recorder(heartbeat: Heartbeat, path: str, header: dict[str, Any], minds: bool) -> None:
    from ...viewer.recording.recorder import record

    record(Path(path), header, heartbeat.orders.get(), minds, lambda: announce(ready=True))


def viewer(heartbeat: Heartbeat, **terms: Any) -> None:
    from ...client import Environment
    from ...viewer.live import Live, Terms

    with Environment(*heartbeat.orders.get()) as environment:
        asyncio.run(Live(environment, Terms(**terms)).run(lambda: announce(ready=True)))
