"""What was asked for is what is played."""

import os
import signal
import sys
import time

import pytest
from arena_support import Arena, at
from driving import SC2EIS, play, result_of, sc2eis, started, write_bot

from sc2eis.agents.read_bot import load_bot
from sc2eis.errors import UserError

MAS = 'race = "terran"\n{}[agents]\ncommandCenter = "a.pl"\n[percepts]\ncommandCenter = ["map"]'
PROGRAM = "init :- map(Name, _, _), print(Name)."


def test_each_seed_moves_the_bases_and_turns_a_group_on_the_level_map():
    def opening(seed):
        arena = Arena(seed=seed, map_path="Empty128")
        group = arena.create("MARINE", 60 + 60j, quantity=2)
        return arena.home, arena.enemy_home, frozenset(map(at, group))

    homes, enemy_homes, groups = map(set, zip(*map(opening, (1, 2, 3, 5, 4711)), strict=True))
    assert len(homes) == len(enemy_homes) == len(groups) == 5


def test_a_maps_name_may_have_any_letter_case(tmp_path):
    bot = write_bot(tmp_path, MAS.format(""), a=PROGRAM)
    assert play(bot, "--map", "empty128", frames=1)["said"][0][1] == "Empty128"


@pytest.mark.parametrize("command", ["play", "scenario", "capture", "arena"])
def test_an_unknown_map_is_an_error_with_a_suggestion(tmp_path, command):
    bot = write_bot(tmp_path / "bot", MAS.format(""), a=PROGRAM)
    (tmp_path / "s.toml").write_text('minutes = 1\nmap = "Emtpy128"')
    arguments = {
        "play": ["play", bot, "--map", "Emtpy128"],
        "scenario": ["play", bot, "--scenario", "s.toml"],
        "capture": ["capture", "frame", "--game", "arena", "--map", "Emtpy128"],
        "arena": ["arena", "serve", "--against", "idle", "--map", "Emtpy128"],
    }
    done = sc2eis(*arguments[command], cwd=tmp_path)
    assert (done.returncode, "did you mean Empty128?" in done.stderr) == (2, True)
    assert ("s.toml:2" in done.stderr) == (command == "scenario")


def test_a_real_maps_name_in_a_bots_settings_still_plays(tmp_path):
    result = play(write_bot(tmp_path, MAS.format('map = "AcropolisLE"\n'), a=PROGRAM), frames=1)
    assert result["said"][0][1] == "Arena 1"
    assert "has no map AcropolisLE" in result["stderr"]


@pytest.mark.parametrize(
    ("encoding", "line"), [("cp1252", 3), ("mac_roman", 3), ("utf-16", 1), ("utf-8-sig", None)]
)
def test_a_file_in_another_encoding_is_refused_with_its_line(tmp_path, encoding, line):
    bot = write_bot(tmp_path, MAS.format(""))
    (bot / "a.pl").write_bytes("% one\r\n\r\nact(chat('café')).\r\n".encode(encoding))
    if line:
        with pytest.raises(UserError, match=f"a.pl:{line}: error: this line is not UTF-8"):
            load_bot(bot)
    else:
        assert "café" in load_bot(bot).programs["commandCenter"].text


@pytest.mark.parametrize("facts", [20_000, 20_001])
def test_initial_beliefs_count_against_the_limit(tmp_path, facts):
    program = "act([]).\n:- dynamic f/1.\n" + "".join(f"f({n}).\n" for n in range(facts))
    done = sc2eis("check", write_bot(tmp_path, MAS.format(""), a=program))
    complaint = "a.pl:20003:1: error: each agent would start with more than 20,000 beliefs"
    assert (done.returncode, complaint in done.stderr) == ((2, True) if facts % 2 else (0, False))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no Ctrl-Z")
def test_a_game_goes_on_after_ctrl_z_for_longer_than_its_timeout(tmp_path):
    busy = "event :- every(10), print(playing).\nevent :- between(1, 9000, _), fail."
    bot = write_bot(tmp_path, MAS.format(""), a=busy)
    options = ("--against", "idle", "--minutes", 3, "--timeout", 5, "--json")
    with started(*SC2EIS, "play", bot, *options, start_new_session=True) as process:
        process.stderr.readline()
        os.killpg(process.pid, signal.SIGSTOP)
        time.sleep(6)
        process.send_signal(signal.SIGCONT)  # the one that waits is the first to wake
        time.sleep(0.7)
        os.killpg(process.pid, signal.SIGCONT)
        assert result_of(process)["game_loop"] == 3 * 1344


def test_a_goal_agents_initial_beliefs_count_too(tmp_path):
    (tmp_path / "a.mas2g").write_text(
        'use "sc2eis" as environment with own_race = "terran".\n'
        "define worker as agent { use Start as init. }\n"
        "launchpolicy { when * launch worker. }"
    )
    (tmp_path / "Start.mod2g").write_text("use Big as beliefs.\nmodule Start {}")
    (tmp_path / "Big.pl").write_text("".join(f"f({n}).\n" for n in range(20_001)))
    assert "Big.pl:20001:1: error: each agent would start" in sc2eis("check", tmp_path).stderr
