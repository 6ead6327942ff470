"""A game's whole state, and the changes to it that every rule shares."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...ontology.model import ADDON_OFFSET, UnitType
from ..data.arrays import (
    CLIMBS,
    CREEP_SPEED,
    FLIES,
    IS_GEYSER,
    IS_LANDED,
    IS_STRUCTURE,
    KINDS,
    SUPPLY,
    TYPES,
    VALUE,
    ability_id,
    having,
)
from ..data.rulebook import BUFFS, ECONOMY, NEUTRALS, unit_rule
from ..data.stats import stats_of
from ..terrain.ground import Ground, Lattice
from ..terrain.maps import Map, cells
from .creep_and_power import Creep
from .player import Player, Result
from .units import NEUTRAL, NEVER, Order, Task, Units, slots
from .vision import Vision, tag

ADDON = complex(*ADDON_OFFSET)
_BUNKER_RANGE = 1
_STRUCTURE_FACING = 1.25 * math.pi


@dataclass(eq=False)
class Effect:
    name: str
    owner: int
    centre: complex
    radius: float


class State:
    def __init__(self, terrain: Map, races: Sequence[str]) -> None:
        self.map = terrain
        self.lattice = Lattice(terrain)
        self.loop = 0
        self.turn = 0.0  # right angles by which a group that is made at once is turned
        self.units = Units()
        self.players = {id_: Player(id_, race) for id_, race in enumerate(races, 1)}
        self.visions = {id_: Vision(terrain, self.units, id_) for id_ in self.players}
        self.creep = Creep(terrain, self.units)
        self.effects: list[Effect] = []
        self.agenda: dict[int, list[Task]] = defaultdict(list)  # tasks of no unit, by loop
        self.slain: dict[int, int] = {}  # who dies at the end of this loop, and by which player
        self.gods: set[int] = set()  # players who use that cheat
        self.beaten: set[int] = set()
        self.razed = False  # a building has been destroyed other than by a debug command
        # Sight and the choice of targets are renewed every few loops, or at once if these are set.
        self.vision_is_stale = self.targets_are_stale = self.power_is_stale = True
        self._ground: Ground | None = None
        self._climbing: Ground | None = None
        self._known_grounds: dict[int, tuple[int, Ground]] = {}

    @property
    def ground(self) -> Ground:
        if self._ground is None:
            self._ground = Ground(self.map, self.lattice, self._structures(self.units.alive))
        return self._ground

    @property
    def climbers_ground(self) -> Ground:
        """The ground for units that cross cliffs."""
        if self._climbing is None or self._climbing.structures is not self.ground.structures:
            terrain = self.map.for_climbers
            lattice = self._climbing.lattice if self._climbing else Lattice(terrain)
            self._climbing = Ground(terrain, lattice, self.ground.structures)
        return self._climbing

    def known_ground(self, player: int) -> Ground:
        """The ground as a player believes it to be."""
        vision = self.visions[player]
        version, ground = self._known_grounds.get(player, (0, None))
        if ground is None or version != vision.version:
            known = self._structures(vision.seen)
            known += [(TYPES[looks.kind], looks.position) for looks in vision.snapshots.values()]
            if ground is None or set(ground.structures) != set(known):
                ground = Ground(self.map, self.lattice, known)
            self._known_grounds[player] = vision.version, ground
        return ground

    def owner(self, slot: int) -> Player:
        return self.players[self.units.owner.item(slot)]

    def supply(self, player: Player) -> tuple[float, float]:
        """The supply used, and the cap."""
        units = self.units
        own = (units.of(player.id) & ~units.absorbed & ~units.illusory).nonzero()[0]
        used = SUPPLY[units.kind[own]].sum() + player.supply_in_training
        return used, min(units.provides[own] @ (units.work_left[own] == 0), ECONOMY.supply_limit)

    def run(self, task: Task) -> None:
        """Run a task that belongs to no unit, such as a spell in flight, until it sleeps."""
        if (sleep := next(task, None)) is not None:
            self.agenda[self.loop + max(1, sleep)].append(task)

    def spawn(self, name: str, owner: int, point: complex, *, work: int = 0) -> int:
        """Add a unit, which is unfinished if it has `work` left."""
        units, kind = self.units, KINDS[name]
        unit, slot = TYPES[kind], units.add()
        units.kind[slot], units.owner[slot], units.alive[slot] = kind, owner, True
        units.position[slot] = point if IS_LANDED[kind] else self.standing_room(slot, point)
        self.refit(slot)
        share = ECONOMY.initial_health if work else 1
        units.health[slot] *= share
        units.shield[slot], units.energy[slot] = unit.shields * share, unit.start_energy
        units.work_left[slot], units.work_total[slot] = work, work or 1
        if lifetime := unit_rule(unit).lifetime:
            units.expires_at[slot] = self.loop + lifetime
        units.deposit[slot] = slot
        if name in NEUTRALS:
            units.contents[slot] = NEUTRALS[name].contents
        if "requiresGeyser" in unit.traits:
            units.deposit[slot] = units.nearest(units.having(IS_GEYSER), point, within=0)
        if "addon" in unit.traits:
            parents = units.of(owner) & having("Barracks", "Factory", "Starport")[units.kind]
            if parent := units.nearest(parents, point - ADDON, within=0):
                units.addon[parent] = slot
        units.halt(slot)
        if owner != NEUTRAL and not work:
            self.count_as_made(slot)
        if IS_LANDED[kind]:
            units.facing[slot] = _STRUCTURE_FACING
            self._reshape_ground()
        if name == "Carrier":
            for _ in range(ECONOMY.interceptors // 2):
                self.add_interceptor(slot)
        self.vision_is_stale = True
        return slot

    def add_interceptor(self, carrier: int) -> None:
        units = self.units
        slot = self.spawn("Interceptor", units.owner.item(carrier), units.at(carrier))
        units.parent[slot] = units.carrier[slot] = carrier
        units.halt(slot)

    def teleport(self, slot: int, point: complex) -> None:
        self.units.position[slot] = self.standing_room(slot, point)
        self.units.steer_at[slot] = self.loop

    def standing_room(self, slot: int, point: complex) -> complex:
        """The nearest point at which a unit can be."""
        point = self.map.inside(point)
        return point if FLIES[self.units.kind[slot]] else self.ground.free_spot(point)

    def morph(self, slot: int, name: str) -> None:
        units, before = self.units, self.units.type(slot)
        share = units.health[slot] / units.health_max[slot]
        units.kind[slot] = kind = KINDS[name]
        self.refit(slot)
        units.health[slot] = share * units.health_max[slot]
        if not before.energy:
            units.energy[slot] = TYPES[kind].start_energy
        if before.footprint or IS_LANDED[kind]:
            self._reshape_ground()
        elif "flies" in before.traits:
            units.position[slot] = self.standing_room(slot, units.at(slot))
        self.vision_is_stale = self.power_is_stale = True

    def refit(self, slot: int) -> None:
        """Work out a unit's stats again after a change of kind, upgrades or buffs."""
        units, kind = self.units, self.units.kind.item(slot)
        player = self.players.get(units.owner.item(slot))
        upgrades = player.upgrades if player else frozenset[str]()
        stats = units.stats[slot] = stats_of(kind, upgrades, frozenset(units.buffs.get(slot, ())))
        units.health[slot] += stats.health - units.health_max[slot]
        units.health_max[slot], units.radius[slot] = stats.health, TYPES[kind].radius
        at = units.at(slot)
        on_creep = self.creep.grid[int(at.imag), int(at.real)]
        units.base_speed[slot] = stats.speed
        units.speed[slot] = stats.speed * (CREEP_SPEED[kind] if on_creep else 1)
        units.regeneration[slot], units.energy_rate[slot] = stats.regeneration, stats.energy
        units.extra_range[slot], units.blinded[slot] = stats.range, stats.blinded
        if (bunker := units.type(units.carrier[slot])).atom == "bunker":
            units.extra_range[slot] += _BUNKER_RANGE + bunker.radius - units.radius[slot]
        units.revealed[slot], units.illusory[slot] = stats.revealed, stats.illusory
        units.provides[slot], units.creep[slot] = stats.provides, stats.creep
        units.cloaked[slot], units.disarmed[slot] = stats.cloaked, stats.disarmed

    def grant(self, player: Player, upgrade: str) -> None:
        player.upgrades |= {upgrade}
        for slot in slots(self.units.of(player.id)):
            self.refit(slot)

    def add_buff(self, slot: int, name: str) -> None:
        buffs, loops = self.units.buffs.setdefault(slot, {}), BUFFS[name].loops
        is_new = name not in buffs
        buffs[name] = self.loop + loops if loops else NEVER
        if is_new:
            self._rebuff(slot, name)

    def end_buff(self, slot: int, name: str) -> None:
        buffs = self.units.buffs[slot]
        del buffs[name]
        if not buffs:
            del self.units.buffs[slot]
        self._rebuff(slot, name)

    def remove(self, slot: int) -> None:
        """A unit dies, and with it whatever is inside it or depends on it."""
        units = self.units
        if not units.alive[slot]:
            return
        for player in self.players.values():
            is_own = units.owner[slot] == player.id
            if is_own or (self.visions[player.id].sees(slot) and not units.hidden[slot]):
                player.news.observation.raw_data.event.dead_units.append(tag(slot))
        self.clear_orders(slot)
        units.halt(slot)
        units.alive[slot], units.stance[slot] = False, 0
        units.buffs.pop(slot, None)
        is_nydus = having("nydusNetwork", "nydusWorm")
        if is_nydus[units.kind[slot]]:
            others = units.finished(units.owner[slot]) & is_nydus[units.kind]
            if other := units.nearest(others, units.at(slot)):
                units.carrier[units.carrier == slot] = other
        bound = (units.parent == slot) & ~having("larva", "egg")[units.kind]
        for other in slots(units.alive & ((units.carrier == slot) | bound)):
            self.remove(other)
        if IS_STRUCTURE[units.kind[slot]]:
            units.addon[units.addon == slot] = 0
            if units.work_left[addon := units.addon.item(slot)]:
                self.remove(addon)  # nobody else can finish it
            self._ground = None
            self.vision_is_stale = True
        self.power_is_stale = True

    def count_as_made(self, slot: int) -> None:
        self.add_to_score(self.owner(slot), "total_value", slot)
        self.power_is_stale = True

    def add_to_score(self, player: Player, heading: str, slot: int) -> None:
        kind = self.units.kind[slot]
        group = "structures" if IS_STRUCTURE[kind] else "units"
        player.score[f"{heading}_{group}"] += VALUE.item(kind)

    def add_order(self, slot: int, order: Order) -> None:
        self.owner(slot).pay(order.paid)
        self.units.orders[slot].append(order)
        if slot not in self.units.tasks:
            self.units.wake_at[slot] = self.loop

    def drop_order(self, slot: int, index: int) -> None:
        """End an order, done or not, and give back what it still holds."""
        order, player = self.units.orders[slot].pop(index), self.owner(slot)
        player.refund(order.paid)
        if order.started is not None:
            player.supply_in_training -= order.paid.supply
        if index == 0:
            self.units.halt(slot)
            self.units.wake_at[slot] = self.loop

    def clear_orders(self, slot: int, keep: int = 0) -> None:
        for index in reversed(range(keep, len(self.units.orders[slot]))):
            self.drop_order(slot, index)

    def report_failure(self, slot: int, order: Order, result: Result.ValueType) -> None:
        self.owner(slot).report_failure(tag(slot), ability_id(order.ability.link), result)

    def _rebuff(self, slot: int, name: str) -> None:
        self.refit(slot)
        if BUFFS[name].pace != 1 and slot not in self.units.tasks:
            self.units.wake_at[slot] = self.loop
        self.vision_is_stale |= BUFFS[name].cloaks

    def _structures(self, mask: np.ndarray) -> list[tuple[UnitType, complex]]:
        units = self.units
        found = mask.nonzero()[0]
        found = found[IS_LANDED[units.kind[found]]]
        types = [TYPES[kind] for kind in units.kind[found].tolist()]
        return list(zip(types, units.position[found].tolist(), strict=True))

    def _reshape_ground(self) -> None:
        """Move units out from under a structure that has just appeared."""
        self._ground = None
        self.power_is_stale = True
        units = self.units
        walkers = units.having(~IS_LANDED & ~FLIES) & (units.carrier == 0)
        walkers &= self.map.pathable[cells(units.position)] | ~CLIMBS[units.kind]
        if walkers.any():
            for slot in slots(walkers & ~self.ground.walkable[cells(units.position)]):
                units.position[slot] = self.ground.free_spot(units.at(slot))
