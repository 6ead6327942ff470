"""How an objective has turned out."""

from dataclasses import dataclass

from ...ontology.model import game_clock

DOUBT = "Could not be judged"  # by the scenario's own error
SPOILT = f"{DOUBT}, for what the bot sent"


@dataclass(frozen=True)
class Verdict:
    name: str
    points: float  # that it is worth
    met: bool
    loop: int  # at which it was settled
    why: str = ""  # if it was not met
    hint: str = ""

    @property
    def is_doubtful(self) -> bool:
        return self.why.partition(":")[0] == DOUBT

    @property
    def is_spoilt(self) -> bool:
        return self.why.startswith(SPOILT)

    @property
    def notes(self) -> list[str]:
        if self.met:
            return [f"Met at {game_clock(self.loop)}"]
        has_hint = self.hint and not self.is_doubtful
        return [*self.why.splitlines(), *([f"Hint: {self.hint}"] if has_hint else [])]

    def lines(self) -> list[str]:
        points = round(self.points, 2)
        earned = f"{points * self.met:g}/{points:g}"
        if self.met:
            return [f"met    {earned:>9}  {self.name} ({game_clock(self.loop)})"]
        state = f"ERROR  {f'?/{points:g}':>9}" if self.is_doubtful else f"FAILED {earned:>9}"
        return [f"{state}  {self.name}", *(f"{'':18}{note}" for note in self.notes)]
