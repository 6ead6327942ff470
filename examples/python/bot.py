"""A Terran economy in Python.

Start `sc2eis serve`, set SC2EIS_TOKEN to its token, and run `python bot.py ADDRESS`.
"""

import sys

from sc2eis.client import Environment, Team
from sc2eis.proto.actions_pb2 import Build, Gather, Train
from sc2eis.proto.environment_pb2 import Outcome, Settings
from sc2eis.proto.percepts_pb2 import (
    CONDITION_IDLE,
    Count,
    Harvesters,
    QueueSize,
    Resources,
    Status,
)

SETTINGS = Settings(
    race="terran",
    subscriptions={"*": Settings.Percepts(names=["resources", "count", "harvesters"])},
)


def think(team: Team) -> None:
    money = team.one(Resources)
    count = {each.type: each.n for each in team.all(Count)}
    workers, minerals = team.of_kind("scv"), money.minerals
    if workers and money.used_supply >= 13 + 8 * count["supplyDepot"] and minerals >= 100:
        workers.pop(0).act(Build(type="supplyDepot"))
        minerals -= 100
    for worker in workers:
        if CONDITION_IDLE in worker.one(Status).conditions and (sources := team.all(Harvesters)):
            worker.act(Gather(id=min(sources, key=lambda source: source.assigned).id))
    for base in team.of_kind("commandCenter"):
        if base.one(QueueSize).n == 0 and minerals >= 50 and money.used_supply < money.total_supply:
            base.act(Train(type="scv"))
            minerals -= 50


def main(address: str, token: str | None = None) -> None:
    with Environment(address, token) as environment:
        environment.init(SETTINGS)
        team = Team(environment.attach("python", ["scv", "commandCenter"]))
        for frame in team:
            think(team)
            if frame.outcome:
                print(f"{Outcome.Name(frame.outcome)} with {len(team.of_kind('scv'))} SCVs")


if __name__ == "__main__":
    main(*sys.argv[1:])
