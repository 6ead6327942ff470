"""A child's side of its link to the parent.

The parent writes a line to stdin every second. A child ends when those stop, so that it outlives
neither a parent that is killed nor one that hangs.
"""

import json
import os
import sys
import threading
import time
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any

_START_UP_SECONDS = 30  # in which the parent is busy with its imports
_LEAST_SECONDS = 10  # of silence. A short --timeout is for the game, and a parent may be busy


class Heartbeat:
    def __init__(self, seconds: float) -> None:
        self.orders: SimpleQueue[Any] = SimpleQueue()  # the parent's lines that are not empty
        self.clean_up: Callable[[], object] = lambda: None
        self._silent_seconds = -_START_UP_SECONDS
        # On Windows, loading a library hangs while a thread reads the real stdin.
        lines = os.fdopen(os.dup(0), "rb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        threading.Thread(target=self._listen, args=[lines], daemon=True).start()
        threading.Thread(target=self._count, args=[seconds], daemon=True).start()

    def _listen(self, lines: Any) -> None:
        for line in lines:
            self._silent_seconds = 0
            if line.strip():
                self.orders.put(json.loads(line))
        self._end(0)

    def _count(self, seconds: float) -> None:
        """Counts its own ticks, not the clock's, so that Ctrl-Z and `fg` do no harm."""
        seconds = max(seconds, _LEAST_SECONDS)
        while self._silent_seconds <= seconds:
            time.sleep(1)
            self._silent_seconds += 1
        print(f"The connector has not been heard from for {seconds:g} seconds.", file=sys.stderr)
        self._end(1)

    def _end(self, status: int) -> None:
        self.clean_up()
        os._exit(status)  # the main thread may be deep in Prolog


def announce(**facts: object) -> None:
    """For the parent's `Child.announcement`."""
    print(json.dumps(facts), flush=True)
