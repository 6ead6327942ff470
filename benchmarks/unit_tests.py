"""Times `sc2eis test` on fifty unit tests, from the command to its end."""

import statistics
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from sc2eis.classroom.new_bot import starter

RUNS = 5
WORKER = """test(gathers_{n}) :-
    agent(scv),
    given([condition(idle), resources(minerals: 0), harvesters(99, 3, 2), harvesters({n}, 0, 2)]),
    cycle, does(gather({n})).
"""
COMMANDER = """test(attacks_{n}) :-
    agent(commander),
    given([count(marine, 30), enemy(type: barracks, x: {n}, y: 7)]),
    cycle, believes(attacking), wait(2), posts(target, at({n}, 7)).
"""


def processor_seconds() -> float:
    times = psutil.Process().cpu_times()
    return times.children_user + times.children_system


def main() -> None:
    with TemporaryDirectory() as name:
        starter("terran", "prolog").write(bot := Path(name))
        tests = (each.format(n=n) for each in (WORKER, COMMANDER) for n in range(25))
        (bot / "worker.plt").write_text("".join(tests), encoding="utf-8")
        walls, before = [], processor_seconds()
        for _ in range(RUNS):
            start = time.perf_counter()
            subprocess.run([sys.executable, "-m", "sc2eis", "test", bot], check=True)
            walls.append(time.perf_counter() - start)
    each = (processor_seconds() - before) / RUNS
    print(f"median {statistics.median(walls):.2f} s, with {each:.2f} s of processor time a run")


if __name__ == "__main__":
    main()
