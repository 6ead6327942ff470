"""The units as one player knows them. Observations and computer players both go by this."""

import math
from typing import NamedTuple

import numpy as np
from s2clientprotocol import raw_pb2

from ..compiler.functions import compiled, exported
from ..data.arrays import UPGRADE_INDEXES
from ..state.sight import GROUND
from ..state.unit import BLIP, HIDDEN, NEUTRAL, SNAPSHOT, VISIBLE, Unit
from ..state.world import MARGIN, Sighting, World
from ..systems.mining import MINERALS, VESPENE, count_harvesters, is_field_of
from ..terrain.geometry import NOWHERE

__all__ = ["ENEMY", "HIDDEN", "NEUTRAL_SIDE", "OWN", "SNAPSHOT", "VISIBLE", "View"]

OWN, ENEMY, NEUTRAL_SIDE = raw_pb2.Alliance.Self, raw_pb2.Alliance.Enemy, raw_pb2.Alliance.Neutral
_COUNTS = ("minerals", "vespene", "supply_used", "supply_cap", "workers")
_UPGRADES = np.array(list(UPGRADE_INDEXES))


class View(NamedTuple):
    loop: int
    minerals: int
    vespene: int
    supply_used: int
    supply_cap: int
    workers: int
    upgrades: frozenset[str]
    visible: np.ndarray
    units: np.ndarray  # of `Sighting`, in the order of their slots; `point` is nan for none


def view_of(world: World, player: int) -> View:
    units = world.scratch.field("sightings")[: list_sightings(world, player, False)].copy()
    own = world.field("players")[player]
    rows = world.field("sight")[MARGIN : MARGIN + world.height, player, GROUND]
    bits = np.unpackbits(rows.view(np.uint8), axis=1, bitorder="little")
    visible = bits[:, MARGIN : MARGIN + world.width].view(bool)
    return View(
        loop=world.loop,
        upgrades=frozenset(_UPGRADES[own["upgrades"] > 0].tolist()),
        visible=visible | own["cheats"]["show_map"],
        units=units,
        **{name: int(own[name]) for name in _COUNTS},
    )


@exported
def list_sightings(world: World, player: int, with_blips: bool) -> int:
    """Into the scratch's `sightings`. Gives their number."""
    count_harvesters(world, player)
    rows, count = world.scratch.sightings, 0
    for slot in world.listed[: world.listed_count]:
        unit = world.units[slot]
        display = unit.known[player].display
        is_there = display == SNAPSHOT or (unit.alive and not unit.hidden)
        if display and is_there and (with_blips or display != BLIP):
            rows[count] = rows[len(rows) - 1]  # which is never used
            _describe(world, unit, player, rows[count])
            count += 1
    return count


@compiled
def _describe(world: World, unit: Unit, player: int, row: Sighting) -> None:
    known = unit.known[player]
    row.slot, row.kind, row.position, row.display = (
        unit.slot,
        unit.kind,
        unit.position,
        known.display,
    )
    row.alliance = OWN if unit.owner == player else NEUTRAL_SIDE if unit.owner == NEUTRAL else ENEMY
    row.point = complex(math.nan, math.nan)
    if known.display == SNAPSHOT:
        row.kind, row.position, row.progress = known.kind, known.position, known.progress
    if known.display != VISIBLE:
        return
    row.health, row.health_max = unit.health, unit.stats.health
    row.shield, row.energy, row.buffed = unit.shield, unit.energy, unit.buff_count > 0
    row.progress = 1 - unit.work_left / unit.work_total
    row.contents = world.units[unit.deposit].contents
    if unit.owner != player:
        return
    order = world.orders[unit.order]
    row.cooldown, row.powered = max(0, unit.ready_at - world.loop), unit.powered
    row.addon, row.engaged, row.orders = unit.addon, unit.target, unit.order_count
    row.ability, row.next_ability = order.ability, world.orders[order.next].ability
    row.target = order.target
    if unit.order and order.point != NOWHERE:
        row.point = order.point
    if not unit.work_left:
        _count_jobs(world, unit, row)


@compiled
def _count_jobs(world: World, unit: Unit, row: Sighting) -> None:
    kind = world.rules.kinds[unit.kind]
    if kind.is_gas_building:
        row.assigned, row.ideal = unit.harvesters, VESPENE.workers * (row.contents > 0)
    for slot in world.listed[: world.listed_count if kind.is_town_hall else 0]:
        if is_field_of(world, world.units[slot], unit.position):
            row.assigned += world.units[slot].harvesters
            row.ideal += MINERALS.workers
