"""A proxy that keeps the arena's answers in one game."""

import asyncio
import sys
import zlib
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

import aiohttp
from s2clientprotocol import sc2api_pb2 as api

from .address import serving


@dataclass
class Frame:
    observation: bytes = b""  # packed, since a game has thousands
    game_info: api.Response | None = None  # if it was asked for
    known: dict[bytes, bytes] = field(default_factory=dict)  # actions and queries, with answers


class Capture:
    def __init__(self) -> None:
        self.answers: dict[str, api.Response] = {}  # those that hold for the whole game
        self.frames = [Frame()]

    @asynccontextmanager
    async def serving(self) -> AsyncIterator[str]:
        async with (
            _arena() as address,
            aiohttp.ClientSession() as session,
            session.ws_connect(address, max_msg_size=0) as arena,
        ):

            async def pass_on(request: bytes) -> bytes:
                await arena.send_bytes(request)
                response = await arena.receive_bytes()
                self._keep(request, response)
                return response

            async with serving(pass_on) as proxy:
                yield proxy

    def _keep(self, request: bytes, response: bytes) -> None:
        frame = self.frames[-1]
        match name := api.Request.FromString(request).WhichOneof("request"):
            case "step":
                self.frames.append(Frame())
            case "observation":
                frame.observation = zlib.compress(response, 1)
            case "game_info":
                frame.game_info = api.Response.FromString(response)
            case "action" | "query":
                frame.known[request] = response
            case "ping" | "join_game" | "data":
                self.answers[name] = api.Response.FromString(response)


@asynccontextmanager
async def _arena() -> AsyncIterator[str]:
    command = ["-P", "-m", "sc2eis", "arena", "serve"]
    arena = await asyncio.create_subprocess_exec(
        sys.executable, *command, stdout=asyncio.subprocess.PIPE
    )
    assert arena.stdout
    try:
        yield (await arena.stdout.readline()).decode().strip()
    finally:
        arena.terminate()
        await arena.wait()
