"""A study's site: the experimenter's page, and a page for each link that it has given out."""

import asyncio
import sqlite3
from collections import ChainMap
from collections.abc import Awaitable
from pathlib import Path
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import ValidationError

from ...errors import UserError
from ...viewer.serving import new_token, sending, site
from ..play.tab import PAGE, WEB
from .data.export import FILES, parts_of
from .data.store import Store
from .design import EXPERIMENTER, Design, Who
from .rounds import Materials
from .running_sessions import Enrolment
from .session import Session

_EXPERIMENTER = Path(__file__).with_name("web")
_NO_SESSION = (
    "This link leads nowhere. If you have withdrawn, or the researcher has erased your session, "
    "that is as it should be. Otherwise check that you have the whole address, and the latest."
)


class Study:
    def __init__(self, materials: Materials, store: Store) -> None:
        self._materials, self._store = materials, store
        self.token = new_token()  # the experimenter's
        self.enrolment = Enrolment(materials, store)
        self._tokens = ChainMap[str, Any]({self.token: None}, self.enrolment.links)
        self.app = site(self._tokens, [WEB])
        self.app.middlewares.insert(0, self._explain_refusal)
        self.app.router.add_get("/{token}/", self._front_page)
        self.app.router.add_get("/{token}/socket", self._socket)
        self.app.router.add_post("/{token}/stop", self._stop_own)
        self.app.router.add_post("/{token}/withdraw", self._withdraw)
        routes = [
            *(
                ("GET", name, sending(_EXPERIMENTER / name))
                for name in ("experimenter.js", "experimenter.css")
            ),
            *(("GET", name, self._download) for name in FILES),
            ("GET", "offer", self._offer),
            ("GET", "sessions", self._list),
            ("GET", "erasures", self._erasures),
            ("POST", "sessions", self._enrol),
            ("POST", "sessions/{name}/stop", self._stop),
            ("DELETE", "sessions/{name}", self._erase),
        ]
        for method, path, handler in routes:
            self.app.router.add_route(method, f"/{{token}}/{path}", self._private(handler))

    @web.middleware
    async def _explain_refusal(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            return await handler(request)
        except web.HTTPForbidden as refusal:
            if request.path.split("/")[1] not in self._tokens:
                refusal.text = _NO_SESSION
            raise

    def _private(self, handler: Handler) -> Handler:
        async def handle(request: web.Request) -> web.StreamResponse:
            if request.match_info["token"] != self.token:
                raise web.HTTPNotFound
            return await handler(request)

        return handle

    def _holder(self, request: web.Request) -> tuple[Session, Who]:
        if holder := self.enrolment.links.get(request.match_info["token"]):
            return holder
        raise web.HTTPNotFound

    def _named(self, request: web.Request) -> Session:
        if session := self.enrolment.sessions.get(request.match_info["name"]):
            return session
        raise web.HTTPNotFound(text="That session has been erased.")

    async def _front_page(self, request: web.Request) -> web.StreamResponse:
        is_experimenter = request.match_info["token"] == self.token
        return await (sending(_EXPERIMENTER / "experimenter.html") if is_experimenter else PAGE)(
            request
        )

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        session, who = self._holder(request)
        return await session.tabs[who].serve(request)

    async def _stop_own(self, request: web.Request) -> web.Response:
        await self._carry_out(self.enrolment.stop(*self._holder(request)))
        return web.json_response({})

    async def _withdraw(self, request: web.Request) -> web.Response:
        """Answers with the last screen, since a page gives up its socket after the debrief."""
        session, who = self._holder(request)
        await self._carry_out(self.enrolment.withdraw(session, who))
        return web.json_response(session.tabs[who].message)

    async def _stop(self, request: web.Request) -> web.Response:
        await self._carry_out(self.enrolment.stop(self._named(request), EXPERIMENTER))
        return web.json_response({})

    async def _erase(self, request: web.Request) -> web.Response:
        await self._carry_out(self.enrolment.erase(self._named(request), EXPERIMENTER))
        return web.json_response({})

    async def _carry_out(self, change: Awaitable[None]) -> None:
        """To its end, even if the page that asked has been closed."""
        try:
            await asyncio.shield(change)
        except sqlite3.Error as error:
            self._materials.show(f"A session could not be stopped or erased: {error}.")
            raise web.HTTPInternalServerError(text=f"The study's file: {error}.") from None

    async def _offer(self, request: web.Request) -> web.Response:
        """What the form can choose from, and what it starts with."""
        scenarios = {name: each.minutes for name, each in self._materials.scenarios.items()}
        defaults = Design().model_dump()
        return web.json_response(
            {"bots": [*self._materials.bots], "scenarios": scenarios, **defaults}
        )

    async def _list(self, request: web.Request) -> web.Response:
        rounds: dict[str, list[dict[str, object]]] = {}
        for row in self._store.rounds():
            shown = {name: row[name] for name in row.keys() if name != "answers"}  # noqa: SIM118
            rounds.setdefault(row["participant"], []).append(shown)
        return web.json_response(
            [
                {
                    "name": name,
                    "links": session.links,
                    "present": {who: tab.is_taken for who, tab in session.tabs.items()},
                    "consent": {who: self._store.consent(name, who) for who in session.tabs},
                    "is_over": not session.next_round(),
                    "awaits_player": session.awaits_player,
                    "problem": session.problem,
                    "rounds": rounds[name],
                }
                for name, session in self.enrolment.sessions.items()
            ]
        )

    async def _erasures(self, request: web.Request) -> web.Response:
        return web.json_response([dict(row) for row in self._store.erasures()])

    async def _enrol(self, request: web.Request) -> web.Response:
        try:
            session = self.enrolment.enrol(Design.model_validate_json(await request.read()))
        except ValidationError as invalid:
            error = invalid.errors()[0]
            text = ": ".join([*map(str, error["loc"][-1:]), error["msg"]])
            raise web.HTTPBadRequest(text=text) from None
        except UserError as error:
            raise web.HTTPBadRequest(text=str(error)) from None
        return web.json_response({"name": session.name})

    async def _download(self, request: web.Request) -> web.StreamResponse:
        name = request.path.rpartition("/")[2]
        response = web.StreamResponse()
        response.content_type = "text/csv" if name.endswith(".csv") else "text/html"
        response.charset = "utf-8"
        response.headers["Content-Disposition"] = "attachment"
        await response.prepare(request)
        # In a thread, so that rounds go on meanwhile.
        parts = parts_of(name, self._store.path)
        while (part := await asyncio.to_thread(next, parts, None)) is not None:
            await response.write(part.encode())
        return response
