"""A host in Python, with its own `sc2eis serve`: `python_client.py chase|late GAME`."""

import re
import subprocess
import sys
from collections.abc import Callable

from sc2eis.client import Environment, Team
from sc2eis.proto.actions_pb2 import AttackMove, Gather, Move
from sc2eis.proto.environment_pb2 import Settings
from sc2eis.proto.percepts_pb2 import CONDITION_IDLE, Enemy, MineralField, NearestEnemy, Status
from sc2eis.proto.terms import PERCEPT_NAMES

targets: dict[int, int] = {}  # what an agent would believe


def chase(team: Team) -> None:
    """The rule of `chase/`."""
    enemies = {enemy.id: enemy for enemy in team.all(Enemy)}
    for marine in team.entities.values():
        for nearest in marine.all(NearestEnemy):
            targets[marine.id], enemy = nearest.id, enemies[nearest.id]
            marine.act(Move(x=enemy.x, y=enemy.y))


def late(team: Team) -> None:
    """Each soldier attacks towards its nearest enemy, and each idle worker mines."""
    if fields := team.all(MineralField):
        for worker in team.of_kind("worker"):
            if CONDITION_IDLE in worker.one(Status).conditions:
                worker.act(Gather(id=fields[0].id))
    enemies = {enemy.id: enemy for enemy in team.all(Enemy)}
    for soldier in team.of_kind("army"):
        for nearest in soldier.all(NearestEnemy):
            soldier.act(AttackMove(x=enemies[nearest.id].x, y=enemies[nearest.id].y))


def play(think: Callable[[Team], None], kind: str, percepts: list[str], game: str) -> int:
    command = [sys.executable, "-P", "-m", "sc2eis", "serve", "--json", "--game", game]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as connector:
        assert connector.stderr
        try:
            found = re.search(r"on (\S+) with the token (\S+)", line := connector.stderr.readline())
            assert found, line
            with Environment(found[1], found[2]) as environment:
                subscriptions = {kind: Settings.Percepts(names=percepts)}
                environment.init(Settings(race="terran", subscriptions=subscriptions))
                team = Team(environment.attach("python", [kind]))
                for _ in team:
                    think(team)
        except BaseException:
            connector.terminate()
            raise
        finally:
            sys.stderr.write(connector.stderr.read())
    return connector.returncode


if __name__ == "__main__":
    name, address = sys.argv[1:]
    players = {
        "chase": (chase, "marine", ["nearestEnemy", "enemy"]),
        # A capture has no answers for `usable`.
        "late": (late, "*", [each for each in PERCEPT_NAMES if each != "usable"]),
    }
    think, kind, percepts = players[name]
    sys.exit(play(think, kind, percepts, address))
