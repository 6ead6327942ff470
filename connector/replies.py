"""Carries out what hosts reply, and tells them what failed."""

import secrets
from collections.abc import Callable, Iterable
from functools import lru_cache

import numpy as np

from ..actions.dispatch import Dispatcher
from ..actions.fair_play import Limiter, limits_of
from ..actions.refusal import Refused
from ..managers.blackboard import Blackboard, BlackboardFull
from ..proto import environment_pb2 as pb
from ..proto.actions_pb2 import Action
from ..proto.terms import REASONS, ActionTerm
from ..world.commands import Failure
from ..world.table import among
from .packed_actions import Packed
from .result import Tally
from .service.host import Host, Origin
from .service.hosts import Hosts
from .service.relations import RelationError
from .service.watchers import Watchers

# How the name of a person's host begins. Fair play lets it be, so no other process may know this.
PERSON = f"person-{secrets.token_hex(8)}"
KIND_OF_REASON = {
    "unknownName": pb.Refusal.NOT_SUPPORTED_BY_ENVIRONMENT,
    "wrongUnit": pb.Refusal.NOT_SUPPORTED_BY_TYPE,
    "wrongMode": pb.Refusal.NOT_SUPPORTED_BY_ENTITY,
    "absent": pb.Refusal.NOT_SUPPORTED_BY_ENTITY,
}


@lru_cache(maxsize=4096)
def _act_message(entity: int, agent: str, action: ActionTerm) -> pb.Act:
    """Agents mostly repeat themselves."""
    return pb.Act(entity=entity, agent=agent, actions=[action.message()])


Performer = Callable[[int, ActionTerm, Origin], None]


