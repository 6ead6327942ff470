"""Puts the grades into a roster, and takes the times of submission from Moodle's."""

import html
from collections.abc import Iterable, Mapping
from dataclasses import replace

from ....batch.submissions.platforms import time_of
from .. import sheets
from ..adjustments import Grade
from ..assignment import Assignment
from ..gradebook import summary
from ..student_records import Student
from .formats import Roster
from .matching import Matching

FILE_NAME = "roster.csv"
_EXCUSED = "ex"  # as Canvas has it


def timed(
    roster: Roster, matching: Matching, students: Mapping[str, Student]
) -> dict[str, Student]:
    """Those of the students for whom it has a time."""
    times, found = roster.cells("last modified (submission)"), {}
    for row, key in matching.keys.items():
        if key in students and (time := time_of(times[row])):
            work = students[key].work
            work = replace(work, origin=replace(work.origin, time=time))
            found[key] = replace(students[key], work=work)
    return found


def filled(
    roster: Roster, matching: Matching, grades: Mapping[str, Grade], assignment: Assignment
) -> tuple[bytes, list[str]]:
    """Also returns what the lecturer must know. A row without a grade stays as it is."""
    rows, column = [[*row] for row in roster.rows], roster.column
    comments, overwritten, excused = roster.index("feedback comments"), [], []
    scored = {
        row: grades[key] for row, key in matching.keys.items() if grades[key].score is not None
    }
    for number, grade in scored.items():
        row, score = rows[number], grade.score or 0
        if roster.out_of and grade.out_of:
            score *= roster.out_of / grade.out_of
        if row[column].casefold() == _EXCUSED:
            excused.append(grade.student.title)
            continue
        if sheets.number(row[column]) not in (None, sheets.rounded(score)):
            overwritten.append(f"{grade.student.title}, who had {row[column]}")
        row[column] = str(sheets.rounded(score))
        # Moodle shows a comment as HTML. One by the lecturer stays.
        *remarks, total = (html.escape(line, quote=False) for line in summary(assignment, grade))
        if comments is not None and (
            not row[comments] or total.split(": ")[0] + ": " in row[comments]
        ):
            row[comments] = sheets.as_text("<br>".join([total, *remarks]))

    names, ids = roster.names(), roster.ids()
    absent = (row for row in matching.people if row not in matching.keys)
    doubts = (f"{grades[key].student.title}: {why}" for key, why in matching.doubts.items())
    is_scaled = roster.out_of not in (None, assignment.out_of)
    scale = f", scaled to {roster.out_of:g} points" if is_scaled else ""
    lines = [
        f'{FILE_NAME} has {len(scored) - len(excused)} grades in "{rows[0][column]}"{scale}.',
        *_listed("Not matched, so give each a roster_id in the adjustments", doubts),
        *_listed("In the roster, with no work", (names[n] or max(ids[n]) for n in absent)),
        *_listed("Excused in the roster, and left so", excused),
        *_listed("The roster had another grade for", overwritten),
    ]
    return sheets.as_csv(rows), lines


def _listed(heading: str, items: Iterable[str]) -> list[str]:
    lines = [f"  {item}" for item in items]
    return [f"{heading}:", *lines] if lines else []
