"""The state that a match is in, and the time that its clients have taken."""

import math
import time
from collections.abc import Callable, Iterable

from ...errors import Fault
from ...proto import environment_pb2 as pb
from ..options import Options
from .flow_control import FlowControl

_LONGEST_GAP = 2  # seconds between two looks at the clients, while this process runs


class StateError(Exception):
    """The match is in no state for this."""


class MatchState:
    def __init__(self, options: Options, on_change: Callable[[pb.State], None]) -> None:
        self._options, self._on_change = options, on_change
        self.now, self._since = pb.INITIALIZING, 0.0
        self._resumed_at = self._checked_at = -math.inf
        self.stepping = False  # a pause takes hold once this is over

    @property
    def killed(self) -> bool:
        return self.now == pb.KILLED

    def next_states(self) -> list[pb.State]:
        """The SC2 API has no way to pause a game that runs in real time."""
        if self.now == pb.PAUSED:
            return [pb.RUNNING, pb.KILLED]
        if self.now == pb.RUNNING and not self._options.realtime:
            return [pb.PAUSED, pb.KILLED]
        return [] if self.killed else [pb.KILLED]

    def request(self, state: pb.State) -> None:
        if state not in self.next_states():
            wanted = pb.State.Name(state) if state in pb.State.values() else state
            allowed = " or ".join(map(pb.State.Name, self.next_states())) or "nothing"
            raise StateError(f"{pb.State.Name(self.now)} can change to {allowed}, not to {wanted}")
        if self.now == pb.PAUSED:
            self._resumed_at = time.monotonic()
        self.change(state)

    def change(self, state: pb.State) -> None:
        if state != self.now:
            self.now, self._since = state, time.monotonic()
            self._on_change(state)

    def was_paused(self) -> bool:
        """Now, or so lately that the game may not have had its time to answer."""
        return self.now == pb.PAUSED or time.monotonic() - self._resumed_at < self._options.timeout

    def check_overdue(self, clients: Iterable[FlowControl]) -> None:
        """Time spent in a pause does not count, nor that in which this process was stopped."""
        before, self._checked_at = self._checked_at, time.monotonic()
        if self._checked_at - before > _LONGEST_GAP:
            self._since = self._checked_at
        seconds = self._options.timeout
        for client in clients if self.now == pb.RUNNING else ():
            waited = self._checked_at - max(client.asked_at, self._since)
            if client.stepped and client.thinking and waited > seconds:
                raise Fault(f"{client.title} did not answer within {seconds:g} seconds.")
