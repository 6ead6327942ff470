"""What the player owns and can harvest."""

import math
from collections import Counter
from collections.abc import Iterator
from operator import attrgetter

import numpy as np
from s2clientprotocol.score_pb2 import ScoreDetails

from ..ontology.model import UNIT_GROUPS, UnitType
from ..ontology.names import unit_kinds
from ..proto import percepts_pb2 as percepts
from ..proto.terms import ABSENT, Row, camel_case
from ..world import census
from ..world.table import NOBODY, Selection
from ..world.units import PRODUCTION, Units
from ..world.world import World, changes_with_sites, changes_with_units
from .facts import Facts
from .providers import global_percept
from .shared_columns import cells, places, types

_SCORE_FIELDS = [field.name for field in ScoreDetails.DESCRIPTOR.fields if not field.message_type]
_SCORE_NAMES = ["score", *map(camel_case, _SCORE_FIELDS)]
_score_details = attrgetter(*_SCORE_FIELDS)


@global_percept(percepts.Resources)
def resources(world: World) -> Iterator[Row]:
    funds = world.funds
    yield (funds.minerals, funds.gas, world.supply_cap - int(funds.supply), world.supply_cap)


@global_percept(percepts.Count)
def count(world: World) -> Facts:
    return _count(world, *census.counts(world).items())


@changes_with_units
def _count(world: World, *counts: tuple[str, int]) -> Facts:
    every = dict.fromkeys((*unit_kinds(), *UNIT_GROUPS), 0) | dict(counts)
    return Facts([*every], [*every.values()])


@global_percept(percepts.Own)
def own(world: World) -> Facts:
    rows = world.select(world.entities().ids)
    return Facts(rows.ids, types(rows), *cells(rows))


@global_percept(percepts.Friendly)
def friendly(world: World) -> Facts:
    morphs = ((u.id, census.becoming(world, u)[0]) for u, _ in world.order_lists() if u.shell)
    return _friendly(world, *morphs)


@changes_with_units
def _friendly(world: World, *morphs: tuple[int, UnitType]) -> Facts:
    forms = {unit.id: unit.type for unit in world.own.values() if not unit.absorbed_by}
    return Facts([*forms], [form.atom for form in (forms | dict(morphs)).values()])


@global_percept(percepts.UnderConstruction)
def under_construction(world: World) -> Iterator[Row]:
    builds = sorted(
        (u.id, orders[0].point)
        for u, orders in world.order_lists()
        if orders[0].ability.atom == "build"
    )
    builders = {site: builder for builder, site in builds}
    for unit in world.roster.unfinished():
        x, y = site = unit.point
        place = (int(x), int(y), world.terrain.region_at(x, y))
        yield (unit.id, builders.get(site, NOBODY), math.ceil(unit.vitality), *place)


@global_percept(percepts.Egg)
def egg(world: World) -> Iterator[Row]:
    ids = world.own.ids
    for unit in world.own.at(ids[world.table.in_shell[ids]]):
        x, y = unit.point
        yield (unit.id, math.ceil(unit.vitality), int(x), int(y), world.terrain.region_at(x, y))


@global_percept(percepts.Researched)
def researched(world: World) -> Iterator[Row]:
    yield (tuple(sorted(upgrade.atom for upgrade in world.upgrades)),)


@global_percept(percepts.ResearchUnderway)
def research_underway(world: World) -> list[Row]:
    return [(upgrade,) for upgrade in sorted(census.research_underway(world))]


@global_percept(percepts.FreeProducer)
def free_producer(world: World) -> Iterator[Row]:
    for id_, building in _producers(world).items():
        if building.larvae and (larvae := building.free_larvae()):
            yield (id_, "larva", len(larvae), "none")
        if (lines := census.idle_lines(world, building)) and not building.unpowered:
            yield (id_, building.type.atom, lines, building.addon_kind or "none")


@changes_with_sites
def _producers(world: World) -> Units:
    abilities = world.catalog.tree.abilities
    return Units.of(
        building
        for building in world.own_of(census.is_building).values()
        if building.finished
        and building.type.footprint
        and any(abilities[link].atom in PRODUCTION for link in building.type.abilities)
    )


@global_percept(percepts.Harvesters)
def harvesters(world: World) -> Facts:
    assigned = Counter(world.table.source[world.own_of(_is_worker).ids].tolist())
    wanted = dict.fromkeys(census.served_fields(world), census.FIELD_WORKERS)
    wanted |= {source.id: census.GAS_WORKERS for source in census.gas_sources(world)}
    return Facts([*wanted], [assigned.get(id_, 0) for id_ in wanted], [*wanted.values()])


@global_percept(percepts.MineralField)
def mineral_field(world: World) -> Facts:
    return _resources(world, "mineralField")


@global_percept(percepts.VespeneGeyser)
def vespene_geyser(world: World) -> Facts:
    return _resources(world, "geyser")


@global_percept(percepts.Score)
def score(world: World) -> Facts:
    figures = world.observation.score
    details = _score_details(figures.score_details)
    return Facts(_SCORE_NAMES, [figures.score, *map(round, details)])


def _resources(world: World, trait: str) -> Facts:
    fixed = _resource_places(world, trait)
    contents = world.table.contents[fixed.ids]
    return Facts(
        fixed.ids,
        lambda: np.where(contents < 0, ABSENT, -(-contents // 100) * 100),
        *places(world, fixed),
    )


@changes_with_sites
def _resource_places(world: World, trait: str) -> Selection:
    return world.select(Units.of(world.resources(trait)).ids)


def _is_worker(form: UnitType) -> bool:
    return "worker" in form.traits
