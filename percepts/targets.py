"""Which enemies each unit can hit, and which of them it should."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from ..ontology.model import UnitType
from ..proto import percepts_pb2 as percepts
from ..world.firepower import LAYERS, damage_rate, volley, weapon_range
from ..world.table import Array, Ids, read
from ..world.units import Units
from ..world.world import World, changes_each_frame
from .facts import NO_FACTS, Facts
from .providers import local_percept
from .shared_columns import rounded_up

READY_LOOPS = 4  # a weapon that has reloaded by the next frame counts as ready
UNARMED_WORTH = 8  # as damage in a second: healers and casters matter too
_RANGE = {layer: partial(weapon_range, layer=layer, carried=False) for layer in LAYERS}


class _Engagement(NamedTuple):
    """The units that can hit the ground or the air, and the enemies that are there."""

    shooters: Ids
    ranges: Array
    targets: Ids
    tree: Any


def _engagements(world: World, units: Ids) -> Iterator[_Engagement]:
    for range_of, targets, tree in _layers(world):
        ranges = world.table.forms.map(range_of, world.table.form[units])
        if len(shooters := units[ranges >= 0]):
            yield _Engagement(shooters, ranges[ranges >= 0], targets, tree)


@changes_each_frame
def _layers(world: World) -> list[tuple[Callable[[UnitType], float], Ids, Any]]:
    """For the ground and the air, if they have any: a form's range, the targets and their tree."""
    if not world.enemies:
        return []
    table, ids = world.table, world.enemies.ids
    if not len(ids := ids[table.visible[ids] & table.forms.map(_can_be_hit, table.form[ids])]):
        return []
    flying = read("is_flying", table.raws[ids], bool)
    in_air = np.logical_or(flying, table.forms.map(_is_tall, table.form[ids]))
    layers = ((_RANGE["ground"], ids[~flying]), (_RANGE["air"], ids[in_air]))
    return [(range_of, some, _tree(world, some)) for range_of, some in layers if len(some)]


@local_percept(percepts.NearestEnemy)
def nearest_enemy(world: World, units: Units) -> Facts:
    found = []
    for shooters, _, targets, tree in _engagements(world, units.ids):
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
    targets, shooters = _in_range(world, units.ids)
    # A tall enemy may be in both layers.
    once = np.sort(np.unique(shooters << 32 | targets, return_index=True)[1])
    order = once[np.argsort(shooters[once], kind="stable")]
    return Facts(targets[order], rounded_up(world.table.vitality[targets[order]]), shooters[order])


@local_percept(percepts.BestTarget)
def best_target(world: World, units: Units) -> Facts:
    chosen = {id_: target for id_, target in _best_targets(world).items() if id_ in units}
    return Facts([*chosen.values()], [*chosen])


@changes_each_frame
def _best_targets(world: World) -> dict[int, int]:
    """By shooter. It is for the whole army, so that it is the same on whichever host a unit is."""
    if not _layers(world):
        return {}
    table, army = world.table, world.own_of(_is_armed_army).ids
    ready = table.visible[army] & (read("weapon_cooldown", table.raws[army]) < READY_LOOPS)
    targets, shooters = _in_range(world, army[ready])
    worth = table.forms.map(_worth, table.form[targets]) * ~table.hallucination[targets]
    targets, shooters, worth = targets[worth > 0], shooters[worth > 0], worth[worth > 0]
    # A unit stays with its target, since a new order would cancel a shot that it has begun.
    is_new = table.order["target"][shooters] != targets
    order = np.lexsort((shooters, targets, table.vitality[targets] / worth, is_new))
    left = dict(zip(targets.tolist(), table.vitality[targets].tolist(), strict=True))
    chosen: dict[int, int] = {}
    for shooter, target in zip(shooters[order].tolist(), targets[order].tolist(), strict=True):
        if shooter not in chosen and left[target] > 0:
            chosen[shooter] = target
            left[target] -= volley(world.own[shooter].type, world.enemies[target].type)
    return chosen


def _in_range(world: World, units: Ids) -> tuple[Ids, Ids]:
    """The target and the shooter of each pair."""
    table, found = world.table, [(units[:0], units[:0])]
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
    targets, shooters = map(np.concatenate, zip(*found, strict=True))
    return targets, shooters


def _tree(world: World, ids: Ids) -> Any:
    from scipy.spatial import KDTree  # slow to load, and a first frame seldom needs it

    return KDTree(_points(world, ids), balanced_tree=False)


def _points(world: World, ids: Ids) -> Array:
    return np.array([world.table.x[ids], world.table.y[ids]]).T


def _can_be_hit(form: UnitType) -> bool:
    return "invulnerable" not in form.traits


def _is_armed_army(form: UnitType) -> bool:
    return form.group == "army" and bool(form.weapons)


def _worth(form: UnitType) -> float:
    rate = max(damage_rate(form, "ground"), damage_rate(form, "air"))
    return rate or float(UNARMED_WORTH * (form.army_value > 0))


def _is_tall(form: UnitType) -> bool:
    return "tall" in form.traits
