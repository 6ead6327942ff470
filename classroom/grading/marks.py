"""Plays an assignment's games for each submission, and adds up the points."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ...batch.batch import Batch
from ...batch.job import Forfeit, Job, Report, Terms, stand_in
from ...batch.submissions import Submission
from ...errors import Fault
from ...match.scenario.verdicts import Verdict
from ...ontology.model import game_clock
from .assignment import Assignment, Trial, for_games
from .unit_tests import UnitRun, UnitTrial

MARKED, NOT_MARKED = "marked", "not marked"
ASSIGNMENT_ERROR = "The assignment has an error in"


class Game(NamedTuple):
    trial: Trial
    job: Job | None  # None for a submission without a bot
    report: Report

    @property
    def verdicts(self) -> list[Verdict]:
        """As the scenario words them now, each with the points that it is worth in this game."""
        trial, objectives = self.trial, self.trial.scenario.objectives
        unplayed = Verdict("", 0, False, 0, f"No game: {self.report.forfeit}")
        stored, verdicts = self.report.verdicts or [unplayed] * len(objectives), []
        for (met, loop, why), objective in zip(
            ((each.met, each.loop, each.why) for each in stored), objectives, strict=True
        ):
            if trial.secret:  # the values in a condition may be of the bot's choosing
                why = why.partition(": ")[0]
            hint = objective.hint if self.report.verdicts else ""
            verdicts.append(
                Verdict(objective.name, objective.points * trial.share, met, loop, why, hint)
            )
        return verdicts

    @property
    def heading(self) -> str:
        report = self.report
        ending = report.forfeit or f"{report.result} at {game_clock(report.loop)}"
        return f"{self.trial.title}: {ending}"

    def column(self, verdict: Verdict) -> tuple[str, str]:
        return self.trial.scenario.name, verdict.name


@dataclass(frozen=True)
class Mark:
    assignment: Assignment
    submission: Submission
    parts: list[Game | UnitRun]
    fault: Fault | None = None  # why there is no mark yet, which is not the student's doing

    @property
    def games(self) -> list[Game]:
        return [each for each in self.parts if isinstance(each, Game)]

    @property
    def unit_runs(self) -> list[UnitRun]:
        return [each for each in self.parts if isinstance(each, UnitRun)]

    @property
    def doubts(self) -> list[str]:
        """The assignment's own errors, for its author. With any there is no mark."""
        return [
            f'"{objective.name}": {verdict.why}'
            for trial, _, report in self.games
            for objective, verdict in zip(trial.scenario.objectives, report.verdicts, strict=False)
            if verdict.is_doubtful
        ]

    @property
    def obstacle(self) -> str:
        """Why there is no mark, in a line."""
        if self.fault:
            return str(self.fault).rpartition("\n")[2] or "A game failed."
        return f"{ASSIGNMENT_ERROR} {self.doubts[0].splitlines()[0]}" if self.doubts else ""

    @property
    def points(self) -> dict[tuple[str, str], float | None]:
        """For each of the assignment's columns. None where it could not be judged."""
        earned: dict[tuple[str, str], float | None] = dict.fromkeys(self.assignment.columns, 0.0)
        for part in self.parts:
            for each in part.verdicts:
                if (points := earned[key := part.column(each)]) is not None:
                    earned[key] = None if each.is_doubtful else points + each.points * each.met
        return earned

    @property
    def score(self) -> float | None:
        earned = sum(each.points for part in self.parts for each in part.verdicts if each.met)
        return None if self.obstacle else round(earned, 2)

    @property
    def forfeit(self) -> Forfeit | None:
        return next((part.report.forfeit for part in self.parts if part.report.forfeit), None)

    @property
    def status(self) -> str:
        return NOT_MARKED if self.obstacle else self.forfeit.reason if self.forfeit else MARKED

    @property
    def notes(self) -> list[str]:
        notes = list(self.submission.notes)
        if not all(part.report.repeatable for part in self.parts):
            notes.append("An agent ran out of processor time, so this mark may not repeat.")
        if any(each.is_spoilt for game in self.games for each in game.verdicts):
            notes.append("What the bot sent made a condition end in an error, so that fails.")
        return notes


def rehearse(batch: Batch, assignment: Assignment) -> None:
    """Finds most of an assignment's mistakes before any bot plays."""
    for scenario in assignment.scenarios:
        verdicts = batch.rehearse(for_games(scenario), scenario.race)
        for objective, verdict in zip(scenario.objectives, verdicts, strict=True):
            if verdict.is_doubtful:
                batch.tell(f'Check "{objective.name}" before you use the marks. {verdict.why}')
    for trial in assignment.unit_trials():
        batch.try_job(Job(Terms(1), stand_in(assignment.race or "terran"), tests=trial.bundle))


def mark(
    batch: Batch,
    assignment: Assignment,
    submissions: Sequence[Submission],
    trials: Sequence[Trial | UnitTrial],
    recording: bool = True,
) -> list[Mark]:
    """Games on hidden seeds are not recorded, since a recording gives its seed away."""

    def job(submission: Submission, trial: Trial | UnitTrial) -> Job | None:
        if isinstance(trial, UnitTrial):
            return submission.bot and Job(Terms(1), submission.bot, tests=trial.bundle)
        terms = Terms(trial.seed, recording="full" if recording and not trial.secret else "none")
        return submission.bot and Job(terms, submission.bot, scenario=trial.bundle)

    jobs = [[job(submission, trial) for trial in trials] for submission in submissions]
    outcomes = batch.play(job for row in jobs for job in row if job)
    marks = []
    for submission, row in zip(submissions, jobs, strict=True):
        parts, fault = [], Fault(submission.trouble) if submission.trouble else None
        for trial, each in zip(trials, row, strict=True):
            outcome = outcomes[each.key] if each else Report(forfeit=submission.forfeit)
            if isinstance(outcome, Fault):
                fault = outcome
            elif isinstance(trial, UnitTrial):
                parts.append(UnitRun(trial, each, outcome))
            else:
                parts.append(Game(trial, each, outcome))
        marks.append(Mark(assignment, submission, [] if fault else parts, fault))
    return marks
