"""The jobs of a computer player's workers."""

from ..data.arrays import SMART
from ..data.rulebook import ECONOMY
from .scene import Scene, Unit, nearest, within


def mineral_workers(scene: Scene) -> list[Unit]:
    """Those on their way to a field, whom another task costs no load."""
    gas = {b.slot for b in scene.buildings if "requiresGeyser" in b.kind.type.traits}
    return [
        worker
        for worker in scene.free(scene.workers)
        if worker.ability.atom == "gather" and worker.target not in gas
    ]


def assign_workers(scene: Scene, gas_lead: float) -> None:
    """Give work to those without, fill the gas buildings, and even out the bases.

    With `gas_lead` more gas than minerals, it stops taking gas.
    """
    bases = [hall for hall in scene.halls if hall.ideal] or scene.halls
    if not bases:
        return
    idle = [w for w in scene.free(scene.workers) if w.ability.atom in ("", "attack")]
    idle += _balance_gas(scene, gas_lead)
    _resume_buildings(scene)
    armed = [e for e in scene.enemies if e.kind.ground_range and e.kind.group != "worker"]
    safe = [hall for hall in bases if not within(armed, hall.position, 12)]
    emptiest, fullest = min(safe or bases, key=_surplus), max(bases, key=_surplus)
    for hall in bases:
        if safe and len(within(armed, hall.position, 12)) > 3:
            idle += within(mineral_workers(scene), hall.position, ECONOMY.base_radius)
    if (moving := min(_surplus(fullest), -_surplus(emptiest))) > 0:
        idle += within(mineral_workers(scene), fullest.position, ECONOMY.base_radius)[:moving]
    for worker in idle:
        hall = (
            nearest(safe or bases, worker.position) if worker.ability.atom == "attack" else emptiest
        )
        if fields := within(scene.fields, hall.position, ECONOMY.base_radius) or scene.fields:
            fields = [f for f in fields if not within(armed, f.position, 8)] or fields
            scene.order("gather", [worker], fields[worker.slot % len(fields)])


def _surplus(building: Unit) -> int:
    return building.assigned - building.ideal


def _balance_gas(scene: Scene, gas_lead: float) -> list[Unit]:
    """Send workers to gas that lacks them, and return those that should leave it."""
    lead, leaving = scene.view.vespene - scene.view.minerals, []
    for building in scene.buildings:
        if building.ideal and "requiresGeyser" in building.kind.type.traits:
            if lead > gas_lead or _surplus(building) > 0 or scene.view.workers < 8:
                leaving += [w for w in scene.free(scene.workers) if w.target == building.slot][:1]
            elif _surplus(building) < 0 and lead < gas_lead / 2:
                free = mineral_workers(scene)
                if len(free) > 4:
                    scene.order("gather", [nearest(free, building.position)], building)
    return leaving


def _resume_buildings(scene: Scene) -> None:
    """A Terran building stops rising when its builder dies."""
    for building in scene.buildings:
        unit = building.kind.type
        if not building.is_ready and unit.race == "terran" and "addon" not in unit.traits:
            builders = (worker for worker in scene.workers if worker.ability.atom == "build")
            if all(abs(scene.destination(b) - building.position) > 1.5 for b in builders):
                troops = [enemy for enemy in scene.enemy_units if enemy.kind.group == "army"]
                free = mineral_workers(scene)
                if free and not within(troops, building.position, 7):
                    scene.command(SMART, [nearest(free, building.position)], building)
