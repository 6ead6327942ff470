"""Gives the agents of an edited bot the beliefs that those of the old one had."""

from collections import defaultdict

from ...errors import UserError
from ...proto import environment_pb2 as pb
from ..compiler.programs import Agent, Programs
from ..host import PrologHost
from ..population import Population
from ..runtime.prolog import LARGEST_ID, prolog_list

_DROPPED = {
    "belief": "the old beliefs of {} are dropped, since it is no longer a belief",
    "goal": "the old goal {} is dropped, since it can no longer be tested",
}
_REFUSALS = {
    "rule": "its agents hold rules for {}, and only facts can be kept",
    "init": "what starts its agents has been changed, and has already run for those that live",
}


class Inheritance:
    """An agent lives on if the bot still has a program of its program's name."""

    def __init__(self, host: PrologHost, programs: Programs, population: Population) -> None:
        self._host, self._old = host, programs
        self._modules = {name: module for module, name in host.programs.names.items()}
        self._agents: dict[int, dict[int, Agent]] = defaultdict(dict)  # by entity, then by key
        for key, agent in population.agents.items():
            if module := self._modules.get(programs.names[agent.module]):
                self._agents[key & LARGEST_ID][key] = Agent(agent.name, module, agent.number)

    def hand_over(self, frame: pb.Frame, reply: pb.Reply) -> None:
        """Comes before the first frame's turns. Raises UserError for an edit that rules it out."""
        programs, roles = self._host.programs, []
        for entity in frame.entities:
            if agents := self._agents.get(entity.id):
                roles += self._host.population.take_over(entity, agents, reply)
                for name in (programs.names[agent.module] for agent in agents.values()):
                    if programs.starts.get(name) != self._old.starts.get(name):
                        raise _refusal(name, "init", "")
        records = self._host.runtime.call("inheriting", "inherit_minds", prolog_list(roles))
        for verb, module, kind, subject in dict.fromkeys(map(tuple, records)):
            if verb == "refused":
                raise _refusal(programs.names[module], kind, subject)
            dropped = _DROPPED[kind].format(subject)
            programs.notices.append(f"warning: {programs.names[module]}: {dropped}")


def _refusal(program: str, kind: str, subject: str) -> UserError:
    return UserError(
        f"{program} cannot keep its beliefs: {_REFUSALS[kind].format(subject)}. Without "
        "--keep-beliefs, it lives through the old game instead."
    )
