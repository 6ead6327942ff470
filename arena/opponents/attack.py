"""A computer player's attack: it goes for the enemy's buildings, and hunts the last of them."""

import math

import numpy as np

from ..terrain.maps import Map, cells
from .scene import Scene, Unit, nearest, positions, within
from .targeting import focus_fire

_GROUP_RADIUS = 9
_ENGAGED = 12  # an enemy this near means a fight


def centre_of(troops: list[Unit]) -> complex:
    """The place of the one in the middle."""
    places = positions(troops)
    return places.item(abs(places - places.mean()).argmin())


class Attack:
    def __init__(self, terrain: Map, starts: list[complex], is_tactical: bool) -> None:
        self._starts, self._is_tactical = starts, is_tactical
        rows, columns = np.nonzero(terrain.placeable[::6, ::6])
        self._lookouts = np.append(starts, 6 * columns + 0.5 + 1j * (6 * rows + 0.5))
        self._lookout_cells = cells(self._lookouts)
        self._last_seen = np.zeros(len(self._lookouts))
        self._last_seen[: len(starts)] = -math.inf

    def lead(self, scene: Scene, attackers: list[Unit]) -> None:
        """Go for the known buildings; with none, search where it has not looked for longest."""
        self._last_seen[scene.view.visible[self._lookout_cells]] = scene.minute
        centre = centre_of(attackers)
        targets = [b for b in scene.enemy_buildings if not b.kind.flies] or scene.enemy_buildings
        unvisited = [s for s, seen in zip(self._starts, self._last_seen, strict=False) if seen < 0]
        if not targets and not unvisited:
            self._search(scene, [unit for unit in attackers if not unit.orders])
            return
        # A further base comes first, so that it does not climb a ramp with an army behind it.
        halls = [b for b in targets if "townHall" in b.kind.type.traits]
        outposts = [hall for hall in halls if hall.position not in self._starts]
        goal = nearest(outposts or targets, centre).position if targets else unvisited[0]
        if self._is_tactical:
            foes = [e for e in within(scene.enemy_units, centre, 1.5 * _ENGAGED) if e.strength]
            if foes := [e for e in foes if not e.kind.flies and e.kind.group == "army"]:
                goal = nearest(foes, centre).position
                focus_fire(scene, attackers)
                attackers = scene.free(attackers)
            elif leaders := [u for u in attackers if _is_ahead(u.position, centre, goal)]:
                scene.order("attack", leaders, centre)
                attackers = scene.free(attackers)
        scene.order("attack", [unit for unit in attackers if not unit.strength], centre)
        scene.order("attack", [u for u in attackers if u.strength and u.kind.type.speed], goal)

    def _search(self, scene: Scene, idle: list[Unit]) -> None:
        for unit in idle[:12]:
            lookout = (self._last_seen + abs(self._lookouts - unit.position) / 100).argmin()
            # Counting its surroundings as seen sends the next one elsewhere.
            self._last_seen[abs(self._lookouts - self._lookouts[lookout]) < 7] = scene.minute
            scene.order("attack", [unit], self._lookouts.item(lookout))


def _is_ahead(point: complex, centre: complex, goal: complex) -> bool:
    return abs(point - centre) > _GROUP_RADIUS and _ENGAGED < abs(point - goal) < abs(centre - goal)
