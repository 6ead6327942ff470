"""Reads Prolog that is still being typed, which SWI-Prolog's own reader would refuse."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

_TOKEN = re.compile(
    r"""(?P<comment>%[^\n]*|/\*.*?(?:\*/|\Z))
    |(?P<number>0'(?:\\.|''|.)|\d[\w]*(?:\.\d+)?)
    |(?P<word>\w+)
    |(?P<quoted>'(?:\\.|[^'\\\n])*'?|"(?:\\.|[^"\\\n])*"?)
    |(?P<end>\.(?=[\s%]|\Z))
    |(?P<symbol>:-|=\.\.|\S)""",
    re.S | re.X,
)


class Token(NamedTuple):
    kind: str
    text: str
    start: int
    end: int


@dataclass
class Call:
    """A term whose closing bracket is yet to come."""

    name: str  # empty for brackets that only group
    position: int = 0  # of the present argument
    argument_name: str = ""  # that the present argument has been given
    is_blank: bool = True  # nothing of the present argument stands yet
    in_list: int = 0  # how deep, within the present argument


class Definition(NamedTuple):
    name: str
    arity: int
    start: int
    end: int  # of its clause


@lru_cache(maxsize=64)
def tokens(text: str) -> list[Token]:
    return [Token(each.lastgroup or "", each[0], *each.span()) for each in _TOKEN.finditer(text)]


def token_at(text: str, offset: int) -> Token | None:
    """A word also has the place just after it."""
    around = [each for each in tokens(text) if each.start <= offset <= each.end]
    words = (each for each in around if each.kind == "word")
    inside = (
        each for each in around if each.start < offset and (offset < each.end or _is_open(each))
    )
    return next(words, None) or next(inside, None)


def _is_open(token: Token) -> bool:
    return token.text.startswith("%") or (
        token.kind == "quoted" and token.text[1:][-1:] != token.text[0]
    )


def calls_around(text: str, offset: int) -> list[Call]:
    """From the outermost."""
    calls: list[Call] = []
    before = Token("", "", 0, 0)
    for token in takewhile(lambda each: each.end <= offset, _code(text)):
        inner = calls[-1] if calls else Call("")
        inner.is_blank = False
        if token.kind == "end":
            calls = []
        elif token.text == "(":
            calls.append(
                Call(before.text if _is_name(before) and before.end == token.start else "")
            )
        elif token.text == ")":
            calls = calls[:-1]
        elif token.text in "[]":
            inner.in_list = max(0, inner.in_list + (1 if token.text == "[" else -1))
        elif token.text == "," and not inner.in_list:
            inner.position, inner.argument_name, inner.is_blank = inner.position + 1, "", True
        elif token.text == ":" and _is_name(before):
            inner.argument_name = before.text
        before = token
    return calls


def arity_at(text: str, name: Token) -> int:
    """Also of Name/Arity."""
    return _arity([each for each in _code(text) if each.start >= name.start], 0)


def is_argument_name(text: str, name: Token) -> bool:
    return bool(re.compile(r"\s*:(?!-)").match(text, name.end))


@lru_cache(maxsize=64)
def definitions(text: str) -> list[Definition]:
    """Each clause's head, each dynamic declaration, and each belief that is inserted."""
    found, inserted = [], []
    for clause in _clauses(text):
        texts, end = [each.text for each in clause], clause[-1].end
        named = [n for n, each in enumerate(clause) if _is_name(each)]
        if texts[:2] == [":-", "dynamic"]:
            places = [n for n in named if texts[n + 1 : n + 2] == ["/"]]
        else:
            places = [0] * (named[:1] == [0])
        found += [Definition(texts[n], _arity(clause, n), clause[n].start, end) for n in places]
        inserted += [
            Definition(texts[n], _arity(clause, n), clause[n].start, end)
            for n in named
            if n > 1 and texts[n - 1] == "(" and texts[n - 2].startswith(("insert", "assert"))
        ]
    known = {each[:2] for each in found}
    return found + [each for each in inserted if each[:2] not in known]


def loads(text: str) -> Iterator[tuple[str, str]]:
    """Each `library` and each `include`, with the name that it gives."""
    for clause in _clauses(text):
        spelt = "".join(each.text.strip("'\"") for each in clause)
        if found := re.match(r":-(?:use_module\((library)|(include))\((.*?)\)", spelt):
            yield found[1] or found[2], found[3]


def comment_above(before: str) -> str:
    """`before` is the text up to the start of a line."""
    lines = before.split("\n")[-2::-1]
    above = [*takewhile(lambda line: line.startswith("%"), lines)]
    return " ".join(line.lstrip("%! ") for line in reversed(above))


def _code(text: str) -> Iterator[Token]:
    return (each for each in tokens(text) if each.kind != "comment")


def _clauses(text: str) -> Iterator[list[Token]]:
    clause: list[Token] = []
    for token in _code(text):
        clause.append(token)
        if token.kind == "end":
            yield clause
            clause = []
    if clause:
        yield clause


def _is_name(token: Token) -> bool:
    return token.kind == "word" and not (token.text[0].isupper() or token.text[0] == "_")


def _arity(clause: Sequence[Token], place: int) -> int:
    name, after = clause[place], clause[place + 1 : place + 3]
    if len(after) == 2 and after[0].text == "/" and re.fullmatch("[0-9]{1,3}", after[1].text):
        return int(after[1].text)
    if not after or (after[0].text, after[0].start) != ("(", name.end):
        return 0
    depth, arity = 0, 1
    for index in range(place + 1, len(clause)):
        token = clause[index]
        depth += (token.text in "([{") - (token.text in ")]}")
        arity += depth == 1 and token.text == ","
        if depth == 0 or token.kind == "end":
            break
    return arity
