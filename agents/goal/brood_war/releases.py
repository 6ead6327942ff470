"""The forms that releases.toml lists, and what to write for one use of each."""

import re
import tomllib
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from ....proto.terms import ABSENT
from .term_text import Term, TermText, read_term

_TABLE = tomllib.loads(Path(__file__).with_name("releases.toml").read_text(encoding="utf-8"))
FOLLOWED: str = _TABLE["followed"]
_VARIABLE = re.compile(r"('[^']*')|\b([A-Z]\w*)")  # or text in quotes, which holds none


@dataclass(frozen=True)
class Form:
    old: str
    releases: list[str]
    races: list[str] = field(default_factory=list)
    now: str = ""
    also: dict[str, str] = field(default_factory=dict)
    note: str = ""
    notes: dict[str, str] = field(default_factory=dict)

    @cached_property
    def term(self) -> Term:
        return read_term(self.old) or Term(self.old, (), (), 0)

    @property
    def span(self) -> str:
        return " to ".join(dict.fromkeys(self.releases))

    def fits(self, use: Term) -> bool:
        pairs = zip(self.term.arguments, use.arguments, strict=False)
        is_alike = all(own[0].isupper() or own == given.strip("'\"") for own, given in pairs)
        return use.indicator == self.term.indicator and is_alike

    def wording(self, subject: str, written: str, read: Sequence[str] = ()) -> tuple[str, str]:
        """The message and the remedy, for a use that reads these arguments."""
        if self.releases[1] == FOLLOWED:
            message = f"{subject} is Brood War's, and not in StarCraft II"
        else:
            plural = "s" * (" " in self.span)
            message = f"{subject} is from release{plural} {self.span} of the connector"
        notes = [self.note] * bool(self.note) + [self.notes[a] for a in read if a in self.notes]
        if not written:
            return message, "; ".join(notes)
        return "; ".join([message, *notes]), f"write: {written}"

    def given(self, use: Term) -> dict[str, str]:
        """What the use has for each argument that it reads."""
        pairs = zip(self.term.arguments, use.arguments, strict=True)
        return {own: given for own, given in pairs if own[0].isupper() and given != "_"}

    def rewritten(self, use: Term, fresh: Callable[[str], str]) -> str:
        """`fresh` names a variable that the use does not have."""
        if not self.now:
            return ""
        given = self.given(use)
        more = (goal for key, goal in self.also.items() if given.keys() & key.split())
        template = ", ".join([self.now, *more])
        counts = Counter(found[2] for found in _VARIABLE.finditer(template) if found[2])
        names = {v: fresh(v) if n > 1 else "_" for v, n in counts.items() if v not in given} | given
        return _VARIABLE.sub(lambda found: found[1] or names[found[2]], template)

    def rewritten_percept(self, use: Term, fresh: Callable[[str], str]) -> str:
        """It binds every variable that the use does."""
        kept = {found[2] for found in _VARIABLE.finditer(" ".join([self.now, *self.also.values()]))}
        lost = [f"{text} = {ABSENT}" for own, text in self.given(use).items() if own not in kept]
        return ", ".join([self.rewritten(use, fresh), *lost]) if self.now else ""


def _forms(kind: str) -> list[Form]:
    return [Form(**entry) for entry in _TABLE[kind]]


OLD_PERCEPTS, OLD_ACTIONS = _forms("percepts"), _forms("actions")
OLD_CONDITIONS, OLD_NAMES, OLD_ENTITIES, OLD_SETTINGS = (
    {form.old.strip("'"): form for form in _forms(kind)}
    for kind in ("conditions", "names", "entities", "settings")
)


def is_old(indicator: str, forms: Sequence[Form]) -> bool:
    return any(form.term.indicator == indicator for form in forms)


def conjuncts(written: str) -> list[Term]:
    """Those of a query about percepts."""
    return [*TermText(f"percept({written})").percepts()]
