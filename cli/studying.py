"""The commands for playing with people."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from . import arguments as shared


def study(
    bots: Annotated[list[Path], Argument(metavar="BOT...", help="The bots to put to the test.")],
    data: Annotated[
        Path, Option(metavar="FILE", help="Keep the study here, or go on with the one in it.")
    ] = Path("study.sqlite"),
    scenario: Annotated[
        list[Path] | None, Option(metavar="FILE", help="Offer this scenario. May be repeated.")
    ] = None,
    survey: Annotated[
        Path | None, Option(metavar="FILE", help="Ask these questions after each round.")
    ] = None,
    consent: Annotated[
        Path | None, Option(metavar="FILE", help="The text that a participant agrees to.")
    ] = None,
    player_consent: Annotated[
        Path | None, Option(metavar="FILE", help="The text that a second player agrees to.")
    ] = None,
    debrief: Annotated[
        Path | None, Option(metavar="FILE", help="The text that a participant reads at the end.")
    ] = None,
    game: shared.Game = "arena",
    listen: Annotated[
        str, Option(help="HOST:PORT. Any address but loopback needs TLS.")
    ] = "127.0.0.1:8437",
    tls_cert: shared.TlsCert = None,
    tls_key: shared.TlsKey = None,
) -> None:
    """Run a blind study of whether people take a bot for a person."""
    from ..people.study.serving import gather, run_study
    from ..people.study.texts import CONSENT, DEBRIEF, PLAYER_CONSENT

    texts = {CONSENT: consent, PLAYER_CONSENT: player_consent, DEBRIEF: debrief}
    materials = gather(bots, scenario or [], survey, texts, game, _show)
    run_study(materials, data, listen, tls_cert, tls_key)


def study_export(
    data: Annotated[Path, Argument(metavar="FILE", help="A study's data.")],
    folder: Annotated[Path, Argument(metavar="DIR", help="Where to write.")],
) -> None:
    """Write a study's tables as CSV, and its report."""
    from ..people.study.data.export import export

    for path in export(data, folder):
        print(path)


def _show(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


COMMANDS = (study, study_export)
