"""A bot's Prolog or GOAL as runs of tokens, which no renaming, reordering or comment changes."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from ....agents.compiler.vocabulary import words
from ....batch.job import Bundle
from ....batch.submissions.bot_finding import CODE
from ....proto.terms import ACTIONS, KNOWLEDGE, PERCEPTS

RUN = 12  # tokens
MOST_CHARACTERS = 200_000  # of one bot
_TOKEN = re.compile(
    r"""(?P<comment>%[^\n]*|/\*.*?(?:\*/|\Z))
    |(?P<number>0'.|\d+(?:\.\d+)?)
    |(?P<word>\w+)
    |(?P<quoted>'[^'\n]*'|"[^"\n]*")
    |(?P<end>\.(?=[\s%]|\Z))
    |\S""",
    re.S | re.X,
)
_LANGUAGE = (
    "act init event insert delete adopt drop send received post posted is mod not findall forall"
    " member between aggregate_all count dynamic include"
    " if then do listall bel goal percept module use as define with pre launch when"
)


class Place(NamedTuple):
    file: str
    first: int  # line
    last: int


class _Token(NamedTuple):
    text: str
    line: int
    is_free: bool  # a variable or a name, which an author chooses


@cache
def _fixed_names() -> frozenset[str]:
    terms = (term.name for each in (PERCEPTS, ACTIONS, KNOWLEDGE) for term in each.values())
    atoms = (atom for sort in words().values() for atom in sort)
    return frozenset([*terms, *atoms, *_LANGUAGE.split()])


def programs(bot: Bundle) -> dict[str, str]:
    texts, left = {}, MOST_CHARACTERS
    for name, data in sorted(bot.files.items()):
        if CODE.search(name) and not name.lower().endswith(".toml"):
            texts[name] = data.decode("utf-8-sig", errors="replace")[:left]
            left -= len(texts[name])
    return texts


def fingerprints(bot: Bundle) -> dict[int, Place]:
    """Each run within a clause, by its hash. That holds only within this process."""
    found = {}
    for file, text in programs(bot).items():
        for clause in _clauses(text):
            for start in range(max(1, len(clause) - RUN + 1)):
                run, seen = clause[start : start + RUN], {}
                shape = (seen.setdefault(t.text, len(seen)) if t.is_free else t.text for t in run)
                found[hash(tuple(shape))] = Place(file, run[0].line, run[-1].line)
    return found


def _clauses(text: str) -> Iterator[list[_Token]]:
    clause, line, offset, fixed = [], 1, 0, _fixed_names()
    for found in _TOKEN.finditer(f"{text}\n."):
        line, offset = line + text.count("\n", offset, found.start()), found.start()
        kind, token = found.lastgroup, found[0]
        if kind == "end" and clause:
            yield clause
            clause = []
        elif kind == "number":
            clause.append(_Token("0", line, False))
        elif kind == "word" and token.startswith("_"):
            clause.append(_Token("_", line, False))
        elif kind not in ("comment", "end"):
            clause.append(_Token(token, line, kind is not None and token not in fixed))
