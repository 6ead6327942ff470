"""Captures: one frame of a game as the three messages that describe it, each in a file."""

import lzma
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from google.protobuf.message import DecodeError
from s2clientprotocol import sc2api_pb2

from ..connector.game.options import STEP
from ..connector.game.valid_text import mend_text
from ..connector.options import Options
from ..errors import UserError
from ..ontology.model import LOOPS_PER_SECOND
from ..percepts.providers import GlobalFacts
from ..proto.options_pb2 import GLOBAL
from ..proto.terms import PERCEPTS
from ..world.world import World
from .game_without_agents import lone_game

PARTS = ("data", "game_info", "observation")


def _file(folder: Path, part: str) -> Path:
    return folder / f"{part}.binpb.xz"


def check_writable(folder: Path) -> None:
    if any(_file(folder, part).exists() for part in PARTS):
        raise UserError(f"{folder} holds a capture already. Name a new folder.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UserError(f"Cannot make the folder {folder}: {error.strerror}") from None


def capture_files(**parts: Any) -> dict[str, bytes]:
    """By their names."""
    return {
        _file(Path(), part).name: lzma.compress(
            sc2api_pb2.Response(**{part: message}).SerializeToString()
        )
        for part, message in parts.items()
    }


async def capture(
    folder: Path, game: str, race: str, options: Options, show: Callable[[str], None]
) -> int:
    """Takes the first frame from `options.minutes` on, and returns its loop."""
    check_writable(folder)
    async with lone_game(game, race, options, show) as (played, _):
        seen = await played.observe()
        last = options.minutes * 60 * LOOPS_PER_SECOND
        while seen.observation.game_loop + STEP / 2 < last and not played.outcome:
            seen = await played.advance()
        data, info = await played.data(), await played.info()
        for name, content in capture_files(data=data, game_info=info, observation=seen).items():
            (folder / name).write_bytes(content)
        await played.leave(resigning=False)
    return seen.observation.game_loop


def read_capture(folder: Path) -> World:
    messages = []
    for part in PARTS:
        path = _file(folder, part)
        try:
            response = sc2api_pb2.Response.FromString(lzma.decompress(path.read_bytes()))
        except (OSError, lzma.LZMAError, DecodeError) as error:
            files = ", ".join(_file(folder, each).name for each in PARTS)
            raise UserError(
                f"Cannot read {path}: {error}\nA capture is a folder with {files}."
            ) from None
        if not response.HasField(part):  # pyright: ignore[reportArgumentType]
            raise UserError(f"{path} does not hold the game's answer to `{part}`.")
        mend_text(response)
        messages.append(getattr(response, part))
    return World(*messages)


def global_facts(world: World) -> Iterator[str]:
    facts = GlobalFacts(world)
    for percept in PERCEPTS.values():
        if percept.scope == GLOBAL:
            yield from (f"{percept.prolog(row)}." for row in facts[percept].rows())
