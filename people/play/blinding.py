"""Takes out of a scene whatever could tell a person who or what their partner is."""

from ...proto import environment_pb2 as pb
from . import shares

# A list of what is shown, so that nothing that is added to a Scene reaches a page unasked.
_SHOWN = ("loop", "terrain", "sight", "figures")
# A bot's waiting orders would show here before its units obey them, and a person's never do.
_PLANS = ("order", "target", "target_x", "target_y", "queue", "queue_progress")


class Blinding:
    """For the scenes of one page. `alias` must make up an id for each that it is asked for."""

    def __init__(self, share: str, alias: dict[int, int]) -> None:
        self._share, self._alias = share, alias
        self.known: dict[int, int] = {}  # the real id of each unit on the page's map, by alias
        self.sites: set[int] = set()  # the person's unfinished buildings
        self._looks: dict[int, bytes] = {}  # all but the place of each unit, as it was last shown

    def blinded(self, whole: pb.Scene) -> pb.Scene:
        """A unit whose news is all secret counts as one that has at most moved."""
        scene = pb.Scene(**{f.name: value for f, value in whole.ListFields() if f.name in _SHOWN})
        alias, numbers = self._alias, whole.moves[:]
        moves = [
            (alias[int(numbers[i])], *numbers[i + 1 : i + 3]) for i in range(0, len(numbers), 3)
        ]
        self.known |= {alias[unit.id]: unit.id for unit in whole.units}
        for unit in whole.units:
            shown = self._look_of(unit)
            if self._looks.get(shown.id) == (look := shown.SerializeToString()):
                moves.append((shown.id, unit.x, unit.y))
            else:
                self._looks[shown.id], shown.x, shown.y = look, unit.x, unit.y
                scene.units.append(shown)
        scene.moves.extend(number for move in sorted(moves) for number in move)
        scene.gone.extend(alias[id_] for id_ in whole.gone)
        for gone in scene.gone:
            del self.known[gone], self._looks[gone]
        return scene

    def _look_of(self, unit: pb.Scene.Unit) -> pb.Scene.Unit:
        look = pb.Scene.Unit()
        look.CopyFrom(unit)
        if unit.side == "self" and not shares.includes(self._share, unit.type):
            look.side = "partner"
            for field in _PLANS:
                look.ClearField(field)
        is_site = look.side == "self" and unit.group == "building" and unit.progress < 1
        (self.sites.add if is_site else self.sites.discard)(unit.id)
        look.id, look.target = self._alias[unit.id], self._alias.get(look.target, -1)
        look.x = look.y = 0
        return look
