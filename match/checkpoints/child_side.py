"""How a host or a judge takes part in checkpoints, over the pipes to its parent.

It first announces what it runs. Then it either announces its state whenever a checkpoint is due, or
is told before a frame what to restore: `all`, `minds`, `minds and facts`, `nothing`, or `later`.
"""

from base64 import b64decode, b64encode

from ...agents.checkpoints.agent_state import AgentState
from ...agents.host import PrologHost
from ..processes.heartbeat import Heartbeat, announce
from ..processes.process_settings import LONGEST_LINE
from . import EVERY, Unusable
from .pickling import State


class ChildCheckpoints:
    """`use` is as Plan.checkpoints, and `more` are other objects of the process to be saved."""

    def __init__(self, heartbeat: Heartbeat, host: PrologHost, use: str, **more: object) -> None:
        self._heartbeat, self._use, self._more = heartbeat, use, more
        self._agents = agents = AgentState(host)
        self._state = State(agents.parts | more, agents.given)
        self._loop: int | None = None
        announce(language=type(host.programs).__name__, fingerprint=host.programs.fingerprint())

    def before_frame(self, loop: int) -> None:
        before, self._loop = self._loop, loop
        if before is None:
            self._agents.begin()
        if self._use == "restore":
            self._restore(*self._heartbeat.orders.get())
        elif self._use == "take" and before not in (None, loop) and loop % EVERY == 0:
            try:
                announce(state=self._saved())
            except Unusable as unusable:
                announce(problem=str(unusable))

    def _saved(self) -> list[str]:
        if not (prolog := self._agents.save()):
            raise Unusable("its agents hold a term that cannot be saved")
        state = [b64encode(each).decode() for each in (self._state.save(), prolog)]
        if sum(map(len, state)) > LONGEST_LINE - 100:
            raise Unusable("its agents hold too much")
        return state

    def _restore(self, what: str, *states: list[str]) -> None:
        """The first of the states is its own."""
        if what != "later":
            self._use = None
        for index, state in enumerate(states):
            python, prolog = map(b64decode, state)
            then = self._state.read(python)
            self._state.restore(then, then if what == "all" else self._more)
            if what == "all":
                self._agents.load(prolog)
            else:
                self._agents.inherit(prolog, then, what == "minds and facts" and index == 0)
