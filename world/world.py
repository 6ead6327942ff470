"""One player's view of the game, brought up to date with each observation."""

from collections.abc import Callable
from functools import cached_property, wraps
from math import ceil
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray
from s2clientprotocol import common_pb2, error_pb2, raw_pb2, sc2api_pb2

from ..ontology.model import LOOPS_PER_SECOND, Cost, UnitType, Upgrade
from .catalog import Catalog, race_atom
from .command_ledger import Ledger
from .commands import Failure
from .orders import OrderReader
from .table import Array, Ids, Selection
from .terrain.bases import BASE_RADIUS, resource_cells
from .terrain.grid_operations import Mask, decode
from .terrain.paths import Paths
from .terrain.terrain import Terrain
from .unit_roster import Roster
from .units import MISSING, Order, Point, Unit, Units, is_hatched

T = TypeVar("T")

VISIBLE = 2  # in the visibility image
LARVA_RANGE = 6  # how far larvae stray from their hatchery's centre
ROUTE_LOOPS = 5 * LOOPS_PER_SECOND


class Route(NamedTuple):
    goal: tuple[int, int]
    until: float  # a loop


def _kept_in(store: str) -> Callable[[Callable[..., T]], Callable[..., T]]:
    """Keeps what a function of the world gives, until the roster empties that store."""

    def keep(derive: Callable[..., T]) -> Callable[..., T]:
        @wraps(derive)
        def kept(world: "World", *arguments: object) -> T:
            derived, key = getattr(world.roster, store), (derive, arguments)
            if key not in derived:
                derived[key] = derive(world, *arguments)
            return derived[key]

        return kept

    return keep


