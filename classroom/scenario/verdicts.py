"""How an objective has turned out."""

from dataclasses import dataclass

from ...ontology.model import game_clock

DOUBT = "Could not be judged"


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
        return self.why.startswith(DOUBT)

    @property
    def notes(self) -> list[str]:
        if self.met:
            return [f"Met at {game_clock(self.loop)}"]
        return [*self.why.splitlines(), *([f"Hint: {self.hint}"] if self.hint else [])]

    def lines(self) -> list[str]:
        points = round(self.points, 2)
        earned = f"{points * self.met:g}/{points:g}"
        if self.met:
            return [f"met    {earned:>9}  {self.name} ({game_clock(self.loop)})"]
        return [f"FAILED {earned:>9}  {self.name}", *(f"{'':18}{note}" for note in self.notes)]
