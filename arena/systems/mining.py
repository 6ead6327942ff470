"""Gathering minerals and gas."""

from collections.abc import Generator

import numpy as np

from ..data.arrays import IS_FIELD, IS_GAS_BUILDING, IS_TOWN_HALL, IS_WORKER, having, verbs
from ..data.rulebook import ECONOMY, HARVESTS
from ..state.player import Refused, Result
from ..state.state import State
from ..state.units import Order, Task, Units
from .movement import walk_up_to

MINERALS, VESPENE, _MULE = (HARVESTS[name] for name in ("minerals", "vespene", "mule"))
_PAUSE = 8  # loops for which a worker that arrives loaded still shows as gathering
_RETRY = 8  # loops between looks at a gas building that is not finished


def harvest(state: State, slot: int, order: Order) -> Task:
    """Gather and return by turns, beginning with whichever was ordered."""
    units = state.units
    gather, bring = (verbs(units.type(slot))[verb] for verb in ("gather", "returnCargo"))
    units.harvesting[slot] = True
    gathering = order.ability.atom == "gather"
    if gathering:
        units.source[slot] = order.target
    while True:
        done = yield from (_gather if gathering else _deliver)(state, slot, order)
        if not done or len(units.orders[slot]) > 1:
            return
        gathering = not gathering
        order.ability = gather if gathering else bring
        order.target = units.source.item(slot) if gathering else 0
        yield ECONOMY.turnaround
        units.working_on[slot] = 0


def can_gather(units: Units, slot: int, target: int) -> bool:
    kind, is_own = units.kind[target], units.owner[target] == units.owner[slot]
    is_source = IS_FIELD[kind] or (IS_GAS_BUILDING[kind] and is_own and IS_WORKER[units.kind[slot]])
    return bool(is_source) and "gather" in verbs(units.type(slot))


def harvesters(units: Units, player: int) -> tuple[np.ndarray, np.ndarray]:
    """The assigned and the ideal number of workers for each town hall and gas building."""
    own = units.of(player)
    finished = own & (units.work_left == 0)
    workers = _workers_by_source(units, own)
    gas = finished & IS_GAS_BUILDING[units.kind]
    assigned = workers * gas
    ideal = VESPENE.workers * (gas & (units.contents[units.deposit] > 0))
    halls = (finished & IS_TOWN_HALL[units.kind]).nonzero()[0]
    fields = (units.alive & IS_FIELD[units.kind]).nonzero()[0]
    near = abs(units.position[halls, None] - units.position[fields]) <= ECONOMY.base_radius
    assigned[halls] = near @ workers[fields]
    ideal[halls] = MINERALS.workers * near.sum(axis=1)
    return assigned, ideal


def _gather(state: State, slot: int, order: Order) -> Generator[int, None, bool]:
    """Get a load, and return whether there was one to get."""
    units = state.units
    source = units.source.item(slot)
    is_field = IS_FIELD[units.kind[source]]
    rule, cargo = (MINERALS, "minerals") if is_field else (VESPENE, "vespene")
    if not IS_WORKER[units.kind[slot]]:
        rule = _MULE
    while source:
        units.source[slot] = order.target = source
        if not (yield from walk_up_to(state, slot, source)):
            raise Refused(Result.CouldntReachTarget)
        if getattr(units, cargo)[slot]:
            yield _PAUSE
            return True
        deposit = units.deposit.item(source)
        if not units.alive[source] or not units.contents[deposit]:
            source = _other_field(units, slot, source) if is_field else 0
        elif units.work_left[source]:
            yield _RETRY
        elif rule.workers and units.is_attended(source) and units.free_at[source] > state.loop:
            if is_field and (other := _other_field(units, slot, source)):
                source = other
            else:
                yield units.free_at.item(source) - state.loop
        else:
            if rule.workers:  # a MULE mines beside a worker, and holds nobody up
                units.worker[source], units.working_on[slot] = slot, source
                units.free_at[source] = state.loop + rule.loops + ECONOMY.handover
            units.hidden[slot] = not is_field
            yield rule.loops
            units.hidden[slot] = False
            if units.alive[source]:
                units.minerals[slot] = units.vespene[slot] = 0
                load = rule.rich_load if having("rich")[units.kind[deposit]] else rule.load
                getattr(units, cargo)[slot] = load = min(load, units.contents.item(deposit))
                units.contents[deposit] -= load
                if is_field and not units.contents[deposit]:
                    state.remove(source)
                return True
    return False


def _deliver(state: State, slot: int, order: Order) -> Generator[int, None, bool]:
    units, player = state.units, state.owner(slot)
    while True:
        halls = units.of(player.id) & IS_TOWN_HALL[units.kind] & (units.work_left == 0)
        order.target = hall = units.nearest(halls, units.at(slot))
        if not hall:
            raise Refused(Result.CantFindDropOff)
        if not (yield from walk_up_to(state, slot, hall)):
            raise Refused(Result.CouldntReachTarget)
        if units.alive[hall] and IS_TOWN_HALL[units.kind[hall]]:
            player.collect(state.loop, units.minerals.item(slot), units.vespene.item(slot))
            units.minerals[slot] = units.vespene[slot] = 0
            return True


def _other_field(units: Units, slot: int, field: int) -> int:
    """The nearest of the base's least worked fields, if going there evens out the workers."""
    fields = (units.alive & IS_FIELD[units.kind]).nonzero()[0]
    distances = abs(units.position[fields] - units.position[field])
    workers = _workers_by_source(units, units.owner == units.owner[slot])
    better = distances <= ECONOMY.base_radius
    if units.alive[field]:
        better &= workers[fields] < workers[field] - 1
    if not better.any():
        return 0
    return fields[better].item((workers[fields] * 100 + distances)[better].argmin())


def _workers_by_source(units: Units, among: np.ndarray) -> np.ndarray:
    workers = among & units.harvesting & IS_WORKER[units.kind]
    return np.bincount(units.source[workers], minlength=len(among))
