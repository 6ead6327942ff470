"""What the player owns and can harvest."""

import math
from collections import Counter
from collections.abc import Iterator

from ..ontology.model import UNIT_GROUPS
from ..ontology.names import unit_kinds
from ..proto import percepts_pb2 as percepts
from ..proto.terms import ABSENT, Row, camel_case
from ..world import census
from ..world.units import NOBODY, Unit
from ..world.world import World
from .providers import global_percept


@global_percept(percepts.Resources)
def resources(world: World) -> Iterator[Row]:
    funds = world.funds
    yield (funds.minerals, funds.gas, world.supply_cap - int(funds.supply), world.supply_cap)


@global_percept(percepts.Count)
def count(world: World) -> Iterator[Row]:
    none = dict.fromkeys((*unit_kinds(), *UNIT_GROUPS), 0)
    yield from (none | census.counts(world)).items()


@global_percept(percepts.Own)
def own(world: World) -> Iterator[Row]:
    return ((u.id, u.type.atom, int(u.x), int(u.y)) for u in world.own.values() if u.is_entity)


@global_percept(percepts.Friendly)
def friendly(world: World) -> Iterator[Row]:
    for unit in world.own.values():
        if not unit.absorbed_by:
            yield (unit.id, (census.becoming(world, unit)[0] if unit.shell else unit.type).atom)


@global_percept(percepts.UnderConstruction)
def under_construction(world: World) -> Iterator[Row]:
    builders = {
        unit.orders[0].point: unit.id
        for unit in world.own.values()
        if unit.orders and unit.orders[0].ability.atom == "build"
    }
    for unit in world.own.values():
        if not unit.finished:
            builder = builders.get(unit.point, NOBODY)
            yield (unit.id, builder, math.ceil(unit.vitality), *_place(world, unit))


@global_percept(percepts.Researched)
def researched(world: World) -> Iterator[Row]:
    yield (tuple(sorted(upgrade.atom for upgrade in world.upgrades)),)


@global_percept(percepts.Harvesters)
def harvesters(world: World) -> Iterator[Row]:
    assigned = Counter(unit.source for unit in world.own.values() if "worker" in unit.type.traits)
    for source, wanted in census.harvest_sources(world).items():
        yield (source.id, assigned[source.id], wanted)


@global_percept(percepts.MineralField)
def mineral_field(world: World) -> Iterator[Row]:
    return (_resource(world, field) for field in world.resources("mineralField"))


@global_percept(percepts.VespeneGeyser)
def vespene_geyser(world: World) -> Iterator[Row]:
    return (_resource(world, geyser) for geyser in world.resources("geyser"))


@global_percept(percepts.Score)
def score(world: World) -> Iterator[Row]:
    figures = world.observation.score
    yield ("score", figures.score)
    for field in figures.score_details.DESCRIPTOR.fields:
        if not field.message_type:
            yield (camel_case(field.name), round(getattr(figures.score_details, field.name)))


def _resource(world: World, unit: Unit) -> Row:
    amount = ABSENT if unit.contents < 0 else math.ceil(unit.contents / 100) * 100
    return (unit.id, amount, *_place(world, unit))


def _place(world: World, unit: Unit) -> tuple[int, int, int]:
    return (int(unit.x), int(unit.y), world.terrain.region_at(unit.x, unit.y))
