"""Plays an assignment's games for each submission, and adds up the points."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ...errors import Fault
from ...ontology.model import game_clock
from ..batch.batch import Batch
from ..batch.job import Forfeit, Job, Report, Terms
from ..scenario.verdicts import Verdict
from ..submissions import Submission
from .assignment import Assignment, Trial


class Game(NamedTuple):
    trial: Trial
    job: Job | None  # None for a submission without a bot
    report: Report

    @property
    def verdicts(self) -> list[Verdict]:
        """Each with the points that it is worth in this one game."""
        forfeit, trial = self.report.forfeit, self.trial
        verdicts = self.report.verdicts or [
            Verdict(each.name, each.points, False, 0, f"No game: {forfeit}")
            for each in trial.scenario.objectives
        ]
        if trial.secret:  # the values in a condition may be of the bot's choosing
            verdicts = [replace(each, why=each.why.partition(": ")[0]) for each in verdicts]
        return [replace(each, points=each.points * trial.share) for each in verdicts]

    @property
    def heading(self) -> str:
        report = self.report
        ending = report.forfeit or f"{report.result} at {game_clock(report.loop)}"
        return f"{self.trial.title}: {ending}"


@dataclass(frozen=True)
class Mark:
    assignment: Assignment
    submission: Submission
    games: list[Game]
    fault: Fault | None = None  # why there is no mark yet, which is not the student's doing

    @property
    def score(self) -> float | None:
        earned = sum(each.points for game in self.games for each in game.verdicts if each.met)
        return None if self.fault else round(earned, 2)

    @property
    def forfeit(self) -> Forfeit | None:
        return next((game.report.forfeit for game in self.games if game.report.forfeit), None)

    @property
    def status(self) -> str:
        return "not marked" if self.fault else self.forfeit.reason if self.forfeit else "marked"

    @property
    def notes(self) -> list[str]:
        notes = list(self.submission.notes)
        if not all(game.report.repeatable for game in self.games):
            notes.append("An agent ran out of processor time, so this mark may not repeat.")
        if any(each.is_doubtful for game in self.games for each in game.verdicts):
            notes.append("An objective could not be judged, and counts as failed.")
        return notes


def mark(
    batch: Batch,
    assignment: Assignment,
    submissions: Sequence[Submission],
    trials: Sequence[Trial],
    recording: bool = True,
) -> list[Mark]:
    """Games on hidden seeds are not recorded, since a recording gives its seed away."""

    def job(submission: Submission, trial: Trial) -> Job | None:
        terms = Terms(trial.seed, recording="full" if recording and not trial.secret else "none")
        return submission.bot and Job(terms, submission.bot, scenario=trial.bundle)

    jobs = [[job(submission, trial) for trial in trials] for submission in submissions]
    outcomes = batch.play(job for row in jobs for job in row if job)
    marks = []
    for submission, row in zip(submissions, jobs, strict=True):
        games, fault = [], Fault(submission.trouble) if submission.trouble else None
        for trial, each in zip(trials, row, strict=True):
            outcome = outcomes[each.key] if each else Report(forfeit=submission.forfeit)
            if isinstance(outcome, Fault):
                fault = outcome
            else:
                games.append(Game(trial, each, outcome))
        marks.append(Mark(assignment, submission, [] if fault else games, fault))
    return marks
