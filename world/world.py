"""One player's view of the game, brought up to date with each observation."""

import math
from collections import Counter
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from s2clientprotocol import common_pb2, error_pb2, raw_pb2, sc2api_pb2

from ..ontology.model import Ability, Cost
from .catalog import Catalog, race_atom
from .ledger import Failure, Ledger
from .roster import Roster
from .terrain.bases import BASE_RADIUS, resource_cells
from .terrain.grids import Mask, decode
from .terrain.paths import Paths
from .terrain.terrain import Terrain
from .units import HARVESTING, NOBODY, PRODUCTION, Order, Point, Presence, Unit

VISIBLE = 2  # in the visibility image
LARVA_RANGE = 6  # how far larvae stray from their hatchery's centre


class World:
    def __init__(
        self,
        data: sc2api_pb2.ResponseData,
        game_info: sc2api_pb2.ResponseGameInfo,
        first: sc2api_pb2.ResponseObservation,
        first_id: int = 1,
    ) -> None:
        self.catalog = Catalog(data)
        self.game_info = game_info
        self.roster = Roster(self.catalog, first_id)
        self.own, self.enemies = self.roster.own, self.roster.enemies
        self.ledger = Ledger()
        self.player_id = first.observation.player_common.player_id
        self.won: bool | None = None
        size = game_info.start_raw.map_size
        self.last_sight = np.full((size.y, size.x), -1, np.int32)  # the loop, for each cell
        # At loop 0 the pathing grid lacks what has not been seen, so it is stale from the start.
        self.grid_is_stale = False
        self.update(first)
        self.terrain = Terrain(
            game_info.start_raw, self._start(), self.resources(), self._buildings()
        )

    def update(self, response: sc2api_pb2.ResponseObservation) -> list[Failure]:
        """Takes in a new frame, and returns the commands that it shows to have failed."""
        self.observation = response.observation
        self.chat = sorted(response.chat, key=lambda line: line.player_id)
        self.loop = self.observation.game_loop
        raw_data = self.observation.raw_data
        self._visibility = raw_data.map_state.visibility.data
        self._width = raw_data.map_state.visibility.size.x
        for name in ("creep", "supply_used"):
            self.__dict__.pop(name, None)
        np.putmask(self.last_sight, self.sight(), self.loop)
        self.upgrades = [
            self.catalog.upgrades[id_]
            for id_ in sorted(raw_data.player.upgrade_ids)
            if id_ in self.catalog.upgrades
        ]
        self.roster.update(raw_data, self.loop, self.in_sight)
        self.grid_is_stale |= self.roster.obstacles_changed
        started = self._read_orders()
        self._link_attendants()
        errors = [
            (unit, self.catalog.ability(error.ability_id).atom, error_name(error.result))
            for error in response.action_errors
            if (unit := self.roster.by_tag.get(error.unit_tag))
        ]
        errors.sort(key=lambda error: (error[0].id, *error[1:]))
        return self.ledger.settle(self.loop, self.roster, started, errors)

    def renew_grid(self, start_raw: raw_pb2.StartRaw) -> None:
        self.terrain.renew(start_raw, self.resources(), self._buildings(), self.rocks())
        self.grid_is_stale = False
        self.__dict__.pop("paths", None)

    @cached_property
    def paths(self) -> Paths:
        open_ground = self.terrain.walkable.copy()
        for resource in self.resources():
            open_ground[resource_cells(resource)] = False
        return Paths(open_ground)

    def in_sight(self, x: float, y: float) -> bool:
        cell = int(y) * self._width + int(x)
        return 0 <= cell < len(self._visibility) and self._visibility[cell] == VISIBLE

    def sight(self) -> Mask:
        return self._layer(self.observation.raw_data.map_state.visibility) == VISIBLE

    @cached_property
    def creep(self) -> Mask:
        return self._layer(self.observation.raw_data.map_state.creep) > 0

    @cached_property
    def race(self) -> str:
        player = next(p for p in self.game_info.player_info if p.player_id == self.player_id)
        return race_atom(player.race_actual or player.race_requested)

    @property
    def funds(self) -> Cost:
        """The minerals, gas and supply that no accepted order has a claim on."""
        player, held = self.observation.player_common, self.ledger.held
        return Cost(
            max(0, player.minerals - held.minerals),
            max(0, player.vespene - held.gas),
            player.food_cap - self.supply_used - math.ceil(held.supply),
        )

    @cached_property
    def supply_used(self) -> int:
        """The game's rules round an odd zergling up, and its API rounds it down."""
        halves = sum(
            1
            for unit in self.own.values()
            if unit.type.supply % 1 and unit.presence is not Presence.MISSING
        )
        return self.observation.player_common.food_used + halves % 2

    @property
    def supply_cap(self) -> int:
        return self.observation.player_common.food_cap

    def known_units(self) -> list[Unit]:
        return [*self.own.values(), *self.enemies.values(), *self.roster.neutrals.values()]

    def resources(self, *traits: str) -> list[Unit]:
        wanted = set(traits or ("mineralField", "geyser"))
        return [u for u in self.roster.neutrals.values() if not wanted.isdisjoint(u.type.traits)]

    def rocks(self) -> list[Unit]:
        """And the other neutral structures, for which the game gives no footprint either."""
        neutrals = self.roster.neutrals.values()
        return [u for u in neutrals if "building" in u.type.traits and not u.type.footprint]

    def town_halls(self) -> list[Unit]:
        """The finished, landed ones, oldest first."""
        return [
            unit
            for unit in self.own.values()
            if "townHall" in unit.type.traits and unit.finished and unit.type.footprint
        ]

    def _buildings(self) -> list[Unit]:
        return [unit for unit in self.known_units() if unit.type.footprint]

    def _layer(self, image: common_pb2.ImageData) -> NDArray[np.uint8]:
        """An image of the frame at the size of the map, which it need not have."""
        height, width = self.last_sight.shape
        cells = decode(image)[:height, :width]
        if cells.shape == (height, width):
            return cells
        return np.pad(cells, ((0, height - len(cells)), (0, width - cells.shape[1])))

    def _start(self) -> Point:
        """The game does not say where this player started."""
        places = [resource.point for resource in self.resources()]

        def rank(unit: Unit) -> tuple[bool, int]:
            nearby = sum(unit.distance_to(place) <= BASE_RADIUS for place in places)
            return ("townHall" in unit.type.traits, nearby)

        size = self.game_info.start_raw.map_size
        return max(self.own.values(), key=rank).point if self.own else (size.x / 2, size.y / 2)

    def _read_orders(self) -> Counter[tuple[Unit, str]]:
        """Also counts the production orders that are new, by unit and product."""
        started: Counter[tuple[Unit, str]] = Counter()
        self.begun: list[tuple[Unit, Ability]] = []  # what producers have begun work on
        for unit in self.own.values():
            if unit.presence is Presence.PRESENT:
                before, shown = unit.shown_orders, ()
                for raw in unit.raw.orders:
                    shown += (self._order(raw),)
                unit.shown_orders = shown
                if shown and shown[-1].ability.atom in PRODUCTION:
                    for product in {order.ability.makes for order in shown}:
                        # Work left only ever shrinks, unless an order was added.
                        added = _work_left(shown, product) - _work_left(before, product)
                        started[unit, product] = max(0, math.ceil(added - 1e-3))
                    self._note_begun(unit, before, shown)
            elif unit.presence is not Presence.IN_GAS:
                unit.shown_orders = ()
            unit.orders = unit.shown_orders
            if unit.source != NOBODY or (unit.orders and unit.orders[0].ability.atom in HARVESTING):
                unit.note_source()
        return started

    def _note_begun(self, unit: Unit, before: tuple[Order, ...], now: tuple[Order, ...]) -> None:
        """Only the orders at the head of a queue are worked on."""
        before, now = before[: unit.lines], now[: unit.lines]
        for ability in dict.fromkeys(order.ability for order in now if self.roster.has_history):
            if _work_left(now, ability.makes) > _work_left(before, ability.makes) + 1e-3:
                self.begun.append((unit, ability))

    def _order(self, raw: raw_pb2.UnitOrder) -> Order:
        ability = self.catalog.ability(raw.ability_id)
        if tag := raw.target_unit_tag:
            target = self.roster.by_tag.get(tag)
            site = target.point if target and ability.atom == "build" else None
            return Order(ability, target.id if target else NOBODY, site, raw.progress)
        point = raw.target_world_space_pos
        x, y = point.x, point.y
        return Order(ability, NOBODY, (x, y) if x or y else None, raw.progress)

    def _link_attendants(self) -> None:
        """Gives each building its add-on or its larvae."""
        hatcheries, larvae = [], []
        for unit in self.own.values():
            if "building" in unit.type.traits:
                addon = self.roster.by_tag.get(unit.raw.add_on_tag)
                unit.addon = addon if addon and addon.id in self.own else None
                if unit.finished and "hatchery" in self.catalog.kinds(unit.type):
                    unit.larvae = []
                    hatcheries.append(unit)
            elif unit.type.atom == "larva" and unit.visible and not unit.shell:
                larvae.append(unit)
        for larva in larvae if hatcheries else ():
            nearest = min(hatcheries, key=lambda hatchery: hatchery.distance_to(larva.point))
            if nearest.distance_to(larva.point) <= LARVA_RANGE:
                nearest.larvae.append(larva)


def error_name(result: error_pb2.ActionResult.ValueType) -> str:
    return error_pb2.ActionResult.Name(result)


def _work_left(orders: tuple[Order, ...], product: str) -> float:
    return sum(1 - order.progress for order in orders if order.ability.makes == product)
