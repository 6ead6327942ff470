"""Flow control for one stream: a frame is answered before the next is sent, so nothing queues."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Generic, TypeVar

from ..pausable_timeout import timeout

Outgoing = TypeVar("Outgoing")
Answer = TypeVar("Answer")


class News:
    """Wakes whoever waits for a condition, whenever something has happened."""

    def __init__(self) -> None:
        self._event = asyncio.Event()

    def announce(self) -> None:
        self._event.set()

    async def until(self, condition: Callable[[], object], seconds: float | None = None) -> bool:
        """Returns whether the condition holds, which it need not once the seconds have passed."""
        if condition():  # as it mostly does, and a timer takes long
            return True
        with suppress(TimeoutError):
            async with timeout(seconds):
                while not condition():
                    self._event.clear()
                    await self._event.wait()
        return bool(condition())


class FlowControl(Generic[Outgoing, Answer]):
    def __init__(self, title: str, news: News, stepped: bool) -> None:
        self.title, self._news = title, news
        self.stepped = stepped
        self.outgoing: asyncio.Queue[Outgoing | None] = asyncio.Queue()  # None ends the stream
        self.thinking = False
        self.asked_at = 0.0
        self._answer: Answer | None = None

    @property
    def ready(self) -> bool:
        return not self.thinking and self._answer is None

    def ask(self, question: Outgoing) -> None:
        self.thinking, self.asked_at = True, time.monotonic()
        self.outgoing.put_nowait(question)

    def answer(self, answer: Answer | None) -> None:
        self.thinking, self._answer = False, answer
        self._news.announce()

    def take_answer(self) -> Answer | None:
        answer, self._answer = self._answer, None
        return answer
