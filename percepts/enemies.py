"""What is known of the enemy, and which enemies each unit can hit."""

import math
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from s2clientprotocol import raw_pb2

from ..ontology.model import UnitType
from ..proto import percepts_pb2 as percepts
from ..proto.terms import ABSENT, Row
from ..world.table import Array, Ids, read
from ..world.units import Units
from ..world.world import World
from . import conditions
from .facts import NO_FACTS, Facts
from .providers import global_percept, local_percept
from .shared_columns import Column, orientations, places, rounded_up, types


@global_percept(percepts.Enemy)
def enemy(world: World) -> Facts:
    if not world.enemies:
        return NO_FACTS
    rows = world.select(world.enemies.ids)

    def figure(field: str, rounded: Callable[[Array], Array]) -> Column:
        def values() -> Array:  # a snapshot keeps the message of the last sight
            in_view = rows.read("display_type") == raw_pb2.Visible
            return np.where(in_view, rounded(rows.read(field)), ABSENT).astype(int)

        return values

    return Facts(
        rows.ids,
        types(rows),
        figure("health", np.ceil),
        figure("shield", np.floor),
        figure("energy", np.floor),
        conditions.of_enemies(world, rows),
        orientations(rows),
        *places(world, rows),
        rows.seen_at,
    )


class _Engagement(NamedTuple):
    """The units that can hit the ground or the air, and the enemies that are there."""

    shooters: Ids
    ranges: Array
    targets: Ids
    tree: Any


def _engagements(world: World, units: Units) -> Iterator[_Engagement]:
    if not world.enemies:
        return
    table, ids = world.table, world.enemies.ids
    if not len(ids := ids[table.visible[ids] & table.forms.map(_can_be_hit, table.form[ids])]):
        return
    flying, tall = (
        read("is_flying", table.raws[ids], bool),
        table.forms.map(_is_tall, table.form[ids]),
    )
    for targets, range_of in (
        (ids[~flying], _ground_range),
        (ids[np.logical_or(flying, tall)], _air_range),
    ):
        if len(targets):
            ranges = table.forms.map(range_of, table.form[units.ids])
            if len(shooters := units.ids[ranges >= 0]):
                yield _Engagement(shooters, ranges[ranges >= 0], targets, _tree(world, targets))


@local_percept(percepts.NearestEnemy)
def nearest_enemy(world: World, units: Units) -> Facts:
    found = []
    for shooters, _, targets, tree in _engagements(world, units):
        distances, places = tree.query(_points(world, shooters))
        found.append((targets[places], distances, shooters))
    if not found:
        return NO_FACTS
    targets, distances, shooters = map(np.concatenate, zip(*found, strict=True))
    order = np.lexsort((distances, shooters))
    nearest = order[np.diff(shooters[order], prepend=-1) > 0]
    return Facts(targets[nearest], np.rint(distances[nearest]).astype(int), shooters[nearest])


@local_percept(percepts.EnemyInRange)
def enemy_in_range(world: World, units: Units) -> Facts:
    table, found = world.table, []
    for shooters, ranges, targets, tree in _engagements(world, units):
        # Range runs from edge to edge.
        radii = read("radius", table.raws[targets])
        reaches = ranges + read("radius", table.raws[shooters])
        origins = _tree(world, shooters)
        farthest = reaches.max() + radii.max()
        near = np.asarray(origins.sparse_distance_matrix(tree, farthest, output_type="ndarray"))
        near = near[near["v"] <= reaches[near["i"]] + radii[near["j"]]]
        near = near[np.argsort(near["j"], kind="stable")]
        found.append((targets[near["j"]], shooters[near["i"]]))
    if not found:
        return NO_FACTS
    targets, shooters = map(np.concatenate, zip(*found, strict=True))
    # A tall enemy may be in both layers.
    once = np.sort(np.unique(shooters << 32 | targets, return_index=True)[1])
    order = once[np.argsort(shooters[once], kind="stable")]
    return Facts(targets[order], rounded_up(table.vitality[targets[order]]), shooters[order])


def _tree(world: World, ids: Ids) -> Any:
    from scipy.spatial import KDTree  # slow to load, and a first frame seldom needs it

    return KDTree(_points(world, ids), balanced_tree=False)


def _points(world: World, ids: Ids) -> Array:
    return np.array([world.table.x[ids], world.table.y[ids]]).T


def _can_be_hit(form: UnitType) -> bool:
    return "invulnerable" not in form.traits


def _is_tall(form: UnitType) -> bool:
    return "tall" in form.traits


def _ground_range(form: UnitType) -> float:
    return max((w.range for w in form.weapons if w.targets != "air"), default=-1.0)


def _air_range(form: UnitType) -> float:
    return max((w.range for w in form.weapons if w.targets != "ground"), default=-1.0)


@global_percept(percepts.Effect)
def effect(world: World) -> list[Row]:
    return sorted(_effects(world))


def _effects(world: World) -> Iterator[Row]:
    for spell in world.observation.raw_data.effects:
        name = world.catalog.effects.get(spell.effect_id, "unknown")
        for point in spell.pos:
            hostile = spell.alliance == raw_pb2.Enemy
            yield (name, hostile, int(point.x), int(point.y), math.ceil(spell.radius))
    for raw in world.roster.effect_units:
        name = world.catalog.unit_type(raw.unit_type).atom
        hostile = raw.alliance == raw_pb2.Enemy
        yield (name, hostile, int(raw.pos.x), int(raw.pos.y), math.ceil(raw.radius))


@global_percept(percepts.Nuke)
def nuke(world: World) -> Iterator[Row]:
    for name, _, x, y, _ in sorted(_effects(world)):
        if name == "nuke":
            yield (x, y, world.terrain.region_at(x, y))
