"""Turns what minds.pl emits into the Trace of a reply."""

import json

from ...ontology.model import LOOPS_PER_SECOND
from ...proto import environment_pb2 as pb
from ...proto.minds_pb2 import Mind, Program, Trace
from ..compiler.programs import Programs
from ..runtime.prolog import Record
from .inquiries import error_text

_GLOBAL = 0  # the entity of the global percepts


class Tracer:
    # Of its records.
    KINDS = frozenset({"firing", "cycle", "broken_off", "base", "percepts", "work", "mind"})

    def __init__(self, programs: Programs) -> None:
        self._programs = programs
        self._names = programs.names
        self._generation, self._second = 0, -1
        self._frames = 0  # whose work has yet to be told
        self._trace = Trace()
        self._minds: dict[int, Mind] = {}
        self._percepts: dict[int, dict[str, list[str]]] = {}  # as told, by entity and name

    def open_frame(self, frame: pb.Frame, reply: pb.Reply) -> str:
        """Returns the Tracing term for the runtime."""
        if not frame.tracing:
            return "off"
        self._trace, self._minds = reply.trace, {}
        if is_new := frame.tracing != self._generation:
            self._generation, self._percepts, self._frames = frame.tracing, {}, 0
            self._trace.programs.extend(map(self._program, self._names))
            if self._programs.CONVERTS_PERCEPTS:
                self._mind(_GLOBAL).program, self._percepts[_GLOBAL] = "percepts", {}
        for entity in frame.deleted:
            self._percepts.pop(entity, None)
        self._frames += 1
        before, self._second = self._second, frame.loop // LOOPS_PER_SECOND
        return f"trace({frame.tracing},{is_new},{before != self._second})".lower()

    def note(self, record: Record) -> None:
        match record:
            case ["firing", entity, site, action, skipped, *bindings]:
                self._mind(int(entity)).cycle.fired.add(
                    rule=int(site), bindings=bindings, action=action, skipped=skipped
                )
            case ["cycle", entity]:
                self._mind(int(entity)).cycle.SetInParent()
            case ["broken_off", entity, rule, site, kind, *subjects]:
                error = self._mind(int(entity)).cycle.error
                error.rule = int(rule) if rule.isdecimal() else -1
                error.text = error_text(self._programs, site, kind, *subjects)
            case ["base", entity, name, deleted, added]:
                base = self._mind(int(entity)).bases[name]
                base.deleted.extend(deleted.split("\n")[:-1])
                base.added.extend(added.split("\n")[:-1])
            case ["percepts", name, owners, lines, remark]:
                entities, emptied = json.loads(owners)
                facts: dict[int, list[str]] = {entity: [] for entity in (*entities, *emptied)}
                for entity, line in zip(entities, lines.split("\n"), strict=False):
                    facts[entity].append(f"{line}  % {remark}" if remark else line)
                self._replace_percepts(name, facts)
            case ["work", figures]:
                by_agent, by_rule = json.loads(figures)
                idle = dict.fromkeys(self._percepts.keys() - {_GLOBAL}, 0)
                self._trace.agent_work.update(idle | dict(by_agent))
                self._trace.rule_work.update(dict(by_rule))
                self._trace.work_frames, self._frames = self._frames, 0
            case ["mind", entity, module]:
                mind, self._percepts[int(entity)] = self._mind(int(entity)), {}
                mind.ClearField("bases")
                mind.program = self._names[module]

    def _replace_percepts(self, name: str, facts: dict[int, list[str]]) -> None:
        for entity, new in facts.items():
            told = self._percepts.get(entity)
            if told is None or (old := told.get(name, [])) == new:
                continue
            told[name] = new
            base = self._mind(entity).bases[name if entity == _GLOBAL else "percepts"]
            if len(old) == len(new) == 1:
                base.deleted.append(old[0])
                base.added.append(new[0])
            else:
                kept = {*old} & {*new}
                base.deleted.extend([fact for fact in old if fact not in kept])
                base.added.extend([fact for fact in new if fact not in kept])

    def _mind(self, entity: int) -> Mind:
        if entity not in self._minds:
            self._minds[entity] = self._trace.minds.add(entity=entity)
        return self._minds[entity]

    def _program(self, module: str) -> Program:
        program = Program(name=self._names[module])
        for site, end in self._programs.rules[module]:
            source, line = self._programs.place(site)
            file = self._programs.file_name(source.path)
            program.files[file] = source.text
            program.rules.add(id=site, file=file, line=line, last_line=self._programs.place(end)[1])
        return program
