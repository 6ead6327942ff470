"""The commands that show a recorded game."""

import asyncio
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from typer import Argument, Option


def view(
    recording: Annotated[Path, Argument(metavar="FILE", help="As `play --record` wrote it.")],
    html: Annotated[
        Path | None,
        Option(metavar="OUT", help="Write one page that needs nothing else, and stop."),
    ] = None,
) -> None:
    """Show a recorded game and its agents' minds."""
    from ..viewer.export import show, write_html

    if html:
        write_html(recording, html)
        print(f"Wrote {html}.", file=sys.stderr)
    else:
        with suppress(KeyboardInterrupt):
            asyncio.run(show(recording, lambda line: print(line, file=sys.stderr, flush=True)))


COMMANDS = (view,)
