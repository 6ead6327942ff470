"""Starts a child as a fork of a process that has done its imports: the parent's side.

multiprocessing's fork server will not do: a process can have only one, and its forks cannot use it.
"""

import asyncio
import atexit
import json
import os
import selectors
import signal
import socket
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from .process_settings import LONGEST_LINE, child_variables, python_command

Stream = tuple[asyncio.StreamReader, asyncio.StreamWriter]

servers: dict[str, socket.socket] = {}  # by role: this process's own, or those of its parent
_processes: dict[str, subprocess.Popen[bytes]] = {}
_starting = threading.Lock()  # a Dask worker plays on several threads


def start_server(role: str, preload: str) -> None:
    """It calls `preload`, a `module:function`, and lasts as long as this process.

    Windows has no fork, and macOS's own libraries do not survive one.
    """
    with _starting:
        if sys.platform != "linux" or (role in servers and _is_running(servers[role])):
            return
        if role in _processes:
            _stop_server(role)
        ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        # Ctrl-C must not reach it before it has come to ignore that.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            with theirs:
                _processes[role] = subprocess.Popen(
                    python_command("fork_server", json.dumps([role, preload])),
                    stdin=theirs.fileno(),
                    stdout=subprocess.DEVNULL,
                    env=child_variables(),
                )
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        servers[role] = ours


def _is_running(server: socket.socket) -> bool:
    """A server never writes here, so all that there can be to read is the end."""
    with selectors.DefaultSelector() as selector:
        selector.register(server, selectors.EVENT_READ)
        return not selector.select(0)


def _stop_server(role: str) -> None:
    servers.pop(role).close()
    (process := _processes.pop(role)).kill()
    process.wait()


@atexit.register
def _stop_servers() -> None:
    for role in list(_processes):
        _stop_server(role)


class Fork:
    """As much of `asyncio.subprocess.Process` as a Child needs."""

    def __init__(self, pid: int, streams: Sequence[Stream]) -> None:
        self.pid, self._streams = pid, streams
        (_, self.stdin), (self.stdout, _), (self.stderr, _), (news, _) = streams
        self.returncode: int | None = None
        self._ending = asyncio.create_task(self._await_status(news))

    async def wait(self) -> int:
        return await asyncio.shield(self._ending)

    def kill(self) -> None:
        os.kill(self.pid, signal.SIGKILL)

    async def _await_status(self, news: asyncio.StreamReader) -> int:
        status = await _number(news)
        if status is None:  # the server was killed, so nobody could tell how its fork ends
            with suppress(ProcessLookupError):
                self.kill()
        self.returncode = -signal.SIGKILL if status is None else status
        return self.returncode

    def close(self) -> None:
        _close(self._streams)


async def fork(role: str, order: str, shares_servers: bool) -> Fork | None:
    """`order` is for child_main. None if no server for that role answers."""
    if role not in servers:
        return None
    shared = dict(servers) if shares_servers else {}
    streams: list[Stream] = []  # stdin, stdout, stderr, and one for the order, pid and status
    with ExitStack() as on_failure, suppress(OSError):
        on_failure.callback(_close, streams)
        with ExitStack() as sent:
            descriptors = []
            for ours, theirs in (socket.socketpair() for _ in range(4)):
                descriptors.append(sent.enter_context(theirs).fileno())
                streams.append(await asyncio.open_connection(sock=ours, limit=LONGEST_LINE))
            descriptors += [server.fileno() for server in shared.values()]
            socket.send_fds(servers[role], [b"f"], descriptors)
        news, orders = streams[-1]
        orders.write(json.dumps([order, str(Path.cwd()), list(shared)]).encode() + b"\n")
        if pid := await _number(news):
            on_failure.pop_all()
            return Fork(pid, streams)
    return None


async def _number(news: asyncio.StreamReader) -> int | None:
    with suppress(ConnectionError, ValueError):
        return int(await news.readline())
    return None


def _close(streams: Sequence[Stream]) -> None:
    for _, writer in streams:
        writer.close()
