"""Scenes as the frames that the page takes: JSON objects that hold only what has changed.

web/game/world.js reads them, and recordings store them, so a key never changes its meaning.
"""

from base64 import b64encode

import numpy as np

from ...proto import environment_pb2 as pb
from .changes import Frame, fields_of, update, without_empties
from .minds import MindEncoder
from .units import UnitEncoder


class FrameEncoder:
    """Give it each scene of one Watch stream, opened with its `wishes`.

    Without `minds`, the frames hold only what a player sees: nothing that agents think or say.
    """

    def __init__(self, minds: bool = True) -> None:
        self._minds = MindEncoder() if minds else None
        self.wishes = {"view": pb.WatchRequest.CHANGES, "traces": minds, "facts": minds}
        self._units = UnitEncoder()
        self._sight = np.uint8(0)
        self._figures: dict[str, int] = {}

    def frame(self, scene: pb.Scene) -> Frame:
        parts = {
            "terrain": scene.HasField("terrain") and _terrain(scene.terrain),
            "units": [*map(self._units.news_of, scene.units)],
            "moves": self._units.moves(scene.moves[:]),
            "gone": scene.gone[:],
            "died": scene.died[:],
            "sight": scene.sight and self._sight_changes(scene.sight),
            "figures": update(self._figures, fields_of(scene.figures)),
            "cheats": scene.cheats[:],
            "outcome": scene.outcome and pb.Outcome.Name(scene.outcome).lower(),
            **(self._minds.parts(scene) if self._minds else {}),
        }
        for id_ in scene.gone:
            self._units.forget(id_)
        return {"loop": scene.loop} | without_empties(parts)

    def _sight_changes(self, cells: bytes) -> list[int]:
        """For each cell that has changed, its distance from the one before, and its value."""
        before, self._sight = self._sight, np.frombuffer(cells, np.uint8)
        changed = np.flatnonzero(self._sight != before)
        pairs = np.empty(2 * len(changed), np.int64)
        pairs[::2], pairs[1::2] = changed, self._sight[changed]
        pairs[2::2] -= changed[:-1]
        return pairs.tolist()


def _terrain(terrain: pb.Terrain) -> Frame:
    fields: Frame = fields_of(terrain) | {"start": fields_of(terrain.start)}
    fields |= {name: b64encode(fields[name]).decode() for name in ("elevation", "ground", "region")}
    return fields | {n: [*map(fields_of, fields[n])] for n in ("regions", "bases", "chokepoints")}
