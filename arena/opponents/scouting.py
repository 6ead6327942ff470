"""A computer player's scouts: workers that walk a round, and then go back to work."""

from ..data.arrays import verbs
from .economy import mineral_workers
from .placement import Placement
from .scene import Scene, nearest

# The minute of each round. Later ones go abroad at intervals.
_ROUNDS = ((0.45, "abroad"), (1, "home"), (1.7, "home"), (2.6, "abroad"))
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
        """Round the enemy's main and to its natural, where the first scout must not be early."""
        taken = [s for s in self._starts if any(b.position == s for b in scene.enemy_buildings)]
        stops = []
        for start in taken or self._starts:
            ring, natural = placement.ring(start, 10), placement.natural(scene, start) + 3
            stops += [natural, *ring] if taken else [*ring, *ring, natural, *ring[::2]]
        return stops
