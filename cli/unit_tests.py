"""`sc2eis test` for a bot's unit tests."""

import asyncio
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from ..agents.testing.files import SUFFIX, bot_around, own_test_files
from ..errors import UserError
from ..match.unit_tests.outcome import Outcome, as_junit
from ..match.unit_tests.process import loading, outcome, tester


def run_unit_tests(path: Path, file: Path | None, as_json: bool) -> tuple[bool, bytes]:
    """Whether all have passed, and JUnit XML. Without `file`, they are the bot's own."""
    if not file and path.suffix.lower() == SUFFIX:
        path, file = bot_around(path) or path.parent, path
    if file and not file.is_file():
        raise UserError(f"There is no file {file}.")
    with _unpacked(path) as bot:
        files = [file] if file else own_test_files(bot)
        outcomes = asyncio.run(_run(bot, files))
    if not outcomes:
        from ..classroom.grading.assignment import shipped

        raise UserError(
            f"{file or path} has no unit tests. Write some in a {SUFFIX} file, or name an"
            f" assignment after the bot, such as {', '.join(shipped())}."
        )
    failed = [each for each in outcomes if each.failure]
    passed = len(outcomes) - len(failed)
    if as_json:
        tests = [each._asdict() for each in outcomes]
        print(json.dumps({"version": 1, "passed": passed, "failed": len(failed), "tests": tests}))
    else:
        summary = f"{path}: {passed} of {len(outcomes)} unit tests passed"
        print(*(each.failure for each in failed), summary, sep="\n\n")
    return not failed, as_junit(outcomes)


async def _run(bot: Path, files: list[Path]) -> list[Outcome]:
    async with tester(bot, files, _show, budget=None) as host:
        loaded = await loading(host)
        if errors := loaded.bot_errors or loaded.test_errors:
            raise UserError(errors)
        for warning in loaded.warnings:
            _show(f"{warning}\n")
        return [await outcome(host) for _ in range(loaded.tests)]


def _show(line: str) -> None:
    print(line, file=sys.stderr)


@contextmanager
def _unpacked(path: Path) -> Iterator[Path]:
    if path.suffix.lower() != ".zip":
        yield path
        return
    from ..batch.submissions import read_bot

    if not (submission := read_bot(path)).bot:
        raise UserError(f"Cannot use {path}: {submission.forfeit or submission.trouble}")
    with TemporaryDirectory() as folder:
        submission.bot.write(Path(folder))
        yield Path(folder)
