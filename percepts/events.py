"""What has happened since the last frame."""

from collections.abc import Iterator

from ..proto import percepts_pb2 as percepts
from ..proto.terms import Row
from ..world.units import NOBODY, Unit
from ..world.world import World
from .facts import Facts
from .providers import global_percept
from .shared_columns import rounded_up


def _is_building(unit: Unit) -> bool:
    return "building" in unit.type.traits


@global_percept(percepts.TrainingStarted)
def training_started(world: World) -> Iterator[Row]:
    for producer, ability in world.orders.begun:
        product = world.catalog.product(ability)
        if product and "building" not in product.traits:
            yield (producer.id, product.atom)
    for unit in world.roster.newcomers if world.roster.has_history else ():
        if not (unit.finished or _is_building(unit)):  # a warp-in or an archon
            yield (NOBODY, unit.type.atom)


@global_percept(percepts.TrainingFinished)
def training_finished(world: World) -> Iterator[Row]:
    return ((u.id, u.type.atom) for u in world.roster.completed if not _is_building(u))


@global_percept(percepts.ConstructionFinished)
def construction_finished(world: World) -> Iterator[Row]:
    return ((u.id, u.type.atom) for u in world.roster.completed if _is_building(u))


@global_percept(percepts.Damaged)
def damaged(world: World) -> Facts:
    table, ids = world.table, world.own.ids
    hurt = ids[table.hurt_at[ids] == world.loop]
    return Facts(hurt, rounded_up(table.damage[hurt]))


@global_percept(percepts.Died)
def died(world: World) -> Iterator[Row]:
    return ((unit.id, unit.type.atom) for unit in world.roster.lost)


@global_percept(percepts.Killed)
def killed(world: World) -> Iterator[Row]:
    return ((unit.id, unit.type.atom) for unit in world.roster.killed)
