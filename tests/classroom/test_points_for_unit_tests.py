"""An assignment that gives points for the lecturer's unit tests."""

import asyncio
import json
import zipfile

from marking import IDLER, QUIZ, TRAINER, bot, rows_of, run
from unruly import write

from sc2eis.batch import unit_test_job
from sc2eis.classroom.grading.gradescope import run_autograder

POINTS = '[[tests]]\nname = "Base"\nfile = "open.plt"\nhidden = "more/secret.plt"\npoints = 4\n'
TESTS = {
    "unit-tests.toml": POINTS + 'hint = "Train."\n',
    "open.plt": """test(trains) :- agent(commandCenter), cycle, does(train(scv)).
        test(stays) :- agent(commandCenter), cycle, \\+ does(lift).""",
    "more": {
        "secret.plt": """test(listens) :-
            agent(commandCenter), given([received(2, password)]), cycle, does(train(scv))."""
    },
}
SNOOP = bot("event :- received(_, Message), print(Message).\n")
COLUMN = "Unit tests: Base"


def test_a_class_gets_points_beside_its_games_and_hidden_tests_stay_hidden(here):
    cheat = IDLER | {"open.plt": "test(trains).\n"}
    students = {"good": TRAINER, "snoop": SNOOP, "cheat": cheat, "broken": bot("act(")}
    write(here, {"lab": TESTS | {"quiz.toml": QUIZ}, "class": students})
    assert run("grade", "lab", "class", "--out", "marks").status == 0
    rows = rows_of("marks")
    assert {name: (row["score"], row[COLUMN], row["out_of"]) for name, row in rows.items()} == {
        "good": ("7", "4", "8"),
        "snoop": ("1", "1", "8"),
        "cheat": ("1", "1", "8"),
        "broken": ("0", "0", "8"),
    }
    assert rows["broken"]["status"] == "does not load"
    feedback = (here / "marks/feedback/snoop/feedback.txt").read_text()
    for words in ("open.plt:1: error: test trains", "Hint: Train.", "hidden: 0 of 1", "listens"):
        assert words in feedback
    assert "password" not in feedback

    write(here / "lab", {"unit-tests.toml": POINTS.replace("4", "8")})
    assert run("grade", "lab", "--out", "marks").status == 0
    assert rows_of("marks")["good"]["score"] == "11"


def test_a_student_needs_no_hidden_file_and_a_lecturer_does(here):
    write(here, {"lab": {name: TESTS[name] for name in ("unit-tests.toml", "open.plt")}})
    assert run("new", "mine", "--assignment", "lab").status == 0
    assert (here / "mine/open.plt").read_text() == TESTS["open.plt"]
    write(here, {"class": {"good": TRAINER}})
    done = run("test", "class/good", "lab", "--json")
    mark = json.loads(done.stdout)
    assert (done.status, mark["score"], len(mark["unit_tests"][0]["tests"])) == (0, 4, 2)
    done = run("grade", "lab", "class")
    assert done.status == 2
    assert "unit-tests.toml:4: error: there is no file more" in done.stderr


def test_a_mistake_in_the_tests_is_no_student_s_zero(here):
    write(here, {"lab": TESTS | {"open.plt": "test(a) :- cycel."}, "class": {"good": TRAINER}})
    done = run("grade", "lab", "class", "--out", "marks")
    assert (done.status, "did you mean cycle/0?" in done.stderr) == (2, True)
    assert not (here / "marks/grades.csv").exists()


def test_check_and_gradescope_run_the_hidden_tests(here):
    write(here, {"lab": TESTS | {"starter": IDLER}, "submission": TRAINER, "results": {}})
    done = run("check", "lab", "--solution", "submission")
    assert done.status == 0, done.stderr
    assert done.stdout.splitlines()[1].split() == [*COLUMN.split(), "4", "0", "1", "4"]
    assert run("grade", "lab", "--gradescope", "a.zip").status == 0
    with zipfile.ZipFile("a.zip") as archive:
        archive.extractall("source", (name for name in archive.namelist() if "sc2eis/" not in name))
    run_autograder(here)
    tests = json.loads((here / "results/results.json").read_text())["tests"]
    assert [(each["score"], each["visibility"]) for each in tests] == [
        (1, "visible"),
        (1, "visible"),
        (2, "after_published"),
    ]


def test_a_bot_that_passes_its_budget_forfeits(here, monkeypatch):
    monkeypatch.setattr(unit_test_job, "default_budget", lambda minutes: 0.05)
    busy = bot("event :- gameTime(_), forall(between(1, 20000, _), true).\n")
    write(here, {"busy": busy, "long.plt": "test(a) :- agent(commandCenter), wait(60)."})
    report = asyncio.run(unit_test_job.report(here / "busy", here / "long.plt"))
    assert (report.forfeit.reason, report.verdicts) == ("too slow", ())
