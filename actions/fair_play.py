"""Fair play: keeps commands back until a person could have given them.

A command waits in the ledger, so its cost is set aside and its order shows from the moment that
it is accepted. An agent that chooses the same again thus adds nothing.
"""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterator
from typing import Any

from ..ontology.fair_play import FAIR_PLAY, WINDOW, Limits
from ..proto.environment_pb2 import Settings
from ..proto.terms import ActionTerm
from ..world.commands import ERRANDS, Command
from ..world.units import NOBODY, Unit
from . import stock_and_readiness
from .dispatch import FOR_ONE, Dispatcher, merge_key
from .refusal import Refused

MOST_WAITING = 32  # commands of one unit, which is as many as the game queues

Dropped = tuple[Command, Refused]


def limits_of(settings: Settings) -> Limits:
    given = {name: getattr(settings, name) for name in Limits._fields if settings.HasField(name)}  # pyright: ignore[reportArgumentType]
    return FAIR_PLAY[settings.fair_play or "none"]._replace(**given)


class Limiter:
    """Units wait in a line. One that is served goes to the back, and no other loses its place."""

    def __init__(self, dispatcher: Dispatcher, limits: Limits) -> None:
        self._dispatcher, self._world, self._limits = dispatcher, dispatcher.world, limits
        self._line = self._world.ledger.waiting
        self._sent: deque[int] = deque()  # the loop of each action in the last window

    def perform(self, entity: int, action: ActionTerm, origin: Any) -> None:
        """Accepts an action to be sent later, or raises Refused."""
        if command := self._dispatcher.prepare(entity, action, origin):
            is_full = len(self._line.get(command.performer, ())) >= MOST_WAITING
            if is_full and (command.queued or command.verb not in ERRANDS):
                raise Refused("busy", "too many actions are waiting")
            self._world.ledger.keep_back(command, self._world.loop)

    def release(self) -> list[Dropped]:
        """Sends what may go in this frame, and returns the commands that never will."""
        dropped = [drop for unit in self._line for drop in self._obsolete(unit)]
        for command, _ in dropped:
            self._world.ledger.withdraw(command)
        while self._sent and self._sent[0] < self._world.loop - WINDOW:
            self._sent.popleft()
        while self._has_room() and (actions := self._next_actions()):
            for commands in actions:
                if self._has_room():
                    self._send(commands)
        return dropped

    def _has_room(self) -> bool:
        return not 0 < self._limits.action_rate <= len(self._sent)

    def _is_due(self, command: Command) -> bool:
        return self._world.loop >= command.loop + self._limits.delay

    def _obsolete(self, unit: Unit) -> Iterator[Dropped]:
        """Only a command that is due replaces others, or a restless agent would never act."""
        newer: dict[str, Command] = {}  # by verb
        for command in filter(self._is_due, reversed(self._line[unit])):
            try:
                if any(_replaces(other, command) for other in newer.values()):
                    raise Refused("replaced")
                if command.verb != "cancel" and (hindrance := stock_and_readiness.hindrance(unit)):
                    raise Refused(hindrance)
                if command.order.target != NOBODY:
                    self._dispatcher.commander.target(command.order.target)
            except Refused as refused:
                yield command, refused
            else:
                if not command.queued:
                    newer[command.verb] = command

    def _next_actions(self) -> list[list[Command]]:
        """Each unit's first command if it is due, with those that are the same put together."""
        alike: dict[Hashable, list[Command]] = defaultdict(list)
        for first, *_ in self._line.values():
            if self._is_due(first):
                alike[merge_key(first)].append(first)
        return list(alike.values())

    def _send(self, commands: list[Command]) -> None:
        self._sent.append(self._world.loop)
        for command in commands:
            self._world.ledger.withdraw(command)
            if rest := self._line.pop(command.performer, None):
                self._line[command.performer] = rest
        self._dispatcher.send(*commands)


def _replaces(newer: Command, older: Command) -> bool:
    """As in the game: an errand ends a unit's plans, and its production goes on."""
    if older.verb in ERRANDS:
        return newer.verb in ERRANDS
    if older.verb in FOR_ONE:
        return False
    return newer.verb == older.verb or (newer.verb in ERRANDS and older.queued)
