"""What `test` and `grade` do."""

from collections.abc import Sequence
from pathlib import Path

from ...errors import UserError
from ..batch.batch import Batch, Venue, open_batch
from ..submissions import read_bot, read_class
from . import gradebook
from .assignment import Assignment, bundled
from .feedback import withdraw_feedback, write_feedback
from .marks import Mark, mark


def try_out(
    bot: Path, assignment: Assignment, seeds: Sequence[int], out: Path, venue: Venue
) -> Mark:
    """Marks one bot just as `grade` would. `seeds` replace the scenarios' own."""
    if seeds:
        update = {"seeds": [*dict.fromkeys(seeds)]}
        scenarios = [s if s.start else s.model_copy(update=update) for s in assignment.scenarios]
        assignment = Assignment(assignment.name, assignment.folder, scenarios)
    submission, trials = read_bot(bot), assignment.trials()
    if (out / gradebook.FILE_NAME).exists():
        raise UserError(f"{out} holds a class's marks. Name another folder with --out.")
    with open_batch(out, venue) as batch:
        (marked,) = mark(batch, assignment, [submission], trials)
        if marked.fault:
            raise marked.fault
        batch.store.keep_only([game.job.key for game in marked.games if game.job])
        write_feedback(batch, marked, out)
    return marked


def grade_class(
    assignment: Assignment, folder: Path, hidden_seeds: Sequence[int], out: Path, venue: Venue
) -> tuple[list[Mark], int]:
    """Also returns how many games had to be played."""
    submissions = read_class(folder, excluded=out.resolve())
    if submissions is None:
        raise UserError(f"{folder} is one bot. Give a folder that has one for each student.")
    trials = assignment.trials(hidden_seeds)
    with open_batch(out, venue) as batch:
        rehearse(batch, assignment)
        marks = mark(batch, assignment, submissions, trials)
        slugs = {each.slug for each in submissions}
        if gone := withdraw_feedback(out / gradebook.FEEDBACK, slugs):
            venue.tell(
                f"{len(gone)} submissions of an earlier run, such as {gone[0]}, are not in"
                f" {folder}. Their marks and feedback are dropped, and their games are kept."
            )
        for each in marks:
            write_feedback(batch, each, out / gradebook.FEEDBACK / each.submission.slug)
        gradebook.write_gradebook(assignment, marks, out / gradebook.FILE_NAME)
    return marks, batch.played


def rehearse(batch: Batch, assignment: Assignment) -> None:
    for scenario in assignment.scenarios:
        batch.rehearse(bundled([scenario]), scenario.race)
