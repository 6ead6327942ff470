"""How an objective has turned out."""

from dataclasses import dataclass

from ...ontology.model import game_clock


@dataclass(frozen=True)
class Verdict:
    name: str
    points: float  # that it is worth
    met: bool
    loop: int  # at which it was settled
    why: str = ""  # if it was not met
    hint: str = ""

    def lines(self) -> list[str]:
        earned = f"{self.points * self.met:g}/{self.points:g}"
        head = f"{'met' if self.met else 'FAILED':<8} {earned:>7}  {self.name}"
        if self.met:
            return [f"{head} ({game_clock(self.loop)})"]
        notes = [*self.why.splitlines(), *([f"Hint: {self.hint}"] if self.hint else [])]
        return [head, *(f"{'':18}{note}" for note in notes)]
