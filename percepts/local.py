"""What a unit perceives of itself."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain

import numpy as np

from ..ontology.model import Ability
from ..proto import percepts_pb2 as percepts
from ..proto.terms import ABSENT, Row
from ..world.census import is_building
from ..world.commands import verb_of
from ..world.table import NOBODY, Array
from ..world.units import Order, Unit, Units
from ..world.world import World, has_larvae
from . import conditions
from .facts import Facts
from .providers import local_percept
from .shared_columns import orientations, places, rounded_up


@local_percept(percepts.Status)
def status(world: World, units: Units) -> Facts:
    rows, held = world.select(units.ids), world.ledger.energy_held()

    def energy() -> Array:
        left = rows.read("energy")
        for id_, amount in held.items():
            left[(rows.ids == id_) & (left > 0)] -= amount
        return left.astype(int)

    return Facts(
        lambda: rounded_up(rows.read("health")),
        lambda: rows.read("shield").astype(int),
        energy,
        conditions.of_own(world, rows),
        orientations(rows),
        *places(world, rows),
        rows.ids,
    )


@local_percept(percepts.Order)
def order(world: World, units: Units) -> Facts:
    rows, goals = world.select(units.ids), world.table.order["goal"][units.ids]
    seconds = {
        id_: orders[1].ability.atom for id_, orders in world.table.order_lists.items() if orders[1:]
    }

    def cells(values: Array) -> Array:
        return np.where(goals, values, ABSENT).astype(np.intp)

    return Facts(
        lambda: rows.of_order(verb_of),
        rows.order["target"],
        lambda: cells(goals.real),
        lambda: cells(goals.imag),
        lambda: world.terrain.regions_at(cells(goals.real), cells(goals.imag)),
        lambda: [seconds.get(id_, "none") for id_ in rows.ids.tolist()],
        rows.ids,
    )


@local_percept(percepts.QueuedOrder)
def queued_order(world: World, units: Units) -> Iterator[Row]:
    for unit, orders in _order_lists(world, units):
        for place, (ability, target, point, _) in enumerate(orders[1:], 1):
            x, y = point or (ABSENT, ABSENT)
            yield (place, ability.atom, target, int(x), int(y), unit.id)


@local_percept(percepts.QueueSize)
def queue_size(world: World, units: Units) -> Iterator[Row]:
    return ((len(u.queue), id_) for id_, u in world.own_of(is_building).items() if id_ in units)


@local_percept(percepts.Larvae)
def larvae(world: World, units: Units) -> Iterator[Row]:
    halls = world.own_of(has_larvae).items()
    return ((len(hall.free_larvae()), id_) for id_, hall in halls if id_ in units)


@local_percept(percepts.Researching)
def researching(world: World, units: Units) -> Iterator[Row]:
    for unit, (first, *_) in _order_lists(world, units):
        if first.ability.atom == "research":
            yield (world.catalog.tree.upgrades[first.ability.makes].atom, unit.id)


@local_percept(percepts.UnitLoaded)
def unit_loaded(world: World, units: Units) -> Iterator[Row]:
    by_tag = world.roster.by_tag
    for carrier in world.roster.carriers(units.ids):
        tags = (passenger.tag for passenger in carrier.raw.passengers)
        yield from sorted((by_tag[tag].id, carrier.id) for tag in tags if tag in by_tag)


@local_percept(percepts.RallyPoint)
def rally_point(world: World, units: Units) -> Iterator[Row]:
    by_tag = world.roster.by_tag
    for id_, building in world.own_of(is_building).items():
        yield from sorted(
            (by_tag[r.tag].id if r.tag in by_tag else NOBODY, int(r.point.x), int(r.point.y), id_)
            for r in (building.raw.rally_targets[:] if id_ in units else ())
        )


@local_percept(percepts.PathDistance)
def path_distance(world: World, units: Units) -> list[Row]:
    return [(*unit.path, unit.id) for unit in units.values() if unit.path]


@local_percept(percepts.ActionWaiting)
def action_waiting(world: World, units: Units) -> list[Row]:
    origins = (c.origin for commands in world.ledger.waiting.values() for c in commands)
    rows = ((each.action, each.entity) for each in origins if each.entity in units)
    return sorted(rows, key=lambda row: row[-1])


@local_percept(percepts.Usable)
def usable(world: World, units: Units) -> Facts:
    atoms = [_atoms(unit.usable or ()) for unit in units.values()]
    return Facts([*chain.from_iterable(atoms)], units.ids.repeat([*map(len, atoms)]))


@lru_cache(maxsize=1024)
def _atoms(abilities: tuple[Ability, ...]) -> list[str]:
    return sorted({ability.atom for ability in abilities})


def _order_lists(world: World, units: Units) -> list[tuple[Unit, tuple[Order, ...]]]:
    return [(unit, orders) for unit, orders in world.order_lists() if unit.id in units]
