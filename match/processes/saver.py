"""The parent's side of a child that takes part in checkpoints, as in checkpoints/child_side.py."""

import asyncio
from typing import Any

from .child import Child

JUDGE = "judge"  # its name among the savers


class Saver:
    def __init__(self, child: Child, side: int) -> None:
        self.child, self.side = child, side
        self._first = self.next_announcement()

    async def programs(self) -> dict[str, str]:
        """The `language` and the `fingerprint` of those that it runs."""
        return await self._first

    def next_announcement(self) -> asyncio.Task[Any]:
        """The match has its own timeout for the child, and tells of its failure."""
        task = asyncio.create_task(self.child.announcement(None))
        task.add_done_callback(lambda done: done.cancelled() or done.exception())
        return task
