"""The team's standing values, which outlast the agents that post them."""

from collections.abc import Mapping, Sequence

from ..proto.environment_pb2 import Post

MOST_ENTRIES = 10_000
FULL = f"the blackboard holds {MOST_ENTRIES:,} entries at most"


class Blackboard:
    def __init__(self) -> None:
        # Replaced and never changed, so that a reader can keep the version that it last saw.
        self.entries: Mapping[str, str] = {}

    def apply(self, posts: Sequence[Post]) -> bool:
        """Returns whether there was room for all."""
        if not posts:
            return True
        entries, all_fit = dict(self.entries), True
        for post in posts:
            if not post.HasField("value"):
                entries.pop(post.key, None)
            elif post.key in entries or len(entries) < MOST_ENTRIES:
                entries[post.key] = post.value
            else:
                all_fit = False
        self.entries = entries
        return all_fit

    def changes_since(self, seen: Mapping[str, str]) -> list[Post]:
        if seen is self.entries:
            return []
        removed = [Post(key=key) for key in seen if key not in self.entries]
        return removed + [Post(key=k, value=v) for k, v in self.entries.items() if seen.get(k) != v]
