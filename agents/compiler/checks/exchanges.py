"""Puts into words the keys and messages that are read, and never written in that shape."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence

from ....managers.libraries import LIBRARIES
from ...bots.mistakes import Source, did_you_mean
from ..error_messages import unquoted
from .findings import Finding, Mention

_VERBS = {"key": ("post", "posts"), "message": ("send", "sends")}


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


def unserved_libraries(
    mentions: Sequence[Mention], source_at: Callable[[int], Source], loaded_at: Mapping[Source, int]
) -> Iterator[Finding]:
    """Those that get nothing that they wait for. One that gets some may not need the rest."""
    for library, site in loaded_at.items():
        own = [mention for mention in mentions if source_at(mention.site) == library]
        lacking = [each.subjects for each in own if each.kind in ("unsupplied", "misshapen")]
        is_served = any(each.kind == "supplied" and each.subjects[1] == "another" for each in own)
        if lacking and not is_served:
            read, medium, name, *_ = next((s for s in lacking if _writers(*s[1:3])), lacking[0])
            verb, verbs = _VERBS[medium]
            writers = " or ".join(f"library({each})" for each in _writers(medium, name))
            yield Finding(
                site,
                f"library({library.path.stem}) waits for {read}, which nothing in this bot {verbs}",
                f"load {writers}, which {verbs} it" if writers else f"{verb} it from a manager",
            )


def _writers(medium: str, name: str) -> list[str]:
    goal = r"post\(" if medium == "key" else r"send\(\w+, "
    pattern = re.compile(rf"^[^%\n]*\b{goal}{re.escape(name)}\b", re.M)
    return [each for each, path in LIBRARIES.items() if pattern.search(path.read_text("utf-8"))]
