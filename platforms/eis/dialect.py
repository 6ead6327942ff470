"""Entities, percepts and names as a platform gets them: by default, as the reference has them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from ...agents.compiler.vocabulary import words
from ...ontology.knowledge import knowledge
from ...ontology.names import suggestion
from ...ontology.techtree import shipped_tech_tree
from ...proto import environment_pb2 as pb
from ...proto.terms import KNOWLEDGE, ActionTerm, Declaration, Row

Shares = Mapping[int, Sequence[Row]]  # a percept's facts by entity, which is 0 for a global one


class Unsupported(Exception):
    """EIS's ActException, with one of the contract's kinds of refusal."""

    def __init__(self, why: str, kind: int = pb.Refusal.NOT_SUPPORTED_BY_ENVIRONMENT) -> None:
        super().__init__(why)
        self.kind = kind


class Dialect:
    def __init__(self) -> None:
        self._words = {sort: frozenset(atoms) for sort, atoms in words().items()}

    def follow(self, frame: pb.Frame) -> None:
        """Is called first in each frame."""

    def describe(self, entity: pb.Entity) -> tuple[str, str, Iterable[str]]:
        """Its name, type and subscriptions. With no name, it is no entity for now."""
        return entity.name, entity.type, entity.subscriptions

    def filter(self, name: str) -> str:
        """That of EIS by which the percept is sent."""
        return "ALWAYS"

    def topics(self, percept: Declaration, shares: Shares) -> Iterator[tuple[str, Shares]]:
        """What a platform perceives of these facts, by the name of its percepts."""
        if percept.arguments[0].sort == "action":
            shares = {
                entity: [(self._term(action), *rest) for action, *rest in rows]
                for entity, rows in shares.items()
            }
        yield percept.name, shares

    def spelt(self, sort: str, atom: Any) -> Any:
        return atom

    def atom(self, verb: str, sort: str, name: str, entity: int) -> str:
        """What a name in an action stands for. Raises Unsupported."""
        known = self._words["usable" if sort == "ability" else sort]
        if name in known or (sort == "ability" and "/" in name):
            return name
        close = suggestion(name, known)
        raise Unsupported(
            f"{name[:40]!r} is not known" + (f"; did you mean {close}?" * bool(close))
        )

    def knowledge(self) -> Iterator[tuple[Declaration, Row]]:
        """That of the shipped tech tree."""
        return ((KNOWLEDGE[field], row) for field, row in knowledge(shipped_tech_tree()))

    def _term(self, action: ActionTerm) -> object:
        values = [
            {argument.name: value} if argument.nested else self.spelt(argument.sort, value)
            for argument, value in zip(action.declaration.arguments, action.arguments, strict=True)
        ]
        term = {action.declaration.name: values} if values else action.declaration.name
        return {"queued": [term]} if action.queued else term
