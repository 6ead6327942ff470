"""An error in a condition is the lecturer's, unless the bot has caused it, and `check` finds it."""

import json
from pathlib import Path

import pytest
import unruly
from driving import play
from marking import IDLER, QUIZ, TRAINER, files_of, marks_of, rows_of, run
from unruly import write

from sc2eis.classroom.grading.assignment import load_assignment
from sc2eis.classroom.grading.gradescope import time_limit
from sc2eis.match.scenario.verdicts import DOUBT, SPOILT

# It throws only for a bot that does well.
FAULTY = QUIZ.replace("winner(true)", "did(_, train(Type)), Type > 1")
CONDITIONS = {
    "unbound": ("_ > 1", DOUBT),
    "zero": ("kills(army, N), 1 / N > 2", DOUBT),
    "endless": ("repeat, fail", DOUBT),
    "endless beside messages": ("sent(_, _, none) ; repeat, fail", DOUBT),
    "endless after an action": ("did(_, stop), repeat, fail", DOUBT),
    "unbound after a message": ("sent(_, _, fine(N)), N > _", DOUBT),
    "misspelt after a message": ("sent(_, _, fine(N)), Most = limit, N > Most", DOUBT),
    "too long to show": ("numlist(1, 4000, L), L = []", "Not by 0"),
    "beside a flood": ("doing(_, attack)", "Not by 0"),
    "junk": ("sent(_, _, junk(N)), N > 1", SPOILT),
    "junk in the scenario's words": ("posts(junk, N), N > 1", SPOILT),
    "junk that reads like an error": ("sent(_, _, mimic(N)), N > 1", SPOILT),
    "overflow": ("sent(_, _, huge(N)), number(N), N * 1.0e300 < 0", SPOILT),
    "bomb": ("sent(_, _, bomb(N)), N < 0", SPOILT),
    "flood of messages": ("sent(_, _, many(_)), sent(_, _, many(N)), N < 0", SPOILT),
    "flood of actions": ("refused(_, _, _), between(1, 80, N), N < 0", SPOILT),
}
CHIEF = """
    init :- send(all, fine(1)), send(all, junk(abc)), post(junk, attack).
    init :- self(_, manager1), send(all, huge(1.0e300)), send(all, bomb(9 ** (9 ** 12))).
    init :- send(all, mimic('Arguments are not sufficiently instantiated')).
    init :- between(1, 20, N), send(all, many(N)).
    act(Actions) :- findall(cancel(N), between(9001, 9032, N), Actions).
"""


@pytest.fixture(scope="module")
def verdicts(tmp_path_factory):
    tables = [
        f'[[objectives]]\nname = "{n}"\neventually = "{c}"' for n, (c, _) in CONDITIONS.items()
    ]
    folder = tmp_path_factory.mktemp("conditions")
    write(folder / "s.toml", "\n".join(["minutes = 0.01", *tables]))
    write(folder / "bot", unruly.managed(CHIEF, 30) | {"worker.pl": "act(stop)."})
    result = play(folder / "bot", "--scenario", folder / "s.toml")
    return {each["name"]: each["why"] for each in result["objectives"]}


@pytest.mark.parametrize("name", CONDITIONS)
def test_an_error_goes_to_whoever_has_caused_it(verdicts, name):
    assert verdicts[name].partition(":")[0] == CONDITIONS[name][1], verdicts[name]


def test_the_assignment_s_error_leaves_a_blank_until_it_is_mended(here):
    write(here, {"quiz.toml": FAULTY, "class": {"a": TRAINER, "b": IDLER}})
    done = run("grade", "quiz.toml", "class", "--out", "out")
    assert (done.status, 'a: The assignment has an error in "=wins"' in done.stderr) == (1, True)
    assert marks_of("out") == {"a": ("", "not marked"), "b": ("0", "marked")}
    assert "through no fault of yours" in Path("out/feedback/a/feedback.txt").read_text()

    done = run("test", "class/a", "quiz.toml", "--json")
    mark = json.loads(done.stdout)
    assert (done.status, mark["score"], mark["status"]) == (1, None, "not marked")

    write(here / "quiz.toml", QUIZ)
    assert run("grade", "quiz.toml", "--out", "out").status == 0
    assert marks_of("out")["a"] == ("3", "marked")
    write(here / "quiz.toml", FAULTY)
    run("grade", "quiz.toml", "--out", "out")
    assert rows_of("out")["a"]["notes"].endswith("The earlier mark was 3.")


def test_a_bot_that_makes_a_condition_throw_is_marked_all_the_same(here):
    sender = TRAINER | {"base.pl": "act(train(scv)).\ninit :- send(all, junk)."}
    quiz = QUIZ.replace('eventually = "winner(true)"', 'never = "sent(_, _, N), N > 1"')
    write(here, {"quiz.toml": quiz, "bot": sender})
    done = run("test", "bot", "quiz.toml")
    assert done.stdout.startswith("What the bot sent made a condition end in an error")
    assert done.stdout.endswith("quiz: 3 of 4 points\n")


def test_check_shows_what_each_bot_earns_and_a_new_hint_replays_nothing(here):
    write(here, {"week": {"quiz.toml": QUIZ, "starter": IDLER}, "solution": TRAINER})
    done = run("check", "week", "--solution", "solution")
    assert [line.split() for line in done.stdout.splitlines()] == [
        ["out", "of", "empty", "bot", "starter", "solution"],
        ["trains", "3", "0", "0", "3"],
        ["=wins", "1", "0", "0", "0"],
        ["Total", "4", "0", "0", "3"],
    ]
    assert (done.status, "The solution does not get full marks" in done.stderr) == (1, True)
    before = files_of("sc2eis-check")
    write(here / "week/quiz.toml", QUIZ.replace("<b> & more", "Attack."))
    assert "Hint: Attack." in run("check", "week", "--solution", "solution").stderr
    assert run("check", "week/quiz.toml").stdout.endswith("quiz.toml: no errors\n")
    assert files_of("sc2eis-check") == before


def test_check_finds_a_condition_that_throws_and_a_starter_that_does_not_load(here):
    write(here, {"quiz.toml": FAULTY, "starter": {"mas.toml": "?"}, "solution": TRAINER})
    done = run("check", "quiz.toml", "--solution", "solution")
    assert (done.status, done.stdout.split()[-1]) == (2, "?")
    place = Path("scenario/quiz.toml")
    assert f'With the solution: "=wins": Could not be judged: {place}:' in done.stderr
    done = run("check", "quiz.toml")
    assert (done.status, "The starter does not get to play" in done.stderr) == (2, True)


def test_the_time_limit_grows_with_the_games_up_to_what_gradescope_allows(here):
    write(here / "quiz.toml", f"processor_seconds = 93\n{QUIZ}")
    quiz = load_assignment("quiz.toml")
    limits = [time_limit(quiz, range(2, games + 1)) for games in (1, 3, 6, 9)]
    assert [limit.removeprefix("It needs a time limit of ")[:41] for limit in limits] == [
        "10 minutes, with half a CPU.",
        "30 minutes, with half a CPU.",
        "30 minutes, with 1 CPU or more.",
        "44 minutes with 1 CPU, and Gradescope all",
    ]
