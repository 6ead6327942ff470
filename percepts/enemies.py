"""What is known of the enemy, and of spells."""

import math
from collections.abc import Callable, Iterator

import numpy as np
from s2clientprotocol import raw_pb2

from ..proto import percepts_pb2 as percepts
from ..proto.terms import ABSENT, Row
from ..world.table import Array
from ..world.world import World
from . import conditions
from .facts import NO_FACTS, Facts
from .providers import global_percept
from .shared_columns import Column, orientations, places, types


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


@global_percept(percepts.Effect)
def effect(world: World) -> list[Row]:
    return sorted(effects(world))


def effects(world: World) -> Iterator[Row]:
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
    for name, _, x, y, _ in sorted(effects(world)):
        if name == "nuke":
            yield (x, y, world.terrain.region_at(x, y))
