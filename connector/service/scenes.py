"""The world as a watcher sees it: whole, or as what has changed since its last scene."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from ...managers.blackboard import Blackboard
from ...ontology.model import UnitType
from ...ontology.techtree import shipped_tech_tree
from ...proto import environment_pb2 as pb
from ...world.table import NOBODY, Array, Ids, among, read
from ...world.units import Order, Unit, Units
from ...world.world import World
from ..entities import Entity
from ..post_mortem.history import Sample


@dataclass
class Subject:
    """All that a frame's scenes can show. What they have in common is worked out once."""

    world: World
    entities: dict[int, Entity]
    blackboard: Blackboard
    labels: dict[int | tuple[int, int], str]
    sample: Sample  # the latest

    @cached_property
    def states(self) -> "_States":
        return _states(self.world)

    @cached_property
    def figures(self) -> pb.Scene.Figures:
        return _figures(self.world, self.sample)

    @cached_property
    def sight(self) -> bytes:
        return _sight(self.world)


def add_units(scene: pb.Scene, world: World) -> None:
    for side, units in _sides(world).items():
        for unit in units.values():
            _add_unit(scene, unit, side)


class _States(NamedTuple):
    """Of all units, side after side."""

    ids: Ids
    values: Array  # a column for each: its place, and then all else that a scene shows of it
    order_lists: dict[int, tuple[Order, ...]]


_NO_STATES = _States(np.zeros(0, np.intp), np.zeros((1, 0)), {})


def _states(world: World) -> _States:
    sides = [units.ids for units in _sides(world).values()]
    rows, own, owned = world.select(np.concatenate(sides)), len(sides[0]), sum(map(len, sides[:2]))
    order, raws = rows.order[:own], rows.raws[:owned]
    columns = [rows.x, rows.y, rows.form, rows.visible, rows.snapshot, rows.vitality, rows.contents]
    columns += [read("build_progress", raws), np.floor(read("energy", raws)), rows.in_view[:owned]]
    columns += [order["ability"], order["target"], order["goal"].real, order["goal"].imag]
    columns += [rows.in_shell[:own], np.ones(own), np.ones(owned)]  # the last two tell its side
    values = np.zeros((len(columns), len(rows.ids)))
    for row, column in zip(values, columns, strict=True):
        row[: len(column)] = column
    return _States(rows.ids, values, dict(world.table.order_lists))


class SceneChanges:
    """What one watcher has been shown."""

    def __init__(self) -> None:
        self._is_first = True
        self._states = _NO_STATES
        self._entities: dict[int, Entity] = {}
        self._labels: dict[int | tuple[int, int], str] = {}
        self._posts: Mapping[str, str] = {}
        self._sight = b""

    def add_changes(self, scene: pb.Scene, subject: Subject) -> None:
        world = subject.world
        if self._is_first:
            scene.terrain.CopyFrom(_terrain(world))
            self._is_first = False
        self._add_units(scene, world, subject.states)
        self._add_entities(scene, subject.entities)
        self._add_labels(scene, subject.labels)
        scene.figures.CopyFrom(subject.figures)
        scene.blackboard.extend(subject.blackboard.changes_since(self._posts))
        self._posts = subject.blackboard.view()
        if subject.sight != self._sight:
            scene.sight = self._sight = subject.sight

    def _add_units(self, scene: pb.Scene, world: World, now: _States) -> None:
        """Most units have at most moved."""
        before, self._states = self._states, now
        ids, old = now.ids, before.values
        if ids.tobytes() != before.ids.tobytes():
            scene.gone.extend(np.setdiff1d(before.ids, ids).tolist())
            old = np.full_like(now.values, np.nan)  # which differs from anything
            _, new_places, old_places = np.intersect1d(ids, before.ids, return_indices=True)
            old[:, new_places] = before.values[:, old_places]
        differs = now.values != old
        changed = differs[2:].any(axis=0)
        if reordered := {id_ for id_, _ in now.order_lists.items() ^ before.order_lists.items()}:
            changed[: len(world.own)] |= among(world.own.ids, reordered)
        to_show: list[int] = ids[changed].tolist()
        for side, units in _sides(world).items():
            for unit in filter(None, map(units.get, to_show)):
                _add_unit(scene, unit, side)
        moved = (~changed & (differs[0] | differs[1])).nonzero()[0]
        scene.moves.extend(np.array([ids[moved], *now.values[:2, moved]]).T.ravel().tolist())

    def _add_entities(self, scene: pb.Scene, entities: dict[int, Entity]) -> None:
        if entities is not self._entities:
            before, self._entities = self._entities, entities
            scene.deleted.extend(id_ for id_ in before if id_ not in entities)
            scene.entities.extend(
                e.message() for e in entities.values() if before.get(e.id) is not e
            )

    def _add_labels(self, scene: pb.Scene, labels: dict[int | tuple[int, int], str]) -> None:
        if labels != self._labels:
            self._labels = dict(labels)
            scene.labels.SetInParent()
            for place, text in labels.items():
                if isinstance(place, tuple):
                    scene.labels.all.add(text=text, x=place[0], y=place[1])
                else:
                    scene.labels.all.add(text=text, id=place)


