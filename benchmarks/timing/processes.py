"""The time that a whole game takes, and each of its processes."""

import json
import os
import re
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import psutil

ROLES = ("connector", "host", "recorder", "arena")
_POLL_SECONDS = 0.02  # at most this much of a process's last work is missed
_SEARCH_EVERY = 25  # polls, since a search for children reads every process of the machine


@dataclass(frozen=True)
class Game:
    wall: float
    processor: Counter[str]  # seconds, by role
    digest: str


def play(arguments: list[str], code: Path | None = None) -> Game:
    """`code` is a folder that holds the package `sc2eis`."""
    command = [sys.executable, "-P", "-m", "sc2eis", "play", "--json", *arguments]
    variables = os.environ | ({"PYTHONPATH": str(code)} if code else {})
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        started = time.perf_counter()
        connector = psutil.Popen(command, stdout=output, stderr=errors, env=variables)
        processor = _follow(connector)
        wall = time.perf_counter() - started
        output.seek(0)
        errors.seek(0)
        if connector.returncode or (result := json.load(output))["agent_errors"]:
            raise SystemExit(f"{' '.join(command)} failed:\n{errors.read()}")
    return Game(wall, processor, result["digest"])


def _follow(connector: psutil.Popen) -> Counter[str]:
    roles: dict[psutil.Process, str] = {connector: "connector"}
    seconds: dict[psutil.Process, float] = {}
    for poll in count(1):
        with suppress(psutil.Error):
            for child in connector.children() if poll % _SEARCH_EVERY == 0 else ():
                if role := re.search(r':(\w+)"', " ".join(child.cmdline())):
                    roles[child] = role[1]
        for process in roles:
            with suppress(psutil.Error):
                seconds[process] = sum(process.cpu_times()[:2])
        if connector.poll() is not None:
            break
        time.sleep(_POLL_SECONDS)
    totals: Counter[str] = Counter()
    for process, spent in seconds.items():
        totals.update({roles[process]: spent})
    return totals
