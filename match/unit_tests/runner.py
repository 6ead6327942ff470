"""Runs unit tests in this process, on a real host."""

import math
from collections import deque
from collections.abc import Callable, Generator, Iterator
from dataclasses import replace
from typing import Any

from ...agents.bots.mistakes import BotError, Mistake
from ...agents.host import PrologHost
from ...agents.runtime.prolog import Record, Runtime, prolog_list
from ...agents.testing.failures import reasons
from ...agents.testing.suite import Suite, Test
from ...ontology.model import LOOPS_PER_SECOND, game_clock
from ...proto import environment_pb2 as pb
from ...proto.minds_pb2 import Mind
from ..printable import fit
from . import possibilities
from .frames import FRAME, Frames
from .outcome import Outcome
from .situation import ID, NotGivable

LONGEST_TEST = 600  # seconds of cycles
MOST_OUTPUT = 20  # lines, of one test
_MARGIN = "      | "  # as beside a mistake's line
Steps = Generator[pb.Frame, None, None]


class Runner:
    """To the host, this is the stream of a match."""

    def __init__(
        self, host: PrologHost, suite: Suite, on_outcome: Callable[[Outcome], None]
    ) -> None:
        self._host, self._suite, self._on_outcome = host, suite, on_outcome
        self._runtime, self._frames = Runtime(), Frames()
        self.welcome = possibilities.welcome()

    def run(self) -> None:
        stream: Any = self
        self._host.run(stream)

    def __iter__(self) -> Iterator[pb.Frame]:
        for test in self._suite.tests:
            self._output: deque[str] = deque(maxlen=MOST_OUTPUT)
            self._cycles, self._cycles_left = 0, round(LONGEST_TEST * LOOPS_PER_SECOND / FRAME)
            failure = ""
            try:
                yield from self._run(test)
            except BotError as error:
                (mistake,) = error.mistakes
                titled = replace(mistake, message=f"test {test.name}: {mistake.message}")
                failure = fit("\n".join([str(replace(titled, is_warning=False)), *self._output]))
            self._runtime.call("test_session", "end_test")
            source, line = self._suite.programs.place(test.site)
            self._on_outcome(Outcome(test.name, str(source.path), line, failure))

    def reply(self, reply: pb.Reply) -> None:
        self._reply = reply

    def _run(self, test: Test) -> Steps:
        self._deeds: dict[str, None] = {}
        self._firings: list[Mind.Firing] = []
        records = self._runtime.call("test_session", "start_test", test.site)
        while True:
            self._note(records)
            match records[-1]:
                case ["passed"]:
                    return
                case ["failed", site, goal]:
                    lines = reasons(goal, records, self._firings, self._suite.programs)
                    raise BotError(self._at(site, f"{goal} fails", "\n      = ".join(lines)))
                case ["agent", site, name]:
                    yield from self._start(site, name)
                case ["give", site]:
                    self._give(site, records)
                case ["wait", site, seconds]:
                    yield from self._wait(site, float(seconds))
            deeds = prolog_list(self._deeds)
            records = self._runtime.call("test_session", "resume_test", self._cycles, deeds)

    def _note(self, records: list[Record]) -> None:
        for record in records:
            match record:
                case ["print", _, text] if text.strip():
                    self._output += [f"{_MARGIN}[test] {line}" for line in text.splitlines()]
                case ["error" | "retired", _, site, kind, *subjects]:
                    raise BotError(self._suite.mistake(site, kind, *subjects))

    def _start(self, site: str, name: str) -> Steps:
        if objection := self._suite.objection_to_agent(name):
            raise BotError(self._at(site, *objection))
        settings, kinds = self._suite.bot.settings, self._suite.kinds_of(name)
        lists = (
            settings.subscriptions[kind].names for kind in {*kinds} & {*settings.subscriptions}
        )
        entity = pb.Entity(
            id=ID,
            name=name if name in settings.managers else f"{name}{ID}",
            type=name,
            kinds=kinds,
            subscriptions=sorted({percept for names in lists for percept in names}),
        )
        self._cycles, self._deeds, self._firings, self._last_firings = 0, {}, [], []
        yield self._frames.start(entity, settings.race)

    def _give(self, site: str, records: list[Record]) -> None:
        try:
            self._frames.give([each for each in records if each[0] in ("given", "withdrawn")])
        except NotGivable as error:
            raise BotError(self._at(site, *error.args)) from None

    def _wait(self, site: str, seconds: float) -> Steps:
        cycles = max(1, math.ceil(seconds * LOOPS_PER_SECOND / FRAME - 1e-6))
        if cycles > self._cycles_left:
            message = f"a test has {LONGEST_TEST} seconds of cycles"
            raise BotError(self._at(site, message, "jump ahead with given([gameTime(Seconds)])"))
        self._cycles_left -= cycles
        self._deeds, self._firings = {}, []
        for _ in range(cycles):
            yield (frame := self._frames.next())
            self._cycles += 1
            self._deeds |= dict.fromkeys(self._frames.deeds(self._reply))
            self._take_reports(site, game_clock(frame.loop))
            for mind in self._reply.trace.minds:
                if mind.HasField("cycle"):
                    self._last_firings = [*mind.cycle.fired]
            self._firings += self._last_firings

    def _take_reports(self, site: str, clock: str) -> None:
        for report in self._reply.reports:
            if report.kind in (pb.Report.ERROR, pb.Report.RETIRED):
                self._output += report.text.splitlines()
                raise BotError(self._at(site, f"the agent's cycle at {clock} ends in an error", ""))
            self._output += [f"{_MARGIN}[{clock}] {line}" for line in report.text.splitlines()]

    def _at(self, site: str, message: str, remedy: str) -> Mistake:
        return self._suite.mistake_at(site, message, remedy)
