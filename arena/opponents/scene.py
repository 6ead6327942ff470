"""What a computer player sees at one moment, sorted for use, and the commands that it gives."""

import cmath
import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np
from s2clientprotocol import error_pb2

from ...ontology.model import LOOPS_PER_SECOND, Ability, UnitType
from ..data.arrays import ABILITIES, IS_FIELD, IS_GEYSER, ability_id, by_kind, verbs
from ..data.rulebook import ECONOMY, TREE
from ..observation.view import ENEMY, HIDDEN, OWN, SNAPSHOT
from .controls import Controls

MINUTE = 60 * LOOPS_PER_SECOND
_GENERIC = {"attack": ability_id("GeneralAttack/0"), "move": ability_id("GeneralMove/0")}
_CREWS = {"Bunker": ("Marine", 3), "Carrier": ("Interceptor", 8)}  # who shoots for it


def _firepower(unit: UnitType) -> float:
    """Damage a second, which counts for more from afar."""
    if unit.name in _CREWS:
        name, count = _CREWS[unit.name]
        return count * _firepower(TREE.units[name])
    rates = (
        (w.damage + max(w.bonus.values(), default=0) / 2)
        * w.attacks
        / w.cooldown
        * (1 + w.range / 7)
        for w in unit.weapons
    )
    return max(rates, default=0)


def _reach(unit: UnitType, spared: str) -> float:
    armed = TREE.units["Marine"] if unit.name == "Bunker" else unit
    return max((w.range for w in armed.weapons if w.targets != spared), default=0)


@dataclass(frozen=True, slots=True)
class Kind:
    """What is asked of a unit type in every round of thinking."""

    type: UnitType
    name: str
    group: str | None
    flies: bool
    ground_range: float  # 0 if it cannot hit there
    air_range: float
    volley: float  # its damage


def _kind(unit: UnitType) -> Kind:
    ranges = _reach(unit, spared="air"), _reach(unit, spared="ground")
    volley = max((weapon.damage * weapon.attacks for weapon in unit.weapons), default=0)
    return Kind(unit, unit.name, unit.group, "flies" in unit.traits, *ranges, volley)


_KINDS = by_kind(_kind)
KINDS_BY_NAME: dict[str, Kind] = {kind.name: kind for kind in _KINDS}
_ABILITIES = np.array(ABILITIES)
_MIGHT = by_kind(lambda unit: _firepower(unit) * (1 + unit.armor / 6))
_FULL_LIFE = by_kind(lambda unit: unit.health + unit.shields)


@dataclass(slots=True, eq=False)
class Unit:
    """A row of a view."""

    kind: Kind
    ability: Ability  # of its first order
    life: float  # health and shield
    strength: float  # by Lanchester's square law, so that those of a group add up
    is_ready: bool
    slot: int  # from here on, as in the view
    position: complex
    display: int
    progress: float
    energy: float
    buffed: bool
    cooldown: float
    powered: bool
    addon: int
    assigned: int
    ideal: int
    orders: int
    target: int
    point: complex

    @property
    def is_static_defence(self) -> bool:
        return self.kind.group == "building" and self.kind.ground_range > 0

    def range_against(self, other: "Unit") -> float:
        return self.kind.air_range if other.kind.flies else self.kind.ground_range


_COPIED = [field.name for field in fields(Unit)][5:]


def _units(rows: np.ndarray) -> list[Unit]:
    if not len(rows):
        return []
    kinds, is_ready = rows["kind"], (rows["progress"] == 1) | (rows["display"] == HIDDEN)
    life = rows["health"] + rows["shield"]
    life = np.where(life > 0, life, _FULL_LIFE[kinds])  # fog and cloak hide it
    strength = np.sqrt(_MIGHT[kinds] * life) * is_ready
    columns = [_KINDS[kinds], _ABILITIES[rows["ability"]], life, strength, is_ready]
    columns += [rows[name] for name in _COPIED]
    return list(map(Unit, *[column.tolist() for column in columns]))


