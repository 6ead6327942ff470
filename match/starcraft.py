"""Finds and launches StarCraft II through burnysc2.

This runs in a child process, because burnysc2 takes over Ctrl-C, the log and `sys.exit`.
"""

import asyncio
import os
import signal
import sys
from collections.abc import Callable
from pathlib import Path

from loguru import logger
from sc2.paths import Paths
from sc2.sc2process import KillSwitch, SC2Process

from ..errors import Fault, UserError
from ..ontology.names import respell, suggestion


def installation() -> Path:
    logger.remove()
    try:
        return Paths.EXECUTABLE
    except (SystemExit, ValueError, OSError):  # what burnysc2 raises for a missing or empty folder
        raise UserError(
            "StarCraft II was not found. Install it, or set SC2PATH to the folder that holds its "
            "Versions folder. Without it, play on the arena: leave out --game."
        ) from None


def find_map(name: str) -> str:
    """The path within the Maps folder. With no name, that of the first map."""
    maps = {path.stem: path for path in sorted(Paths.MAPS.rglob("*.SC2Map"))}
    if not maps:
        raise UserError(f"There is no map in {Paths.MAPS}. Put a .SC2Map file there.")
    wanted = name.removesuffix(".SC2Map") or next(iter(maps))
    if not (found := respell(wanted, maps)):
        close = suggestion(wanted, maps)
        remedy = f"Did you mean {close}?" if close else f"It has {', '.join(list(maps)[:20])}."
        raise UserError(f"There is no map {wanted} in {Paths.MAPS}. {remedy}")
    return str(maps[found].relative_to(Paths.MAPS))


async def launch(
    map_name: str, on_stop: Callable[[Callable[[], object]], None], announce: Callable[..., None]
) -> None:
    """Runs until the process is ended. `on_stop` is given the function that stops the game."""
    executable = installation()
    map_path = find_map(map_name)
    on_stop(KillSwitch.kill_all)
    # The game inherits stdout, which must hold the announcement alone.
    sys.stdout = os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    process = SC2Process()
    try:
        async with process:
            signal.signal(signal.SIGINT, signal.SIG_IGN)
            await process._close_connection()  # the game serves one client at a time
            announce(url=process.ws_url, map=map_path)
            await asyncio.Future()
    except OSError as error:  # TimeoutError is one
        raise Fault(f"StarCraft II ({executable}) did not start: {error}") from None
