"""Writes a marks folder's files from what its store holds."""

from collections.abc import Callable, Mapping, Sequence

from ...batch.output_folder import ADJUSTMENTS, FEEDBACK, FEEDBACK_TEXT, GRADES, Folder
from ..new_bot import starters_of
from .adjustments import TEMPLATE, Grade
from .assignment import Assignment
from .gradebook import feedback_text, gradebook
from .roster import filling
from .roster.formats import Roster
from .roster.matching import Matching
from .similarity import pairs
from .student_records import Student


def write_grades(
    folder: Folder, assignment: Assignment, grades: Sequence[Grade], tell: Callable[[str], None]
) -> None:
    files = {GRADES: gradebook(assignment, grades)}
    for grade in grades:
        name = f"{FEEDBACK}/{grade.student.work.slug}/{FEEDBACK_TEXT}"
        files[name] = feedback_text(assignment, grade)
    for name, content in files.items():
        if copy := folder.write_editable(folder.path / name, content):
            tell(f"{name} is written anew, and what it held is kept as {copy}.")
    if not (folder.path / ADJUSTMENTS).exists():
        folder.write(folder.path / ADJUSTMENTS, TEMPLATE.read_bytes())


def write_roster(
    folder: Folder,
    assignment: Assignment,
    roster: Roster,
    matching: Matching,
    grades: Mapping[str, Grade],
) -> list[str]:
    """Returns what the lecturer must know, as the next does."""
    content, lines = filling.filled(roster, matching, grades, assignment)
    if copy := folder.write_editable(folder.path / filling.FILE_NAME, content):
        lines.append(f"What {filling.FILE_NAME} held is kept as {copy}.")
    return lines


def write_similarity(
    folder: Folder, assignment: Assignment, students: Sequence[Student]
) -> list[str]:
    starters = [*starters_of(assignment).values()]
    found = pairs.alike(students, starters)
    folder.write_editable(folder.path / pairs.TABLE, pairs.table(found))
    folder.write(folder.path / pairs.PAGE, pairs.page(found, starters))
    count = "1 pair is" if len(found) == 1 else f"{len(found)} pairs are"
    return [f"{count} alike. See {folder.path / pairs.PAGE}."] if found else []
