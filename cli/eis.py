"""The command that builds the EIS jar, and the one that the jar runs."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import BadParameter, Context, Option, Typer

from ..connector.options import Options
from ..errors import Fault
from ..match.player import Player
from . import arguments as shared
from .playing import plan_of, run


def eis_jar(
    eis: Annotated[
        Path, Option(metavar="EIS.jar", exists=True, dir_okay=False, help="Your copy of EIS 0.7.")
    ],
    out: Annotated[Path, Option(metavar="FILE.jar", help="The environment to write.")],
    knowledge: Annotated[
        Path | None,
        Option(metavar="FILE", help="Also write the units and costs here, as facts."),
    ] = None,
    dialect: Annotated[
        str, Option(callback=shared.one_of(("reference", "broodwar")), help="Of that file.")
    ] = "reference",
) -> None:
    """Build an environment for Java platforms, such as Jason and GOAL's own runtime."""
    from ..platforms.eis.brood_war import BroodWar
    from ..platforms.eis.dialect import Dialect
    from ..platforms.eis.jar import build_jar, write_knowledge

    if knowledge:
        write_knowledge(Dialect() if dialect == "reference" else BroodWar({}), knowledge)
        print(f"Wrote {knowledge}.")
    build_jar(eis, out)
    print(f"Wrote {out}, which plays through {sys.executable}.")


def eis_host() -> None:
    """Play one game for the jar, over stdin and stdout."""
    from ..platforms.eis.parameters import Parameters, as_parameters
    from ..platforms.eis.pipe import Pipe

    pipe = Pipe()
    try:
        parameters = Parameters(*pipe.receive())
        for warning in parameters.mistakes:
            print(warning, file=sys.stderr)
        _with_options(parameters.options, obj=(pipe, parameters), standalone_mode=False)
    except (Fault, BadParameter) as error:
        text = error.format_message() if isinstance(error, BadParameter) else str(error)
        if text := as_parameters(text):
            pipe.send("failure", text)
        raise Fault(text) from None


_with_options = Typer(add_completion=False, pretty_exceptions_enable=False)


@_with_options.command()
def _play(
    context: Context,
    game: shared.Game = "arena",
    against: shared.Against = Options.against,
    enemy_build: shared.EnemyBuild = Options.enemy_build,
    minutes: shared.Minutes = Options.minutes,
    timeout: shared.Timeout = Options.timeout,
    replay: shared.Replay = None,
    watch: shared.Watch = False,
    record: shared.Record = None,
    as_json: shared.AsJson = False,
) -> None:
    from ..platforms.eis.brood_war import BroodWar
    from ..platforms.eis.dialect import Dialect
    from ..platforms.eis.host import with_jar

    pipe, parameters = context.obj
    options = Options(against, minutes=minutes, timeout=timeout + parameters.turn_ms / 1000)
    options = replace(options, enemy_build=enemy_build, replay=replay)
    dialect = BroodWar(parameters.percepts) if parameters.is_brood_war else Dialect()
    plan = plan_of(Player(parameters.settings), game, options)
    pipe.send("answer", parameters.turn_ms)
    pipe.receive()  # `begin`, once the jar has stopped the game before
    pipe.listen()
    run(with_jar(plan, pipe, dialect), watch, record, as_json)


COMMANDS = (eis_jar,)
