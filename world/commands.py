"""An order on its way to the game, and how to tell whether it has arrived."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from ..ontology.model import FREE, Ability, Cost
from .table import NOBODY, Array, Table
from .unit_roster import Roster
from .units import HARVESTING, PRODUCTION, Order, Point, Presence, Unit

LATENCY = 8  # loops within which any command shows, if it is going to
PATIENCE = 32  # loops after which one that must show, and has not, is a failure

# Verbs whose orders replace the present ones. Any other ability is over at once or is queued.
ERRANDS = frozenset(
    {"move", "patrol", "hold", "stop", "attack", "gather", "returnCargo", "repair", "build", "land"}
)
_SAME_POINT = 0.4
_ARRIVED = 1.5  # cells from its goal at which a unit may have nothing left to do


@dataclass(slots=True, eq=False)
class Command:
    """An order for one unit, on its way to the game."""

    performer: Unit
    order: Order
    ability_id: int  # what to send, which need not be the ability that will show
    cost: Cost = FREE
    energy: int = 0
    queued: bool = False
    partner: Unit | None = None  # a second unit under the same command
    other_sites: Sequence[Point] = ()  # in case the game rejects the order's
    duration: float = 0  # loops until a change of mode shows
    origin: Any = None  # who asked for it, to be told if it fails
    loop: int = 0
    before: tuple[str, float] = ("", 0)  # the performer's form and energy
    earlier_orders: tuple[Order, ...] = ()  # and the orders that it showed
    overtaken: bool = False  # by a later command, so that it need never show

    @property
    def verb(self) -> str:
        return self.order.ability.atom


class Failure(NamedTuple):
    command: Command
    game_error: str  # empty if the game said nothing
    reason: str = "refusedByGame"


def same_order(one: Order, other: Order) -> bool:
    """Orders come back under other abilities of the same verb, and with rounded points."""
    ability, target, point, _ = one
    if ability.atom != other.ability.atom or ability.makes != other.ability.makes:
        return False
    if point and other.point:
        return math.dist(point, other.point) < _SAME_POINT
    return target == other.target and point == other.point


def same_walks(table: Table, walks: Array, others: Array) -> Array:
    """same_order for columns of orders, of which the first are walks."""
    verbs, other_verbs = (table.abilities.map(verb_of, each["ability"]) for each in (walks, others))
    return (verbs == other_verbs) & (np.abs(walks["goal"] - others["goal"]) < _SAME_POINT)


def verb_of(ability: Ability) -> str:
    return ability.atom


def has_shown(
    command: Command, age: int, started: Counter[tuple[Unit, str]], newcomers: list[Unit]
) -> bool:
    unit, order = command.performer, command.order
    verb, product = order.ability.atom, order.ability.makes
    if verb in ERRANDS:
        for shown in unit.shown_orders:
            # A loaded worker goes home first, and the game may send one to a free field nearby.
            sent_on = verb == "gather" and age > LATENCY and shown.ability.atom in HARVESTING
            if sent_on or same_order(shown, order):
                return True
    if verb in PRODUCTION:
        # With one client setting, another larva may obey in place of the one that was told.
        stand_ins = [key for key in +started if key[1] == product and unit.type.atom == "larva"]
        for key in [(unit, product), *stand_ins]:
            if started[key] > 0:
                started[key] -= 1
                return True
        return unit.type.name == product or unit.presence is Presence.ABSORBED
    if verb in ("build", "warpIn"):
        for newcomer in newcomers:
            if order.point and newcomer.distance_to(order.point) < 1 and not newcomer.finished:
                newcomers.remove(newcomer)
                return True
        return False
    form, energy = command.before
    return verb not in ERRANDS and (unit.type.name != form or unit.raw.energy < energy)


def is_missed(command: Command, roster: Roster) -> bool:
    """Whether a command that has not shown would have, had anything come of it."""
    unit, (ability, target_id, goal, _) = command.performer, command.order
    verb, shown = ability.atom, unit.shown_orders
    leaves_a_trace = verb in ERRANDS or command.energy or command.duration
    if command.overtaken or unit.presence is not Presence.PRESENT or not leaves_a_trace:
        return False
    if verb == "stop":  # an idle unit may take up its fight or its healing again
        goes_on = shown and any(same_order(shown[0], old) for old in command.earlier_orders)
        return bool(goes_on) and shown[0].ability.atom not in ("attack", "heal", "repair")
    # The game may move a goal, as to the edge of the map.
    alike = HARVESTING if verb in HARVESTING else (verb,)
    if any(order.ability.atom in alike and order not in command.earlier_orders for order in shown):
        return False
    margin = _ARRIVED + unit.raw.radius
    if target_id != NOBODY:
        target = roster.get(target_id)
        if not (target and (target.visible or target.snapshot)):
            return False
        goal, margin = target.point, margin + target.raw.radius
    elif goal and (obstacle := _standing_on(goal, roster)):  # its edge is as near as one gets
        goal, margin = obstacle.point, margin + math.sqrt(2) * obstacle.raw.radius
    has_arrived = verb in ERRANDS and goal and unit.distance_to(goal) <= margin
    return not (has_arrived or (verb == "attack" and unit.raw.weapon_cooldown > 0))


def _standing_on(point: Point, roster: Roster) -> Unit | None:
    units = chain(roster.own.values(), roster.enemies.values(), roster.neutrals.values())
    fixed = (unit for unit in units if not unit.type.speed)
    return next((unit for unit in fixed if unit.distance_to(point) < unit.raw.radius), None)
