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
            cause = str(mark.fault or (mark.forfeit.detail if mark.forfeit else ""))
            writer.writerow(
                [
                    _text(mark.submission.name),
                    _number(mark.score),
                    _number(assignment.out_of),
                    mark.status,
                    _text(" ".join([cause.rpartition("\n")[2], *mark.notes]).strip()),
                    f"{FEEDBACK}/{mark.submission.slug}",
                    *(_number(None if mark.fault else earned[column]) for column in columns),
                ]
            )


def _number(points: float | None) -> object:
    if points is None:
        return ""
    rounded = round(float(points), 2)
    return int(rounded) if rounded.is_integer() else rounded


def _text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    cell = fit(cell)
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
