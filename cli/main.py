"""The `sc2eis` command."""

import sys
from io import TextIOWrapper

from typer import Typer

from ..errors import exit_on_fault
from ..match.processes.process_settings import tune_process
from . import checking, editing, eis, ladder, playing, studying, teaching, tools, viewing

app = Typer(
    help="One Prolog agent per unit, in StarCraft II or the arena.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for module in (playing, checking, editing, viewing, teaching, studying, eis, ladder, tools):
    for command in module.COMMANDS:
        app.command()(exit_on_fault()(command))
app.command(hidden=True)(exit_on_fault()(eis.eis_host))  # the jar's child process

arena = Typer(help="The stand-in game.", no_args_is_help=True, rich_markup_mode=None)
arena.command("serve")(exit_on_fault()(tools.arena_serve))
arena.command("install")(exit_on_fault()(tools.arena_install))
arena.command("compile")(exit_on_fault()(tools.arena_compile))
app.add_typer(arena, name="arena")


def main() -> None:
    tune_process()
    # Redirected on Windows, they would be in a code page that cannot spell every name.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # On Windows Typer expands wildcards, as a shell would, but this one stands for agents.
    while "--trace" in sys.argv[:-1]:
        at = sys.argv.index("--trace")
        sys.argv[at : at + 2] = ["=".join(sys.argv[at : at + 2])]
    app(prog_name="sc2eis")
