"""A timeout that does not run while this process is stopped, as by Ctrl-Z."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


@asynccontextmanager
async def timeout(seconds: float | None) -> AsyncIterator[None]:
    """Like `asyncio.timeout`, but it counts ticks of a second. A stop takes one at most."""
    loop = asyncio.get_running_loop()

    def tick(left: float) -> None:
        nonlocal timer
        if left > 0:
            timer = loop.call_later(min(1, left), tick, left - 1)
        else:
            deadline.reschedule(loop.time())

    timer: asyncio.TimerHandle | None = None
    async with asyncio.timeout(None) as deadline:
        if seconds is not None:
            tick(seconds)
        try:
            yield
        finally:
            if timer:
                timer.cancel()
