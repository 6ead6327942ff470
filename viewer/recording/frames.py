"""Scenes as the frames that the page takes: JSON objects that hold only what has changed.

web/world.js reads them, and recordings store them, so a key never changes its meaning.
"""

import re
from base64 import b64encode
from collections import Counter
from collections.abc import Iterable
from typing import Any

import numpy as np

from ...proto import environment_pb2 as pb
from ...proto.minds_pb2 import Mind, Program, Trace
from ...proto.terms import REASON_ATOMS, ActionTerm

Frame = dict[str, Any]
_SCALE = 10  # places are in tenths of a cell
_FOLDERS = re.compile(r"^.*?[/\\](?=[^/\\]+:\d+: error)")  # which mean nothing to other people
_UNIT_FIELDS = [field.name for field in pb.Scene.Unit.DESCRIPTOR.fields[1:]]


class FrameEncoder:
    """Give it each scene of one Watch stream, opened with its `wishes`.

    Without `minds`, the frames hold only what a player sees: nothing that agents think or say.
    """

    def __init__(self, minds: bool = True) -> None:
        self._minds = _Minds() if minds else None
        self.wishes = {"view": pb.WatchRequest.CHANGES, "traces": minds, "facts": minds}
        self._units: dict[int, dict[str, Any]] = {}
        self._sight = np.uint8(0)
        self._figures: dict[str, int] = {}

    def frame(self, scene: pb.Scene) -> Frame:
        parts = {
            "terrain": scene.HasField("terrain") and _terrain(scene.terrain),
            "units": [self._unit(unit) for unit in scene.units],
            "moves": self._moves(scene.moves[:]),
            "gone": scene.gone[:],
            "died": scene.died[:],
            "sight": scene.sight and self._sight_changes(scene.sight),
            "figures": _update(self._figures, _fields(scene.figures)),
            "cheats": scene.cheats[:],
            "outcome": scene.outcome and pb.Outcome.Name(scene.outcome).lower(),
            **(self._minds.parts(scene) if self._minds else {}),
        }
        for id_ in scene.gone:
            del self._units[id_]
        return {"loop": scene.loop} | _without_empties(parts)

    def _unit(self, unit: pb.Scene.Unit) -> dict[str, Any]:
        fields = {name: getattr(unit, name) for name in _UNIT_FIELDS}
        for name in ("x", "y", "target_x", "target_y"):
            fields[name] = round(fields[name] * _SCALE)
        for name in ("radius", "vitality", "progress", "queue_progress"):
            fields[name] = int(fields[name] * 100) / 100  # downwards, so that 1 means whole
        fields["queue"] = fields["queue"][:]
        return {"id": unit.id} | _update(self._units.setdefault(unit.id, {}), fields)

    def _moves(self, numbers: list[float]) -> list[int]:
        """The id of each, and how far it has moved along x and y."""
        moves = []
        for id_, x, y in zip(numbers[::3], numbers[1::3], numbers[2::3], strict=True):
            unit, x, y = self._units[int(id_)], round(x * _SCALE), round(y * _SCALE)
            if x != unit["x"] or y != unit["y"]:
                moves += (int(id_), x - unit["x"], y - unit["y"])
                unit["x"], unit["y"] = x, y
        return moves

    def _sight_changes(self, cells: bytes) -> list[int]:
        """For each cell that has changed, its distance from the one before, and its value."""
        before, self._sight = self._sight, np.frombuffer(cells, np.uint8)
        changed = np.flatnonzero(self._sight != before)
        gaps = np.diff(changed, prepend=0)
        return np.column_stack([gaps, self._sight[changed]]).ravel().tolist()


