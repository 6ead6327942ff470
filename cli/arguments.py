"""The arguments that several commands share."""

import math
import re
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

from ..connector.game.options import BUILDS, CHEATS, MOST_MINUTES, OPPONENTS
from ..errors import UserError
from ..match.maps import objection_to_map
from ..ontology.fair_play import FAIR_PLAY
from ..ontology.names import RACE_CHOICES, suggestion


def one_of(choices: Collection[str]) -> Callable[[str | None], str | None]:
    def checked(value: str | None) -> str | None:
        if value is None or value.lower() in choices:
            return value and value.lower()
        raise BadParameter(_advice(value, choices, f"Choose from {', '.join(choices)}."))

    return checked


def _advice(value: str, choices: Collection[str], otherwise: str) -> str:
    close = suggestion(value, choices)
    return f"{value!r} is not known. " + (f"Did you mean {close}?" if close else otherwise)


def game(value: str | None) -> str | None:
    if (
        value is None
        or value in ("arena", "sc2")
        or re.fullmatch(r"wss?://[^,]+(,wss?://[^,]+)?", value)
    ):
        return value
    raise BadParameter(
        _advice(value, ("arena", "sc2"), "Give arena, sc2 or ws://HOST:PORT/sc2api.")
    )


def _against(value: str) -> str:
    if value.lower() in OPPONENTS:
        return value.lower()
    if Path(value).exists():
        return value
    if value.lower() in RACE_CHOICES:
        raise BadParameter(f"{value} is a race. Write --enemy-race {value}.")
    raise BadParameter(_advice(value, OPPONENTS, f"Give {', '.join(OPPONENTS)} or a bot's folder."))


def _map(value: str | None) -> str | None:
    """The game's process has to find a folder or a file from wherever it runs."""
    is_path = value and (
        Path(value).is_dir() or (value.endswith(".SC2Map") and Path(value).exists())
    )
    return str(Path(value).resolve()) if value and is_path else value


def check_map(game: str, name: str | None) -> None:
    if game == "arena" and (objection := objection_to_map(name)):
        raise UserError("--map: {}; {}".format(*objection))


def _finite(value: float) -> float:
    if not math.isfinite(value):
        raise BadParameter("Give a number.")
    return value


def new_file(path: Path | None) -> Path | None:
    if path and (path.exists() or not path.parent.is_dir()):
        raise BadParameter(f"{path} exists already, or its folder does not.")
    return path


def _cheats(names: list[str] | None) -> list[str | None]:
    return [*map(one_of(CHEATS), names or ())]


def _game_time(text: str) -> float:
    if not (
        time := re.fullmatch(
            r"(?:([0-9]{1,3}):(?=[0-5][0-9]\b))?([0-9]{1,5}(?:\.[0-9]+)?)", text.strip()
        )
    ):
        raise BadParameter("Give minutes and seconds, such as 2:00, or seconds alone.")
    return 60 * int(time[1] or 0) + float(time[2])


def seed_list(text: str) -> list[int]:
    """Raises UserError. A seed that is given twice is played once."""
    seeds: dict[int, None] = {}
    for part in text.split(","):
        if not (ends := re.fullmatch(r"\s*([0-9]{1,10})\s*(?:-\s*([0-9]{1,10})\s*)?", part)):
            raise UserError(f"--seeds: {part!r} is no seed or range. Write 3, 1-10 or 1,4,7-9.")
        first, last = int(ends[1]), int(ends[2] or ends[1])
        if first > last:
            raise UserError(f"--seeds: {first}-{last} is empty. Write {last}-{first}.")
        if last > LAST_SEED:
            raise UserError(f"--seeds: the last seed is {LAST_SEED}.")
        seeds |= dict.fromkeys(range(first, last + 1)[: MOST_SEEDS + 1])
        if len(seeds) > MOST_SEEDS:
            raise UserError(f"--seeds: a series has at most {MOST_SEEDS} games.")
    return [*seeds]


LAST_SEED, MOST_SEEDS = 2**32 - 1, 10_000
BOT_HELP = "A folder with a mas.toml, or a .mas2g file."
BotFolder = Annotated[Path, Argument(metavar="BOT", help=BOT_HELP)]
Game = Annotated[
    str,
    Option(
        callback=game, help="arena, sc2, or ws://HOST:PORT/sc2api for each player, with a comma."
    ),
]
Against = Annotated[str, Option(callback=_against, help=f"{', '.join(OPPONENTS)}, or another bot.")]
Level = Annotated[str, Option(callback=one_of(OPPONENTS), help=f"{', '.join(OPPONENTS)}.")]
EnemyRace = Annotated[
    str | None,
    Option(callback=one_of(RACE_CHOICES), help="The computer's race.", show_default="terran"),
]
EnemyBuild = Annotated[
    str, Option(callback=one_of(BUILDS), help=f"The computer's build: {', '.join(BUILDS)}.")
]
Map = Annotated[
    str | None, Option("--map", callback=_map, help="A map's name or file, or a capture's folder.")
]
Seed = Annotated[
    int | None,
    Option(min=0, max=LAST_SEED, help="The same seed gives the same game.", show_default="1"),
]
Minutes = Annotated[
    float, Option(min=0, max=MOST_MINUTES, callback=_finite, help="Game time to stop at.")
]
StartPort = Annotated[
    int | None,
    Option(min=1, max=65530, help="Join the game that a ladder has made, with its StartPort."),
]
Realtime = Annotated[bool, Option("--realtime", help="Let the game run on while agents think.")]
Trace = Annotated[
    list[str] | None, Option(metavar="TYPE|ID", help="Show these agents' choices. May be repeated.")
]
Timeout = Annotated[
    float,
    Option(
        min=1, max=10**6, callback=_finite, help="Seconds that the game or a host may be silent."
    ),
]
Replay = Annotated[Path | None, Option(callback=new_file, help="Save the real game's replay here.")]
Watch = Annotated[bool, Option("--watch", help="Show the game and its minds in the browser.")]
Record = Annotated[Path | None, Option(metavar="FILE", help="Record the game, for `sc2eis view`.")]
Moment = Annotated[
    float | None, Option(parser=_game_time, metavar="M:SS", help="The moment to resume from.")
]
Cheats = Annotated[
    list[str] | None,
    Option(callback=_cheats, metavar="NAME", help=f"{', '.join(CHEATS)}. May be repeated."),
]
FairPlay = Annotated[
    str | None,
    Option(callback=one_of(FAIR_PLAY), help="human: at most 22 actions in 5 s, each after 110 ms."),
]
ActionRate = Annotated[
    int | None,
    Option(min=0, max=2**32 - 1, help="The most actions in any 5 seconds. 0 for no limit."),
]
ReactionMs = Annotated[
    int | None, Option(min=0, max=2**32 - 1, help="Milliseconds from a frame to its actions.")
]
AsJson = Annotated[bool, Option("--json", help="Print the result as one JSON object.")]
TlsCert = Annotated[Path | None, Option(exists=True, dir_okay=False, help="PEM certificate.")]
TlsKey = Annotated[Path | None, Option(exists=True, dir_okay=False, help="Its PEM key.")]
