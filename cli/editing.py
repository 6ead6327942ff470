"""The command that an editor starts."""

from typing import Annotated

from typer import Option


def lsp(
    stdio: Annotated[bool, Option("--stdio", hidden=True, help="Some editors add this.")] = True,
) -> None:
    """Serve an editor, by the Language Server Protocol on stdin and stdout."""
    from ..platforms.language_server.server import server

    server.start_io()


COMMANDS = (lsp,)
