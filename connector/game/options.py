"""The terms on which a game is created and played."""

import random
from dataclasses import dataclass
from pathlib import Path

from s2clientprotocol import common_pb2, debug_pb2, sc2api_pb2

from ...ontology.model import RACES

STEP = 4  # game loops in a frame
MOST_MINUTES = 390  # the game itself stops at 2^19 loops
OPPONENTS = {
    "idle": sc2api_pb2.VeryEasy,
    "easy": sc2api_pb2.Easy,
    "medium": sc2api_pb2.Medium,
    "hard": sc2api_pb2.Hard,
}
BUILDS = {
    "random": sc2api_pb2.RandomBuild,
    "rush": sc2api_pb2.Rush,
    "timing": sc2api_pb2.Timing,
    "power": sc2api_pb2.Power,
    "macro": sc2api_pb2.Macro,
    "air": sc2api_pb2.Air,
}
CHEATS = {
    "resources": debug_pb2.all_resources,
    "reveal": debug_pb2.show_map,
    "invulnerable": debug_pb2.god,
    "fast-build": debug_pb2.fast_build,
}
DEFAULT_MAP = "Generated"


@dataclass(frozen=True)
class GameOptions:
    against: str = "easy"  # one of OPPONENTS; anything else leaves room for a second player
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
    enemy_build: str = "random"  # one of BUILDS
    fog: bool = True


def is_drawing(map_setting: str) -> bool:
    """A scenario's terrain takes the place of a map's name, so that a recording has it."""
    return map_setting.startswith("{")


def ladder_ports(start_port: int) -> range:
    """Those through which the two players meet."""
    return range(start_port + 2, start_port + 6)


def game_race(choice: str, seed: str) -> common_pb2.Race.ValueType:
    """The game has no choice between two races, so the seed makes it."""
    if choice.startswith("random") and (initials := choice.removeprefix("random")):
        choice = random.Random(seed).choice([race for race in RACES if race[0] in initials])
    return common_pb2.Race.Value(choice.capitalize())
