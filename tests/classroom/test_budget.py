"""A bot pays for its own work, and only for that."""

import asyncio
import contextlib
import gzip
import sys

import pytest
import unruly
from driving import driving, started
from scripted import ScriptedGame

from sc2eis.classroom.batch import remote
from sc2eis.classroom.batch.job import Bundle, Job, Terms
from sc2eis.proto import actions_pb2 as act
from sc2eis.proto import percepts_pb2 as see


def bundle(files, entry=""):
    return Bundle({name: text.encode() for name, text in files.items()}, entry)


def played(files, terms, recording="none", rival=None):
    scenario = terms and bundle({"quiz.toml": terms}, "quiz.toml")
    length = Terms(1, None if scenario else 0.1, recording)
    job = Job(length, bundle(files), rival and bundle(rival), scenario)
    return asyncio.run(remote.play(job, None))


def test_tracing_many_beliefs_is_not_charged():
    hoarder = unruly.managed(
        ":- dynamic fact/2, clock/1.\n"
        "event :- gameTime(T), T < 1.4, between(1, 2000, N), insert(fact(T, N)).\n"
        "event :- gameTime(T), delete(clock(_)), insert(clock(T)).",
        1,
    )
    terms = "minutes = 0.5\nprocessor_seconds = 0.5"
    (plain, _), (recorded, recording) = (played(hoarder, terms, how) for how in ("none", "full"))
    assert (recorded, plain.forfeit, plain.output) == (plain, None, "")
    assert b'"terms":null' in gzip.decompress(recording), "its minds are too costly to record"


def test_a_bot_with_an_error_keeps_the_recording_of_its_minds():
    _, recording = played(
        unruly.worker("act(X) :- gameTime(T), X is 1 / (T - T)."), "minutes = 0.02", "full"
    )
    assert b"act(X) :- gameTime(T)" in gzip.decompress(recording)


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
    report, _ = played(builder, "minutes = 9\nminerals = 9000\nprocessor_seconds = 1")
    assert report.forfeit.reason == "too slow"


def test_a_flood_of_labels_costs_the_opponent_nothing():
    flood = (
        "act(As) :- gameTime(T), Y is floor(T * 6), self(Me, _), "
        "findall(debugdraw(X, Y2, a), (between(1, 32, X0), X is X0 + 32 * (Me mod 4), "
        "Y2 is Y + 34 * (Me // 4)), As)."
    )
    report, _ = played(unruly.worker(flood), None, rival=unruly.GOOD)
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
