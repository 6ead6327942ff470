"""Runs a bot's agents against a connector, with one call into Prolog for each frame."""

import json
from collections.abc import Callable, Collection
from itertools import count
from typing import Any

from ..client.environment import HostStream
from ..errors import OverBudget
from ..proto import environment_pb2 as pb
from ..proto.minds_pb2 import Inquiry, Insight, Review
from ..proto.terms import ACTIONS, KNOWLEDGE, Declaration, prolog_atom
from .agent_output import Journal
from .bots.bot import Bot
from .bots.mistakes import BotError
from .compiler.programs import Programs
from .compiler.prolog_programs import PrologPrograms
from .debugger.inquiries import insight, refusal_of
from .debugger.review import review, unmet_steps
from .debugger.tracer import Tracer
from .population import Population
from .refusal_log import Refusals
from .runtime.prolog import Record, Runtime, prolog_list

_CAPABILITY = Declaration(pb.Welcome.DESCRIPTOR.fields_by_name["capabilities"], "capability")
_STOCK, _READINESS = (
    Declaration(pb.Frame.DESCRIPTOR.fields_by_name[n]) for n in ("stock", "readiness")
)


class PrologHost:
    """`traced` holds ids, as text, agents' names and kinds of entity. Raises BotError."""

    unsaved = ("_runtime", "_tracer", "on_verdict", "on_loop")  # by a checkpoint

    def __init__(self, bot: Bot, show: Callable[[str], None], traced: Collection[str] = ()) -> None:
        self._runtime = Runtime()
        self.programs = _load(bot, self._runtime)
        self.warnings = self.programs.warnings
        self._journal = Journal(self.programs, show)
        self._tracer = Tracer(self.programs)
        self.population = Population(self.programs, traced)
        self._budget = 0
        self.inferences = 0  # of all turns so far
        self._refusals = Refusals(self.programs, self._runtime)
        self.on_verdict: Callable[[Record], None] = lambda record: None  # of a GOAL test
        self.on_loop: Callable[[int], None] = lambda loop: None  # comes before each frame
        self.before_next_frame: list[Callable[[pb.Frame, pb.Reply], None]] = []

    @property
    def runtime(self) -> Runtime:
        return self._runtime

    def run(self, stream: HostStream) -> pb.Outcome:
        """Returns OUTCOME_UNSPECIFIED if the stream ends before the game does."""
        self._learn(stream.welcome)
        outcome = pb.OUTCOME_UNSPECIFIED
        try:
            for frame in stream:
                self.on_loop(frame.loop)
                stream.reply(self._answer(frame))
                outcome = frame.outcome
        finally:
            self._runtime.call("host", "stop")
        return outcome

    def set_rate(self, loops_per_second: float) -> None:
        """For frames that come from no game."""
        self._runtime.call("round", "set_rate", loops_per_second)
        self._journal.rate = loops_per_second

    def mark(self, budget: int) -> Refusals:
        """From now on it raises OverBudget past that many inferences."""
        self._budget = budget
        return self._refusals

    def inspect(self, inquiry: Inquiry) -> Insight:
        if inquiry.entity not in self.population.agents:
            return Insight(lines=["This entity has no agent."], failed=True)
        question = f"why_not({inquiry.why_not})"
        if inquiry.HasField("query"):
            try:
                question = self.programs.question(inquiry.query)
            except BotError as error:
                return refusal_of(error.mistakes[0])
        records = self._runtime.call(
            "host", "inquire", inquiry.entity, inquiry.columns or "[]", question
        )
        return insight(records, self.programs)

    def _learn(self, welcome: pb.Welcome) -> None:
        fields = [(fact.WhichOneof("kind"), fact) for fact in welcome.knowledge]
        self._runtime.call(
            "host",
            "welcome",
            welcome.seed,
            prolog_list(KNOWLEDGE[field].text(getattr(fact, field)) for field, fact in fields),
            prolog_list(map(_CAPABILITY.text, welcome.capabilities)),
        )

    def _answer(self, frame: pb.Frame) -> pb.Reply:
        reply, self._journal.loop = pb.Reply(), frame.loop
        while self.before_next_frame:
            self.before_next_frame.pop()(frame, reply)
        ended, roles = self.population.update(frame, reply)
        for key in ended:
            self._journal.forget(key)
        for refusal in frame.refusals:
            if refusal.entity in self.population.traced:
                self._journal.note_refusal(refusal)
        self._refusals.note_frame(frame)
        for error in frame.errors:
            self._journal.note_complaint(error)
        if frame.capabilities:
            revised = prolog_list(map(_CAPABILITY.text, frame.capabilities))
            self._runtime.call("host", "revise", revised)
        records = self._runtime.call(
            "host",
            "frame",
            frame.loop,
            self._tracer.open_frame(frame, reply),
            prolog_list(roles),
            prolog_list(ended),
            frame.columns or "[]",
            prolog_list([_STOCK.text(frame.stock)] if frame.HasField("stock") else []),
            prolog_list(map(_READINESS.text, frame.readiness)),
            prolog_list(_message(number, message) for number, message in enumerate(frame.messages)),
            prolog_list(
                [*map(_post, frame.posts), *map(_taken, count(-len(frame.taken)), frame.taken)]
            ),
        )
        if frame.outcome:  # the steps first, while the agents have their beliefs
            reply.review.unmet_steps.extend(
                unmet_steps(self._runtime.call("build_order", "tell_unmet_steps"))
            )
            records += self._runtime.call("host", "farewell")
        for record in records:
            self._take(record, reply)
        self._journal.close_frame(frame, self.population.name_of, reply)
        if frame.outcome:
            reply.review.MergeFrom(self._review())
        if self._budget and self.inferences > self._budget:
            raise OverBudget
        return reply

    def _review(self) -> Review:
        return review(
            self.programs,
            self._runtime.call("coverage", "tell_coverage"),
            self.population.modules_run,
            self._refusals.kinds.values(),
            self._journal.errors.values(),
        )

    def _take(self, record: Record, reply: pb.Reply) -> None:
        match record:
            case [kind, *_] if kind in Tracer.KINDS:
                self._tracer.note(record)
            case ["packed", numbers]:
                if numbers:
                    reply.acts.add().packed.extend(json.loads(f"[{numbers[:-1]}]"))
            case ["inferences", number]:
                self.inferences += int(number)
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
            case ["print" | "error" | "retired" | "trace" | "warning", *_]:
                self._journal.note(record)
            case ["ended", key, why]:
                self.population.end(int(key), why, reply)
            case ["verdict" | "concluded", *_]:
                self.on_verdict(record)


def _load(bot: Bot, runtime: Runtime) -> Programs:
    if type(bot) is Bot:
        return PrologPrograms(bot, runtime)
    from .goal.programs import GoalPrograms  # most bots need no parser

    return GoalPrograms(bot, runtime)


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
