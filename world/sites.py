"""Where buildings can stand, going by what this player knows."""

import numpy as np

from ..ontology.model import UnitType
from . import census
from .bases import near_resources, resource_cells
from .grids import Mask, box, disc, fitting
from .world import World

ADDON_SIDE = 2


def occupied(world: World) -> Mask:
    """The cells under buildings, resources and rocks, and those reserved for ordered buildings."""
    taken = np.zeros_like(world.terrain.buildable)
    for unit in world.known_units():
        if "mineralField" in unit.type.traits:
            taken[resource_cells(unit)] = True
        elif unit.type.footprint:
            taken[box(unit.point, unit.type.footprint)] = True
        elif unit.id in world.roster.neutrals and "building" in unit.type.traits:
            # The game gives no footprint for rocks. Long ones are left to the pathing grid.
            taken[box(unit.point, 2 * int(min(unit.raw.radius, 3)))] = True
    for product, site in census.ordered(world):
        if site:
            taken[box(site, product.footprint or 2)] = True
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
