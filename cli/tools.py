"""The commands around a game: captures, the arena alone, and a check of the installation."""

import asyncio
import logging
import sys
import time
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..connector.game.options import OPPONENTS
from ..connector.options import Options
from ..errors import Fault, UserError
from ..ontology.names import RACE_CHOICES
from ..proto.environment_pb2 import Settings
from . import arguments as shared


def percepts(folder: Annotated[Path, Argument(metavar="CAPTURE")]) -> None:
    """Print a captured frame's global percepts, a fact a line."""
    from ..match.capture import global_facts, read_capture

    print(*global_facts(read_capture(folder)), sep="\n")


def capture(
    folder: Annotated[Path, Argument(metavar="DIR")],
    game: shared.Game = "sc2",
    race: Annotated[
        str, Option(callback=shared.one_of(RACE_CHOICES), help="The own race.")
    ] = "terran",
    enemy_race: shared.EnemyRace = None,
    map_: shared.Map = None,
    seed: shared.Seed = None,
    minutes: shared.Minutes = 0,
    timeout: shared.Timeout = Options.timeout,
) -> None:
    """Save one frame of a game. A running game is taken as it stands."""
    from ..match import capture as capturing

    options = Options(enemy_race=enemy_race, map=map_, seed=seed, minutes=minutes, timeout=timeout)
    shared.check_map(game, map_)
    loop = asyncio.run(
        capturing.capture(folder, game, race, options, lambda text: print(text, file=sys.stderr))
    )
    print(f"Loop {loop} is in {folder}.")


def arena_serve(
    port: Annotated[int, Option(min=0, max=65535, help="0 is any free port.")] = 0,
    against: Annotated[
        str | None,
        Option(
            callback=shared.one_of(OPPONENTS), help="Create the game, so that a bot only joins."
        ),
    ] = None,
    enemy_race: shared.EnemyRace = None,
    enemy_build: shared.EnemyBuild = Options.enemy_build,
    map_: shared.Map = None,
    seed: shared.Seed = None,
) -> None:
    """Run the arena alone, for any client of the SC2 API."""
    from ..arena.server import websocket
    from ..connector.game.game import creation_request

    logging.basicConfig(level=logging.WARNING, format="%(message)s")
    logging.getLogger("sc2eis.arena").setLevel(logging.INFO)
    shared.check_map("arena", map_)
    options = Options(against or "", enemy_race, map_, seed, enemy_build=enemy_build)
    preset = creation_request(options.applied_to(Settings()), options) if against else None
    try:
        websocket.run(port, lambda url: print(url, flush=True), preset)
    except (OSError, ValueError) as error:
        raise UserError(f"The arena cannot start: {error}") from None


def arena_install(
    folder: Annotated[Path, Argument(metavar="DIR")],
    maps: Annotated[list[str] | None, Option("--map", help="One more map name to accept.")] = None,
) -> None:
    """Make a folder that any python-sc2 bot accepts as SC2PATH."""
    from ..arena.server.install import install

    try:
        install(folder, maps or [])
    except (OSError, ValueError) as error:
        raise UserError(str(error)) from None
    print(f"Set SC2PATH to {folder.resolve()}. Each of its maps plays as a generated one.")


def arena_compile() -> None:
    """Compile the arena now, and not before the first game."""
    from ..arena.compiler.cache import machine_code

    print(f"The arena is compiled, as {machine_code()}.")


def doctor(
    game: Annotated[
        str | None,
        Option(callback=shared.game, help="Also try each action and assumption in this game: sc2."),
    ] = None,
    map_: shared.Map = None,
    out: Annotated[
        Path | None,
        Option(callback=shared.new_file, metavar="ZIP", help="Where that game's frames go."),
    ] = None,
    timeout: shared.Timeout = Options.timeout,
) -> None:
    """Check this installation, by playing a few seconds."""
    from ..match.doctor.installation_checks import Finding, findings

    shared.check_map(game or "", map_)
    verdicts = []

    def tell(finding: Finding) -> None:
        print(finding, flush=True)
        verdicts.append(finding.verdict)

    for finding in findings(looks_for_sc2=not game):
        tell(finding)
    if game:
        from ..match.doctor.check_runner import check_game

        out = out or Path(time.strftime("sc2eis-doctor-%Y%m%d-%H%M%S.zip"))
        try:
            asyncio.run(check_game(game, Options("idle", map=map_, timeout=timeout), out, tell))
        except OSError as error:
            raise UserError(f"Cannot write {out}: {error.strerror}.") from None
        finally:
            if out.exists():
                print(f"Please send us {out}. It holds this report and frames of the game.")
    if "FAILED" in verdicts:
        raise Fault


COMMANDS = (capture, percepts, doctor)
