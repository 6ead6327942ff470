"""What `test` and `grade` do."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ...batch.batch import Batch, Venue, open_batch
from ...batch.job import digest_of_json
from ...batch.output_folder import ADJUSTMENTS, FEEDBACK, FEEDBACK_TEXT, MARKS, TESTS
from ...batch.store import FILE_NAME, Store
from ...batch.submissions import Submission, read_bot, read_class
from ...errors import UserError
from . import reports, student_records
from .adjustments import Adjustments, Grade, Override
from .assignment import Assignment
from .feedback import as_text, write_replays
from .gradebook import result_of
from .marks import Mark, mark, rehearse
from .migration import students_of_version_1
from .roster.filling import timed
from .roster.formats import Roster
from .roster.matching import Matching
from .student_records import Student


class Grading(NamedTuple):
    grades: list[Grade]  # of everybody in the folder
    played: int  # games in this run
    remarks: list[str]  # for the lecturer


def try_out(
    bot: Path, assignment: Assignment, seeds: Sequence[int], out: Path, venue: Venue
) -> tuple[Mark, list[str]]:
    """Marks one bot just as `grade` would, and names its replays. `seeds` replace the usual."""
    if seeds:
        update = {"seeds": [*dict.fromkeys(seeds)]}
        scenarios = [s if s.start else s.model_copy(update=update) for s in assignment.scenarios]
        assignment = replace(assignment, scenarios=scenarios)
    submission, trials = (
        read_bot(bot),
        [*assignment.trials(), *assignment.unit_trials(hidden=False)],
    )
    with open_batch(out, TESTS, venue) as batch:
        (marked,) = mark(batch, assignment, [submission], trials)
        if marked.fault:
            raise marked.fault
        batch.folder.claim()
        replays = write_replays(batch, marked, out)
        batch.folder.write(out / FEEDBACK_TEXT, f"{as_text(marked, replays)}\n".encode())
        _replace_drafts(batch.store, marked)
    return marked, replays


def _replace_drafts(store: Store, marked: Mark) -> None:
    """An edited bot's games replace those of its draft, or they would swell what is handed in."""
    if not (bot := marked.submission.bot):
        return
    records = store.records("draft", tuple[str, list[str]])
    name = f"{marked.assignment.name!a} {marked.submission.slug}"
    digest, earlier = records.get(name) or ("", [])
    keys = {part.job.key for part in marked.parts if part.job}
    records.set((bot.digest, sorted(keys | {*earlier} if digest == bot.digest else keys)), name)
    store.remove({*earlier} - {key for _, kept in records.all().values() for key in kept})


def grade_class(
    assignment: Assignment,
    source: Path | None,
    hidden_seeds: Sequence[int],
    out: Path,
    venue: Venue,
    new_roster: Roster | None = None,
) -> Grading:
    """Adds the work in `source` to the folder, and brings all of its grades up to date."""
    submissions = _read(source, out)
    with open_batch(out, replace(MARKS, assignment=assignment.name), venue) as batch:
        folder, store = batch.folder, batch.store
        adjustments = Adjustments(out / ADJUSTMENTS)
        known = student_records.load(store) or students_of_version_1(folder)
        arrivals = student_records.admit(known, submissions)
        replaced = student_records.replaced(known, arrivals.values())
        everybody = {key: each for key, each in (known | arrivals).items() if key not in replaced}
        overrides = adjustments.overrides(everybody, venue.tell)
        keys = [key for key in everybody if not (key in overrides and overrides[key].exclude)]
        keys.sort(key=lambda key: (everybody[key].work.name.casefold(), key))

        seeds, rosters = store.records("hidden seeds", list[int]), store.records("roster", Roster)
        if not hidden_seeds and {*keys} - {*arrivals} and (hidden_seeds := seeds.get() or []):
            venue.tell("The hidden seeds of the earlier marks hold for these too.")
        roster = new_roster or rosters.get()
        matching = roster and Matching(roster, {key: everybody[key] for key in keys}, overrides)
        if new_roster and matching:  # an earlier one does not know of new attempts
            untimed = {
                k: s for k, s in everybody.items() if k in arrivals or not s.work.origin.time
            }
            everybody |= timed(new_roster, matching, untimed)

        basis = digest_of_json(assignment.bundle.digest, [*hidden_seeds])
        due = {k: everybody[k] for k in keys if _is_due(everybody[k], basis)}
        everybody |= _marked(batch, assignment, due, hidden_seeds, basis)
        seeds.set([*hidden_seeds])
        if new_roster:
            rosters.set(new_roster)
        student_records.save(store, everybody | replaced)

        grades = {
            key: adjustments.grade(everybody[key], overrides.get(key, Override()), assignment)
            for key in keys
        }
        reports.write_grades(folder, assignment, [*grades.values()], venue.tell)
        remarks = adjustments.remarks([*grades.values()])
        if old := sum(not everybody[key].has_work for key in keys):
            remarks.append(
                f"{old} rows of an earlier release stand until their work is given again."
            )
        if roster and matching:
            remarks += reports.write_roster(folder, assignment, roster, matching, grades)
        remarks += reports.write_similarity(folder, assignment, [everybody[key] for key in keys])
    return Grading([*grades.values()], batch.played, remarks)


def _read(source: Path | None, out: Path) -> list[Submission]:
    if not source:
        if not ((out / FILE_NAME).exists() and (out / FEEDBACK).exists()):
            raise UserError(f"{out} holds no marks yet. Give the submissions.")
        return []
    if (submissions := read_class(source, excluded=out.resolve())) is None:
        raise UserError(f"{source} is one bot. Give a folder that has one for each student.")
    return submissions


def _is_due(student: Student, basis: str) -> bool:
    """Another version of sc2eis alone is no cause to mark the work of an earlier run again."""
    is_current = not student.pending and student.result and student.result.basis == basis
    return student.has_work and not is_current


def _marked(
    batch: Batch,
    assignment: Assignment,
    due: Mapping[str, Student],
    hidden_seeds: Sequence[int],
    basis: str,
) -> dict[str, Student]:
    """Also writes their replays."""
    if due:
        rehearse(batch, assignment)
    works, marked = [each.work for each in due.values()], {}
    marks = mark(batch, assignment, works, assignment.all_trials(hidden_seeds))
    batch.folder.claim()
    for (key, student), each in zip(due.items(), marks, strict=True):
        if each.score is None:
            marked[key] = replace(student, pending=each.obstacle)
        else:
            replays = write_replays(batch, each, batch.folder.path / FEEDBACK / student.work.slug)
            marked[key] = replace(student, result=result_of(each, replays, basis), pending="")
    return marked
