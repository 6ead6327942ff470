"""The command that makes an entry for the AI Arena ladder."""

import asyncio
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from typer import Option

from ..connector.options import Options
from ..errors import UserError
from . import arguments as shared


def ladder(
    bot: shared.BotFolder,
    out: Annotated[Path, Option(metavar="FILE.zip", help="The entry to write.")],
    tries: Annotated[
        bool, Option("--try", help="Then play it on the arena, started as the ladder starts it.")
    ] = False,
    against: shared.Level = Options.against,
    enemy_race: shared.EnemyRace = None,
    map_: shared.Map = None,
    seed: shared.Seed = None,
    minutes: shared.Minutes = Options.minutes,
    swipl: Annotated[
        Path | None,
        Option(metavar="FILE.deb", exists=True, dir_okay=False, help="In place of a download."),
    ] = None,
) -> None:
    """Make an entry for the AI Arena ladder."""
    from ..competition.ladder.entry import write_entry
    from ..competition.ladder.trial import try_entry

    if out.suffix.lower() != ".zip":
        raise UserError(f"--out: the ladder takes a .zip file, and not {out}.")
    shared.check_map("arena", map_)
    show = partial(print, file=sys.stderr)
    race = write_entry(bot, out, swipl, show)
    size = out.stat().st_size / 10**6
    race = "random" if race.startswith("random") else race
    print(f"Wrote {out}, {size:.1f} MB. On AI Arena its type is python, and its race {race}.")
    if tries:
        with TemporaryDirectory() as folder:
            options = Options(against, enemy_race, map_, seed, minutes)
            asyncio.run(try_entry(out, Path(folder), options, show))


COMMANDS = (ladder,)
