"""The state of a Prolog host and its agents, between two frames."""

from collections.abc import Mapping
from typing import Any

from ..host import PrologHost
from .inheritance import Inheritance


class AgentState:
    """The caller saves and loads `parts`, without the objects in `given`. This does Prolog's."""

    def __init__(self, host: PrologHost) -> None:
        self._host, self._runtime = host, host.runtime
        self._runtime.load("checkpoints/saving")
        self.parts = {"host": host, "programs": host.programs, "population": host.population}
        self.given = {f"source {n}": source for n, source in enumerate(host.programs.sources)}

    def begin(self) -> None:
        """Comes before the first frame. What Prolog has by then is the same in each game."""
        self._runtime.call("saving", "note_beginning")

    def save(self) -> bytes:
        """Empty if the agents hold something that cannot be saved."""
        return self._runtime.take_bytes("saving", "saved_state")

    def load(self, prolog: bytes) -> None:
        """Comes after the parts have been loaded."""
        self._runtime.give_bytes("saving", "load_state", prolog)
        self._host.population.renew_traces()

    def inherit(self, prolog: bytes, parts: Mapping[str, Any], with_facts: bool) -> None:
        """The agents of the first frame get the beliefs that their entities' agents had.

        The facts are the blackboard and the global percepts that are not keyed.
        """
        self._runtime.load("checkpoints/inheriting")
        self._runtime.give_bytes("inheriting", "keep_minds", prolog)
        if with_facts:
            self._runtime.give_bytes("inheriting", "keep_facts", prolog)
        self._host.programs.continue_from(parts["programs"])
        inheritance = Inheritance(self._host, parts["programs"], parts["population"])
        self._host.before_next_frame.append(inheritance.hand_over)
