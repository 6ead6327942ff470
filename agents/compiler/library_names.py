"""The predicates that each library offers, and those that it leaves to the program."""

import re
from collections.abc import Iterator
from functools import cache

from ...managers.libraries import LIBRARIES, library_text
from ..documentation import headers, module_comment


def offering(indicator: str) -> str | None:
    """The library that offers a predicate."""
    return next((name for name in LIBRARIES if indicator in _offered(name)), None)


def reading(name: str) -> Iterator[tuple[str, str]]:
    """Each library that reads a predicate with this name in any letter case, and the indicator."""
    for library in LIBRARIES:
        for indicator in _hooks(library):
            if indicator.lower().startswith(f"{name.lower()}/"):
                yield library, indicator


@cache
def _offered(library: str) -> set[str]:
    return {_indicator(each.head) for each in headers(LIBRARIES[library], library_text(library))}


@cache
def _hooks(library: str) -> set[str]:
    """Those that its comment names and that it has a clause for, if only one that fails."""
    text = library_text(library)
    heads = {*map(_indicator, re.findall(r"(?m)^\w+(?:\(.*?\))?(?= :-|\.$)", text))}
    named = {*re.findall(r"`(\w+)", module_comment(text)[1])} - {"act", "event", "init"}
    return {head for head in heads - _offered(library) if head.partition("/")[0] in named}


def _indicator(head: str) -> str:
    name, _, arguments = head.partition("(")
    return f"{name}/{re.sub(r'[(].*?[)]', '', arguments).count(',') + 1 if arguments else 0}"
