"""A process that loads what one role needs, and then forks a child in that role on each request.

It has no thread, and sees nothing of any game: a request is only the child's sockets. It ends once
nobody holds the other end of its stdin, where the requests come.
"""

import gc
import json
import os
import select
import signal
import socket
import sys
import traceback
from contextlib import suppress
from pkgutil import resolve_name
from typing import NoReturn

from . import child_main, forking

_MOST_DESCRIPTORS = 32


def serve(preload: str) -> None:
    with suppress(Exception):  # each fork will meet the same trouble, and tell its parent
        resolve_name(preload)()
    gc.freeze()  # or a fork's collector would touch, and so copy, every page
    requests, (signals, wakeup) = socket.socket(fileno=os.dup(0)), os.pipe2(os.O_NONBLOCK)
    signal.signal(signal.SIGCHLD, lambda number, frame: None)
    signal.set_wakeup_fd(wakeup)
    parents: dict[int, int] = {}  # by a fork's pid: where its status is awaited
    while True:
        if signals in select.select([requests, signals], [], [])[0]:
            os.read(signals, 4096)
            while parents and (ended := os.waitpid(-1, os.WNOHANG))[0]:
                _tell(parent := parents.pop(ended[0]), os.waitstatus_to_exitcode(ended[1]))
                os.close(parent)
            continue
        request, descriptors, *_ = socket.recv_fds(requests, 1, _MOST_DESCRIPTORS)
        if not request:
            return
        if not (pid := os.fork()):
            signal.set_wakeup_fd(-1)
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            _close(requests.detach(), signals, wakeup, *parents.values())
            _be_child(descriptors)
        parents[pid] = descriptors.pop(3)
        _tell(parents[pid], pid)
        _close(*descriptors)


def _be_child(descriptors: list[int]) -> NoReturn:
    status = 0
    try:
        for standard in range(3):
            os.dup2(descriptors[standard], standard)
        with os.fdopen(descriptors[3], "rb") as parent:
            order, folder, roles = json.loads(parent.readline())
        _close(*descriptors[:3])
        os.chdir(folder)
        for role, server in zip(roles, descriptors[4:], strict=True):
            forking.servers[role] = socket.socket(fileno=server)
        child_main.run(order)
    except SystemExit as end:
        status = end.code if isinstance(end.code, int) else 1
    except BaseException:
        status = 1
        traceback.print_exc()
    finally:
        os._exit(status)  # tidying up would take as long as a short game


def _tell(parent: int, number: int) -> None:
    with suppress(ConnectionError):
        os.write(parent, b"%d\n" % number)


def _close(*descriptors: int) -> None:
    for descriptor in descriptors:
        os.close(descriptor)


if __name__ == "__main__":
    child_main.prepare()
    _, preload = json.loads(sys.argv[1])  # the role is there for whoever lists the processes
    serve(preload)
