"""A study's design, its questions, its file and its report."""

import json
import random
import re
import sqlite3
from collections import Counter
from contextlib import closing

import pytest
from driving import ROOT
from hypothesis import given, settings
from hypothesis import strategies as st
from studying import ANSWERS, read_csv

from sc2eis.errors import UserError
from sc2eis.people.study.data.database import VERSION
from sc2eis.people.study.data.export import export
from sc2eis.people.study.data.report import groups, report
from sc2eis.people.study.data.store import Step, Store
from sc2eis.people.study.design import Design, Terms
from sc2eis.people.study.survey import DEFAULT, load_survey
from sc2eis.people.study.texts import CONSENT, DEBRIEF, PLAYER_CONSENT, default_text, filled_in

MANUAL = (ROOT / "docs" / "studies.md").read_text(encoding="utf-8")


def block(language):
    return re.search(rf"```{language}\n(.*?)```", MANUAL, re.S)[1]


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path / "study.sqlite", create=True)) as store:
        yield store


def add(store, unseen, answers, loops=(0,), survey=None, **away):
    """One participant, who has answered one round of a minute."""
    session = store.enrol(Terms(), [(unseen, "rush")], load_survey(survey))
    (round_,) = (row["round"] for row in store.rounds(session["participant"]))
    actions = json.dumps([{"loop": loop} for loop in loops])
    store.add_steps(round_, [Step(1344, 60, 0, "[]", actions, "{}")])
    store.finish(round_, seconds=60, **away)
    store.answer(round_, ANSWERS | answers)
    return session["participant"]


@settings(max_examples=50, derandomize=True, database=None, deadline=None)
@given(st.lists(st.integers(1, 7), min_size=1, max_size=8), st.integers(1, 3), st.randoms())
def test_rounds_are_balanced_for_each_participant_and_over_the_study(lengths, bots, chance):
    so_far, names = Counter(), "abc"[:bots]
    for rounds in lengths:
        allotted = Design(rounds=rounds).allot(names, so_far, chance)
        so_far.update(allotted)
        for sample in (allotted, [*so_far.elements()]):
            assert abs(sum(1 if kind == "bot" else -1 for kind, _ in sample)) <= 1
        plays = [so_far["bot", name] for name in names]
        assert max(plays) - min(plays) <= 1


def test_every_order_of_rounds_comes_up_and_a_choice_is_kept():
    chance = random.Random(1)
    assert len({(*Design().allot("a", Counter(), chance),) for _ in range(100)}) == 6
    chosen = Design(unseen="bot", bot="b", rounds=2)
    assert chosen.allot("ab", Counter(), chance) == [("bot", "b")] * 2


def test_the_report_gives_rates_with_wilson_intervals_and_timing(store):
    for verdict in ["human"] * 3 + ["bot"] * 7:
        add(store, "bot", {"verdict": verdict}, loops=[0, 56, 112, 448])
    add(store, "human", {"verdict": "human", "quality": 5})
    store.enrol(Terms(), [("bot", "rush")], load_survey(None))  # unanswered
    ((bot, people),) = (setting.values() for setting in groups(store).values())
    assert (bot.passed, len(bot.rounds), people.passed, people.rating("quality, 1 to 5")) == (
        3,
        10,
        1,
        5,
    )
    assert bot.interval == pytest.approx((0.1078, 0.6032), abs=1e-4)
    assert (bot.unseen.mean, bot.unseen.peak, bot.unseen.median_gap) == (4, 24, 2.5)
    assert all(text in report(store) for text in ("3 of 10", "11 to 60%", "21 to 100%"))


@pytest.mark.parametrize(
    ("unseen", "what", "missed_by"),
    [
        ("human", {"loops": []}, "player"),
        ("human", {"unseen_away": 6.5}, "player"),
        ("human", {"unseen_away": 6, "participant_away": 6}, ""),
        ("human", {"participant_away": 6.5}, "participant"),
        ("bot", {"participant_away": 6.5}, "participant"),
        ("bot", {"loops": []}, ""),
    ],
)
def test_a_round_that_someone_missed_is_listed_and_counts_in_no_rate(
    store, tmp_path, unseen, what, missed_by
):
    add(store, unseen, {"verdict": "human"})
    add(store, unseen, {"verdict": "bot", "why": "Nothing moved"}, **what)
    ((group,),) = (setting.values() for setting in groups(store).values())
    counted = 1 if missed_by else 2
    assert (group.passed, len(group.rounds), store.allotted(Terms()).total()) == (
        1,
        counted,
        counted,
    )
    assert ("Nothing moved" in report(store).partition("Missed rounds")[2]) == bool(missed_by)
    export(store.path, tmp_path / "out")
    assert [row["missed_by"] for row in read_csv(tmp_path / "out" / "rounds.csv")] == [
        "",
        missed_by,
    ]


