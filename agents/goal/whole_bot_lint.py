"""What only the whole of a GOAL bot shows to be unused, from what the compiler notes on its way."""

from collections.abc import Iterator


class Usage:
    def __init__(self) -> None:
        self.defined: dict[str, str] = {}  # macros, specifications and uses of modules, by site
        self.used: set[str] = set()

    def problems(self) -> Iterator[tuple[str, str, str]]:
        """The site, kind and subject of each."""
        yield from ((s, "unused", name) for s, name in self.defined.items() if s not in self.used)
