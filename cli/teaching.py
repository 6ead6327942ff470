"""The commands of a course."""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.text import Text
from typer import Argument, Exit, Option

from ..errors import Fault, UserError
from ..ontology.model import RACES
from . import arguments as shared

if TYPE_CHECKING:
    from ..batch.batch import Venue

_ASSIGNMENT = "A name from the course, a scenario's file, or a folder of them."
_SEEDS = {"min": 0, "max": 2**32 - 1, "metavar": "N"}
Jobs = Annotated[
    int | None, Option(min=1, max=256, help="Games to play at once.", show_default="one a core")
]
Cluster = Annotated[str | None, Option(metavar="ADDRESS", help="Play on this Dask scheduler.")]
Out = Annotated[Path, Option(metavar="DIR", help="Where the results go, and earlier ones are.")]


def new(
    folder: Annotated[Path, Argument(metavar="DIR")],
    race: Annotated[
        str | None, Option(callback=shared.one_of(RACES), show_default="terran", help="Its race.")
    ] = None,
    goal: Annotated[bool, Option("--goal", help="Write it in GOAL, not in Prolog.")] = False,
    libraries: Annotated[
        bool, Option("--libraries", help="Write a build order, and let the libraries do the rest.")
    ] = False,
    assignment: Annotated[
        str | None, Option(metavar="NAME", help="Write this assignment's starter and handout.")
    ] = None,
) -> None:
    """Write a small bot that already plays."""
    from ..classroom import new_bot
    from ..classroom.grading.assignment import load_assignment

    language = "goal" if goal else "prolog"
    if libraries and (goal or assignment):
        raise UserError("--libraries writes a starter of its own, in Prolog. Give it only --race.")
    if assignment:
        bot = new_bot.assignment_starter(load_assignment(assignment), race, language)
    else:
        bot = new_bot.starter(race or "terran", "libraries" if libraries else language)
    new_bot.write_new(bot, folder)
    print(f"{folder} has {', '.join(sorted(bot.files))}.")
    words = ["test", str(folder), assignment] if assignment else ["play", str(folder)]
    print("Next: sc2eis", *(f'"{word}"' if " " in word else word for word in words))


def test(
    bot: Annotated[
        Path, Argument(metavar="BOT", help="A bot's folder or zip, or a file of tests.")
    ],
    assignment: Annotated[str | None, Argument(metavar="ASSIGNMENT", help=_ASSIGNMENT)] = None,
    seed: Annotated[
        list[int] | None, Option(help="Play this seed instead. May be repeated.", **_SEEDS)
    ] = None,
    junit: Annotated[Path | None, Option(metavar="FILE", help="Write JUnit XML here.")] = None,
    out: Out = Path("sc2eis-test"),
    jobs: Jobs = None,
    as_json: shared.AsJson = False,
) -> None:
    """Run a bot's unit tests, or mark it for an assignment, with replays."""
    if bot.suffix.lower() == ".test2g" and not assignment:
        from .goal_tests import run_goal_tests

        return run_goal_tests(bot)
    if not assignment or assignment.lower().endswith(".plt"):
        if seed:
            raise UserError("--seed goes with an assignment. Unit tests play no game.")
        return _unit_test(bot, Path(assignment) if assignment else None, junit, as_json)
    from ..classroom.grading import feedback
    from ..classroom.grading.assignment import load_assignment
    from ..classroom.grading.class_grading import try_out

    with open_venue(jobs) as venue:
        mark, replays = try_out(bot, load_assignment(assignment), seed or [], out, venue)
    print(json.dumps(feedback.as_json(mark)) if as_json else feedback.as_text(mark, replays, out))
    if junit:
        with _writing(junit):
            junit.write_bytes(feedback.as_junit(mark))
    if mark.doubts:
        raise Fault(mark.obstacle)
    if mark.score != mark.assignment.out_of:
        raise Exit(UserError.exit_status if mark.forfeit else 1)


def _unit_test(bot: Path, file: Path | None, junit: Path | None, as_json: bool) -> None:
    from .unit_tests import run_unit_tests

    have_passed, report = run_unit_tests(bot, file, as_json)
    if junit:
        with _writing(junit):
            junit.write_bytes(report)
    if not have_passed:
        raise Exit(1)


