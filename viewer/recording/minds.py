"""The parts of a frame that tell what the agents think, say and do."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from ...proto import environment_pb2 as pb
from ...proto.minds_pb2 import Mind, Program, Trace
from ...proto.terms import REASON_ATOMS, ActionTerm
from .changes import Frame, fields_of, without_empties
from .fact_list import FactList

_FOLDERS = re.compile(r"^.*?[/\\](?=[^/\\]+:\d+: error)")  # which mean nothing to other people
_MAKES_A_UNIT = re.compile(r"\b(train|warpIn)\(")

Bases = defaultdict[str, FactList]


class MindEncoder:
    def __init__(self) -> None:
        self._facts: Bases = defaultdict(FactList)
        self._bases: dict[int, Bases] = defaultdict(lambda: defaultdict(FactList))
        self._acts: dict[int, str] = {}  # of the last scene
        self._errors: set[tuple[int, str]] = set()  # of the last scene

    def parts(self, scene: pb.Scene) -> Frame:
        for entity in scene.deleted:
            self._bases.pop(entity, None)
        traces = scene.traces
        return {
            "entities": [
                [e.id, e.name, e.type, e.kinds[:], e.subscriptions[:]] for e in scene.entities
            ],
            "deleted": scene.deleted[:],
            "labels": scene.HasField("labels") and {"all": [*map(fields_of, scene.labels.all)]},
            "board": [[p.key, p.value if p.HasField("value") else None] for p in scene.blackboard],
            "facts": _edits(self._facts, scene.facts),
            "programs": [_program(program) for trace in traces for program in trace.programs],
            "minds": [self._mind(mind) for trace in traces for mind in trace.minds],
            "work": _work(traces),
            "acts": self._new_acts(scene.acts),
            "refusals": [*map(_refusal, scene.refusals)],
            "messages": [[m.sender, m.address or m.entity, m.content] for m in scene.messages],
            "reports": self._reports(scene.reports),
            "post_mortem": scene.post_mortem and _findings(scene.post_mortem),
        }

    def _mind(self, mind: Mind) -> Frame:
        changes: Frame = {"id": (entity := mind.entity)}
        if program := mind.program:
            changes["program"] = program
            self._bases.pop(entity, None)
        if bases := mind.bases:
            changes["bases"] = _edits(self._bases[entity], bases)
        if mind.HasField("cycle"):
            fired = mind.cycle.fired
            changes["fired"] = [[f.rule, f.bindings[:], f.action, f.skipped] for f in fired]
            if mind.cycle.HasField("error"):
                changes["error"] = [mind.cycle.error.rule, mind.cycle.error.text]
        return changes

    def _reports(self, reports: Iterable[pb.Report]) -> list[list[Any]]:
        """An error that comes again in each cycle is kept once."""
        kept, before, self._errors = [], self._errors, set()
        for report in reports:
            if report.kind == pb.Report.PRINT:
                kept.append([report.entity, "print", report.text])
            elif report.kind != pb.Report.TRACE:
                self._errors.add(error := (report.entity, report.text))
                if error not in before:
                    kept.append([report.entity, "error", _FOLDERS.sub("", report.text)])
        return kept

    def _new_acts(self, acts: Iterable[pb.Act]) -> list[list[Any]]:
        """The action of the frame before is no news, unless each time makes a unit."""
        texts: dict[int, list[str]] = {}
        for act in acts:
            texts.setdefault(act.entity, []).extend(_action_texts(act.SerializeToString()))
        before, self._acts = self._acts, {entity: ", ".join(each) for entity, each in texts.items()}
        return [
            [entity, text]
            for entity, text in self._acts.items()
            if text != before.get(entity) or _MAKES_A_UNIT.search(text)
        ]


@lru_cache(maxsize=8192)
def _action_texts(act: bytes) -> tuple[str, ...]:
    return tuple(str(ActionTerm.of(action)) for action in pb.Act.FromString(act).actions)


def _edits(bases: Bases, changes: Mapping[str, Mind.Base]) -> Frame:
    """For each base, the positions of the facts that go, and the facts that are appended."""
    edits = {}
    for name in sorted(changes):
        change = changes[name]
        added = change.added[:]
        edits[name] = [bases[name].edit(change.deleted[:], added), added]
    return edits


def _work(traces: Iterable[Trace]) -> Frame:
    agents, rules, frames = Counter(), Counter(), 0
    for trace in traces:
        if trace.agent_work or trace.rule_work:  # in one frame a second
            agents.update(dict(trace.agent_work))
            rules.update(dict(trace.rule_work))
            frames = max(frames, trace.work_frames)
    totals = {"agents": sorted(agents.items()), "rules": sorted(rules.items())}
    return without_empties(totals | {"frames": frames})


def _findings(post_mortem: str) -> Frame:
    """The page has the rest from each frame's figures."""
    whole = json.loads(post_mortem)
    return {key: whole[key] for key in ("fights", "unmet_steps", "unfired", "failures")}


def _program(program: Program) -> Frame:
    rules = [*map(fields_of, program.rules)]
    return {"name": program.name, "files": dict(program.files), "rules": rules}


def _refusal(refusal: pb.Refusal) -> list[Any]:
    known = refusal.action.WhichOneof("kind")
    reason = REASON_ATOMS.get(refusal.reason) or pb.Refusal.Kind.Name(refusal.kind)
    detail = f" ({refusal.detail})" if refusal.detail else ""
    return [refusal.entity, str(ActionTerm.of(refusal.action)) if known else "", reason + detail]
