"""What is known of the enemy, and which enemies each unit can hit."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from s2clientprotocol import raw_pb2
from scipy.spatial import KDTree

from ..proto import percepts_pb2 as percepts
from ..proto.terms import ABSENT, Row
from ..world.units import Unit
from ..world.world import World
from .conditions import Conditions
from .local import Rows, orientation
from .providers import global_percept, local_percept


@global_percept(percepts.Enemy)
def enemy(world: World) -> Iterator[Row]:
    conditions, region_at = Conditions(world).of_enemy, world.terrain.region_at
    for unit in world.enemies.values():
        raw = unit.raw
        if raw.display_type == raw_pb2.Visible:
            health, shield, energy = math.ceil(raw.health), int(raw.shield), int(raw.energy)
        else:
            health = shield = energy = ABSENT
        yield (
            unit.id,
            unit.type.atom,
            health,
            shield,
            energy,
            conditions(unit),
            orientation(unit),
            int(unit.x),
            int(unit.y),
            region_at(unit.x, unit.y),
            unit.seen_at,
        )


def _engagements(
    world: World, units: Sequence[Unit]
) -> Iterator[tuple[list[Unit], list[float], list[Unit], KDTree]]:
    """For the ground and then the air: the shooters, their ranges, the targets and their index."""
    targets: dict[str, list[Unit]] = defaultdict(list)
    for unit in world.enemies.values():
        if unit.visible and "invulnerable" not in unit.type.traits:
            for layer in unit.layers:
                targets[layer].append(unit)
    for layer, enemies in sorted(targets.items(), reverse=True):
        ranges = {
            unit_type: max(
                (w.range for w in unit_type.weapons if w.targets in (layer, "any")), default=None
            )
            for unit_type in {unit.type for unit in units}
        }
        shooters = [unit for unit in units if ranges[unit.type] is not None]
        if shooters:
            index = KDTree([(target.x, target.y) for target in enemies])
            yield shooters, [ranges[unit.type] or 0 for unit in shooters], enemies, index


@local_percept(percepts.NearestEnemy)
def nearest_enemy(world: World, units: Sequence[Unit]) -> Rows:
    nearest: dict[int, tuple[float, int]] = {}
    for shooters, _, enemies, index in _engagements(world, units):
        distances, places = map(np.asarray, index.query([(unit.x, unit.y) for unit in shooters]))
        for unit, distance, place in zip(
            shooters, distances.tolist(), places.tolist(), strict=True
        ):
            if unit.id not in nearest or distance < nearest[unit.id][0]:
                nearest[unit.id] = (distance, enemies[place].id)
    return {id_: ((target, round(distance)),) for id_, (distance, target) in nearest.items()}


@local_percept(percepts.EnemyInRange)
def enemy_in_range(world: World, units: Sequence[Unit]) -> Rows:
    found: dict[int, dict[Row, None]] = defaultdict(dict)
    for shooters, ranges, enemies, index in _engagements(world, units):
        # Range runs from edge to edge.
        radii = [target.raw.radius for target in enemies]
        widest = max(radii)
        reaches = [range_ + unit.raw.radius for unit, range_ in zip(shooters, ranges, strict=True)]
        nearby = index.query_ball_point(
            [unit.point for unit in shooters], np.add(reaches, widest), return_sorted=True
        )
        for unit, reach, places in zip(shooters, reaches, nearby, strict=True):
            for place in places:
                target = enemies[place]
                if unit.distance_to(target.point) <= reach + radii[place]:
                    found[unit.id][target.id, math.ceil(target.vitality)] = None
    return {id_: tuple(rows) for id_, rows in found.items()}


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
    for name, _, x, y, _ in effect(world):
        if name == "nuke":
            yield (x, y, world.terrain.region_at(x, y))
