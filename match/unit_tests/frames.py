"""Stands in for the connector: makes a tested agent's frames, and reads its replies."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from ...connector.packed_actions import Packed
from ...managers.blackboard import Blackboard, BlackboardFull
from ...ontology.model import LOOPS_PER_SECOND
from ...proto import environment_pb2 as pb
from ...proto.options_pb2 import GLOBAL
from ...proto.terms import ActionTerm, Declaration, prolog_atom
from . import possibilities
from .situation import ID, NotGivable, Situation, lacking

FRAME = 4  # loops
_OTHER_ID = 2  # of a sender that a test has left out
Rows = list[list[str]]


class Frames:
    def __init__(self) -> None:
        self._sent: dict[Declaration, Rows] = {}
        self._seen: Mapping[str, str] = {}
        self._generation = 0

    def start(self, entity: pb.Entity, race: str) -> pb.Frame:
        """The new agent is suspended in it, so that it can be given beliefs before a cycle."""
        self.situation, self._blackboard = Situation(entity.type, race), Blackboard()
        self._entity: pb.Entity | None = entity
        self._loop, self._mail = 0, pb.Frame()
        self._sent = {each: rows for each, rows in self._sent.items() if each.scope == GLOBAL}
        deleted, self._generation = [ID] * bool(self._generation), self._generation + 1
        frame = self._frame(pb.Frame(deleted=deleted, entities=[entity]))
        frame.entities[0].suspended = True
        return frame

    def give(self, records: Sequence[Sequence[str]]) -> None:
        """Takes those of givens.pl. Raises NotGivable."""
        percepts = []
        for change, field, *values in records:
            match change, field, values:
                case "given", "received" | "posted" | "taken", [*_, ""]:
                    raise lacking(field, "value")
                case "given", "posted" | "taken", ["", _]:
                    raise lacking(field, "key")
                case "given", "received", [sender, content]:
                    sender = int(sender or _OTHER_ID)
                    self._mail.messages.add(sender=sender, entity=ID, content=content)
                case "given", "taken", [key, value]:
                    self._mail.taken.add(taker=ID, key=key, value=value)
                case "given", "posted", [key, value]:
                    self._post(pb.Post(key=key, value=value))
                case "given", "game_time", [seconds]:
                    self._set_clock(float(seconds or 0))
                case "given", _, _:
                    percepts.append((field, values))
                case _, "posted", [key, value]:
                    for known, held in self._blackboard.view().items():
                        if key in ("", known) and value in ("", held):
                            self._blackboard.take(known)
                case _, "received" | "taken" | "game_time", _:
                    pass  # none of them lasts
                case _:
                    self.situation.withdraw(field, values)
        self.situation.give(percepts)

    def next(self) -> pb.Frame:
        frame, self._mail = self._mail, pb.Frame()
        if self._entity:
            frame.entities.append(self._entity)
            self._entity = None
        self._blackboard.expire(self._loop)
        self._frame(frame)
        self.situation.forget_events()
        self._loop += FRAME
        return frame

    def deeds(self, reply: pb.Reply) -> Iterator[str]:
        """As the test language asks for them. What the agent has said comes back, as in a game."""
        actions = [str(action) for act in reply.acts for action in _actions(act)]
        yield from (f"does({each})" for each in (*actions, f"[{','.join(actions)}]"))
        for message in reply.messages:
            self._mail.messages.append(message)
            to = message.entity if message.HasField("entity") else prolog_atom(message.address)
            yield f"sends({to},({message.content}))"
        for post in reply.posts:
            if not post.taker:
                self._post(post)
            elif (value := self._blackboard.take(post.key)) is not None:
                self._mail.taken.add(taker=ID, key=post.key, value=value)
            if post.HasField("value"):
                yield f"posts(({post.key}),({post.value}))"

    def _post(self, post: pb.Post) -> None:
        with suppress(BlackboardFull):
            self._blackboard.post(post, self._loop - FRAME)

    def _set_clock(self, seconds: float) -> None:
        loop = math.ceil(seconds * LOOPS_PER_SECOND - 1e-6)
        if loop <= self._loop - FRAME:
            raise NotGivable(
                "this time has passed", "give a later one, or start afresh with agent/1"
            )
        self._loop = loop

    def _frame(self, frame: pb.Frame) -> pb.Frame:
        percepts = self.situation.percepts(self._loop)
        changed = {each: rows for each, rows in percepts.items() if rows != self._sent.get(each)}
        self._sent = percepts
        frame.loop, frame.tracing = self._loop, self._generation
        frame.columns = _list([_columns(*change) for change in changed.items()])
        frame.posts.extend(self._blackboard.changes_since(self._seen))
        self._seen = self._blackboard.view()
        frame.stock.CopyFrom(possibilities.stock(self.situation))
        if unit := self.situation.unit:
            frame.readiness.append(possibilities.readiness(self.situation, unit))
        return frame


def _actions(act: pb.Act) -> list[ActionTerm]:
    packed = Packed([*act.packed])
    unpacked = (packed.action(row)[1] for row in range(len(packed.starts)))
    return [*map(ActionTerm.of, act.actions), *unpacked]


def _columns(percept: Declaration, rows: Rows) -> str:
    """As Frame.columns has it."""
    name, positions = percept.name, [position + 1 for position in percept.positions]
    columns = _list([_list([row[n] for row in rows]) for n in percept.positions])
    if percept.scope != GLOBAL:
        return f"local({name},{positions},{[ID] * len(rows)},{columns},{[ID] * (not rows)})"
    if percept.keyed:
        return f"keyed({name},{positions},{columns})"
    old, *new = (f"{name}({','.join(row)})" for row in (["_"] * len(positions), *rows))
    return f"global({name},[{old}],{_list(new)})"


def _list(items: Sequence[str]) -> str:
    return f"[{','.join(items)}]"
