"""Keeps track of which unit is which, while the game changes tags and leaves units out."""

from collections.abc import Callable, Iterator
from itertools import count

from s2clientprotocol import raw_pb2

from .catalog import Catalog
from .units import Point, Presence, Unit

MISSING_LIMIT = 112  # loops after which a missing own unit is taken to have died unreported
GAS_LIMIT = 48  # loops by which a worker is out of a gas building again; a stay takes 32

InSight = Callable[[float, float], bool]


class Roster:
    def __init__(self, catalog: Catalog, first_id: int) -> None:
        self._catalog = catalog
        self.ids: Iterator[int] = count(first_id)
        # By id, in the order that they appeared.
        self.own: dict[int, Unit] = {}
        self.enemies: dict[int, Unit] = {}
        self.neutrals: dict[int, Unit] = {}
        self.by_tag: dict[int, Unit] = {}  # keeps forgotten units, which may come back
        self.effect_units: list[raw_pb2.Unit] = []
        # What is new in this frame.
        self.newcomers: list[Unit] = []  # own units that were not listed before
        self.completed: list[Unit] = []  # own units that have been finished, or have morphed
        self.lost: list[Unit] = []
        self.killed: list[Unit] = []
        self.obstacles_changed = False  # a resource or a rock has come or gone
        self._by_place: dict[tuple[Point, int], Unit] = {}
        self._sides = {raw_pb2.Self: self.own, raw_pb2.Enemy: self.enemies}
        self._frame = 0

    @property
    def has_history(self) -> bool:
        """In the first frame everything is new, though nothing has happened."""
        return self._frame > 1

    def get(self, unit_id: int) -> Unit | None:
        return self.own.get(unit_id) or self.enemies.get(unit_id) or self.neutrals.get(unit_id)

    def update(self, observed: raw_pb2.ObservationRaw, loop: int, in_sight: InSight) -> None:
        self._frame += 1
        self.newcomers, self.completed, self.lost, self.effect_units = [], [], [], []
        unfinished = [unit for unit in self.own.values() if not unit.finished]
        self.obstacles_changed = False
        changed, strangers = [], []
        by_tag, frame = self.by_tag, self._frame
        for raw in observed.units:
            tag = raw.tag
            unit = by_tag.get(tag)
            if unit is None:
                strangers.append(raw)
                continue
            listed_as = (tag, raw.display_type, raw.alliance, raw.unit_type)
            if listed_as != unit.listed_as or unit.listed_in != frame - 1:
                changed.append(raw)
                continue
            unit.listed_in = frame
            if not unit.snapshot:  # most units are, and have nothing to read
                _read(unit, raw, loop, in_sight)
        # The game lists units in no fixed order, and neither ids nor our own lists may follow it.
        changed.sort(key=lambda raw: (by_tag[raw.tag].id, raw.tag))
        strangers.sort(key=lambda raw: (raw.alliance, raw.pos.x, raw.pos.y, raw.tag))
        for raw in (*changed, *strangers):
            if unit := by_tag.get(raw.tag) or self._identify(raw):
                self._reclassify(unit, raw)
                unit.listed_in = frame
                if not unit.snapshot:
                    _read(unit, raw, loop, in_sight)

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
        for unit in self._unlisted(self.neutrals):
            self._forget(unit, self.neutrals)
        for unit in self._unlisted(self.enemies):
            if unit.reported_dead or unit.snapshot or in_sight(unit.x, unit.y):
                self._forget(unit, self.enemies)
            elif unit.listed_in == self._frame - 1:
                unit.visible, unit.raw = False, _copy(unit.raw)
        for unit in dead:
            if not self.get(unit.id):
                self.by_tag.pop(unit.tag, None)

    def _unlisted(self, side: dict[int, Unit]) -> list[Unit]:
        return [unit for unit in side.values() if unit.listed_in != self._frame]

    def _forget(self, unit: Unit, side: dict[int, Unit]) -> None:
        del side[unit.id]
        self.obstacles_changed |= side is self.neutrals and _is_obstacle(unit)
        unit.visible = unit.snapshot = False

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
            unit = Unit(next(self.ids), raw.tag, unit_type, raw, *point)
            if raw.alliance == raw_pb2.Self:
                self.newcomers.append(unit)
        self.by_tag[raw.tag] = unit
        return unit

    def _reclassify(self, unit: Unit, raw: raw_pb2.Unit) -> None:
        """Takes in what seldom changes: a unit's tag, display, side and type."""
        unit.listed_as = tag, display, alliance, type_id = (
            raw.tag,
            raw.display_type,
            raw.alliance,
            raw.unit_type,
        )
        side = self._sides.get(alliance, self.neutrals)
        if unit.id not in side:  # new, back after all, or under a new owner
            for other in (self.own, self.enemies, self.neutrals):
                other.pop(unit.id, None)
            side[unit.id] = unit
            unit.orders = unit.shown_orders = ()
            self.obstacles_changed |= side is self.neutrals and _is_obstacle(unit)
        if tag != unit.tag and (unit.snapshot or side is self.neutrals):
            self.by_tag.pop(unit.tag, None)
        unit.tag, unit.reported_dead = tag, False
        unit.x, unit.y = raw.pos.x, raw.pos.y
        unit.visible, unit.snapshot = display == raw_pb2.Visible, display == raw_pb2.Snapshot
        unit_type = self._catalog.unit_type(type_id)
        if side is self.own:
            unit.presence, unit.absorbed_by = Presence.PRESENT, None
            unit.hallucination = raw.is_hallucination
            unit.shell = unit_type if "cocoon" in unit_type.traits else None
            if not unit.shell:
                if (
                    unit.finished
                    and unit_type.atom != unit.type.atom
                    and "addon" not in unit_type.traits
                ):
                    self.completed.append(unit)
                    unit.morphed_from = unit.type
                unit.type = unit_type
        else:
            unit.type = unit_type
            if unit_type.footprint or "mineralField" in unit_type.traits or unit.snapshot:
                self._by_place[unit.point, alliance] = unit
        unit.holds_resources = side is self.neutrals or "requiresGeyser" in unit_type.traits
        unit.walks_in_fog = side is self.enemies and not unit_type.footprint
        if unit.snapshot:
            unit.raw = _copy(unit.raw)  # a snapshot tells less than the last sight did

    def _account_for_own(self, loop: int) -> None:
        """Decides what has become of each own unit that the game has left out."""
        absent = self._unlisted(self.own)
        if not absent:
            return
        carriers = {
            passenger.tag: carrier
            for carrier in self.own.values()
            if carrier.listed_in == self._frame and len(carrier.raw.passengers)
            for passenger in carrier.raw.passengers
        }
        for unit in absent:
            if unit.presence is Presence.PRESENT:
                unit.visible, unit.raw = False, _copy(unit.raw)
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
                return Presence.ABSORBED
        return Presence.MISSING


def _read(unit: Unit, raw: raw_pb2.Unit, loop: int, in_sight: InSight) -> None:
    """Takes in what may change in any frame."""
    position = raw.pos
    unit.raw, unit.seen_at, unit.x, unit.y = raw, loop, position.x, position.y
    if unit.listed_as[1] != raw_pb2.Visible:
        return
    vitality = raw.health + raw.shield
    if vitality < unit.vitality:
        unit.hurt_at, unit.damage = loop, unit.vitality - vitality
    unit.vitality = vitality
    if not unit.finished:
        unit.finished = raw.build_progress >= 1
    if unit.holds_resources:
        unit.contents = raw.mineral_contents or raw.vespene_contents
    elif unit.walks_in_fog:
        # Version 4.10 marks an attacker on unseen high ground as visible.
        unit.visible = in_sight(unit.x, unit.y) or raw.is_flying
        unit.hallucination |= raw.is_hallucination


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
