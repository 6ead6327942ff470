"""Runs a bot's agents against a connector, with one call into Prolog for each frame."""

from collections.abc import Callable, Collection
from itertools import count
from typing import Any, NamedTuple

from ..bots.bot import Bot
from ..client.environment import HostStream
from ..proto import environment_pb2 as pb
from ..proto.minds_pb2 import Inquiry, Insight
from ..proto.terms import ACTIONS, KNOWLEDGE, Declaration, prolog_atom
from .inquiries import insight
from .journal import Journal
from .programs import Programs
from .runtime import Record, Runtime, atom_list, prolog_list
from .tracer import Tracer

_CAPABILITY = Declaration(pb.Welcome.DESCRIPTOR.fields_by_name["capabilities"], "capability")
_STOCK, _READINESS = (
    Declaration(pb.Frame.DESCRIPTOR.fields_by_name[n]) for n in ("stock", "readiness")
)


class Agent(NamedTuple):
    name: str
    program: str
    traced: bool


class PrologHost:
    """`traced` holds ids, as text, agents' names and kinds of entity. Raises BotError."""

    def __init__(self, bot: Bot, show: Callable[[str], None], traced: Collection[str] = ()) -> None:
        self._runtime = Runtime()
        self._programs = Programs(bot, self._runtime)
        self._journal = Journal(self._programs, show)
        self._tracer = Tracer(self._programs)
        self._traced, self.has_traced = frozenset(traced), False
        self._features = {
            key: self._runtime.records("features", self._programs.module_for((key,)))
            for key in bot.programs
        }
        self._agents: dict[int, Agent] = {}
        self.warnings, self.mentions = self._programs.warnings, self._programs.mentions

    def takes_turns(self, key: str) -> bool:
        """Whether a key's program may buy, reserve or gather."""
        return ["turns"] in self._features[key]

    def ignored(self) -> dict[str, list[str]]:
        """For each key, the local percepts that its program has no way of reading."""
        return {
            key: [feature[1] for feature in features if feature[0] == "ignores"]
            for key, features in self._features.items()
        }

    def run(self, stream: HostStream) -> pb.Outcome:
        """Returns OUTCOME_UNSPECIFIED if the stream ends before the game does."""
        self._learn(stream.welcome)
        outcome = pb.OUTCOME_UNSPECIFIED
        self._runtime.solve("sc2eis_watchdog:start_watchdog")
        try:
            for frame in stream:
                stream.reply(self._answer(frame))
                outcome = frame.outcome
        finally:
            self._runtime.solve("sc2eis_watchdog:stop_watchdog")
        return outcome

    def inspect(self, inquiry: Inquiry) -> Insight:
        if inquiry.entity not in self._agents:
            return Insight(lines=["This entity has no agent."], failed=True)
        is_query = inquiry.HasField("query")
        question = (
            f"query({prolog_atom(inquiry.query)})" if is_query else f"why_not({inquiry.why_not})"
        )
        return insight(self._runtime.records("inquire", inquiry.entity, question), self._programs)

    def _learn(self, welcome: pb.Welcome) -> None:
        fields = [(fact.WhichOneof("kind"), fact) for fact in welcome.knowledge]
        runtime = self._runtime
        runtime.assert_all("facts", (KNOWLEDGE[f].text(getattr(fact, f)) for f, fact in fields))
        runtime.assert_all("turns", map(_CAPABILITY.text, welcome.capabilities))
        runtime.assert_all("chance", [f"seed({welcome.seed})"])

    def _answer(self, frame: pb.Frame) -> pb.Reply:
        reply = pb.Reply()
        for entity in frame.deleted:
            self._end_agent(entity, reply)
        roles = [self._role(entity, reply) for entity in frame.entities]
        for refusal in frame.refusals:
            if refusal.entity in self._agents and self._agents[refusal.entity].traced:
                self._journal.note_refusal(refusal)
        for error in frame.errors:
            self._journal.note_complaint(error)
        records = self._runtime.records(
            "frame",
            frame.loop,
            self._tracer.open_frame(frame, reply),
            prolog_list(roles),
            prolog_list(frame.deleted),
            frame.prolog,
            prolog_list([_STOCK.text(frame.stock)] if frame.HasField("stock") else []),
            prolog_list(map(_READINESS.text, frame.readiness)),
            prolog_list(_message(number, message) for number, message in enumerate(frame.messages)),
            prolog_list(
                [*map(_post, frame.posts), *map(_taken, count(-len(frame.taken)), frame.taken)]
            ),
        )
        for record in records:
            self._take(record, reply)
        self._journal.close_frame(frame.loop, self._name_of, reply)
        return reply

    def _name_of(self, entity: int) -> str:
        return self._agents[entity].name if entity else "team"

    def _role(self, entity: pb.Entity, reply: pb.Reply) -> str:
        """A unit that morphs keeps its agent, unless its new type has another program."""
        kinds = tuple(entity.kinds)
        program = self._programs.module_for(kinds)
        agent = self._agents.get(entity.id)
        if agent and agent.program != program:
            self._end_agent(entity.id, reply)
        name = agent.name if agent and agent.program == program else entity.name
        if entity.id not in self._agents:
            reply.relations.add(change=pb.Relation.REGISTER, agent=name)
            reply.relations.add(change=pb.Relation.ASSOCIATE, agent=name, entity=entity.id)
        traced = not self._traced.isdisjoint((str(entity.id), name, *kinds))
        self.has_traced |= traced
        self._agents[entity.id] = Agent(name, program, traced)
        lists = f"{atom_list(kinds)},{atom_list(entity.subscriptions)}"
        flags = f"{entity.suspended},{traced}".lower()
        return f"{entity.id}-role({entity.id},{program},{lists},{flags})"

    def _end_agent(self, entity: int, reply: pb.Reply) -> None:
        reply.relations.add(change=pb.Relation.UNREGISTER, agent=self._agents.pop(entity).name)
        self._journal.forget(entity)

    def _take(self, record: Record, reply: pb.Reply) -> None:
        match record:
            case ["packed", numbers]:
                reply.acts.add().packed.extend(map(int, numbers.split()))
            case ["act", entity, field, queued, *values]:
                action = reply.acts.add(entity=int(entity)).actions.add(queued=queued == "1")
                _fill(getattr(action, field), ACTIONS[field], values)
            case ["message", sender, "entity", receiver, content]:
                reply.messages.add(sender=int(sender), entity=int(receiver), content=content)
            case ["message", sender, "address", address, content]:
                reply.messages.add(sender=int(sender), address=address, content=content)
            case ["post", key, value, loops]:
                reply.posts.add(key=key, value=value, loops=int(loops))
            case ["unpost", key, taker]:
                reply.posts.add(key=key, taker=int(taker))
            case ["print" | "error" | "retired" | "trace", *_]:
                self._journal.note(record)
            case _:
                self._tracer.note(record)


def _fill(message: Any, declaration: Declaration, values: list[str]) -> None:
    message.SetInParent()
    for argument in declaration.arguments:
        if argument.nested:
            _fill(getattr(message, argument.name), argument.nested, values)
        else:
            text = values.pop(0)
            setattr(
                message, argument.name, int(text) if argument.sort in ("cell", "integer") else text
            )


def _message(number: int, message: pb.Message) -> str:
    to = message.entity if message.HasField("entity") else prolog_atom(message.address)
    return f"message({number},{message.sender},{to},{prolog_atom(message.content)})"


def _taken(number: int, post: pb.Post) -> str:
    return f"taken({number},{post.taker},{prolog_atom(post.key)},{prolog_atom(post.value)})"


def _post(post: pb.Post) -> str:
    if post.HasField("value"):
        return f"post({prolog_atom(post.key)},{prolog_atom(post.value)})"
    return f"unpost({prolog_atom(post.key)})"
