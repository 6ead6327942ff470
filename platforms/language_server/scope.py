"""The files whose predicates a Prolog file can name, and those predicates."""

import tomllib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from lsprotocol.types import CompletionItemKind as Kind

from ...agents.bots.files import read_source
from ...agents.bots.mas_toml import FILE_NAME
from ...agents.bots.mistakes import BotError, Source
from ...agents.documentation import Comment
from ...agents.testing.files import SUFFIX, bot_around, files_within
from ...managers.libraries import LIBRARIES
from . import prolog_text
from .documents import Documents
from .symbols import Symbol

_LONGEST_CLAUSE = 600  # characters to show


class Scope:
    def __init__(self, source: Source, documents: Documents) -> None:
        self.source, self._documents = source, documents
        self._bot = bot_around(source.path)
        self.folder = self._bot or source.path.parent
        self.is_test = source.path.suffix.lower() == SUFFIX

    @cached_property
    def settings(self) -> Path | None:
        return next(
            (each for each in self.folder.glob("*") if each.name.lower() == FILE_NAME), None
        )

    @property
    def is_goal(self) -> bool:
        """Its Prolog has neither the agent language nor the usual names of types."""
        return bool(self._bot) and not self.settings and not self.is_test

    @cached_property
    def managers(self) -> list[str]:
        with suppress(tomllib.TOMLDecodeError):
            text = self._documents.source(self.settings).text if self.settings else ""
            if isinstance(names := tomllib.loads(text).get("managers"), list):
                return [name for name in names if isinstance(name, str)]
        return []

    @cached_property
    def programs(self) -> list[Path]:
        return [path.resolve() for path in files_within(self._bot, ".pl")] if self._bot else []

    @cached_property
    def sources(self) -> list[Source]:
        """With the files that include this one. A test can ask of any program."""
        sources = self._reached(self.source)
        for reached in (self._reached(self._documents.source(path)) for path in self.programs):
            if self.is_test or self.is_goal or self.source in reached:
                sources += reached
        return [*dict.fromkeys(sources)]

    def predicates(self) -> list[Symbol]:
        """A symbol for each clause."""
        return [
            Symbol(name, Kind.Function, f"{name}/{arity}", about, [""] * arity, library=library)
            for source in self.sources
            for library in [source.path.stem if source.path in LIBRARIES.values() else ""]
            for name, arity, about in _described(source)
        ]

    def included(self, name: str, includer: Source) -> Path | None:
        with suppress(BotError):
            return read_source(self.folder, name, includer).path.resolve()
        return None

    def _reached(self, first: Source) -> list[Source]:
        sources = [first]
        for source in sources:
            for how, name in prolog_text.loads(source.text):
                path = LIBRARIES.get(name) if how == "library" else self.included(name, source)
                if path and all(path != each.path for each in sources):
                    sources.append(self._documents.source(path))
        return sources


def _described(source: Source) -> Iterator[tuple[str, int, Comment]]:
    text, line, counted = source.text, 1, 0
    definitions: Sequence[prolog_text.Definition] = prolog_text.definitions(text)
    for name, arity, start, end in sorted(definitions, key=lambda each: each.start):
        line, counted = line + text.count("\n", counted, start), start
        first = text.rfind("\n", 0, start) + 1
        clause = text[first:end][:_LONGEST_CLAUSE]
        comment = prolog_text.comment_above(text[max(0, first - _LONGEST_CLAUSE) : first])
        yield name, arity, Comment(f"{comment}\n\n```prolog\n{clause}\n```", source.path, line)
