"""Runs the course's commands in this process, and plays each game only once in a test run."""

import contextlib
import csv
import io
import os
import pickle
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest

import sc2eis.classroom.grading.class_grading
import sc2eis.competition.formats
import sc2eis.viewer.export  # noqa: F401 (so that a forked run need not import these)
from sc2eis.batch import batch, remote
from sc2eis.cli.main import app

# As in version1.tar.xz, which the first release made with this assignment and these bots.
QUIZ = """minutes = 0.02
race = "terran"
objectives = [
    {name = "trains", eventually = "did(_, train(scv))", points = 3},
    {name = "=wins", eventually = "winner(true)", hint = "<b> & more"},
]
"""


def bot(program):
    return {
        "mas.toml": 'race = "terran"\n[agents]\ncommandCenter = "base.pl"\n',
        "base.pl": program,
    }


TRAINER, IDLER, QUITTER = (bot(f"act({each}).\n") for each in ("train(scv)", "[]", "forfeit"))
_PLAY = remote.play


def remembering(folder):
    """In place of `remote.play`."""

    async def play(job, scratch):
        if not (path := folder / job.key).exists():
            path.write_bytes(pickle.dumps(await _PLAY(job, scratch)))
        return pickle.loads(path.read_bytes())

    return play


def run(*arguments):
    streams, status = [io.StringIO() for _ in range(2)], 0
    with contextlib.redirect_stdout(streams[0]), contextlib.redirect_stderr(streams[1]):
        try:
            # Playwright may have left an event loop running in this thread.
            with ThreadPoolExecutor(1) as pool:
                pool.submit(app, [*map(str, arguments)]).result()
        except SystemExit as end:
            status = end.code
    stdout, stderr = (stream.getvalue() for stream in streams)
    return SimpleNamespace(status=status, stdout=stdout, stderr=stderr)


def run_badly(cwd, games, arguments, kill_at=None, largest_file=None):
    """The whole life of a process, which is killed at its nth write, or has a disk that is full."""
    import resource

    os.chdir(cwd)
    remote.play, batch.ATTEMPTS, writes = remembering(games), 1, iter(range(10**6))

    def audit(event, details):
        is_write = event in ("os.rename", "os.remove") or (event == "open" and details[1] == "w")
        if is_write and not str(details[0]).startswith(str(games)) and next(writes) == kill_at:
            os.kill(os.getpid(), signal.SIGKILL)

    sys.addaudithook(audit)
    if largest_file:
        resource.setrlimit(resource.RLIMIT_FSIZE, (largest_file, largest_file))
    sys.exit(run(*arguments).status)


def table_of(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return [*csv.DictReader(file)]


def rows_of(out):
    return {row["student"]: row for row in table_of(Path(out, "grades.csv"))}


def marks_of(out):
    return {name: (row["score"], row["status"]) for name, row in rows_of(out).items()}


def files_of(folder):
    paths = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


@pytest.fixture(scope="session")
def games(tmp_path_factory):
    return tmp_path_factory.mktemp("games")


@pytest.fixture
def here(tmp_path, games, monkeypatch):
    """The current folder, with quiz.toml. A game that another test has played is not played."""
    monkeypatch.setattr(remote, "play", remembering(games))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "quiz.toml").write_text(QUIZ)
    return tmp_path
