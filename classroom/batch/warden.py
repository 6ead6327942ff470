"""Holds bots to a game's budget, and tells a bot's own failures from all others.

It goes by processes alone, and never by what a host writes, which is the bot's to choose.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import psutil

from ...errors import UserError
from ...match.plan import Stage
from ...match.processes import Child
from .job import Forfeit

MEGABYTES = 450  # for a bot's host and the connector together
_FROM_OUTSIDE = (-1, -2, -9, -15)  # the statuses for hang-up, interrupt, kill and terminate
_PERIOD = 0.1


def default_budget(minutes: float) -> float:
    """In processor seconds. Several times what an ordinary bot needs."""
    return 15 + 15 * minutes


class Warden:
    """A companion, which must come last. It answers for the first `bots` sides."""

    def __init__(self, bots: int, seconds: float) -> None:
        self._bots, self._seconds = bots, seconds
        self.forfeit: Forfeit | None = None

    @asynccontextmanager
    async def __call__(self, stage: Stage) -> AsyncIterator[None]:
        hosts = [host for (host,) in stage.crew.hosts[: self._bots]]
        patrol = asyncio.create_task(self._patrol(hosts))
        try:
            yield
        except Exception:
            # Hosts that end because the match has failed have had no time to yet.
            self.forfeit = self.forfeit or _own_end(hosts)
            raise
        finally:
            patrol.cancel()

    async def _patrol(self, hosts: list[Child]) -> None:
        """What the connector uses counts too, because a bot's floods land there."""
        with suppress(psutil.Error):  # a host has ended
            processes = [_interpreter(host.pid) for host in hosts]
            connector, most_bytes = psutil.Process(), MEGABYTES * 2**20 * len(hosts)
            while True:
                await asyncio.sleep(_PERIOD)
                for measure, most, reason, limit in (
                    (_seconds, self._seconds, "too slow", f"{self._seconds:g} s of processor time"),
                    (_bytes, most_bytes, "too much memory", f"{most_bytes // 2**20} MB"),
                ):
                    used = [measure(process) for process in processes]
                    if max(used) + measure(connector) > most:
                        side = used.index(max(used))
                        self.forfeit = Forfeit(reason, f"it passed a game's {limit}", side)
                        return processes[side].kill()


def _interpreter(pid: int) -> psutil.Process:
    """On Windows, a virtual environment's python.exe only starts the real one."""
    process = psutil.Process(pid)
    return next(iter(process.children()), process) if psutil.WINDOWS else process


def _seconds(process: psutil.Process) -> float:
    times = process.cpu_times()
    return times.user + times.system


def _bytes(process: psutil.Process) -> float:
    return process.memory_info().rss


def _own_end(hosts: list[Child]) -> Forfeit | None:
    for side, host in enumerate(hosts):
        if host.status == UserError.exit_status:
            return Forfeit("does not load", side=side)
        if host.status and host.status not in _FROM_OUTSIDE:
            return Forfeit("crashed its host", f"status {host.status}", side, is_certain=False)
    return None
