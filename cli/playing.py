"""The commands that play a game, or a half of one."""

import asyncio
import json
import sys
import time
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Option

from ..agents.read_bot import load_bot
from ..connector.game.options import MOST_MINUTES, OPPONENTS
from ..connector.options import Options
from ..errors import UserError
from ..match.maps import objection_to_map
from ..match.plan import Plan
from ..match.player import Player
from ..match.playing import play_match
from ..match.scenario.shipped import scenario_file
from ..proto.environment_pb2 import Settings
from . import arguments as shared
from .display import Progress, summary

if TYPE_CHECKING:
    from ..match.resuming import Past

_STARTED = time.monotonic()
_RECORDED_TERMS = (
    "enemy_race", "enemy_build", "map_", "seed", "fair_play", "action_rate", "reaction_ms", "cheat",
)  # fmt: skip
_NOT_IN_A_SERIES = {
    "seed": "give one or the other",
    "watch": "use --record, or watch one game with --seed",
    "human": "a person plays one game at a time",
    "realtime": "games that share the cores would fall behind",
    "start_port": "the ladder decides the game",
    **dict.fromkeys(("resume", "at"), "the recording decides the seed"),
}


def play(
    context: Context,
    bot: Annotated[Path | None, Argument(metavar="BOT", help=shared.BOT_HELP)] = None,
    game: shared.Game = "arena",
    against: shared.Against = Options.against,
    enemy_race: shared.EnemyRace = None,
    enemy_build: shared.EnemyBuild = Options.enemy_build,
    map_: shared.Map = None,
    seed: shared.Seed = None,
    seeds: Annotated[
        str | None, Option(metavar="LIST", help="Play a series, such as 1-10 or 1,4,7-9.")
    ] = None,
    jobs: Annotated[
        int | None, Option(min=1, help="A series' games at once.", show_default="one for each core")
    ] = None,
    minutes: shared.Minutes = Options.minutes,
    realtime: shared.Realtime = False,
    trace: shared.Trace = None,
    hosts: Annotated[int, Option(min=1, max=32, help="Processes to spread the agents over.")] = 1,
    timeout: shared.Timeout = Options.timeout,
    replay: shared.Replay = None,
    start_port: shared.StartPort = None,
    scenario: Annotated[
        Path | None, Option(metavar="FILE", help="Play a scenario, or one of SMAC's by its name.")
    ] = None,
    human: Annotated[
        str | None,
        Option(
            callback=shared.one_of(("all", "army", "economy")),
            help="Play in the browser: all against BOT, or its army or economy beside it.",
        ),
    ] = None,
    fair_play: shared.FairPlay = None,
    action_rate: shared.ActionRate = None,
    reaction_ms: shared.ReactionMs = None,
    cheat: shared.Cheats = None,
    watch: shared.Watch = False,
    record: shared.Record = None,
    resume: Annotated[
        Path | None, Option(metavar="FILE", help="Play on from a moment of this recording.")
    ] = None,
    at: shared.Moment = None,
    keep_beliefs: Annotated[
        bool, Option("--keep-beliefs", help="Resume an edited bot at a checkpoint, as it believed.")
    ] = False,
    as_json: shared.AsJson = False,
) -> None:
    """Play one game, or a series."""
    if not (bot or human):
        raise UserError("Name a bot's folder: sc2eis play BOT")
    _check_series(context, seeds)
    options = Options(
        against, enemy_race, map_, seed, minutes, realtime, timeout=timeout, replay=replay
    )
    limits = Settings(fair_play=fair_play, action_rate=action_rate, reaction_ms=reaction_ms)
    options = replace(options, enemy_build=enemy_build, imposed=limits, cheats=cheat or ())
    options = _laddered(context, options, start_port)
    past = _past(context, resume, at)
    if past and not _is_given(context, "minutes"):
        options = replace(options, minutes=past.terms.minutes)
    if past and not _is_given(context, "hosts"):
        hosts = past.terms.hosts
    if past and against in OPPONENTS and _is_given(context, "against"):
        raise UserError("--against cannot go with --resume, except to name the recorded bot.")
    scenario = scenario and scenario_file(scenario)
    own = _player(bot) if bot else Player(None)
    plan = replace(plan_of(own, game, options), hosts=hosts, traced=trace or [])
    if seeds is not None:
        return _run_series(plan, shared.seed_list(seeds), scenario, record, jobs, as_json)
    if scenario:
        from ..match.scenario import staged

        plan = staged(plan, scenario)
    if human:
        from ..people.play import with_human

        plan = with_human(plan, human)
    run(past.resumed(plan, keep_beliefs) if past else plan, watch, record, as_json)


