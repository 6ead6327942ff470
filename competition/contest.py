"""What round robins and leagues share: admitting bots, and playing pairs of them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..batch.batch import Batch
from ..batch.job import Forfeit, Job, Report, Terms
from ..batch.submissions import Submission, named, read_bots
from ..errors import Fault

_POINTS = {"victory": 1, "defeat": 0}


@dataclass(frozen=True)
class Fixture:
    first: str
    second: str
    seed: int
    points: float  # the first's: 1, 0.5 or 0
    loop: int
    remark: str
    key: str  # in the store
    digests: tuple[str, str] = ("", "")  # of the two bots
    minutes: float | None = None
    edition: str = ""  # of sc2eis
    unrated: str = ""  # why it does not count

    def points_of(self, name: str) -> float:
        return self.points if name == self.first else 1 - self.points

    @property
    def verdict(self) -> str:
        """By name, since "victory" is true from one side only."""
        if self.points == 0.5:
            return f"a draw ({self.remark})"
        winner = self.first if self.points else self.second
        return f"{winner} won" + f" ({self.remark})" * (self.remark not in _POINTS)


@dataclass
class Contest:
    batch: Batch
    terms: Terms  # but for the seed
    bots: dict[str, Submission] = field(default_factory=dict)
    digests: dict[str, str] = field(default_factory=dict)  # of the bots that are rated
    excluded: dict[str, str] = field(default_factory=dict)  # with the reason
    fixtures: list[Fixture] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)

    @property
    def rated(self) -> list[Fixture]:
        return [each for each in self.fixtures if not each.unrated]

    def admit(self, submissions: Sequence[Submission]) -> None:
        """A bot that cannot play one frame is left out, and so gives nobody a free win."""
        jobs = {each.name: each.bot and Job(Terms(1, minutes=0), each.bot) for each in submissions}
        outcomes = self.batch.play(filter(None, jobs.values()))
        for each in submissions:
            job = jobs[each.name]
            outcome = outcomes[job.key] if job else Report(forfeit=each.forfeit)
            if each.trouble or isinstance(outcome, Fault):
                self.faults.append(f"{each.name}: {each.trouble or outcome}")
            elif outcome.forfeit:
                self.excluded[each.name] = outcome.forfeit.reason
            else:
                self.bots[each.name], self.digests[each.name] = each, digest_of(each)

    def play(self, pairings: Iterable[tuple[str, str, int]]) -> None:
        """Each is two names and a seed, and is played once from each start position."""
        sides = [each for a, b, seed in pairings for each in ((a, b, seed), (b, a, seed))]
        jobs = [self._job(*each) for each in sides]
        outcomes = self.batch.play(jobs)
        for (first, second, seed), job in zip(sides, jobs, strict=True):
            if isinstance(report := outcomes[job.key], Fault):
                self.faults.append(f"{first} against {second} on seed {seed}: {report}")
                continue
            points, remark, unrated = _scored(report, (first, second))
            terms = (self.digests[first], self.digests[second]), job.terms.minutes, job.edition
            self.fixtures.append(
                Fixture(first, second, seed, points, report.loop, remark, job.key, *terms, unrated)
            )

    def _job(self, first: str, second: str, seed: int) -> Job:
        bot, rival = self.bots[first].bot, self.bots[second].bot
        assert bot
        return Job(replace(self.terms, seed=seed), bot, rival)


def _scored(report: Report, names: tuple[str, str]) -> tuple[float, str, str]:
    """The first's points, how the game ended, and why it is not rated.

    A game does not repeat once an agent has run out of processor time. Its bot loses, since it
    could otherwise wipe out each defeat.
    """
    forfeit, sides = report.forfeit, report.unrepeatable_sides
    if not forfeit and len(sides) == 1:
        forfeit = Forfeit("an agent ran out of processor time", side=sides[0])
    if forfeit:
        return forfeit.side, f"{names[forfeit.side]}: {forfeit.reason}", ""
    unrated = "agents of both bots ran out of processor time" if sides else ""
    return _POINTS.get(report.result, 0.5), report.result, unrated


def digest_of(submission: Submission) -> str:
    """The same whether the bot was named by its folder or by its main file."""
    return replace(submission.bot, entry="").digest if submission.bot else ""


def read_entrants(paths: Sequence[Path], out: Path) -> list[Submission]:
    """Each path is a bot, or a folder or zip of them. Namesakes are told apart by a number."""
    found: dict[str, Submission] = {}
    for path in paths:
        for each in read_bots(path, out.resolve()):
            names = (each.name, *(f"{each.name} ({n})" for n in range(2, len(found) + 3)))
            name = next(name for name in names if name not in found)
            found[name] = replace(each, name=name)
    return named(found.values())