def grade(
    assignment: Annotated[str, Argument(metavar="ASSIGNMENT", help=_ASSIGNMENT)],
    submissions: Annotated[
        Path | None,
        Argument(
            metavar="SUBMISSIONS",
            help="A platform's download, or a folder or zip for each student in one.",
        ),
    ] = None,
    hidden_seed: Annotated[
        list[int] | None, Option(help="Also play this seed, in secret. May be repeated.", **_SEEDS)
    ] = None,
    out: Annotated[
        Path | None,
        Option(metavar="DIR", help="Where the marks go.", show_default="marks-ASSIGNMENT"),
    ] = None,
    roster: Annotated[
        Path | None, Option(metavar="FILE", help="A learning platform's gradebook, to fill in.")
    ] = None,
    column: Annotated[
        str | None, Option(metavar="TITLE", help="The roster's column, if that is in doubt.")
    ] = None,
    jobs: Jobs = None,
    cluster: Cluster = None,
    gradescope: Annotated[
        Path | None, Option(metavar="ZIP", help="Build a Gradescope autograder instead.")
    ] = None,
) -> None:
    """Mark a class: a CSV for the gradebook, and feedback for each student."""
    from ..batch.output_folder import FEEDBACK, GRADES
    from ..classroom.grading.assignment import load_assignment
    from ..classroom.grading.class_grading import grade_class
    from ..classroom.grading.gradescope import build_autograder, time_limit
    from ..classroom.grading.marks import ASSIGNMENT_ERROR
    from ..classroom.grading.roster.formats import read_roster

    if gradescope and (submissions or roster):
        raise UserError("Give either the submissions, or --gradescope and the zip to write.")
    if column and not roster:
        raise UserError("--column goes with --roster.")
    task, seeds = load_assignment(assignment), hidden_seed or []
    if gradescope:
        with _writing(gradescope), open_venue(jobs) as venue:
            build_autograder(task, seeds, gradescope, venue)
        return print(f"Upload {gradescope} under Configure Autograder. {time_limit(task, seeds)}")
    out, sheet = out or Path(f"marks-{task.name}"), roster and read_roster(roster, task, column)
    with open_venue(jobs, cluster) as venue:
        grades, played, remarks = grade_class(task, submissions, seeds, out, venue, sheet)
    statuses = ", ".join(
        f"{n} {name}" for name, n in Counter(g.status for g in grades).most_common()
    )
    print(f"{len(grades)} submissions: {statuses}. {played} games were played in this run.")
    print(f"The marks are in {out / GRADES}, and feedback in {out / FEEDBACK}.", *remarks, sep="\n")
    blanks = [f"{g.student.title}: {g.student.pending}" for g in grades if g.score is None]
    if errors := [each for each in blanks if ASSIGNMENT_ERROR in each]:
        _fail_for(errors, "Mend the condition, and run the same command again.")
    _fail_for(blanks)


def tournament(
    bots: Annotated[
        list[Path], Argument(metavar="BOTS...", help="Bots, or folders or zips that hold several.")
    ],
    seeds: Annotated[int, Option(min=1, max=1000, help="Maps for each pair to play twice.")] = 1,
    league: Annotated[
        bool,
        Option("--league", help="Play the first bot against its earlier versions and the rest."),
    ] = False,
    games: Annotated[int, Option(min=2, max=10**5, help="How many a league plays.")] = 20,
    seed: Annotated[int, Option(min=0, max=2**31, help="The first seed.")] = 1,
    minutes: shared.Minutes = 20,
    out: Out = Path("tournament"),
    jobs: Jobs = None,
    cluster: Cluster = None,
) -> None:
    """Play bots against each other, and write a results page."""
    from ..batch.job import Terms
    from ..competition import formats

    play, length = (formats.league, games) if league else (formats.round_robin, seeds)
    with open_venue(jobs, cluster) as venue:
        standings = play(bots, length, Terms(seed, minutes, "public"), out, venue)
    width = max((len(bot.name) for bot in standings.table), default=0)
    for bot in standings.table:
        record = f"won {bot.wins}, drew {bot.draws}, lost {bot.losses}"
        print(f"{bot.place:>3}  {bot.name:{width}}  {bot.rating} +/- {bot.margin:<4} {record}")
    for reason, count in Counter(
        f.unrated for f in standings.contest.fixtures if f.unrated
    ).items():
        print(f"     {count} games are kept and not rated: {reason}")
    for name, reason in standings.contest.excluded.items():
        print(f"     {name} was left out: {reason}")
    print(f"The results page is {standings.page}.")
    _fail_for(standings.contest.faults)


@contextmanager
def open_venue(jobs: int | None, cluster: str | None = None) -> Iterator["Venue"]:
    """On a terminal it keeps a bar up to date. Elsewhere it writes a line for each game."""
    from ..batch.batch import Venue

    console = Console(stderr=True, soft_wrap=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("Games", total=None)

        def on_progress(done: int, total: int) -> None:
            if not done:
                bar.reset(task, total=total)
            elif not console.is_terminal:
                console.print(Text(f"{done} of {total} games"))
            bar.update(task, completed=done)

        yield Venue(jobs, cluster, on_progress, lambda text: console.print(Text(text)))


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}.") from None


def _fail_for(
    faults: list[str], remedy: str = "Run the same command again to play what is missing."
) -> None:
    if faults:
        raise Fault("\n".join([*faults[:5], f"This is nobody's loss. {remedy}"]))


COMMANDS = (new, test, grade, tournament)
