"""Where a structure may be placed, and a unit warped in."""

import numpy as np

from ...ontology.model import UnitType
from ..data.arrays import FLIES, IS_BURROWED, IS_STRUCTURE, having, size
from ..state.creep_and_power import power_sources, powering
from ..state.player import Refused, Result, require
from ..state.state import State
from ..terrain.ground import Ground, footprint

_RESOURCE_MARGIN = 3  # cells between a town hall and a resource


def check_site(state: State, player: int, unit: UnitType, centre: complex, *, known: bool) -> None:
    """Refuse a site that is not free: to the player's knowledge, or else in truth."""
    ground, vision = state.known_ground(player) if known else state.ground, state.visions[player]
    if "requiresGeyser" in unit.traits:
        here = [other for other, at in ground.structures if at == centre]
        require(len(here) == 1 and "vespene" in here[0].traits, Result.CantBuildOnThat)
        return
    area = footprint(unit, centre)
    # A tumour may also go on a ramp.
    free = ground.vacant[area] | (ground.walkable[area] & ~state.map.placeable[area]) * (
        unit.atom == "creepTumor"
    )
    require(free.sum() == unit.footprint**2, Result.CantBuildLocationInvalid)
    if "townHall" in unit.traits and _crowds_resources(ground, unit, centre):
        raise Refused(Result.CantBuildTooCloseToResources)
    creep = state.creep.grid[area] & vision.visible[area] if known else state.creep.grid[area]
    if "requiresCreep" in unit.traits:
        require(creep.all(), Result.CantBuildTooFarFromCreepSource)
    elif unit.race != "zerg":
        require(not creep.any(), Result.CantBuildLocationInvalid)
    if unit.atom == "nydusWorm":
        require(vision.sees_point(centre), Result.CantSeeBuildLocation)
    if "requiresPsi" in unit.traits:
        require(len(powered_by(state, player, centre)), Result.CantBuildTooFarFromBuildPowerSource)
    blockers = standing_on(state, player, unit, centre)
    require(
        not (blockers & vision.seen if known else blockers).any(), Result.CantBuildLocationInvalid
    )


def standing_on(state: State, player: int, unit: UnitType, centre: complex) -> np.ndarray:
    """The units on a site that will not make way: enemies, and own ones that cannot move."""
    units = state.units
    offset = units.position - centre
    inside = np.maximum(abs(offset.real), abs(offset.imag)) < unit.footprint / 2
    if not (inside := inside & units.alive & ~units.hidden).any():
        return inside
    kinds = units.kind
    inside &= ~FLIES[kinds] & ~IS_STRUCTURE[kinds] & ~having("invulnerable", "larva", "egg")[kinds]
    return inside & ((units.owner != player) | ((units.speed == 0) & ~IS_BURROWED[kinds]))


def check_warp_site(state: State, player: int, point: complex) -> None:
    require(state.visions[player].sees_point(point), Result.CantSeeBuildLocation)
    require(len(powered_by(state, player, point)), Result.CantTrainTooFarFromTrainPowerSource)
    walkable = state.known_ground(player).walkable
    require(walkable[int(point.imag), int(point.real)], Result.CantBuildLocationInvalid)


def powered_by(state: State, player: int, point: complex) -> np.ndarray:
    sources = power_sources(state.units, player)
    return sources[powering(state.map, state.units, sources, np.array([point]))[0]]


def _crowds_resources(ground: Ground, hall: UnitType, centre: complex) -> bool:
    for other, at in ground.structures:
        if other.traits & {"minerals", "vespene"}:
            width, height = size(other)
            gap_x = max(0, abs(at.real - centre.real) - (width + hall.footprint) / 2)
            gap_y = max(0, abs(at.imag - centre.imag) - (height + hall.footprint) / 2)
            # The margin's corners are cut off.
            if max(gap_x, gap_y) < _RESOURCE_MARGIN and gap_x + gap_y <= _RESOURCE_MARGIN:
                return True
    return False
