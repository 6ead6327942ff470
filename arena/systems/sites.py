"""Where a structure may be placed, and a unit warped in."""

from ..compiler.functions import compiled
from ..data.arrays import Kind
from ..data.rows import KindRow
from ..state.creep_and_power import is_powered
from ..state.ground import CLIFF, TAKEN, WALKERS, is_walkable, renew_ground
from ..state.player import Result
from ..state.unit import Unit
from ..state.vision import known_place, knows, sees, sees_point
from ..state.world import World, contains

_RESOURCE_MARGIN = 3  # cells between a town hall and a resource


@compiled
def check_site(world: World, player: int, kind: int, centre: complex, as_known: bool) -> int:
    """Refuse a site that is not free: to the player's knowledge, or else in truth."""
    row = world.rules.kinds[kind]
    if row.is_gas_building:
        return _check_geyser(world, player, centre, as_known)
    which = player if as_known else WALKERS
    renew_ground(world, which)
    corner, creep = centre - complex(row.width, row.height) * 0.5, 0
    for y in range(round(corner.imag), round(corner.imag) + row.height):
        for x in range(round(corner.real), round(corner.real) + row.width):
            cell = complex(x + 0.5, y + 0.5)
            if not contains(world, cell) or world.scratch.grounds[which].cells[0, y, x] & (
                CLIFF | TAKEN
            ):
                return Result.CantBuildLocationInvalid
            if not (world.placeable[y, x] or row.width == 1):  # the smallest may go on a ramp
                return Result.CantBuildLocationInvalid
            creep += world.creep[y, x] > 0 and (not as_known or sees_point(world, player, cell))
    if row.is_town_hall and _crowds_resources(world, player, row, centre, as_known):
        return Result.CantBuildTooCloseToResources
    if row.needs_creep and creep < row.width * row.height:
        return Result.CantBuildTooFarFromCreepSource
    if creep and not row.is_zerg and kind != Kind.OracleStasisTrap:
        return Result.CantBuildLocationInvalid
    if kind == Kind.NydusCanal and not sees_point(world, player, centre):
        return Result.CantSeeBuildLocation
    if row.needs_power and not is_powered(world, player, centre):
        return Result.CantBuildTooFarFromBuildPowerSource
    return Result.CantBuildLocationInvalid * is_occupied(world, player, row, centre, as_known)


@compiled
def is_occupied(world: World, player: int, row: KindRow, centre: complex, as_known: bool) -> bool:
    """By units that will not make way: enemies, and own ones that cannot move."""
    for slot in world.actors[: world.actor_count]:
        unit = world.units[slot]
        offset, other = unit.position - centre, world.rules.kinds[unit.kind]
        if (
            max(abs(offset.real), abs(offset.imag)) < row.width / 2
            and (sees(unit, player) if as_known else unit.alive)
            and not (unit.hidden or unit.flies or other.is_structure)
            and not (other.is_invulnerable or other.is_brood)
            and (unit.owner != player or not (unit.speed or other.is_burrowed))
        ):
            return True
    return False


@compiled
def check_warp_site(world: World, player: int, point: complex) -> int:
    if not sees_point(world, player, point):
        return Result.CantSeeBuildLocation
    if not is_powered(world, player, point):
        return Result.CantTrainTooFarFromTrainPowerSource
    renew_ground(world, player)
    return (
        0 if is_walkable(world.scratch.grounds[player], point) else Result.CantBuildLocationInvalid
    )


@compiled
def _counts(unit: Unit, player: int, as_known: bool) -> bool:
    return knows(unit, player) if as_known else unit.alive


@compiled
def _check_geyser(world: World, player: int, centre: complex, as_known: bool) -> int:
    geysers = buildings = 0
    for slot in world.listed[: world.listed_count]:
        unit = world.units[slot]
        if _counts(unit, player, as_known) and known_place(unit, player) == centre:
            geysers += world.rules.kinds[unit.kind].is_geyser
            buildings += world.rules.kinds[unit.kind].is_gas_building
    return 0 if geysers and not buildings else Result.CantBuildOnThat


@compiled
def _crowds_resources(
    world: World, player: int, hall: KindRow, centre: complex, as_known: bool
) -> bool:
    for slot in world.listed[: world.listed_count]:
        unit = world.units[slot]
        row, offset = world.rules.kinds[unit.kind], unit.position - centre
        if (row.is_field or row.is_geyser) and _counts(unit, player, as_known):
            gap_x = max(0, abs(offset.real) - (row.width + hall.width) / 2)
            gap_y = max(0, abs(offset.imag) - (row.height + hall.height) / 2)
            # The margin's corners are cut off.
            if max(gap_x, gap_y) < _RESOURCE_MARGIN and gap_x + gap_y <= _RESOURCE_MARGIN:
                return True
    return False
