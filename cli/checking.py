"""The command that finds the mistakes in a bot or an assignment."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..agents.bots.mas_toml import FILE_NAME
from . import arguments as shared
from .teaching import Jobs, open_venue


def check(
    path: Annotated[
        Path,
        Argument(metavar="BOT|ASSIGNMENT", help=f"{shared.BOT_HELP} Or a scenario or assignment."),
    ],
    everything: Annotated[
        bool, Option("--all", help="Also show what does no harm, such as unused definitions.")
    ] = False,
    solution: Annotated[
        Path | None, Option(metavar="BOT", help="Also play this bot, which must get full marks.")
    ] = None,
    out: Annotated[
        Path, Option(metavar="DIR", help="Where an assignment's games are kept for the next check.")
    ] = Path("sc2eis-check"),
    jobs: Jobs = None,
) -> None:
    """Find a bot's mistakes without playing, or show what an assignment gives its starter."""
    if solution or _is_assignment(path):
        return _check_assignment(path, solution, out, jobs)
    from ..agents.testing.files import own_test_files, unnamed_programs
    from ..agents.testing.suite import Suite
    from ..match.hosting import Hosting

    hosting = Hosting(path)
    if hosting.bot.policies:
        from ..match.policy.host import Policies

        Policies(hosting.bot)
    programs = hosting.host.programs
    further = Suite(hosting.bot, programs, own_test_files(path)).warnings
    further += unnamed_programs(hosting.bot, programs.sources)
    further += programs.remarks if everything else []
    for warning in further:
        print(f"{warning}\n", file=sys.stderr)
    print(f"{path}: no errors; warnings: {len(hosting.host.warnings) + len(further)}")


def _is_assignment(path: Path) -> bool:
    if (path / FILE_NAME).exists():  # the usual case, without the time that the import takes
        return False
    from ..classroom.grading.assignment_check import is_assignment

    return is_assignment(path)


def _check_assignment(path: Path, solution: Path | None, out: Path, jobs: int | None) -> None:
    from ..classroom.grading import assignment_check

    with open_venue(jobs) as venue:
        marks = assignment_check.check(str(path), solution, out, venue)
    if marks:
        rows = assignment_check.table(marks)
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        for title, *cells in rows:
            print(title.ljust(widths[0]), *map(str.rjust, cells, widths[1:]), sep="  ")
    if complaint := assignment_check.complaint(marks):
        raise complaint
    print(f"{path}: no errors")


COMMANDS = (check,)
