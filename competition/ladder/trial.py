"""Plays an entry on the arena, started as the ladder starts it."""

import asyncio
import sys
from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlsplit
from zipfile import ZipFile

from ...connector.game.game import Game
from ...connector.game.link import connect
from ...connector.options import Options
from ...errors import Fault
from ...match.processes.children import Children
from ...proto.environment_pb2 import Settings

_START_PORT = 5690  # the arena opens none of a game's own ports


async def try_entry(
    entry: Path, folder: Path, options: Options, show: Callable[[str], None]
) -> None:
    """Unpacks it in `folder`. Raises Fault unless it plays to the end."""
    with ZipFile(entry) as archive:
        archive.extractall(folder)
    async with Children("arena", options.timeout, show) as children:
        await children.start([], 0, [])
        (url,), _ = await children.games("", 1)
        async with connect(url, options.timeout) as link:
            await Game(link, options).create(options.applied_to(Settings()))
        given = {
            "GamePort": urlsplit(url).port,
            "LadderServer": urlsplit(url).hostname,
            "StartPort": _START_PORT,
            "OpponentId": options.against,
            "Minutes": options.minutes,
        }
        arguments = [text for name, value in given.items() for text in (f"--{name}", str(value))]
        process = await asyncio.create_subprocess_exec(
            sys.executable, "run.py", *arguments, cwd=folder
        )
        if status := await process.wait():
            raise Fault(f"The entry has failed, with status {status}.")
