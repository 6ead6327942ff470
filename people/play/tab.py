"""One person's page, which shows a notice, a form or a game, and may come and go at any time."""

import asyncio
import secrets
from collections.abc import Callable, Sequence
from contextlib import aclosing, suppress
from pathlib import Path
from typing import Any

from aiohttp import WSMsgType, web

from ...match.alongside import alongside
from ...viewer.serving import sending
from .page_relay import Order, Relay
from .questions import Answers, Question

WEB = Path(__file__).with_name("web")
PAGE = sending(WEB / "play.html")
HEARTBEAT_SECONDS = 10
_LARGEST_MESSAGE = 2**20  # bytes
_REPLACED = 4000  # a close code, after which the page does not come back


class Tab:
    def __init__(
        self, on_change: Callable[[], None] = lambda: None, pseudonym: str | None = None
    ) -> None:
        self.pseudonym = pseudonym  # with one, even an empty one, the page offers to withdraw
        self._on_change = on_change  # of whether it is taken
        self._socket: web.WebSocketResponse | None = None
        self._screen: dict[str, Any] = {"title": "Please wait"}
        self._relay: Relay | None = None
        self._form: tuple[Sequence[Question], asyncio.Future[Answers]] | None = None
        self._outdated, self._delivered = asyncio.Event(), asyncio.Event()

    @property
    def is_taken(self) -> bool:
        return self._socket is not None

    @property
    def message(self) -> dict[str, Any]:
        """Tells a page what to show."""
        return {"screen": self._screen, "pseudonym": self.pseudonym}

    def tell(self, title: str, text: str = "") -> None:
        self._show({"title": title, "text": text})

    async def dismiss(self, title: str, text: str = "", rows: Sequence[Sequence[str]] = ()) -> None:
        """Shows the last notice, and gives a page a moment to get it."""
        self._show({"title": title, "text": text, "rows": rows, "last": True})
        with suppress(TimeoutError):
            await asyncio.wait_for(self._delivered.wait(), 2 * self.is_taken)

    async def ask(
        self,
        name: str,
        title: str,
        text: str,
        button: str,
        questions: Sequence[Question] = (),
        with_controls: bool = False,
    ) -> Answers:
        """A page sends its answers again until it is shown something of another name."""
        asked = [question.model_dump() for question in questions]
        for question in asked:  # as pairs, since a browser would sort keys that are numbers
            question["choices"] = list(question["choices"].items())
        form = {"form": name, "button": button, "asks": asked, "controls": with_controls}
        self._show({"title": title, "text": text, **form})
        self._form = (questions, asyncio.get_running_loop().create_future())
        return await self._form[1]

    async def play(self, relay: Relay) -> None:
        """Shows the game from its first frame, and returns after its last."""
        last_loop = 0

        def on_frame(loop: int) -> None:
            nonlocal last_loop
            if self._relay is not relay:
                game = secrets.token_hex(4)
                self._show({"game": game, "share": relay.share, "resign": relay.may_resign}, relay)
            elif not self.is_taken:
                relay.away += loop - last_loop
            last_loop = loop

        await relay.controls.run(on_frame)

    async def serve(self, request: web.Request) -> web.StreamResponse:
        """A new page takes the place of the one before, whose connection may be dead."""
        socket = web.WebSocketResponse(heartbeat=HEARTBEAT_SECONDS, max_msg_size=_LARGEST_MESSAGE)
        await socket.prepare(request)
        self._socket = socket
        self._show_again()
        try:
            async with alongside(self._update(socket)):
                self._on_change()
                async for message in socket:
                    if message.type == WSMsgType.TEXT and self._socket is socket:
                        with suppress(ValueError, LookupError, TypeError, RecursionError):
                            self._receive(message.json())  # our own page sends nothing malformed
        finally:
            if self._socket is socket:
                self._socket = None
                self._on_change()
        return socket

    def _receive(self, message: Any) -> None:
        if "order" in message:
            if self._relay:
                self._relay.obey(Order.model_validate(message["order"]))
        elif self._form and message["form"] == self._screen["form"]:
            (questions, answered), given = self._form, message["answers"]
            answers = {question.name: given[question.name] for question in questions}
            if all(q.accepts(answers[q.name]) for q in questions) and not answered.done():
                answered.set_result(answers)

    def _show(self, screen: dict[str, Any], relay: Relay | None = None) -> None:
        self._screen, self._relay, self._form = screen, relay, None
        self._show_again()

    def _show_again(self) -> None:
        self._outdated.set()
        self._outdated = asyncio.Event()
        self._delivered.clear()

    async def _update(self, socket: web.WebSocketResponse) -> None:
        with suppress(ConnectionError):
            while self._socket is socket:
                outdated, relay = self._outdated, self._relay
                await socket.send_json(self.message)
                if not outdated.is_set():
                    self._delivered.set()
                async with alongside(_send_frames(socket, relay)):
                    await outdated.wait()
            await socket.close(code=_REPLACED)


async def _send_frames(socket: web.WebSocketResponse, relay: Relay | None) -> None:
    if relay:
        with suppress(ConnectionError):
            async with aclosing(relay.frames()) as frames:
                async for frame in frames:
                    await socket.send_json({"frame": frame})
