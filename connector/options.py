"""The terms of a match: a bot's Settings, and what the person who runs it has set."""

import random
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from s2clientprotocol import common_pb2, debug_pb2, sc2api_pb2

from ..errors import UserError
from ..ontology import managers
from ..ontology.fair_play import FAIR_PLAY
from ..ontology.model import RACES
from ..ontology.names import EVERYONE, GROUPS, RACE_CHOICES, suggestion, unit_kinds
from ..proto.environment_pb2 import Settings
from ..proto.terms import PERCEPT_NAMES

if TYPE_CHECKING:
    from .game.game import Game
    from .game.script import Script

STEP = 4  # game loops in a frame
MOST_MINUTES = 390  # the game itself stops at 2^19 loops
OPPONENTS = {
    "idle": sc2api_pb2.VeryEasy,
    "easy": sc2api_pb2.Easy,
    "medium": sc2api_pb2.Medium,
    "hard": sc2api_pb2.Hard,
}
CHEATS = {
    "resources": debug_pb2.all_resources,
    "reveal": debug_pb2.show_map,
    "invulnerable": debug_pb2.god,
    "fast-build": debug_pb2.fast_build,
}
DEFAULT_MAP = "Generated"
DEFAULTS = Settings(enemy_race="terran", seed=1)


@dataclass(frozen=True)
class Options:
    against: str = "easy"  # one of OPPONENTS; anything else leaves the seat to a second player
    # These three override the bot's Settings.
    enemy_race: str | None = None
    map: str | None = None
    seed: int | None = None
    minutes: float = 60  # of game time
    realtime: bool = False
    hosts: int = 1  # to wait for
    paused: bool = False
    timeout: float = 30  # seconds that the game or a stepped client may take to answer
    replay: Path | None = None
    start_port: int | None = None  # a ladder's; it has made the game, and decides when that ends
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


def game_race(choice: str, seed: str) -> common_pb2.Race.ValueType:
    """The game has no choice between two races, so the seed makes it."""
    if choice.startswith("random") and (initials := choice.removeprefix("random")):
        choice = random.Random(seed).choice([race for race in RACES if race[0] in initials])
    return common_pb2.Race.Value(choice.capitalize())


def _must_be(name: str, known: tuple[str, ...], what: str) -> None:
    if name not in known:
        close = suggestion(name, known)
        raise UserError(f"{name!r} is not a {what}" + (f"; did you mean {close}?" if close else ""))
