"""The arena's websocket, and how two arenas that were launched apart come to play one game.

The one that has the game also listens on the join request's first server port. The other connects
to that port, and from then on passes its client's requests through.
"""

import asyncio
import logging
import sys
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from typing import Any

import aiohttp
from aiohttp import WSMessage, WSMsgType, web
from google.protobuf.message import DecodeError
from s2clientprotocol import sc2api_pb2
from s2clientprotocol.sc2api_pb2 import Request, Response

from ..compiler.functions import load
from ..data.tables import rules
from .api import Client, Host
from .installation import Installation
from .match import has_ports

_log = logging.getLogger(__name__)
_LOOPBACK = "127.0.0.1"
_RETRY_SECONDS = 0.05
_LARGEST_REQUEST = 2**27  # bytes; it may hold a map


def prepare() -> None:
    """Load what every game needs."""
    load()
    rules()


def run(*arguments: Any) -> None:
    """See `serve`. Where there is uvloop, it halves the cost of a request."""
    prepare()
    if sys.platform == "win32":
        return asyncio.run(serve(*arguments))
    import uvloop

    uvloop.run(serve(*arguments))


async def serve(
    port: int,
    on_listening: Callable[[str], None],
    preset: sc2api_pb2.RequestCreateGame | None = None,
    installation: Installation | None = None,
    on_start: Callable[[Host], None] = lambda host: None,
) -> None:
    """Serve the SC2 API on this machine until a client quits. Port 0 is any free port.

    With a preset the game is already created, and is created again whenever its players have left.
    With an installation it was launched as the game is: it needs map files, and serves one client.
    Raises ValueError for a preset that cannot be played, and OSError if the port is taken.
    """
    host = Host(preset, installation)
    on_start(host)
    done = asyncio.Event()
    clients: set[_Conversation] = set()  # another arena, at the port of a game, is none

    async def converse(http_request: web.Request) -> web.WebSocketResponse:
        _, own_port = http_request.get_extra_info("sockname")
        # Browsers let any page open a websocket. Some clients name the server as their origin.
        origins = [f"http://{name}:{own_port}" for name in (_LOOPBACK, "localhost")]
        if http_request.headers.get("Origin", origins[0]) not in origins:
            raise web.HTTPForbidden(text="The arena takes no connections from web pages.")
        conversation = _Conversation(host, runner)
        if installation and own_port == runner.addresses[0][1]:
            if clients:
                raise web.HTTPServiceUnavailable(text="The game serves one client at a time.")
            clients.add(conversation)
        socket = web.WebSocketResponse(compress=False, timeout=1, max_msg_size=_LARGEST_REQUEST)
        try:
            await socket.prepare(http_request)
            async for message in socket:
                await socket.send_bytes(await conversation.answer(message))
                if conversation.client.has_quit or host.is_done:
                    break
        except ConnectionError:
            pass  # the client went away before its answer
        finally:
            clients.discard(conversation)
            host.leave(conversation.client)
            await conversation.hang_up()
            if host.is_done:
                done.set()
        return socket

    app = web.Application()
    app.router.add_get("/sc2api", converse)
    # Cancellation frees the participant of a client that drops while it waits for the other.
    runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=0.1)
    await runner.setup()
    try:
        await web.TCPSite(runner, _LOOPBACK, port).start()
        on_listening(_address(runner.addresses[0][1]))
        await done.wait()
    finally:
        await runner.cleanup()


def _address(port: int) -> str:
    return f"ws://{_LOOPBACK}:{port}/sc2api"


class _Conversation:
    def __init__(self, host: Host, runner: web.AppRunner) -> None:
        self.client = Client()
        self._host, self._runner = host, runner
        self._peer: aiohttp.ClientWebSocketResponse | None = None  # the arena that has the game
        self._resources = AsyncExitStack()

    async def answer(self, message: WSMessage) -> bytes:
        try:
            if message.type != WSMsgType.BINARY:
                raise DecodeError
            return await self._respond(Request.FromString(message.data))
        except DecodeError:
            error = "The message is not a binary SC2APIProtocol.Request."
        except Exception as bug:
            _log.exception("The arena failed to answer a request")
            error = f"The arena failed: {bug!r}"
        return Response(error=[error], status=self._host.status(self.client)).SerializeToString()

    async def hang_up(self) -> None:
        self._peer = None
        await self._resources.aclose()

    async def _respond(self, request: Request) -> bytes:
        name = request.WhichOneof("request")
        if not self._peer and not self.client.participant and has_ports(request.join_game):
            port = request.join_game.server_ports.game_port
            await self._find_game(port)
            if not self._peer and self._host.awaits_two:
                return await self._join_and_listen(request, port)
        if self._peer and name in ("quit", "create_game"):
            await self.hang_up()
        if not self._peer:
            return await self._host.respond(self.client, request)
        response = await self._relay(self._peer, request)
        if name == "leave_game" or response.join_game.HasField("error"):
            await self.hang_up()
            response.status = self._host.status(self.client)
        return response.SerializeToString()

    async def _find_game(self, port: int) -> None:
        """Wait until the game has been created, here or by the arena behind the port."""
        while not self._host.has_game and not self._peer:
            session = await self._resources.enter_async_context(aiohttp.ClientSession())
            try:
                self._peer = await session.ws_connect(_address(port))
            except aiohttp.ClientError:
                await self.hang_up()
                await asyncio.sleep(_RETRY_SECONDS)

    async def _join_and_listen(self, request: Request, port: int) -> bytes:
        await self.hang_up()  # frees the port of an earlier game
        site = web.TCPSite(self._runner, _LOOPBACK, port)
        self._resources.push_async_callback(self._close, site)
        # With the port taken, the other player can still come to this arena's own address.
        with suppress(OSError):
            await site.start()
        return await self._host.respond(self.client, request)

    async def _close(self, site: web.TCPSite) -> None:
        if site in self._runner.sites:  # a server that is shutting down has closed it already
            await site.stop()

    async def _relay(self, peer: aiohttp.ClientWebSocketResponse, request: Request) -> Response:
        with suppress(ConnectionError):
            await peer.send_bytes(request.SerializeToString())
            if (reply := await peer.receive()).type == WSMsgType.BINARY:
                return Response.FromString(reply.data)
        return Response(
            id=request.id, error=["Game has already ended"], status=sc2api_pb2.Status.ended
        )