class Replies:
    def __init__(
        self,
        dispatcher: Dispatcher,
        hosts: Hosts,
        watchers: Watchers,
        tally: Tally,
        settings: pb.Settings,
    ) -> None:
        self._dispatcher, self._tally = dispatcher, tally
        self._hosts, self._relations, self._watchers = hosts, hosts.relations, watchers
        limits = tally.limits = limits_of(settings)
        self._limiter = Limiter(dispatcher, limits) if any(limits) else None
        self.blackboard = Blackboard()

    @property
    def _scene(self) -> pb.Scene | None:
        return self._watchers.events

    def apply(self, host: Host, reply: pb.Reply, loop: int, acting: bool) -> None:
        for relation in reply.relations:
            try:
                self._relations.apply(host, relation)
            except RelationError as error:
                host.next_frame.errors.append(str(error))
        for act in reply.acts if acting else ():
            self._act(host, act)
        for message in reply.messages:
            self._route(host, message)
        for post in reply.posts:
            self._post(host, post, loop)
        for report in reply.reports:
            self._tally.agent_errors += report.kind in (pb.Report.ERROR, pb.Report.RETIRED)
            self._tally.repeatable &= report.kind != pb.Report.RETIRED
        if not acting and reply.HasField("review"):
            self._tally.reviews.append(reply.review)
        if self._scene is not None:
            self._scene.posts.extend(reply.posts)
            self._scene.reports.extend(reply.reports)
            if reply.HasField("trace"):
                self._scene.traces.append(reply.trace)

    def close_frame(self, loop: int) -> None:
        """Called after the frame's last reply, and before its commands are sent."""
        for command, refused in self._limiter.release() if self._limiter else ():
            self._fail(command.origin, refused)
        if self._scene is not None and self._watchers.want("deeds"):
            for commands in self._dispatcher.actions():
                host, _, _, action = commands[0].origin
                entities = [command.origin.entity for command in commands]
                self._scene.deeds.add(
                    loop=loop, host=host.name, entities=entities, action=action.message()
                )

    def report(self, failures: Iterable[Failure]) -> None:
        for failure in failures:
            self._dispatcher.learn_from(failure)
            self._fail(failure.command.origin, Refused(failure.reason, failure.game_error))

    def _act(self, host: Host, act: pb.Act) -> None:
        is_direct = act.entity or host.name.startswith(PERSON)  # a person needs no unit to resign
        entities = [act.entity] if is_direct else self._relations.entities_of.get(act.agent, [])
        objection = self._objection(host, act, entities)
        perform = self._performer(host)
        for action in act.actions:
            if objection is not None:
                self._refuse_outright(host, act, action, objection)
            elif action.WhichOneof("kind") is None:
                self._refuse_outright(host, act, action, pb.Refusal.NOT_SUPPORTED_BY_ENVIRONMENT)
            else:
                for entity in entities:
                    self._perform(perform, Origin(host, act.agent, entity, ActionTerm.of(action)))
        self._unpack(host, act.packed[:])

    def _unpack(self, host: Host, numbers: list[int]) -> None:
        packed = Packed(numbers)
        if packed.starts:
            self._perform_packed(host, packed)
        if packed.end < len(numbers):
            host.next_frame.errors.append(
                f"packed actions are malformed from number {packed.end} on"
            )

    def _perform_packed(self, host: Host, packed: Packed) -> None:
        """Walks are checked all at once, and keep their places among the others."""
        dispatcher, perform, world = self._dispatcher, self._performer(host), self._dispatcher.world
        entities, *actions = packed.columns()
        # A free host may not know yet that a unit is lost. No unit has row 0.
        ids = np.where(among(entities, host.units) & among(entities, world.own), entities, 0)
        walks, is_repeat, is_new = dispatcher.walks.check(ids, *actions)
        is_new &= perform == dispatcher.perform
        walks, earlier, sent = walks.part(is_new), is_new.cumsum().tolist(), 0
        if earlier[-1]:
            world.ledger.add_walks(*walks, world.loop, host.origin_of)
        is_done = is_repeat | is_new
        for row in range(len(ids)) if self._scene is not None else (~is_done).nonzero()[0].tolist():
            entity, action = packed.action(row)
            if is_done[row]:
                self._note_accepted(entity, "", action)
                continue
            if earlier[row] > sent:
                dispatcher.send_walks(walks.part(slice(sent, sent := earlier[row])), host.origin_of)
            if entity in host.entities:
                self._perform(perform, Origin(host, "", entity, action))
            else:
                act = pb.Act(entity=entity)
                self._refuse_outright(host, act, action.message(), pb.Refusal.WRONG_ENTITY)
        if earlier[-1] > sent:
            dispatcher.send_walks(walks.part(slice(sent, None)), host.origin_of)

    def _performer(self, host: Host) -> Performer:
        if host.name.startswith(PERSON):
            return self._dispatcher.perform_along
        return (self._limiter or self._dispatcher).perform

    def _perform(self, perform: Performer, origin: Origin) -> None:
        _, agent, entity, action = origin
        try:
            perform(entity, action, origin)
        except Refused as refused:
            self._fail(origin, refused)
        else:
            self._note_accepted(entity, agent, action)

    def _note_accepted(self, entity: int, agent: str, action: ActionTerm) -> None:
        if self._scene is not None:
            self._scene.acts.append(_act_message(entity, agent, action))

    def _objection(self, host: Host, act: pb.Act, entities: list[int]) -> pb.Refusal.Kind | None:
        if act.agent and not self._relations.is_registered(host, act.agent):
            return pb.Refusal.NOT_REGISTERED
        associated = self._relations.entities_of[act.agent] if act.agent else entities
        if not associated:
            return pb.Refusal.NO_ENTITIES
        if act.entity and not (act.entity in host.entities and act.entity in associated):
            return pb.Refusal.WRONG_ENTITY
        return None

    def _post(self, host: Host, post: pb.Post, loop: int) -> None:
        frame = host.next_frame
        if not post.taker:
            try:
                self.blackboard.post(post, loop)
            except BlackboardFull as full:
                if str(full) not in frame.errors:
                    frame.errors.append(str(full))
        elif post.taker not in host.entities:
            frame.errors.append(f"the taker {post.taker} is no entity of this host")
        elif (value := self.blackboard.take(post.key)) is not None:
            host.note_taken(pb.Post(key=post.key, value=value, taker=post.taker))

    def _route(self, sender: Host, message: pb.Message) -> None:
        if not sender.speaks_for(message.sender) or not message.WhichOneof("to"):
            sender.next_frame.errors.append(
                f"a message from {message.sender} lacks a receiver or a sender of this host"
            )
            return
        for host in self._hosts.all:
            if message.HasField("address") or message.entity in host.entities:
                host.note_message(message)
        if self._scene is not None:
            self._scene.messages.append(message)

    def _fail(self, origin: Origin, refused: Refused) -> None:
        host, agent, entity, action = origin
        host.note_failure(entity, action, refused.reason)
        refusal = pb.Refusal(
            entity=entity,
            agent=agent,
            action=action.message(),
            kind=KIND_OF_REASON.get(refused.reason, pb.Refusal.FAILURE),
            reason=REASONS[refused.reason],  # pyright: ignore[reportArgumentType]
            detail=refused.detail,
        )
        self._send(host, refusal, f"{action.gist()}: {refused}")

    def _refuse_outright(
        self, host: Host, act: pb.Act, action: Action, kind: pb.Refusal.Kind
    ) -> None:
        refusal = pb.Refusal(entity=act.entity, agent=act.agent, action=action, kind=kind)
        self._send(host, refusal, pb.Refusal.Kind.Name(kind))

    def _send(self, host: Host, refusal: pb.Refusal, summary: str) -> None:
        host.note_refusal(refusal)
        self._tally.refusals[summary] += 1
        if self._scene is not None:
            self._scene.refusals.append(refusal)
