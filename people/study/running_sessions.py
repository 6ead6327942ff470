"""Who is in a study: runs each session, and ends those that someone stops or withdraws from."""

import asyncio
import random
import traceback
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from .data.erasure import erasing
from .data.store import Row, Store
from .design import PARTICIPANT, PLAYER, Design, Who
from .rounds import Materials
from .session import Session


class Enrolment:
    def __init__(self, materials: Materials, store: Store) -> None:
        self._materials, self._store = materials, store
        self.sessions: dict[str, Session] = {}  # by pseudonym
        self.links: dict[str, tuple[Session, Who]] = {}
        self._tasks: dict[Session, asyncio.Task[None]] = {}
        self._changing = asyncio.Lock()

    async def run(self) -> None:
        """Takes up the sessions that the file holds, and goes on until it is cancelled."""
        try:
            for row in self._store.sessions():
                self._open(row)
            await asyncio.Future()
        finally:
            async with self._changing:
                for session in list(self._tasks):
                    await self._halt(session)

    def enrol(self, design: Design) -> Session:
        """Raises UserError for what does not go together."""
        materials, store = self._materials, self._store
        for bot in [design.bot] if design.bot else materials.bots:
            materials.plan(design.terms, bot)
        so_far = store.allotted(design.terms)
        allotted = design.allot([*materials.bots], so_far, random.SystemRandom())
        return self._open(store.enrol(design.terms, allotted, store.survey()))

    async def stop(self, session: Session, who: Who) -> None:
        """Keeps the data, and goes on to the debrief."""
        async with self._halted(session):
            self._store.stop(session.name, who)

    async def erase(self, session: Session, who: Who) -> None:
        """All of a session, for its participant or the experimenter. The debrief is still owed."""
        async with self._halted(session):
            if session.name not in self.sessions:
                return  # a second request, which waited for the first
            text, table = session.debrief()
            async with erasing(self._store, session.name, PARTICIPANT, self._materials.show):
                self._store.erase(session.name, who)
                del self.sessions[session.name]
            title = "You have withdrawn" if who == PARTICIPANT else "This session has ended"
            text = f"Your data has been erased.\n\n{text}".strip()
            await self._end_link(session, PARTICIPANT, title, text, table)
            await self._end_link(
                session, PLAYER, "This session has ended", "Its data has been erased."
            )

    async def withdraw(self, session: Session, who: Who) -> None:
        """The second player takes only the rounds that they played with them."""
        if who == PARTICIPANT:
            return await self.erase(session, who)
        async with self._halted(session):
            if PLAYER in session.links:
                async with erasing(self._store, session.name, PLAYER, self._materials.show):
                    self._store.erase_player(session.name)
                await self._end_link(
                    session, PLAYER, "You have withdrawn", "Your data has been erased."
                )

    async def _end_link(
        self, session: Session, who: Who, title: str, text: str, table: Sequence[list[str]] = ()
    ) -> None:
        if link := session.links.pop(who, None):
            del self.links[link]
            session.tabs[who].pseudonym = None
            await session.tabs[who].dismiss(title, text, table)

    def _open(self, row: Row) -> Session:
        session = self.sessions[row["participant"]] = Session(row, self._materials, self._store)
        self.links |= {link: (session, who) for who, link in session.links.items()}
        self._start(session)
        return session

    def _start(self, session: Session) -> None:
        self._tasks[session] = asyncio.create_task(self._attend(session))

    async def _attend(self, session: Session) -> None:
        """One session's failure, as on a full disk, must not pass unseen or end the others."""
        try:
            await session.run()
        except Exception:
            session.problem = "This session has stopped, and the terminal says why."
            self._materials.show(traceback.format_exc())
            for who in session.links:
                session.tabs[who].tell(
                    "This session cannot go on just now",
                    "Something has gone wrong on the researcher's computer. Please tell them.",
                )

    async def _halt(self, session: Session) -> None:
        if task := self._tasks.pop(session, None):
            task.cancel()
            await asyncio.wait([task])

    @asynccontextmanager
    async def _halted(self, session: Session) -> AsyncIterator[None]:
        """No round writes while its data is changed. Afterwards the session follows that data."""
        async with self._changing:
            await self._halt(session)
            try:
                yield
            finally:
                if session.name in self.sessions:
                    self._start(session)
