"""Takes terms apart as text, so that advice can quote their arguments as the user wrote them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

_OPAQUE = re.compile(
    r"""(?P<comment>%.*|/\*[\s\S]*?(?:\*/|\Z))|0'(?:\\.|''|.)|(['"`])(?:\\[\s\S]|(?!\2).)*+\2"""
)
_CALL = re.compile(r"([a-z]\w*)(?:\((.*)\))?", re.DOTALL)
_MARKS = re.compile(r"[][(){},]")

Span = tuple[int, int]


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

    def term(self, span: Span) -> Term | None:
        """None unless it is an atom, or one name with its arguments."""
        call = _CALL.fullmatch(self.code, *span)
        if not call or (call[2] is not None and self._end(call.start(2)) != call.end(2)):
            return None
        arguments = self.arguments(call.end(1)) if call[2] else {}
        return Term(call[1], (*arguments.values(),), (*arguments,), span[0])

    def arguments(self, bracket: int) -> dict[int, str]:
        """Those in the bracket that opens there, each on one line, by their offsets."""
        spans = self._split(bracket + 1)
        return {first: re.sub(r"\s*\n\s*", " ", self._text[first:last]) for first, last in spans}

    def calls(self, name: str) -> Iterator[Term]:
        """Every term of that name that has arguments."""
        for found in re.finditer(rf"\b{name}\(", self.code):
            if term := self.term((found.start(), self._end(found.end()) + 1)):
                yield term

    def percepts(self) -> Iterator[Term]:
        """The conjuncts of each percept(...)."""
        for found in re.finditer(r"\bpercept\s*\(", self.code):
            yield from self._conjuncts(found.end())

    def _conjuncts(self, inside: int) -> Iterator[Term]:
        for first, last in self._split(inside):
            if self.code.startswith("(", first) and self._end(first + 1) == last - 1:
                yield from self._conjuncts(first + 1)
            elif term := self.term((first, last)):
                yield term

    def _marks(self, first: int) -> Iterator[re.Match[str]]:
        """The commas of a bracket whose inside starts there, and then its end."""
        depth = 0
        for mark in _MARKS.finditer(self.code, first):
            depth += (mark[0] in "([{") - (mark[0] in ")]}")
            if depth < 0:
                yield mark
                return
            if depth == 0 and mark[0] == ",":
                yield mark

    def _end(self, first: int) -> int:
        return next((m.start() for m in self._marks(first) if m[0] != ","), len(self.code))

    def _split(self, first: int) -> list[Span]:
        spans = []
        for mark in self._marks(first):
            piece = self.code[first : mark.start()]
            spans.append((mark.start() - len(piece.lstrip()), first + len(piece.rstrip())))
            first = mark.end()
        return spans


def read_term(text: str) -> Term | None:
    return TermText(text).term((0, len(text)))
