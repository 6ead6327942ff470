"""The limits on one agent."""

from typing import NamedTuple


class Limit(NamedTuple):
    value: int
    unit: str
    remedy: str

    def __str__(self) -> str:
        return f"{self.value:,} {self.unit}"


LIMITS = {
    "work": Limit(250_000, "inferences in one cycle", "look for endless recursion or a loop"),
    "stack": Limit(16, "MB of stack", "look for endless recursion, or a huge list or number"),
    "beliefs": Limit(20_000, "beliefs and goals", "delete the old fact before inserting a new one"),
    "size": Limit(2_000, "parts in one belief, message or printed term", "split the term"),
    "mail": Limit(20_000, "characters of messages and posts in one cycle", "send to a group"),
    "output": Limit(4_000, "characters of output in one cycle", "print less, as with every/1"),
    "actions": Limit(32, "actions in one list", "spread them over several cycles"),
}
