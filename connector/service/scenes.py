"""The world as a watcher sees it: whole, or as what has changed since its last scene."""

import math
import operator
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

import numpy as np

from ...managers.blackboard import Blackboard
from ...ontology.model import UnitType
from ...ontology.techtree import shipped_tech_tree
from ...proto import environment_pb2 as pb
from ...world.table import NOBODY, Array, Ids, among
from ...world.units import Order, Unit, Units
from ...world.world import World
from ..entities import Entity


class Subject(NamedTuple):
    """All that a scene can show."""

    world: World
    entities: dict[int, Entity]
    blackboard: Blackboard
    labels: dict[int | tuple[int, int], str]


def add_units(scene: pb.Scene, world: World) -> None:
    for side, units in _sides(world):
        for unit in units.values():
            _add_unit(scene, unit, side)


class _States(NamedTuple):
    ids: Ids
    values: Array

    def rows_of(self, ids: Ids) -> Ids | slice:
        """Any row for an id that is not here."""
        if ids is self.ids:
            return slice(None)
        order = self.ids.argsort()
        return order.take(self.ids.searchsorted(ids, sorter=order), mode="clip")


def _states(world: World, ids: Ids, side: str) -> Array:
    """For each unit: its place, and then all else that a scene shows of it but a list of orders."""
    rows = world.select(ids)
    columns = [rows.x, rows.y, rows.form, rows.visible, rows.snapshot, rows.vitality, rows.contents]
    if side != "neutral":
        columns += [rows.read("build_progress"), np.floor(rows.read("energy")), rows.in_view]
    if side == "self":
        order = rows.order
        columns += [order["ability"], order["target"], order["goal"].real, order["goal"].imag]
        columns.append(rows.in_shell)
    return np.array(columns, float).T


class SceneChanges:
    """What one watcher has been shown."""

    def __init__(self) -> None:
        self._is_first = True
        self._states: dict[str, _States | None] = {}  # by side
        self._order_lists: dict[int, tuple[Order, ...]] = {}
        self._present: list[Ids] = []
        self._entities: dict[int, Entity] = {}
        self._labels: dict[int | tuple[int, int], str] = {}
        self._posts: Mapping[str, str] = {}
        self._sight = b""

    def add_changes(self, scene: pb.Scene, subject: Subject) -> None:
        world = subject.world
        if self._is_first:
            scene.terrain.CopyFrom(_terrain(world))
            self._is_first = False
        self._add_units(scene, world)
        self._add_entities(scene, subject.entities)
        self._add_labels(scene, subject.labels)
        scene.figures.CopyFrom(_figures(world))
        scene.blackboard.extend(subject.blackboard.changes_since(self._posts))
        self._posts = subject.blackboard.view()
        if (sight := _sight(world)) != self._sight:
            scene.sight = self._sight = sight

    def _add_units(self, scene: pb.Scene, world: World) -> None:
        """Most units have at most moved."""
        present: list[Ids] = []
        for side, units in _sides(world):
            ids, order_lists = units.ids, world.table.order_lists
            states, before = _states(world, ids, side), self._states.get(side)
            changed, moved = np.ones(len(ids), bool), ids[:0]
            if before is not None:
                rows = before.rows_of(ids)
                differs = states != before.values[rows]
                changed = (before.ids[rows] != ids) | differs[:, 2:].any(axis=1)
                reordered = {id_ for id_, _ in order_lists.items() ^ self._order_lists.items()}
                changed |= among(ids, reordered) if side == "self" else False
                moved = ~changed & (differs[:, 0] | differs[:, 1])
            for unit in units.at(ids[changed]):
                _add_unit(scene, unit, side)
            scene.moves.extend(np.column_stack([ids[moved], states[moved, :2]]).ravel().tolist())
            self._states[side] = _States(ids, states) if len(ids) else None
            present.append(ids)
        self._order_lists, before_ids, self._present = (
            dict(world.table.order_lists),
            self._present,
            present,
        )
        if any(map(operator.is_not, before_ids, present)):
            scene.gone.extend(
                np.setdiff1d(np.concatenate(before_ids), np.concatenate(present)).tolist()
            )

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


def _sides(world: World) -> Iterator[tuple[str, Units]]:
    yield from (("self", world.own), ("enemy", world.enemies), ("neutral", world.roster.neutrals))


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


def _figures(world: World) -> pb.Scene.Figures:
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
    )


def _sight(world: World) -> bytes:
    explored, seen = world.last_sight >= 0, world.last_sight == world.loop
    return (explored.view(np.uint8) + seen + world.creep * np.uint8(4)).tobytes()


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
