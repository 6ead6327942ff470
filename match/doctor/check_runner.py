"""Plays all checks in one game, and keeps each one's last frame in a zip."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from zipfile import ZipFile

from s2clientprotocol import sc2api_pb2

from ...connector.game.link import GameLink, RequestError
from ...connector.options import Options
from ...proto import actions_pb2 as act
from ..capture import capture_files
from ..game_without_agents import lone_game
from . import actions, assumptions  # noqa: F401 (importing them registers their checks)
from .installation_checks import Finding
from .scripted_game import CHECKS, Trial, Untrue


async def check_game(
    game: str, options: Options, out: Path, tell: Callable[[Finding], None]
) -> None:
    """Writes the zip also if the game breaks down, once it has begun."""
    lines = []

    def note(finding: Finding) -> None:
        lines.append(str(finding))
        tell(finding)

    show = partial(print, file=sys.stderr)
    async with lone_game(game, "terran", options, show) as (played, link):
        trial = Trial(played, await played.data(), await played.info(), await played.observe())
        version = await link.ask(ping=sc2api_pb2.RequestPing())
        where = f"{version.game_version} ({version.data_version}) on {trial.info.map_name}"
        note(Finding("ok", f"Joined a game of version {where}"))
        with ZipFile(out, "x") as archive:
            try:
                await _play(trial, archive, note)
                note(await _forfeit(trial, link))
            finally:
                lines.append(f"Actions tried: {' '.join(sorted(trial.tried))}")
                archive.writestr("report.txt", "\n".join(lines) + "\n")


async def _play(trial: Trial, archive: ZipFile, note: Callable[[Finding], None]) -> None:
    fixed = capture_files(data=trial.data, game_info=trial.info)

    def keep(name: str) -> None:
        for file, content in (fixed | capture_files(observation=trial.seen)).items():
            archive.writestr(f"{name}/{file}", content)

    keep("start")
    for claim, check in CHECKS.items():
        await trial.clear()
        try:
            await check(trial)
            note(Finding("ok", claim))
        except (Untrue, RequestError) as why:
            note(Finding("FAILED", f"{claim}: {why}"))
        except (LookupError, ValueError, RuntimeError) as error:  # something expected is not there
            note(Finding("FAILED", f"{claim}: {error!r}"))
        keep(check.__name__)


async def _forfeit(trial: Trial, link: GameLink) -> Finding:
    claim = "save a replay, and forfeit"
    trial.act(trial.hall, act.Forfeit())
    try:
        replay = await link.ask(save_replay=sc2api_pb2.RequestSaveReplay())
    except RequestError as error:
        return Finding("FAILED", f"{claim}: {error}")
    await trial.game.leave(resigning=trial.dispatcher.forfeited)
    if replay.data and link.status != sc2api_pb2.in_game:
        return Finding("ok", claim)
    return Finding("FAILED", f"{claim}: {'the game went on' if replay.data else 'it was empty'}")
