"""The parent's side of a child process."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any, NoReturn

from ...connector.pausable_timeout import timeout
from ...errors import Fault, UserError
from .forking import Fork, fork
from .process_settings import DEAF_TO_CTRL_C, LONGEST_LINE, child_variables, python_command

STOP_SECONDS = 3  # for a child to end by itself before it is killed


class Child:
    def __init__(
        self, title: str, process: asyncio.subprocess.Process | Fork, relay: asyncio.Task
    ) -> None:
        self._title, self._process, self._relay = title, process, relay
        self._reading = asyncio.Lock()  # announcements go to those who wait for one, in turn

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def status(self) -> int | None:
        """None while it runs."""
        return self._process.returncode

    async def end(self, seconds: float) -> None:
        """Gives it time to finish its work and exit."""
        with suppress(TimeoutError):
            async with timeout(seconds):
                await self._process.wait()

    def tell(self, *orders: object) -> None:
        """With no orders, this is the sign of life that a Heartbeat expects."""
        stdin = self._process.stdin
        if stdin and not stdin.is_closing() and self._process.returncode is None:
            stdin.write((json.dumps(orders) if orders else "").encode() + b"\n")

    async def announcement(self, seconds: float | None) -> Any:
        assert self._process.stdout
        async with self._reading, _starting(self._title, seconds):
            line = await self._process.stdout.readline()
        return json.loads(line) if line else await self.failure()

    async def ask(self, seconds: float, *order: object) -> Any:
        """For a child that announces an `answer` to each order, as the arena does."""
        self.tell(*order)
        return (await self.announcement(seconds))["answer"]

    async def failure(self) -> NoReturn:
        """Waits for the child to fail, and raises that. A clean end is not a failure."""
        status = await self._process.wait()
        await asyncio.wait([self._relay], timeout=1)
        if status == UserError.exit_status:
            raise UserError
        if status:
            how = f"was killed by signal {-status}" if status < 0 else f"ended with status {status}"
            raise Fault(f"{self._title} {how}.")
        await asyncio.Future()
        raise AssertionError


@asynccontextmanager
async def child(
    title: str,
    role: str,
    show: Callable[[str], None],
    seconds: float,
    *,
    shares_servers: bool = False,
    **arguments: Any,
) -> AsyncIterator[Child]:
    """Runs `role`, a `module:function` that takes a Heartbeat and the arguments.

    What it writes to stderr is passed on to `show`. With `shares_servers` it can use our fork
    servers, which a host must not: their forks are not confined.
    """
    order, pipe = json.dumps([role, seconds, arguments]), asyncio.subprocess.PIPE
    async with _starting(title, seconds):
        forked = await fork(role, order, shares_servers)
    process = forked or await asyncio.create_subprocess_exec(
        *python_command("child_main", order),
        stdin=pipe,
        stdout=pipe,
        stderr=pipe,
        env=child_variables(),
        limit=LONGEST_LINE,
        creationflags=DEAF_TO_CTRL_C,
    )
    assert process.stdin
    assert process.stderr

    async def relay(stderr: asyncio.StreamReader) -> None:
        async for line in stderr:
            show(line.decode(errors="replace").rstrip("\r\n"))

    async def beat() -> None:
        while True:
            await asyncio.sleep(1)  # first, so that a Heartbeat allows for our start-up
            running.tell()

    relaying = asyncio.create_task(relay(process.stderr))
    running = Child(title, process, relaying)
    beating = asyncio.create_task(beat())
    try:
        yield running
    finally:
        beating.cancel()
        process.stdin.close()
        try:
            await asyncio.wait(
                [relaying, asyncio.create_task(process.wait())], timeout=STOP_SECONDS
            )
        finally:
            if process.returncode is None:
                with suppress(ProcessLookupError):
                    process.kill()
            await process.wait()
            if forked:
                forked.close()


@asynccontextmanager
async def _starting(title: str, seconds: float | None) -> AsyncIterator[None]:
    try:
        async with timeout(seconds):
            yield
    except TimeoutError:
        raise Fault(f"{title} did not start within {seconds:g} seconds.") from None
