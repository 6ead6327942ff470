"""The ledger's quick part: plain orders to go to a point, which stay rows of the table.

Most commands of a game are these. One becomes a Command only once something else happens to it.
"""

from collections.abc import Callable
from typing import Any

from .commands import LATENCY, Command, same_walks
from .table import NOBODY, Array, Codes, Ids, Table
from .units import Order, Unit, orders_of

NONE, PENDING, UNDERWAY = range(3)  # the stages of a walk
OriginOf = Callable[[int, Order], Any]  # gives a Command's origin for a unit's id and its order


class WalkLedger:
    def __init__(self, table: Table) -> None:
        self._table, self._origins = table, Codes[OriginOf]()

    def add(self, ids: Ids, orders: Array, loop: int, origin_of: OriginOf) -> None:
        table = self._table
        table.walk[ids], table.before_walk[ids] = orders, table.shown[ids]
        table.walk_loop[ids], table.walk_origin[ids] = loop, self._origins.code(origin_of)
        table.walk_stage[ids] = PENDING
        table.order[ids], table.source[ids] = orders, NOBODY

    def displaced(self, ids: Ids, orders: Array) -> Ids:
        """Those that are on another kind of walk, for which the game may yet report an error."""
        table = self._table
        differs = table.walk["ability"][ids] != orders["ability"]
        return ids[differs & (table.walk_stage[ids] == UNDERWAY)]

    def settle(self, ids: Ids, loop: int) -> Ids:
        """Returns the units whose walks need a closer look."""
        table = self._table
        if not len(ids := ids[table.walk_stage[ids] == PENDING]):
            return ids
        walks = table.walk[ids]
        has_shown = same_walks(table, walks, table.shown[ids])
        table.walk_stage[ids[has_shown]] = UNDERWAY
        is_held = ~has_shown & (loop - table.walk_loop[ids] <= LATENCY)
        is_held &= ~table.has_order_list(ids)
        table.order[ids[is_held]], table.source[ids[is_held]] = walks[is_held], NOBODY
        return ids[~(has_shown | is_held)]

    def take(self, unit: Unit) -> tuple[int, Command] | None:
        """Removes a unit's walk, and gives it with its stage."""
        table, id_ = self._table, unit.id
        if not (stage := table.walk_stage.item(id_)):
            return None
        table.walk_stage[id_] = NONE
        (order,) = orders_of(table, table.walk.item(id_))
        return stage, Command(
            unit,
            order,
            ability_id=0,  # it has been sent
            origin=self._origins.items[table.walk_origin[id_]](id_, order),
            loop=table.walk_loop.item(id_),
            earlier_orders=orders_of(table, table.before_walk.item(id_)),
        )
