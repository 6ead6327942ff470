"""Where a computer player builds. It goes by the map's grids and by queries, as a client must."""

from functools import cached_property

import numpy as np

from ...ontology.model import Ability
from ..data.rulebook import ECONOMY, TREE
from ..terrain.maps import Map, cells
from .scene import Scene, Unit, distance_to, positions, towards, within

MAIN_RADIUS, _BASE_RADIUS = 30, 13  # in which it builds round its first hall, and the others
_SPACING = 5  # of a grid that leaves lanes between any buildings
_CLEARANCE = 5.5  # from resources, ramps and the sites of town halls
_HALL_TO_FIELD, _HALL_TO_GEYSER = 6, 7
_SMALLEST_BASE = 5  # resources
_DANGER = 10  # no site is this near an armed enemy
_AROUND = np.array([complex(x, y) for x in range(-5, 6) for y in range(-5, 6)])
_AROUND = _AROUND[np.argsort(abs(_AROUND), kind="stable")]


class Placement:
    def __init__(self, terrain: Map, home: complex) -> None:
        self._home = home
        self._points = _centres(terrain.placeable)
        self._levels = terrain.level[cells(self._points)]
        self._ramps = _centres(terrain.pathable & ~terrain.placeable)
        self._bases: list[complex] | None = None
        self._plots: np.ndarray | None = None

    def ground_near(self, point: complex) -> complex:
        return self._points.item(abs(self._points - point).argmin())

    @cached_property
    def entrance(self) -> complex | None:
        """Before the foot of the main's ramp, which an enemy passes on its way to either base."""
        near = self._ramps[abs(self._ramps - self._home) < 1.2 * MAIN_RADIUS]
        if not len(near):
            return None
        top = near.item(abs(near - self._home).argmin())
        return towards(top, near[abs(near - top) < 8].mean().item(), 11)

    def ring(self, centre: complex, radius: float) -> list[complex]:
        """Points round a base on its level, beginning on the side of the map's middle."""
        is_level = self._levels == self._levels[abs(self._points - centre).argmin()]
        ground = self._points[is_level & (abs(self._points - centre) < radius + 2)]
        first = towards(centre, self._points.mean().item(), radius) - centre
        wanted = centre + first * np.exp(1j * np.radians([0, 55, 110, 180, 250, 305]))
        return ground[abs(ground[:, None] - wanted).argmin(axis=0)].tolist()

    def site(self, scene: Scene, ability: Ability, near: complex | None) -> Unit | complex | None:
        unit = TREE.units[ability.makes]
        builders = [worker for worker in scene.workers if worker.ability.atom == "build"]
        taken = np.array(
            [b.position for b in (*scene.buildings, *scene.enemy_buildings)]
            + [scene.destination(builder) for builder in builders]
            + scene.sites
        )
        if "requiresGeyser" in unit.traits:
            free = (geyser for geyser in scene.geysers if geyser.position not in taken)
            return min(free, key=lambda geyser: abs(geyser.position - self._home), default=None)
        if near is not None:
            places = (
                complex(int(near.real), int(near.imag))
                + _AROUND
                + unit.footprint % 2 * (0.5 + 0.5j)
            )
            room = 3
        elif "townHall" in unit.traits:
            places, room = np.array(self.bases(scene), complex), 2
        else:
            places, room = self._plots_at_home(scene), 2
            if unit.name == "Pylon":  # on alternate plots, so that it powers four others
                steps = (places - self._home) / _SPACING
                places = places[np.argsort((steps.real + steps.imag) % 2, kind="stable")]
        armed = [e for e in scene.enemies if e.kind.ground_range and e.kind.group != "worker"]
        places = places[
            (distance_to(taken, places) > room) & (distance_to(armed, places) > _DANGER)
        ]
        return scene.controls.first_site(ability, places)

    def bases(self, scene: Scene) -> list[complex]:
        """The sites for town halls that can be walked to, nearest first."""
        if self._bases is None:
            found = map(self._hall_site, _clusters(scene.resources))
            sites = [site for site in found if site is not None]
            # From beside each site, because a building may stand on it.
            lengths = [scene.controls.distance(self._home, site + 3) for site in sites]
            ranked = sorted(zip(lengths, sites, strict=True), key=lambda pair: pair[0])
            self._bases = [site for length, site in ranked if length]
        return self._bases

    def natural(self, scene: Scene, start: complex) -> complex:
        """The base that is the shortest walk from a start."""
        near = sorted(self.bases(scene), key=lambda base: abs(base - start))[1:4]
        return min(
            near, key=lambda base: scene.controls.distance(base + 3, start + 3), default=start
        )

    def _plots_at_home(self, scene: Scene) -> np.ndarray:
        terrain = scene.controls.terrain
        if self._plots is None:
            offsets = self._points - self._home
            plots = self._points[(offsets.real % _SPACING == 0) & (offsets.imag % _SPACING == 0)]
            avoided = np.concatenate([positions(scene.resources), self._ramps, self.bases(scene)])
            plots = plots[distance_to(avoided, plots) > _CLEARANCE]
            self._plots = plots[np.argsort(abs(plots - self._home), kind="stable")]
        level, plots = terrain.level, self._plots
        in_main = level[cells(plots)] == level[cells(np.array(self._home))]
        in_main &= abs(plots - self._home) < MAIN_RADIUS
        at_base = distance_to(scene.halls, plots) < _BASE_RADIUS
        return np.concatenate([plots[in_main], plots[at_base & ~in_main]])

    def _hall_site(self, cluster: list[Unit]) -> complex | None:
        at = positions(cluster)
        margins = [
            _HALL_TO_GEYSER if r.kind.type.footprint == 3 else _HALL_TO_FIELD for r in cluster
        ]
        near = self._points[abs(self._points - at.mean()) < ECONOMY.base_radius]
        distances = abs(near[:, None] - at)
        legal = (distances >= margins).all(axis=1)
        return near[legal].item(distances[legal].sum(axis=1).argmin()) if legal.any() else None


def mineral_line(scene: Scene, hall: Unit) -> complex:
    """The point between a town hall and its fields."""
    fields = within(scene.fields, hall.position, ECONOMY.base_radius) or [hall]
    return towards(hall.position, positions(fields).mean().item(), 4)


def _centres(grid: np.ndarray) -> np.ndarray:
    rows, columns = np.nonzero(grid)
    return columns + 0.5 + 1j * (rows + 0.5)


def _clusters(resources: list[Unit]) -> list[list[Unit]]:
    clusters: list[list[Unit]] = []
    for resource in resources:
        linked = [cluster for cluster in clusters if within(cluster, resource.position, 8.5)]
        clusters = [cluster for cluster in clusters if cluster not in linked]
        clusters.append([resource, *(other for cluster in linked for other in cluster)])
    return [cluster for cluster in clusters if len(cluster) >= _SMALLEST_BASE]
