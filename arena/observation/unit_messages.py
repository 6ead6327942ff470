"""The units of one player's observations, serialized.

Building a unit's message costs more than simulating it, so each is kept until the unit changes.
"""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from s2clientprotocol import raw_pb2

from ..data.arrays import (
    FLIES,
    IDS,
    IS_ARMED,
    IS_FIELD,
    IS_GAS_BUILDING,
    IS_GEYSER,
    NEEDS_POWER,
    ability_id,
    duration,
    having,
    type_id,
)
from ..data.rulebook import RACES
from ..data.stats import Stats
from ..state.state import State
from ..state.units import Order, Rally
from ..state.vision import tag
from ..systems import mining, transport
from .unit_templates import ALTITUDE, UnitTemplates, visible

_TIMED = ("train", "research", "morph")
_ShownOrder = tuple[str, int, complex | None, float | None]


class _Details(NamedTuple):
    """What changes now and then. A change to any of it makes the message anew."""

    kind: int
    contents: int
    minerals: int
    vespene: int
    powered: int
    illusory: int
    active: int
    addon: int
    target: int
    assigned: int
    ideal: int


@dataclass(slots=True)
class _Entry:
    details: tuple[Any, ...]
    wrapper: raw_pb2.ObservationRaw
    unit: raw_pb2.Unit
    has_cooldown: bool
    motion: list[float] | None = None
    serialized: bytes = b""


