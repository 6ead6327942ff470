"""The units of one player's observations, serialized.

Building a unit's message costs more than simulating it, so each is kept until the unit changes.
Serialized messages merge when joined, so each unit is wrapped in an `ObservationRaw` of its own.
"""

import math
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from s2clientprotocol import raw_pb2

from . import mining, production
from .rules import (
    BUFF_NAMES,
    BUILD_LOOPS,
    IDS,
    IS_ARMED,
    IS_FIELD,
    IS_GAS_BUILDING,
    IS_GEYSER,
    IS_STRUCTURE,
    KINDS,
    MINERALS,
    TYPES,
    VESPENE,
    ability_id,
    type_id,
)
from .state import State
from .units import NEUTRAL, Order
from .vision import snapshot_tag, tag

_BUFF_IDS = [IDS["buffs"][name] for name in (*BUFF_NAMES, MINERALS.buff, VESPENE.buff)]
_BUFF_BITS = 1 << np.arange(len(_BUFF_IDS))
_Display, _Alliance, _Cloak = raw_pb2.DisplayType, raw_pb2.Alliance, raw_pb2.CloakState


class _Details(NamedTuple):
    """What changes now and then. A change to any of it makes the message anew."""

    kind: int
    work_left: int
    health_max: int
    contents: int
    buffs: int
    attack_level: int
    armor_level: int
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


