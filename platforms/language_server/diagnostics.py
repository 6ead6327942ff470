"""Keeps the editor's findings up to date, for each bot that has a file open."""

import asyncio
import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from ...agents.bots.mas_toml import FILE_NAME
from ...agents.testing.files import bot_around
from ...errors import Fault
from .checker import Checker, Finding
from .documents import Documents

_SEVERITIES = {
    "error": types.DiagnosticSeverity.Error,
    "warning": types.DiagnosticSeverity.Warning,
    "remark": types.DiagnosticSeverity.Hint,
}


class Diagnostics:
    """A bot is known by its main file. One is checked at a time, and only its latest text."""

    def __init__(self, server: LanguageServer) -> None:
        self._server, self.checker = server, Checker(self._log)
        self._due: dict[Path, None] = {}
        self._found: dict[Path, dict[Path, list[Finding]]] = {}  # by bot, and then by file
        self._worker: asyncio.Task[None] | None = None

    def note_change(self, file: Path) -> None:
        """It has been opened, edited, saved or closed."""
        wanted = self._wanted_bots()
        for bot in self._found.keys() - wanted:
            self._publish(bot, None)
        self._due |= dict.fromkeys(bot for bot in wanted if file.is_relative_to(bot.parent))
        if self._due and (not self._worker or self._worker.done()):
            self._worker = asyncio.create_task(self._work())

    async def close(self) -> None:
        if self._worker:
            self._worker.cancel()
            await asyncio.wait([self._worker])
        await self.checker.close()

    def _wanted_bots(self) -> set[Path]:
        return {bot for file in Documents(self._server.workspace).unsaved for bot in _bots_of(file)}

    async def _work(self) -> None:
        while self._due:
            del self._due[bot := next(iter(self._due))]
            texts = Documents(self._server.workspace).unsaved
            unsaved = {path: texts[path] for path in texts if path.is_relative_to(bot.parent)}
            try:
                findings = await self.checker.check(bot, unsaved)
            except Fault as fault:
                findings = [Finding("", 1, 0, "", "error", f"The check has failed. {fault}")]
            if bot not in self._due and bot in self._wanted_bots():
                self._publish(bot, findings)
            await self.checker.prepare()

    def _publish(self, bot: Path, findings: list[Finding] | None) -> None:
        """Also for each open file of the bot, so that the editor knows that it has been checked."""
        documents, by_file = Documents(self._server.workspace), defaultdict(list)
        for finding in findings or ():
            by_file[Path(finding.path).resolve() if finding.path else bot].append(finding)
        files = {*self._found.pop(bot, ()), *by_file}
        if findings is not None:
            self._found[bot] = by_file
            files |= {path for path in documents.unsaved if path.is_relative_to(bot.parent)}
        for file in sorted(files):
            of_all = (each for found in self._found.values() for each in found.get(file, ()))
            diagnostics = [_diagnostic(each, documents) for each in dict.fromkeys(of_all)]
            self._server.text_document_publish_diagnostics(
                types.PublishDiagnosticsParams(documents.uri(file), diagnostics)
            )

    def _log(self, line: str) -> None:
        self._server.window_log_message(types.LogMessageParams(types.MessageType.Error, line))


def _bots_of(file: Path) -> Iterable[Path]:
    """A folder may hold several GOAL systems, which share their files."""
    if file.suffix.lower() in (".mas2g", ".test2g"):
        return [file]
    if not (folder := bot_around(file)):
        return []
    files = sorted(folder.glob("[!.]*"))
    settings = [each for each in files if each.name.lower() == FILE_NAME]
    return settings or [each for each in files if each.suffix.lower() == ".mas2g"]


def _diagnostic(finding: Finding, documents: Documents) -> types.Diagnostic:
    """It covers the word at the finding's column, or without one the whole line."""
    pattern = re.compile(r"\w+|.?" if finding.column else r"\S(.*\S)?|$")
    found = pattern.search(finding.text, max(0, finding.column - 1))
    span = documents.columns(finding.line, finding.text, *(found.span() if found else (0, 0)))
    return types.Diagnostic(span, finding.message, _SEVERITIES[finding.level], source="sc2eis")