class _Minds:
    def __init__(self) -> None:
        self._facts: dict[str, list[str]] = {}
        self._bases: dict[int, dict[str, list[str]]] = {}
        self._acts: dict[int, str] = {}
        self._errors: set[tuple[int, str]] = set()  # of the last scene

    def parts(self, scene: pb.Scene) -> Frame:
        for entity in scene.deleted:
            self._bases.pop(entity, None)
            self._acts.pop(entity, None)
        traces = scene.traces
        return {
            "entities": [
                [e.id, e.name, e.type, e.kinds[:], e.subscriptions[:]] for e in scene.entities
            ],
            "deleted": scene.deleted[:],
            "labels": scene.HasField("labels") and {"all": [*map(_fields, scene.labels.all)]},
            "board": [[p.key, p.value if p.HasField("value") else None] for p in scene.blackboard],
            "facts": _edits(self._facts, scene.facts.items()),
            "programs": [_program(program) for trace in traces for program in trace.programs],
            "minds": [self._mind(mind) for trace in traces for mind in trace.minds],
            "work": _work(traces),
            "acts": self._new_acts(scene.acts),
            "refusals": [*map(_refusal, scene.refusals)],
            "messages": [[m.sender, m.address or m.entity, m.content] for m in scene.messages],
            "reports": self._reports(scene.reports),
        }

    def _mind(self, mind: Mind) -> Frame:
        if mind.program:
            self._bases[mind.entity] = {}
        edits = _edits(self._bases.setdefault(mind.entity, {}), mind.bases.items())
        changes = _without_empties({"id": mind.entity, "program": mind.program, "bases": edits})
        if mind.HasField("cycle"):
            fired = mind.cycle.fired
            changes["fired"] = [[f.rule, f.bindings[:], f.action, f.skipped] for f in fired]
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
        """Agents repeat their actions in each cycle, which is no news."""
        texts: dict[int, list[str]] = {}
        for act in acts:
            texts.setdefault(act.entity, []).extend(str(ActionTerm.of(a)) for a in act.actions)
        news = _update(self._acts, {entity: ", ".join(each) for entity, each in texts.items()})
        return [*map(list, news.items())]


def _edits(bases: dict[str, list[str]], changes: Iterable[tuple[str, Mind.Base]]) -> Frame:
    """For each base, the positions of the facts that go, and the facts that are appended."""
    edits = {}
    for name, change in sorted(changes):
        deleted, added, kept, positions = Counter(change.deleted), change.added[:], [], []
        for position, fact in enumerate(bases.get(name, ())):
            if deleted.get(fact):
                deleted[fact] -= 1
                positions.append(position)
            else:
                kept.append(fact)
        bases[name], edits[name] = kept + added, [positions, added]
    return edits


def _work(traces: Iterable[Trace]) -> Frame:
    agents, rules = Counter(), Counter()
    for trace in traces:
        agents.update(dict(trace.agent_work))
        rules.update(dict(trace.rule_work))
    return _without_empties({"agents": sorted(agents.items()), "rules": sorted(rules.items())})


def _program(program: Program) -> Frame:
    rules = [*map(_fields, program.rules)]
    return {"name": program.name, "files": dict(program.files), "rules": rules}


def _refusal(refusal: pb.Refusal) -> list[Any]:
    known = refusal.action.WhichOneof("kind")
    reason = REASON_ATOMS.get(refusal.reason) or pb.Refusal.Kind.Name(refusal.kind)
    detail = f" ({refusal.detail})" if refusal.detail else ""
    return [refusal.entity, str(ActionTerm.of(refusal.action)) if known else "", reason + detail]


def _terrain(terrain: pb.Terrain) -> Frame:
    fields: Frame = _fields(terrain) | {"start": _fields(terrain.start)}
    fields |= {name: b64encode(fields[name]).decode() for name in ("elevation", "ground", "region")}
    return fields | {n: [*map(_fields, fields[n])] for n in ("regions", "bases", "chokepoints")}


def _fields(message: Any) -> dict[str, Any]:
    return {field.name: getattr(message, field.name) for field in message.DESCRIPTOR.fields}


def _update(known: dict[Any, Any], now: dict[Any, Any]) -> dict[Any, Any]:
    """Returns what was news."""
    news = {key: value for key, value in now.items() if known.get(key) != value}
    known.update(news)
    return news


def _without_empties(parts: Frame) -> Frame:
    return {key: value for key, value in parts.items() if value}
