"""The page of a game that is being played: its frames, its pace, questions and cheats."""

import asyncio
import sys
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler
from google.protobuf import json_format

from ..client import ClientError, Environment
from ..proto.environment_pb2 import Scene
from ..proto.minds_pb2 import Inquiry, Insight
from .pace import Pace
from .recording.auctions import AuctionReader
from .recording.file import line_of
from .recording.frames import FrameEncoder
from .serving import WEB, new_token, open_browser, sending, serving, site

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16, 0)
_LINES_AT_ONCE = 100


@dataclass(frozen=True)
class Terms:
    heading: str
    speed: float
    pausable: bool  # a game in real time is not
    cheats: list[str]  # those that may be used
    moment: int | None  # of a resumed game, which runs up to this loop and waits there


class Live:
    def __init__(self, environment: Environment, terms: Terms) -> None:
        self._environment, self._terms = environment, terms
        self._pace = Pace(environment, terms.speed)
        self._lines = [line_of({"title": terms.heading})]
        self._news = asyncio.Event()
        self._is_over = self._was_opened = False
        self._add_status()

    async def run(self, on_ready: Callable[[], None]) -> None:
        token, encoder = new_token(), FrameEncoder()
        app = site([token])
        app.router.add_get("/{token}/", sending(WEB / "index.html"))
        app.router.add_get("/{token}/frames", self._send_frames)
        for command in (self.pace, self.inquire, self.cheat):
            app.router.add_post(f"/{{token}}/{command.__name__}", _taking_json(command))
        async with serving(app) as origin:
            scenes = self._environment.watch(stepped=True, **encoder.wishes)
            on_ready()
            loop = asyncio.get_running_loop()
            await asyncio.to_thread(self._follow, scenes, encoder, f"{origin}/{token}/", loop)
            self._is_over = True
            self._add(b"")

    def _follow(
        self,
        scenes: Iterator[Scene],
        encoder: FrameEncoder,
        url: str,
        loop: asyncio.AbstractEventLoop,
    ) -> None:
        auctions = AuctionReader()
        with suppress(ClientError):  # the connector says why a match is broken off
            for scene in scenes:
                loop.call_soon_threadsafe(self._add, auctions.add_to(line_of(encoder.frame(scene))))
                if scene.HasField("terrain"):
                    waits = " The game waits until you open it." * self._terms.pausable
                    print(f"The viewer is at {url}{waits}", file=sys.stderr, flush=True)
                    open_browser(url)
                is_past = scene.loop >= (self._terms.moment or 0)
                if self._terms.pausable and is_past and not scene.outcome:
                    self._pace.wait(scene.loop)

    async def pace(self, playing: bool, speed: float, step: bool = False) -> object:
        if speed not in SPEEDS:
            raise ValueError(speed)
        await asyncio.to_thread(self._pace.set, bool(playing), speed, bool(step))
        self._add_status()
        return {}

    async def inquire(self, **question: Any) -> object:
        inquiry = json_format.ParseDict(question, Inquiry())
        if self._terms.pausable:
            await asyncio.to_thread(self._pace.settle)
        try:
            insight = await asyncio.to_thread(self._environment.inspect, inquiry)
        except ClientError as error:
            insight = Insight(lines=[str(error)], failed=True)
        return json_format.MessageToDict(insight, always_print_fields_with_no_presence=True)

    async def cheat(self, name: str) -> object:
        await asyncio.to_thread(self._environment.cheat, name)
        return {}

    async def _send_frames(self, request: web.Request) -> web.StreamResponse:
        if not self._was_opened:
            self._was_opened = True
            await self.pace(self._terms.moment is None, self._pace.speed)
        response, sent = web.StreamResponse(), 0
        await response.prepare(request)
        with suppress(ConnectionError):
            while sent < len(self._lines) or not self._is_over:
                if lines := self._lines[sent : sent + _LINES_AT_ONCE]:
                    sent += len(lines)
                    await response.write(b"".join(lines))
                else:
                    await self._news.wait()
        return response

    def _add_status(self) -> None:
        terms, pace = self._terms, self._pace
        playing = pace.playing or not terms.pausable
        status = {"playing": playing, "speed": pace.speed}
        self._add(line_of({"live": status | {"pausable": terms.pausable, "cheats": terms.cheats}}))

    def _add(self, line: bytes) -> None:
        self._lines.append(line)
        self._news.set()
        self._news = asyncio.Event()


def _taking_json(command: Callable[..., Awaitable[object]]) -> Handler:
    async def handle(request: web.Request) -> web.Response:
        try:
            return web.json_response(await command(**await request.json()))
        except (ValueError, TypeError, json_format.ParseError, ClientError) as error:
            raise web.HTTPBadRequest(text=str(error)) from None

    return handle
