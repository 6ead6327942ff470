"""A watcher of one real agent on the arena, which can also question it."""

import contextlib
from collections import defaultdict

from driving import agents, result_of, served

from sc2eis.client import Environment
from sc2eis.proto.minds_pb2 import Inquiry, Trace


class Onlooker:
    """Follows the one agent of a bot, a frame at a time."""

    def __init__(self, environment):
        self.environment = environment
        self.scenes = environment.watch(stepped=True, traces=True)
        self.bases, self.globals, self.lines = defaultdict(set), defaultdict(set), {}

    def step(self):
        (self.trace,) = next(self.scenes).traces or [Trace()]
        for program in self.trace.programs:
            self.program = program
            self.lines |= {rule.id: rule.line for rule in program.rules}
        for mind in self.trace.minds:
            bases = self.bases if mind.entity else self.globals
            for name, base in mind.bases.items():
                assert bases[name] >= {*base.deleted}
                bases[name] = bases[name] - {*base.deleted} | {*base.added}
            if mind.HasField("cycle"):
                self.entity, self.error = mind.entity, mind.cycle.error
                self.fired = [
                    (self.lines[f.rule], list(f.bindings), f.action, f.skipped)
                    for f in mind.cycle.fired
                ]

    def ask(self, query):
        return self.environment.inspect(Inquiry(entity=self.entity, query=query))

    def why_not(self, line, file=""):
        rule = next(r.id for r in self.program.rules if r.line == line and file in r.file)
        return self.environment.inspect(Inquiry(entity=self.entity, why_not=rule))

    def finish(self):
        for _ in self.scenes:
            pass
        return result_of(self.server)


@contextlib.contextmanager
def looking_at(bot, *options):
    with (
        served(bot, "--minutes", "0.1", *options) as server,
        Environment(server.address, server.token) as environment,
    ):
        onlooker = Onlooker(environment)
        onlooker.server = server
        with agents(bot, server):
            onlooker.step()
            yield onlooker
