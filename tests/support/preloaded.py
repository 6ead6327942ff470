"""Runs the command line in a fork of a process that has loaded all of warm_start.py.

Loading is most of the cost of a short game, and the tests play hundreds. Its children are forked
too, so they are not below it in the tree of processes.
"""

import multiprocessing
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from unittest import mock

from sc2eis.batch.preloading import PRELOADS, start_servers
from sc2eis.match.processes import forking
from sc2eis.match.processes.process_settings import tune_process

IS_AVAILABLE = sys.platform == "linux"
if IS_AVAILABLE:
    from multiprocessing import forkserver

    tune_process()  # the servers inherit the variables that this sets


def context():
    """That of multiprocessing, whose processes have Prolog with no program in it."""
    if not IS_AVAILABLE:
        return multiprocessing.get_context("spawn")
    forkserver.set_forkserver_preload(["warm_start"])
    folders = filter(None, [str(Path(__file__).parent), os.environ.get("PYTHONPATH")])
    with mock.patch.dict(os.environ, PYTHONPATH=os.pathsep.join(folders)):
        forkserver.ensure_running()  # before Python 3.13 it does not get our sys.path
    return multiprocessing.get_context("forkserver")


class Command:
    """As much of `subprocess.Popen` as the tests need, with text from two pipes."""

    def __init__(self, arguments, cwd, variables):
        forks, self.args = context(), arguments
        start_servers(PRELOADS)
        readers, writers = zip(*(forks.Pipe(duplex=False) for _ in range(2)), strict=True)
        place = (cwd or Path.cwd(), variables, forking.servers)
        self._process = forks.Process(target=_main, args=(arguments, *place, writers))
        self._process.start()
        self.pid, self.kill = self._process.pid, self._process.kill
        self.stdout, self.stderr = (
            os.fdopen(os.dup(each.fileno()), encoding="utf-8") for each in readers
        )
        for end in (*readers, *writers):
            end.close()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.wait()
        self.stdout.close()
        self.stderr.close()

    @property
    def returncode(self):
        return self._process.exitcode

    def poll(self):
        return self.returncode

    def send_signal(self, number):
        if self.returncode is None:
            os.kill(self.pid, number)

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.returncode is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.returncode

    def communicate(self, timeout=None):
        threads = ThreadPoolExecutor()
        texts = [threads.submit(pipe.read) for pipe in (self.stdout, self.stderr)]
        threads.shutdown(wait=False)
        if wait(texts, timeout).not_done:
            raise subprocess.TimeoutExpired(self.args, timeout)
        self.wait(timeout)
        return tuple(text.result() for text in texts)


def _main(arguments, cwd, variables, servers, pipes):
    from sc2eis.cli.main import main

    forking.servers.update(servers)
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(variables)
    for number, pipe in enumerate(pipes, 1):
        os.dup2(pipe.fileno(), number)
        pipe.close()
    # The old ones take these for the server's files, in which they can seek.
    sys.stdout = os.fdopen(1, "w", encoding="utf-8", closefd=False)
    sys.stderr = os.fdopen(2, "w", 1, "utf-8", "backslashreplace", closefd=False)
    sys.argv[1:] = arguments
    main()
