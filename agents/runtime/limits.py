"""The limits on one agent, and on its host."""

import os
import sys
import threading
import time
from typing import NamedTuple

import psutil


class Limit(NamedTuple):
    value: int
    unit: str
    remedy: str

    def __str__(self) -> str:
        return f"{self.value:,} {self.unit}"


LIMITS = {
    "work": Limit(100_000, "inferences in one cycle", "look for endless recursion or a loop"),
    "time": Limit(1, "second of processor time in one cycle", "the agent is retired for good"),
    "stack": Limit(16, "MB of stack", "look for endless recursion, or a huge list or number"),
    "beliefs": Limit(20_000, "beliefs and goals", "delete the old fact before inserting a new one"),
    "size": Limit(5_000, "parts in one belief, message or text", "split it, or look for a cycle"),
    "mail": Limit(20_000, "characters of messages and posts in one cycle", "send to a group"),
    "output": Limit(4_000, "characters of output in one cycle", "print less, as with every/1"),
    "actions": Limit(32, "actions in one cycle", "spread them over several cycles"),
    "printed": Limit(1_000_000, "characters printed by one host", "no more will be shown"),
    "memory": Limit(2_000, "MB of memory in one host", "the host has stopped"),
}


def enforce_memory_limit() -> None:
    """The last resort, for agents that each keep within their own limits."""

    def watch() -> None:
        process, limit = psutil.Process(), LIMITS["memory"]
        while process.memory_info().rss < limit.value * 2**20:
            time.sleep(0.1)
        print(
            f"error: the limit of {limit} was passed; {limit.remedy}", file=sys.stderr, flush=True
        )
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
