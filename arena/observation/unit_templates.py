"""Serialized units that need no upkeep: the fixed part of a visible one, and all the others.

Serialized messages merge when joined, so each unit is wrapped in an `ObservationRaw` of its own.
"""

from functools import cache
from typing import Any

import numpy as np
from s2clientprotocol import raw_pb2

from ..data.arrays import (
    DETECTION,
    ENERGY,
    FLIES,
    IS_ARMED,
    IS_BURROWED,
    KINDS,
    RADAR,
    SHIELDS,
    TYPES,
    having,
    type_id,
)
from ..data.stats import Stats
from ..state.state import State
from ..state.units import NEUTRAL, Order
from ..state.vision import Looks, snapshot_tag, tag

ALTITUDE = 3.75  # of what flies
_Display, _Alliance, _Cloak = raw_pb2.DisplayType, raw_pb2.Alliance, raw_pb2.CloakState


class UnitTemplates:
    """Units that one player remembers, plans, or only half sees."""

    def __init__(self, state: State, player: int) -> None:
        self._state = state
        self._player = player
        self.snapshot = cache(self._make_snapshot)

    def _make_snapshot(self, slot: int, looks: Looks) -> bytes:
        return self._marker(
            looks.kind,
            self._state.units.owner.item(slot),
            looks.position,
            display_type=_Display.Snapshot,
            tag=snapshot_tag(slot),
            build_progress=looks.progress,
            is_powered=False,
        )

    def placeholder(self, order: Order) -> bytes:
        point = self._state.units.at(order.target) if order.point is None else order.point
        kind = KINDS[order.ability.makes]
        return self._marker(kind, self._player, point, display_type=_Display.Placeholder)

    def _marker(self, kind: int, owner: int, point: complex, **fields: Any) -> bytes:
        """A structure that is remembered or planned, and so has no health or contents."""
        place = self._place(point)
        fields |= {"pos": place, "facing": 0, "cloak": _Cloak.CloakedUnknown, "owner": owner}
        return _wrapped(kind, owner, self._player, **fields)

    def glimpse(self, slot: int) -> bytes:
        """A cloaked enemy shows no owner and no health."""
        units, kind = self._state.units, self._state.units.kind.item(slot)
        return _wrapped(
            kind,
            units.owner.item(slot),
            self._player,
            display_type=_Display.Hidden,
            tag=tag(slot),
            pos=self._place(units.at(slot), FLIES.item(kind)),
            cloak=_Cloak.Cloaked,
            is_flying=bool(FLIES[kind]),
            is_burrowed=False,
        )

    def blip(self, slot: int) -> bytes:
        wrapper, place = raw_pb2.ObservationRaw(), self._place(self._state.units.at(slot))
        wrapper.units.add(
            display_type=_Display.Hidden, alliance=_Alliance.Enemy, pos=place, is_blip=True
        )
        return wrapper.SerializeToString()

    def _place(self, point: complex, flies: bool = False) -> dict[str, float]:
        z = self._state.map.altitude(np.array(point)).item() + ALTITUDE * flies
        return {"x": point.real, "y": point.imag, "z": z}


@cache
def visible(kind: int, owner: int, viewer: int, stats: Stats) -> bytes:
    """The fields that are the same for all visible units of a kind with these stats."""
    cloak = _Cloak.CloakedAllied if owner == viewer else _Cloak.CloakedDetected
    fields: dict[str, Any] = {
        "owner": owner,
        "display_type": _Display.Visible,
        "cloak": cloak if stats.cloaked and not IS_BURROWED[kind] else _Cloak.NotCloaked,
        "health_max": stats.health,
        "shield_max": SHIELDS[kind],
        "energy_max": ENERGY[kind],
        "armor_upgrade_level": stats.armor_level,
        "shield_upgrade_level": stats.shield_level,
        "attack_upgrade_level": stats.attack_level if IS_ARMED[kind] else None,
        "detect_range": DETECTION[kind] or None,
        "radar_range": RADAR[kind] or None,
        "is_flying": bool(FLIES[kind]),
        "is_burrowed": bool(IS_BURROWED[kind]),
        "is_powered": False if having("building", "protoss")[kind] else None,
        "is_selected": False,
    }
    return _wrapped(kind, owner, viewer, **fields)


def _wrapped(kind: int, side: int, viewer: int, **fields: Any) -> bytes:
    wrapper = raw_pb2.ObservationRaw()
    wrapper.units.add(
        alliance={viewer: _Alliance.Self, NEUTRAL: _Alliance.Neutral}.get(side, _Alliance.Enemy),
        unit_type=type_id(TYPES[kind].name),
        radius=TYPES[kind].radius,
        is_on_screen=False,
        is_blip=False,
        **fields,
    )
    return wrapper.SerializeToString()
