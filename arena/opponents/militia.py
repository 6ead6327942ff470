"""The workers that a computer player pulls: to fight, to repair, and to stop a building."""

import math

from .intelligence import Intelligence
from .scene import Scene, Unit, strength_of, within

_RADIUS = 26  # how far they come
_DAMAGE = 0.15  # of one to a building, in a loop
_BADLY_HURT = 11  # health and shield
_MOST_LIFE = 330  # of finished static defence that workers can overcome
_STAYING = 3  # go on mining


def militia_near(scene: Scene, point: complex, radius: float = _RADIUS) -> list[Unit]:
    """Those that can be pulled: no builder, no scout, and none that is nearly dead."""
    near = within(scene.free(scene.workers), point, radius)
    return [w for w in near if w.ability.atom != "build" and w.orders < 2 and w.life > _BADLY_HURT]


def closest(militia: list[Unit], target: Unit, count: int) -> list[Unit]:
    """Those that are at it already stay."""

    def distance(worker: Unit) -> float:
        loyalty = 20 * (worker.target == target.slot) + 4 * (worker.ability.atom == "attack")
        return abs(worker.position - target.position) - loyalty

    return sorted(militia, key=distance)[: max(0, count)]


def repair(scene: Scene, buildings: list[Unit]) -> None:
    for building in buildings:
        if building.kind.type.race == "terran" and building.life < building.kind.type.health:
            militia = militia_near(scene, building.position, 15)
            scene.order("repair", closest(militia, building, 4), building)


def demolish(scene: Scene, intruders: list[Unit], intelligence: Intelligence) -> None:
    """Destroy the static defence that is nearest to finished, then its builders, then its power."""
    buildings = [enemy for enemy in intruders if enemy.kind.group == "building"]
    if not buildings:
        return
    static = sorted((b for b in buildings if b.is_static_defence), key=lambda b: -b.progress)
    builders = [
        e for e in intruders if e.kind.group == "worker" and within(buildings, e.position, 8)
    ]
    supports = [b for b in buildings if b.kind.name in ("Pylon", "Hatchery")]
    spare = len(scene.workers) - _STAYING
    for target in (*static[:1], *builders, *static[1:], *supports):
        if _is_covered(scene, target.position, intelligence):
            continue
        wanted = min(_workers_for(target), spare)
        pulled = closest(militia_near(scene, target.position), target, wanted)
        if (
            len(pulled) == _workers_for(target)
            or not target.is_static_defence
            or not target.is_ready
        ):
            scene.order("attack", pulled, target)
            spare -= len(pulled)


def _workers_for(target: Unit) -> int:
    if not target.is_static_defence:
        return 2 if target.kind.group == "worker" else 4
    if target.is_ready:
        return 2 + math.ceil(target.life / 40)
    unit, left = target.kind.type, 1 - target.progress
    life = target.life + (unit.health + unit.shields) * left
    return min(8, 1 + math.ceil(life / _DAMAGE / (unit.loops * left)))


def _is_covered(scene: Scene, point: complex, intelligence: Intelligence) -> bool:
    """By more of the enemy than workers should face."""
    near, troops = within(scene.enemy_buildings, point, 10), intelligence.troops_near(point, 16)
    static = sum(enemy.life for enemy in near if enemy.is_static_defence and enemy.is_ready)
    return static > _MOST_LIFE or troops > 30 + strength_of(within(scene.troops, point, 10))