def _sides(world: World) -> dict[str, Units]:
    return {"self": world.own, "enemy": world.enemies, "neutral": world.roster.neutrals}


def _add_unit(scene: pb.Scene, unit: Unit, side: str) -> None:
    raw, unit_type = unit.raw, unit.shell or unit.type
    most = raw.health_max + raw.shield_max
    shown = scene.units.add(
        id=unit.id,
        type=unit_type.atom,
        side=side,
        x=unit.x,
        y=unit.y,
        radius=raw.radius or unit_type.radius,
        vitality=unit.vitality / most if most and unit.vitality else 1,
        progress=raw.build_progress,
        visible=unit.visible,
        group=_group(unit_type),
        footprint=unit_type.footprint,
        flying=raw.is_flying,
        health=math.ceil(raw.health),
        health_max=int(raw.health_max),
        shield=int(raw.shield),
        energy=int(raw.energy),
        contents=unit.contents,
        target=NOBODY,
    )
    if unit.orders:
        ability, shown.target, point, shown.queue_progress = unit.orders[0]
        shown.order, (shown.target_x, shown.target_y) = ability.atom, point or (0, 0)
        for order in unit.queue:
            shown.queue.append(_atom(order.ability.makes))


@cache
def _atom(name: str) -> str:
    tree = shipped_tech_tree()
    product = tree.units.get(name) or tree.upgrades.get(name)
    return product.atom if product else name


@cache
def _group(unit_type: UnitType) -> str:
    if "mineralField" in unit_type.traits:
        return "minerals"
    return "geyser" if "geyser" in unit_type.traits else unit_type.group or ""


def _figures(world: World, sample: Sample) -> pb.Scene.Figures:
    player, score = world.observation.player_common, world.observation.score.score_details
    return pb.Scene.Figures(
        minerals=player.minerals,
        gas=player.vespene,
        supply=world.supply_used,
        supply_cap=player.food_cap,
        mineral_income=round(score.collection_rate_minerals),
        gas_income=round(score.collection_rate_vespene),
        workers=player.food_workers,
        army=player.food_army,
        supply_blocked=sample.supply_blocked,
        idle_workers=sample.idle_workers,
        production=sample.production,
        idle_production=sample.idle_production,
        army_value=sample.army_value,
        enemy_army_value=sample.enemy_army_value,
        lost_value=sample.lost_value,
        killed_value=sample.killed_value,
    )


def _sight(world: World) -> bytes:
    masks = world.last_sight >= 0, world.last_sight == world.loop, world.creep
    explored, seen, creep = (mask.view(np.uint8) for mask in masks)
    return (explored + seen + 4 * creep).tobytes()


def _terrain(world: World) -> pb.Terrain:
    terrain = world.terrain
    message = pb.Terrain(
        name=world.game_info.map_name,
        width=terrain.width,
        height=terrain.height,
        elevation=terrain.elevation.tobytes(),
        ground=(terrain.ground.astype(np.uint8) + terrain.buildable).tobytes(),
        region=(terrain.region_labels * terrain.ground).astype(np.uint8).tobytes(),
        start=pb.Terrain.Place(x=terrain.own_start[0], y=terrain.own_start[1]),
    )
    for region in terrain.regions:
        message.regions.add(id=region.id, x=region.centre[0], y=region.centre[1])
    for base in terrain.bases:
        message.bases.add(x=base.centre[0], y=base.centre[1])
    for (x, y), (x2, y2) in (chokepoint.ends for chokepoint in terrain.chokepoints):
        message.chokepoints.add(x=x, y=y, x2=x2, y2=y2)
    return message
