"""The chase, by marines that also read each argument of each percept in each cycle."""

import json
import shutil
from collections.abc import Collection
from pathlib import Path

from sc2eis.proto.terms import PERCEPT_NAMES, PERCEPTS, Declaration

from .commands import CHASE


def write_bot(folder: Path, without: Collection[str] = ()) -> Path:
    shutil.copytree(CHASE, folder)
    goals = [_reading(each) for each in PERCEPTS.values() if each.name not in without]
    with (folder / "marine.pl").open("a") as program:
        program.write("\nevent :-\n    " + ",\n    ".join(goals) + ".\n")
    with (folder / "mas.toml").open("a") as settings:
        settings.write(f'"*" = {json.dumps([n for n in PERCEPT_NAMES if n not in without])}\n')
    return folder


def _reading(percept: Declaration) -> str:
    """The arguments are used, or a compiler would be right to take them for unread."""
    variables = ", ".join(f"{name.title()}_{percept.number}" for name in percept.argument_names)
    return f"ignore(({percept.name}({variables}), ground([{variables}])))"
