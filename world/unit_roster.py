"""Keeps track of which unit is which, while the game changes tags and leaves units out."""

from collections.abc import Iterator
from itertools import count, repeat
from operator import attrgetter
from typing import Any

import numpy as np
from s2clientprotocol import raw_pb2

from ..ontology.model import UnitType
from .catalog import Catalog
from .table import Ids, Table, objects
from .unit_updates import InSight, read_figures
from .units import Point, Presence, Unit, Units

MISSING_LIMIT = 112  # loops after which a missing own unit is taken to have died unreported
GAS_LIMIT = 48  # loops by which a worker is out of a gas building again; a stay takes 32

_listing = attrgetter("tag", "display_type", "alliance", "unit_type")
_GONE = raw_pb2.Unit()


class Roster:
    def __init__(self, catalog: Catalog, first_id: int) -> None:
        self._catalog = catalog
        self.ids: Iterator[int] = count(first_id)
        self.table = Table()
        self.table.make_room(first_id)
        self.own, self.enemies, self.neutrals = Units(), Units(), Units()
        # Emptied whenever an own or a neutral unit comes, goes, is finished or changes its type.
        self.derived: dict[object, Any] = {}
        self.derived_from_sites: dict[object, Any] = {}  # the same for buildings and resources
        self.derived_from_frame: dict[object, Any] = {}
        self.by_tag: dict[int, Unit] = {}  # keeps forgotten units, which may come back
        self.effect_units: list[raw_pb2.Unit] = []
        # What is new in this frame.
        self.newcomers: list[Unit] = []  # own units that were not listed before
        self.completed: list[Unit] = []  # own units that have been finished, or have morphed
        self.lost: list[Unit] = []
        self.killed: list[Unit] = []
        self.obstacles_changed = False  # a resource or a rock has come or gone
        self._by_listing: dict[tuple[int, ...], int] = {}  # the ids of those that were last listed
        self._by_place: dict[tuple[Point, int], Unit] = {}
        self._sides = {raw_pb2.Self: self.own, raw_pb2.Enemy: self.enemies}
        self._frame = 0

    @property
    def has_history(self) -> bool:
        """In the first frame everything is new, though nothing has happened."""
        return self._frame > 1

    def get(self, unit_id: int) -> Unit | None:
        return self.own.get(unit_id) or self.enemies.get(unit_id) or self.neutrals.get(unit_id)

    def own_points(self) -> set[Point]:
        xs, ys = self.table.x[self.own.ids], self.table.y[self.own.ids]
        return {*zip(xs.tolist(), ys.tolist(), strict=True)}

    def unfinished(self) -> list[Unit]:
        if "unfinished" not in self.derived:
            ids = self.own.ids
            self.derived["unfinished"] = self.own.at(ids[~self.table.finished[ids]])
        return self.derived["unfinished"]

    def carriers(self, ids: Ids) -> list[Unit]:
        """Those of some own units that have passengers."""
        ids = ids[self.table.forms.map(_may_carry, self.table.form[ids])]
        loads = map(len, map(attrgetter("passengers"), self.table.raws[ids]))
        return self.own.at(ids[np.fromiter(loads, bool)])

    def forget_derived(self) -> None:
        self.derived.clear()
        self.derived_from_sites.clear()

    def update(self, observed: raw_pb2.ObservationRaw, loop: int, in_sight: InSight) -> None:
        self._frame += 1
        self.derived_from_frame.clear()
        self.newcomers, self.completed, self.lost, self.effect_units = [], [], [], []
        self.obstacles_changed = False
        table, raws = self.table, observed.units[:]
        ids = np.fromiter(map(self._by_listing.get, map(_listing, raws), repeat(0)), np.intp)
        raws = objects(raws)
        table.listed_in[ids] = self._frame
        unfinished = self.unfinished()
        changed = raws[ids == 0].tolist()
        has_figures = (ids > 0) & ~table.snapshot[ids]
        ids = ids[has_figures]
        table.raws[ids] = raws[has_figures]
        if changed and (others := self._take_in_changes(changed)):
            ids = np.append(ids, others)
        for id_ in read_figures(table, ids, loop, in_sight):
            if id_ in self.own:
                self._note_change(self.own[id_])

        if self.has_history:
            self.completed += [unit for unit in (*unfinished, *self.newcomers) if unit.is_entity]
        dead = [self.by_tag[tag] for tag in observed.event.dead_units if tag in self.by_tag]
        dead.sort(key=lambda unit: unit.id)
        for unit in dead:
            unit.reported_dead = unit.listed_in != self._frame
        self.killed = [
            u for u in dict.fromkeys(dead) if u.reported_dead and u.listed_as[2] == raw_pb2.Enemy
        ]
        self._account_for_own(loop)
        for unit in self.neutrals.at(self._unlisted(self.neutrals)):
            self._forget(unit, self.neutrals)
        self._account_for_enemies(dead, in_sight)
        for unit in dead:
            if not self.get(unit.id):
                self.by_tag.pop(unit.tag, None)
                unit.raw = _GONE

    def _take_in_changes(self, raws: list[raw_pb2.Unit]) -> list[int]:
        """For the units that are new, back or listed otherwise. Returns those that have figures."""
        by_tag, ids = self.by_tag, []
        # The game lists units in no fixed order, and neither ids nor our own lists may follow it.
        known = sorted(
            (r for r in raws if r.tag in by_tag), key=lambda r: (by_tag[r.tag].id, r.tag)
        )
        strangers = [raw for raw in raws if raw.tag not in by_tag]
        strangers.sort(key=lambda raw: (raw.alliance, raw.pos.x, raw.pos.y, raw.tag))
        for raw in (*known, *strangers):
            if unit := by_tag.get(raw.tag) or self._identify(raw):
                self._reclassify(unit, raw)
                if not unit.snapshot:
                    unit.raw = raw
                    ids.append(unit.id)
        return ids

    def _note_change(self, unit: Unit) -> None:
        if unit.id not in self.enemies:
            self.derived.clear()
            if unit.id not in self.own or "building" in unit.type.traits:
                self.derived_from_sites.clear()

    def _unlisted(self, side: Units) -> Ids:
        return side.ids[self.table.listed_in[side.ids] != self._frame]

    def _lose_sight_of(self, unit: Unit) -> None:
        self._by_listing.pop(unit.listed_as, None)
        unit.visible, unit.raw = False, _copy(unit.raw)

    def _forget(self, unit: Unit, side: Units) -> None:
        self._note_change(unit)
        self._lose_sight_of(unit)
        side.discard(unit)
        unit.forget_orders()
        self.obstacles_changed |= side is self.neutrals and _is_obstacle(unit)
        unit.snapshot = False

    def _account_for_enemies(self, dead: list[Unit], in_sight: InSight) -> None:
        """One that is out of sight is remembered, until its place is seen empty."""
        if not (self.enemies and len(ids := self._unlisted(self.enemies))):
            return
        gone = self.table.snapshot[ids] | in_sight(ids)
        for unit in self.enemies.at(ids[self.table.listed_in[ids] == self._frame - 1]):
            self._lose_sight_of(unit)
        for unit in (*self.enemies.at(ids[gone]), *(u for u in dead if u.reported_dead)):
            if unit.id in self.enemies:
                self._forget(unit, self.enemies)

    def _identify(self, raw: raw_pb2.Unit) -> Unit | None:
        """Finds or makes the unit that an unknown tag stands for."""
        if not raw.tag or raw.is_blip or raw.display_type == raw_pb2.Placeholder:
            return None
        unit_type = self._catalog.unit_type(raw.unit_type)
        if "effect" in unit_type.traits:
            self.effect_units.append(raw)
            return None
        point = (raw.pos.x, raw.pos.y)
        # Snapshots have tags of their own, so what stands still is known by its place.
        unit = self._by_place.get((point, raw.alliance))
        if not (
            unit
            and unit.point == point
            and unit.listed_in != self._frame
            and not unit.reported_dead
            and unit.type.footprint == unit_type.footprint
        ):
            unit = Unit(self.table, next(self.ids), unit_type, raw)
            if raw.alliance == raw_pb2.Self:
                self.newcomers.append(unit)
        self.by_tag[raw.tag] = unit
        return unit

    def _reclassify(self, unit: Unit, raw: raw_pb2.Unit) -> None:
        """Takes in what seldom changes: a unit's tag, display, side and type."""
        self._by_listing.pop(unit.listed_as, None)
        before, unit.listed_as = unit.listed_as, _listing(raw)
        self._by_listing[unit.listed_as], unit.listed_in = unit.id, self._frame
        tag, display, alliance, type_id = unit.listed_as
        side = self._sides.get(alliance, self.neutrals)
        if unit.id not in side:  # new, back after all, or under a new owner
            if before:
                self._note_change(unit)
            for other in (self.own, self.enemies, self.neutrals):
                other.discard(unit)
            side.add(unit)
            unit.forget_orders()
            self._note_change(unit)
            self.obstacles_changed |= side is self.neutrals and _is_obstacle(unit)
        elif before[3] != type_id or unit.absorbed_by:
            self._note_change(unit)
        if tag != unit.tag and (unit.snapshot or side is self.neutrals):
            self.by_tag.pop(unit.tag, None)
        unit.tag, unit.reported_dead = tag, False
        unit.x, unit.y = raw.pos.x, raw.pos.y
        unit.visible = unit.in_view = display == raw_pb2.Visible
        unit.snapshot = display == raw_pb2.Snapshot
        unit_type = self._catalog.unit_type(type_id)
        if side is self.own:
            unit.presence, unit.absorbed_by = Presence.PRESENT, None
            unit.hallucination = raw.is_hallucination
            if "cocoon" in unit_type.traits:
                unit.become(unit.type, shell=unit_type)
            else:
                has_morphed = unit_type.atom != unit.type.atom and "addon" not in unit_type.traits
                if unit.finished and has_morphed:
                    self.completed.append(unit)
                    unit.morphed_from = unit.type
                unit.become(unit_type)
        else:
            unit.become(unit_type)
            if unit_type.footprint or "mineralField" in unit_type.traits or unit.snapshot:
                self._by_place[unit.point, alliance] = unit
        unit.holds_resources = side is self.neutrals or "requiresGeyser" in unit_type.traits
        unit.walks_in_fog = side is self.enemies and not unit_type.footprint
        if unit.snapshot:
            unit.raw = _copy(unit.raw)  # a snapshot tells less than the last sight did

    def _account_for_own(self, loop: int) -> None:
        """Decides what has become of each own unit that the game has left out."""
        if not (absent := self.own.at(self._unlisted(self.own))):
            return
        listed = self.own.ids[self.table.listed_in[self.own.ids] == self._frame]
        carriers = {p.tag: unit for unit in self.carriers(listed) for p in unit.raw.passengers}
        for unit in absent:
            if unit.presence is Presence.PRESENT:
                self._lose_sight_of(unit)
                unit.presence = self._why_absent(unit)
            if carrier := carriers.get(unit.tag):
                unit.presence, unit.seen_at, unit.reported_dead = Presence.CARRIED, loop, False
                unit.x, unit.y = carrier.point
            elif unit.presence is Presence.CARRIED:
                unit.presence = Presence.MISSING
            if unit.absorbed_by and unit.absorbed_by.id in self.own:
                unit.seen_at = loop
            if _is_gone(unit, loop):
                self._forget(unit, self.own)
                if not self._is_used_up(unit):
                    self.lost.append(unit)

    def _is_used_up(self, gone: Unit) -> bool:
        """By what it has become. An egg is reported dead whether it hatches or is killed."""
        if gone.shell:
            return any(new.finished and gone.distance_to(new.point) < 4 for new in self.newcomers)
        return gone.absorbed_by is not None

    def _why_absent(self, unit: Unit) -> Presence:
        if unit.source in self.own and unit.orders and unit.orders[0].ability.atom == "gather":
            return Presence.IN_GAS
        abilities = (self._catalog.tree.abilities[link] for link in unit.type.abilities)
        can_become = {ability.makes for ability in abilities if ability.consumes}
        for newcomer in self.newcomers:
            near = unit.distance_to(newcomer.point) < newcomer.raw.radius + 3
            original = newcomer.type.form_of or newcomer.type.name
            if near and not newcomer.finished and original in can_become:
                unit.absorbed_by = newcomer
                self._note_change(unit)
                return Presence.ABSORBED
        return Presence.MISSING


def _may_carry(form: UnitType) -> bool:
    return not form.cargo_size


def _is_obstacle(neutral: Unit) -> bool:
    return not neutral.type.traits.isdisjoint(("mineralField", "geyser", "building"))


def _is_gone(absent: Unit, loop: int) -> bool:
    away = loop - absent.seen_at
    if absent.reported_dead:
        # Entering a gas building may be reported as a death.
        return absent.presence is not Presence.IN_GAS or away > GAS_LIMIT
    hatched = absent.shell is not None
    used_up = absent.absorbed_by is not None and absent.absorbed_by.finished
    return hatched or used_up or away > MISSING_LIMIT


def _copy(raw: raw_pb2.Unit) -> raw_pb2.Unit:
    """A kept part of an observation would keep all of it in memory."""
    return raw_pb2.Unit.FromString(raw.SerializeToString())
