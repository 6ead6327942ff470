"""Games that start from a moment of a recording."""

import shutil
from dataclasses import replace

import pytest
from driving import ROOT, play, sc2eis, write_bot
from s2clientprotocol import sc2api_pb2
from viewing import BASE, MINUTES, entries_of, rewrite, write_sample

from sc2eis.agents.read_bot import load_bot
from sc2eis.connector.game.game import creation_request
from sc2eis.connector.options import Options
from sc2eis.errors import UserError
from sc2eis.match.plan import Plan
from sc2eis.match.player import Player
from sc2eis.match.resuming import Past, from_moment
from sc2eis.proto.environment_pb2 import Settings
from sc2eis.viewer.recording.file import Recording

SAME = ("digest", "units", "game_loop", "actions_sent", "actions_failed", "agent_errors")
SCENARIO = """
minutes = 0.25
minerals = 400
units = [{ type = "zergling", side = "enemy", count = 2, ahead = 6 }]
objectives = [{ name = "Grow", eventually = "count(scv, N), N > 12" }]
"""


def figures(result):
    return {key: result[key] for key in SAME}


def test_an_unchanged_bot_plays_the_same_game(sample):
    result = play(sample.bot, "--resume", sample.recording, "--at", "0:06.5")
    assert figures(result) == figures(sample.result)
    assert result["resumed"]["parted"] is None


def test_agents_in_the_middle_of_auctions_are_restored(tmp_path):
    bot, first, second = ROOT / "examples" / "eunoia", tmp_path / "1.rec", tmp_path / "2.rec"
    terms = ("--seed", 7, "--enemy-race", "zerg", "--cheat", "resources", "--fair-play", "human")
    original = play(bot, "--minutes", 0.6, "--hosts", 2, "--record", first, *terms)
    resumed = play(bot, "--resume", first, "--at", "0:19", "--record", second)
    assert figures(resumed) == figures(original)
    assert Recording(second).inputs() == Recording(first).inputs()


def test_the_computers_build_is_restored(sample, tmp_path):
    path, plan = tmp_path / "game.rec", Plan(Player.of(load_bot(sample.bot)))
    play(sample.bot, "--enemy-build", "Air", "--minutes", 0.05, "--record", path)
    options = Past(path, 1).resumed(plan).options
    [_, computer] = creation_request(options.applied_to(Settings()), options).player_setup
    assert computer.ai_build == sc2api_pb2.Air


def test_an_edited_bot_has_the_old_past_and_its_own_future(sample, tmp_path):
    """From the start, this one would neither have trained a worker nor have killed one."""
    report = "event :- gameTime(T), T > 14.9, mood(M), print(M)."
    base = BASE.replace("member(Type, [scv])", "member(Type, [])") + report
    bot = write_sample(tmp_path, base=base, worker="act(move(30, 30)).")
    result = play(bot, "--resume", sample.recording, "--at", "0:13")
    assert result["units"] == sample.result["units"] == {"commandCenter": 1, "scv": 12}
    assert result["resumed"] == {"at": 292, "parted": 292}
    assert [text for _, text in result["said"][-2:]] == ["calm", "sorry"]


def test_both_sides_of_a_game_between_bots_are_restored(sample, tmp_path, run):
    rival, path = shutil.copytree(sample.bot, tmp_path / "rival"), tmp_path / "game.rec"
    original = play(sample.bot, "--against", rival, "--minutes", MINUTES, "--record", path)
    write_sample(rival, worker="act(move(30, 30)).")
    assert figures(play(sample.bot, "--resume", path, "--at", "0:14")) == figures(original)
    plan = Plan(Player.of(load_bot(sample.bot)), options=Options(minutes=MINUTES))
    assert run(from_moment(plan, path, 14)).units == original["units"]
    shutil.rmtree(rival)
    with pytest.raises(UserError, match="Name it with --against"):
        from_moment(plan, path, 14)


