"""Takes terms apart as text, so that advice can quote their arguments as the user wrote them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from ..parser.brackets import DEEPEST

_OPAQUE = re.compile(
    r"""(?P<comment>%.*|/\*[\s\S]*?(?:\*/|\Z))|0'(?:\\.|''|.)|(['"`])(?:\\[\s\S]|(?!\2).)*+\2"""
)
_NAME = re.compile(r"[a-z]\w*")


@dataclass(frozen=True)
class Term:
    name: str
    arguments: tuple[str, ...]
    offsets: tuple[int, ...]  # of the arguments
    offset: int

    @property
    def indicator(self) -> str:
        return f"{self.name}/{len(self.arguments)}"


class TermText:
    def __init__(self, text: str) -> None:
        self._text = _OPAQUE.sub(lambda m: " " * len(m[0]) if m["comment"] else m[0], text)
        # The same, with each quoted text as a run of #.
        self.code = _OPAQUE.sub(lambda m: (" " if m["comment"] else "#") * len(m[0]), text)
        self._ends = _argument_ends(self.code)

    def term(self, first: int, last: int) -> Term | None:
        """None unless the text between is an atom, or one name with its arguments."""
        if not (name := _NAME.match(self.code, first, last)):
            return None
        if name.end() < last and not self._is_bracket(name.end(), last):
            return None
        arguments = self.arguments(name.end()) if name.end() < last else {}
        return Term(name[0], (*arguments.values(),), (*arguments,), first)

    def arguments(self, bracket: int) -> dict[int, str]:
        """Those in the bracket that opens there, each on one line, by their offsets."""
        texts = {first: self._text[first:last] for first, last in self._split(bracket)}
        return {first: " ".join(map(str.strip, text.split("\n"))) for first, text in texts.items()}

    def calls(self, name: str) -> Iterator[Term]:
        """Every term that has arguments, and whose name matches."""
        for found in re.finditer(rf"\b{name}(?=\()", self.code):
            ends = self._ends.get(found.end())
            if ends and (term := self.term(found.start(), ends[-1] + 1)):
                yield term

    def percepts(self) -> Iterator[Term]:
        """The conjuncts of each percept(...)."""
        for found in re.finditer(r"\bpercept\s*(?=\()", self.code):
            yield from self._conjuncts(found.end())

    def _conjuncts(self, bracket: int) -> Iterator[Term]:
        for first, last in self._split(bracket):
            if self._is_bracket(first, last):
                yield from self._conjuncts(first)
            elif term := self.term(first, last):
                yield term

    def _is_bracket(self, first: int, last: int) -> bool:
        return self.code.startswith("(", first) and self._ends.get(first, [])[-1:] == [last - 1]

    def _split(self, bracket: int) -> Iterator[tuple[int, int]]:
        """Where each argument starts and ends, without the space around it."""
        for before, end in pairwise([bracket, *self._ends.get(bracket, ())]):
            piece = self.code[before + 1 : end]
            yield end - len(piece.lstrip()), before + 1 + len(piece.rstrip())


def _argument_ends(code: str) -> dict[int, list[int]]:
    """By the offset of each bracket that closes: those of its own commas, and of its end."""
    ends: dict[int, list[int]] = {}
    opened: list[list[int]] = []
    for mark in re.finditer(r"[][(){},]", code):
        if mark[0] in "([{":
            opened.append([mark.start()])
        elif opened:
            opened[-1].append(mark.start())
            if mark[0] != ",":
                first, *others = opened.pop()
                if len(opened) < DEEPEST:
                    ends[first] = others
    return ends


def read_term(text: str) -> Term | None:
    return TermText(text).term(0, len(text))
