"""The figures of a match."""

import hashlib
from collections import Counter
from dataclasses import dataclass, field

from s2clientprotocol import sc2api_pb2

RESULT_VERSION = 1


@dataclass
class Tally:
    actions_sent: int = 0
    agent_errors: int = 0
    repeatable: bool = True
    refusals: Counter[str] = field(default_factory=Counter)
    _digest: "hashlib._Hash" = field(default_factory=hashlib.sha256)

    def note_actions(self, loop: int, request: sc2api_pb2.RequestAction) -> None:
        self.actions_sent += len(request.actions)
        self._digest.update(b"%d:%s" % (loop, request.SerializeToString(deterministic=True)))

    @property
    def digest(self) -> str:
        return self._digest.hexdigest()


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

    def as_json(self, wall_seconds: float) -> dict[str, object]:
        return {
            "version": RESULT_VERSION,
            "result": self.result,
            "game_loop": self.game_loop,
            "wall_seconds": round(wall_seconds, 2),
            "agents_started": self.agents_started,
            "agents_peak": self.agents_peak,
            "agent_errors": self.tally.agent_errors,
            "actions_sent": self.tally.actions_sent,
            "actions_failed": self.tally.refusals.total(),
            "units": self.units,
            "digest": self.tally.digest,
            **({"cheats": self.cheats} if self.cheats else {}),
            **({} if self.tally.repeatable else {"repeatable": False}),
            **self.findings,
        }
