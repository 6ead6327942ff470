"""The connector's side of one attached host: its entities, and what it has yet to be told."""

import asyncio
import secrets
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from ...actions import stock_and_readiness
from ...actions.bulk_walk_orders import action_of
from ...managers.blackboard import Blackboard
from ...percepts.changes import Baseline, Difference
from ...percepts.columns import ColumnWriter, positions_read
from ...percepts.facts import NO_FACTS, Facts
from ...percepts.providers import LOCAL_PROVIDERS, GlobalFacts, local_facts
from ...proto import environment_pb2 as pb
from ...proto.minds_pb2 import Inquiry, Insight
from ...proto.options_pb2 import GLOBAL, LOCAL
from ...proto.terms import PERCEPTS, ActionTerm, Declaration, Row
from ...world.units import Order, Units
from ...world.world import World
from ..entities import Entity
from .flow_control import FlowControl, News
from .readiness import ReadinessChanges

SELF, ACTION_FAILED, USABLE = (PERCEPTS[f] for f in ("self", "action_failed", "usable"))
MAILBOX_BYTES = 16 * 2**20  # so that a free host that never answers cannot fill the memory


class Origin(NamedTuple):
    """Who has asked for a command."""

    host: "Host"
    agent: str
    entity: int
    action: ActionTerm


