"""Commands that have been accepted but do not show in the game yet.

The game takes a few loops to show a command. Until then the ledger holds its cost and shows its
order, so that nothing is bought or sent twice.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, fields
from itertools import chain
from typing import Any, NamedTuple

from ..ontology.model import FREE, Cost
from ..ontology.techtree import PURCHASES
from .roster import Roster
from .units import HARVESTING, NOBODY, PRODUCTION, Order, Point, Presence, Unit

LATENCY = 8  # loops within which any command shows, if it is going to
PATIENCE = 32  # loops after which one that must show, and has not, is a failure

# Verbs whose orders replace the present ones. Any other ability is over at once or is queued.
ERRANDS = frozenset(
    {"move", "patrol", "hold", "stop", "attack", "gather", "returnCargo", "repair", "build", "land"}
)
_MUST_SHOW = PURCHASES | {"gather"}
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
        return math.dist(point, other.point) < 0.4
    return target == other.target and point == other.point


class Ledger:
    def __init__(self) -> None:
        self._pending: dict[Unit, list[Command]] = {}
        self.purchases: list[Command] = []  # those of the pending commands that cost something
        self._underway: dict[Unit, dict[str, Command]] = {}  # shown, and able to fail yet; by verb
        self._builds: list[Command] = []  # shown, and not begun
        self.waiting: dict[Unit, list[Command]] = {}  # pending, but kept back by fair play

    @property
    def held(self) -> Cost:
        costs = [command.cost for command in self.purchases]
        return Cost(*(sum(getattr(cost, f.name) for cost in costs) for f in fields(Cost)))

    def pending(self, unit: Unit) -> Sequence[Command]:
        return self._pending.get(unit, ())

    def add(self, command: Command, loop: int) -> None:
        unit, verb = command.performer, command.order.ability.atom
        command.loop, command.earlier_orders = loop, unit.shown_orders
        for old in () if command.queued else self._pending.get(unit, ()):
            old.overtaken = True
        if verb not in ERRANDS:
            command.before = (unit.type.name, unit.raw.energy)
        elif not command.queued:
            for old in self._pending.pop(unit, ()):
                if old.order.ability.atom not in ERRANDS:
                    self._pending.setdefault(unit, []).append(old)
                elif old.cost is not FREE:
                    self.purchases.remove(old)
            if self._builds:
                self._builds = [build for build in self._builds if build.performer is not unit]
        self._hold(command)

    def keep_back(self, command: Command, loop: int) -> None:
        """Holds a command that is not sent yet, until it is withdrawn or its unit is gone."""
        command.loop = loop
        self.waiting.setdefault(command.performer, []).append(command)
        self._hold(command)

    def withdraw(self, command: Command) -> None:
        self.waiting[command.performer].remove(command)
        if not self.waiting[command.performer]:
            del self.waiting[command.performer]
        self.drop(command)

    def drop(self, command: Command) -> None:
        for commands in (self._pending.get(command.performer, []), self.purchases, self._builds):
            if command in commands:
                commands.remove(command)

    def repeats(self, unit: Unit, order: Order) -> bool:
        """Whether the unit is already doing this, or about to."""
        verb = order.ability.atom
        if verb == "gather" and unit.source == order.target:
            return unit.orders[-1].ability.atom in HARVESTING
        if verb in ERRANDS:
            return same_order(unit.orders[-1], order) if unit.orders else verb == "stop"
        pending = (command.order for command in self.pending(unit))
        return verb not in PURCHASES and any(same_order(o, order) for o in (*unit.orders, *pending))

    def energy_of(self, unit: Unit) -> float:
        energy = unit.raw.energy
        return energy and energy - sum(c.energy for c in self.pending(unit))

    def settle(
        self,
        loop: int,
        roster: Roster,
        started: Counter[tuple[Unit, str]],
        errors: list[tuple[Unit, str, str]],
    ) -> list[Failure]:
        """Compares the ledger with a new frame, and returns the commands that came to nothing.

        `started` counts each unit's new production orders by product. `errors` holds the game's
        late errors, as unit, verb and error.
        """
        own = roster.own
        kept_back = [command for commands in self.waiting.values() for command in commands]
        for command in kept_back:  # the game knows nothing of them
            self.drop(command)
        failures = [
            Failure(command, error)
            for unit, verb, error in errors
            if (command := self._blame(unit, verb))
        ]
        pending, self._pending, self.purchases = self._pending, {}, []
        unclaimed = list(roster.newcomers)
        for unit, commands in pending.items():
            for command in commands if unit.id in own else ():
                verb, age = command.order.ability.atom, loop - command.loop
                if not _has_shown(command, age, started, unclaimed):
                    is_missed = verb in _MUST_SHOW or _is_missed(command, roster)
                    if age <= (PATIENCE if is_missed else LATENCY) + command.duration:
                        self._hold(command)
                        continue
                    if is_missed:
                        failures.append(Failure(command, "", "noEffect"))
                        continue
                self._underway.setdefault(unit, {})[verb] = command
                if verb == "build":
                    self._builds.append(command)
        if len(self._underway) > len(own):
            self._underway = {unit: c for unit, c in self._underway.items() if unit.id in own}
        failures += self._abandoned_builds(own)
        for command in kept_back:
            if command.performer.id in own:
                self._hold(command)
            else:
                self.withdraw(command)
        return failures

    def _hold(self, command: Command) -> None:
        """Sets its cost aside, and shows its order."""
        unit, order = command.performer, command.order
        self._pending.setdefault(unit, []).append(command)
        if command.cost is not FREE:
            self.purchases.append(command)
        verb = order.ability.atom
        if verb in ERRANDS and not command.queued:
            unit.orders = () if verb == "stop" else (order,)
        elif verb in ERRANDS or verb in PRODUCTION:
            unit.orders = (*unit.orders, order)
            if partner := command.partner:
                partner.orders = (*partner.orders, order)
        if verb in HARVESTING or unit.source != NOBODY:
            unit.note_source()

    def _blame(self, unit: Unit, verb: str) -> Command | None:
        """The game links a late error to no request, so it goes to the likeliest command."""
        known = [*self._underway.get(unit, {}).values(), *self.pending(unit)]
        likeliest = [command for command in known if command.verb == verb] or known
        command = max(reversed(likeliest), key=lambda command: command.loop, default=None)
        if command:
            self.drop(command)
        return command

    def _abandoned_builds(self, own: dict[int, Unit]) -> list[Failure]:
        if not self._builds:
            return []
        begun = {unit.point for unit in own.values()}
        waiting = [b for b in self._builds if b.performer.id in own and b.order.point not in begun]
        self._builds = [
            b for b in waiting if any(same_order(o, b.order) for o in b.performer.orders)
        ]
        return [Failure(build, "", "noEffect") for build in waiting if build not in self._builds]


def _has_shown(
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


def _is_missed(command: Command, roster: Roster) -> bool:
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
