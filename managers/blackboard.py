"""The team's standing values, which outlast the agents that post them."""

import math
from collections.abc import Mapping

from ..proto.environment_pb2 import Post

MOST_ENTRIES = 10_000


class BlackboardFull(Exception):
    def __str__(self) -> str:
        return f"a post was dropped: the blackboard holds {MOST_ENTRIES:,} entries at most"


class Blackboard:
    def __init__(self) -> None:
        self._entries: dict[str, str] = {}
        self._deadlines: dict[str, int] = {}
        self._view: Mapping[str, str] | None = None

    def post(self, post: Post, loop: int) -> None:
        if not post.HasField("value"):
            self.take(post.key)
            return
        if post.key not in self._entries and len(self._entries) >= MOST_ENTRIES:
            raise BlackboardFull
        if self._entries.get(post.key) != post.value:
            self._entries[post.key], self._view = post.value, None
        self._deadlines.pop(post.key, None)
        if post.loops:
            self._deadlines[post.key] = loop + post.loops

    def take(self, key: str) -> str | None:
        """Removes an entry, and returns its value if it was there."""
        self._deadlines.pop(key, None)
        if key in self._entries:
            self._view = None
        return self._entries.pop(key, None)

    def expire(self, loop: int) -> None:
        if min(self._deadlines.values(), default=math.inf) < loop:
            for key in [key for key, deadline in self._deadlines.items() if deadline < loop]:
                self.take(key)

    def view(self) -> Mapping[str, str]:
        """The entries now, as a mapping that never changes. A reader keeps the last that it saw."""
        if self._view is None:
            self._view = dict(self._entries)
        return self._view

    def changes_since(self, seen: Mapping[str, str]) -> list[Post]:
        now = self.view()
        if seen is now:
            return []
        removed = [Post(key=key) for key in seen if key not in now]
        return removed + [Post(key=k, value=v) for k, v in now.items() if seen.get(k) != v]
