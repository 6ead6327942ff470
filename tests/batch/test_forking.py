"""A batch forks its games' processes, and each plays as one that was started anew."""

import asyncio
import contextlib
import os
import sys
from pathlib import Path

import psutil
import pytest
import unruly

from sc2eis.batch import remote
from sc2eis.batch.job import Bundle, Job, Terms
from sc2eis.batch.preloading import JOB
from sc2eis.errors import Fault
from sc2eis.match.processes import forking
from sc2eis.match.processes.children import ARENA, HOST, RECORDER
from sc2eis.match.scenario import JUDGE

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
ROLES = (JOB, ARENA, HOST, JUDGE, RECORDER)  # of a job
QUIZ = 'minutes = {}\nobjectives = [{{name = "trains", eventually = "did(_, train(scv))"}}]'
GAMBLER = unruly.GOOD | {
    "base.pl": "init :- random_between(1, 999999, N), print(N).\nact(train(scv))."
}


def playing(files=GAMBLER, minutes=0.05):
    bot = Bundle({name: text.encode() for name, text in files.items()})
    quiz = Bundle({"quiz.toml": QUIZ.format(minutes).encode()}, "quiz.toml")
    return remote.play(Job(Terms(1, recording="full"), bot, scenario=quiz), None)


def report_of(files=GAMBLER):
    return asyncio.run(playing(files))[0]


def server(role):
    return psutil.Process(forking._processes[role].pid)


async def with_forks(act):
    """Calls `act` with a fork by role once a long game has them all, and gives how that fails."""
    game = asyncio.create_task(playing(minutes=300))
    await asyncio.sleep(0)
    while len(forks := {r: f for r in ROLES for f in server(r).children()}) < len(ROLES):
        await asyncio.sleep(0.01)
    act(forks)
    with pytest.raises(Fault) as failure:
        await game
    for fork in forks.values():
        with contextlib.suppress(psutil.NoSuchProcess):
            while fork.status() != psutil.STATUS_ZOMBIE:
                await asyncio.sleep(0.01)
    return str(failure.value)


def test_a_forked_game_is_the_game_of_new_processes_whatever_came_before(monkeypatch):
    first = report_of()
    assert report_of(unruly.worker("act(.")).forfeit.reason == "does not load"
    again = report_of()
    assert [server(role).num_threads() for role in ROLES] == [1] * len(ROLES)
    monkeypatch.setattr(forking, "servers", {})
    monkeypatch.setattr(remote, "start_servers", lambda roles: None)
    assert first == again == report_of()
    assert (first.verdicts[0].met, bool(first.output), bool(first.digest)) == (True, True, True)


def test_a_forked_host_cannot_reach_a_server():
    def sockets(pid):
        return {path.stat().st_ino for path in Path(f"/proc/{pid}/fd").iterdir()}

    def check(forks):
        ours = {os.fstat(each.fileno()).st_ino for each in forking.servers.values()}
        forks[HOST].suspend()
        forks[JOB].suspend()
        held = sockets(forks[JOB].pid), sockets(forks[HOST].pid)
        forks[JOB].resume()
        forks[HOST].kill()
        assert (ours <= held[0], ours.isdisjoint(held[1])) == (True, True)

    assert "killed by signal 9" in asyncio.run(with_forks(check))


@pytest.mark.parametrize("role", [JOB, ARENA], ids=["job", "arena"])
def test_a_killed_server_ends_its_game_as_a_fault_and_is_started_again(role):
    assert asyncio.run(with_forks(lambda forks: server(role).kill()))
    assert report_of().verdicts[0].met
    assert server(role).status() != psutil.STATUS_ZOMBIE
