"""Percepts and actions as terms, derived from their declarations in the contract.

A term's arguments are a tuple of plain values: numbers, booleans, strings for atoms and enum
values, tuples for lists and nested messages, and an ActionTerm for an action.
"""

import re
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, TypeVar

from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

from . import actions_pb2, knowledge_pb2, options_pb2, percepts_pb2

Row = tuple[Any, ...]
Envelope = TypeVar("Envelope", bound=Message)
ABSENT = -1  # a number that is unknown or does not apply
_PLAIN_SORTS = {
    FieldDescriptor.TYPE_BOOL: "boolean",
    FieldDescriptor.TYPE_DOUBLE: "number",
    FieldDescriptor.TYPE_STRING: "atom",
}


@lru_cache(maxsize=4096)
def prolog_atom(text: str) -> str:
    """Text as one Prolog atom, whatever it holds."""
    if re.fullmatch(r"[a-z][a-zA-Z0-9_]*", text):
        return text
    return "'" + re.sub(r"[^ -&(-\[\]-~]", _escaped, text) + "'"


def _escaped(character: re.Match[str]) -> str:
    """Only ASCII goes to Prolog, whose reading of other bytes depends on the locale."""
    return f"\\{character[0]}" if character[0] in "'\\" else f"\\x{ord(character[0]):x}\\"


def camel_case(name: str) -> str:
    first, *others = name.lower().split("_")
    return first + "".join(word.capitalize() for word in others)


def enum_atoms(enum: Any) -> dict[int, str]:
    """REASON_NO_GAS is the atom noGas. Zero stands for no value, and has no atom."""
    return {v.number: camel_case(v.name.split("_", 1)[1]) for v in enum.values if v.number}


class Argument:
    """One field of a declaration, with the ways to write and read its values."""

    def __init__(self, field: Any) -> None:
        self.name: str = field.name
        self.is_list: bool = field.is_repeated
        self.is_plain: bool = not (self.is_list or field.message_type)
        self.nested: Declaration | None = None
        self.sort = self._sort(field)
        self.to_prolog: Callable[[Any], str] = str
        self.to_field: Callable[[Any], Any] = _same
        self.from_field: Callable[[Any], Any] = _same
        if field.enum_type:
            atoms = enum_atoms(field.enum_type)
            self.to_field = {atom: number for number, atom in atoms.items()}.__getitem__
            self.from_field = lambda number: atoms.get(number, "none")
        elif self.sort == "action":
            self.to_prolog, self.to_field, self.from_field = str, ActionTerm.message, ActionTerm.of
        elif field.message_type:
            nested = self.nested = Declaration(field)
            self.to_prolog, self.to_field = nested.prolog, nested.message
            self.from_field = nested.row
        elif self.sort == "boolean":
            self.to_prolog = lambda value: "true" if value else "false"
        elif field.type == FieldDescriptor.TYPE_STRING:
            self.to_prolog = prolog_atom
        if self.is_list:
            write, to_field, from_field = self.to_prolog, self.to_field, self.from_field
            self.to_prolog = lru_cache(4096)(lambda items: f"[{','.join(map(write, items))}]")
            self.to_field = lambda items: map(to_field, items)
            self.from_field = lambda items: tuple(map(from_field, items))

    def column_text(self, values: Iterable[Any]) -> str:
        """As a Prolog list."""
        if self.sort in ("cell", "integer") and not self.is_list:
            return str(list(values))
        return f"[{','.join(map(self.to_prolog, values))}]"

    @staticmethod
    def _sort(field: Any) -> str:
        if sort := field.GetOptions().Extensions[options_pb2.sort]:
            return camel_case(options_pb2.Sort.Name(sort))
        if named := field.enum_type or field.message_type:
            return named.name.lower()
        return _PLAIN_SORTS.get(field.type, "integer")


