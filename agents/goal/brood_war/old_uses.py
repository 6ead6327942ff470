"""Finds each use of an old percept, action or condition, and says what to write in its place."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count, islice
from pathlib import Path

from ....proto.terms import ACTIONS, PERCEPTS
from ...bots.mistakes import Mistake, Source
from ..parser.syntax import Node, parts, start
from ..parser.use_clauses import Unit
from .releases import OLD_ACTIONS, OLD_CONDITIONS, OLD_PERCEPTS, Form, conjuncts
from .term_text import Term, TermText

MOST_OF_A_KIND = 1000  # warnings in one run
_CURRENT = {repr(percept): percept.argument_names for percept in PERCEPTS.values()}
# How people write the arguments by which two forms of one arity are told apart.
_LOOKS = {"x": r"^_?X|X\d*$", "y": r"^_?Y|Y\d*$", "region": "(?i)reg|group"}
_LOOKS["isstart"] = "(?i)start|true|false"


class OldUses:
    def __init__(self, units: Sequence[Unit], race: str) -> None:
        self._units, self._race = units, race
        self._texts = {unit.source.path: TermText(unit.source.text) for unit in units}
        self._uses = {
            unit.source: [*self._texts[unit.source.path].percepts()] for unit in units if unit.tree
        }
        certain = (
            forms[0]
            for uses in self._uses.values()
            for use in uses
            if use.indicator not in _CURRENT and len(forms := self._candidates(use)) == 1
        )
        self._last_releases = Counter(form.releases[1] for form in certain)
        self.mistakes: list[Mistake] = []
        # By file: each percept that it reads once it is mended, and where.
        self.readings: dict[Path, list[tuple[str, int]]] = {}
        for source, uses in self._uses.items():
            self._check_percepts(source, uses)
        self.mistakes += islice(self._actions(), MOST_OF_A_KIND)
        self.mistakes += islice(self._conditions(), MOST_OF_A_KIND)

    def _candidates(self, use: Term) -> list[Form]:
        forms = [form for form in OLD_PERCEPTS if form.fits(use)]
        own = [form for form in forms if self._race in form.races or not form.races]
        return own if own or use.indicator in _CURRENT else forms[-1:]

    def _form(self, use: Term) -> Form | None:
        """By the look of its arguments, and failing that by the release of the rest of the bot."""

        def likeness(names: Sequence[str]) -> int:
            pairs = zip(map(str.lower, names), use.arguments, strict=True)
            return sum(bool(re.search(_LOOKS[n], given)) for n, given in pairs if n in _LOOKS)

        def rank(form: Form) -> tuple[int, int]:
            return likeness(form.term.arguments), self._last_releases[form.releases[1]]

        form = max(self._candidates(use), key=rank, default=None)
        if form and not form.races and use.indicator in _CURRENT:
            return form if rank(form) > (likeness(_CURRENT[use.indicator]), 0) else None
        return form

    def _check_percepts(self, source: Source, uses: Sequence[Term]) -> None:
        readings = self.readings[source.path] = []
        taken = set(re.findall(r"\w+", source.text))

        def fresh(name: str) -> str:
            name = next(each for n in count(1) if (each := f"{name}{n}") not in taken)
            taken.add(name)
            return name

        for use in uses:
            read = [use]
            if len(self.mistakes) < MOST_OF_A_KIND and (form := self._form(use)):
                written = form.rewritten_percept(use, fresh)
                read = conjuncts(written)
                if [(t.name, t.arguments) for t in read] != [(use.name, use.arguments)]:
                    is_reordered = use.indicator in _CURRENT and not form.races
                    subject = use.indicator + " in this order" * is_reordered
                    wording = form.wording(subject, written, [*form.given(use)])
                    self.mistakes.append(source.mistake_at(use.offset, *wording, True))
            readings += [(term.name, use.offset) for term in read if term.indicator in _CURRENT]

    def _actions(self) -> Iterator[Mistake]:
        """An action of the game has a specification, which is how it is told from a module."""
        external = set()
        for unit in self._units:
            nodes = parts(unit.tree, "specification") if unit.tree else ()
            heads = [self._head(unit, node, 0) for node in nodes if node.children[2] != "internal"]
            specified = {head.indicator for head in heads}
            external |= specified
            for head in heads:
                for form in (form for form in OLD_ACTIONS if form.fits(head)):
                    yield self._specification(unit.source, form, head, specified)
        for unit in self._units:
            for actions in unit.tree.find_data("actions") if unit.tree else ():
                for use in (self._head(unit, call, 1) for call in parts(actions, "call")):
                    for form in OLD_ACTIONS:
                        if form.fits(use) and use.indicator in external:
                            wording = form.wording(use.indicator, form.rewritten(use, str))
                            yield unit.source.mistake_at(use.offset, *wording, True)

    def _specification(self, source: Source, form: Form, head: Term, known: set[str]) -> Mistake:
        written = form.rewritten(head, str)
        message, remedy = form.wording(head.indicator, written)
        for new in conjuncts(written):
            action = next(action for action in ACTIONS.values() if repr(action) == new.indicator)
            if new.indicator in known:
                remedy = f"remove this specification, since the file has one of {new.indicator}"
            elif len(new.arguments) > len(head.arguments):
                remedy = f"write: {new.name}({', '.join(map(str.title, action.argument_names))})"
            known.add(new.indicator)
        return source.mistake_at(head.offset, message, remedy, True)

    def _head(self, unit: Unit, node: Node, place: int) -> Term:
        """The name at that place among the node's children, with the arguments that follow it."""
        name, brackets = node.children[place : place + 2]
        arguments = self._texts[unit.source.path].arguments(start(brackets)) if brackets else {}
        return Term(str(name), (*arguments.values(),), (*arguments,), start(name))

    def _conditions(self) -> Iterator[Mistake]:
        for unit in self._units:
            for call in self._texts[unit.source.path].calls("member(?:chk)?"):
                if form := OLD_CONDITIONS.get("".join(call.arguments[:1]).strip("'\"")):
                    wording = form.wording(f"the condition {form.old}", form.now)
                    yield unit.source.mistake_at(call.offsets[0], *wording, True)