class UnitMessages:
    def __init__(self, state: State, player: int) -> None:
        self._state = state
        self._player = player
        self._vision = state.visions[player]
        self._entries: dict[int, _Entry] = {}
        self._templates = UnitTemplates(state, player)

    def serialized(self, *, placeholders: bool) -> list[bytes]:
        units, vision = self._state.units, self._vision
        shown = (vision.seen & units.alive & ~units.hidden).nonzero()[0]
        own = (units.owner[shown] == self._player).tolist()
        parts = list(map(self._templates.snapshot, vision.snapshots, vision.snapshots.values()))
        rows = zip(shown.tolist(), own, self._details(shown), self._motions(shown), strict=True)
        for slot, is_own, row, motion in rows:
            orders = units.orders[slot] if is_own else ()
            stats = units.stats[slot]
            details = (
                row,
                stats,
                [self._order(order) for order in orders] if orders else (),
                units.rallies.get(slot),
                self._passengers(slot) if stats.capacity and is_own else (),
            )
            entry = self._entries.get(slot)
            if entry is None or entry.details != details:
                entry = self._entries[slot] = self._make_entry(slot, details)
            if entry.motion != motion:
                entry.motion, unit, pos = motion, entry.unit, entry.unit.pos
                pos.x, pos.y, pos.z, unit.facing, unit.health, cooldown, progress = motion[:7]
                unit.shield, unit.energy, unit.build_progress = motion[7], motion[8], progress
                if entry.has_cooldown:
                    unit.weapon_cooldown = cooldown
                entry.serialized = entry.wrapper.SerializeToString()
            parts.append(entry.serialized)
            for order in orders:
                if placeholders and order.ability.atom == "build" and not order.product:
                    parts.append(self._templates.placeholder(order))
        parts += [self._templates.glimpse(slot) for slot in vision.shimmering if units.alive[slot]]
        parts += [self._templates.blip(slot) for slot in vision.blips if units.alive[slot]]
        return parts

    def _details(self, shown: np.ndarray) -> list[list[int]]:
        units = self._state.units
        assigned, ideal = mining.harvesters(units, self._player)
        if (illusory := units.illusory[shown]).any():
            detected = np.isin(shown, list(self._vision.seen_through))
            illusory &= detected | (units.owner[shown] == self._player)
        columns = (
            units.kind[shown],
            units.contents[units.deposit[shown]],
            units.minerals[shown],
            units.vespene[shown],
            units.powered[shown],
            illusory,
            [bool(units.orders[slot]) for slot in shown.tolist()],
            units.addon[shown],
            units.target[shown],
            assigned[shown],
            ideal[shown],
        )
        return np.array(columns).T.tolist()

    def _motions(self, shown: np.ndarray) -> list[list[float]]:
        """What may change in every loop."""
        state, units = self._state, self._state.units
        position = units.position[shown]
        columns = (
            position.real,
            position.imag,
            state.map.altitude(position) + ALTITUDE * FLIES[units.kind[shown]],
            units.facing[shown] % math.tau,
            units.health[shown],
            np.maximum(units.ready_at[shown] - state.loop, 0),
            1 - units.work_left[shown] / units.work_total[shown],
            units.shield[shown],
            units.energy[shown],
        )
        return np.array(columns).T.tolist()

    def _order(self, order: Order) -> _ShownOrder:
        progress = None
        if order.ability.atom in _TIMED and order.ability.makes != "Archon":
            progress = min(1, order.work(self._state.loop) / duration(order.ability))
        target = order.target and self._vision.known_tag(order.target)
        return order.ability.link, target, order.point, progress

    def _passengers(self, carrier: int) -> list[dict[str, Any]]:
        units = self._state.units
        return [
            {
                "tag": tag(slot),
                "unit_type": type_id(units.type(slot).name),
                "health": units.health[slot],
                "health_max": units.health_max[slot],
                "shield": units.shield[slot],
                "shield_max": units.type(slot).shields,
                "energy": units.energy[slot],
                "energy_max": units.type(slot).energy,
            }
            for slot in transport.passengers(units, carrier)
        ]

    def _buff_ids(self, slot: int, details: _Details, stats: Stats) -> list[int]:
        units, names = self._state.units, sorted(stats.buffs)
        if details.minerals:
            is_rich = having("rich")[units.kind[units.source[slot]]]
            names.append(f"Carry{'HighYield' * int(is_rich)}MineralFieldMinerals")
        elif details.vespene:
            names.append(RACES[units.type(slot).race.title()].gas_buff)
        return [IDS["buffs"][name] for name in names if name in IDS["buffs"]]

    def _make_entry(self, slot: int, key: tuple[Any, ...]) -> _Entry:
        row, stats, orders, rallies, passengers = key
        details, owner = _Details(*row), self._state.units.owner.item(slot)
        kind, is_own = details.kind, owner == self._player
        wrapper = raw_pb2.ObservationRaw.FromString(visible(kind, owner, self._player, stats))
        unit = wrapper.units[0]
        unit.tag = tag(slot)
        unit.is_active, unit.is_hallucination = bool(details.active), bool(details.illusory)
        if NEEDS_POWER[kind]:
            unit.is_powered = bool(details.powered)
        if stats.buffs or details.minerals or details.vespene:
            unit.buff_ids.extend(self._buff_ids(slot, details, stats))
        if IS_FIELD[kind]:
            unit.mineral_contents = details.contents
        elif IS_GEYSER[kind] or IS_GAS_BUILDING[kind]:
            unit.vespene_contents = details.contents
        if is_own:
            self._add_private(unit, details, orders, rallies or {})
            if stats.capacity:
                unit.cargo_space_max = stats.capacity
                unit.cargo_space_taken = transport.space_taken(self._state.units, slot)
                for passenger in passengers:
                    unit.passengers.add(**passenger)
        return _Entry(key, wrapper, unit, has_cooldown=is_own and IS_ARMED[kind])

    def _add_private(
        self,
        unit: raw_pb2.Unit,
        details: _Details,
        orders: list[_ShownOrder],
        rallies: dict[str, Rally],
    ) -> None:
        """What only the owner is told."""
        unit.assigned_harvesters, unit.ideal_harvesters = details.assigned, details.ideal
        if details.addon:
            unit.add_on_tag = tag(details.addon)
        if details.target:
            unit.engaged_target_tag = tag(details.target)
        for link, target, point, progress in orders:
            order = unit.orders.add(ability_id=ability_id(link), progress=progress)
            if target:
                order.target_unit_tag = target
            elif point is not None:
                spot = order.target_world_space_pos
                spot.x, spot.y = point.real, point.imag
        for _, (point, target) in sorted(rallies.items()):
            unit.rally_targets.add(
                point={"x": point.real, "y": point.imag}, tag=self._vision.known_tag(target) or None
            )
