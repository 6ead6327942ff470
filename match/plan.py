"""What to play. This module loads quickly, so that a match's processes can start early."""

from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Self

from ..agents.bots.bot import Bot
from ..connector.options import Options
from ..proto.environment_pb2 import Settings
from .processes.children import Crew

if TYPE_CHECKING:
    from ..connector.connector import Connector
    from ..connector.game.script import Script
    from ..connector.result import Result
    from ..connector.service.server import Endpoint
    from .side import Side


@dataclass(frozen=True)
class Player:
    settings: Settings | None  # None waits for a client's Init
    bot: Path | None = None  # whose agents the match runs
    guests: int = 0  # other hosts to wait for
    script: "Script | None" = None  # the recorded start of its game
    # For a bot that is marked: the inferences that it may take. Its host also lists its refusals.
    budget: int | None = None

    @property
    def name(self) -> str:
        if not self.bot:
            return "a guest"
        return self.bot.resolve().parent.name if self.bot.suffix == ".toml" else self.bot.stem

    @classmethod
    def of(cls, bot: Bot) -> Self:
        return cls(bot.settings, bot.path)


@dataclass
class Stage:
    """What a companion is given: each player's connector, and later the result."""

    plan: "Plan"
    crew: Crew
    sides: Sequence["Side"]
    result: "Result | None" = None  # stays None if the match fails


# A client that comes with a match, such as a recorder. It is entered before the game begins, and
# left once the game is over.
Companion = Callable[[Stage], AbstractAsyncContextManager[object]]


@dataclass(frozen=True)
class Plan:
    own: Player
    rival: Player | None = None  # None for the computer
    game: str = "arena"  # or sc2, or a ws:// address for each player, with commas between
    options: Options = field(default_factory=Options)
    hosts: int = 1  # processes to spread the own bot's agents over
    traced: Sequence[str] = ()
    endpoint: "Endpoint | None" = None  # set if other people attach the own side's hosts
    companions: Sequence[Companion] = ()

    @property
    def players(self) -> list[Player]:
        return [self.own, self.rival] if self.rival else [self.own]

    @property
    def title(self) -> str:
        """Such as "terran against easy"."""
        against = self.rival.name if self.rival else self.options.against
        return f"{self.own.name} against {against}"

    def accompanied(self, companion: Companion) -> Self:
        return replace(self, companions=(*self.companions, companion))

    async def play(
        self,
        show: Callable[[str], None],
        on_frame: Callable[["Connector"], None] = lambda connector: None,
    ) -> "Result":
        """`show` gets the lines that are meant for stderr."""
        async with Crew(self.game, self.options.timeout, show) as crew:
            await crew.start(self.players, self.hosts, self.traced)
            from .match import run_match  # loads while the children do

            return await run_match(self, crew, on_frame)
