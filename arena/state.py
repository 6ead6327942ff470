"""A game's whole state, and the changes to it that every rule shares."""

import math
from collections.abc import Sequence

import numpy as np

from ..ontology.model import ADDON_OFFSET, UnitType
from .ground import Ground, Lattice
from .maps import Map, cells
from .player import Player, Result
from .rules import (
    BUFF_NAMES,
    BUILD_LOOPS,
    ECONOMY,
    IS_GEYSER,
    IS_STRUCTURE,
    KINDS,
    PROVIDES,
    RESOURCES,
    SPEED,
    SUPPLY,
    TYPES,
    UPGRADES,
    VALUE,
    ability_id,
)
from .units import NEUTRAL, Order, Units, slots
from .vision import Vision, tag

ADDON = complex(*ADDON_OFFSET)
_STRUCTURE_FACING = 1.25 * math.pi


class State:
    def __init__(self, terrain: Map, races: Sequence[str]) -> None:
        self.map = terrain
        self.lattice = Lattice(terrain)
        self.loop = 0
        self.units = Units()
        self.players = {id_: Player(id_, race) for id_, race in enumerate(races, 1)}
        self.visions = {id_: Vision(terrain, self.units, id_) for id_ in self.players}
        # Sight and the choice of targets are renewed every few loops, or at once if these are set.
        self.vision_is_stale = True
        self.targets_are_stale = True
        self._ground: Ground | None = None
        self._known_grounds: dict[int, Ground] = {}

    @property
    def ground(self) -> Ground:
        if self._ground is None:
            standing = self._structures(self.units.alive)
            self._ground = Ground(self.map, self.lattice, standing)
        return self._ground

    def known_ground(self, player: int) -> Ground:
        """The ground as a player believes it to be."""
        vision = self.visions[player]
        known = self._structures(vision.seen) + [
            (TYPES[kind], self.units.at(slot)) for slot, (kind, _) in vision.snapshots.items()
        ]
        ground = self._known_grounds.get(player)
        if ground is None or set(ground.structures) != set(known):
            ground = self._known_grounds[player] = Ground(self.map, self.lattice, known)
        return ground

    def owner(self, slot: int) -> Player:
        return self.players[self.units.owner.item(slot)]

    def supply(self, player: Player) -> tuple[float, float]:
        """The supply used, and the cap."""
        units = self.units
        kinds = units.kind[units.of(player.id) & (units.work_left == 0)]
        used = SUPPLY[kinds].sum() + player.supply_in_training
        return used, min(PROVIDES[kinds].sum(), ECONOMY.supply_limit)

    def spawn(self, name: str, owner: int, point: complex, *, finished: bool = True) -> int:
        units, kind = self.units, KINDS[name]
        unit, slot = TYPES[kind], units.add()
        units.kind[slot], units.owner[slot] = kind, owner
        units.position[slot] = point if IS_STRUCTURE[kind] else self.ground.free_spot(point)
        units.radius[slot], units.speed[slot] = unit.radius, SPEED[kind]
        units.health_max[slot] = unit.health
        units.health[slot] = unit.health * (1 if finished else ECONOMY.initial_health)
        units.work_left[slot] = 0 if finished else BUILD_LOOPS[kind]
        units.deposit[slot] = slot
        if name in RESOURCES:
            units.contents[slot] = RESOURCES[name].contents
        if "requiresGeyser" in unit.traits:
            units.deposit[slot] = units.nearest(IS_GEYSER[units.kind], point, within=0)
        if "addon" in unit.traits and (parent := units.nearest(units.of(owner), point - ADDON, 0)):
            units.addon[parent] = slot
        units.alive[slot] = True
        units.halt(slot)
        if owner != NEUTRAL:
            for upgrade in self.players[owner].upgrades:
                self.apply_upgrade(upgrade, slot)
            if finished:
                self.count_as_made(slot)
        if IS_STRUCTURE[kind]:
            units.facing[slot] = _STRUCTURE_FACING
            self._reshape_ground()
        self.vision_is_stale = True
        return slot

    def morph(self, slot: int, name: str) -> None:
        self.units.kind[slot] = KINDS[name]
        self._reshape_ground()
        self.vision_is_stale = True

    def remove(self, slot: int) -> None:
        units = self.units
        for player in self.players.values():
            if self.visions[player.id].sees(slot):
                player.news.observation.raw_data.event.dead_units.append(tag(slot))
        self.clear_orders(slot)
        units.alive[slot] = False
        units.addon[units.addon == slot] = 0
        if units.work_left[addon := units.addon.item(slot)]:
            self.remove(addon)  # nobody else can finish it
        if IS_STRUCTURE[units.kind[slot]]:
            self._ground = None
        self.vision_is_stale = self.targets_are_stale = True

    def count_as_made(self, slot: int) -> None:
        self.add_to_score(self.owner(slot), "total_value", slot)

    def add_to_score(self, player: Player, heading: str, slot: int) -> None:
        kind = self.units.kind[slot]
        group = "structures" if IS_STRUCTURE[kind] else "units"
        player.score[f"{heading}_{group}"] += VALUE.item(kind)

    def apply_upgrade(self, name: str, slot: int) -> None:
        units, effect = self.units, UPGRADES[name]
        if units.type(slot).name in effect.units:
            units.health[slot] += effect.health
            units.health_max[slot] += effect.health
            units.attack_level[slot] += effect.attack
            units.armor_level[slot] += effect.armor
            if effect.inflicts:
                units.inflicts[slot] = BUFF_NAMES.index(effect.inflicts)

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

    def clear_orders(self, slot: int, keep: int = 0) -> None:
        for index in reversed(range(keep, len(self.units.orders[slot]))):
            self.drop_order(slot, index)

    def report_failure(self, slot: int, order: Order, result: Result.ValueType) -> None:
        self.owner(slot).report_failure(tag(slot), ability_id(order.ability.link), result)

    def _structures(self, mask: np.ndarray) -> list[tuple[UnitType, complex]]:
        units = self.units
        found = (mask & IS_STRUCTURE[units.kind]).nonzero()[0]
        types = [TYPES[kind] for kind in units.kind[found].tolist()]
        return list(zip(types, units.position[found].tolist(), strict=True))

    def _reshape_ground(self) -> None:
        """Move units out from under a structure that has just appeared."""
        self._ground = None
        units = self.units
        mobile = units.alive & (units.speed > 0)
        if mobile.any():
            for slot in slots(mobile & ~self.ground.walkable[cells(units.position)]):
                units.position[slot] = self.ground.free_spot(units.at(slot))