class Sightings:
    def __init__(self, state: State, player: int) -> None:
        self._state = state
        self._player = player
        self._vision = state.visions[player]
        self._entries: dict[int, _Entry] = {}
        self._snapshot = cache(self._make_snapshot)

    def serialized(self, *, placeholders: bool) -> bytes:
        units, vision = self._state.units, self._vision
        shown = (vision.seen & units.alive & ~units.hidden).nonzero()[0]
        own = (units.owner[shown] == self._player).tolist()
        parts = list(map(self._snapshot, vision.snapshots, vision.snapshots.values()))
        rows = zip(shown.tolist(), own, self._details(shown), self._motions(shown), strict=True)
        for slot, is_own, row, motion in rows:
            orders = units.orders[slot] if is_own else ()
            details = row, [self._order(order) for order in orders], units.rallies.get(slot)
            entry = self._entries.get(slot)
            if entry is None or entry.details != details:
                entry = self._entries[slot] = self._make_entry(slot, details)
            if entry.motion != motion:
                unit, pos = entry.unit, entry.unit.pos
                pos.x, pos.y, pos.z, unit.facing, unit.health, cooldown = entry.motion = motion
                if entry.has_cooldown:
                    unit.weapon_cooldown = cooldown
                entry.serialized = entry.wrapper.SerializeToString()
            parts.append(entry.serialized)
            for order in orders:
                if placeholders and order.ability.atom == "build" and not order.product:
                    parts.append(self._placeholder(order))
        return b"".join(parts)

    def _details(self, shown: np.ndarray) -> list[list[int]]:
        units = self._state.units
        assigned, ideal = mining.harvesters(units, self._player)
        buffs = np.column_stack([units.buff_ends, units.minerals, units.vespene])[shown] > 0
        columns = (
            units.kind[shown],
            units.work_left[shown],
            units.health_max[shown].astype(int),
            units.contents[units.deposit[shown]],
            buffs @ _BUFF_BITS,
            units.attack_level[shown],
            units.armor_level[shown],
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
            state.map.altitude(position),
            units.facing[shown] % math.tau,
            units.health[shown],
            np.maximum(units.ready_at[shown] - state.loop, 0),
        )
        return np.array(columns).T.tolist()

    def _order(self, order: Order) -> tuple[str, int, complex | None, float | None]:
        progress = None
        if order.ability.atom in ("train", "research"):
            elapsed = 0 if order.started is None else self._state.loop - order.started
            progress = min(1, elapsed / production.duration(order))
        target = order.target and self._vision.known_tag(order.target)
        return order.ability.link, target, order.point, progress

    def _make_entry(self, slot: int, key: tuple[Any, ...]) -> _Entry:
        row, orders, rally = key
        details, owner = _Details(*row), self._state.units.owner.item(slot)
        kind, is_own = details.kind, owner == self._player
        wrapper = raw_pb2.ObservationRaw.FromString(_visible(kind, owner, self._player))
        unit = wrapper.units[0]
        unit.tag = tag(slot)
        unit.build_progress = _progress(kind, details.work_left)
        unit.health_max = details.health_max
        unit.is_active = bool(details.active)
        unit.armor_upgrade_level = details.armor_level
        if IS_ARMED[kind]:
            unit.attack_upgrade_level = details.attack_level
        if details.buffs:
            unit.buff_ids.extend(id_ for i, id_ in enumerate(_BUFF_IDS) if details.buffs >> i & 1)
        if IS_FIELD[kind]:
            unit.mineral_contents = details.contents
        elif IS_GEYSER[kind] or IS_GAS_BUILDING[kind]:
            unit.vespene_contents = details.contents
        if is_own:
            self._add_private(unit, details, orders, rally)
        return _Entry(key, wrapper, unit, has_cooldown=is_own and IS_ARMED[kind])

    def _add_private(
        self,
        unit: raw_pb2.Unit,
        details: _Details,
        orders: list[tuple[str, int, complex | None, float | None]],
        rally: tuple[complex, int] | None,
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
        if rally:
            point, target = rally
            unit.rally_targets.add(
                point={"x": point.real, "y": point.imag}, tag=self._vision.known_tag(target) or None
            )

    def _make_snapshot(self, slot: int, looks: tuple[int, int]) -> bytes:
        units, (kind, work_left) = self._state.units, looks
        return self._marker(
            kind,
            units.owner.item(slot),
            units.at(slot),
            display_type=_Display.Snapshot,
            tag=snapshot_tag(slot),
            build_progress=_progress(kind, work_left),
            is_powered=False,
        )

    def _placeholder(self, order: Order) -> bytes:
        point = self._state.units.at(order.target) if order.point is None else order.point
        kind = KINDS[order.ability.makes]
        return self._marker(kind, self._player, point, display_type=_Display.Placeholder)

    def _marker(self, kind: int, owner: int, point: complex, **fields: Any) -> bytes:
        """A structure that is remembered or planned, and so has no health or contents."""
        z = self._state.map.altitude(np.array(point)).item()
        position = {"x": point.real, "y": point.imag, "z": z}
        return _wrapped(
            kind, owner, self._player, pos=position, facing=0, cloak=_Cloak.CloakedUnknown, **fields
        )


def _progress(kind: int, work_left: int) -> float:
    return 1 - work_left / BUILD_LOOPS.item(kind)


@cache
def _visible(kind: int, owner: int, viewer: int) -> bytes:
    """The fields that are the same for all visible units of a kind."""
    zeros = ("shield", "shield_max", "energy", "energy_max", "shield_upgrade_level")
    flags = ["is_selected", "is_flying", "is_burrowed", "is_hallucination"]
    if IS_STRUCTURE[kind]:
        flags.append("is_powered")
    fields = dict.fromkeys(zeros, 0) | dict.fromkeys(flags, False)
    return _wrapped(
        kind, owner, viewer, display_type=_Display.Visible, cloak=_Cloak.NotCloaked, **fields
    )


def _wrapped(kind: int, owner: int, viewer: int, **fields: Any) -> bytes:
    wrapper = raw_pb2.ObservationRaw()
    wrapper.units.add(
        alliance={viewer: _Alliance.Self, NEUTRAL: _Alliance.Neutral}.get(owner, _Alliance.Enemy),
        unit_type=type_id(TYPES[kind].name),
        owner=owner,
        radius=TYPES[kind].radius,
        is_on_screen=False,
        is_blip=False,
        **fields,
    )
    return wrapper.SerializeToString()
