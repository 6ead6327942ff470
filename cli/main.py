"""The `sc2eis` command."""

import gc
import os

from typer import Typer

from ..errors import exit_on_fault
from . import playing, studying, teaching, tools, viewing

app = Typer(
    help="One Prolog agent per unit, in StarCraft II or the arena.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for module in (playing, viewing, teaching, studying, tools):
    for command in module.COMMANDS:
        app.command()(exit_on_fault()(command))

arena = Typer(help="The stand-in game.", no_args_is_help=True, rich_markup_mode=None)
arena.command("serve")(exit_on_fault()(tools.arena_serve))
arena.command("install")(exit_on_fault()(tools.arena_install))
app.add_typer(arena, name="arena")


def main() -> None:
    # gRPC's fork handlers can hang the start of a child, and its log repeats our own errors.
    os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "0")
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin in each process
    # A frame makes thousands of short-lived tuples and no cycles, so collecting often is waste.
    gc.set_threshold(50_000)
    app(prog_name="sc2eis")
