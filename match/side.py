"""One player's connector, from listening to the result."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager

from ..connector.connector import Connector
from ..connector.game.game import Game
from ..connector.options import Options
from ..connector.result import Result
from ..connector.service.lobby import Lobby
from ..connector.service.server import Endpoint, serving
from ..connector.service.service import Service
from ..errors import Fault
from ..proto.environment_pb2 import Settings


class Side:
    def __init__(self, lobby: Lobby, service: Service, address: str, token: str) -> None:
        self.lobby, self._service, self.address, self.token = lobby, service, address, token
        self.connector: Connector | None = None
        self.awaited: list[asyncio.Task[object]] = []  # what must be done before the first frame
        self.before_frame: list[Callable[[Connector], Awaitable[None]]] = []
        self.after_game: list[Callable[[], Awaitable[None]]] = []

    @property
    def seconds(self) -> float:
        """Of processor time that its connector has spent on it."""
        return self.connector.seconds if self.connector else 0

    async def settings(self) -> Settings:
        """Waits for a client's Init, unless a bot has given them."""
        lobby = self.lobby
        await lobby.until(lambda: lobby.settings is not None)
        if lobby.settings is None:
            raise Fault("The match was killed before it began.")
        return lobby.settings

    async def play(
        self, game: Game, ports: Sequence[int], on_frame: Callable[[Connector], None]
    ) -> Result:
        settings = await self.settings()
        await game.join(settings, ports)
        options = self.lobby.options
        if options.script and options.script.afresh:
            await options.script.fast_forward(game)
        else:
            for name in dict.fromkeys(["invulnerable"] * settings.invulnerable + [*options.cheats]):
                await game.cheat(name)
        if options.prelude:
            await options.prelude(game)
        self._service.match = self.connector = await Connector.of(game, self.lobby, settings)
        await asyncio.gather(*self.awaited)
        result = await self.connector.play(on_frame, self.before_frame)
        for step in self.after_game:
            await step()
        return result


@asynccontextmanager
async def open_side(
    settings: Settings | None, options: Options, endpoint: Endpoint, tell: Callable[[str], None]
) -> AsyncIterator[Side]:
    lobby = Lobby(options, tell)
    if settings is not None:
        lobby.init(settings)
    service = Service(lobby)
    async with serving(service, endpoint) as address:
        try:
            yield Side(lobby, service, address, endpoint.token)
        finally:
            lobby.close()
