"""A computer player's scouts: workers that walk a round, and then go back to work."""

from ..data.arrays import verbs
from .economy import mineral_workers
from .placement import Placement
from .scene import Scene, nearest, towards

# The minute of each round. Later ones go abroad at intervals.
_ROUNDS = ((0.45, "abroad"), (1, "home"), (1.7, "home"), (3.8, "abroad"))
_INTERVAL = 2.5
_FEWEST_WORKERS = 12


class Scouting:
    def __init__(self, home: complex, starts: list[complex]) -> None:
        self._home = home
        self._starts = sorted(starts, key=lambda start: abs(start - home))
        self._rounds = list(_ROUNDS)

    def send(self, scene: Scene, placement: Placement) -> None:
        minute, where = self._rounds[0]
        if scene.minute < minute:
            return
        self._rounds = self._rounds[1:] or [(scene.minute + _INTERVAL, "abroad")]
        workers = mineral_workers(scene)
        if scene.view.workers < _FEWEST_WORKERS or not workers:
            return
        stops = self._at_home(placement) if where == "home" else self._abroad(scene, placement)
        scout = nearest(workers, stops[0])
        for index, stop in enumerate([*stops, scout.position]):
            scene.command(verbs(scout.kind.type)["move"], [scout], stop, queue=index > 0)

    def _at_home(self, placement: Placement) -> list[complex]:
        """Round the main's edge, where buildings can rise unseen."""
        return placement.ring(self._home, 17)

    def _abroad(self, scene: Scene, placement: Placement) -> list[complex]:
        """Round the enemy's main, to its natural, and round the main again."""
        taken = [s for s in self._starts if any(b.position == s for b in scene.enemy_buildings)]
        stops = []
        for start in taken or self._starts:
            others = (base for base in placement.bases(scene) if abs(base - start) > 3)
            natural = min(others, key=lambda base: abs(base - start), default=start)
            ring = placement.ring(start, 10)
            stops += [*ring, towards(natural, self._home, 5), *ring[::2]]
        return stops
