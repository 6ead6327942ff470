"""The terms of a match: a bot's Settings, and what the person who runs it has set."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..errors import UserError
from ..ontology import managers
from ..ontology.fair_play import FAIR_PLAY
from ..ontology.names import EVERYONE, GROUPS, RACE_CHOICES, suggestion, unit_kinds
from ..proto.environment_pb2 import Settings
from ..proto.terms import PERCEPT_NAMES
from .game.options import GameOptions

if TYPE_CHECKING:
    from .game.game import Game
    from .game.input_playback import Script

DEFAULTS = Settings(enemy_race="terran", seed=1)


@dataclass(frozen=True)
class Options(GameOptions):
    # Sets the scene, once the game is joined and before any agent sees it.
    prelude: Callable[["Game"], Awaitable[None]] | None = None
    imposed: Settings | None = None  # overrides the Settings of both players
    cheats: Sequence[str] = ()  # to start with
    may_cheat: bool = False  # whether clients can ask for more
    is_rival: bool = False  # whose words to itself no recording may hold
    script: "Script | None" = None  # the recorded start of the game

    def applied_to(self, settings: Settings) -> Settings:
        terms = Settings()
        for layer in (
            DEFAULTS,
            settings,
            Settings(enemy_race=self.enemy_race, map=self.map, seed=self.seed),
        ):
            terms.MergeFrom(layer)
        if self.imposed and self.imposed.fair_play:  # a bot's own figures must not loosen it
            terms.ClearField("action_rate")
            terms.ClearField("reaction_ms")
        terms.MergeFrom(self.imposed or Settings())
        if self.start_port:  # a ladder allows no cheat, and times each step
            terms.invulnerable, terms.game_speed = False, 0
        return terms


def check(settings: Settings) -> None:
    """Raises UserError for Settings that name something unknown."""
    if objection := managers.objection(settings.managers):
        raise UserError(objection)
    _must_be(settings.race, RACE_CHOICES, "race")
    _must_be(settings.enemy_race or "random", RACE_CHOICES, "race")
    _must_be(settings.fair_play or "none", tuple(FAIR_PLAY), "limit")
    for kind, percepts in settings.subscriptions.items():
        check_kind(kind, settings)
        for name in percepts.names:
            _must_be(name, PERCEPT_NAMES, "percept")


def check_kind(kind: str, settings: Settings) -> None:
    if not managers.is_numbered(kind):
        _must_be(kind, (*unit_kinds(), *GROUPS, EVERYONE, *settings.managers), "kind of entity")


def _must_be(name: str, known: tuple[str, ...], what: str) -> None:
    if name not in known:
        close = suggestion(name, known)
        raise UserError(f"{name!r} is not a {what}" + (f"; did you mean {close}?" if close else ""))