def test_any_other_bot_can_start_from_a_moment(sample, tmp_path, run, capsys):
    mas = 'race = "terran"\nagents = { commandCenter = "base.pl" }'
    bot = write_bot(tmp_path, mas, base="init :- gameTime(T), S is round(T), print(born(S)).")
    plan = Plan(Player.of(load_bot(bot)), options=Options(minutes=MINUTES))
    assert run(from_moment(plan, sample.recording, 14)).units == sample.result["units"]
    assert "born(14)" in capsys.readouterr().out
    with pytest.raises(UserError, match="managers"):
        Past(sample.recording, 14).resumed(plan)


def test_a_scenario_is_resumed_with_its_file(sample, tmp_path):
    scenario, path = tmp_path / "raid.toml", tmp_path / "game.rec"
    scenario.write_text(SCENARIO)
    original = play(sample.bot, "--scenario", scenario, "--record", path)
    resume = ("--resume", path, "--at", "0:04")
    resumed = play(sample.bot, "--scenario", scenario, *resume)
    assert (figures(resumed), resumed["score"]) == (figures(original), original["score"])
    assert "--scenario" in sc2eis("play", sample.bot, *resume).stderr


def test_a_game_that_goes_differently_says_so(sample, tmp_path, run):
    header, *entries = entries_of(sample.recording)
    header["terms"]["settings"][0]["seed"] = 2
    path = rewrite(tmp_path / "other.rec", [header, *entries])
    done = sc2eis("play", sample.bot, "--resume", path, "--at", "0:10")
    assert (done.returncode, "cannot be resumed faithfully" in done.stderr) == (2, True)
    with pytest.raises(UserError, match="faithfully"):
        run(from_moment(Plan(Player.of(load_bot(sample.bot))), path, 10))


def test_a_game_in_real_time_is_recorded_but_not_resumed(sample, tmp_path):
    path = tmp_path / "game.rec"
    result = play(sample.bot, "--realtime", "--minutes", 0.05, "--record", path)
    frames = [entry for entry in entries_of(path) if "loop" in entry and "inputs" not in entry]
    assert frames[-1]["loop"] == result["game_loop"]
    assert any("programs" in frame for frame in frames)
    with pytest.raises(UserError, match="real time"):
        Past(path, 1)


def test_a_game_on_an_earlier_arena_is_refused_before_play_with_the_cause(sample, tmp_path):
    old = shutil.copy(ROOT / "tests" / "viewer" / "version1.rec", tmp_path / "old.rec")
    (scenario := tmp_path / "old.toml").write_text(
        'minutes = 1\n[start]\nrecording = "old.rec"\nat = "0:01"\n'
    )
    for options in ("--resume", old, "--at", "0:01"), ("--scenario", scenario):
        done = sc2eis("play", sample.bot, *options)
        assert (done.returncode, "Record the game again" in done.stderr) == (2, True), done.stderr


def test_what_cannot_be_resumed_is_refused_before_the_game(sample, tmp_path):
    plan = Plan(Player.of(load_bot(sample.bot)))
    zerg = write_bot(tmp_path, 'race = "zerg"')
    with pytest.raises(UserError, match="plays terran"):
        from_moment(replace(plan, own=Player.of(load_bot(zerg))), sample.recording, 1)
    with pytest.raises(UserError, match="ends at 0:15"):
        Past(sample.recording, 60)
    with pytest.raises(UserError, match="Raise --minutes"):
        Past(sample.recording, 10).resumed(replace(plan, options=Options(minutes=0.1)))
    resume = ("--resume", sample.recording)
    for options, complaint in [
        (resume, "--at"),
        ((*resume, "--at", "1:75"), "2:00"),
        ((*resume, "--at", "1", "--seed", "3"), "--seed cannot"),
        ((*resume, "--at", "1", "--enemy-build", "air"), "--enemy-build cannot"),
    ]:
        done = sc2eis("play", sample.bot, *options)
        assert (done.returncode, complaint in done.stderr) == (2, True), done.stderr
