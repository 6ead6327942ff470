"""A class's marks as CSV."""

import csv
from collections.abc import Sequence
from pathlib import Path

from .assignment import Assignment
from .feedback import fit
from .marks import Mark

FILE_NAME = "grades.csv"
FEEDBACK = "feedback"  # the folder with one for each student


def write_gradebook(assignment: Assignment, marks: Sequence[Mark], path: Path) -> None:
    columns = [(s.name, each.name) for s in assignment.scenarios for each in s.objectives]
    titles = [": ".join(column) if assignment.scenarios[1:] else column[1] for column in columns]
    # Excel needs the byte order mark to read UTF-8.
    with path.open("w", newline="", encoding="utf-8-sig") as file:
        writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        heads = ["student", "score", "out_of", "status", "notes", "feedback", *titles]
        writer.writerow(map(_text, heads))
        for mark in marks:
            earned = dict.fromkeys(columns, 0.0)
            for game in mark.games:
                for verdict in game.verdicts:
                    earned[game.trial.scenario.name, verdict.name] += verdict.points * verdict.met
            writer.writerow(
                [
                    _text(mark.submission.name),
                    _number(mark.score),
                    _number(assignment.out_of),
                    mark.status,
                    _text("; ".join([*_cause(mark), *mark.notes])),
                    f"{FEEDBACK}/{mark.submission.slug}",
                    *(_number(None if mark.fault else earned[column]) for column in columns),
                ]
            )


def _cause(mark: Mark) -> list[str]:
    """Of its status, in a line at most."""
    if mark.fault:
        return str(mark.fault).splitlines()[-1:]
    lost = (game.report for game in mark.games)
    causes = (report.forfeit.detail or report.output for report in lost if report.forfeit)
    return next(causes, "")[:200].splitlines()[:1]


def _number(points: float | None) -> object:
    if points is None:
        return ""
    rounded = round(float(points), 2)
    return int(rounded) if rounded.is_integer() else rounded


def _text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    cell = fit(cell)
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
