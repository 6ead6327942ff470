"""A league keeps every game, and rates only those that compare."""

import json
import shutil
from pathlib import Path

import pytest
from marking import IDLER, QUITTER, TRAINER, bot, run
from unruly import write

from sc2eis.batch.job import Report
from sc2eis.competition import contest, history


def results():
    return json.loads(Path("tournament/site/results.json").read_text())


def league(*arguments, minutes=0.02):
    done = run("tournament", "me", *arguments, "--league", "--games", 2, "--minutes", minutes)
    assert done.status == 0, done.stderr
    played = {b["name"]: b["wins"] + b["draws"] + b["losses"] for b in results()["standings"]}
    return played, [game["unrated"] for game in results()["games"]][::2]


@pytest.fixture
def begun(here):
    write(here, {"me": TRAINER, "rival": IDLER})
    assert league("rival") == ({"v001": 2, "rival": 2}, [""])
    return here


def test_an_opponent_that_is_not_named_or_does_not_load_keeps_its_games(begun):
    assert league() == ({"v001": 2, "rival": 2}, [""])
    write(begun / "rival", {"mas.toml": "?"})
    assert league("rival") == ({"v001": 2, "rival": 2}, [""])
    assert results()["excluded"] == {"rival": "does not load"}
    assert len([*Path("tournament/site/replays").iterdir()]) == 2


def test_the_games_of_a_changed_opponent_count_again_once_it_is_changed_back(begun):
    write(begun / "rival", QUITTER)
    assert league("rival") == ({"v001": 2, "rival": 2}, ["rival has changed", ""])
    write(begun / "rival", IDLER)
    assert league("rival") == ({"v001": 2, "rival": 2}, ["", "rival has changed"])


def test_games_of_another_length_or_version_are_kept_and_not_rated(begun, monkeypatch):
    other_length = "they were played with --minutes 0.02"
    assert league("rival", minutes=0) == ({"v001": 2, "rival": 2}, [other_length, ""])
    monkeypatch.setattr(history, "edition", lambda: "the next")
    assert league() == ({"v001": 0}, ["another version of sc2eis played them"] * 2)


def test_a_retired_version_keeps_its_games_and_its_number(begun):
    shutil.rmtree("tournament/versions/v001")
    assert league("rival") == ({"v002": 2, "rival": 2}, ["v001 is retired", ""])


def test_a_game_that_does_not_repeat_is_lost_by_its_cause_from_either_start(here):
    slow = bot("init :- repeat, X is 7 ** (10 ** 6), X = 0.\nact([]).")
    write(here, {"slow": slow, "idler": IDLER})
    run("tournament", "slow", "idler", "--minutes", 0.02)
    remark = "slow: an agent ran out of processor time"
    games = [(game["first"], game["points"], game["remark"]) for game in results()["games"]]
    assert games == [("idler", 1, remark), ("slow", 0, remark)]
    *_, unrated = contest._scored(Report("victory", unrepeatable_sides=(0, 1)), ("a", "b"))
    assert unrated == "agents of both bots ran out of processor time"
