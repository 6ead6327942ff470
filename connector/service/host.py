"""The connector's side of one attached host: its entities, and what it has yet to be told."""

import asyncio
import secrets
from collections import deque
from collections.abc import Mapping
from functools import cache

from ...actions import affordability
from ...managers.blackboard import Blackboard
from ...percepts.changes import Baseline, GlobalFacts
from ...percepts.providers import LOCAL_PROVIDERS
from ...proto import environment_pb2 as pb
from ...proto.minds_pb2 import Inquiry, Insight
from ...proto.options_pb2 import GLOBAL, LOCAL
from ...proto.terms import PERCEPTS, ActionTerm, Declaration, Row
from ...world.units import Unit
from ...world.world import World
from ..entities import Entity
from .flow_control import FlowControl, News

SELF, ACTION_FAILED, USABLE = (PERCEPTS[f] for f in ("self", "action_failed", "usable"))
MAILBOX_BYTES = 16 * 2**20  # so that a free host that never answers cannot fill the memory


class Host:
    def __init__(self, attach: pb.Attach, news: News) -> None:
        self.name, self.controls = attach.name, frozenset(attach.controls)
        self.overrides, self.inspectable = attach.overrides, attach.inspectable
        self.title = f"The host {attach.name!r}"
        self.key = secrets.token_urlsafe()
        self.flow = FlowControl[pb.ConnectorMessage, pb.Reply](news, stepped=not attach.free)
        self.inquiries: deque[asyncio.Queue[Insight | None]] = deque()  # where answers are awaited
        self._as_prolog = attach.prolog
        self._ignored = {
            kind: frozenset(percepts.names) for kind, percepts in attach.ignored.items()
        }
        self._locals_of = cache(self._wanted_locals)
        self.entities: dict[int, Entity] = {}
        self._departed: set[int] = set()  # in its last frame
        self._selves: dict[int, tuple[Row, ...]] = {}
        self._units: list[Unit] = []
        self._globals: list[Declaration] = []
        self.receivers: dict[Declaration, list[Unit]] = {}  # of each local percept

        # What it was last told.
        self._baseline = Baseline()
        self._told: dict[int, Entity] = {}
        self._stock: pb.Stock | None = None
        self._readiness: dict[int, tuple[object, ...]] = {}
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

    def take_on(self, entities: list[Entity]) -> None:
        self.entities = {entity.id: entity for entity in entities}
        self._units = [entity.unit for entity in entities if entity.unit]
        subscribed = {name for names in {e.subscriptions for e in entities} for name in names}
        self._globals = [p for p in PERCEPTS.values() if p.scope == GLOBAL and p.name in subscribed]
        self._selves = {entity.id: ((entity.id, entity.type),) for entity in entities}
        self.receivers = {percept: [] for percept in LOCAL_PROVIDERS}
        for entity in entities:
            if entity.unit:
                for percept in self._locals_of(entity.kinds, entity.subscriptions):
                    self.receivers[percept].append(entity.unit)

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
        self.flow.outgoing.put_nowait(pb.ConnectorMessage(inquiry=inquiry))
        return await answer.get()

    def note_failure(self, entity: int, action: ActionTerm, reason: str) -> None:
        self._failures.setdefault(entity, {})[action, reason] = None

    def note_message(self, message: pb.Message) -> None:
        before, self._mail_size = self._mail_size, self._mail_size + message.ByteSize()
        if self._mail_size <= MAILBOX_BYTES:
            self.next_frame.messages.append(message)
        elif before <= MAILBOX_BYTES:
            self.next_frame.errors.append("messages were dropped: 16 MB were waiting for this host")

    def note_events(self, facts: GlobalFacts) -> None:
        for percept in self._globals:
            if percept.event and facts[percept]:
                self._events.setdefault(percept, {}).update(facts[percept])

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
        frame.entities.extend(
            e.message() for e in self.entities.values() if self._told.get(e.id) is not e
        )
        self._told = self.entities

    def _add_percepts(self, frame: pb.Frame, world: World, facts: GlobalFacts) -> None:
        globals_ = {p: self._events.get(p, {}) if p.event else facts[p] for p in self._globals}
        locals_: dict[Declaration, dict[int, tuple[Row, ...]]] = {
            SELF: self._selves,
            ACTION_FAILED: {
                e: tuple(rows) for e, rows in self._failures.items() if e in self.entities
            },
        }
        for percept, units in self.receivers.items():
            if units:
                locals_[percept] = LOCAL_PROVIDERS[percept](world, units)
        difference = self._baseline.advance(globals_, locals_)
        if self._as_prolog:
            frame.prolog = difference.prolog()
        else:
            frame.changes.extend(difference.messages())

    def _add_stock(self, frame: pb.Frame, world: World) -> None:
        if (stock := affordability.stock(world)) != self._stock:
            frame.stock.CopyFrom(stock)
        readiness = {unit.id: affordability.readiness(world, unit) for unit in self._units}
        frame.readiness.extend(
            affordability.readiness_message(values)
            for id_, values in readiness.items()
            if self._readiness.get(id_) != values
        )
        self._stock, self._readiness = stock, readiness
