"""What a computer player remembers of its enemy, and what it concludes."""

import math
from typing import NamedTuple

from .scene import KINDS_BY_NAME, MINUTE, Scene, Unit, strength_of, within

_MEMORY, _FRESH = 2, 0.25  # minutes for which a unit counts, and for which its place does
_OPENING = 4.5  # minutes in which an attack is a rush
_LATEST_PROXY, _LATEST_RUSH = 3.3, 4.2  # the minutes by which they would have come
_LULL = 0.6  # minutes without an attacker after which one is over
_ONE_BASE_ARMY = 140  # the strength that one base adds in a minute
_RUSH_MARGIN = 150  # the strength by which it wants to exceed a rush
_SAFE_ARMY = 500  # the strength with which a rush is over
_TOO_EARLY = {"SpawningPool": 0.55, "RoachWarren": 2, "BanelingNest": 2}  # the minute it was begun
_PRODUCTION = ("barracks", "gateway")
# The enemy types that call for each answer of plans.toml.
_SIGNS = {
    "air": ("Stargate", "FleetBeacon", "Spire", "GreaterSpire", "FusionCore", "StarportTechLab"),
    "cloak": (
        "DarkShrine", "DarkTemplar", "Banshee", "StarportTechLab", "GhostAcademy", "Ghost",
        "Mothership", "WidowMine", "WidowMineBurrowed", "LurkerDenMP", "LurkerMP",
        "LurkerMPBurrowed", "RoachBurrowed",
    ),
    "raid": ("Reaper", "Hellion", "Adept"),
    "armor": ("RoachWarren", "Roach", "Stalker", "Marauder", "SiegeTank"),
}  # fmt: skip
_FLYERS = {name for name, kind in KINDS_BY_NAME.items() if kind.flies}
_SIGNS_OF = {
    name: [sign for sign, names in _SIGNS.items() if name in names]
    for names in _SIGNS.values()
    for name in names
}


class Sighting(NamedTuple):
    name: str
    position: complex
    strength: float
    minute: float


