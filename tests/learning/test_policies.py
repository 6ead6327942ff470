"""A policy's file, and policies beside Prolog agents."""

import json
import shutil
import sys

import numpy as np
import pytest
from driving import ROOT, agents, play, result_of, sc2eis, served, started, write_bot

from sc2eis.errors import UserError
from sc2eis.learning import Policy, SmacEnv

MAS = """
race = "terran"
managers = ["commander"]
[agents]
commander = "commander.pl"
marine = "marines.policy"
"""
RAID = """
map = "Empty128"
minutes = 0.6
end = "army"
units = [
  { type = "marine", count = 7, at = [60, 40] },
  { type = "zergling", side = "enemy", count = 4, at = [60, 80] },
]
"""


def shooter():
    """Shoots the first enemy that it can, and otherwise goes to where it expects them."""
    layout = SmacEnv("3m").layout
    return Policy(layout, [(np.zeros((9, 30)), [0, 0, 0, 0, 1, 0, 4, 3, 2])])


@pytest.fixture
def bot(tmp_path):
    folder = write_bot(tmp_path / "bot", MAS, commander="event :- post(target, at(60.5, 80)).")
    shooter().save(folder / "marines.policy")
    (tmp_path / "raid.toml").write_text(RAID)
    return folder


def test_a_saved_policy_chooses_as_before(tmp_path):
    chance, layout = np.random.default_rng(1), SmacEnv("3m").layout
    shapes = [((16, 30), 16), ((9, 16), 9)]
    layers = [[chance.normal(size=shape) for shape in layer] for layer in shapes]
    Policy(layout, layers, "relu").save(tmp_path / "a.policy")
    observations, masks = chance.normal(size=(200, 30)), chance.random((200, 9)) < 0.8
    (first, first_bias), (last, last_bias) = layers
    values = np.maximum(observations @ first.T + first_bias, 0) @ last.T + last_bias
    loaded = Policy.load(tmp_path / "a.policy")
    assert loaded.layout == layout
    assert (loaded(observations, masks) == np.where(masks, values, -np.inf).argmax(1)).all()
    with pytest.raises(UserError, match="too large to save"):
        Policy(layout, [(chance.random((n, m)), [0] * n) for n, m in ((4000, 30), (9, 4000))]).save(
            tmp_path / "a.policy"
        )
    assert Policy.load(tmp_path / "a.policy").layout == layout


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda form: form.update(version=2), "version: Input should be 1"),
        (lambda form: form["layout"].update(allies=4), "for 35 inputs"),
        (lambda form: form["layout"].update(ally_types=["marin"]), "marin is not a unit type"),
        (lambda form: form["layers"][0][0][0].pop(), "is not a policy"),
        (lambda form: form.clear(), "version: Field required"),
    ],
)
def test_check_says_what_is_wrong_with_one(bot, edit, message):
    edit(form := json.loads((bot / "marines.policy").read_text()))
    (bot / "marines.policy").write_text(json.dumps(form))
    done = sc2eis("check", bot)
    assert (done.returncode, message in done.stderr) == (2, True), done.stderr


def test_squads_go_to_the_posted_target_and_fight_there(bot, tmp_path):
    options = "--scenario", tmp_path / "raid.toml"
    free = play(bot, *options, "--record", tmp_path / "a.rec")
    assert (free["result"], free["agent_errors"], free["actions_failed"]) == ("victory", 0, 0)
    resumed = play(bot, *options, "--resume", tmp_path / "a.rec", "--at", "10")
    assert resumed["digest"] == free["digest"]
    held = play(bot, *options, "--action-rate", "2")
    assert held["apm_peak"] <= 24 < free["apm_peak"]
    (bot / "commander.pl").write_text("event :- post(target, nowhere).")
    lost = play(bot, *options)
    assert (lost["actions_sent"], "cannot go to the target nowhere" in lost["stderr"]) == (0, True)


def test_it_attaches_to_a_served_game(bot):
    with (
        served(bot, "--hosts", "2", "--minutes", "0.05") as server,
        agents(bot, server) as prolog,
        agents(bot, server, "--policies") as policy,
    ):
        assert result_of(server)["result"] == "undecided"
        assert (prolog.wait(20), policy.wait(20)) == (0, 0)
        assert "--policies" in prolog.stderr.read()


def test_it_enters_a_tournament_but_not_the_ladder(bot, tmp_path):
    other, out = shutil.copytree(bot, tmp_path / "other"), tmp_path / "out"
    (broken := shutil.copytree(bot, tmp_path / "broken") / "marines.policy").write_text("{")
    done = sc2eis("tournament", bot, other, broken.parent, "--minutes", "0.05", "--out", out)
    results = json.loads((out / "site" / "results.json").read_text())
    assert ([game["unrated"] for game in results["games"]], [*results["excluded"]]) == (
        ["", ""],
        ["broken"],
    ), done.stderr
    assert "cannot have a policy" in sc2eis("ladder", bot, "--out", tmp_path / "a.zip").stderr


@pytest.mark.slow
@pytest.mark.parametrize("options", [[], ["--self-play"]])
def test_the_example_learns(options, tmp_path):
    pytest.importorskip("sb3_contrib")
    command = sys.executable, ROOT / "examples" / "learning" / "train.py", "--steps", "160000"
    with started(*command, *options, cwd=tmp_path) as training:
        said = training.communicate()[0].split()
    assert int(said[2].strip("%:")) > 20 + int(said[6].strip("%,"))
    assert Policy.load(tmp_path / "3m.policy").layout.allies == 3
    assert (tmp_path / "3m.png").exists()
