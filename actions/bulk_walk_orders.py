"""Checks plain orders to go to a cell, and makes their commands, for many units at once.

Whatever is not plain is left to commands.py, which would do the same with those that are.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from s2clientprotocol import sc2api_pb2

from ..ontology.model import Ability, UnitType
from ..proto.terms import ACTIONS, ActionTerm
from ..world.commands import same_walks
from ..world.table import NOBODY, ORDER, Array, Ids
from ..world.units import Order
from ..world.world import World
from .capabilities import Capabilities

WALKS = {action.name: action for action in (ACTIONS[f] for f in ("move", "attack_move", "patrol"))}


class Walks(NamedTuple):
    ids: Ids
    orders: Array

    def part(self, rows: slice | Array) -> "Walks":
        return Walks(self.ids[rows], self.orders[rows])


def action_of(walk: Order) -> ActionTerm:
    return ActionTerm(WALKS[walk.ability.atom], tuple(map(int, walk.point or ())))


class WalkChecker:
    def __init__(self, world: World, capabilities: Capabilities) -> None:
        self._world, self._capabilities = world, capabilities
        self._revision = -1
        self._abilities: dict[int, Callable[[UnitType], int]] = {}  # by an action's number

    def check(self, ids: Ids, numbers: Array, xs: Array, ys: Array) -> tuple[Walks, Array, Array]:
        """Also says which actions are repeats, and which are new walks.

        An id is that of an own unit, or 0 for any other entity: row 0 is blank, so it never walks.
        """
        world, table = self._world, self._world.table
        orders = np.zeros(len(ids), ORDER)
        orders["goal"], orders["target"] = xs + 1j * ys + (0.5 + 0.5j), NOBODY
        for number in {*numbers.tolist()} & self._ability_tables().keys():
            rows = numbers == number
            orders["ability"][rows] = table.forms.map(
                self._abilities[number], table.form[ids[rows]]
            )
        on_map = (xs >= 0) & (xs < world.terrain.width) & (ys >= 0) & (ys < world.terrain.height)
        is_plain = (orders["ability"] > 0) & on_map & table.visible[ids] & ~table.in_shell[ids]
        if len({*ids.tolist()}) < len(ids):  # a unit's later actions depend on its earlier ones
            is_plain &= np.bincount(ids)[ids] == 1
        is_repeat = (
            is_plain & same_walks(table, orders, table.order[ids]) & ~table.has_order_list(ids)
        )
        if (is_new := is_plain & ~is_repeat).any():
            is_new &= ~world.ledger.is_busy(ids)
        return Walks(ids, orders), is_repeat, is_new

    def add_commands(self, request: sc2api_pb2.RequestAction, walks: Walks) -> None:
        """Fills in the bytes of a message, which is seven times as quick as setting its fields."""
        table, goals = self._world.table, walks.orders["goal"]
        actions = np.tile(_BLANK, (len(goals), 1))
        actions[:, _ABILITY] = _varints(
            table.abilities.map(self._id_of, walks.orders["ability"]), 5
        )
        actions[:, _TAG] = _varints(table.tag[walks.ids], 10)
        actions[:, _X] = goals.real.astype("<f4")[:, None].view(np.uint8)
        actions[:, _Y] = goals.imag.astype("<f4")[:, None].view(np.uint8)
        request.MergeFromString(actions.tobytes())

    def _ability_tables(self) -> dict[int, Callable[[UnitType], int]]:
        """New functions after a correction, since the table keeps what each has given."""
        if self._revision != len(self._capabilities.revisions):
            self._revision = len(self._capabilities.revisions)
            self._abilities = {a.number: partial(self._code, verb) for verb, a in WALKS.items()}
        return self._abilities

    def _code(self, verb: str, form: UnitType) -> int:
        option = self._capabilities.options(form).get((verb, "")) if form.speed else None
        return self._world.table.abilities.code(option.ability) if option and option.is_free else 0

    def _id_of(self, ability: Ability) -> int:
        return self._world.catalog.ability_id(ability.link) or 0


def _varints(values: Array, width: int) -> Array:
    """Protobuf reads a number that is written with more bytes than it needs."""
    groups = values.astype(np.uint64)[:, None] >> np.arange(0, 7 * width, 7, dtype=np.uint64)
    return groups.astype(np.uint8) & 127 | np.array([128] * (width - 1) + [0], np.uint8)


def _blank_walk() -> tuple[Array, slice, slice, slice, slice]:
    """A request for one walk with values that fill their fields, and where each of those stands."""
    request, ability, tag, x, y = sc2api_pb2.RequestAction(), 2**31 - 1, 2**64 - 1, 0.1, 0.7
    command = request.actions.add().action_raw.unit_command
    command.ability_id, command.unit_tags[:] = ability, [tag]
    command.target_world_space_pos.x, command.target_world_space_pos.y = x, y
    blank = request.SerializeToString()

    def place(value: Array) -> slice:
        start = blank.index(value.tobytes())
        return slice(start, start + value.nbytes)

    numbers = _varints(np.array([ability]), 5), _varints(np.array([tag]), 10)
    point = np.array(x, "<f4"), np.array(y, "<f4")
    return np.frombuffer(blank, np.uint8), *map(place, (*numbers, *point))  # pyright: ignore[reportReturnType]


_BLANK, _ABILITY, _TAG, _X, _Y = _blank_walk()
