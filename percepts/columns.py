"""Changes as the text of Frame.columns, with only the arguments that a host reads."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, repeat
from operator import itemgetter
from typing import Any

from ..errors import UserError
from ..proto.options_pb2 import GLOBAL
from ..proto.terms import PERCEPTS, Declaration
from .changes import Baseline, Difference, GlobalChange, LocalChange
from .facts import Positions


def positions_read(names: Mapping[str, Sequence[str]]) -> dict[Declaration, Positions]:
    """A global percept needs its key, or else all its arguments, so that no facts merge."""
    read = {}
    for name, arguments in names.items():
        percepts = [percept for percept in PERCEPTS.values() if percept.name == name]
        known = {argument for percept in percepts for argument in percept.argument_names}
        if not percepts or not known.issuperset(arguments):
            raise UserError(f"there is no percept {name} with the arguments {list(arguments)}")
        for percept in percepts:
            if percept.keyed or percept.scope != GLOBAL:
                read[percept] = tuple(
                    position
                    for position, argument in enumerate(percept.argument_names)
                    if argument in arguments or (percept.keyed and position == 0)
                )
    return read


class ColumnWriter:
    """Keyed facts stay in the order that they appeared, so that no rule changes its mind by it."""

    def __init__(self) -> None:
        self._orders: dict[Declaration, tuple[list[Any], list[int]]] = {}  # with their keys

    def text(self, difference: Difference) -> str:
        changes = [*map(self._global, difference.globals_), *map(_local, difference.locals_)]
        return f"[{','.join(changes)}]"

    def whole(self, told: Baseline) -> str:
        """With the arguments that have been left out."""
        keyed = {percept: facts for percept, facts in told.globals_.items() if percept.keyed}
        return self.text(Baseline().advance(keyed, told.locals_))

    def _global(self, change: GlobalChange) -> str:
        percept, positions, old, facts = change
        if not percept.keyed:
            deleted, added = (
                ",".join(map(percept.prolog, each)) for each in facts.changes_since(old)
            )
            return f"global({percept.name},[{deleted}],[{added}])"
        columns = map(facts.column, positions)
        if order := self._order(percept, facts.column(0)):
            columns = (itemgetter(*order)(column) for column in columns)
        return f"keyed({percept.name},{_numbers(positions)},{_text(percept, positions, columns)})"

    def _order(self, percept: Declaration, keys: list[Any]) -> list[int]:
        """The rows to send in turn, or none if they are in order."""
        before, order = self._orders.get(percept, ([], []))
        if keys != before:
            row_of = {key: row for row, key in enumerate(keys)}
            sent = [before[row] for row in order] or before
            order = [row_of[key] for key in dict.fromkeys([*sent, *keys]) if key in row_of]
            order = order if order != sorted(order) else []
            self._orders[percept] = keys, order
        return order


def _local(change: LocalChange) -> str:
    percept, positions, _, new = change
    rows, entities, emptied = list(chain.from_iterable(new.values())), list(new), []
    if len(rows) != len(new) or not all(new.values()):
        entities = [*chain.from_iterable(map(repeat, new, map(len, new.values())))]
        emptied = [entity for entity, own in new.items() if not own]
    columns = _text(percept, positions, zip(*rows, strict=True) if rows else [()] * len(positions))
    return f"local({percept.name},{_numbers(positions)},{entities},{columns},{emptied})"


def _numbers(positions: Positions) -> list[int]:
    return [position + 1 for position in positions]


def _text(percept: Declaration, positions: Positions, columns: Iterable[Sequence[Any]]) -> str:
    pairs = zip(positions, columns, strict=True)
    return f"[{','.join(percept.arguments[p].column_text(column) for p, column in pairs)}]"
