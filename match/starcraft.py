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
from sc2 import paths, wsl
from sc2.paths import Paths
from sc2.sc2process import KillSwitch, SC2Process

from ..errors import Fault, UserError
from ..ontology.names import respell, suggestion

DOWNLOADS = "https://github.com/Blizzard/s2client-proto#downloads"
_IS_WSL = paths.PF.startswith("WSL")
# Otherwise the process that burnysc2 holds is a launcher, which ends while the game goes on.
_IS_OWN_CHILD = not (_IS_WSL or "WINE" in os.environ)


def installation() -> Path:
    logger.remove()
    try:
        return Paths.EXECUTABLE
    except (SystemExit, ValueError, OSError):  # what burnysc2 raises for a missing or empty folder
        raise UserError(
            f"StarCraft II was not found. Install it from Battle.net, or on Linux from {DOWNLOADS}"
            ", or set SC2PATH to the folder that holds its Versions folder. Without it, play on "
            "the arena: --game arena."
        ) from None


def find_map(name: str) -> Path:
    """Takes a map's name or its file. With neither, it gives the first map."""
    if name.endswith(".SC2Map") and Path(name).is_file():
        return Path(name).absolute()
    maps = {path.stem: path for path in sorted(Paths.MAPS.rglob("*.SC2Map"))}
    if not maps:
        raise UserError(f"There is no map in {Paths.MAPS}. Unpack some there, from {DOWNLOADS}.")
    wanted = Path(name).name.removesuffix(".SC2Map") or next(iter(maps))
    if not (found := respell(wanted, maps)):
        close = suggestion(wanted, maps)
        remedy = f"Did you mean {close}?" if close else f"It has {', '.join(list(maps)[:20])}."
        raise UserError(f"There is no map {wanted} in {Paths.MAPS}. {remedy}")
    return maps[found].absolute()


def _path_for_game(file: Path) -> str:
    """The Linux build looks for a relative path under `maps`, and its download has `Maps`.

    Any other gets a relative path where there is one, since it may see the disk under other names.
    """
    if paths.PF != "Linux" and file.is_relative_to(maps := Paths.MAPS.absolute()):
        return file.relative_to(maps).as_posix()
    return str(wsl.wsl_path_to_win_path(str(file)) if _IS_WSL else file)


async def launch(
    map_name: str, on_stop: Callable[[Callable[[], object]], None], announce: Callable[..., None]
) -> None:
    """Runs until the process is ended. `on_stop` is given the function that stops the game."""
    executable = installation()
    map_path = _path_for_game(find_map(map_name))
    if paths.PF == "WSL2" and not all(map(os.environ.get, ("SC2CLIENTHOST", "SC2SERVERHOST"))):
        raise UserError(
            "Under WSL2 the game runs on Windows, which has an address of its own. Set "
            "SC2CLIENTHOST to that address, as `ipconfig` shows it, and SC2SERVERHOST to 0.0.0.0."
        )
    # The game inherits stdout, which must hold the announcement alone.
    sys.stdout = os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    process = _Process()
    on_stop(KillSwitch.kill_all)
    try:
        async with process:
            signal.signal(signal.SIGINT, signal.SIG_IGN)
            await process._close_connection()  # the game serves one client at a time
            announce(url=process.ws_url, map=map_path)
            await asyncio.Future()
    except OSError as error:  # TimeoutError is one
        raise Fault(
            f"StarCraft II did not start: {error}. To see why, run\n"
            f'"{executable}" -listen 127.0.0.1 -port 5000'
        ) from None


class _Process(SC2Process):
    async def _connect(self):  # noqa: ANN202
        """burnysc2 would knock for three minutes at a game that has died."""
        connecting = asyncio.create_task(super()._connect())
        while not connecting.done():
            status = self._process.poll() if self._process else None
            if status or (status == 0 and _IS_OWN_CHILD):
                connecting.cancel()
                raise OSError(f"it ended with status {status}")
            await asyncio.wait([connecting], timeout=0.1)
        return connecting.result()

    def _clean(self, verbose: bool = True) -> None:
        """burnysc2 leaves a game that hangs, and on Linux stops all of the user's Wine programs."""
        if self._process and _IS_OWN_CHILD:
            self._process.kill()
            self._process.wait()
            self._process = None
        super()._clean(verbose)
