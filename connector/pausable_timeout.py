"""A timeout that does not run while this process is stopped, as by Ctrl-Z."""

import asyncio
from typing import Any


class timeout:
    """Like `asyncio.timeout`, but it counts ticks of a second. A stop takes one at most.

    A frame needs several, and a class costs half as much as a generator.
    """

    def __init__(self, seconds: float | None) -> None:
        self._seconds, self._deadline = seconds, asyncio.timeout(None)
        self._timer: asyncio.TimerHandle | None = None

    async def __aenter__(self) -> None:
        await self._deadline.__aenter__()
        if self._seconds is not None:
            self._tick(self._seconds)

    async def __aexit__(self, *error: Any) -> None:
        if self._timer:
            self._timer.cancel()
        await self._deadline.__aexit__(*error)

    def _tick(self, left: float) -> None:
        loop = asyncio.get_running_loop()
        if left > 0:
            self._timer = loop.call_later(min(1, left), self._tick, left - 1)
        else:
            self._deadline.reschedule(loop.time())
