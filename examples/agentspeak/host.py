"""Runs AgentSpeak agents, one for each unit that has an .asl file beside this one.

Needs `pip install agentspeak`.
Start `sc2eis serve`, set SC2EIS_TOKEN to its token, and run `python host.py ADDRESS`.
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import agentspeak
import agentspeak.runtime
import agentspeak.stdlib
from google.protobuf.message import Message

from sc2eis.client import Entity, Environment, Team
from sc2eis.proto.environment_pb2 import Outcome, Settings
from sc2eis.proto.percepts_pb2 import CONDITION_IDLE, Harvesters, QueueSize, Resources, Status
from sc2eis.proto.terms import ACTIONS, DECLARATION_OF

PROGRAMS = {path.stem: path for path in Path(__file__).parent.glob("*.asl")}
SETTINGS = Settings(
    race="terran", subscriptions={"*": Settings.Percepts(names=["resources", "harvesters"])}
)
actions = agentspeak.Actions(agentspeak.stdlib.actions)


@actions.add(".do", 1)
def do(agent: Any, term: Any, intention: Any) -> Iterator[None]:
    action: Any = agentspeak.grounded(term.args[0], intention.scope)
    row = tuple(getattr(value, "functor", None) or int(value) for value in action.args)
    declaration = next(d for d in ACTIONS.values() if repr(d) == f"{action.functor}/{len(row)}")
    agent.entity.act(declaration.message(row))
    yield


def literal(percept: Message) -> agentspeak.Literal:
    declaration = DECLARATION_OF[type(percept)]
    return agentspeak.Literal(declaration.name, declaration.row(percept))


def beliefs(team: Team, entity: Entity) -> Iterator[agentspeak.Literal]:
    yield from map(literal, [*team.all(Resources), *team.all(Harvesters), *entity.all(QueueSize)])
    if CONDITION_IDLE in entity.one(Status).conditions:
        yield agentspeak.Literal("idle")


def cycle(agent: Any, team: Team) -> None:
    agent.beliefs.clear()
    for belief in beliefs(team, agent.entity):
        agent.add_belief(belief, {})
    goal = (agentspeak.Trigger.addition, agentspeak.GoalType.achievement, agentspeak.Literal("act"))
    agent.call(*goal, agentspeak.runtime.Intention())
    while agent.step():
        pass


def main(address: str, token: str | None = None) -> None:
    platform, agents = agentspeak.runtime.Environment(), {}
    with Environment(address, token) as environment:
        environment.init(SETTINGS)
        team = Team(environment.attach("agentspeak", PROGRAMS))
        for frame in team:
            for id_ in frame.deleted:
                del platform.agents[agents.pop(id_).name]
            for entity in team.entities.values():
                if entity.id not in agents:
                    kind = next(kind for kind in entity.description.kinds if kind in PROGRAMS)
                    with PROGRAMS[kind].open(encoding="utf-8") as source:
                        agents[entity.id] = platform.build_agent(source, actions)
                    agents[entity.id].entity = entity
                cycle(agents[entity.id], team)
            if frame.outcome:
                print(f"{Outcome.Name(frame.outcome)} with {len(team.of_kind('scv'))} SCVs")


if __name__ == "__main__":
    main(*sys.argv[1:])
