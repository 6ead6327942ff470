"""The team's standing values, which outlast the agents that post them."""

from collections.abc import Mapping

from ..proto.environment_pb2 import Post


class Blackboard:
    def __init__(self) -> None:
        # Replaced and never changed, so that a reader can keep the version that it last saw.
        self.entries: Mapping[str, str] = {}

    def apply(self, posts: list[Post]) -> None:
        if not posts:
            return
        entries = dict(self.entries)
        for post in posts:
            if post.HasField("value"):
                entries[post.key] = post.value
            else:
                entries.pop(post.key, None)
        self.entries = entries

    def changes_since(self, seen: Mapping[str, str]) -> list[Post]:
        if seen is self.entries:
            return []
        removed = [Post(key=key) for key in seen if key not in self.entries]
        return removed + [Post(key=k, value=v) for k, v in self.entries.items() if seen.get(k) != v]
