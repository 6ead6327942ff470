"""An output folder never loses what it holds."""

import contextlib
import json
import multiprocessing
import os
import random
import re
import shutil
import sqlite3
import sys
import tarfile
from pathlib import Path

import marking
import pytest
from marking import IDLER, QUIZ, TRAINER, files_of, marks_of, rows_of, run
from unruly import write

GRADE = ("grade", "quiz.toml")
BRIEFLY = ("--minutes", 0.02)
LEAGUE = ("--league", "--games", 2, *BRIEFLY)
COMMANDS = {
    "marks": [(*GRADE, "class"), (*GRADE, "late")],
    "other marks": [("grade", "exam", "class")],
    "tests": [("test", "class/a", "quiz.toml"), ("test", "class/b", "exam")],
    "round robin": [
        ("tournament", "class", *BRIEFLY),
        ("tournament", "class/a", "late/c", *BRIEFLY),
    ],
    "league": [("tournament", "class/a", each, *LEAGUE) for each in ("class/b", "late/c")],
}
posix = pytest.mark.skipif(os.name == "nt", reason="Windows has no limit on a file's size")


@pytest.fixture
def course(here):
    write(here, {"class": {"a": TRAINER, "b": IDLER}, "late/c": IDLER, "exam/quiz.toml": QUIZ})
    return here


def run_badly(games, *arguments, **trouble):
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([*(m for m in sys.modules if m.startswith("sc2eis."))])
    process = context.Process(
        target=marking.run_badly, args=(Path.cwd(), games, arguments), kwargs=trouble
    )
    process.start()
    process.join()
    return process.exitcode


def test_late_work_adds_to_the_class_and_gets_its_hidden_seeds(course):
    run(*GRADE, "class", "--hidden-seed", 77)
    rows, feedback = rows_of("marks-quiz"), files_of("marks-quiz/feedback")
    assert run(*GRADE, "late").stdout.startswith("3 submissions: 3 marked. 0 games")
    assert rows_of("marks-quiz") == rows | {
        "c": rows["b"] | {"student": "c", "feedback": "feedback/c"}
    }
    assert files_of("marks-quiz/feedback").items() > feedback.items()
    assert "hidden seed 1" in (course / "marks-quiz/feedback/c/feedback.txt").read_text()


def test_a_reworded_assignment_marks_the_whole_folder_anew_and_replays_nothing(course):
    run(*GRADE, "class")
    shutil.rmtree("class")
    reworded = QUIZ.replace("<b> & more", "Attack.").replace("3}", "5}").replace("=wins", "wins")
    write(course / "moved/quiz.toml", f'title = "Week 1"  # new\n{reworded}')
    assert " 0 games were played" in run("grade", "moved/quiz.toml", "late").stdout
    assert {
        name: (r["score"], r["out_of"], r["wins"]) for name, r in rows_of("marks-quiz").items()
    } == {
        "a": ("5", "6", "0"),
        "b": ("0", "6", "0"),
        "c": ("0", "6", "0"),
    }
    assert "Hint: Attack." in (course / "marks-quiz/feedback/a/feedback.txt").read_text()


def test_what_the_lecturer_has_edited_is_kept(course):
    run(*GRADE, "class")
    write(course / "marks-quiz", {"grades.csv": "mine", "feedback/a/feedback.txt": "Well done."})
    assert "kept as" in run(*GRADE, "late").stderr
    files = files_of("marks-quiz")
    assert {name: data for name, data in files.items() if "earlier" in name} == {
        "grades-earlier-1.csv": b"mine",
        "feedback/a/feedback-earlier-1.txt": b"Well done.",
    }
    assert marks_of("marks-quiz").keys() == {"a", "b", "c"}


@pytest.mark.parametrize("first", COMMANDS)
def test_a_folder_refuses_every_other_purpose_and_stays_as_it_is(course, first):
    assert run(*COMMANDS[first][0], "--out", "out").status in (0, 1)
    before = files_of("out")
    for other in COMMANDS.keys() - {first}:
        done = run(*COMMANDS[other][0], "--out", "out")
        assert (done.status, "out holds " in done.stderr) == (2, True), other
    assert files_of("out") == before


def test_a_test_replaces_only_the_games_of_the_same_bot_s_draft(course):
    run("test", "class/a", "quiz.toml")
    run("test", "class/b", "exam")
    before = stored("sc2eis-test")
    assert len(before["games"]) == 2
    write(course / "class/a", IDLER)
    run("test", "class/a", "quiz.toml")
    assert len(stored("sc2eis-test")["games"]) == 1  # which is now that of both bots
    write(course / "class/a", TRAINER)
    run("test", "class/a", "quiz.toml")
    assert stored("sc2eis-test")["games"] == before["games"]


