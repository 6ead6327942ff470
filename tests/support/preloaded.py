"""Runs the command line in a fork of a process that has done its imports.

They are half the cost of a short game, and the tests play hundreds. Its children are forked too.
"""

import multiprocessing
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from sc2eis.batch.preloading import PRELOADS, start_servers
from sc2eis.match.processes import forking
from sc2eis.match.processes.process_settings import tune_process

IS_AVAILABLE = sys.platform == "linux"
if IS_AVAILABLE:
    tune_process()  # the server inherits the variables that this sets
    _forks = multiprocessing.get_context("forkserver")
    _forks.set_forkserver_preload(["sc2eis.cli.main", "sc2eis.match.match", "scipy.spatial"])


def run(arguments, cwd=None, timeout=None):
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, name) for name in ("stdout", "stderr")]
        start_servers(PRELOADS)
        place = (cwd or Path.cwd(), dict(os.environ), forking.servers)
        (process := _forks.Process(target=_main, args=(arguments, *place, files))).start()
        try:
            process.join(timeout)
            if process.exitcode is None:
                raise subprocess.TimeoutExpired(arguments, timeout)
        finally:
            process.kill()
        output, errors = (file.read_text(encoding="utf-8") for file in files)
    return subprocess.CompletedProcess(arguments, process.exitcode, output, errors)


def _main(arguments, cwd, variables, servers, files):
    from sc2eis.cli.main import main

    forking.servers.update(servers)
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(variables)
    for number, file in enumerate(files, 1):
        os.dup2(os.open(file, os.O_WRONLY | os.O_CREAT | os.O_APPEND), number)
    sys.argv[1:] = arguments
    main()
