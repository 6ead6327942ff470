"""The entry point of a match's other processes: the arena, the real game's launcher, a host.

The parent writes a line to stdin every second. A child ends when those stop, so that it outlives
neither a parent that is killed nor one that hangs.
"""

import asyncio
import json
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from ..errors import exit_on_fault


class Lifeline:
    def __init__(self, patience: float) -> None:
        self.orders: SimpleQueue[Any] = SimpleQueue()  # the parent's lines that are not empty
        self.clean_up: Callable[[], object] = lambda: None
        self._silent_seconds = 0
        # On Windows, loading a library hangs while a thread reads the real stdin.
        lines = os.fdopen(os.dup(0), "rb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        threading.Thread(target=self._listen, args=[lines], daemon=True).start()
        threading.Thread(target=self._count, args=[patience], daemon=True).start()

    def _listen(self, lines: Any) -> None:
        for line in lines:
            self._silent_seconds = 0
            if line.strip():
                self.orders.put(json.loads(line))
        self._end(0)

    def _count(self, patience: float) -> None:
        """Counts its own ticks, not the clock's, so that Ctrl-Z and `fg` do no harm."""
        while self._silent_seconds <= patience:
            time.sleep(1)
            self._silent_seconds += 1
        print(f"The connector has not been heard from for {patience:g} seconds.", file=sys.stderr)
        self._end(1)

    def _end(self, status: int) -> None:
        self.clean_up()
        os._exit(status)  # the main thread may be deep in Prolog


def _announce(**facts: str) -> None:
    print(json.dumps(facts), flush=True)


def _arena(lifeline: Lifeline) -> None:
    from ..arena.server import serve

    asyncio.run(serve(0, lambda url: _announce(url=url)))


def _sc2(lifeline: Lifeline, map_name: str) -> None:
    from .starcraft import launch

    def keep_until_the_end(stop: Callable[[], object]) -> None:
        lifeline.clean_up = stop

    asyncio.run(launch(map_name, keep_until_the_end, _announce))


def _host(lifeline: Lifeline, bot: str, name: str, share: int, traced: list[str]) -> None:
    from .hosting import Hosting

    hosting = Hosting(Path(bot), traced, quiet=share > 0)
    address, token = lifeline.orders.get()
    hosting.run(address, token, name=name, only=hosting.spreadable_keys() if share else None)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to act on
    role, patience, arguments = json.loads(sys.argv[1])
    with exit_on_fault():
        {"arena": _arena, "sc2": _sc2, "host": _host}[role](Lifeline(patience), **arguments)


if __name__ == "__main__":
    main()
