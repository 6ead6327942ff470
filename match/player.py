"""One side of a match, as it is planned."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Self

from ..agents.bots.bot import Bot
from ..proto.environment_pb2 import Settings

if TYPE_CHECKING:
    from ..connector.game.input_playback import Script


@dataclass(frozen=True)
class Player:
    settings: Settings | None  # None waits for a client's Init
    bot: Path | None = None  # whose agents the match runs
    guests: int = 0  # other hosts to wait for
    script: "Script | None" = None  # the recorded start of its game
    # For a bot that is marked: the inferences that it may take. Its host also lists its refusals.
    budget: int | None = None
    has_policies: bool = False  # which have a host of their own

    @property
    def name(self) -> str:
        if not self.bot:
            return "a guest"
        return self.bot.resolve().parent.name if self.bot.suffix == ".toml" else self.bot.stem

    @classmethod
    def of(cls, bot: Bot) -> Self:
        return cls(bot.settings, bot.path, has_policies=bool(bot.policies))
