"""A host's entities and their percepts, kept up to date from its frames."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, TypeVar

from google.protobuf.message import Message
from grpc import StatusCode

from ..proto import environment_pb2 as pb
from ..proto.actions_pb2 import Action
from ..proto.percepts_pb2 import Percept
from ..proto.terms import DECLARATION_OF
from .environment import ClientError, HostStream

P = TypeVar("P", bound=Message)


class Percepts:
    """The percepts that hold now."""

    def __init__(self) -> None:
        # By field, and by the bytes of their Percept. Each is made a message when it is first read.
        self._facts: dict[str, dict[bytes, Any]] = defaultdict(dict)

    def all(self, percept: type[P]) -> list[P]:
        facts = self._facts[field := DECLARATION_OF[percept].field]
        for key, fact in facts.items():
            if fact is None:
                facts[key] = getattr(Percept.FromString(key), field)
        return list(facts.values())

    def one(self, percept: type[P]) -> P:
        """For a percept that holds once, such as Status. Raises LookupError if it does not."""
        for fact in self.all(percept):
            return fact
        raise LookupError(f"no {DECLARATION_OF[percept]} percept holds; is it subscribed to?")

    def apply(self, changes: pb.Changes) -> None:
        for percept in changes.deleted[:]:
            del self._facts[percept.WhichOneof("kind")][percept.SerializeToString()]
        for percept in changes.added[:]:
            self._facts[percept.WhichOneof("kind")][percept.SerializeToString()] = None


class Entity(Percepts):
    """A unit or a manager, with its local percepts."""

    def __init__(self, team: "Team", description: pb.Entity) -> None:
        super().__init__()
        self._team, self.description, self.id = team, description, description.id

    @property
    def type(self) -> str:
        return self.description.type

    @property
    def inbox(self) -> list[pb.Message]:
        """This frame's messages to its id, to one of its kinds, or to all."""
        addresses = {*self.description.kinds, "all"}
        return [
            m for m in self._team.frame.messages if m.entity == self.id or m.address in addresses
        ]

    def act(self, action: Message, *, queued: bool = False) -> None:
        """Takes one of the messages of actions.proto, such as Move(x=3, y=4)."""
        declaration, acts = DECLARATION_OF[type(action)], self._team.reply.acts
        if declaration.packable and not queued:
            act = acts[-1] if len(acts) else None
            arguments = [getattr(action, name) for name in declaration.argument_names]
            packed = act.packed if act and len(act.packed) else acts.add().packed
            packed.extend((self.id, declaration.number, *arguments))
        else:
            kind: dict[str, Any] = {declaration.field: action}
            acts.add(entity=self.id, actions=[Action(queued=queued, **kind)])

    @property
    def taken(self) -> dict[str, str]:
        """The entries of the blackboard that it has got in this frame."""
        return {post.key: post.value for post in self._team.frame.taken if post.taker == self.id}

    def take(self, key: str) -> None:
        self._team.reply.posts.add(key=key, taker=self.id)

    def send(self, to: int | str, content: str) -> None:
        address: dict[str, Any] = {"entity" if isinstance(to, int) else "address": to}
        self._team.reply.messages.add(sender=self.id, content=content, **address)


class Team(Percepts):
    """A host with its global percepts. Each turn of a loop over it is one frame.

    The reply goes out at the end of the turn. Each entity is given one agent, of the same name,
    unless `own_agents` says that the caller puts its own relations in `reply`.
    """

    def __init__(self, stream: HostStream, *, own_agents: bool = False) -> None:
        super().__init__()
        self.stream = stream
        self.entities: dict[int, Entity] = {}
        self.posted: dict[str, str] = {}
        self.frame, self.reply = pb.Frame(), pb.Reply()
        self._agents: dict[int, str] | None = None if own_agents else {}

    def __iter__(self) -> Iterator[pb.Frame]:
        while not self.frame.outcome:
            yield self.receive()
            self.send_reply()
        for _ in self.stream:  # so that the last reply arrives before the caller hangs up
            pass

    def receive(self) -> pb.Frame:
        """Waits for the next frame. Raises ClientError if the match ends without a last one."""
        for frame in self.stream:
            self.frame = frame
            self._take_in(frame)
            return frame
        raise ClientError(StatusCode.ABORTED, "the match ended before the game did")

    def send_reply(self) -> None:
        self.stream.reply(self.reply)
        self.reply = pb.Reply()

    def of_kind(self, kind: str) -> list[Entity]:
        return [entity for entity in self.entities.values() if kind in entity.description.kinds]

    def post(self, key: str, value: str | None, loops: int = 0) -> None:
        """Sets an entry of the blackboard, for good or for some loops. None removes it."""
        self.reply.posts.add(key=key, value=value, loops=loops)

    def _take_in(self, frame: pb.Frame) -> None:
        for id_ in frame.deleted:
            del self.entities[id_]
            if self._agents is not None:
                self.reply.relations.add(change=pb.Relation.UNREGISTER, agent=self._agents.pop(id_))
        for description in frame.entities:
            entity = self.entities.setdefault(description.id, Entity(self, description))
            entity.description = description
            if self._agents is not None and description.id not in self._agents:
                agent = self._agents[description.id] = description.name
                self.reply.relations.add(change=pb.Relation.REGISTER, agent=agent)
                self.reply.relations.add(
                    change=pb.Relation.ASSOCIATE, agent=agent, entity=description.id
                )
        for changes in frame.changes:
            (self.entities[changes.entity] if changes.entity else self).apply(changes)
        for post in frame.posts:
            if post.HasField("value"):
                self.posted[post.key] = post.value
            else:
                del self.posted[post.key]
