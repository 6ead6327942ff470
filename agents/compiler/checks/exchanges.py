"""Puts into words the keys and messages that are read, and never written in that shape."""

import re
from collections.abc import Callable, Iterator, Sequence

from ....managers.libraries import LIBRARIES, library_text
from ...bots.mistakes import did_you_mean
from ..error_messages import unquoted
from .findings import Finding, Mention

_VERBS = {"key": ("post", "posts"), "message": ("send", "sends")}
_UNMATCHED = ("misshapen", "unsupplied")


def unmatched_reads(
    mentions: Sequence[Mention], file_at: Callable[[int], str]
) -> Iterator[Finding]:
    for site, kind, subjects, _ in mentions:
        match kind, subjects:
            case "misshapen", (read, medium, name, write, write_site):
                message = f"{read} never holds: nothing {_VERBS[medium][1]} {name} in this shape"
                yield Finding(site, message, f"{file_at(int(write_site))} has {write}")
            case "unsupplied", (read, medium, name, others):
                verb, verbs = _VERBS[medium]
                otherwise = f"{verb} it, unless an agent on another host does"
                remedy = did_you_mean(unquoted(name), others.split("\t"), otherwise)
                what = name if unquoted(name) else "that"
                message = f"{read} never holds: nothing in this bot {verbs} {what}"
                yield Finding(site, message, remedy)


def lone_libraries(
    mentions: Sequence[Mention], directive_of: Callable[[int], int | None]
) -> Iterator[Finding]:
    """Those that wait for something, and exchange nothing at all with the rest of the bot.

    `directive_of` gives the site of the user's directive that has loaded a library's site.
    """
    linked = set()
    for site, kind, subjects, _ in mentions:
        if kind == "supplied":
            parties = {directive_of(each) for each in (site, *map(int, subjects[1].split("\t")))}
            linked |= parties if len(parties) > 1 else set()
    awaited: dict[int, list[tuple[str, ...]]] = {}
    for site, kind, subjects, _ in mentions:
        directive = directive_of(site)
        if directive is not None and directive not in linked and kind in _UNMATCHED:
            awaited.setdefault(directive, []).append(subjects[:3])
    for directive, reads in awaited.items():
        read, medium, name = max(reads, key=lambda each: bool(_writers(each[1], each[2])))
        verb, verbs = _VERBS[medium]
        writers = " or ".join(f"library({each})" for each in _writers(medium, name))
        yield Finding(
            directive,
            f"this library waits for {read}, and nothing in this bot {verbs} that",
            f"load {writers} in the program that is to {verb} it" if writers else f"{verb} it",
        )


def _writers(medium: str, name: str) -> list[str]:
    goal = r"post\(" if medium == "key" else r"send\(\w+, "
    pattern = re.compile(rf"^[^%\n]*\b{goal}{re.escape(name)}\b", re.M)
    return [each for each in LIBRARIES if pattern.search(library_text(each))]
