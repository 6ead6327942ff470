"""A class is marked whatever its bots do, and whatever happens to the marking."""

import contextlib
import json
import os
import signal
import socket
import sqlite3
import subprocess
import sys
import time
import zipfile
from xml.etree import ElementTree

import psutil
import pytest
import unruly
from distributed import LocalCluster
from driving import SC2EIS, UNDER_WINE, WINDOWS, sc2eis, started
from marking import marks_of, rows_of

from sc2eis.batch import batch as batches
from sc2eis.batch.batch import Venue
from sc2eis.batch.output_folder import MARKS
from sc2eis.batch.store import Store
from sc2eis.classroom.grading import class_grading
from sc2eis.classroom.grading.assignment import load_assignment
from sc2eis.classroom.grading.class_grading import grade_class
from sc2eis.errors import UserError
from sc2eis.match.processes import forking

QUIZ = """
race = "terran"
objectives = [
    {name = "trains", eventually = "did(_, train(scv))", points = 3},
    {name = "=wins", eventually = "winner(true)", hint = "<b> & more"},
]
"""
BRIEF = "minutes = 0.05"
LONG = "minutes = 0.5"  # enough to catch a process at work
needs_dask = pytest.mark.skipif(
    UNDER_WINE, reason="Dask waits for a coarse clock, and Wine's is fine"
)


def set_class(folder, submissions, terms=BRIEF):
    unruly.write(folder, {"quiz.toml": terms + QUIZ, "class": submissions})
    return "grade", folder / "quiz.toml", folder / "class", "--out", folder / "marks"


def next_process(parents, role, *known):
    """Waits for a descendant in this role. A fork has the command line of its server."""
    while True:
        for process in (child for parent in parents for child in parent.children(recursive=True)):
            with contextlib.suppress(psutil.Error, OSError):  # Wine's, while a process starts
                command = process.cmdline()
                if "fork_server" in str(command) and command != process.parent().cmdline():
                    continue
                if process not in known and f':{role}"' in " ".join(command):
                    return process
        time.sleep(0.01)


def test_a_class_is_marked_and_a_rerun_plays_only_what_has_changed(tmp_path):
    cases = unruly.forty(tmp_path / "class")
    names = ("=1+1", "mac.zip", "names-other", "link.zip", "zerg", "bomb.zip", "empty")
    command = set_class(tmp_path, {name: cases[name][0] for name in names})
    before = {*tmp_path.rglob("*")}
    assert "5 games were played" in sc2eis(*command, cwd=tmp_path).stdout
    out = tmp_path / "marks"
    assert {*tmp_path.rglob("*")} - {out, *out.rglob("*")} == before
    assert marks_of(out) == {
        "'=1+1": ("3", "marked"),
        "mac": ("3", "marked"),
        "names-other": ("0", "does not load"),
        "link": ("0", "does not load"),
        "bomb": ("0", "does not load"),
        "zerg": ("0", "wrong race"),
        "empty": ("0", "no bot"),
    }
    row = rows_of(out)["'=1+1"]
    assert (row["trains"], row["'=wins"]) == ("3", "0")
    assert (out / row["feedback"] / "quiz-seed1.html").stat().st_size > 10_000
    assert "outside the bot's folder" in (out / "feedback/names-other/feedback.txt").read_text()

    unruly.write(tmp_path / "class/zerg", {"mas.toml": "nonsense"})
    (tmp_path / "class/mac.zip").rename(tmp_path / "class/mac-2.zip")
    (tmp_path / "class/empty").rmdir()
    (out / "feedback/empty/remarks.txt").write_text("mine")
    done = sc2eis(*command)
    assert "1 games were played" in done.stdout
    assert marks_of(out)["zerg"] == ("0", "does not load")
    assert marks_of(out)["mac"] == marks_of(out)["mac-2"] == ("3", "marked")
    assert not (out / "feedback/zerg/quiz-seed1.html").exists()
    assert (out / "feedback/empty/remarks.txt").read_text() == "mine"


def test_an_assignment_keeps_its_whole_name_and_needs_a_map_of_the_arena(tmp_path):
    unruly.write(
        tmp_path, {"week1.2/a.toml": BRIEF + QUIZ, "b.toml": f'map = "Empty"\n{BRIEF}{QUIZ}'}
    )
    assert load_assignment(str(tmp_path / "week1.2")).name == "week1.2"
    with pytest.raises(UserError, match=r"b.toml:1: error: .* has no map Empty"):
        load_assignment(str(tmp_path / "b.toml"))


def test_a_slow_bot_is_stopped_and_named(tmp_path):
    slow = unruly.managed("event :- repeat, fail.", 100)
    set_class(tmp_path, {"slow": slow}, "minutes = 9\nprocessor_seconds = 2")
    mark = json.loads(sc2eis("test", "class/slow", "quiz.toml", "--json", cwd=tmp_path).stdout)
    assert (mark["score"], mark["status"]) == (0, "too slow")


def test_neither_a_killed_host_nor_a_killed_run_costs_a_mark(tmp_path):
    command = set_class(tmp_path, {"a": unruly.GOOD, "b": unruly.worker("act([]).")}, LONG)
    with started(*SC2EIS, *command, "--jobs", 1) as run:
        rehearsal = next_process([grade := psutil.Process(run.pid)], "host")
        next_process([grade], "host", rehearsal).kill()
        assert "is played again" in run.stderr.readline()
        assert run.stderr.readline() == "1 of 2 games\n"
        children = [next_process([grade], "host"), *grade.children(recursive=True)]
        run.kill()
    assert "1 games were played" in sc2eis(*command).stdout
    assert marks_of(tmp_path / "marks") == {"a": ("3", "marked"), "b": ("0", "marked")}
    for child in children:
        with contextlib.suppress(psutil.NoSuchProcess):
            assert child.status() == psutil.STATUS_ZOMBIE


