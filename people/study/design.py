"""What an experimenter sets for one participant, and who is then behind each round."""

import random
from collections import Counter
from collections.abc import Sequence
from itertools import product
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from ...ontology.fair_play import FAIR_PLAY

Unseen = Literal["bot", "human"]
Who = Literal["participant", "player", "experimenter"]
PARTICIPANT: Who = "participant"
PLAYER: Who = "player"  # the second one
EXPERIMENTER: Who = "experimenter"


class Terms(BaseModel):
    """What all the rounds of a participant share."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    scenario: str = ""  # empty for a whole game
    minutes: Annotated[float, Field(gt=0, le=60)] = 5
    # The participant's part of the side. With `all`, the unseen player is the opponent.
    share: Literal["all", "army", "economy"] = "all"
    against: Literal["idle", "easy", "medium", "hard"] = "easy"  # in a whole game with a partner
    race: Literal["terran", "protoss", "zerg"] = "terran"  # unless a partner or a scenario has one
    seed: Annotated[int, Field(ge=0, lt=2**32)] = 1
    action_rate: Annotated[int, Field(ge=0, le=10_000)] = FAIR_PLAY["human"].action_rate
    reaction_ms: Annotated[int, Field(ge=0, le=10_000)] = FAIR_PLAY["human"].reaction_ms

    @property
    def role(self) -> str:
        """Of the unseen player."""
        return "opponent" if self.share == "all" else "partner"

    @property
    def length(self) -> str:
        minutes = self.minutes
        return f"{minutes:g} minutes" if minutes > 1 else f"{round(60 * minutes)} seconds"


class Design(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    terms: Terms = Terms()
    rounds: Annotated[int, Field(ge=1, le=50)] = 4
    unseen: Literal["balanced", "bot", "human"] = "balanced"
    bot: str = ""  # empty for each in turn

    def allot(
        self, bots: Sequence[str], so_far: Counter[tuple[Unseen, str]], chance: random.Random
    ) -> list[tuple[Unseen, str]]:
        """Who plays each round, and which bot does or is stood in for, in random order.

        The participant meets both kinds equally often. An odd round, and the choice of bot, go to
        whatever the study has had least of so far.
        """
        kinds: list[Unseen] = ["bot", "human"] if self.unseen == "balanced" else [self.unseen]
        cells = list(product(kinds, [self.bot] if self.bot else bots))
        allotted: list[tuple[Unseen, str]] = []

        def plenty(cell: tuple[Unseen, str]) -> tuple[int, int, int, int]:
            here = sum(kind == cell[0] for kind, _ in allotted)
            before = sum(number for (kind, _), number in so_far.items() if kind == cell[0])
            return (here, before, allotted.count(cell), so_far[cell])

        for _ in range(self.rounds):
            allotted.append(min(chance.sample(cells, len(cells)), key=plenty))
        return chance.sample(allotted, len(allotted))