def _player(path: Path) -> Player:
    if not (bot := load_bot(path)).needs_game:
        print(
            f"{bot.path}:1: warning: there is no environment and no `when` rule, so no unit of "
            "this game gets an agent\n"
            "      = add both, or run the system with no game: write a .test2g for `sc2eis test`\n",
            file=sys.stderr,
        )
    return Player.of(bot)


def serve(
    context: Context,
    bot: Annotated[
        Path | None, Argument(help="Without one, a client's Init gives the Settings.")
    ] = None,
    game: shared.Game = "arena",
    against: shared.Against = Options.against,
    enemy_race: shared.EnemyRace = None,
    enemy_build: shared.EnemyBuild = Options.enemy_build,
    map_: shared.Map = None,
    seed: shared.Seed = None,
    minutes: shared.Minutes = Options.minutes,
    realtime: shared.Realtime = False,
    hosts: Annotated[int, Option(min=1, help="How many hosts to wait for.")] = 1,
    paused: Annotated[
        bool, Option("--paused", help="Wait for a client to start the match.")
    ] = False,
    listen: Annotated[str, Option(help="HOST:PORT. Port 0 is any free one.")] = "127.0.0.1:0",
    tls_cert: shared.TlsCert = None,
    tls_key: shared.TlsKey = None,
    timeout: shared.Timeout = Options.timeout,
    replay: shared.Replay = None,
    start_port: shared.StartPort = None,
    fair_play: shared.FairPlay = None,
    action_rate: shared.ActionRate = None,
    reaction_ms: shared.ReactionMs = None,
    cheat: shared.Cheats = None,
    watch: shared.Watch = False,
    record: shared.Record = None,
    as_json: shared.AsJson = False,
) -> None:
    """Run the game and the connector, and wait for hosts to attach."""
    from ..connector.service.server import Endpoint

    options = Options(
        against, enemy_race, map_, seed, minutes, realtime, hosts, paused, timeout, replay
    )
    limits = Settings(fair_play=fair_play, action_rate=action_rate, reaction_ms=reaction_ms)
    options = replace(options, enemy_build=enemy_build, imposed=limits, cheats=cheat or ())
    options = _laddered(context, options, start_port)
    plan = plan_of(Player(bot and load_bot(bot).settings, guests=hosts), game, options)
    run(replace(plan, endpoint=Endpoint(listen, tls_cert, tls_key)), watch, record, as_json)


def agents(
    bot: shared.BotFolder,
    connect: Annotated[str, Option(metavar="ADDRESS", help="As `serve` prints it.")],
    token: Annotated[
        str, Option(envvar="SC2EIS_TOKEN", help="Set the variable: other users can read arguments.")
    ],
    only: Annotated[
        list[str] | None, Option(metavar="KEY", help="Run just these keys of mas.toml.")
    ] = None,
    name: Annotated[str | None, Option(help="This host's name, unique in the match.")] = None,
    trace: shared.Trace = None,
    tls_root: Annotated[
        Path | None, Option(exists=True, dir_okay=False, help="The certificate to trust.")
    ] = None,
    policies: Annotated[
        bool, Option("--policies", help="Run its trained policies, and not its programs.")
    ] = False,
) -> None:
    """Run a bot's Prolog agents against a connector."""
    if policies:
        from ..match.policy.host import Policies

        return Policies(load_bot(bot)).run(connect, token, name or "policy", tls_root)
    from ..match.hosting import Hosting

    name, hosting = name or "+".join(only or ["prolog"]), Hosting(bot, trace or [])
    if hosting.bot.policies:
        print("Its policies need a second host, with --policies.", file=sys.stderr)
    hosting.run(connect, token, name=name, only=only or None, tls_root=tls_root)


