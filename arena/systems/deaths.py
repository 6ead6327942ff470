"""What follows when a unit is slain."""

from ..compiler.functions import compiled
from ..data.arrays import Kind
from ..state.life import remove, spawn
from ..state.news import count_as_killed
from ..state.unit import NEUTRAL, Unit
from ..state.world import World
from .transport import evacuate
from .weapons import detonate

_BROOD_LIFETIME = 128  # of the broodlings that a building leaves


@compiled
def bury(world: World) -> None:
    while world.has_slain:
        world.has_slain = False
        for slot in world.listed[: world.listed_count]:
            if world.units[slot].slain and world.units[slot].alive:
                _bury(world, world.units[slot])


@compiled
def _bury(world: World, unit: Unit) -> None:
    row = world.rules.kinds[unit.kind]
    if unit.killer != NEUTRAL != unit.owner and not unit.stats.illusory:
        count_as_killed(world, unit)
    world.razed |= row.is_structure
    weapon = world.rules.weapons[world.rules.kinds[row.usual_form].ground_weapon]
    if weapon.suicide and not unit.hidden:
        detonate(world, unit, weapon)
    evacuate(world, unit)
    remove(world, unit)
    for index in range(0 if unit.work_left else row.broodlings):
        place = unit.position + complex(index % 3 - 1, index // 3 - 1) * 0.7
        broodling = world.units[spawn(world, Kind.Broodling, unit.owner, place, 0)]
        broodling.expires_at = world.loop + _BROOD_LIFETIME
