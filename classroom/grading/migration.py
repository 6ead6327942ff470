"""Takes over a marks folder of version 1, which had its marks in grades.csv alone."""

import unicodedata
from pathlib import PurePosixPath

from ...batch.output_folder import FEEDBACK, FEEDBACK_TEXT, GRADES, Folder
from ...batch.submissions import Submission
from ...errors import UserError
from . import sheets
from .gradebook import FIRST_COLUMNS
from .student_records import Result, Student


def students_of_version_1(folder: Folder) -> dict[str, Student]:
    if not (path := folder.path / GRADES).exists():
        return {}
    remedy = "Put back the file that sc2eis wrote, or move it away to start the marks afresh"
    width = len(FIRST_COLUMNS)
    rows = sheets.read(path, lambda row: tuple(row[:width]) == FIRST_COLUMNS)
    if not rows:
        raise UserError(f"{path} lacks the columns {', '.join(FIRST_COLUMNS)}. {remedy}.")
    (head, *body), students = ([*map(sheets.from_text, row)] for row in rows), {}
    for name, score, out_of, status, notes, link, *points in body:
        name, slug = unicodedata.normalize("NFC", name), PurePosixPath(link).name
        if slug in ("", "..") or name in students:
            raise UserError(f"The row of {name} in {path} has been changed. {remedy}.")
        file = folder.path / FEEDBACK / slug / FEEDBACK_TEXT
        feedback = file.read_text(encoding="utf-8", errors="replace") if file.exists() else ""
        work = Submission(name, slug=slug)
        if not score:
            students[name] = Student(work, pending=notes or "Give the work again.")
            continue
        earned, most = sheets.number(score), sheets.number(out_of)
        if earned is None or most is None:
            raise UserError(f"The score of {name} in {path} is not a number. {remedy}.")
        numbers = zip(head[width:], map(sheets.number, points), strict=True)
        columns = {title: number for title, number in numbers if number is not None}
        result = Result(earned, most, status, [notes] * bool(notes), columns, feedback.rstrip())
        students[name] = Student(work, result)
    return students