changes_with_units, changes_with_sites = _kept_in("derived"), _kept_in("derived_from_sites")
changes_each_frame = _kept_in("derived_from_frame")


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
        self.table, self.own, self.enemies = self.roster.table, self.roster.own, self.roster.enemies
        self.orders = OrderReader(self.catalog, self.roster)
        self.ledger = Ledger(self.roster)
        self.upgrades: list[Upgrade] = []
        self.routes: dict[int, Route] = {}  # by the unit that has asked for one
        self.player_id = first.observation.player_common.player_id
        self.won: bool | None = None
        size = game_info.start_raw.map_size
        self.last_sight = np.full((size.y, size.x), -1, np.int32)  # the loop, for each cell
        # At loop 0 the pathing grid lacks what has not been seen, so it is stale from the start.
        self.grid_is_stale = False
        self._creep_data: bytes | None = None
        self.update(first)
        self.terrain = Terrain(
            game_info.start_raw, self._start(), self.resources(), self.buildings()
        )

    def update(self, response: sc2api_pb2.ResponseObservation) -> list[Failure]:
        """Takes in a new frame, and returns the commands that it shows to have failed."""
        self.observation = response.observation
        self.chat = sorted(response.chat[:], key=lambda line: line.player_id)
        self.loop = self.observation.game_loop
        self.routes = {id_: route for id_, route in self.routes.items() if route.until > self.loop}
        raw_data = self.observation.raw_data
        if (creep := raw_data.map_state.creep.data) != self._creep_data:
            self.creep: Mask = self._layer(raw_data.map_state.creep) > 0
            self._creep_data = creep
        self.sight: Mask = self._layer(raw_data.map_state.visibility) == VISIBLE
        np.putmask(self.last_sight, self.sight, self.loop)
        known = self.catalog.upgrades
        upgrades = [known[id_] for id_ in sorted(raw_data.player.upgrade_ids[:]) if id_ in known]
        if upgrades != self.upgrades:
            self.upgrades = upgrades
            self.roster.forget_derived()
        self.roster.update(raw_data, self.loop, self.in_sight)
        self.grid_is_stale |= self.roster.obstacles_changed
        self.supply_used = self._supply_used()
        self.orders.update()
        self._link_addons()
        self._link_larvae()
        errors = [
            (unit, self.catalog.ability(error.ability_id).atom, error_name(error.result))
            for error in response.action_errors[:]
            if (unit := self.roster.by_tag.get(error.unit_tag))
        ]
        errors.sort(key=lambda error: (error[0].id, *error[1:]))
        return self.ledger.settle(self.loop, self.orders.started, errors)

    def renew_grid(self, start_raw: raw_pb2.StartRaw) -> None:
        self.terrain.renew(start_raw, self.resources(), self.buildings(), self.rocks())
        self.grid_is_stale = False
        self.__dict__.pop("paths", None)
        self.roster.forget_derived()

    def select(self, ids: Ids) -> Selection:
        return Selection(self.table, ids)

    def order_lists(self) -> list[tuple[Unit, tuple[Order, ...]]]:
        """The own units that have several orders, or one that makes something."""
        return [(self.own[id_], orders) for id_, orders in self.table.order_lists.items()]

    @cached_property
    def paths(self) -> Paths:
        open_ground = self.terrain.walkable.copy()
        for resource in self.resources():
            open_ground[resource_cells(resource)] = False
        return Paths(open_ground)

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
            player.food_cap - self.supply_used - ceil(held.supply),
        )

    def _supply_used(self) -> int:
        """The game's rules round an odd zergling up, and its API rounds it down."""
        presences = self.table.presence[self.own_of(_takes_half_a_supply).ids].tolist()
        halves = len(presences) - presences.count(MISSING)
        return self.observation.player_common.food_used + halves % 2

    @property
    def supply_cap(self) -> int:
        return self.observation.player_common.food_cap

    @changes_with_units
    def own_of(self, suits: Callable[[UnitType], bool]) -> Units:
        """The own units whose type suits."""
        ids = self.own.ids
        return self.own.only(ids[self.table.forms.map(suits, self.table.form[ids])])

    @changes_with_units
    def entities(self) -> Units:
        """The own units that an agent can be attached to."""
        ids = self.own_of(is_hatched).ids
        return self.own.only(ids[self.table.finished[ids]])

    @changes_with_sites
    def resources(self, *traits: str) -> list[Unit]:
        wanted = set(traits or ("mineralField", "geyser"))
        return [u for u in self.roster.neutrals.values() if not wanted.isdisjoint(u.type.traits)]

    @changes_with_sites
    def rocks(self) -> list[Unit]:
        """And the other neutral structures, for which the game gives no footprint either."""
        neutrals = self.roster.neutrals.values()
        return [u for u in neutrals if "building" in u.type.traits and not u.type.footprint]

    @changes_with_sites
    def town_halls(self) -> list[Unit]:
        """The finished, landed ones, oldest first."""
        return [
            unit
            for unit in self.own.values()
            if "townHall" in unit.type.traits and unit.finished and unit.type.footprint
        ]

    def buildings(self) -> list[Unit]:
        """All that is known to cover a square, geysers included."""
        forms, form = self.table.forms, self.table.form
        sides = (self.own, self.enemies, self.roster.neutrals)
        return [u for s in sides for u in s.at(s.ids[forms.map(_has_footprint, form[s.ids])])]

    def in_sight(self, ids: Ids) -> Array:
        height, width = self.sight.shape
        xs, ys = self.table.x[ids].astype(np.intp), self.table.y[ids].astype(np.intp)
        return (xs < width) & (ys < height) & self.sight.take(ys * width + xs, mode="clip")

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

        def nearby(unit: Unit) -> int:
            return sum(unit.distance_to(place) <= BASE_RADIUS for place in places)

        halls = [unit for unit in self.own.values() if "townHall" in unit.type.traits]
        size = self.game_info.start_raw.map_size
        start = max(halls or self.own.values(), key=nearby, default=None)
        return start.point if start else (size.x / 2, size.y / 2)

    def _link_addons(self) -> None:
        for building in self.own_of(may_have_addon).values():
            addon = self.roster.by_tag.get(building.raw.add_on_tag)
            addon = addon if addon and addon.id in self.own else None
            if addon is not building.addon:
                building.addon = addon
                self.roster.derived.clear()

    def _link_larvae(self) -> None:
        hatcheries = [hall for hall in self.town_halls() if has_larvae(hall.type)]
        for hatchery in hatcheries:
            hatchery.larvae = []
        larvae = (u for u in self.own_of(_is_larva).values() if u.visible and not u.shell)
        for larva in larvae if hatcheries else ():
            nearest = min(hatcheries, key=lambda hatchery: hatchery.distance_to(larva.point))
            if nearest.distance_to(larva.point) <= LARVA_RANGE:
                nearest.larvae.append(larva)


def error_name(result: error_pb2.ActionResult.ValueType) -> str:
    return error_pb2.ActionResult.Name(result)


def has_larvae(form: UnitType) -> bool:
    return "townHall" in form.traits and form.race == "zerg"


def _has_footprint(form: UnitType) -> bool:
    return form.footprint > 0


def _is_larva(form: UnitType) -> bool:
    return form.atom == "larva"


def may_have_addon(form: UnitType) -> bool:
    return "building" in form.traits and form.race == "terran" and form.footprint != 2


def _takes_half_a_supply(form: UnitType) -> bool:
    return form.supply % 1 > 0
