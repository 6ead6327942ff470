"""The arena's websocket."""

import asyncio
import logging
from collections.abc import Callable

from aiohttp import WSMessage, WSMsgType, web
from google.protobuf.message import DecodeError
from s2clientprotocol import sc2api_pb2

from .host import Client, Host

_log = logging.getLogger(__name__)


async def serve(
    port: int,
    on_listening: Callable[[str], None],
    preset: sc2api_pb2.RequestCreateGame | None = None,
) -> None:
    """Serve the SC2 API on this machine until a client quits. Port 0 is any free port.

    With a preset the game is already created, and is created again whenever its players have left.
    Raises ValueError for a preset that cannot be played, and OSError if the port is taken.
    """
    host = Host(preset)
    done = asyncio.Event()

    async def converse(http_request: web.Request) -> web.WebSocketResponse:
        socket, client = web.WebSocketResponse(compress=False, timeout=1), Client()
        await socket.prepare(http_request)
        try:
            async for message in socket:
                response = await _respond(host, client, message)
                await socket.send_bytes(response.SerializeToString())
                if client.has_quit or host.is_done:
                    break
        except ConnectionError:
            pass  # the client went away before its answer
        finally:
            host.leave(client)
            if host.is_done:
                done.set()
        return socket

    app = web.Application()
    app.router.add_get("/sc2api", converse)
    # Cancellation frees the seat of a client that drops while it waits for the other.
    runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=0.1)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", port).start()
        on_listening(f"ws://127.0.0.1:{runner.addresses[0][1]}/sc2api")
        await done.wait()
    finally:
        await runner.cleanup()


async def _respond(host: Host, client: Client, message: WSMessage) -> sc2api_pb2.Response:
    try:
        if message.type != WSMsgType.BINARY:
            raise DecodeError
        return await host.respond(client, sc2api_pb2.Request.FromString(message.data))
    except DecodeError:
        error = "The message is not a binary SC2APIProtocol.Request."
    except Exception as bug:
        _log.exception("The arena failed to answer a request")
        error = f"The arena failed: {bug!r}"
    return sc2api_pb2.Response(error=[error], status=host.status(client))
