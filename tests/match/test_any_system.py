"""What goes wrong on Windows unless it is seen to."""

import os
import sys

import pytest
from driving import play, sc2eis, started, write_bot

from sc2eis.match.processes.process_settings import child_variables, python_command

MAS = 'race = "terran"\n[agents]\ncommandCenter = "base.pl"'


def test_redirected_output_can_spell_any_name(tmp_path):
    bot = write_bot(tmp_path / "Łukasz", MAS, base="init :- print('Żółć 学生').\nact(train(scv)).")
    code_page = {"env": os.environ | {"PYTHONIOENCODING": "cp1252"}}
    assert "Łukasz" in sc2eis("check", bot, **code_page).stdout
    assert play(bot, frames=1, **code_page)["said"][0][1] == "Żółć 学生"


def test_an_agents_random_numbers_follow_the_matchs_seed(tmp_path):
    bot = write_bot(tmp_path, MAS, base="init :- random_between(1, 999999, R), print(R).")
    drawn = [play(bot, "--seed", seed, frames=1)["said"][0][1] for seed in (1, 2)]
    assert drawn == ["847711", "131403"], "or recordings no longer replay"


def test_a_child_is_the_process_that_we_hold_and_has_our_packages():
    program = "import os, sys; print(os.getpid(), sys.prefix)"
    with started(python_command("", "")[0], "-c", program, env=child_variables()) as child:
        assert child.stdout.read() == f"{child.pid} {sys.prefix}\n"


@pytest.mark.skipif(os.name != "nt", reason="elsewhere an open file can be replaced")
def test_a_game_is_kept_if_the_earlier_recording_is_open(tmp_path):
    bot = write_bot(tmp_path / "bot", MAS, base="act(train(scv)).")
    with (path := tmp_path / "game.rec").open("w"):
        errors = play(bot, "--record", path, frames=1)["stderr"]
    assert f"The game is recorded in {tmp_path / 'game-2.rec'}" in errors
    assert (tmp_path / "game-2.rec").stat().st_size
