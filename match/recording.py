"""A match with a recorder, in a process of its own."""

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

from google.protobuf.json_format import MessageToDict

from ..arena import EDITION
from ..errors import Fault, UserError
from ..proto.environment_pb2 import Settings
from ..viewer.recording.file import Recording, add_checkpoints, add_hindsight, add_result
from .plan import Plan, Stage
from .processes.children import RECORDER

_HINDSIGHT_AT_ONCE = 120  # seconds of it, so that an answer fits in a line


def recorded(
    plan: Plan, path: Path, minds: bool = True, checkpoints: bool = True, hindsight: bool = False
) -> Plan:
    """An earlier recording at `path` is replaced only if the game reaches its end.

    Without `minds` it holds only what a player sees, and cannot be resumed. With `hindsight`, on
    the arena, it gets the enemy's units too. They stay in the arena until the game is over.
    """
    check_target(path)
    if not plan.keeps_beliefs:  # or else it begins at a checkpoint, and cannot be resumed
        takes = minds and checkpoints and not (plan.obstacle_to_checkpoints or _is_afresh(plan))
        plan = replace(plan, checkpoints="take" if takes else None)

    @asynccontextmanager
    async def recorder(stage: Stage) -> AsyncIterator[None]:
        draft, terms = _free_name(path), _terms(stage, path.parent) if minds else None
        seconds = stage.plan.options.timeout
        child = await stage.children.enlist(
            "The recorder",
            RECORDER,
            path=str(draft),
            header={"title": stage.plan.title, "terms": terms},
            minds=minds,
        )
        child.tell(*[(side.address, side.token) for side in stage.sides[: 2 if minds else 1]])
        ready = asyncio.create_task(child.announcement(seconds))
        for side in stage.sides:  # the game is set up meanwhile
            side.awaited.append(ready)
        if keeps_hindsight := hindsight and stage.children.arena:
            await stage.children.ask_arena("keep_hindsight")
        taking = None
        if stage.plan.checkpoints == "take":
            from .checkpoints.taking import Taking

            taking = Taking(stage, terms)
        try:
            yield
        except BaseException:
            ready.cancel()
            await child.end(1)
            if draft.exists():
                if taking and child.status == 0:
                    add_checkpoints(draft, await taking.taken(1))
                stage.children.show(f"The game so far is recorded in {draft}.")
            raise
        await child.end(seconds)
        if child.status != 0:
            raise Fault(f"The recorder did not finish {draft}.")
        if result := stage.result:
            if taking:
                add_checkpoints(draft, await taking.taken(seconds))
            while keeps_hindsight and (
                entries := await stage.children.ask_arena("take_hindsight", _HINDSIGHT_AT_ONCE)
            ):
                add_hindsight(draft, entries)
            add_result(draft, {"result": result.result, "digest": result.tally.digest})
            try:
                draft.replace(path)
            except OSError as error:  # on Windows, while another program has it open
                stage.children.show(
                    f"Cannot replace {path}: {error.strerror}. The game is recorded in {draft}."
                )

    return plan.accompanied(recorder)


def check_target(path: Path) -> None:
    if not (path.parent.is_dir() and os.access(path.parent, os.W_OK)):
        raise UserError(f"Cannot write {path}: its folder is missing or read-only.")
    if path.exists() and not (path.is_file() and path.stat().st_size == 0):
        try:
            Recording(path)
        except UserError:
            raise UserError(f"{path} exists, and is not a recording to replace.") from None


def _free_name(path: Path) -> Path:
    if not os.path.lexists(path):
        return path
    names = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(name for name in names if not os.path.lexists(name))


def _terms(stage: Stage, folder: Path) -> dict[str, Any]:
    """What resuming.py needs to set the same game up again."""
    plan, options = stage.plan, stage.plan.options
    own = MessageToDict(stage.sides[0].lobby.settings or Settings())
    if Path(own.get("map", "")).is_absolute():
        own["map"] = _portable(Path(own["map"]), folder)
    rivals = [  # of which only the race and the number of managers are needed
        {"race": rival.race, "managers": [f"manager{n + 1}" for n in range(len(rival.managers))]}
        for rival in (side.lobby.settings or Settings() for side in stage.sides[1:])
    ]
    return {
        "settings": [own, *rivals],
        "imposed": MessageToDict(options.imposed or Settings()),
        "against": "rival" if plan.rival else options.against,
        "enemy_build": options.enemy_build,
        "rival": _portable(plan.rival.bot, folder) if plan.rival and plan.rival.bot else None,
        "arena": EDITION,
        "minutes": options.minutes,
        "hosts": plan.hosts,
        "cheats": list(options.cheats),
        "realtime": options.realtime,
        "staged": options.prelude is not None,
        "afresh": _is_afresh(plan) or plan.keeps_beliefs,
    }


def _is_afresh(plan: Plan) -> bool:
    return bool(plan.own.script and plan.own.script.afresh)


def _portable(path: Path, folder: Path) -> str:
    """From the recording's folder. Nothing above that and the working folder is named."""
    path, folder, here = path.resolve(), folder.resolve(), Path.cwd().resolve()
    if path.is_relative_to(folder) or (path.is_relative_to(here) and folder.is_relative_to(here)):
        return "./" + Path(os.path.relpath(path, folder)).as_posix()
    return f"./{path.name if path.is_dir() else f'{path.parent.name}/{path.name}'}"
