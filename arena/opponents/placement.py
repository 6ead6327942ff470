"""Where a computer player builds. It goes by the map's grids and by queries, as a client must."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from s2clientprotocol import query_pb2

from ...ontology.model import Ability
from ..data.arrays import ability_id
from ..data.rulebook import ECONOMY, TREE
from ..state.player import Result
from ..terrain.maps import Map, cells
from .known_situation import Piece, Scene

Query = Callable[[query_pb2.RequestQuery], query_pb2.ResponseQuery]

_MAIN_RADIUS, _BASE_RADIUS = 30, 13  # in which it builds round its first hall, and the others
_CLEARANCE = 5.5  # from resources, ramps and the sites of town halls
_HALL_TO_FIELD, _HALL_TO_GEYSER = 6, 7
_SMALLEST_BASE = 5  # resources


class Placement:
    def __init__(self, terrain: Map, home: complex, query: Query, spacing: int) -> None:
        self._terrain, self._home, self._query = terrain, home, query
        self._spacing = spacing  # of a grid that leaves lanes between any buildings
        rows, columns = np.nonzero(terrain.placeable)
        self.points = columns + 0.5 + 1j * (rows + 0.5)
        self._bases: list[complex] | None = None
        self._plots: np.ndarray | None = None

    def site(self, scene: Scene, ability: Ability) -> Piece | complex | None:
        unit = TREE.units[ability.makes]
        taken = [piece.at for piece in scene.buildings] + [
            complex(order.target_world_space_pos.x, order.target_world_space_pos.y)
            for worker in scene.groups["worker"]
            if worker.verb == "build"
            for order in worker.raw.orders
        ]
        if "requiresGeyser" in unit.traits:
            wanted = {o.target_unit_tag for w in scene.groups["worker"] for o in w.raw.orders}
            free = (g for g in scene.geysers if g.at not in taken and g.raw.tag not in wanted)
            ours = (g for g in free if any(_is_at(g.at, hall.at) for hall in scene.halls))
            return min(ours, key=lambda geyser: abs(geyser.at - self._home), default=None)
        if "townHall" in unit.traits:
            taken += [enemy.at for enemy in scene.enemies if enemy.type.footprint]
            places = np.array(self.bases(scene))
        else:
            places = self._plots_at_home(scene)
            if unit.name == "Pylon":  # on alternate plots, so that it powers four others
                steps = (places - self._home) / self._spacing
                places = places[np.argsort((steps.real + steps.imag) % 2, kind="stable")]
        return self._first_legal(ability, places[_distance_to(taken, places) > 2].tolist())

    def fits_addon(self, building: Piece, ability: Ability) -> bool:
        return self._first_legal(ability, [building.at]) is not None

    def bases(self, scene: Scene) -> list[complex]:
        """The sites for town halls that can be walked to, nearest first."""
        if self._bases is None:
            found = [
                self._hall_site(cluster) for cluster in _clusters(scene.fields + scene.geysers)
            ]
            sites = [site for site in found if site is not None]
            # From beside each site, because a building may stand on it.
            walks = [{"start_pos": _xy(self._home), "end_pos": _xy(site + 3)} for site in sites]
            lengths = [walk.distance for walk in self._ask(pathing=walks).pathing]
            ranked = sorted(zip(lengths, sites, strict=True), key=lambda pair: pair[0])
            self._bases = [site for length, site in ranked if length]
        return self._bases

    def _plots_at_home(self, scene: Scene) -> np.ndarray:
        if self._plots is None:
            terrain, offsets = self._terrain, self.points - self._home
            on_grid = (offsets.real % self._spacing == 0) & (offsets.imag % self._spacing == 0)
            plots = self.points[on_grid]
            rows, columns = np.nonzero(terrain.pathable & ~terrain.placeable)
            avoided = [piece.at for piece in scene.fields + scene.geysers]
            avoided += (columns + 0.5 + 1j * (rows + 0.5)).tolist()
            plots = plots[_distance_to(avoided, plots) > _CLEARANCE]
            plots = plots[_distance_to(self.bases(scene), plots) > _CLEARANCE]
            self._plots = plots[np.argsort(abs(plots - self._home), kind="stable")]
        level, plots = self._terrain.level, self._plots
        in_main = level[cells(plots)] == level[cells(np.array(self._home))]
        in_main &= abs(plots - self._home) < _MAIN_RADIUS
        at_base = _distance_to([hall.at for hall in scene.halls], plots) < _BASE_RADIUS
        return np.concatenate([plots[in_main], plots[at_base & ~in_main]])

    def _hall_site(self, cluster: list[Piece]) -> complex | None:
        at = np.array([piece.at for piece in cluster])
        margins = [
            _HALL_TO_GEYSER if piece.type.footprint == 3 else _HALL_TO_FIELD for piece in cluster
        ]
        near = self.points[abs(self.points - at.mean()) < ECONOMY.base_radius]
        distances = abs(near[:, None] - at)
        legal = (distances >= margins).all(axis=1)
        return near[legal].item(distances[legal].sum(axis=1).argmin()) if legal.any() else None

    def _first_legal(self, ability: Ability, places: list[complex]) -> complex | None:
        for place in places:
            site = {"ability_id": ability_id(ability.link), "target_pos": _xy(place)}
            if self._ask(placements=[site]).placements[0].result == Result.Success:
                return place
        return None

    def _ask(self, **questions: Any) -> query_pb2.ResponseQuery:
        return self._query(query_pb2.RequestQuery(ignore_resource_requirements=True, **questions))


def _is_at(point: complex, base: complex) -> bool:
    return abs(point - base) <= ECONOMY.base_radius


def _xy(point: complex) -> dict[str, float]:
    return {"x": point.real, "y": point.imag}


def _distance_to(others: Iterable[complex], points: np.ndarray) -> np.ndarray:
    return abs(points[:, None] - np.fromiter(others, complex)).min(axis=1, initial=np.inf)


def _clusters(resources: list[Piece]) -> list[list[Piece]]:
    clusters: list[list[Piece]] = []
    for piece in resources:
        linked = [c for c in clusters if any(abs(piece.at - other.at) < 8.5 for other in c)]
        clusters = [c for c in clusters if c not in linked]
        clusters.append([piece, *(other for cluster in linked for other in cluster)])
    return [cluster for cluster in clusters if len(cluster) >= _SMALLEST_BASE]
