"""The connector's side of one Watch stream."""

from ...errors import UserError
from ...ontology.model import LOOPS_PER_SECOND
from ...percepts.changes import Baseline
from ...percepts.facts import Facts
from ...percepts.providers import GlobalFacts
from ...proto import environment_pb2 as pb
from ...proto.options_pb2 import GLOBAL
from ...proto.terms import PERCEPTS, Declaration
from ..entities import Entity
from ..game.options import STEP
from .flow_control import FlowControl, News
from .scenes import SceneChanges, Subject, add_units

_FRAMES_IN_A_SECOND = int(LOOPS_PER_SECOND / STEP)
_GLOBALS = [percept for percept in PERCEPTS.values() if percept.scope == GLOBAL]


class Watcher:
    def __init__(self, request: pb.WatchRequest, news: News) -> None:
        self.flow = FlowControl[pb.Scene, None]("A watcher", news, request.stepped)
        self.wishes = request
        if (request.traces or request.inputs or request.by_second) and not request.stepped:
            raise UserError("only a stepped watcher can ask for traces, inputs or by_second")
        self._percepts = [p for p in _GLOBALS if p.name in request.percepts]
        if unknown := {*request.percepts} - {percept.name for percept in self._percepts}:
            raise UserError(f"not a global percept: {', '.join(sorted(unknown))}")
        self._scene_changes, self._baseline, self._text_baseline = (
            SceneChanges(),
            Baseline(),
            Baseline(),
        )
        self._entities: dict[int, Entity] = {}
        self._subscribed: list[Declaration] = []
        self._seen: dict[Declaration, Facts] | None = None
        self._next = pb.Scene()
        self._unsent: list[pb.Scene] = []
        self._second = -1  # of the last scene that was sent

    @property
    def is_awaited(self) -> bool:
        """One that is sent a second at a time need not answer until the next is nearly due."""
        return not self.wishes.by_second or len(self._unsent) >= _FRAMES_IN_A_SECOND

    def look(self, facts: GlobalFacts, entities: dict[int, Entity]) -> None:
        """Takes its percepts at the start of a frame, as the agents do, unless it is still busy."""
        if self.wishes.facts and entities is not self._entities:
            self._entities = entities
            names = set().union(*{entity.subscriptions for entity in entities.values()})
            self._subscribed = [percept for percept in _GLOBALS if percept.name in names]
        if self.flow.ready or self.wishes.by_second:
            self._seen = {p: facts[p] for p in (*self._percepts, *self._subscribed)}

    def show(self, events: pb.Scene, subject: Subject) -> None:
        """In real time even a stepped watcher can be busy. Its events then wait for it."""
        scene, seen, wishes = self._next, self._seen, self.wishes
        if seen is None and not wishes.stepped:
            return
        scene.MergeFrom(events)
        if seen is None:
            return
        self._next, self._seen = pb.Scene(), None
        for field in ("traces", "inputs", "deeds"):
            if not getattr(wishes, field):
                scene.ClearField(field)
        if not wishes.traces:
            scene.ClearField("post_mortem")  # which quotes the bot's rules
        difference = self._baseline.advance({p: seen[p] for p in self._percepts}, {})
        difference.add_messages(lambda entity: scene.changes)
        if wishes.view == pb.WatchRequest.WHOLE:
            add_units(scene, subject.world)
        elif wishes.view == pb.WatchRequest.CHANGES:
            self._scene_changes.add_changes(scene, subject)
            self._add_facts(scene, {p: seen[p] for p in self._subscribed})
        self._unsent.append(scene)
        is_due = not wishes.by_second or int(scene.loop / LOOPS_PER_SECOND) > self._second
        if is_due and self.flow.ready:
            self.flush()

    def flush(self) -> None:
        if self._unsent:
            *earlier, scene = self._unsent
            scene.earlier.extend(earlier)
            self._unsent, self._second = [], int(scene.loop / LOOPS_PER_SECOND)
            self.flow.ask(scene)

    def _add_facts(self, scene: pb.Scene, facts: dict[Declaration, Facts]) -> None:
        for percept, _, old, new in self._text_baseline.advance(facts, {}).globals_:
            base, (deleted, added) = scene.facts[percept.name], new.changes_since(old)
            base.deleted.extend(map(percept.prolog, deleted))
            base.added.extend(map(percept.prolog, added))