def _laddered(context: Context, options: Options, start_port: int | None) -> Options:
    """A ladder takes stopping for surrender, and ends a long game itself."""
    if start_port is None:
        return options
    if not context.params["game"].startswith("ws"):
        raise UserError("--start-port needs the ladder's address: --game ws://HOST:PORT/sc2api.")
    for name in ("against", "enemy_race", "enemy_build", "map_", "scenario", "resume", "cheat"):
        if _is_given(context, name):
            raise UserError(f"{_option(name)} cannot go with --start-port: the ladder decides it.")
    minutes = options.minutes if _is_given(context, "minutes") else MOST_MINUTES
    return replace(options, start_port=start_port, minutes=minutes)


def plan_of(own: Player, game: str, options: Options) -> Plan:
    shared.check_map(game, options.map)
    rival = None if options.against in OPPONENTS else Player.of(load_bot(Path(options.against)))
    if rival and options.enemy_race:
        raise UserError(
            "--enemy-race is the computer's. Another bot plays the race of its mas.toml."
        )
    if rival and options.enemy_build != Options.enemy_build:
        raise UserError("--enemy-build is the computer's. Another bot plays by its own rules.")
    if game == "arena" and options.replay:
        raise UserError("--replay needs the real game: the arena makes no replays.")
    if game == "sc2" and not options.replay:
        options = replace(options, replay=Path(time.strftime("sc2eis-%Y%m%d-%H%M%S.SC2Replay")))
    return Plan(own, rival, game, options)


def _past(context: Context, recording: Path | None, seconds: float | None) -> "Past | None":
    keeps_beliefs = context.params["keep_beliefs"]
    if recording is None and keeps_beliefs:
        raise UserError("--keep-beliefs needs a recording: --resume game.rec.")
    if recording is None and seconds is None:
        return None
    if recording is None or (seconds is None and not keeps_beliefs):
        raise UserError("--resume and --at go together, as in --resume game.rec --at 2:00.")
    for name in _RECORDED_TERMS:
        if _is_given(context, name):
            raise UserError(f"{_option(name)} cannot go with --resume: the recording decides it.")
    from ..match.resuming import Past

    return Past(recording, seconds)


def _check_series(context: Context, seeds: str | None) -> None:
    if seeds is None:
        if _is_given(context, "jobs"):
            raise UserError("--jobs is for a series: add --seeds 1-10.")
        return
    for name, why in _NOT_IN_A_SERIES.items():
        if _is_given(context, name):
            raise UserError(f"{_option(name)} cannot go with --seeds: {why}.")
    if context.params["game"].startswith("ws"):
        raise UserError("A series starts a game for each seed, so --game must be arena or sc2.")


def _option(name: str) -> str:
    return "--" + name.strip("_").replace("_", "-")


def _is_given(context: Context, name: str) -> bool:
    source = context.get_parameter_source(name)
    return source is not None and source.name == "COMMANDLINE"


def _check_terms(plan: Plan) -> None:
    if plan.rival and plan.options.cheats:
        raise UserError("--cheat is for games against the computer.")
    map_name = plan.options.applied_to(plan.own.settings or Settings()).map
    if plan.game == "arena" and objection_to_map(map_name):  # a bot's own, for the real game
        print(f"The arena has no map {map_name}, and plays a generated one.", file=sys.stderr)


def _run_series(
    plan: Plan,
    seeds: list[int],
    scenario: Path | None,
    record: Path | None,
    jobs: int | None,
    as_json: bool,
) -> None:
    from ..batch.series import Series
    from ..match.scenario import staged
    from .series import run_series

    _check_terms(staged(plan, scenario) if scenario else plan)
    run_series(Series(plan, seeds, scenario, record, jobs), as_json, _STARTED)


def run(plan: Plan, watch: bool, record: Path | None, as_json: bool) -> None:
    _check_terms(plan)
    if record:
        from ..match.recording import recorded

        plan = recorded(plan, record, hindsight=True)
    if watch:
        from ..match.watching import watched

        plan = watched(plan)
    with Progress() as progress:
        result = asyncio.run(play_match(plan, progress.show, progress.on_frame))
        for notice in result.notices:
            progress.show(notice)
    seconds = time.monotonic() - _STARTED
    if as_json:
        print(json.dumps(result.as_json(seconds)))
    else:
        print(summary(result, seconds, progress.first_loop or 0))


COMMANDS = (play, serve, agents)
