"""Holds bots to a game's budget, and tells a bot's own failures from all others.

It goes by processes alone, and never by what a host writes, which is the bot's to choose.

A budget is counted in inferences, which are the same on any computer, however busy. Each host stops
itself at that count. Real processor time only stops a bot whose work inferences do not show.
"""

import asyncio
import math
from collections.abc import AsyncIterator, Coroutine
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from dataclasses import replace

import psutil

from ..errors import OverBudget, UserError
from ..match.plan import Plan, Stage
from ..match.processes.child import Child
from .job import Forfeit

INFERENCES_PER_SECOND = 20_000_000  # as on a fast computer
SLOWEST = 3  # how many times its budget a bot may take in real processor time
START_UP = 2  # seconds more, for its host to start
MEGABYTES = 350  # for a bot's host
_FROM_OUTSIDE = (-1, -2, -9, -15)  # the statuses for hang-up, interrupt, kill and terminate
_PERIOD = 0.1


def default_budget(minutes: float) -> float:
    """In processor seconds. Several times what an ordinary bot needs."""
    return 15 + 15 * minutes


class Budget:
    """A companion, which must come last. It answers for the first `bots` sides."""

    def __init__(self, bots: int, seconds: float) -> None:
        self._bots, self._seconds = bots, seconds
        self.forfeit: Forfeit | None = None
        self.refusals: list[str] = []  # of the first bot's actions

    @property
    def inferences(self) -> int:
        return math.ceil(self._seconds * INFERENCES_PER_SECOND)

    def imposed_on(self, plan: Plan) -> Plan:
        budget = self.inferences
        rival = plan.rival and replace(plan.rival, budget=budget if self._bots > 1 else None)
        return replace(plan, own=replace(plan.own, budget=budget), rival=rival)

    @asynccontextmanager
    async def __call__(self, stage: Stage) -> AsyncIterator[None]:
        sides = enumerate(stage.children.hosts[: self._bots])
        hosts = {host: side for side, own in sides for host in own}
        async with self._answering_for(hosts, self._watch(stage, hosts)):
            yield
            # A host's last word also shows that it has kept its budget to the end.
            words = [await host.announcement(stage.plan.options.timeout) for host in hosts]
            self.refusals = words[0]["refusals"]

    def guarding(self, host: Child) -> AbstractAsyncContextManager[None]:
        """For a host that has no match."""
        return self._answering_for({host: 0}, self._watch_alone(host))

    @asynccontextmanager
    async def _answering_for(
        self, hosts: dict[Child, int], watch: Coroutine[None, None, None]
    ) -> AsyncIterator[None]:
        watching = asyncio.create_task(watch)
        try:
            yield
        except Exception:
            # Hosts that end because the match has failed have had no time to yet.
            self.forfeit = self.forfeit or self._own_end(hosts)
            raise
        finally:
            watching.cancel()

    async def _watch(self, stage: Stage, hosts: dict[Child, int]) -> None:
        """A bot also pays for what its connector does for it.

        An arena has a usual budget to itself, which it passes only under a flood of orders. If one
        bot plays, they are that one's.
        """
        arena = stage.children.arena if len(stage.sides) == 1 else None
        minutes = stage.plan.options.minutes
        with suppress(psutil.Error):  # a process has ended
            processes = [(side, psutil.Process(host.pid)) for host, side in hosts.items()]
            game = [psutil.Process(arena.pid)] if arena else []
            while True:
                await asyncio.sleep(_PERIOD)
                excess = max(0, sum(map(_seconds, game)) - default_budget(minutes))
                for side, process in processes:
                    if self._stops(process, side, stage.sides[side].seconds + excess):
                        return

    async def _watch_alone(self, host: Child) -> None:
        with suppress(psutil.Error):
            process = psutil.Process(host.pid)
            while not self._stops(process, 0, 0):
                await asyncio.sleep(_PERIOD)

    def _stops(self, process: psutil.Process, side: int, other_seconds: float) -> bool:
        if _seconds(process) + other_seconds > START_UP + SLOWEST * self._seconds:
            self.forfeit = self._too_slow(side)
        elif process.memory_info().rss > MEGABYTES * 2**20:
            self.forfeit = Forfeit("too much memory", f"it passed a game's {MEGABYTES} MB", side)
        if self.forfeit:
            process.kill()
        return bool(self.forfeit)

    def _too_slow(self, side: int) -> Forfeit:
        return Forfeit(
            "too slow", f"it passed a game's {self._seconds:g} s of processor time", side
        )

    def _own_end(self, hosts: dict[Child, int]) -> Forfeit | None:
        for host, side in hosts.items():
            if host.status == UserError.exit_status:
                return Forfeit("does not load", side=side)
            if host.status == OverBudget.exit_status:
                return self._too_slow(side)
            if host.status and host.status not in _FROM_OUTSIDE:
                return Forfeit("crashed its host", f"status {host.status}", side, is_certain=False)
        return None


def _seconds(process: psutil.Process) -> float:
    times = process.cpu_times()
    return times.user + times.system
