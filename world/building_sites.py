"""Where buildings can stand, going by what this player knows."""

import numpy as np

from ..ontology.model import UnitType
from . import census
from .terrain.bases import near_resources, resource_cells
from .terrain.grid_operations import Mask, box, disc, fitting
from .world import World, changes_with_sites

ADDON_SIDE = 2


def covered(world: World) -> Mask:
    """The cells under buildings and resources, and those that something is on its way to."""
    taken = _under_fields(world).copy()
    for unit in world.buildings():
        taken[box(unit.point, unit.type.footprint)] = True
    for product, site in census.reserved(world):
        taken[box(site, product.footprint or 2)] = True
    return taken


@changes_with_sites
def _under_fields(world: World) -> Mask:
    taken = np.zeros_like(world.terrain.buildable)
    for field in world.resources("mineralField"):
        taken[resource_cells(field)] = True
    return taken


def occupied(world: World) -> Mask:
    """Those too that rocks are likely to cover. Long ones are left to the pathing grid."""
    taken = covered(world)
    for rock in world.rocks():
        taken[box(rock.point, 2 * int(min(rock.raw.radius, 3)))] = True
    return taken


def powered(world: World, side: int) -> Mask:
    """The cells on which a square's centre has power. Power does not reach higher ground."""
    elevation = world.terrain.elevation
    cells = np.zeros_like(world.terrain.buildable)
    for source in world.observation.raw_data.player.power_sources:
        x, y = source.pos.x, source.pos.y
        not_higher = elevation <= int(elevation[int(y), int(x)]) + 4
        cells |= disc(cells.shape, (x, y), source.radius, side) & not_higher
    return cells


def legal_sites(world: World, building: UnitType, taken: Mask) -> Mask:
    """The cells on which the game's rules let a building be centred."""
    free = world.terrain.buildable & ~taken
    if "requiresCreep" in building.traits:
        free &= world.creep
    elif building.race != "zerg":
        free &= ~world.creep
    if "townHall" in building.traits:
        free &= ~near_resources(free.shape, world.resources())
    sites = fitting(free, building.footprint)
    return sites & powered(world, building.footprint) if "requiresPsi" in building.traits else sites
