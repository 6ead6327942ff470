"""The lecturer's file of deadlines, late penalties and overrides, and the grades that follow."""

import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from ...agents.bots.mistakes import BotError, Mistake, Source, did_you_mean
from ...match.scenario.toml_reading import Table, objection, read_form
from .assignment import Assignment
from .marks import MARKED, NOT_MARKED
from .student_records import Student

TEMPLATE = Path(__file__).with_suffix(".toml")


def _minute(value: Any) -> datetime:
    """A day alone means its end. Seconds do not count, so that 23:59:30 meets 23:59."""
    text = str(value).strip() if isinstance(value, str | date) else ""
    if found := re.fullmatch(r"(\d{4}-\d\d?-\d\d?)(?:[ T](\d\d?:\d\d)(?::[\d.]+)?)?", text):
        with suppress(ValueError):
            return datetime.strptime(f"{found[1]} {found[2] or '23:59'}", "%Y-%m-%d %H:%M")
    remedy = 'write "2027-03-03 23:59", as your learning platform shows it and with no time zone'
    raise objection(f"{value} is not a time", remedy)


Time = Annotated[datetime, BeforeValidator(_minute)]
Percent = Annotated[float, Field(ge=0, le=100)]


class Override(Table):
    deadline: Time | None = None
    submitted: Time | None = None
    score: Annotated[float, Field(ge=0, le=10**8)] | None = None
    note: str = ""
    roster_id: str | int = ""
    exclude: bool = False


class Form(Table):
    version: Annotated[int, Field(ge=1, le=1)] = 1
    deadline: Time | None = None
    late_penalty: Percent = 0
    max_penalty: Percent = 100
    students: dict[str, Override] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.late_penalty and not self.deadline:
            remedy = 'add a line such as deadline = "2027-03-03 23:59" above it'
            raise objection("a late penalty needs a deadline", remedy, "late_penalty")
        return self


@dataclass(frozen=True)
class Grade:
    """A student's mark as it counts."""

    student: Student
    override: Override
    submitted: datetime | None
    days_late: int | None  # None if that is not known
    score: float | None
    out_of: float
    remarks: list[str]  # for the student, on how the score came from the mark

    @property
    def status(self) -> str:
        if self.score is None:
            return NOT_MARKED
        result = self.student.result
        return result.status if result and not self.student.pending else MARKED


class Adjustments:
    """Raises BotError for a mistake in the file, which need not exist."""

    def __init__(self, path: Path) -> None:
        self.form, self._source = (
            read_form(path, Form) if path.exists() else (Form(), Source(path, ""))
        )

    def overrides(
        self, students: Mapping[str, Student], tell: Callable[[str], None]
    ) -> dict[str, Override]:
        """By the students' keys. An extension may well come before the work does."""
        by_name, overrides = defaultdict(list), {}
        for key, student in students.items():
            by_name[_folded(student.work.name)].append(key)
        by_name |= {_folded(key): [key] for key, each in students.items() if each.work.origin.id}
        for name, override in self.form.students.items():
            keys = [name] if name in students else by_name.get(_folded(name), [])
            if not keys:
                names = [*students, *(each.work.name for each in students.values())]
                remedy = did_you_mean(name, names, "give an id or a name as grades.csv has it")
                is_extension = override.model_fields_set <= {"deadline", "note"}
                mistake = self._mistake(name, f"there is no work by {name}", remedy, is_extension)
                if not is_extension:
                    raise BotError(mistake)
                tell(str(mistake))
            elif keys[1:]:
                remedy = f"give one of the ids {', '.join(keys)}"
                raise BotError(self._mistake(name, f"several students are called {name}", remedy))
            elif keys[0] in overrides:
                raise BotError(self._mistake(name, f"{name} has another table", "join the two"))
            else:
                overrides[keys[0]] = override
        return overrides

    def _mistake(self, name: str, message: str, remedy: str, is_warning: bool = False) -> Mistake:
        found = re.search(rf"(?m)^[^#\n]*{re.escape(name)}", self._source.text)
        line = self._source.line_at(found.start() if found else 0)
        return Mistake(message, remedy, self._source, line, is_warning)

    def grade(self, student: Student, override: Override, assignment: Assignment) -> Grade:
        origin, form = student.work.origin, self.form
        submitted, deadline = override.submitted or origin.time, override.deadline or form.deadline
        if submitted and deadline:
            days = max(0, math.ceil((submitted.replace(second=0) - deadline) / timedelta(days=1)))
        elif origin.is_late:  # by the platform's own deadline, and it does not say how much
            days = None
        else:
            days = 0 if origin.is_late is False or not deadline else None
        result, remarks = None if student.pending else student.result, []
        score, out_of = (result.score, result.out_of) if result else (None, assignment.out_of)
        charged = _least_days(student, override) if days is None else days
        percent = min(form.max_penalty, form.late_penalty * charged)
        if override.score is not None:
            score = override.score
            remarks.append(f"The lecturer has set the score to {score:g}.")
        elif score and percent:
            score = round(max(0, score - out_of * percent / 100), 2)
            delay = "Late" if days is None else f"{days} {'day' if days == 1 else 'days'} late"
            remarks.append(f"{delay}, which costs {percent:g}% of the full points.")
        remarks += [override.note] * bool(override.note)
        return Grade(student, override, submitted, days, score, out_of, remarks)

    def remarks(self, grades: Sequence[Grade]) -> list[str]:
        """For the lecturer: whose penalty cannot be worked out."""
        unknown = [g for g in grades if g.days_late is None and g.override.score is None]
        if not (unknown and self.form.late_penalty):
            return []
        lines = [f"No time is known for these. Give `submitted` in {self._source.path}:"]
        for grade in unknown:
            days = _least_days(grade.student, grade.override)
            lines.append(f"  {grade.student.title}, taken as {'1 day late' if days else 'on time'}")
        return lines


def _least_days(student: Student, override: Override) -> int:
    """What is not known goes in the student's favour."""
    return int(bool(student.work.origin.is_late) and not override.deadline)


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold().strip()
