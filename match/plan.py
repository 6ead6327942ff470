"""What to play. This module loads quickly, so that a match's processes can start early."""

from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Literal, Self

from ..connector.options import Options
from .player import Player
from .processes.children import Children
from .processes.saver import Saver

if TYPE_CHECKING:
    from ..connector.result import Result
    from ..connector.service.server import Endpoint
    from .side import Side


@dataclass
class Stage:
    """What a companion is given: each player's connector, and later the result."""

    plan: "Plan"
    children: Children
    sides: Sequence["Side"]
    result: "Result | None" = None  # stays None if the match fails
    savers: dict[str, Saver] = field(default_factory=dict)  # the children with checkpoints, by name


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
    checkpoints: Literal["take", "restore"] | None = None  # which a companion then does
    keeps_beliefs: bool = False  # an edited bot is restored too

    @property
    def players(self) -> list[Player]:
        return [self.own, self.rival] if self.rival else [self.own]

    @property
    def title(self) -> str:
        """Such as "terran against easy"."""
        against = self.rival.name if self.rival else self.options.against
        return f"{self.own.name} against {against}"

    @property
    def obstacle_to_checkpoints(self) -> str:
        """Why its state can be neither saved nor restored, if so."""
        if self.game != "arena":
            return "only the match's own arena has checkpoints"
        if self.options.realtime:
            return "a game in real time has no checkpoints"
        if any(player.guests or not player.bot for player in self.players):
            return "only the match's own hosts have checkpoints"
        if any(player.has_policies for player in self.players):
            return "a policy has no checkpoints"
        return ""

    def accompanied(self, companion: Companion) -> Self:
        return replace(self, companions=(*self.companions, companion))
