"""Matches brackets, and tells those that hold Prolog from those that hold GOAL."""

import re
from contextlib import suppress

from ...bots.mistakes import BotError, Source

DEEPEST = 64  # brackets and braces inside each other
_PARTNERS = {")": "(", "]": "[", "}": "{"}
_PLAIN = r"%.*|/\*[\s\S]*?\*/|0'(?:\\.|''|.)|(?P<word>\w+)|(?P<mark>[][(){}'\"]|/\*)"
# A .mas2g has paths, in which a backslash is no escape.
_IN_SETTINGS = re.compile(rf""""[^"\n]*"|'[^'\n]*'|{_PLAIN}""")
_IN_PROGRAMS = rf"""(?P<quote>['"`])(?:\\[\s\S]|(?!(?P=quote)).)*+(?P=quote)|{_PLAIN}"""
_OVER_LINES = re.compile(_IN_PROGRAMS.replace(").)", r")[\s\S])", 1))


def without_prolog(source: Source, kind: str) -> str:
    """The text with each character of Prolog replaced by #. Raises BotError."""
    if kind == "mas2g":
        return _masked(source, kind, _IN_SETTINGS)
    try:
        return _masked(source, kind, re.compile(_IN_PROGRAMS))
    except BotError:
        # Quoted text may span lines, but far more often a quote is missing.
        with suppress(BotError):
            return _masked(source, kind, _OVER_LINES)
        raise


def _masked(source: Source, kind: str, tokens: re.Pattern[str]) -> str:
    text, pieces, copied = source.text, [], 0
    opened: list[int] = []
    prolog_depth, word = 0, ""

    def refusal(offset: int, message: str, remedy: str) -> BotError:
        return BotError(source.mistake_at(offset, message, remedy))

    for found in tokens.finditer(text):
        mark, offset = found["mark"], found.start()
        if not mark:
            word = found["word"] or word
        elif mark in "([{":
            opened.append(offset)
            if len(opened) > DEEPEST:
                raise refusal(offset, f"brackets are nested over {DEEPEST} deep", "split this up")
            if not prolog_depth and _holds_prolog(kind, word, mark):
                prolog_depth = len(opened)
            word = ""
        elif mark not in _PARTNERS:
            raise refusal(offset, f"syntax error: this {mark} is never closed", "close it")
        elif not opened:
            raise refusal(offset, f"syntax error: this {mark} closes nothing", "remove it")
        elif text[opened[-1]] != _PARTNERS[mark]:
            break
        else:
            first = opened.pop() + 1
            if len(opened) < prolog_depth:
                pieces += [text[copied:first], "#" * (offset - first)]
                copied, prolog_depth = offset, 0
    if opened:
        message = f"syntax error: this {text[opened[-1]]} is never closed"
        raise refusal(opened[-1], message, "count the brackets from here on")
    return "".join([*pieces, text[copied:]])


def _holds_prolog(kind: str, word: str, bracket: str) -> bool:
    if kind == "act2g":
        return bracket != "["
    holds_goal = word == "not" or (kind, word) == ("test2g", "done")
    return kind != "mas2g" and bracket == "(" and not holds_goal
