"""How often each bot passed for human, beside the people's own rate and everyone's timing."""

import json
from bisect import bisect_left
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from statistics import fmean, median

import jinja2
from scipy.stats import binomtest

from ....connector.result import Pace
from ....ontology.model import LOOPS_PER_SECOND
from ..design import PARTICIPANT
from ..survey import BOT, HUMAN, VERDICT, Survey
from .store import Row, Store, answers_of

GAPS = (0.25, 0.5, 1, 2, 4, 8)  # seconds, at which the histogram's bars end
_PAGES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
)


@dataclass
class Timing:
    """Of one kind of player, over all its rounds."""

    actions: int = 0
    seconds: float = 0
    peak: int = 0
    gaps: list[float] = field(default_factory=list)

    def add(self, loops: list[int], seconds: float) -> None:
        """Takes the loop of each action of one round."""
        pace = Pace()
        for loop in loops:
            pace.note(loop, 1)
        self.actions += len(loops)
        self.seconds += seconds
        self.peak = max(self.peak, pace.peak)
        self.gaps += [(later - loop) / LOOPS_PER_SECOND for loop, later in pairwise(loops)]

    @property
    def mean(self) -> float:
        return 60 * self.actions / self.seconds if self.seconds else 0

    @property
    def median_gap(self) -> float | None:
        return median(self.gaps) if self.gaps else None

    @property
    def histogram(self) -> list[float]:
        bars = Counter(bisect_left(GAPS, gap) for gap in self.gaps)
        return [bars[bar] / max(1, len(self.gaps)) for bar in range(len(GAPS) + 1)]


@dataclass
class Group:
    """The answered rounds of one kind of unseen player, but those that someone missed."""

    rounds: list[tuple[Row, dict]] = field(default_factory=list)  # with their answers
    ratings: dict[str, list[int]] = field(default_factory=dict)  # by scale
    unseen: Timing = field(default_factory=Timing)
    participant: Timing = field(default_factory=Timing)

    @property
    def participants(self) -> int:
        return len({row["participant"] for row, _ in self.rounds})

    @property
    def passed(self) -> int:
        return sum(answers[VERDICT] == HUMAN for _, answers in self.rounds)

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, at 95%, which holds up for few rounds and for rates near 0 or 1."""
        return binomtest(self.passed, len(self.rounds)).proportion_ci(method="wilson")

    def rating(self, scale: str) -> float | None:
        return fmean(self.ratings[scale]) if scale in self.ratings else None


def groups(store: Store) -> dict[str, dict[str, Group]]:
    """By setting, and then by unseen player, with people last."""
    found: dict[str, dict[str, Group]] = defaultdict(lambda: defaultdict(Group))
    scales = {session["participant"]: _scales(session) for session in store.sessions()}
    answered = (
        row for row in store.rounds() if row["status"] == "answered" and not row["missed_by"]
    )
    for row in sorted(answered, key=lambda row: (row["unseen"], row["bot"])):
        group = found[_setting(row)][_player(row)]
        group.rounds.append((row, answers := answers_of(row)))
        for name, scale in scales.get(row["participant"], {}).items():
            group.ratings.setdefault(scale, []).append(answers[name])
        steps = store.actions(row["round"])
        for timing, who in ((group.unseen, "unseen"), (group.participant, "participant")):
            actions = (action for step in steps for action in json.loads(step[f"{who}_actions"]))
            timing.add([action["loop"] for action in actions], row["seconds"])
    return found


def report(store: Store) -> str:
    """One page of HTML that needs no other file."""
    scales = (scale for session in store.sessions() for scale in _scales(session).values())
    return _PAGES.get_template("report.html").render(
        settings=groups(store),
        statuses=Counter(row["status"] for row in store.rounds()),
        consents=Counter(
            store.consent(row["participant"], PARTICIPANT) for row in store.sessions()
        ),
        erasures=Counter(row["who"] for row in store.erasures()),
        missed=[(row, _player(row), answers_of(row)) for row in store.rounds() if row["missed_by"]],
        scales=list(dict.fromkeys(scales)),
        verdict=VERDICT,
        gaps=GAPS,
    )


def _scales(session: Row) -> dict[str, str]:
    """By question. One whose points were changed during the study is two scales."""
    questions = Survey.model_validate_json(session["survey"]).questions
    return {each.name: f"{each.name}, 1 to {each.points}" for each in questions if each.scale}


def _setting(row: Row) -> str:
    part = "an opponent" if row["share"] == "all" else f"a partner to the {row['share']}"
    return f"{row['scenario'] or 'A whole game'}, {row['minutes']:g} min, as {part}"


def _player(row: Row) -> str:
    if row["unseen"] != BOT:
        return "People"
    rate = f"{row['action_rate']} in 5 s" if row["action_rate"] else "any rate"
    return f"{row['bot']} ({rate}, {row['reaction_ms']} ms)"