def test_a_host_that_crashes_twice_is_the_bot_s_doing(tmp_path):
    set_class(tmp_path, {"a": unruly.GOOD}, LONG)
    with started(*SC2EIS, "test", "class/a", "quiz.toml", "--junit", "r.xml", cwd=tmp_path) as run:
        hosts = []
        for _ in range(2):
            hosts.append(next_process([psutil.Process(run.pid)], "host", *hosts))
            hosts[-1].send_signal(signal.SIGTERM if WINDOWS else signal.SIGUSR1)
        assert "crashed its host" in run.communicate()[0]
    suite = ElementTree.parse(tmp_path / "r.xml").find("testsuite")
    assert (run.returncode, suite.get("tests"), suite.get("errors")) == (2, "2", "2")


def test_a_lasting_failure_leaves_a_blank_and_is_not_stored(tmp_path, monkeypatch):
    set_class(tmp_path, {"a": unruly.GOOD, "b": {}})
    # With no interpreter to start, every game fails.
    for name in ("executable", "_base_executable"):
        monkeypatch.setattr(sys, name, str(tmp_path / "gone"))
    monkeypatch.setattr(forking, "servers", {})
    monkeypatch.setattr(forking, "_processes", {})
    monkeypatch.setattr(class_grading, "rehearse", lambda *arguments: None)
    told, out = [], tmp_path / "marks"
    quiz = load_assignment(str(tmp_path / "quiz.toml"))
    grade_class(quiz, tmp_path / "class", [], out, Venue(tell=told.append))
    assert len(told) == batches.ATTEMPTS - 1
    assert marks_of(out) == {"a": ("", "not marked"), "b": ("0", "no bot")}
    with contextlib.closing(sqlite3.connect(out / "games.sqlite")) as database:
        assert database.execute("SELECT count(*) FROM games").fetchone() == (0,)


@needs_dask
@pytest.mark.slow
def test_a_cluster_gives_the_same_marks_though_a_worker_is_killed(tmp_path):
    command = set_class(tmp_path, {"a": unruly.GOOD, "b": unruly.worker("act([]).")}, LONG)
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address=None) as dask,
        started(*SC2EIS, *command, "--cluster", dask.scheduler_address) as run,
    ):
        workers = [psutil.Process(nanny.pid) for nanny in dask.workers.values()]
        rehearsal = next_process(workers, "run")
        next(p for p in next_process(workers, "run", rehearsal).parents() if p in workers).kill()
        assert run.wait(200) == 0
    assert marks_of(tmp_path / "marks") == {"a": ("3", "marked"), "b": ("0", "marked")}


def test_the_gradescope_zip_marks_with_its_own_code_and_keeps_hidden_seeds(tmp_path):
    printer = unruly.GOOD | {"base.pl": "act(train(scv)).\ninit :- map(M, _, _), print(M)."}
    printer["mas.toml"] += 'commandCenter = ["map"]\n'
    quiz = f'against = "bots/rival"\nminerals = 60\n{BRIEF}{QUIZ}'
    unruly.write(tmp_path, {"quiz.toml": quiz, "bots/rival": unruly.worker("act([]).")})
    unruly.write(tmp_path, {"submission": printer, "results": {}})
    build = ("grade", "quiz.toml", "--gradescope", "a.zip", "--hidden-seed", 987654)
    limit = "It needs a time limit of 10 minutes, with half a CPU.\n"
    assert sc2eis(*build, cwd=tmp_path).stdout.endswith(limit)
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        archive.extractall(tmp_path / "source")
        for script in ("setup.sh", "run_autograder"):
            assert archive.getinfo(script).external_attr >> 16 & 0o111
            assert archive.read(script).startswith(b"#!/usr/bin/env bash\n")
        assert archive.read("README.txt").decode() == limit
        assert "pyswip==" in archive.read("requirements.txt").decode()
    module = "sc2eis.classroom.grading.gradescope"
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "source")}
    subprocess.run([sys.executable, "-P", "-m", module, tmp_path], env=environment, check=True)
    text = (tmp_path / "results/results.json").read_text()
    results = json.loads(text)
    assert results["score"] == 3
    assert [(t["score"], t["max_score"], t["visibility"]) for t in results["tests"]] == [
        (1.5, 1.5, "visible"),
        (0, 0.5, "visible"),
        (1.5, 1.5, "after_published"),
        (0, 0.5, "after_published"),
    ]
    assert "Arena 1" in text
    assert "987654" not in text


def test_an_output_folder_is_never_another_s(tmp_path):
    unruly.write(tmp_path, {"thesis.txt": "mine"})
    with (
        pytest.raises(UserError, match="holds other files"),
        batches.open_batch(tmp_path, MARKS, Venue()),
    ):
        pass
    with (
        batches.open_batch(tmp_path / "out", MARKS, Venue()),
        pytest.raises(UserError, match="another run"),
    ):
        Store(tmp_path / "out/games.sqlite")


@needs_dask
def test_a_scheduler_that_does_not_answer_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(batches, "CONNECT_SECONDS", 0.5)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        venue = Venue(cluster=f"tcp://127.0.0.1:{deaf.getsockname()[1]}")
        with (
            pytest.raises(UserError, match="No Dask scheduler"),
            batches.open_batch(tmp_path, MARKS, venue),
        ):
            pass
