"""Types, upgrades and abilities as GOAL programs spell them, such as 'Terran SCV'."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from ....ontology.names import suggestion, upgrade_atoms, usable_atoms
from ....ontology.techtree import shipped_tech_tree
from ....proto.terms import KNOWLEDGE
from ...bots.mistakes import Mistake, Source
from ..parser.use_clauses import ONTOLOGY
from .releases import OLD_ENTITIES, OLD_NAMES

_TABLE = tomllib.loads(Path(__file__).with_name("names.toml").read_text(encoding="utf-8"))
LEVELLED: dict[str, list[str]] = {
    name: [f"{atom}{level}" for level in (1, 2, 3)] for name, atom in _TABLE["levelled"].items()
}
_QUOTED = re.compile(r"""%.*|/\*[\s\S]*?(?:\*/|\Z)|(['"])([^'"\n]*)\1""")
_KNOWLEDGE = re.compile(
    rf"""(?m)^[ \t]*({"|".join(fact.name for fact in KNOWLEDGE.values())})\(['"].*"""
)


def _titled(atom: str) -> str:
    return " ".join(word.capitalize() for word in re.split("(?=[A-Z])", atom))


@cache
def spellings() -> list[tuple[str, str]]:
    """Pairs of an atom and a name for it. An atom's first name is the one that percepts use."""
    pairs = [(atom, name) for name, atoms in _TABLE["same"].items() for atom in atoms]
    pairs += [(atom, f"{name} {atom[-1]}") for name, atoms in LEVELLED.items() for atom in atoms]
    plain = {atom: _titled(atom) for atom in (*upgrade_atoms(), *usable_atoms())}
    plain |= {u.atom: f"{u.race.title()} {_titled(u.atom)}" for u in shipped_tech_tree().types()}
    named = {atom for atom, _ in pairs}
    return pairs + [(atom, name) for atom, name in plain.items() if atom not in named]


@cache
def name_of(atom: str) -> str:
    return next((name for each, name in spellings() if each == atom), atom)


def entity_type(name: str) -> str:
    """Such as terranSCV for 'Terran SCV'."""
    return name[:1].lower() + name[1:].replace(" ", "")


@cache
def entity_types() -> dict[str, str]:
    """The atom of each."""
    return {entity_type(name_of(u.atom)): u.atom for u in shipped_tech_tree().types()}


def objection_to_type(spelling: str) -> tuple[str, str]:
    """The message and the remedy for an entity type that does not exist."""
    if form := OLD_ENTITIES.get(spelling):
        return form.wording(spelling, form.now)
    for name, closest in _TABLE["gone"].items():
        if entity_type(name) == spelling:
            return _gone(spelling, entity_type(name_of(closest)))
    close = suggestion(spelling, entity_types())
    return f"{spelling} is no entity type", f"did you mean {close}?" if close else ""


def foreign_names(sources: list[Source]) -> Iterator[Mistake]:
    """Warns of each use of a name in quotes that can never match."""
    known = {name for _, name in spellings()} | {*LEVELLED}
    for source in sources:
        text = source.text
        if re.search(r"""(?m)^[ \t]*costs\(['"]Terran Vulture""", text):
            yield _old_knowledge(source)
            text = _KNOWLEDGE.sub(lambda fact: " " * len(fact[0]), text)
        for found in _QUOTED.finditer(text):
            name = found[2] or ""
            if name in known:
                continue
            if form := OLD_NAMES.get(name):
                wording = form.wording(repr(name), form.now)
            elif name in _TABLE["gone"]:
                closest = _TABLE["gone"][name]
                wording = _gone(repr(name), closest and repr(name_of(closest)))
            elif re.match("(Terran|Protoss|Zerg) ", name) and (close := suggestion(name, known)):
                wording = f"{name!r} is no type or upgrade", f"did you mean {close!r}?"
            else:
                continue
            yield source.mistake_at(found.start(), *wording, is_warning=True)


def _old_knowledge(source: Source) -> Mistake:
    facts = [*_KNOWLEDGE.finditer(source.text)]
    remedy = (
        f"remove every fact of {', '.join(dict.fromkeys(fact[1] for fact in facts))}, "
        f"and in each file that uses this one, write: use {ONTOLOGY} as knowledge."
    )
    return source.mistake_at(
        facts[0].start(1), "these are Brood War's units and costs", remedy, True
    )


def _gone(name: str, closest: str) -> tuple[str, str]:
    remedy = f"the closest is {closest}" if closest else "it has nothing like it"
    return f"{name} is Brood War's, and not in StarCraft II", remedy
