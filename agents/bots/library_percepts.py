"""Finds the percepts that a program's libraries read, so that mas.toml need not list them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ...managers.libraries import LIBRARIES, library_text
from ...proto.options_pb2 import LOCAL
from ...proto.terms import PERCEPTS
from .files import read_source
from .mistakes import BotError, Source

# A term with one plain argument, such as the figure own(Kind), is no call of a longer percept.
_CALLS = {
    percept.name: re.compile(rf"\b{percept.name}\(" + r"(?!\w+\))" * (len(percept.arguments) > 1))
    for percept in PERCEPTS.values()
    if percept.scope != LOCAL
}
_COMMENT = re.compile(r"%.*|/\*(?s:.*?)(?:\*/|\Z)")
_LIBRARY = re.compile(r"use_module\s*\(\s*library\s*\(\s*'?(\w+)")
_INCLUDE = re.compile(r"[:?]-\s*include\s*\(([^()]*)\)")


def library_percepts(folder: Path, program: Source) -> list[str]:
    """The connector has no Prolog, so this goes by the text. The host finds its mistakes."""
    texts, seen = [*_own_texts(folder, program)], set()
    read: set[str] = set()
    while texts:
        for name in {*_LIBRARY.findall(texts.pop())} & LIBRARIES.keys() - seen:
            seen.add(name)
            texts.append(_COMMENT.sub("", library_text(name)))
            read.update(percept for percept, call in _CALLS.items() if call.search(texts[-1]))
    return sorted(read)


def _own_texts(folder: Path, program: Source) -> Iterator[str]:
    sources = [program]
    for source in sources:
        yield (text := _COMMENT.sub("", source.text))
        for name in dict.fromkeys(_INCLUDE.findall(text)):
            path = "/".join(part.strip().strip("'\"") for part in name.split("/"))
            with suppress(BotError):
                if (included := read_source(folder, path, source)) not in sources:
                    sources.append(included)
