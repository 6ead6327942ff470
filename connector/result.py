"""The figures of a match."""

import hashlib
from collections import Counter, deque
from dataclasses import dataclass, field
from itertools import takewhile

from s2clientprotocol import sc2api_pb2

from ..ontology.fair_play import WINDOW, WINDOW_SECONDS, Limits
from ..ontology.model import LOOPS_PER_SECOND
from ..proto.minds_pb2 import Review
from .post_mortem import rules
from .post_mortem.figures import Figures, figures
from .post_mortem.history import History

RESULT_VERSION = 1


class Pace:
    """Actions per minute of game time: over a whole game, and in its busiest five seconds."""

    def __init__(self) -> None:
        self._actions = self._busiest = 0
        self._window: deque[tuple[int, int]] = deque()  # loops, with the actions before each

    def note(self, loop: int, actions: int) -> None:
        self._window.append((loop, self._actions))
        self._actions += actions
        while self._window[0][0] <= loop - WINDOW:
            self._window.popleft()
        self._busiest = max(self._busiest, self._actions - self._window[0][1])

    def mean(self, loops: int) -> float:
        return round(self._actions * 60 * LOOPS_PER_SECOND / max(loops, WINDOW), 1)

    @property
    def peak(self) -> int:
        return self._busiest * 60 // WINDOW_SECONDS


@dataclass
class Tally:
    unsaved = ("_digest",)  # by a checkpoint

    actions_sent: int = 0
    agent_errors: int = 0
    repeatable: bool = True
    refusals: Counter[str] = field(default_factory=Counter)
    pace: Pace = field(default_factory=Pace)
    limits: Limits = field(default_factory=Limits)
    history: History = field(default_factory=History)
    reviews: list[Review] = field(default_factory=list)  # one from each host that gives one
    _digest: "hashlib._Hash" = field(default_factory=hashlib.sha256)

    def note_actions(self, loop: int, request: sc2api_pb2.RequestAction) -> None:
        self.actions_sent += len(request.actions)
        chat = takewhile(lambda action: action.HasField("action_chat"), reversed(request.actions))
        self.pace.note(loop, len(request.actions) - len(list(chat)))
        self.add_to_digest(loop, request)

    def reset_digest(self) -> None:
        self._digest = hashlib.sha256()

    def add_to_digest(self, loop: int, request: sc2api_pb2.RequestAction) -> None:
        self._digest.update(b"%d:%s" % (loop, request.SerializeToString(deterministic=True)))

    @property
    def digest(self) -> str:
        return self._digest.hexdigest()

    def post_mortem(self) -> Figures:
        of_rules = {
            "unmet_steps": rules.unmet_steps(self.reviews),
            "unfired": rules.unfired(self.reviews),
            "failures": rules.failures(self.reviews),
        }
        return figures(self.history) | of_rules


@dataclass(frozen=True)
class Result:
    result: str
    game_loop: int
    agents_started: int
    agents_peak: int
    units: dict[str, int]
    tally: Tally
    seed: int
    cheats: list[str]
    notices: list[str]
    findings: dict[str, object] = field(default_factory=dict)  # more keys, from companions
    remarks: list[str] = field(default_factory=list)  # the same as lines of the summary
    unrepeatable_sides: tuple[int, ...] = ()  # 1 for the rival, whose tally is its own

    @property
    def pace(self) -> str:
        """For the summary."""
        pace, (rate, delay) = self.tally.pace, self.tally.limits
        limits = [f"at most {rate} in {WINDOW_SECONDS} s"] * bool(rate)
        limits += [f"each after {delay} ms"] * bool(delay)
        figures = f"{pace.mean(self.game_loop):.0f} on average, {pace.peak} at the peak"
        return f"{figures} (fair play: {', '.join(limits)})" if limits else figures

    def as_json(self, wall_seconds: float) -> dict[str, object]:
        return {
            "version": RESULT_VERSION,
            "result": self.result,
            "seed": self.seed,
            "game_loop": self.game_loop,
            "wall_seconds": round(wall_seconds, 2),
            "agents_started": self.agents_started,
            "agents_peak": self.agents_peak,
            "agent_errors": self.tally.agent_errors,
            "actions_sent": self.tally.actions_sent,
            "actions_failed": self.tally.refusals.total(),
            "apm_mean": self.tally.pace.mean(self.game_loop),
            "apm_peak": self.tally.pace.peak,
            **({"fair_play": self.tally.limits._asdict()} if any(self.tally.limits) else {}),
            "units": self.units,
            "digest": self.tally.digest,
            **({"cheats": self.cheats} if self.cheats else {}),
            **({} if self.tally.repeatable else {"repeatable": False}),
            **self.findings,
            "post_mortem": self.tally.post_mortem(),
        }
