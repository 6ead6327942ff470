"""A game that is joined without a connector or agents, for a command that only looks at it."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from ..connector.game.game import Game
from ..connector.game.link import GameLink, connect
from ..connector.options import Options
from ..proto.environment_pb2 import Settings
from .processes.children import Children


@asynccontextmanager
async def lone_game(
    game: str, race: str, options: Options, show: Callable[[str], None]
) -> AsyncIterator[tuple[Game, GameLink]]:
    terms = options.applied_to(Settings(race=race))
    async with Children(game, options.timeout, show) as children:
        await children.start([], 0, [])
        (url,), map_path = await children.games(terms.map, 1)
        async with connect(url, options.timeout) as link:
            played = Game(link, options)
            await played.create(terms, map_path)
            await played.join(terms)
            yield played, link
