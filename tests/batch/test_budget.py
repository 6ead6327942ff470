"""A bot pays for its own work, and only for that."""

import asyncio
import contextlib
import gzip
import sys

import pytest
import unruly
from driving import driving, sc2eis, started
from scripted import ScriptedGame

from sc2eis.batch import remote
from sc2eis.batch.job import Bundle, Job, Terms
from sc2eis.proto import actions_pb2 as act
from sc2eis.proto import percepts_pb2 as see


def bundle(files, entry=""):
    return Bundle({name: text.encode() for name, text in files.items()}, entry)


def played(files, terms, recording="none", rival=None):
    scenario = bundle({"quiz.toml": terms} | unruly.under("rival", rival or {}), "quiz.toml")
    job = Job(Terms(1, recording=recording), bundle(files), scenario=scenario)
    return asyncio.run(remote.play(job, None))


HOARDER = (
    "event :- gameTime(T), T < 1.4, between(1, 2000, N), insert(fact(T, N)).\n"
    "event :- gameTime(T), delete(clock(_)), insert(clock(T))."
)
CHURNER = "event :- gameTime(T), delete(fact(_, _)), between(1, 1500, N), insert(fact(T, N))."


@pytest.mark.parametrize(
    ("program", "is_cheap"), [(HOARDER, True), (CHURNER, False)], ids=["kept", "changed"]
)
@pytest.mark.slow
def test_tracing_many_beliefs_is_not_charged(program, is_cheap):
    bot = unruly.managed(f":- dynamic fact/2, clock/1.\n{program}", 1)
    terms = "minutes = 0.5\nprocessor_seconds = 0.3"
    (plain, _), (recorded, recording) = (played(bot, terms, how) for how in ("none", "full"))
    assert (recorded, plain.forfeit, plain.output) == (plain, None, "")
    has_minds = b'"terms":null' not in gzip.decompress(recording)
    assert has_minds == is_cheap, "minds that are too costly to record are left out"


def test_a_bot_with_an_error_keeps_the_recording_of_its_minds():
    _, recording = played(
        unruly.worker("act(X) :- gameTime(T), X is 1 / (T - T)."), "minutes = 0.02", "full"
    )
    assert b"act(X) :- gameTime(T)" in gzip.decompress(recording)


@pytest.mark.slow
def test_a_slow_bot_is_stopped_at_one_moment_however_busy_the_computer():
    slow = unruly.managed("event :- gameTime(_), between(1, 45000, _), fail.", 20)
    terms = "minutes = 9\nprocessor_seconds = 1"
    alone, _ = played(slow, terms)
    with contextlib.ExitStack() as stack:
        for _ in range(2):
            stack.enter_context(started(sys.executable, "-c", "while True: pass"))
        crowded, _ = played(slow, terms, "full")
    assert alone.forfeit.reason == "too slow"
    assert (crowded.forfeit, crowded.loop) == (alone.forfeit, alone.loop)


def test_work_that_a_bot_gives_the_connector_is_charged():
    builder = unruly.worker(
        "act(As) :- random(R), findall(build(supplyDepot, R * 99 + X, 1), between(1, 32, X), As)."
    )
    terms = "minutes = 1\nminerals = 9000\nagainst = 'hard'\nprocessor_seconds = 0.5"
    assert played(builder, terms)[0].forfeit.reason == "too slow"
    assert played(unruly.worker("act([])."), terms)[0].forfeit is None


def test_a_flood_of_labels_costs_the_opponent_nothing():
    flood = (
        "act(As) :- gameTime(T), T < 5, Y is floor(T * 6), self(Me, _), "
        "findall(debugdraw(X, Y2, a), (between(1, 32, X0), X is X0 + 32 * (Me mod 4), "
        "Y2 is Y + 34 * (Me // 4)), As)."
    )
    terms = "minutes = 0.5\nagainst = 'rival'\nprocessor_seconds = 3"
    report, _ = played(unruly.GOOD, terms, rival=unruly.worker(flood))
    assert (report.result, report.forfeit) == ("undecided", None)


@pytest.mark.parametrize(
    ("actions", "kept"),
    [
        ([act.DebugdrawAt(x=n % 100, y=n // 100, text="a") for n in range(2001)], 2000),
        ([act.DebugdrawAt(x=n, y=1, text="a" * 4000) for n in range(26)], 25),
        ([act.Chat(text="a" * 400)] * 3, 2),
    ],
    ids=["labels", "long labels", "chat"],
)
def test_text_past_a_limit_is_refused(actions, kept):
    game = ScriptedGame()
    with driving(game) as driver:
        for action in actions:
            driver.team.of_kind("scv")[0].act(action)
        driver.step()
    sent = [
        *(r.debug[0].draw.text for r in game.sent("debug")),
        *(r.actions for r in game.sent("action")),
    ]
    assert (len(sent[0]), driver.reasons()) == (kept, ["tooMuchText"])


def test_a_frame_measures_twelve_paths_and_none_waits_for_ever():
    game = ScriptedGame()
    game.path = lambda query: 7
    for _ in range(100):
        game.add("SCV")
    with driving(game) as driver:
        for _ in range(10):
            for worker in driver.team.of_kind("scv"):
                worker.act(act.MeasurePath(x=60, y=100))
            driver.step()
        answers = [driver.rows(see.PathDistance, each) for each in driver.team.of_kind("scv")]
    assert answers == [[(60, 100, 7)]] * 112
    assert {len(query.pathing) for query in game.sent("query")} == {0, 12}


PROLOG = unruly.worker(
    "act(build(supplyDepot, 1, 2)) :- self(1, _), gameTime(T), T < 2.5.\n"
    "act(hold) :- self(2, _).\n"
    "act(attack(9999)) :- self(3, _), gameTime(T), T < 0.3."
)
GOAL = {
    "a.mas2g": 'use "sc2eis" as environment with own_race = "terran".\n'
    "define worker as agent { use Work as init. }\n"
    "launchpolicy { when type = terranSCV launch worker with max = 1. }",
    "Work.mod2g": "use Acts as actionspec.\nmodule Work {\n  if true then attack(9999).\n}",
    "Acts.act2g": "define attack(Id) with pre { true } post { true }",
}


@pytest.mark.parametrize(
    ("files", "lines"),
    [
        (
            PROLOG,
            [
                "worker.pl:1: build(supplyDepot,1,2) was refused 2 times from 0:00: noSite",
                "worker.pl:3: attack(9999) was refused at 0:00: unknownTarget",
            ],
        ),
        (GOAL, ["Work.mod2g:3: attack(9999) was refused at 0:00: unknownTarget"]),
    ],
    ids=["Prolog", "GOAL"],
)
def test_feedback_lists_refused_actions_but_not_for_a_hidden_seed(tmp_path, files, lines):
    quiz = 'minutes = 0.05\nminerals = 500\nobjectives = [{name = "a", never = "winner(true)"}]'
    unruly.write(tmp_path, {"quiz.toml": quiz, "class": {"a": files}})
    sc2eis("grade", "quiz.toml", "class", "--hidden-seed", 7, "--out", "out", cwd=tmp_path)
    feedback = (tmp_path / "out/feedback/a/feedback.txt").read_text(encoding="utf-8")
    assert [line[4:] for line in feedback.splitlines() if "refused" in line] == lines
