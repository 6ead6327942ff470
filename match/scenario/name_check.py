"""Checks the names that conditions give to the judge's predicates, which Prolog takes on trust.

A misspelt one would fail every bot, or in a `never` pass every bot.
"""

import re
from collections.abc import Iterable, Iterator

from ...agents.bots.mistakes import Mistake, Source, did_you_mean
from ...agents.compiler.vocabulary import words

# What stands before a name, the name's sort in the vocabulary, and that sort in words.
_PLACES = (
    (r"(?:have|losses|kills)\(", "typeOrGroup", "a unit type or a group"),
    (r"doing\(\s*\w+\s*,", "ability", "an order"),
    (r"(?:did|refused)\(\s*\w+\s*,\s*(?:train|build|morph|research)\(", "purchase", "for sale"),
)


def misspellings(source: Source, programs: Iterable[str]) -> Iterator[Mistake]:
    """`programs` are the parts of the file that are Prolog."""
    known, text = words(), "\n".join(programs)
    for before, sort, what in _PLACES:
        uses = re.findall(rf"\b({before}\s*([a-z]\w*))\s*[,)]", text)
        for use, name in dict.fromkeys(uses):
            if name not in known[sort]:
                remedy = did_you_mean(name, known[sort], "see docs/names.md")
                place = re.search(rf"{re.escape(use)}\b", source.text)
                line = source.line_at(place.end() if place else 0)
                yield Mistake(f"{name} is not {what}", remedy, source, line)