@posix
def test_a_full_disk_is_an_error_and_the_replays_stay(course, games):
    run(*GRADE, "class", "--out", "out")
    before = files_of("out/feedback"), rows_of("out")
    write(course / "class/b", TRAINER)
    room = len(before[0]["a/quiz-seed1.html"]) - 5000
    assert Path("out/games.sqlite").stat().st_size < room  # so only a replay is too large
    assert run_badly(games, *GRADE, "class", "--out", "out", largest_file=room) == 2
    assert (files_of("out/feedback"), rows_of("out")) == before


def stored(out):
    """All that a folder holds, each checked to be whole."""
    files = {n: data for n, data in files_of(out).items() if not n.startswith((".", "games."))}
    for name, data in files.items():
        assert data.rstrip().endswith(b"</html>") if name.endswith(".html") else data, name
    found = {"files": {*files}, "games": set(), "marks": set(), "results": set()}
    with contextlib.closing(sqlite3.connect(Path(out, "games.sqlite"))) as database:
        if database.execute("SELECT 1 FROM sqlite_master").fetchone():
            found["games"] = {*database.execute("SELECT * FROM games")}
    if "grades.csv" in files:
        found["marks"] = {*marks_of(out).items()}
    for name in (name for name in files if name.endswith(".json")):
        found["results"] |= {(g["key"], g["second"]) for g in json.loads(files[name])["games"]}
    return found


@posix
@pytest.mark.parametrize(("seed", "purpose"), [*enumerate(COMMANDS)])
@pytest.mark.slow
def test_nothing_is_lost_in_any_order_with_kills_and_a_full_disk(course, games, seed, purpose):
    chance, everything = random.Random(seed), [c for each in COMMANDS.values() for c in each]
    for command in COMMANDS[purpose]:
        run(*command, "--out", "undisturbed")
    run(*COMMANDS[purpose][0], "--out", "out")
    before, statuses = stored("out"), set()
    for _ in range(14):
        command = chance.choice(chance.choice([everything, *[COMMANDS[purpose]] * 2]))
        full = {"largest_file": chance.choice([100, 20_000, 60_000, 90_000])}
        trouble = chance.choice(
            [{}, full, *[{"kill_at": chance.randrange(2 ** chance.randint(1, 4))}] * 2]
        )
        statuses.add(status := run_badly(games, *command, "--out", "out", **trouble))
        after = stored("out")
        assert all(before[kind] <= after[kind] for kind in before), (command, trouble)
        assert status or command in COMMANDS[purpose]
        before = after
    assert {-9, 2} <= statuses
    for command in COMMANDS[purpose]:
        run(*command, "--out", "out")
    assert all(stored("undisturbed")[kind] <= stored("out")[kind] for kind in before)


@pytest.fixture
def version1(course):
    with tarfile.open(Path(__file__).with_name("version1.tar.xz")) as archive:
        archive.extractall(course, filter="data")
    return course


def test_a_marks_folder_of_version_1_opens_whole_and_carries_on(version1):
    files, rows, games = files_of("marks"), rows_of("marks"), stored("marks")["games"]
    assert "holds a class's marks for quiz" in run("grade", "exam", "late", "--out", "marks").stderr
    assert files_of("marks") == files

    assert run(*GRADE, "late", "--out", "marks").status == 0
    assert len(rows_of("marks")) == 5
    assert all(row.items() <= rows_of("marks")[name].items() for name, row in rows.items())
    assert files_of("marks")["grades-earlier-1.csv"] == files.pop("grades.csv")
    assert {n: files_of("marks")[n] for n in files if n != "games.sqlite"}.items() < files.items()
    assert games < stored("marks")["games"]

    write(version1 / "again", {"Student C_103_assignsubmission_file": IDLER, "=b": TRAINER})
    write(version1 / "marks/adjustments.toml", '[students."Student Á"]\nscore = 4')
    assert run(*GRADE, "again", "--out", "marks").status == 0
    scores = {name: row["score"] for name, row in rows_of("marks").items()}
    assert scores == {"'=b": "3", "c": "0", "Student Á": "4", "Student C": "0"}


def test_a_league_of_version_1_opens_whole_and_carries_on(version1):
    files, old = files_of("league"), json.loads(Path("league/site/results.json").read_text())
    assert "holds a league" in run("test", "class/a", "quiz.toml", "--out", "league").stderr
    assert files_of("league") == files

    done = run("tournament", "class/a", *LEAGUE, "--out", "league")
    assert "6 games are kept and not rated: another version of sc2eis" in done.stdout
    new, now = json.loads(Path("league/site/results.json").read_text()), files_of("league")
    assert all(a.items() <= b.items() for a, b in zip(old["games"], new["games"][:6], strict=True))
    assert [(bot["name"], bot["wins"]) for bot in new["standings"]] == [("v002", 2), ("v001", 0)]
    assert now["site/results-earlier-1.json"] == files.pop("site/results.json")
    assert now["site/index-earlier-1.html"] == files.pop("site/index.html")
    assert all(now[name] == data for name, data in files.items() if name != "games.sqlite")
    replays = set(re.findall(r'href="(replays/.*?)"', now["site/index.html"].decode()))
    assert len(replays) == len(new["games"])
    assert all(f"site/{name}" in now for name in replays)
