"""Pause, step and speed. The game goes on only when a stepped watcher asks for the next scene."""

import threading
import time
from contextlib import suppress

from ..client import ClientError, Environment
from ..ontology.model import LOOPS_PER_SECOND

_SETTLING_SECONDS = 2  # a game that is over never comes to rest


class Pace:
    """`speed` is in times real time, and 0 is no limit. It begins paused."""

    def __init__(self, environment: Environment, speed: float) -> None:
        self._environment = environment
        self.playing, self.speed = False, speed
        self._changed = threading.Condition()
        self._steps, self._is_at_rest = 0, False
        self._loop, self._released_at = 0, 0.0

    def set(self, playing: bool, speed: float, steps: int = 0) -> None:
        with self._changed:
            self.playing, self.speed = playing, speed
            self._steps = 0 if playing else self._steps + steps
            self._changed.notify_all()

    def settle(self) -> None:
        """After a pause, waits for the frame that was under way."""
        with self._changed:
            self._changed.wait_for(
                lambda: self.playing or (self._is_at_rest and not self._steps), _SETTLING_SECONDS
            )

    def wait(self, loop: int) -> None:
        """Returns when the game may go on from a frame. Till then no agent takes another cycle."""
        loops, self._loop = loop - self._loop, loop
        with self._changed:
            while not self._steps:
                self._rest(not self.playing)
                due = self._released_at + (self.speed and loops / LOOPS_PER_SECOND / self.speed)
                if self.playing and due <= time.monotonic():
                    break
                self._changed.wait(due - time.monotonic() if self.playing else None)
            self._steps = max(0, self._steps - 1)
            self._rest(False)
        self._released_at = time.monotonic()

    def _rest(self, wanted: bool) -> None:
        """The match must know, or it would take this watcher for one that hangs."""
        if wanted != self._is_at_rest:
            self._is_at_rest = wanted
            self._changed.notify_all()
            with suppress(ClientError):  # another client has done it, or the match is over
                (self._environment.pause if wanted else self._environment.start)()
