"""The world as a watcher sees it: whole, or as what has changed since its last scene."""

import math
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from ..managers.blackboard import Blackboard
from ..ontology.model import UnitType
from ..ontology.techtree import shipped_tech_tree
from ..proto import environment_pb2 as pb
from ..world.units import NOBODY, PRODUCTION, Order, Unit
from ..world.world import World
from .entities import Entity

_PLACE = ("id", "side", "x", "y")
_FIELDS = [f.name for f in pb.Scene.Unit.DESCRIPTOR.fields if f.name not in _PLACE]


class Subject(NamedTuple):
    """All that a scene can show."""

    world: World
    entities: dict[int, Entity]
    blackboard: Blackboard
    labels: dict[int | tuple[int, int], str]


def add_units(scene: pb.Scene, world: World) -> None:
    for side, units in _sides(world):
        for unit in units.values():
            _add_unit(scene, unit, side, _looks(unit))


class Scenery:
    """What one watcher has been shown."""

    def __init__(self) -> None:
        self._is_first = True
        self._looks: dict[int, object] = {}
        self._places: dict[int, tuple[float, float]] = {}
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
        before, places, moves = self._looks, self._places, []
        self._looks = now = {}
        for side, units in _sides(world):
            for id_, unit in units.items():
                # Most of a map's units are resources, and little can happen to those.
                is_resource = side == "neutral" and not unit.raw.health_max
                looks = (unit.contents, unit.visible) if is_resource else _looks(unit)
                now[id_], place = (side, looks), (unit.x, unit.y)
                if now[id_] != before.get(id_):
                    _add_unit(scene, unit, side, _looks(unit) if is_resource else looks)
                    places[id_] = place
                elif place != places[id_]:
                    moves += (id_, *place)
                    places[id_] = place
        scene.moves.extend(moves)
        scene.gone.extend(sorted(before.keys() - now.keys()))
        for id_ in scene.gone:
            del places[id_]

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


def _sides(world: World) -> Iterator[tuple[str, dict[int, Unit]]]:
    yield from (("self", world.own), ("enemy", world.enemies), ("neutral", world.roster.neutrals))


def _add_unit(scene: pb.Scene, unit: Unit, side: str, looks: tuple[Any, ...]) -> None:
    fields = dict(zip(_FIELDS, looks, strict=True))
    scene.units.add(id=unit.id, side=side, x=unit.x, y=unit.y, **fields)


def _looks(unit: Unit) -> tuple[Any, ...]:
    """The values of _FIELDS."""
    raw, unit_type = unit.raw, unit.shell or unit.type
    health_max = raw.health_max
    most = health_max + raw.shield_max
    order, aim = _aim(unit.orders) if unit.orders else _IDLE
    return (
        unit_type.atom,
        raw.radius or unit_type.radius,
        round(unit.vitality / most, 2) if most and unit.vitality else 1,
        math.floor(raw.build_progress * 100) / 100,
        unit.visible,
        order,
        _group(unit_type),
        unit_type.footprint,
        raw.is_flying,
        math.ceil(raw.health),
        int(health_max),
        int(raw.shield),
        int(raw.energy),
        unit.contents,
        *aim,
    )


_IDLE = ("", (NOBODY, 0, 0, (), 0))


def _aim(orders: tuple[Order, ...]) -> tuple[str, tuple[Any, ...]]:
    ability, target, point, progress = orders[0]
    queue = tuple([_atom(o.ability.makes) for o in orders if o.ability.atom in PRODUCTION])
    return ability.atom, (target, *(point or (0, 0)), queue, round(progress, 2))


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
        supply=player.food_used,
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
