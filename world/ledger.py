"""Commands that have been accepted but do not show in the game yet.

The game takes a few loops to show a command. Until then the ledger holds its cost and shows its
order, so that nothing is bought or sent twice.
"""

import math
from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..ontology.model import Cost
from ..ontology.techtree import PURCHASES
from .units import HARVESTING, PRODUCTION, Order, Point, Presence, Unit

LATENCY = 8  # loops within which any command shows, if it is going to
PATIENCE = 32  # loops after which one that must show, and has not, is a failure

# Verbs whose orders replace the present ones. Any other ability is over at once or is queued.
_ERRANDS = frozenset(
    {"move", "patrol", "hold", "stop", "attack", "gather", "returnCargo", "repair", "build", "land"}
)
_MUST_SHOW = PURCHASES | {"gather"}


@dataclass(eq=False)
class Command:
    """An order for one unit, on its way to the game."""

    performer: Unit
    order: Order
    cost: Cost = field(default_factory=Cost)
    queued: bool = False
    partner: Unit | None = None  # a second unit under the same command
    other_sites: list[Point] = field(default_factory=list)  # if the game rejects the order's
    duration: float = 0  # loops until a change of mode shows
    link: str = ""  # what to send, if it is not the ability that will show
    origin: Any = None  # who asked for it, to be told if it fails
    loop: int = 0
    energy_before: float = 0
    form_before: str = ""

    @property
    def verb(self) -> str:
        return self.order.ability.atom

    @property
    def units(self) -> list[Unit]:
        return [self.performer, *([self.partner] if self.partner else [])]


class Failure(NamedTuple):
    command: Command
    game_error: str  # empty if the game said nothing


def same_order(one: Order, other: Order) -> bool:
    """Orders come back under other abilities of the same verb, and with rounded points."""
    if (one.ability.atom, one.ability.makes) != (other.ability.atom, other.ability.makes):
        return False
    if one.point and other.point:
        return math.dist(one.point, other.point) < 0.4
    return one.target == other.target and one.point == other.point


