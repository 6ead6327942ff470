"""The jar's host, in the connector's own event loop.

The jar sends `init`, `begin`, `state`, `reply`, `check` and `query`. The first and the last two
get an `answer`. The child ends with `properties` or with a `failure`. A `frame` has four parts:

    the ids of the entities that are gone;
    [id, name, type, subscriptions] of those that are new or have changed;
    [id, form] of those whose supported actions may have changed;
    [percept, filter, [[id, facts], ...]], where the facts replace the entity's, or id 0's for all.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import Any

from ...actions.refusal import Refused
from ...connector.connector import Connector
from ...connector.replies import KIND_OF_REASON
from ...connector.service import eis_queries
from ...connector.service.host import Host
from ...connector.service.state import StateError
from ...match.alongside import alongside
from ...match.plan import Plan, Stage
from ...match.side import Side
from ...percepts.changes import Difference
from ...proto import environment_pb2 as pb
from ...proto.terms import Declaration
from .actions import action_of, add_acts
from .dialect import Dialect, Shares, Unsupported
from .pipe import Message, Pipe


def with_jar(plan: Plan, pipe: Pipe, dialect: Dialect) -> Plan:
    own = replace(plan.own, guests=1)
    return replace(plan, own=own).accompanied(partial(_hosting, pipe, dialect))


@asynccontextmanager
async def _hosting(pipe: Pipe, dialect: Dialect, stage: Stage) -> AsyncIterator[None]:
    async with alongside(JarHost(stage.sides[0], pipe, dialect).run()):
        yield
    if match := stage.sides[0].connector:
        values = [(name, eis_queries.read(match, None, name)) for name in eis_queries.OF_MATCH]
        pipe.send("properties", [pair for pair in values if pair[1] is not None])


class JarHost:
    def __init__(self, side: Side, pipe: Pipe, dialect: Dialect) -> None:
        self._side, self._pipe, self._dialect = side, pipe, dialect
        self._difference = Difference([], [])
        self._entities_of: dict[str, set[int]] = {}  # by agent

    async def run(self) -> None:
        loop, messages = asyncio.get_running_loop(), asyncio.Queue[Message | None]()
        host = await self._side.lobby.attach(pb.Attach(name="eis", controls=["*"]))
        host.on_percepts = partial(setattr, self, "_difference")

        def deliver(message: Message | None) -> None:
            with suppress(RuntimeError):  # the loop has closed
                loop.call_soon_threadsafe(messages.put_nowait, message)

        self._pipe.on_message = deliver
        try:
            async with alongside(self._send_frames(host)) as sending:
                sending.add_done_callback(lambda _: messages.put_nowait(None))
                while message := await messages.get():
                    self._take(host, *message)
        finally:
            self._side.lobby.detach(host)
            self._side.lobby.state.change(pb.KILLED)

    async def _send_frames(self, host: Host) -> None:
        while message := await host.flow.outgoing.get():
            if message.HasField("frame"):
                self._send(message.frame)

    def _send(self, frame: pb.Frame) -> None:
        dialect, (globals_, locals_) = self._dialect, self._difference
        dialect.follow(frame)
        entities = []
        for entity in frame.entities:
            name, type_, subscriptions = dialect.describe(entity)
            entities.append((entity.id, name, type_, [*subscriptions]))
        changes: list[tuple[Declaration, Shares]] = [
            (c.percept, {0: c.new.rows()}) for c in globals_
        ]
        changes += sorted(((c.percept, c.new) for c in locals_), key=lambda each: each[0].name)
        topics = [
            (name, dialect.filter(name), [*shares.items()])
            for change in changes
            for name, shares in dialect.topics(*change)
        ]
        forms = [(each.entity, f"{each.form} {each.coming_form}") for each in frame.readiness]
        self._pipe.send("frame", frame.deleted[:], entities, forms, topics)

    @property
    def _connector(self) -> Connector:
        assert self._side.connector
        return self._side.connector

    def _take(self, host: Host, name: str, parts: list[Any]) -> None:
        match name, parts:
            case "state", [state]:
                with suppress(StateError):  # the viewer has come first
                    self._side.lobby.state.request(getattr(pb, state))
            case "reply", [relations, acts]:
                reply = pb.Reply()
                for relation in relations:
                    ((change, (agent, entity)),) = relation.items()
                    self._relate(reply, host, change == "associate", agent, entity)
                add_acts(reply, acts, self._dialect)
                host.flow.answer(reply)
            case "check", [term, entity]:
                self._pipe.send("answer", *self._objection(term, entity))
            case "query", [name, id_]:
                entity = host.entities.get(id_)
                value = (
                    eis_queries.read(self._connector, entity, name) if entity or not id_ else None
                )
                self._pipe.send("answer", *[value] * (value is not None))

    def _relate(self, reply: pb.Reply, host: Host, joins: bool, agent: str, entity: int) -> None:
        """For the viewer and the summary, which count an agent while it has an entity."""
        add = partial(reply.relations.add, agent=ascii(agent)[1:-1] or "''")
        if joins and agent not in self._entities_of:
            add(change=pb.Relation.REGISTER)
        own = self._entities_of.setdefault(agent, set())
        (own.add if joins else own.discard)(entity)
        if entity in host.entities:
            add(change=pb.Relation.ASSOCIATE if joins else pb.Relation.FREE, entity=entity)
        if not own:
            add(change=pb.Relation.UNREGISTER)
            del self._entities_of[agent]

    def _objection(self, term: Any, entity: int) -> tuple[int, str] | tuple[()]:
        """To the action itself, and unless `entity` is 0 to that entity's taking it."""
        try:
            action = action_of(term, entity, self._dialect)
            if entity:
                self._connector.dispatcher.check_support(entity, action)
        except Unsupported as unsupported:
            return unsupported.kind, str(unsupported)
        except Refused as refused:
            return KIND_OF_REASON[refused.reason], str(refused)
        return ()
