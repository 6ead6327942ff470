"""Commands that have been accepted but do not show in the game yet.

The game takes a few loops to show a command. Until then the ledger holds its cost and shows its
order, so that nothing is bought or sent twice.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import fields

from ..ontology.model import FREE, Cost
from ..ontology.techtree import PURCHASES
from .commands import ERRANDS, LATENCY, PATIENCE, Command, Failure, has_shown, is_missed, same_order
from .table import NOBODY, Array, Ids, among
from .unit_roster import Roster
from .units import HARVESTING, PRODUCTION, Order, Unit
from .walk_order_ledger import PENDING, OriginOf, WalkLedger

_MUST_SHOW = PURCHASES | {"gather"}


class Ledger:
    def __init__(self, roster: Roster) -> None:
        self._roster, self._walks = roster, WalkLedger(roster.table)
        self._pending: dict[Unit, list[Command]] = {}
        self.purchases: list[Command] = []  # those of the pending commands that cost something
        self._underway: dict[Unit, dict[str, Command]] = {}  # shown, and able to fail yet; by verb
        self._builds: list[Command] = []  # shown, and not begun
        self.waiting: dict[Unit, list[Command]] = {}  # pending, but kept back by fair play

    @property
    def held(self) -> Cost:
        if not (costs := [command.cost for command in self.purchases]):
            return FREE
        return Cost(*(sum(getattr(cost, f.name) for cost in costs) for f in fields(Cost)))

    def pending(self, unit: Unit) -> Sequence[Command]:
        """Without a walk that is still a row of the table."""
        return self._pending.get(unit, ())

    def performers(self) -> Iterable[Unit]:
        """Those that have pending commands."""
        return self._pending.keys()

    def is_busy(self, ids: Ids) -> Array:
        """Whether each has more going on than one plain order."""
        return among(ids, {*self._roster.table.order_lists, *(unit.id for unit in self._pending)})

    def energy_held(self) -> dict[int, int]:
        """By id."""
        commands = (command for commands in self._pending.values() for command in commands)
        return {c.performer.id: self._energy_held(c.performer) for c in commands if c.energy}

    def add_walks(self, ids: Ids, orders: Array, loop: int, origin_of: OriginOf) -> None:
        """For units that are not busy."""
        for unit in self._roster.own.at(self._walks.displaced(ids, orders)):
            self.take_walk(unit)
        self._walks.add(ids, orders, loop, origin_of)

    def take_walk(self, unit: Unit) -> None:
        """From now on its latest walk is a command like any other."""
        match self._walks.take(unit):
            case stage, command if stage == PENDING:
                self._pending.setdefault(unit, []).append(command)
            case _, command:
                self._underway.setdefault(unit, {})[command.verb] = command

    def add(self, command: Command, loop: int) -> None:
        unit, verb = command.performer, command.order.ability.atom
        self.take_walk(unit)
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
        self.take_walk(command.performer)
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
        return energy and energy - self._energy_held(unit)

    def settle(
        self,
        loop: int,
        started: Counter[tuple[Unit, str]],
        errors: list[tuple[Unit, str, str]],
    ) -> list[Failure]:
        """Compares the ledger with a new frame, and returns the commands that came to nothing.

        `started` counts each unit's new production orders by product. `errors` holds the game's
        late errors, as unit, verb and error.
        """
        roster, own = self._roster, self._roster.own
        kept_back = [command for commands in self.waiting.values() for command in commands]
        for command in kept_back:  # the game knows nothing of them
            self.drop(command)
        failures = [
            Failure(command, error)
            for unit, verb, error in errors
            if (command := self._blame(unit, verb))
        ]
        for unit in own.at(self._walks.settle(own.ids, loop)):
            self.take_walk(unit)
        pending, self._pending, self.purchases = self._pending, {}, []
        unclaimed = list(roster.newcomers)
        for unit, commands in pending.items():
            for command in commands if unit.id in own else ():
                verb, age = command.order.ability.atom, loop - command.loop
                if not has_shown(command, age, started, unclaimed):
                    is_late = age > LATENCY + command.duration
                    must_show = is_late and (verb in _MUST_SHOW or is_missed(command, roster))
                    if not is_late or (must_show and age <= PATIENCE + command.duration):
                        self._hold(command)
                        continue
                    if must_show:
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

    def _energy_held(self, unit: Unit) -> int:
        return sum(command.energy for command in self.pending(unit))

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
        self.take_walk(unit)
        known = [*self._underway.get(unit, {}).values(), *self.pending(unit)]
        likeliest = [command for command in known if command.verb == verb] or known
        command = max(reversed(likeliest), key=lambda command: command.loop, default=None)
        if command:
            self.drop(command)
        return command

    def _abandoned_builds(self, own: dict[int, Unit]) -> list[Failure]:
        if not self._builds:
            return []
        begun = self._roster.own_points()
        waiting = [b for b in self._builds if b.performer.id in own and b.order.point not in begun]
        self._builds = [
            b for b in waiting if any(same_order(o, b.order) for o in b.performer.orders)
        ]
        return [Failure(build, "", "noEffect") for build in waiting if build not in self._builds]