class Intelligence:
    def __init__(self, home: complex, starts: list[complex]) -> None:
        self._home, self._starts = home, starts
        self._sightings: dict[int, Sighting] = {}  # of troops, by slot
        self._last_minute = 0.0
        self._found_main, self._attacked = math.inf, -math.inf  # minutes
        self._has_early_tech = self._has_early_production = False
        self._signs: dict[str, bool] = {}  # those it has seen, and whether each still holds

    @property
    def signs(self) -> list[str]:
        """The names of the answers that are called for."""
        return [sign for sign, holds in self._signs.items() if holds]

    @property
    def is_rushed(self) -> bool:
        return self._signs.get("rush", False)

    @property
    def is_outmatched(self) -> bool:
        return self._signs.get("outmatched", False)

    @property
    def army(self) -> float:
        """The strength of the enemy's troops, but for queens, which stay at home."""
        return sum(seen.strength for seen in self._sightings.values() if seen.name != "Queen")

    def share(self, sign: str) -> float:
        """How much of the enemy's army calls for this answer."""
        names = _FLYERS if sign == "air" else _SIGNS.get(sign, ())
        part = sum(seen.strength for seen in self._sightings.values() if seen.name in names)
        return part and part / self.army

    def troops_near(self, point: complex, radius: float, minutes: float = _MEMORY) -> float:
        """The strength of those that were last seen there, not too long ago."""
        return sum(
            seen.strength
            for seen in self._sightings.values()
            if abs(seen.position - point) < radius and self._last_minute - seen.minute < minutes
        )

    def strength_near(self, scene: Scene, point: complex, radius: float) -> float:
        """Of the troops and the static defence there, also if they have just left its sight."""
        static = (b for b in within(scene.enemy_buildings, point, radius) if b.is_static_defence)
        return self.troops_near(point, radius, _FRESH) + strength_of(static)

    def proxies(self, scene: Scene) -> list[Unit]:
        """The enemy's buildings that are nearer to this player's start than to any other."""
        return [b for b in scene.enemy_buildings if self._is_on_our_side(b.position)]

    def update(self, scene: Scene) -> None:
        self._remember(scene)
        for enemy in (*scene.enemies, *scene.cloaked):
            kind = enemy.kind
            for sign in _SIGNS_OF.get(kind.name, ()):
                self._signs[sign] = True
            if kind.flies and (kind.ground_range or kind.group == "building"):
                self._signs["air"] = True
        if any(unit.strength for unit in scene.cloaked):
            self._signs["cloak"] = True
        self._signs["rush"] = self._fears_rush(scene)
        self._signs["outmatched"] = self._fears_army(scene)

    def _fears_army(self, scene: Scene) -> bool:
        """The one that it has seen, or the one that the enemy's buildings suggest."""
        types = [building.kind.type for building in scene.enemy_buildings]
        has_one_base = sum("townHall" in unit.traits for unit in types) == 1
        can_train = any(unit.atom in (*_PRODUCTION, "spawningPool") for unit in types)
        unseen = _ONE_BASE_ARMY * (min(scene.minute, 6) - 2)
        expected = max(self.army, unseen * (has_one_base and can_train))
        if strength_of(scene.troops) < expected + _RUSH_MARGIN * self.is_rushed:
            return True
        anti_air = (unit for unit in scene.groups["army"] if unit.kind.air_range)
        flyers = max(self.army * self.share("air"), unseen / 2)
        return "air" in self._signs and strength_of(anti_air) < flyers

    def _fears_rush(self, scene: Scene) -> bool:
        """From the first sign, until it has outgrown the rush or none has come."""
        ours = strength_of(scene.troops)
        is_too_late = scene.minute > _OPENING and not self.is_rushed
        if is_too_late or ours > max(_SAFE_ARMY, 1.3 * self.army):
            return False
        invaders = [u for u in scene.enemy_units if u.strength and self._is_on_our_side(u.position)]
        workers = sum(unit.kind.group == "worker" for unit in invaders)
        is_attacked = workers > 2 or (self.is_rushed and len(invaders) > workers)
        if is_attacked or self.proxies(scene) or self.army > 1.5 * ours + _RUSH_MARGIN:
            self._attacked = scene.minute
        return scene.minute < max(self._attacked + _LULL, self._rush_due(scene))

    def _remember(self, scene: Scene) -> None:
        sightings, minute = self._sightings, scene.minute
        for unit in scene.enemy_units:
            if unit.strength and unit.kind.group == "army":
                sightings[unit.slot] = Sighting(
                    unit.kind.name, unit.position, unit.strength, minute
                )
        for slot, seen in list(sightings.items()):
            # What vanishes from among our own units has died.
            vanished = seen.minute == self._last_minute != minute
            died = vanished and within((*scene.groups["army"], *scene.workers), seen.position, 7.5)
            if died or minute - seen.minute > _MEMORY:
                del sightings[slot]
        self._last_minute = minute

    def _is_on_our_side(self, point: complex) -> bool:
        return all(abs(point - self._home) < abs(point - start) for start in self._starts)

    def _rush_due(self, scene: Scene) -> float:
        """The minute by which the rush that their buildings give away would come, or 0 for none."""
        theirs = [(b.kind.type, b) for b in scene.enemy_buildings]
        for unit, building in theirs:
            begun = scene.minute - building.progress * unit.loops / MINUTE
            self._has_early_tech |= begun < _TOO_EARLY.get(unit.name, -math.inf)
        if self._has_early_tech:
            return _LATEST_RUSH
        halls = [b for unit, b in theirs if "townHall" in unit.traits]
        if len(halls) != 1 or halls[0].kind.type.race == "zerg":
            return 0
        self._found_main = min(self._found_main, scene.minute)
        production = sum(unit.atom in _PRODUCTION for unit, _ in theirs)
        self._has_early_production |= production > 2 and scene.minute < 2.3
        if self._has_early_production:
            return _LATEST_RUSH
        has_looked = scene.minute > self._found_main + 0.2
        return _LATEST_PROXY if has_looked and not production else 0
