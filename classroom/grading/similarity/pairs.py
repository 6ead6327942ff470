"""Finds the pairs that share the most, and shows them side by side."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from jinja2 import Template
from scipy.sparse import csr_array

from ....batch.job import Bundle
from ....match.printable import fit
from ..sheets import as_csv, as_text
from ..student_records import Student
from .fingerprints import fingerprints, programs

PAGE, TABLE = "similarity.html", "similarity.csv"
LEAST_PERCENT = 50
LEAST_RUNS = 15  # that a pair shares, since a few lines are alike by chance
NEAREST = 3  # pairs for each student, so that the report grows with the class and no faster
SHOWN = 100  # pairs with their code


class Pair(NamedTuple):
    percent: int  # of the shorter bot's own code
    first: Student
    second: Student


def alike(students: Sequence[Student], starters: Iterable[Bundle]) -> list[Pair]:
    """The closest first. A run weighs less the more students have it."""
    given = {each for starter in starters for each in fingerprints(starter)}
    runs = [np.fromiter(_runs(student) - given, np.int64) for student in students]
    if len(students) < 2 or not any(map(len, runs)):
        return []
    sizes = [*map(len, runs)]
    _, columns, counts = np.unique(np.concatenate(runs), return_inverse=True, return_counts=True)
    starts, weights = np.cumsum([0, *sizes]), np.log((len(students) + 1) / counts)
    holders = csr_array((np.ones(len(columns)), columns, starts)).T.tocsr()
    totals = holders.T @ weights
    percents: dict[tuple[int, int], int] = {}
    for one in np.flatnonzero(sizes).tolist():
        own = columns[starts[one] : starts[one + 1]]
        sharers = holders[own].T
        shares = (sharers @ weights[own]) / np.maximum(np.minimum(totals, totals[one]), 1e-9)
        shares = np.round(100 * shares) * (sharers.sum(axis=1) >= LEAST_RUNS)
        shares[one] = 0
        for other in np.argsort(-shares, kind="stable")[:NEAREST].tolist():
            if shares[other] >= LEAST_PERCENT:
                percents[min(one, other), max(one, other)] = int(shares[other])
    ranked = sorted(percents, key=lambda pair: (-percents[pair], pair))
    return [Pair(percents[a, b], students[a], students[b]) for a, b in ranked]


def _runs(student: Student) -> set[int]:
    return {*fingerprints(student.work.bot)} if student.work.bot else set()


def table(pairs: Sequence[Pair]) -> bytes:
    rows = [
        [*(as_text(text) for s in both for text in (s.work.name, s.work.origin.id)), percent]
        for percent, *both in pairs
    ]
    return as_csv([["first", "first_id", "second", "second_id", "percent"], *rows])


def page(pairs: Sequence[Pair], starters: Iterable[Bundle]) -> bytes:
    given = {each for starter in starters for each in fingerprints(starter)}

    def excerpts(student: Student, other: Student) -> Iterator[tuple[str, list[tuple[int, str]]]]:
        """Of each file, the numbered lines that the other has too."""
        assert student.work.bot
        shared = _runs(other) - given
        places = [place for run, place in fingerprints(student.work.bot).items() if run in shared]
        for file, text in programs(student.work.bot).items():
            numbers = {n for p in places if p.file == file for n in range(p.first, p.last + 1)}
            lines = [each for each in enumerate(text.split("\n"), 1) if each[0] in numbers]
            if lines:
                yield file, lines

    template = Path(__file__).with_name("page.html").read_text(encoding="utf-8")
    text = Template(template, autoescape=True, trim_blocks=True, lstrip_blocks=True).render(
        pairs=pairs, shown=SHOWN, excerpts=excerpts, least=LEAST_PERCENT, table=TABLE
    )
    return fit(text).encode()
