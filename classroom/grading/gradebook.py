"""A class's grades as CSV, and each student's as text."""

from collections.abc import Sequence

from ...batch.output_folder import FEEDBACK
from ...match.printable import fit
from .adjustments import Grade
from .assignment import Assignment
from .feedback import as_text, not_marked
from .marks import Mark
from .sheets import as_csv, rounded
from .sheets import as_text as text_cell
from .student_records import Result

FIRST_COLUMNS = ("student", "score", "out_of", "status", "notes", "feedback")
_FURTHER_COLUMNS = ("id", "submitted", "late", "days_late", "earned")


def result_of(mark: Mark, replays: Sequence[str], basis: str) -> Result:
    assert mark.score is not None
    points = {title: mark.points[key] or 0 for key, title in mark.assignment.columns.items()}
    lost = (part.report for part in mark.parts)
    causes = (report.forfeit.detail or report.output for report in lost if report.forfeit)
    notes = [*map(fit, [*next(causes, "")[:200].splitlines()[:1], *mark.notes])]
    feedback = as_text(mark, replays)
    return Result(mark.score, mark.assignment.out_of, mark.status, notes, points, feedback, basis)


def gradebook(assignment: Assignment, grades: Sequence[Grade]) -> bytes:
    titles = dict.fromkeys(assignment.columns.values())
    for grade in grades:  # a mark from before an objective was renamed keeps its points
        if (result := grade.student.result) and not grade.student.pending:
            titles |= dict.fromkeys(result.points)
    rows: list[list[object]] = [[*FIRST_COLUMNS, *_FURTHER_COLUMNS, *map(text_cell, titles)]]
    for grade in grades:
        work, pending = grade.student.work, grade.student.pending
        result = None if pending else grade.student.result
        is_late = work.origin.is_late if grade.days_late is None else grade.days_late
        rows.append(
            [
                text_cell(work.name),
                rounded(grade.score),
                rounded(grade.out_of),
                grade.status,
                text_cell("; ".join([*_notes(grade), *grade.remarks])),
                f"{FEEDBACK}/{work.slug}",
                text_cell(work.origin.id),
                f"{grade.submitted:%Y-%m-%d %H:%M}" if grade.submitted else "",
                "late" if is_late else "",
                rounded(grade.days_late),
                rounded(result and result.score),
                *(rounded(result and result.points.get(title)) for title in titles),
            ]
        )
    return as_csv(rows)


def _notes(grade: Grade) -> list[str]:
    student, result = grade.student, grade.student.result
    if not student.pending:
        return result.notes if result else []
    earlier = [f"The earlier mark was {result.score:g}."] if result else []
    return [student.pending, *student.work.notes, *earlier]


def summary(assignment: Assignment, grade: Grade) -> list[str]:
    """Lines for the student, which end in the score that counts."""
    if grade.score is None:
        return [not_marked(assignment)]
    return [*grade.remarks, f"{assignment.name}: {grade.score:g} of {grade.out_of:g} points"]


def feedback_text(assignment: Assignment, grade: Grade) -> bytes:
    result, lines = grade.student.result, summary(assignment, grade)
    if result and grade.student.pending:
        lines += ["", "This is the feedback of an earlier marking:", "", result.feedback]
    elif result:
        lines = [result.feedback, "", *lines] if grade.remarks else [result.feedback or lines[-1]]
    return fit("\n".join([*lines, ""])).encode()
