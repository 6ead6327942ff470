"""Parses GOAL's files, and places what it finds."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from ...bots.mistakes import BotError, Mistake, Source
from .brackets import without_prolog

_KINDS = ["mas2g", "mod2g", "act2g", "test2g", "condition"]
_DESCRIPTIONS = {
    "NAME": "a name",
    "PATH": "a file's name",
    "NUMBER": "a number",
    "STRING": "text in quotes",
    "POST": "`post`",
    "ARGUMENTS": "`(`",
    "BRACES": "`{`",
    "_NEXT_OPTION": "`,`",
    "TEMPORAL": "`always`, `never`, `eventually`",
    "$END": "the end of the file",
}

Node = Tree[Any]


@cache
def lark_parser() -> Lark:
    grammar = Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", start=_KINDS, propagate_positions=True)


def parse(source: Source, kind: str) -> Node:
    """Raises BotError at the first syntax error."""
    parser = lark_parser().parse_interactive(without_prolog(source, kind), kind)
    try:
        return parser.resume_parse()
    except UnexpectedCharacters as error:
        offset, expected = error.pos_in_stream or 0, parser.accepts()
        found = repr(source.text[offset])
    except UnexpectedToken as error:
        offset, expected = error.token.start_pos or 0, parser.accepts()
        found = (
            _DESCRIPTIONS["$END"]
            if error.token.type == "$END"
            else repr(source.text[offset:][: min(30, len(error.token))])
        )
    raise BotError(source.mistake_at(offset, f"syntax error at {found}", _remedy(expected)))


def _remedy(expected: set[str]) -> str:
    if expected == {"DOT"}:
        return "expected `.`; a bracket that starts a condition or an action is a selector"
    literal = {each.name: each.pattern.value for each in lark_parser().terminals}
    words = {
        _DESCRIPTIONS.get(name) or f"`{literal[name]}`"
        for name in expected - {"OPERATOR", "SELECTOR", "_DONE"}
    }
    return f"expected {' or '.join(sorted(words))}"


def start(part: Node | Token) -> int:
    return (part.start_pos if isinstance(part, Token) else part.meta.start_pos) or 0


def mistake_at(
    source: Source, part: Node | Token, message: str, remedy: str, is_warning: bool = False
) -> Mistake:
    return source.mistake_at(start(part), message, remedy, is_warning)


def parts(node: Node, *kinds: str) -> Iterator[Node]:
    return (child for child in node.children if isinstance(child, Tree) and child.data in kinds)


def unquoted(token: Token) -> str:
    """Backslashes are not escapes, since paths are written with them. A + joins texts."""
    if token.type != "STRING":
        return str(token)
    return "".join(piece[1:-1] for piece in re.findall(r""""[^"]*"|'[^']*'""", token))
