"""Everything that has a name before a bot is written, taken from its declarations."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from lsprotocol.types import CompletionItemKind as Kind

from ...agents import documentation
from ...agents.compiler.vocabulary import words
from ...agents.documentation import Comment
from ...managers.libraries import LIBRARIES, library_text
from ...ontology import techtree
from ...ontology.knowledge import knowledge
from ...proto import actions_pb2, percepts_pb2
from ...proto.options_pb2 import LOCAL
from ...proto.terms import ACTIONS, KNOWLEDGE, PERCEPTS, Declaration, camel_case

# The sorts of the arguments that a PlDoc header names so.
_SORTS = {
    "Action": "action",
    "Condition": "condition",
    "Kind": "entityType",
    "Product": "purchase",
    "Type": "unitType",
    "Upgrade": "upgrade",
}


class Symbol(NamedTuple):
    name: str
    kind: Kind
    signature: str  # or for an atom, what it is
    about: Comment | None = None
    sorts: Sequence[str] = ()  # of a predicate's arguments
    declaration: Declaration | None = None  # if it takes arguments by name
    library: str = ""


@cache
def percepts() -> list[Symbol]:
    """And knowledge."""
    symbols = []
    for term in (*PERCEPTS.values(), *KNOWLEDGE.values()):
        symbol, about = _declared(term, Kind.Event), documentation.meaning(term)
        if term in PERCEPTS.values() and term.scope != LOCAL:
            about = about._replace(text=f"{about.text}\n\nIt needs a subscription.")
        symbols.append(symbol._replace(about=about, declaration=term))
    return symbols


@cache
def actions() -> list[Symbol]:
    about = documentation.comments()["Action.queued"]
    queued = Symbol("queued", Kind.Method, "queued(Action)", about, ["action"])
    return [*(_declared(term, Kind.Method) for term in ACTIONS.values()), queued]


def arguments(term: Declaration) -> list[Symbol]:
    whole = documentation.signature(term)
    return [
        Symbol(camel_case(each.name), Kind.Field, whole, about, [each.sort])
        for each in term.arguments
        for about in [documentation.argument_meaning(term, each.name)]
    ]


@cache
def language() -> list[Symbol]:
    hooks = [("act", "act(Action)", ["action"]), ("event", "event", []), ("init", "init", [])]
    helpers = (symbol for path in documentation.LANGUAGE for symbol in _documented(path))
    return [
        *(Symbol(name, Kind.Keyword, head, None, sorts) for name, head, sorts in hooks),
        *helpers,
    ]


@cache
def unit_test_language() -> list[Symbol]:
    test = Symbol("test", Kind.Keyword, "test(Name)", None, [""])
    return [test, *_documented(documentation.TEST_LANGUAGE)]


@cache
def libraries() -> list[Symbol]:
    """One that says nothing of itself is only a part of others."""
    return [
        Symbol(name, Kind.Module, title, Comment(about, path, 1))
        for name, path in LIBRARIES.items()
        for title, about in [documentation.module_comment(library_text(name))]
        if title
    ]


@cache
def library_predicates() -> list[Symbol]:
    """Those that it offers, and those that it leaves to the program to define."""
    return [
        symbol._replace(library=library.name)
        for library in libraries()
        for symbol in (*_documented(LIBRARIES[library.name]), *_listed(LIBRARIES[library.name]))
    ]


def atoms(sort: str, managers: Sequence[str] = ()) -> list[Symbol]:
    """Empty for a sort that takes any."""
    return [
        _described().get((sort, atom))
        or _described().get(("", atom))
        or Symbol(atom, Kind.Value, sort)
        for atom in dict.fromkeys(_words(tuple(managers)).get(sort, ()))
    ]


def all_atoms() -> list[Symbol]:
    return [each for sort in ("condition", "reason", "purchase") for each in atoms(sort)]


_words = cache(words)


def _declared(term: Declaration, kind: Kind) -> Symbol:
    sorts = [each.sort for each in term.arguments]
    return Symbol(
        term.name, kind, documentation.signature(term), documentation.meaning(term), sorts
    )


def _documented(path: Path) -> Iterator[Symbol]:
    return (_of_head(*each) for each in documentation.headers(path, path.read_text("utf-8")))


def _listed(path: Path) -> Iterator[Symbol]:
    """The items of a list in its module's comment."""
    text = path.read_text(encoding="utf-8")
    for item in re.finditer(r"(?m)^- `(\w+(?:\(.*?\))?)`: (.*(?:\n  .*)*)", text):
        line = text.count("\n", 0, item.start()) + 1
        yield _of_head(item[1], Comment(" ".join(item[2].split()), path, line))


def _of_head(head: str, comment: Comment) -> Symbol:
    name, _, rest = head.partition("(")
    sorts = [_SORTS.get(each.strip(" +-?:@)"), "") for each in rest.split(",") if each]
    return Symbol(name, Kind.Function, head, comment, sorts)


@cache
def _described() -> dict[tuple[str, str], Symbol]:
    """By sort and atom. The tech tree's names have no sort here, since they serve several."""
    enums = {"condition": percepts_pb2.Condition, "reason": actions_pb2.Reason}
    return {("", symbol.name): symbol for symbol in _tech_tree()} | {
        (sort, atom): Symbol(atom, Kind.EnumMember, sort, about)
        for sort, enum in enums.items()
        for atom, about in documentation.atom_meanings(enum).items()
    }


def _tech_tree() -> Iterator[Symbol]:
    """Each says what agents know of it."""
    tree, path = techtree.shipped_tech_tree(), Path(techtree.__file__).with_suffix(".toml")
    lines: dict[str, int] = {}
    for number, line in enumerate(path.read_text(encoding="utf-8").split("\n"), 1):
        for atom in re.findall(r'\batom = "(\w+)"', line):
            lines.setdefault(atom, number)
    facts: dict[str, list[str]] = {}
    for field, row in knowledge(tree):
        facts.setdefault(row[0], []).append(_named(KNOWLEDGE[field], row))
    kinds = {each.atom: "ability" for each in tree.abilities.values()}
    kinds |= {each.atom: f"{each.race} upgrade".strip() for each in tree.upgrades.values()}
    kinds |= {each.atom: f"{each.race} {each.group or 'unit'}".strip() for each in tree.types()}
    for atom, kind in kinds.items():
        text = "\n".join(f"- `{fact}`" for fact in facts.get(atom, ()))
        yield Symbol(atom, Kind.Constant, kind, Comment(text, path, lines.get(atom, 1)))


def _named(term: Declaration, row: Sequence[object]) -> str:
    pairs = zip(term.arguments, row, strict=True)
    return f"{term.name}({', '.join(f'{camel_case(a.name)}: {a.to_prolog(v)}' for a, v in pairs)})"
