"""Reads the orders that the game shows, and notes what production has begun."""

import math
from collections import Counter
from itertools import compress
from operator import attrgetter, itemgetter, not_

import numpy as np
from s2clientprotocol import raw_pb2

from ..ontology.model import Ability
from .catalog import Catalog
from .table import NO_ORDER, NOBODY, ORDER, Array, Ids, read
from .unit_roster import Roster
from .units import HARVESTING, PRESENT, PRODUCTION, Order, Presence, Unit, needs_list

_NO_ORDER = np.array([NO_ORDER], ORDER)


def _harvests(ability: Ability) -> bool:
    return ability.atom in HARVESTING


def _gathers(ability: Ability) -> bool:
    return ability.atom == "gather"


class OrderReader:
    def __init__(self, catalog: Catalog, roster: Roster) -> None:
        self._catalog, self._roster, self._table = catalog, roster, roster.table
        self._codes: dict[int, int] = {}  # by the game's id of an ability
        # What is new in this frame.
        self.started: Counter[tuple[Unit, str]] = Counter()  # production orders, by product
        self.begun: list[tuple[Unit, Ability]] = []  # what producers have begun work on

    def update(self) -> None:
        table, own = self._table, self._roster.own
        self.started, self.begun = Counter(), []
        presence = table.presence[own.ids]
        present, away = own.ids[presence == PRESENT], own.ids[presence != PRESENT]
        shown, with_lists = self._first_orders(present)
        table.shown[present] = table.order[present] = shown
        before, table.order_lists = table.shown_lists, {}
        for unit in own.at(away):  # one in a gas building keeps the orders that it was seen with
            if unit.presence is not Presence.IN_GAS:
                unit.forget_shown_orders()
            unit.orders = unit.shown_orders
        for unit in own.at(with_lists):
            table.order_lists[unit.id] = orders = tuple(map(self._order, unit.raw.orders[:]))
            if orders[0].target != NOBODY and orders[0].point:  # a site, which its row lacks
                unit.orders = orders
                table.shown[unit.id] = table.order[unit.id]
            if orders[-1].ability.atom in PRODUCTION:
                self._note_production(unit, before.get(unit.id, ()), orders)
        table.shown_lists = dict(table.order_lists)
        self._note_sources(own.ids)

    def _first_orders(self, ids: Ids) -> tuple[Array, Ids]:
        """Also returns the units for which that is not enough."""
        table, lists = self._table, [*map(attrgetter("orders"), self._table.raws[ids])]
        counts = [*map(len, lists)]
        firsts = [*map(itemgetter(0), compress(lists, counts))]
        orders, counts = _NO_ORDER.repeat(len(ids)), np.array(counts, np.intp)
        rows, abilities = counts.nonzero()[0], [*map(attrgetter("ability_id"), firsts)]
        for id_ in {*abilities}.difference(self._codes):
            self._codes[id_] = table.abilities.code(self._catalog.ability(id_))
        orders["ability"][rows] = [*map(self._codes.get, abilities)]
        tags = [*map(attrgetter("target_unit_tag"), firsts)]
        at_unit, by_tag = np.array(tags, bool), self._roster.by_tag
        orders["target"][rows[at_unit]] = [
            unit.id if unit else NOBODY for unit in map(by_tag.get, filter(None, tags))
        ]
        points = [*map(attrgetter("target_world_space_pos"), compress(firsts, map(not_, tags)))]
        orders["goal"][rows[~at_unit]] = read("x", points) + 1j * read("y", points)
        return orders, ids[(counts > 1) | table.abilities.map(needs_list, orders["ability"])]

    def _order(self, raw: raw_pb2.UnitOrder) -> Order:
        ability = self._catalog.ability(raw.ability_id)
        if tag := raw.target_unit_tag:
            target = self._roster.by_tag.get(tag)
            site = target.point if target and ability.atom == "build" else None
            return Order(ability, target.id if target else NOBODY, site, raw.progress)
        point = raw.target_world_space_pos
        x, y = point.x, point.y
        return Order(ability, NOBODY, (x, y) if x or y else None, raw.progress)

    def _note_sources(self, ids: Ids) -> None:
        """Unit.note_source for all at once."""
        table = self._table
        abilities, targets = table.order["ability"][ids], table.order["target"][ids]
        table.source[ids[~table.abilities.map(_harvests, abilities)]] = NOBODY
        gathers = table.abilities.map(_gathers, abilities) & (targets != NOBODY)
        table.source[ids[gathers]] = targets[gathers]
        for id_, orders in table.order_lists.items():
            if _harvests(orders[0].ability):
                self._roster.own[id_].note_source()

    def _note_production(
        self, unit: Unit, before: tuple[Order, ...], now: tuple[Order, ...]
    ) -> None:
        if len(before) == len(now) and all(map(_has_gone_on, before, now)):
            return
        for product in {order.ability.makes for order in now}:
            # Work left only ever shrinks, unless an order was added.
            added = _work_left(now, product) - _work_left(before, product)
            self.started[unit, product] = max(0, math.ceil(added - 1e-3))
        before, now = before[: unit.lines], now[: unit.lines]  # the others wait
        for ability in dict.fromkeys(order.ability for order in now if self._roster.has_history):
            if _work_left(now, ability.makes) > _work_left(before, ability.makes) + 1e-3:
                self.begun.append((unit, ability))


def _has_gone_on(before: Order, now: Order) -> bool:
    return before.ability is now.ability and before.progress <= now.progress


def _work_left(orders: tuple[Order, ...], product: str) -> float:
    return sum(1 - order.progress for order in orders if order.ability.makes == product)
