"""Whom a computer player's ranged units shoot at."""

import numpy as np

from .scene import Scene, Unit, positions

_MARGIN = 0.9  # two small units' radii, since a range runs from edge to edge
_MOST_TARGETS = 6  # in one round


def focus_fire(scene: Scene, troops: list[Unit]) -> None:
    """Have just enough of them finish off each of the enemies that are most worth it."""
    shooters = [u for u in troops if max(u.kind.ground_range, u.kind.air_range) > 2]
    enemies = [enemy for enemy in scene.enemy_units if enemy.strength]
    if not (shooters and enemies):
        return
    enemies.sort(key=lambda enemy: enemy.life / enemy.strength)
    ranges = np.array([(u.kind.ground_range, u.kind.air_range) for u in shooters])
    reach = ranges[:, [int(enemy.kind.flies) for enemy in enemies]]
    distances = abs(positions(shooters)[:, None] - positions(enemies))
    in_range = (reach > 0) & (distances < reach + _MARGIN)
    for column in np.flatnonzero(in_range.any(axis=0))[:_MOST_TARGETS].tolist():
        enemy, chosen = enemies[column], []
        life = enemy.life
        for shooter in scene.free(shooters[row] for row in in_range[:, column].nonzero()[0]):
            if life > 0:
                chosen.append(shooter)
                life -= shooter.kind.volley
        scene.order("attack", chosen, enemy)
