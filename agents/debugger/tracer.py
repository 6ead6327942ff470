"""Turns what minds.pl emits into the Trace of a reply."""

from ...ontology.model import LOOPS_PER_SECOND
from ...proto import environment_pb2 as pb
from ...proto.minds_pb2 import Mind, Program, Trace
from ..compiler.programs import Programs
from ..runtime.prolog import LARGEST_ID, Record


class Tracer:
    def __init__(self, programs: Programs) -> None:
        self._programs = programs
        self._names = programs.names
        self._generation, self._measured_second = 0, -1
        self._trace = Trace()
        self._minds: dict[str, Mind] = {}

    def open_frame(self, frame: pb.Frame, reply: pb.Reply) -> str:
        """Returns the Tracing term for the runtime."""
        if not frame.tracing:
            return "off"
        self._trace, self._minds = reply.trace, {}
        if frame.tracing != self._generation:
            self._generation = frame.tracing
            self._trace.programs.extend(map(self._program, self._names))
        before, self._measured_second = self._measured_second, frame.loop // LOOPS_PER_SECOND
        return f"trace({frame.tracing},{before != self._measured_second})".lower()

    def note(self, record: Record) -> None:
        """Of an entity's several agents, only the first is traced."""
        if int(record[1]) > LARGEST_ID:
            return
        match record:
            case ["base", entity, name, deleted, added]:
                base = self._mind(entity).bases[name]
                base.deleted.extend(deleted.split("\n")[:-1])
                base.added.extend(added.split("\n")[:-1])
            case ["cycle", entity]:
                self._mind(entity).cycle.SetInParent()
            case ["firing", entity, site, action, skipped, *bindings]:
                self._mind(entity).cycle.fired.add(
                    rule=int(site), bindings=bindings, action=action, skipped=skipped
                )
            case ["agent_work", entity, work]:
                self._trace.agent_work[int(entity)] = int(work)
            case ["rule_work", site, work]:
                self._trace.rule_work[int(site)] = int(work)
            case ["mind", entity, module]:
                self._mind(entity).ClearField("bases")
                self._mind(entity).program = self._names[module]

    def _mind(self, entity: str) -> Mind:
        if entity not in self._minds:
            self._minds[entity] = self._trace.minds.add(entity=int(entity))
        return self._minds[entity]

    def _program(self, module: str) -> Program:
        program = Program(name=self._names[module])
        for site, end in sorted(self._programs.rules[module]):
            source, line = self._programs.place(site)
            file = self._programs.file_name(source.path)
            program.files[file] = source.text
            program.rules.add(id=site, file=file, line=line, last_line=self._programs.place(end)[1])
        return program
