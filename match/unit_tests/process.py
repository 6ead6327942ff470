"""Unit tests in a process of their own, which is confined as a match's host is."""

from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import NamedTuple

from ...errors import UserError
from ..processes.child import Child, child
from ..processes.heartbeat import Heartbeat, announce
from .outcome import Outcome

TESTER = f"{__name__}:run"
_PATIENCE = 600  # seconds; a test's own limits come long before


class Loading(NamedTuple):
    bot_errors: str = ""
    test_errors: str = ""
    warnings: Sequence[str] = ()
    tests: int = 0


def tester(
    bot: Path, files: Sequence[Path], show: Callable[[str], None], budget: int | None
) -> AbstractAsyncContextManager[Child]:
    """Ask it for its `loading`, and then its `outcome` for each test."""
    arguments = {"bot": str(bot), "files": [*map(str, files)], "budget": budget}
    return child("The tests' host", TESTER, show, _PATIENCE, **arguments)


async def loading(process: Child) -> Loading:
    return Loading(**await process.announcement(_PATIENCE))


async def outcome(process: Child) -> Outcome:
    return Outcome(**await process.announcement(_PATIENCE))


def run(heartbeat: Heartbeat, bot: str, files: list[str], budget: int | None) -> None:
    from ...agents.host import PrologHost
    from ...agents.read_bot import load_bot
    from ...agents.runtime.limits import enforce_memory_limit
    from ...agents.testing.suite import Suite
    from ..processes.confinement import confine
    from .runner import Runner

    try:
        host = PrologHost(loaded := load_bot(Path(bot)), lambda text: None)
    except (UserError, RecursionError, ValueError) as error:
        return announce(bot_errors=str(error))
    try:
        suite = Suite(loaded, host.programs, map(Path, files))
    except UserError as error:
        return announce(test_errors=str(error))
    announce(warnings=[*map(str, (*host.warnings, *suite.warnings))], tests=len(suite.tests))
    if budget:
        host.mark(budget)
    runner = Runner(host, suite, lambda each: announce(**each._asdict()))
    enforce_memory_limit()
    confine(port=0)
    runner.run()
