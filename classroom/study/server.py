"""A study's site: the experimenter's page, and a page for each link that it has given out."""

import asyncio
import random
import traceback
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import ValidationError

from ...errors import UserError
from ...viewer.serving import new_token, sending, site
from ..human.seat import PAGE, WEB, Seat
from .design import Design
from .export import FILES, parts_of
from .rounds import Materials
from .session import Session
from .store import Row, Store

_DESK = Path(__file__).with_name("web")


class Study:
    def __init__(self, materials: Materials, store: Store) -> None:
        self._materials, self._store = materials, store
        self.token = new_token()  # the experimenter's
        self._seats: dict[str, Seat | None] = {self.token: None}  # by link
        self._sessions: dict[str, tuple[Session, asyncio.Task[None]]] = {}
        self.app = site(self._seats, [WEB])
        self.app.router.add_get("/{token}/", self._front_page)
        self.app.router.add_get("/{token}/socket", self._socket)
        routes = [
            *(("GET", name, sending(_DESK / name)) for name in ("desk.js", "desk.css")),
            *(("GET", name, self._download) for name in FILES),
            ("GET", "offer", self._offer),
            ("GET", "sessions", self._list),
            ("POST", "sessions", self._enrol),
            ("DELETE", "sessions/{name}", self._erase),
        ]
        for method, path, handler in routes:
            self.app.router.add_route(method, f"/{{token}}/{path}", self._private(handler))

    async def run(self) -> None:
        """Takes up the sessions that the file holds, and goes on until it is cancelled."""
        try:
            for row in self._store.sessions():
                self._open(row)
            await asyncio.Future()
        finally:
            for name in list(self._sessions):
                await self._close(name)

    def _open(self, row: Row) -> None:
        session = Session(row, self._materials, self._store)
        self._seats[session.links["participant"]] = session.participant
        self._seats[session.links["player"]] = session.player
        self._sessions[session.name] = (session, asyncio.create_task(self._attend(session)))

    async def _attend(self, session: Session) -> None:
        """One session's failure, as on a full disk, must not pass unseen or end the others."""
        try:
            await session.run()
        except Exception:
            session.problem = "This session has stopped, and the terminal says why."
            self._materials.show(traceback.format_exc())

    async def _close(self, name: str) -> Session:
        session, task = self._sessions.pop(name)
        for link in session.links.values():
            del self._seats[link]
        task.cancel()
        await asyncio.wait([task])
        return session

    def _private(self, handler: Handler) -> Handler:
        async def handle(request: web.Request) -> web.StreamResponse:
            if request.match_info["token"] != self.token:
                raise web.HTTPNotFound
            return await handler(request)

        return handle

    async def _front_page(self, request: web.Request) -> web.StreamResponse:
        is_experimenter = request.match_info["token"] == self.token
        return await (sending(_DESK / "desk.html") if is_experimenter else PAGE)(request)

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        if seat := self._seats.get(request.match_info["token"]):
            return await seat.serve(request)
        raise web.HTTPNotFound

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
                    "present": {
                        "participant": session.participant.is_taken,
                        "player": session.player.is_taken,
                    },
                    "problem": session.problem,
                    "rounds": rounds[name],
                }
                for name, (session, _) in self._sessions.items()
            ]
        )

    async def _enrol(self, request: web.Request) -> web.Response:
        materials, store = self._materials, self._store
        try:
            design = Design.model_validate_json(await request.read())
            for bot in [design.bot] if design.bot else materials.bots:
                materials.plan(design.terms, bot)
        except ValidationError as invalid:
            error = invalid.errors()[0]
            text = ": ".join([*map(str, error["loc"][-1:]), error["msg"]])
            raise web.HTTPBadRequest(text=text) from None
        except UserError as error:
            raise web.HTTPBadRequest(text=str(error)) from None
        allotted = design.allot(
            [*materials.bots], store.allotted(design.terms), random.SystemRandom()
        )
        self._open(row := store.enrol(design.terms, allotted, materials.survey))
        return web.json_response({"name": row["participant"]})

    async def _erase(self, request: web.Request) -> web.Response:
        if (name := request.match_info["name"]) not in self._sessions:
            raise web.HTTPNotFound
        session = await asyncio.shield(self._forget(name))
        for seat in (session.participant, session.player):
            await seat.dismiss("This session has ended", "Its data has been erased.")
        return web.json_response({})

    async def _forget(self, name: str) -> Session:
        session = await self._close(name)
        self._store.erase(name)
        return session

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
