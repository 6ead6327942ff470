"""Finds what `check` finds, with an editor's unsaved text in place of the files.

Prolog cannot unload a bot, so each check has a process of its own, which is started ahead of time.
"""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import AsyncExitStack
from pathlib import Path
from typing import NamedTuple

from ...agents.bots.mistakes import BotError, Mistake
from ...errors import Fault, UserError
from ...match.processes.child import Child, child
from ...match.processes.forking import start_server
from ...match.processes.heartbeat import Heartbeat, announce

_ROLE = f"{__name__}:run"
_PATIENCE = 60  # seconds


class Finding(NamedTuple):
    path: str  # empty if it is about no one file
    line: int
    column: int  # 0 if it is not known
    text: str  # of that line
    level: str  # error, warning or remark
    message: str


class Checker:
    def __init__(self, show: Callable[[str], None]) -> None:
        self._show, self._stack = show, AsyncExitStack()
        self._spare: Child | None = None
        self.built_ins: list[tuple[str, int]] = []  # the names and arities that the sandbox allows

    async def prepare(self) -> None:
        """Ends the last check's process, and starts the next one's."""
        if not self._spare:
            await self._stack.aclose()
            start_server(_ROLE, f"{__name__}:preload")
            process = child("The checker", _ROLE, self._show, _PATIENCE)
            self._spare = await self._stack.enter_async_context(process)

    async def check(self, bot: Path, unsaved: Mapping[Path, str]) -> list[Finding]:
        """Raises Fault if the process fails."""
        await self.prepare()
        process, self._spare = self._spare, None
        assert process
        process.tell(str(bot), {str(path): text for path, text in unsaved.items()})
        try:
            answer = await asyncio.wait_for(process.announcement(2 * _PATIENCE), _PATIENCE)
        except TimeoutError:
            raise Fault(f"The check of {bot} took over {_PATIENCE} seconds.") from None
        self.built_ins = [(name, int(arity)) for name, arity in answer["built_ins"]]
        return [Finding(*each) for each in answer["findings"]]

    async def close(self) -> None:
        self._spare = None
        await self._stack.aclose()


def preload() -> None:
    from ...agents.goal.programs import load_dialect
    from ...agents.runtime.prolog import Runtime
    from ...batch.preloading import host

    host()
    runtime = Runtime()
    runtime.load("testing/session")
    load_dialect(runtime)
    runtime.stop_collector_thread()


def run(heartbeat: Heartbeat) -> None:
    from ...agents.bots import files
    from ...agents.runtime.prolog import Runtime

    preload()
    built_ins = Runtime().call(
        "allowed", "forall", "allowed(N/A, _)", "sc2eis_reports:emit([N, A])"
    )
    bot, unsaved = heartbeat.orders.get()
    files.unsaved.update({Path(path): text for path, text in unsaved.items()})
    announce(findings=[*map(_finding, _mistakes(Path(bot)))], built_ins=built_ins)


def _mistakes(path: Path) -> list[Mistake]:
    from ...agents.testing.files import own_test_files, unnamed_programs
    from ...agents.testing.suite import Suite
    from ...match.hosting import Hosting

    found: list[Mistake] = []
    try:
        hosting = Hosting(path, quiet=True)
        programs = hosting.host.programs
        found += [*programs.warnings, *programs.remarks]
        found += unnamed_programs(hosting.bot, programs.sources)
        found += Suite(hosting.bot, programs, own_test_files(path)).warnings
    except BotError as error:
        found += error.mistakes
    except UserError as error:
        found.append(Mistake(str(error)))
    return found


def _finding(mistake: Mistake) -> Finding:
    level = "remark" if mistake.is_remark else "warning" if mistake.is_warning else "error"
    message, source = f"{mistake.message}\n{mistake.remedy}".strip(), mistake.source
    if not source:
        return Finding("", 1, 0, "", level, message)
    line = source.line(mistake.line)
    return Finding(str(source.path), mistake.line, mistake.column, line, level, message)
