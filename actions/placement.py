"""Chooses where to build and where to warp in."""

import math
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ..ontology.model import ADDON_OFFSET, LOOPS_PER_SECOND, UnitType
from ..world import building_sites, census
from ..world.terrain.bases import BASE_RADIUS, TOWN_HALL_SIDE
from ..world.terrain.grid_operations import Mask, box, centre_of, disc, fitting, widened
from ..world.units import Point, Unit, addon_site
from ..world.world import World

CHOICES = 8  # sites to offer, in case the game knows of an obstacle that we do not
SHUN_LOOPS = 30 * LOOPS_PER_SECOND  # how long a site that failed is avoided
NEAR = 24  # how far from the cell that was asked for a site may be
TUMOR_RANGE = 10


class Planner:
    def __init__(self, world: World) -> None:
        self._world, self._terrain = world, world.terrain
        self._failed: dict[Point, int] = {}

    def shun(self, site: Point) -> None:
        self._failed[site] = self._world.loop

    def is_free(self, building: UnitType, x: int, y: int) -> bool:
        """The rest of the rules are left to the game, which is asked before a command is sent."""
        free = self._terrain.buildable & ~building_sites.covered(self._world)
        return bool(fitting(free, building.footprint)[y, x])

    def free_geysers(self, builder: Unit | None, near: Point | None) -> list[Unit]:
        """Nearest first, or if no place is given those of the own bases, oldest base first."""
        world = self._world
        taken = {u.point for u in world.buildings() if "requiresGeyser" in u.type.traits}
        taken |= {site for _, site in census.ordered(world)} | self._shunned()
        free = [g for g in world.resources("geyser") if g.point not in taken and g.contents != 0]
        if builder:
            area = world.paths.area_at(builder.point)
            free = [geyser for geyser in free if world.paths.leads_to(area, geyser)]
        if near:
            return sorted(free, key=lambda geyser: geyser.distance_to(near))
        return [g for hall in world.town_halls() for g in census.served_by(world, hall, free)]

    def building_sites(self, builder: Unit, building: UnitType, near: Point | None) -> list[Point]:
        """The best sites, best first."""
        if "townHall" in building.traits:
            return self._free_bases(builder, building, near)
        world, side = self._world, building.footprint
        taken = building_sites.occupied(world)
        for site in self._shunned():
            taken[box(site, 1)] = True
        legal = building_sites.legal_sites(world, building, taken | self._kept_clear)
        if builder.type.speed:
            legal &= world.paths.reach(builder.point)
        if building.atom == "creepTumor":
            legal &= world.sight
            if not builder.type.speed:
                legal &= disc(legal.shape, builder.point, TUMOR_RANGE, side)
                near = near or next(iter(self._terrain.enemy_starts), builder.point)
            return _best(legal, self._distances(near or builder.point, side), side)
        if building.atom == "nydusWorm":
            legal &= world.sight
        if near:
            legal &= disc(legal.shape, near, NEAR)
        cost = self._distances(near or self._home(), side)
        if building.atom == "pylon":  # spread out, so that each powers new ground
            for pylon in self._planned("pylon"):
                cost += 8 * disc(cost.shape, pylon, 7)
        for lane in (2, 1):
            if (roomy := legal & self._with_lanes(building, taken, lane)).any():
                return _best(roomy, cost, side)
        return []

    def warp_sites(self, near: Point) -> list[Point]:
        world = self._world
        free = self._terrain.walkable & ~building_sites.occupied(world) & world.sight
        for unit in (*world.own.values(), *world.enemies.values()):
            free[box(unit.point, 2)] &= unit.raw.is_flying
        legal = fitting(free, 2) & building_sites.powered(world, 2)
        return _best(legal, self._distances(near, 2), 2)

    def _free_bases(self, builder: Unit, hall: UnitType, near: Point | None) -> list[Point]:
        """Nearest to the own start by path, or to a builder that cannot walk there."""
        world, start = self._world, self._terrain.own_start
        reach = world.paths.reach(builder.point)
        walk = world.paths.distances(
            start if reach[int(start[1]), int(start[0])] else builder.point
        )
        legal = building_sites.legal_sites(world, hall, building_sites.occupied(world)) & reach
        hostile = [unit for unit in world.enemies.values() if unit.type.footprint]
        remaining = {resource.point for resource in world.resources("mineralField")}
        costs = {
            (x, y): math.dist((x, y), near) if near else float(walk[int(y), int(x)])
            for base in self._terrain.bases
            for x, y in [base.centre]
            if legal[int(y), int(x)]
            and (near or (not remaining.isdisjoint(base.fields) and (x, y) not in self._shunned()))
            and all(unit.distance_to((x, y)) > BASE_RADIUS for unit in hostile)
        }
        return sorted(costs, key=costs.__getitem__)[:CHOICES]

    def _with_lanes(self, building: UnitType, taken: Mask, lane: int) -> Mask:
        """Sites with a walkable ring around them and around their add-on, so nothing is shut in."""
        world = self._world
        large = np.zeros_like(taken)
        planned = [(unit.type, unit.point) for unit in world.own.values()]
        for unit_type, site in (*planned, *census.reserved(world)):
            if unit_type.footprint > 2:
                large[box(site, unit_type.footprint)] = True
                if self._takes_addon(unit_type):
                    large[box(addon_site(site), building_sites.ADDON_SIDE)] = True
        obstacles = taken | large
        if lane > 1:  # small buildings may stand closer to each other
            obstacles |= widened(obstacles if building.footprint > 2 else large, lane - 1)
        open_ground = self._terrain.walkable & ~obstacles
        roomy = fitting(open_ground, building.footprint + 2)
        if self._takes_addon(building):
            buildable = self._terrain.buildable & ~self._kept_clear & ~world.creep
            addon = fitting(buildable, building_sites.ADDON_SIDE) & fitting(
                open_ground, building_sites.ADDON_SIDE + 2
            )
            roomy &= np.roll(addon, -math.ceil(ADDON_OFFSET[0]), axis=1)
        return roomy

    def _takes_addon(self, building: UnitType) -> bool:
        abilities = self._world.catalog.tree.abilities
        return any(abilities[link].atom == "buildAddon" for link in building.abilities)

    @cached_property
    def _kept_clear(self) -> Mask:
        """Ramps, narrow passages, and each base's town hall site and mineral line."""
        passages = self._terrain.ramp_cells.copy()
        for chokepoint in self._terrain.chokepoints:
            _draw_line(passages, *chokepoint.ends)
        lines = np.zeros_like(passages)
        for base in self._terrain.bases:
            lines[box(base.centre, TOWN_HALL_SIDE)] = True
            for resource in (*base.fields, *base.geysers):
                _draw_line(lines, base.centre, resource)
        return widened(passages, 3) | widened(lines, 1)

    def _home(self) -> Point:
        """Beside the oldest town hall, on the side away from its minerals."""
        halls = self._world.town_halls()
        x, y = halls[0].point if halls else self._terrain.own_start
        base = next((b for b in self._terrain.bases if math.dist(b.centre, (x, y)) < 4), None)
        if not (base and base.fields):
            return (x, y)
        field_x, field_y = np.mean(base.fields, axis=0).tolist()
        return (x + (x - field_x) / 2, y + (y - field_y) / 2)

    def _distances(self, anchor: Point, side: int) -> NDArray[np.float64]:
        """From each site, with a detour added for leaving the anchor's region."""
        labels = self._terrain.region_labels
        ys, xs = np.ogrid[: labels.shape[0], : labels.shape[1]]
        x, y = centre_of(0, 0, side)
        detour = NEAR * (labels != self._terrain.region_at(*anchor))
        return np.hypot(xs + x - anchor[0], ys + y - anchor[1]) + detour

    def _planned(self, atom: str) -> list[Point]:
        standing = [unit.point for unit in self._world.own.values() if unit.type.atom == atom]
        return standing + [s for t, s in census.ordered(self._world) if s and t.atom == atom]

    def _shunned(self) -> set[Point]:
        return {site for site, loop in self._failed.items() if self._world.loop - loop < SHUN_LOOPS}


def _best(legal: Mask, cost: NDArray[np.float64], side: int) -> list[Point]:
    """The cheapest sites that do not overlap, since neighbours would share an obstacle."""
    cost = np.where(legal, cost, np.inf)
    best: list[Point] = []
    while len(best) < CHOICES and cost.flat[cell := int(cost.argmin())] < np.inf:
        y, x = divmod(cell, cost.shape[1])
        best.append(centre_of(x, y, side))
        cost[box(centre_of(x, y), 2 * side - 1)] = np.inf
    return best


def _draw_line(mask: Mask, start: Point, end: Point) -> None:
    xs, ys = np.linspace(start, end, 2 * int(math.dist(start, end)) + 2).astype(int).T
    mask[ys, xs] = True