class Host:
    unsaved = ("name", "key", "flow", "inquiries")  # by a checkpoint

    def __init__(self, attach: pb.Attach, news: News) -> None:
        self.name, self.controls = attach.name, frozenset(attach.controls)
        self.overrides, self.inspectable = attach.overrides, attach.inspectable
        self.key = secrets.token_urlsafe()
        self.flow = FlowControl[pb.ConnectorMessage, pb.Reply](
            f"The host {attach.name!r}", news, stepped=not attach.free
        )
        self.inquiries: deque[asyncio.Queue[Insight | None]] = deque()  # where answers are awaited
        self._as_prolog = attach.prolog
        # A host in this very process can set this, and take each frame's percepts as they are.
        self.on_percepts: Callable[[Difference], None] | None = None
        self._columns = ColumnWriter() if attach.HasField("reading") else None
        self._read = positions_read({n: a.names for n, a in attach.reading.percepts.items()})
        self._read_in_traces = {
            p: read
            for p, read in self._read.items()
            if p.scope == GLOBAL and not attach.traces_globals
        }
        self._is_inspected = False  # then a person may ask for any percept
        self._ignored = {
            kind: frozenset(percepts.names) for kind, percepts in attach.ignored.items()
        }
        self._locals_of = cache(self._wanted_locals)
        self.entities: dict[int, Entity] = {}
        self._departed: set[int] = set()  # in its last frame
        self._selves = NO_FACTS
        self.units = Units()
        self._globals: list[Declaration] = []
        self.receivers: dict[Declaration, Units] = {}  # of each local percept

        # What it was last told.
        self._baseline = Baseline()
        self._told: dict[int, Entity] = {}
        self._stock: stock_and_readiness.Stock | None = None
        self._readiness = ReadinessChanges()
        self._revisions = 0
        self._posts: Mapping[str, str] = {}

        # What has happened since. Events are gathered here so that a slow host misses none.
        self._next = pb.ConnectorMessage()
        self._failures: dict[int, dict[Row, None]] = {}
        self._events: dict[Declaration, dict[Row, None]] = {}
        self._mail_size = 0

    @property
    def next_frame(self) -> pb.Frame:
        return self._next.frame

    def speaks_for(self, entity: int) -> bool:
        """An agent may send its last words in reply to the frame that deletes its entity."""
        return entity in self.entities or entity in self._departed

    def origin_of(self, entity: int, walk: Order) -> Origin:
        return Origin(self, "", entity, action_of(walk))

    def take_on(self, entities: list[Entity]) -> None:
        self.entities = {entity.id: entity for entity in entities}
        self.units = Units.of(entity.unit for entity in entities if entity.unit)
        subscribed = {name for names in {e.subscriptions for e in entities} for name in names}
        self._globals = [p for p in PERCEPTS.values() if p.scope == GLOBAL and p.name in subscribed]
        self._selves = Facts.of_rows((entity.id, entity.type, entity.id) for entity in entities)
        self._choose_receivers()

    def _choose_receivers(self) -> None:
        self.receivers = {percept: Units() for percept in LOCAL_PROVIDERS}
        for entity in self.entities.values():
            if entity.unit:
                kinds = () if self._is_inspected else entity.kinds
                for percept in self._locals_of(kinds, entity.subscriptions):
                    self.receivers[percept][entity.id] = entity.unit

    def take_over(self, others: Sequence["Host"]) -> None:
        """It is new, and is to be told what was on its way to any of these.

        It has the first one's posts and whole facts, whose order may decide what a rule finds.
        """
        frame, first = self.next_frame, others[0]
        self._posts, self._columns = first._posts, first._columns
        self._baseline.globals_ = {p: f for p, f in first._baseline.globals_.items() if not p.keyed}
        for other in others:
            # Each has had those that are for an address.
            messages = other.next_frame.messages
            frame.messages.extend(m for m in messages if other is first or m.HasField("entity"))
            frame.taken.extend(other.next_frame.taken)
            self._failures |= other._failures

    def _wanted_locals(
        self, kinds: tuple[str, ...], subscriptions: tuple[str, ...]
    ) -> list[Declaration]:
        ignored = next((self._ignored[kind] for kind in kinds if kind in self._ignored), ())
        return [
            percept
            for percept in LOCAL_PROVIDERS
            if percept.name in subscriptions
            or (percept.scope == LOCAL and percept.name not in ignored)
        ]

    async def inquire(self, inquiry: Inquiry) -> Insight | None:
        """None if the host goes first."""
        self.inquiries.append(answer := asyncio.Queue[Insight | None]())
        inquiry.columns = self._columns.whole(self._baseline) if self._columns else ""
        self.flow.outgoing.put_nowait(pb.ConnectorMessage(inquiry=inquiry))
        return await answer.get()

    def note_failure(self, entity: int, action: ActionTerm, reason: str) -> None:
        self._failures.setdefault(entity, {})[action, reason] = None

    def note_refusal(self, refusal: pb.Refusal) -> None:
        self.next_frame.refusals.append(refusal)

    def note_taken(self, post: pb.Post) -> None:
        self.next_frame.taken.append(post)

    def note_message(self, message: pb.Message) -> None:
        before, self._mail_size = self._mail_size, self._mail_size + message.ByteSize()
        if self._mail_size <= MAILBOX_BYTES:
            self.next_frame.messages.append(message)
        elif before <= MAILBOX_BYTES:
            self.next_frame.errors.append("messages were dropped: 16 MB were waiting for this host")

    def note_events(self, facts: GlobalFacts) -> None:
        for percept in self._globals:
            if percept.event and (rows := facts[percept].rows()):
                self._events.setdefault(percept, {}).update(dict.fromkeys(rows))

    def note_revisions(self, revisions: list[pb.Capability]) -> None:
        self.next_frame.capabilities.extend(revisions[self._revisions :])
        self._revisions = len(revisions)

    def send_frame(
        self, world: World, facts: GlobalFacts, blackboard: Blackboard, outcome: pb.Outcome | None
    ) -> None:
        frame = self.next_frame
        frame.loop, frame.outcome = world.loop, outcome or pb.OUTCOME_UNSPECIFIED
        self._add_entities(frame)
        self._departed = set(frame.deleted)
        self._add_percepts(frame, world, facts)
        self._add_stock(frame, world)
        frame.posts.extend(blackboard.changes_since(self._posts))
        self._posts = blackboard.view()
        self.flow.ask(self._next)
        self._next, self._failures, self._events = pb.ConnectorMessage(), {}, {}
        self._mail_size = 0

    def _add_entities(self, frame: pb.Frame) -> None:
        if self._told is self.entities:
            return
        frame.deleted.extend(id_ for id_ in self._told if id_ not in self.entities)
        for id_ in frame.deleted:
            self._baseline.forget(id_)
            self._readiness.forget(id_)
        frame.entities.extend(
            e.message() for e in self.entities.values() if self._told.get(e.id) is not e
        )
        self._told = self.entities

    def _add_percepts(self, frame: pb.Frame, world: World, facts: GlobalFacts) -> None:
        globals_ = {
            p: Facts.of_rows(self._events.get(p, ())) if p.event else facts[p]
            for p in self._globals
        }
        failures = self._failures.items()
        locals_ = {
            SELF: self._selves,
            ACTION_FAILED: Facts.of_rows(
                (*row, e) for e, rows in failures if e in self.entities for row in rows
            ),
        }
        if self._is_inspected != (self.inspectable and frame.tracing > 0):
            self._is_inspected = not self._is_inspected
            self._choose_receivers()
        for percept, units in self.receivers.items():
            if units:
                locals_[percept] = local_facts(percept, world, units)
        read = self._read_in_traces if frame.tracing else self._read
        difference = self._baseline.advance(globals_, locals_, read)
        if self.on_percepts:
            self.on_percepts(difference)
        elif self._columns:
            frame.columns = self._columns.text(difference)
        elif self._as_prolog:
            frame.prolog = difference.prolog()
        else:
            difference.add_messages(frame.changes.add)

    def _add_stock(self, frame: pb.Frame, world: World) -> None:
        if (stock := stock_and_readiness.stock(world)) != self._stock:
            frame.stock.CopyFrom(pb.Stock(**stock._asdict()))
        self._stock = stock
        for readiness in self._readiness.take(world, self.units):
            frame.readiness.add(**readiness._asdict())
