"""What buildings spread over the ground: creep and power."""

from ..compiler.functions import compiled, exported
from ..terrain.geometry import length
from .unit import Unit
from .world import Patch, World, level_at

CREEP_INTERVAL = 32  # loops
LASTING = 2  # the bit of creep that belongs to the map
_GROWTH = 0.5  # cells that a patch gains or loses in an interval
_FIRST_RADIUS = 2.0


@exported
def spread_creep(world: World, at_once: bool) -> None:
    """Each source has a round patch on its own level, which recedes once the source is gone."""
    for slot in world.actors[: world.actor_count]:
        if _extent(world.units[slot]):
            _give_patch(world, world.units[slot])
    kept, has_receded = 0, False
    for patch in world.patches[: world.patch_count]:
        source, before = world.units[patch.source], patch.radius
        most = _extent(source) if source.position == patch.centre else 0.0
        patch.radius = most if at_once else min(max(most, before - _GROWTH), before + _GROWTH)
        has_receded |= patch.radius < before
        if patch.radius > before:
            _lay(world, patch)
        if patch.radius > 0:
            world.patches[kept] = patch
            kept += 1
    world.patch_count = kept
    if has_receded:
        for y in range(world.height):
            for x in range(world.width):
                world.creep[y, x] &= LASTING
        for patch in world.patches[:kept]:
            _lay(world, patch)


@compiled
def _extent(unit: Unit) -> float:
    return unit.stats.creep if unit.alive and not (unit.work_left or unit.underway) else 0.0


@compiled
def _give_patch(world: World, source: Unit) -> None:
    for patch in world.patches[: world.patch_count]:
        if patch.source == source.slot and patch.centre == source.position:
            return
    patch = world.patches[world.patch_count]
    patch.source, patch.centre, patch.radius = source.slot, source.position, _FIRST_RADIUS
    world.patch_count += 1


@compiled
def _lay(world: World, patch: Patch) -> None:
    centre, reach, level = patch.centre, int(patch.radius) + 1, level_at(world, patch.centre)
    for y in range(
        max(0, int(centre.imag) - reach), min(world.height, int(centre.imag) + reach + 1)
    ):
        for x in range(
            max(0, int(centre.real) - reach), min(world.width, int(centre.real) + reach + 1)
        ):
            if length(complex(x + 0.5, y + 0.5) - centre) <= patch.radius:
                world.creep[y, x] |= world.pathable[y, x] and world.level[y, x] <= level


@compiled
def powers(world: World, source: Unit, player: int, point: complex) -> bool:
    """A pylon does not reach higher ground."""
    radius = world.rules.kinds[source.kind].power
    if not (radius and source.alive and source.owner == player) or source.work_left:
        return False
    is_below = source.flies or level_at(world, point) <= level_at(world, source.position)
    return is_below and length(point - source.position) <= radius


@compiled
def is_powered(world: World, player: int, point: complex) -> bool:
    for slot in world.actors[: world.actor_count]:
        if powers(world, world.units[slot], player, point):
            return True
    return False


@compiled
def renew_power(world: World) -> None:
    world.power_is_stale = False
    for slot in world.actors[: world.actor_count]:
        unit = world.units[slot]
        if world.rules.kinds[unit.kind].needs_power:
            unit.powered = is_powered(world, unit.owner, unit.position)
