"""The websocket to a game that speaks the SC2 API."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

import aiohttp
from google.protobuf.message import DecodeError
from s2clientprotocol import sc2api_pb2
from s2clientprotocol.sc2api_pb2 import Request

from ...errors import Fault
from ..pausable_timeout import timeout
from .valid_text import mend_text


class GameError(Fault):
    """The game cannot be reached, or has stopped making sense."""


class RequestError(GameError):
    """The game has turned a request down."""


class ConnectionLost(GameError):
    """The game, or a proxy before it, has hung up."""


class GameLink:
    """The game answers in order. burnysc2's own client formats each request as text for its log."""

    def __init__(self, socket: aiohttp.ClientWebSocketResponse, seconds: float) -> None:
        self._socket = socket
        self.timeout = seconds
        self.status = sc2api_pb2.unknown
        self.is_excused: Callable[[], bool] = lambda: False  # as by the other player's pause
        self._sent_ahead: Request | None = None

    async def ask(self, *, slowness: float = 1, then: Request | None = None, **request: Any) -> Any:
        """Takes one field of a Request, and returns the same field of the Response.

        `then` is what will be asked next. It goes out at once, which saves a round trip.
        """
        (name,) = request
        seconds = self.timeout * slowness
        try:
            message = await self._exchange(Request(**request), then, seconds)
        except TimeoutError:
            raise GameError(
                f"The game did not answer `{name}` within {seconds:g} seconds."
            ) from None
        except (aiohttp.ClientError, ConnectionError):
            message = None
        if message is None or message.type != aiohttp.WSMsgType.BINARY:
            raise ConnectionLost(f"The connection to the game was lost during `{name}`.")
        try:
            response: Any = sc2api_pb2.Response.FromString(message.data)
        except DecodeError:
            raise GameError(f"The game's answer to `{name}` is not an SC2 API message.") from None
        mend_text(response)
        if response.HasField("status"):
            self.status = response.status
        if response.error and not response.HasField(name):
            raise RequestError(f"The game refused `{name}`: {'; '.join(response.error)}")
        return getattr(response, name)

    async def _exchange(
        self, request: Request, then: Request | None, seconds: float
    ) -> aiohttp.WSMessage:
        ahead, self._sent_ahead = self._sent_ahead, then
        if ahead and ahead != request:  # a failure has changed the plan
            await self._receive([], seconds)
        unsent = [] if ahead == request else [request]
        return await self._receive([*unsent, then] if then else unsent, seconds)

    async def _receive(self, unsent: list[Request], seconds: float) -> aiohttp.WSMessage:
        while True:
            try:
                async with timeout(seconds):
                    while unsent:
                        await self._socket.send_bytes(unsent[0].SerializeToString())
                        del unsent[0]
                    return await self._socket.receive()
            except TimeoutError:
                if unsent or not self.is_excused():
                    raise


@asynccontextmanager
async def connect(url: str, seconds: float) -> AsyncIterator[GameLink]:
    async with aiohttp.ClientSession() as session:
        try:
            async with timeout(seconds):
                socket = await session.ws_connect(
                    url,
                    max_msg_size=0,  # replays pass the default limit
                    timeout=aiohttp.ClientWSTimeout(ws_close=1),  # pyright: ignore[reportCallIssue]
                )
        except (aiohttp.WSServerHandshakeError, aiohttp.ServerDisconnectedError):
            raise GameError(
                f"{url} turned the connection down. A game serves one client at a time, at /sc2api."
            ) from None
        except (aiohttp.ClientError, TimeoutError) as error:
            raise GameError(f"No game answers at {url}: {str(error) or 'timed out'}") from None
        async with socket:
            yield GameLink(socket, seconds)
