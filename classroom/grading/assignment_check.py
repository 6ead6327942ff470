"""Shows a lecturer what an assignment gives its starter, an empty bot and a solution."""

import tomllib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ...batch.batch import Venue, open_batch
from ...batch.job import stand_in
from ...batch.output_folder import Purpose
from ...batch.submissions import Submission, read_bot
from ...batch.submissions.file_listing import is_main
from ...errors import Fault, UserError
from ...match.scenario.model import load_scenario
from ...ontology.names import respell
from ..new_bot import starter
from .assignment import (
    Assignment,
    for_games,
    gives_unit_tests,
    load_assignment,
    scenario_files,
    shipped,
)
from .feedback import as_text
from .marks import Mark, mark, rehearse

CHECKS = Purpose("the games of `sc2eis check`")
EMPTY, STARTER, SOLUTION = "empty bot", "starter", "solution"


def is_assignment(path: Path) -> bool:
    """Or a scenario, rather than a bot, whose settings may have another name than mas.toml."""
    if not path.exists():
        return bool(respell(str(path), shipped()))
    if path.is_dir():
        is_bot = any(is_main(each.name) for each in path.iterdir())
        return not is_bot and any(map(is_assignment, scenario_files(path)))
    if path.suffix.lower() != ".toml" or is_main(path.name):
        return False
    with suppress(OSError, ValueError):
        keys = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        return not any(respell(key, ["agents"]) for key in keys)
    return True


def check(name: str, solution: Path | None, out: Path, venue: Venue) -> list[Mark]:
    """No marks for a scenario without objectives, which is only set up."""
    is_scenario = (path := Path(name)).is_file() and not gives_unit_tests(path)
    if is_scenario and not (scenario := load_scenario(path)).objectives:
        with open_batch(out, CHECKS, venue) as batch:
            batch.rehearse(for_games(scenario), scenario.race)
        return []
    assignment = load_assignment(name)
    bots = [*_entrants(assignment, solution)]
    with open_batch(out, CHECKS, venue) as batch:
        rehearse(batch, assignment)
        # A recording would hold the solution's code.
        marks = mark(batch, assignment, bots, assignment.all_trials(), recording=False)
    if fault := next((each.fault for each in marks if each.fault), None):
        raise fault
    return marks


def _entrants(assignment: Assignment, solution: Path | None) -> Iterator[Submission]:
    race, own = assignment.race or "terran", assignment.starter("prolog")
    yield Submission(EMPTY, stand_in(race))
    if not own.is_dir():
        yield Submission(STARTER, starter(race, "prolog"))
    for name, path in ((STARTER, own), (f"GOAL {STARTER}", assignment.starter("goal"))):
        if path.is_dir():
            yield replace(read_bot(path), name=name)
    if solution:
        yield replace(read_bot(solution), name=SOLUTION)


def table(marks: list[Mark]) -> list[list[str]]:
    """A row for each objective, and a column for each bot."""
    assignment = marks[0].assignment
    rows = [["", "out of", *(each.submission.name for each in marks)]]
    for column, title in assignment.columns.items():
        points = [assignment.worth[column], *(each.points[column] for each in marks)]
        rows.append([title, *map(_shown, points)])
    return [*rows, ["Total", *map(_shown, [assignment.out_of, *(m.score for m in marks)])]]


def _shown(points: float | None) -> str:
    return "?" if points is None else f"{round(points, 2):g}"


def complaint(marks: list[Mark]) -> Fault | None:
    """What is wrong with the assignment, its starter or its solution."""
    if doubtful := next((each for each in marks if each.doubts), None):
        return UserError(f"With the {doubtful.submission.name}: {doubtful.doubts[0]}")
    for each in marks:
        name = each.submission.name
        if each.forfeit:
            return UserError(f"The {name} does not get to play:\n\n{as_text(each)}")
        if name == SOLUTION and each.score != each.assignment.out_of:
            return Fault(f"The solution does not get full marks:\n\n{as_text(each)}")
    return None
