"""The commands that play a game, or a half of one."""

import asyncio
import json
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from ..bots.bot import Bot
from ..bots.mas_toml import load_bot
from ..connector.options import OPPONENTS, Options
from ..errors import UserError
from ..match.crew import Crew
from . import arguments as shared
from .display import Progress, summary

if TYPE_CHECKING:
    from ..connector.result import Result
    from ..connector.server import Endpoint

_STARTED = time.monotonic()


def play(
    bot: shared.BotFolder,
    game: shared.Game = "arena",
    against: shared.Against = Options.against,
    enemy_race: shared.EnemyRace = None,
    map_: shared.Map = None,
    seed: shared.Seed = None,
    minutes: shared.Minutes = Options.minutes,
    realtime: shared.Realtime = False,
    trace: shared.Trace = None,
    hosts: Annotated[int, Option(min=1, max=32, help="Processes to spread the agents over.")] = 1,
    timeout: shared.Timeout = Options.timeout,
    replay: shared.Replay = None,
    as_json: shared.AsJson = False,
) -> None:
    """Play one game."""
    replay = replay or _default_replay(game)
    options = Options(
        against, enemy_race, map_, seed, minutes, realtime, hosts, False, timeout, replay
    )
    _run(load_bot(bot), game, options, as_json, traced=trace or [])


def serve(
    bot: Annotated[
        Path | None, Argument(help="Without one, a client's Init gives the Settings.")
    ] = None,
    game: shared.Game = "arena",
    against: shared.Against = Options.against,
    enemy_race: shared.EnemyRace = None,
    map_: shared.Map = None,
    seed: shared.Seed = None,
    minutes: shared.Minutes = Options.minutes,
    realtime: shared.Realtime = False,
    hosts: Annotated[int, Option(min=1, help="How many hosts to wait for.")] = 1,
    paused: Annotated[
        bool, Option("--paused", help="Wait for a client to start the match.")
    ] = False,
    listen: Annotated[str, Option(help="HOST:PORT. Port 0 is any free one.")] = "127.0.0.1:0",
    tls_cert: Annotated[
        Path | None, Option(exists=True, dir_okay=False, help="PEM certificate.")
    ] = None,
    tls_key: Annotated[
        Path | None, Option(exists=True, dir_okay=False, help="Its PEM key.")
    ] = None,
    timeout: shared.Timeout = Options.timeout,
    replay: shared.Replay = None,
    as_json: shared.AsJson = False,
) -> None:
    """Run the game and the connector, and wait for hosts to attach."""
    from ..connector.server import Endpoint

    replay = replay or _default_replay(game)
    options = Options(
        against, enemy_race, map_, seed, minutes, realtime, hosts, paused, timeout, replay
    )
    _run(bot and load_bot(bot), game, options, as_json, [], Endpoint(listen, tls_cert, tls_key))


def agents(
    bot: shared.BotFolder,
    connect: Annotated[str, Option(metavar="ADDRESS", help="As `serve` prints it.")],
    token: Annotated[str, Option(envvar="SC2EIS_TOKEN", help="As `serve` prints it.")],
    only: Annotated[
        list[str] | None, Option(metavar="KEY", help="Run just these keys of mas.toml.")
    ] = None,
    name: Annotated[str | None, Option(help="This host's name, unique in the match.")] = None,
    trace: shared.Trace = None,
    tls_root: Annotated[
        Path | None, Option(exists=True, dir_okay=False, help="The certificate to trust.")
    ] = None,
) -> None:
    """Run a bot's Prolog agents against a connector."""
    from ..match.hosting import Hosting

    name = name or "+".join(only or ["prolog"])
    Hosting(bot, trace or []).run(connect, token, name=name, only=only or None, tls_root=tls_root)


def check(bot: shared.BotFolder) -> None:
    """Find a bot's mistakes without playing."""
    from ..match.hosting import Hosting

    hosting = Hosting(bot)
    unsimulated = hosting.unsimulated()
    for warning in unsimulated:
        print(f"{warning}\n", file=sys.stderr)
    print(f"{bot}: no errors; warnings: {len(hosting.host.warnings) + len(unsimulated)}")


def _default_replay(game: str) -> Path | None:
    return Path(time.strftime("sc2eis-%Y%m%d-%H%M%S.SC2Replay")) if game == "sc2" else None


def _run(
    bot: Bot | None,
    game: str,
    options: Options,
    as_json: bool,
    traced: list[str],
    endpoint: "Endpoint | None" = None,
) -> None:
    rival = None if options.against in OPPONENTS else load_bot(Path(options.against))
    if rival and options.enemy_race:
        raise UserError(
            "--enemy-race is the computer's. Another bot plays the race of its mas.toml."
        )
    if game == "arena" and options.replay:
        raise UserError("--replay needs the real game: the arena makes no replays.")
    map_name = options.map or (bot.settings.map if bot else "")
    if game == "arena" and map_name not in ("", "Empty128") and not Path(map_name).is_dir():
        print(f"The arena has no map {map_name}, and plays a generated one.", file=sys.stderr)
    folders = [None if endpoint or not bot else bot.path, *([rival.path] if rival else [])]

    async def run(progress: Progress) -> "Result":
        async with Crew(game, options.timeout, progress.show) as crew:
            await crew.start(folders, options.hosts, traced)
            from ..match.match import run_match  # loads while the children do

            settings, theirs = bot and bot.settings, rival and rival.settings
            return await run_match(crew, settings, theirs, options, progress.on_frame, endpoint)

    with Progress() as progress:
        result = asyncio.run(run(progress))
        for notice in result.notices:
            progress.show(notice)
    seconds = time.monotonic() - _STARTED
    print(json.dumps(result.as_json(seconds)) if as_json else summary(result, seconds))
