"""Those who watch a match, and the scenes that they are shown."""

import asyncio

from ...percepts.providers import GlobalFacts
from ...proto import environment_pb2 as pb
from ..entities import Entity
from .scenes import Subject
from .watcher import Watcher


class Watchers:
    unsaved = ("all", "_tracings", "_showing")  # by a checkpoint

    def __init__(self) -> None:
        self.all: list[Watcher] = []
        self.events: pb.Scene | None = None  # gathers what happens, while anyone watches
        self._tracings = 0  # how many have asked for traces
        self._showing: asyncio.Task[None] | None = None

    def add(self, watcher: Watcher) -> None:
        self.all.append(watcher)
        self._tracings += watcher.wishes.traces

    def want(self, wish: str) -> bool:
        """Takes the name of a field of WatchRequest."""
        return any(getattr(watcher.wishes, wish) for watcher in self.all)

    @property
    def tracing(self) -> int:
        """For Frame.tracing."""
        return self._tracings if self.want("traces") else 0

    def look(self, facts: GlobalFacts, entities: dict[int, Entity]) -> None:
        for watcher in self.all:
            watcher.look(facts, entities)
        if self.all and self.events is None:
            self.events = pb.Scene()

    def show_soon(self, subject: Subject, summary: pb.Scene) -> None:
        """The work is put off until the game steps, when this process would only wait."""
        events, self.events = self.events or pb.Scene(), pb.Scene() if self.all else None

        async def show() -> None:
            events.MergeFrom(summary)
            for watcher in self.all:
                watcher.show(events, subject)

        self._showing = asyncio.create_task(show())

    async def finish_showing(self) -> None:
        if self._showing:
            await self._showing
            self._showing = None
