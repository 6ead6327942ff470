"""What has happened since the last frame."""

from collections.abc import Iterator

from ..proto import percepts_pb2 as percepts
from ..proto.terms import Row
from ..world.census import is_building
from ..world.units import NOBODY
from ..world.world import World
from .facts import Facts
from .providers import global_percept
from .shared_columns import rounded_up


@global_percept(percepts.TrainingStarted)
def training_started(world: World) -> Iterator[Row]:
    for producer, ability in world.orders.begun:
        product = world.catalog.product(ability)
        if product and not is_building(product):
            yield (producer.id, product.atom)
    for unit in world.roster.newcomers if world.roster.has_history else ():
        if not (unit.finished or is_building(unit.type)):  # a warp-in or an archon
            yield (NOBODY, unit.type.atom)


@global_percept(percepts.TrainingFinished)
def training_finished(world: World) -> Iterator[Row]:
    return ((u.id, u.type.atom) for u in world.roster.completed if not is_building(u.type))


@global_percept(percepts.ConstructionFinished)
def construction_finished(world: World) -> Iterator[Row]:
    return ((u.id, u.type.atom) for u in world.roster.completed if is_building(u.type))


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