class Scene:
    """It lasts for one round of thinking."""

    def __init__(self, controls: Controls) -> None:
        self.controls, self.view = controls, controls.view()
        self.minute = self.view.loop / MINUTE
        self.busy: set[int] = set()  # the slots of those that have their task for this round
        self.sites: list[complex] = []  # of the buildings that it has ordered in this round
        self.own: dict[str, list[Unit]] = defaultdict(list)  # by name
        self.groups: dict[str | None, list[Unit]] = defaultdict(list)
        rows = self.view.units
        for unit in _units(rows.compress(rows["alliance"] == OWN)):
            self.own[unit.kind.name].append(unit)
            self.groups[unit.kind.group].append(unit)
        self.buildings, self.workers = self.groups["building"], self.groups["worker"]
        self.halls = [b for b in self.buildings if b.is_ready and "townHall" in b.kind.type.traits]
        self.troops = [
            unit for unit in self.groups["army"] if unit.kind.type.atom not in ("queen", "overlord")
        ]
        others = _units(rows.compress(rows["alliance"] == ENEMY))
        self.cloaked = [unit for unit in others if unit.display == HIDDEN]
        self.enemies = [unit for unit in others if unit.display != HIDDEN and unit.kind.group]
        self.enemy_buildings = [unit for unit in self.enemies if unit.kind.group == "building"]
        self.enemy_units = [
            unit
            for unit in self.enemies
            if unit.kind.group != "building" and unit.display != SNAPSHOT
        ]

    @cached_property
    def resources(self) -> list[Unit]:
        """All of the map's."""
        rows = self.view.units
        return _units(rows.compress((IS_FIELD | IS_GEYSER)[rows["kind"]]))

    @cached_property
    def fields(self) -> list[Unit]:
        """Those of its own bases or, when they have run out, any."""
        return self._at_bases(IS_FIELD) or [
            r for r in self.resources if "minerals" in r.kind.type.traits
        ]

    @cached_property
    def geysers(self) -> list[Unit]:
        """Those of its own bases."""
        return self._at_bases(IS_GEYSER)

    def _at_bases(self, kinds: np.ndarray) -> list[Unit]:
        rows = self.view.units
        is_near = distance_to(self.halls, rows["position"]) <= ECONOMY.base_radius
        return _units(rows.compress(is_near & kinds[rows["kind"]]))

    def destination(self, unit: Unit) -> complex:
        """Where its first order leads."""
        if not cmath.isnan(unit.point):
            return unit.point
        rows = self.view.units
        found = rows["position"][rows["slot"] == unit.target]
        return found.item(0) if len(found) else unit.position

    def command(
        self,
        ability: Ability | int,
        units: Sequence[Unit],
        target: Unit | complex | None = None,
        queue: bool = False,
    ) -> bool:
        """Whether the game has accepted it."""
        id_ = ability if isinstance(ability, int) else ability_id(ability.link)
        slot, point = (target.slot, None) if isinstance(target, Unit) else (0, target)
        slots = [unit.slot for unit in units]
        self.busy.update(slots)
        result = self.controls.command(id_, slots, slot, point, queue)
        return result == error_pb2.ActionResult.Success

    def order(self, verb: str, units: Sequence[Unit], target: Unit | complex) -> None:
        """Command those that are not at it already."""
        self.busy.update(unit.slot for unit in units)
        if isinstance(target, Unit):
            news = [u for u in units if u.ability.atom != verb or u.target != target.slot]
        else:
            # From afar, a slightly different point makes no difference yet.
            news = [
                u
                for u in units
                if u.ability.atom != verb
                or not abs(u.point - target) < 1 + abs(u.position - target) / 4
            ]
        if news:
            self.command(_GENERIC.get(verb) or verbs(news[0].kind.type)[verb], news, target)

    def free(self, units: Iterable[Unit]) -> list[Unit]:
        return [unit for unit in units if unit.slot not in self.busy]


def nearest(units: Iterable[Unit], point: complex) -> Unit:
    return min(units, key=lambda unit: abs(unit.position - point))


def within(units: Iterable[Unit], point: complex, radius: float) -> list[Unit]:
    return [unit for unit in units if abs(unit.position - point) < radius]


def positions(units: Iterable[Unit]) -> np.ndarray:
    return np.array([unit.position for unit in units], complex)


def distance_to(others: Sequence[Unit] | np.ndarray, points: np.ndarray) -> np.ndarray:
    """From each point to the nearest of the others."""
    places = others if isinstance(others, np.ndarray) else positions(others)
    return abs(places[:, None] - points).min(axis=0, initial=math.inf)


def towards(start: complex, end: complex, distance: float) -> complex:
    return start + cmath.rect(distance, cmath.phase(end - start))


def strength_of(units: Iterable[Unit]) -> float:
    return sum(unit.strength for unit in units)


def supply_of(units: Iterable[Unit]) -> float:
    return sum(unit.kind.type.supply for unit in units)