def test_ratings_on_scales_of_different_lengths_are_not_pooled(store, tmp_path):
    longer = DEFAULT.read_text("utf-8").replace('"Very good"]', '"Very good"]\npoints = 9')
    (tmp_path / "survey.toml").write_text(longer, "utf-8")
    add(store, "bot", {"quality": 5})
    add(store, "bot", {"quality": 9}, survey=tmp_path / "survey.toml")
    ((bot,),) = (setting.values() for setting in groups(store).values())
    assert [bot.rating(f"quality, 1 to {points}") for points in (5, 9, 7)] == [5, 9, None]
    assert "Mean quality, 1 to 9" in report(store)


@pytest.mark.parametrize("text", ["=1+1", " \t@SUM(A1)", "-2", "+x", "'quoted", "\r\n=x"])
def test_a_spreadsheet_takes_no_answer_for_a_formula(store, tmp_path, text):
    add(store, "bot", {"why": text})
    export(tmp_path / "study.sqlite", tmp_path / "out")
    assert read_csv(tmp_path / "out" / "rounds.csv")[0]["answer_why"] == f"'{text}"
    with pytest.raises(UserError, match="exists already"):
        export(tmp_path / "study.sqlite", tmp_path / "out")


def test_only_a_study_is_opened_and_anything_else_is_left_alone(store, tmp_path):
    (tmp_path / "notes").write_text("not a database, but long enough to be taken for one\n" * 3)
    for name, statement in (
        ("other", "CREATE TABLE t (a)"),
        ("study.sqlite", f"PRAGMA user_version = {VERSION + 1}"),
    ):
        with closing(sqlite3.connect(tmp_path / name)) as database:
            database.execute(statement)
    for name, complaint in (
        ("notes", "Cannot open"),
        ("other", "not a study"),
        ("study.sqlite", "later"),
    ):
        before = (tmp_path / name).read_bytes()
        with pytest.raises(UserError, match=complaint):
            Store(tmp_path / name, create=True)
        assert (tmp_path / name).read_bytes() == before


def test_the_manual_s_text_and_the_defaults_are_filled_in():
    assert "4 rounds of up to 5 minutes. Your opponent is" in filled_in(block("text"), Terms(), 4)
    for name in (CONSENT, PLAYER_CONSENT, DEBRIEF):
        assert "{" not in filled_in(default_text(name), Terms(), 4)


def test_the_manual_s_survey_and_query_work(store, tmp_path):
    (tmp_path / "survey.toml").write_text("\ufeff" + block("toml"), "utf-8", newline="\r\n")
    verdict, trust, *_ = load_survey(tmp_path / "survey.toml").about("partner")
    assert (verdict.text, trust.accepts(7), trust.accepts(8)) == (
        "Who was your partner?",
        True,
        False,
    )
    add(store, "bot", {})
    add(store, "human", {}, loops=[])
    with closing(sqlite3.connect(tmp_path / "study.sqlite")) as database:
        assert database.execute(block("sql")).fetchall() == [("bot", "bot", 0)]


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('"verdict"', '"guess"', "needs a question named verdict"),
        ('"trust"', '"Verdict"', "two questions are named verdict"),
        ("points = 7", "points = 70", r"survey.toml:\d+: error: points cannot be 70"),
        ("scale =", "skale =", "did you mean scale"),
    ],
)
def test_a_mistake_in_a_survey_is_located(tmp_path, old, new, complaint):
    (tmp_path / "survey.toml").write_text(block("toml").replace(old, new), "utf-8")
    with pytest.raises(UserError, match=complaint):
        load_survey(tmp_path / "survey.toml")