class Ledger:
    def __init__(self) -> None:
        self.pending: list[Command] = []
        self.held = Cost()
        self._underway: dict[Unit, list[Command]] = {}  # shown, and able to fail yet
        self._builds: list[Command] = []  # shown, and not begun

    def add(self, command: Command, loop: int) -> None:
        unit = command.performer
        command.loop, command.energy_before, command.form_before = (
            loop,
            unit.raw.energy,
            unit.type.name,
        )
        if command.verb in _ERRANDS and not command.queued:
            superseded = [c for c in self.pending if c.performer is unit and c.verb in _ERRANDS]
            for old in superseded:
                self.drop(old)
            self._builds = [build for build in self._builds if build.performer is not unit]
        self.pending.append(command)
        self._hold(command.cost, 1)
        _show(command)

    def drop(self, command: Command) -> None:
        if command in self.pending:
            self.pending.remove(command)
            self._hold(command.cost, -1)

    def repeats(self, unit: Unit, order: Order) -> bool:
        """Whether the unit is already doing this, or about to."""
        verb = order.ability.atom
        if verb == "gather" and unit.source == order.target:
            return unit.orders[-1].ability.atom in HARVESTING
        if verb in _ERRANDS:
            return same_order(unit.orders[-1], order) if unit.orders else verb == "stop"
        pending = (command.order for command in self.pending if command.performer is unit)
        return verb not in PURCHASES and any(same_order(o, order) for o in (*unit.orders, *pending))

    def energy_of(self, unit: Unit) -> float:
        energy = unit.raw.energy
        if not energy:
            return 0
        return energy - sum(c.order.ability.energy for c in self.pending if c.performer is unit)

    def settle(
        self,
        loop: int,
        own: dict[int, Unit],
        newcomers: list[Unit],
        started: Counter[tuple[Unit, str]],
        errors: list[tuple[Unit, str, str]],
    ) -> list[Failure]:
        """Compares the ledger with a new frame, and returns the commands that came to nothing.

        `started` counts each unit's new production orders by product. `errors` holds the game's
        late errors, as unit, verb and error.
        """
        failures = [
            Failure(command, error)
            for unit, verb, error in errors
            if (command := self._blame(unit, verb))
        ]
        waiting, self.pending, self.held = self.pending, [], Cost()
        unclaimed = list(newcomers)
        for command in waiting:
            age = loop - command.loop
            if command.performer.id not in own:
                continue
            if _has_shown(command, age, started, unclaimed):
                self._remember(command)
            elif age <= (PATIENCE if command.verb in _MUST_SHOW else LATENCY + command.duration):
                self.pending.append(command)
                self._hold(command.cost, 1)
                _show(command)
            elif command.verb in _MUST_SHOW:
                failures.append(Failure(command, ""))
            else:
                self._remember(command)
        self._underway = {unit: c for unit, c in self._underway.items() if unit.id in own}
        return failures + self._abandoned_builds(own)

    def _remember(self, command: Command) -> None:
        earlier = self._underway.get(command.performer, [])
        self._underway[command.performer] = [
            *(c for c in earlier if c.verb != command.verb),
            command,
        ]
        if command.verb == "build":
            self._builds.append(command)

    def _blame(self, unit: Unit, verb: str) -> Command | None:
        """The game links a late error to no request, so it goes to the likeliest command."""
        known = [*self._underway.get(unit, []), *(c for c in self.pending if c.performer is unit)]
        likeliest = [command for command in known if command.verb == verb] or known
        if not likeliest:
            return None
        command = likeliest[-1]
        self.drop(command)
        self._builds = [build for build in self._builds if build is not command]
        return command

    def _abandoned_builds(self, own: dict[int, Unit]) -> list[Failure]:
        failures, on_their_way = [], []
        for build in self._builds:
            if build.performer.id not in own or any(
                u.point == build.order.point for u in own.values()
            ):
                continue
            if any(same_order(order, build.order) for order in build.performer.orders):
                on_their_way.append(build)
            else:
                failures.append(Failure(build, ""))
        self._builds = on_their_way
        return failures

    def _hold(self, cost: Cost, sign: int) -> None:
        held = self.held
        self.held = Cost(
            held.minerals + sign * cost.minerals,
            held.gas + sign * cost.gas,
            held.supply + sign * cost.supply,
        )


def _show(command: Command) -> None:
    for unit in command.units:
        if command.verb in PRODUCTION or (command.queued and command.verb in _ERRANDS):
            unit.orders = (*unit.orders, command.order)
        elif command.verb in _ERRANDS:
            unit.orders = () if command.verb == "stop" else (command.order,)
        unit.note_source()


def _has_shown(
    command: Command, age: int, started: Counter[tuple[Unit, str]], newcomers: list[Unit]
) -> bool:
    unit, order = command.performer, command.order
    product = order.ability.makes
    if command.verb in PRODUCTION:
        # With one client setting, another larva may obey in place of the one that was told.
        stand_ins = [key for key in +started if key[1] == product and unit.type.atom == "larva"]
        for key in [(unit, product), *stand_ins]:
            if started[key] > 0:
                started[key] -= 1
                return True
        return unit.type.name == product or unit.presence is Presence.ABSORBED
    if command.verb in ("build", "warpIn"):
        for newcomer in newcomers:
            if order.point and newcomer.distance_to(order.point) < 1 and not newcomer.finished:
                newcomers.remove(newcomer)
                return True
    if command.verb == "gather" and age > LATENCY:
        # A loaded worker goes home first, and the game may send one to a free field nearby.
        return any(shown.ability.atom in HARVESTING for shown in unit.shown_orders)
    if command.verb in _ERRANDS:
        return any(same_order(shown, order) for shown in unit.shown_orders)
    return unit.type.name != command.form_before or unit.raw.energy < command.energy_before
