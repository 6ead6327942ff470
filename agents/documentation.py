"""What the declarations say of themselves, for the reference and the language server."""

import re
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from ..proto import terms
from ..proto.terms import Declaration, enum_atoms

_AGENTS = Path(__file__).parent
LANGUAGE = [
    _AGENTS / "builtins" / f"{name}.pl"
    for name in ("beliefs", "messages", "blackboard", "clock", "helpers")
]
TEST_LANGUAGE = _AGENTS / "testing" / "language.pl"
_DECLARED = re.compile(
    r"(?P<comment>(?:^ *//.*\n)*)"
    r"^(?:(?:message|enum) (?P<type>\w+)| .*?(?P<member>\w+) = \d+)",
    re.M,
)


class Comment(NamedTuple):
    text: str
    path: Path
    line: int  # of what it is about


class Header(NamedTuple):
    """The PlDoc header of one predicate."""

    head: str
    comment: Comment


@cache
def comments() -> dict[str, Comment]:
    """The contract's, which its stubs lack: by a message or an enum, and as Owner.member."""
    found, owner = {}, ""
    for path in Path(terms.__file__).parent.glob("*.proto"):
        text = path.read_text(encoding="utf-8")
        for each in _DECLARED.finditer(text):
            owner = each["type"] or owner
            words = re.sub(r"(?m)^ *//", "", each["comment"]).split()
            name = each["type"] or f"{owner}.{each['member']}"
            found[name] = Comment(" ".join(words), path, text.count("\n", 0, each.end()) + 1)
    return found


def variable(name: str) -> str:
    return name.title().replace("_", "")


def signature(term: Declaration) -> str:
    arguments = [signature(a.nested) if a.nested else variable(a.name) for a in term.arguments]
    return f"{term.name}({', '.join(arguments)})" if arguments else term.name


def meaning(term: Declaration) -> Comment:
    """With the notes on its arguments."""
    own = comments()[term.message_class.DESCRIPTOR.name]
    notes = ((name, argument_meaning(term, name).text) for name in term.argument_names)
    texts = [own.text, *(f"*{variable(name)}:* {note}" for name, note in notes if note)]
    return own._replace(text=" ".join(texts))


def argument_meaning(term: Declaration, name: str) -> Comment:
    return comments()[f"{term.message_class.DESCRIPTOR.name}.{name}"]


def atom_meanings(enum: Any) -> dict[str, Comment]:
    descriptor = enum.DESCRIPTOR
    return {
        atom: comments()[f"{descriptor.name}.{descriptor.values_by_number[number].name}"]
        for number, atom in enum_atoms(descriptor).items()
    }


def module_comment(text: str) -> tuple[str, str]:
    """The title of a Prolog file, and what it says of itself."""
    found = re.search(r"/\*\* <module> (.*?)\n(.*?)\*/", text, re.S)
    return (found[1], found[2].strip()) if found else ("", "")


def headers(path: Path, text: str) -> list[Header]:
    return [
        Header(each[1], Comment(" ".join(words), path, text.count("\n", 0, each.start()) + 1))
        for each in re.finditer(r"^%!  (.*) is \w+\.\n%\n((?:%   .*\n)+)", text, re.M)
        for words in [re.sub(r"(?m)^%", "", each[2]).split()]
    ]
