"""Runs the bots and tests of a python-sc2 checkout, unchanged, against the arena.

    python benchmarks/arena_python_sc2.py CHECKOUT [tests] [examples] [rushes]

`examples` play the opponents that their authors chose; `rushes` play `easy` of each race.
"""
# pyright: reportMissingImports=false

import os
import re
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import psutil

from sc2eis.arena.server.install import install

TESTS = ("test/autotest_bot.py", "test/queries_test_bot.py", "test/upgradestest_bot.py")
RUSHES = {
    "examples/terran/proxy_rax.py": "Terran",
    "examples/protoss/cannon_rush.py": "Protoss",
    "examples/zerg/zerg_rush.py": "Zerg",
}
REAL_TIME_SECONDS, LONGEST_SECONDS = 30, 300
# The examples set no limit on a game's length, and python-sc2 does not log it.
TIMED = """
import runpy, sys
import sc2.main
untimed = sc2.main.run_game
def run_game(map, players, **options):
    untimed(map, players, game_time_limit=20 * 60, **options)
    print("Game time:", players[0].ai.time_formatted)
sc2.main.run_game = run_game
"""
AS_WRITTEN = TIMED + "runpy.run_path(sys.argv[1], run_name='__main__')"
AGAINST_EASY = f"""{TIMED}
from sc2 import maps
from sc2.bot_ai import BotAI
from sc2.data import Difficulty, Race
from sc2.player import Bot, Computer
script, race, enemy, seed = sys.argv[1:]
[bot] = [c for c in runpy.run_path(script).values() if BotAI in getattr(c, "__bases__", ())]
players = [Bot(Race[race], bot()), Computer(Race[enemy], Difficulty.Easy)]
run_game(maps.get("Arena"), players, realtime=False, random_seed=int(seed))
"""


def run(folder: Path, arguments: list[str], seconds: float = LONGEST_SECONDS) -> str:
    """How a bot's process ended."""
    with tempfile.TemporaryFile("w+") as log:
        environment = os.environ | {"SC2PATH": str(folder), "PYTHONUNBUFFERED": "1"}
        bot = psutil.Popen(
            [sys.executable, *arguments], cwd=folder, env=environment, stdout=log, stderr=log
        )
        try:
            outcome = f"exit {bot.wait(seconds)}"
        except psutil.TimeoutExpired:
            outcome = f"still playing after {seconds} s"
            for process in (*bot.children(recursive=True), bot):
                with suppress(psutil.NoSuchProcess):
                    process.kill()
        log.seek(0)
        text = log.read()
    if "Traceback" in text:
        outcome += f", with an exception: {re.findall(r'(?m)^.*(?:Error|Exception).*$', text)[-1:]}"
    result = re.findall(r"Result for player .*: (\w+)", text)[:1]
    return ", ".join([*result, *re.findall(r"Game time: (.+)", text), outcome])


def main(checkout: Path, parts: list[str]) -> None:
    with tempfile.TemporaryDirectory() as name:
        install(folder := Path(name))
        for script in TESTS if "tests" in parts else ():
            print(f"{script}: {run(folder, [str(checkout / script)])}", flush=True)
        for race in RUSHES.values() if "examples" in parts else ():
            for path in sorted((checkout / "examples" / race.lower()).glob("[a-z]*.py")):
                live = re.search(r"(?m)^\s*realtime=True", path.read_text(encoding="utf-8"))
                seconds = REAL_TIME_SECONDS if live else LONGEST_SECONDS
                outcome = run(folder, ["-c", AS_WRITTEN, str(path)], seconds)
                print(f"{path.name}: {outcome}", flush=True)
        for script, race in RUSHES.items() if "rushes" in parts else ():
            for seed, enemy in enumerate(2 * [*RUSHES.values()]):
                arguments = ["-c", AGAINST_EASY, str(checkout / script), race, enemy, str(seed)]
                print(f"{script} against easy {enemy}: {run(folder, arguments)}", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), sys.argv[2:] or ["tests", "examples", "rushes"])
