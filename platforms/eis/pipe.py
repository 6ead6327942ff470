"""The child's side of its pipes to the jar.

A message is one line of JSON, {"name": [parts]}, and so is any term within it.
"""

import json
import os
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

Message = tuple[str, list[Any]]
_GRACE_SECONDS = 15  # for a match to end by itself once the jar has gone


class Pipe:
    """Takes stdin and stdout, so that whatever else is printed goes to stderr."""

    def __init__(self) -> None:
        self._lines, self._output = os.fdopen(os.dup(0), "rb"), os.dup(1)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        # Gets None when the jar has gone. Until a match listens, that ends the process at once.
        self.on_message: Callable[[Message | None], object] | None = None

    def receive(self) -> list[Any]:
        """The parts of the next message."""
        if not (line := self._lines.readline()).endswith(b"\n"):
            raise SystemExit  # the jar has gone
        return _message(line)[1]

    def listen(self) -> None:
        """From now on a thread calls `on_message`."""
        threading.Thread(target=self._listen, daemon=True).start()

    def send(self, name: str, *parts: object) -> None:
        line = json.dumps({name: parts}, separators=(",", ":"), check_circular=False) + "\n"
        with suppress(OSError), open(self._output, "wb", closefd=False) as output:
            output.write(line.encode())

    def _listen(self) -> None:
        for line in self._lines:
            if self.on_message and line.endswith(b"\n"):
                self.on_message(_message(line))
        if listener := self.on_message:
            listener(None)
            time.sleep(_GRACE_SECONDS)
        os._exit(1)  # our children end as their pipes close


def _message(line: bytes) -> Message:
    return json.loads(line).popitem()