class Declaration:
    """A message as a term, named after the field that holds it."""

    def __init__(self, field: Any, name: str = "") -> None:
        descriptor = field.message_type
        options = descriptor.GetOptions().Extensions
        self.field: str = field.name
        self.name: str = name or options[options_pb2.functor] or camel_case(field.name)
        self.scope: int = options[options_pb2.scope]
        self.message_class: type[Message] = GetMessageClass(descriptor)
        self.arguments = tuple(Argument(argument) for argument in descriptor.fields)
        self.argument_names = tuple(argument.name for argument in self.arguments)
        self.positions = tuple(range(len(self.arguments)))
        self.number: int = field.number
        self.keyed: bool = options[options_pb2.keyed]
        self.event: bool = options[options_pb2.event]
        self.packable = all(argument.sort in ("cell", "integer") for argument in self.arguments)
        self.prolog = self._writer()

    def __repr__(self) -> str:
        return f"{self.name}/{len(self.arguments)}"

    def _writer(self) -> Callable[[Row], str]:
        """Compiles an f-string, which is twice as quick as a loop over the arguments."""
        writers = {f"write{i}": a.to_prolog for i, a in enumerate(self.arguments)}
        slots = [
            f"{{row[{i}]}}" if write is str else f"{{{name}(row[{i}])}}"
            for i, (name, write) in enumerate(writers.items())
        ]
        template = f"{self.name}({','.join(slots)})" if slots else self.name
        return eval(f"lambda row: f{template!r}", writers)

    @cached_property
    def fill(self) -> Callable[[Message, Row], None]:
        """Compiles what sets the term in an envelope, four times as quickly as a constructor."""
        lines = [f"message = getattr(envelope, {self.field!r})", "message.SetInParent()"]
        for i, argument in enumerate(self.arguments):
            value = f"row[{i}]" if argument.to_field is _same else f"to_field{i}(row[{i}])"
            way = (
                "= {}"
                if argument.is_plain
                else ".extend({})"
                if argument.is_list
                else ".CopyFrom({})"
            )
            lines.append(f"message.{argument.name}{way.format(value)}")
        names: dict[str, Any] = {f"to_field{i}": a.to_field for i, a in enumerate(self.arguments)}
        exec(f"def fill(envelope, row): {'; '.join(lines)}", names)
        return names["fill"]

    def message(self, row: Row) -> Message:
        pairs = zip(self.arguments, row, strict=True)
        return self.message_class(**{a.name: a.to_field(value) for a, value in pairs})

    def row(self, message: Message) -> Row:
        return tuple([a.from_field(getattr(message, a.name)) for a in self.arguments])

    def wrap(self, envelope: type[Envelope], row: Row) -> Envelope:
        """As a Percept, an Action or a Knowledge."""
        self.fill(wrapped := envelope(), row)
        return wrapped

    def text(self, message: Message) -> str:
        return self.prolog(self.row(message))


class ActionTerm(NamedTuple):
    declaration: Declaration
    arguments: Row
    queued: bool = False

    @staticmethod
    def of(action: actions_pb2.Action) -> "ActionTerm":
        field = action.WhichOneof("kind")
        declaration = ACTIONS[field]
        return ActionTerm(declaration, declaration.row(getattr(action, field)), action.queued)

    def message(self) -> actions_pb2.Action:
        action = self.declaration.wrap(actions_pb2.Action, self.arguments)
        action.queued = self.queued
        return action

    def gist(self) -> str:
        """Without ids and places, so that like actions can be counted together."""
        names = [value for value in self.arguments if isinstance(value, str)]
        return (
            f"{self.declaration.name}({prolog_atom(names[0][:40])})"
            if names
            else self.declaration.name
        )

    def __str__(self) -> str:
        text = self.declaration.prolog(self.arguments)
        return f"queued({text})" if self.queued else text


def _same(value: Any) -> Any:
    return value


def _declarations(envelope: Any) -> dict[str, Declaration]:
    return {f.name: Declaration(f) for f in envelope.DESCRIPTOR.oneofs_by_name["kind"].fields}


# All by field name.
ACTIONS = _declarations(actions_pb2.Action)
PERCEPTS = _declarations(percepts_pb2.Percept)
KNOWLEDGE = _declarations(knowledge_pb2.Knowledge)
DECLARATION_OF = {d.message_class: d for ds in (ACTIONS, PERCEPTS, KNOWLEDGE) for d in ds.values()}

PACKABLE = {action.number: action for action in ACTIONS.values() if action.packable}
PERCEPT_NAMES = tuple(dict.fromkeys(percept.name for percept in PERCEPTS.values()))
CONDITIONS = tuple(enum_atoms(percepts_pb2.Condition.DESCRIPTOR).values())
REASON_ATOMS = enum_atoms(actions_pb2.Reason.DESCRIPTOR)
REASONS = {atom: number for number, atom in REASON_ATOMS.items()}
