"""Checks an installation: its versions, a few seconds of play, and whether SC2 is there."""

import json
import platform
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path
from typing import Literal, NamedTuple

from ...agents.runtime.prolog import Runtime
from ...errors import Fault
from .. import starcraft
from ..processes.confinement import landlock_version

_BOT = {
    "mas.toml": 'race = "terran"\n[agents]\ncommandCenter = "base.pl"\n',
    "base.pl": "act(train(scv)).\n",
}


class Finding(NamedTuple):
    verdict: Literal["ok", "absent", "FAILED"]
    text: str

    def __str__(self) -> str:
        return f"{self.verdict:<8}{self.text}"


def findings(looks_for_sc2: bool) -> Iterator[Finding]:
    packages = ", ".join(f"{p} {version(p)}" for p in ("sc2eis", "grpcio", "protobuf", "burnysc2"))
    yield Finding("ok", f"Python {platform.python_version()} on {platform.system()}; {packages}")
    try:
        number = Runtime().version
        yield Finding("ok", f"SWI-Prolog {number // 10000}.{number // 100 % 100}.{number % 100}")
    except Fault as fault:
        yield Finding("FAILED", str(fault))
    else:
        yield _trial_game()
    if landlock_version():
        yield Finding("ok", "Landlock keeps a bot's host from your files")
    else:
        yield Finding("absent", "Landlock. Only the Prolog sandbox keeps a bot from your files")
    if looks_for_sc2:
        yield _sc2()


def _sc2() -> Finding:
    try:
        found = f"SC2 at {starcraft.installation()}, with {starcraft.find_map('').stem}"
    except Fault as fault:
        return Finding("absent", str(fault))
    return Finding("ok", f"{found}. Try it with: sc2eis doctor --game sc2")


def _trial_game() -> Finding:
    with tempfile.TemporaryDirectory() as folder:
        for name, text in _BOT.items():
            Path(folder, name).write_text(text, encoding="utf-8")
        command = [
            sys.executable,
            "-P",
            "-m",
            "sc2eis",
            "play",
            folder,
            "--minutes",
            "0.3",
            "--json",
        ]
        game = subprocess.run(command, capture_output=True, text=True, check=False)
    if game.returncode or json.loads(game.stdout)["units"]["scv"] <= 12:
        return Finding("FAILED", f"A trial game on the arena trained no worker.\n{game.stderr}")
    return Finding("ok", "An agent trained a worker in a trial game on the arena")
