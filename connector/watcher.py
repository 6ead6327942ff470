"""The connector's side of one Watch stream."""

from ..errors import UserError
from ..percepts.changes import Baseline, GlobalFacts
from ..proto import environment_pb2 as pb
from ..proto.options_pb2 import GLOBAL
from ..proto.terms import PERCEPTS
from ..world.world import World
from .outlet import News, Outlet


class Watcher:
    title = "A watcher"

    def __init__(self, request: pb.WatchRequest, news: News) -> None:
        self.outlet = Outlet[pb.Scene, None](news, request.stepped)
        self.wants_traces = request.traces
        if request.traces and not request.stepped:
            raise UserError("only a stepped watcher can follow traces")
        self._baseline = Baseline()
        self._percepts = [
            p for p in PERCEPTS.values() if p.scope == GLOBAL and p.name in request.percepts
        ]
        if unknown := {*request.percepts} - {percept.name for percept in self._percepts}:
            raise UserError(f"not a global percept: {', '.join(sorted(unknown))}")
        self._changes: list[pb.Changes] | None = None

    def look(self, facts: GlobalFacts) -> None:
        """Takes its percepts at the start of a frame, as the agents do, unless it is still busy."""
        if self.outlet.ready:
            self._changes = self._baseline.advance(
                {p: facts[p] for p in self._percepts}, {}
            ).messages()

    def show(self, scene: pb.Scene) -> None:
        if self._changes is not None:
            own = pb.Scene(changes=self._changes[0] if self._changes else None)
            own.MergeFrom(scene)
            if not self.wants_traces:
                own.ClearField("traces")
            self.outlet.ask(own)
            self._changes = None


def add_units(scene: pb.Scene, world: World) -> None:
    sides = {"self": world.own, "enemy": world.enemies, "neutral": world.roster.neutrals}
    for side, units in sides.items():
        for unit in units.values():
            raw = unit.raw
            most = raw.health_max + raw.shield_max
            scene.units.add(
                id=unit.id,
                type=(unit.shell or unit.type).atom,
                side=side,
                x=unit.x,
                y=unit.y,
                radius=raw.radius,
                vitality=unit.vitality / most if most else 1,
                progress=raw.build_progress,
                visible=unit.visible,
                order=unit.orders[0].ability.atom if unit.orders else "",
            )
