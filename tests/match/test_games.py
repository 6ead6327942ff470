"""Whole games on the arena, with the examples."""

import random
import shutil
import subprocess
import sys
import time

import psutil
import pytest
from driving import (
    ROOT,
    SC2EIS,
    interpreter,
    play,
    result_of,
    running,
    sc2eis,
    served,
    started,
    write_bot,
)

EXAMPLES = ROOT / "examples"
TERRAN = EXAMPLES / "terran"
RESULT_KEYS = {
    "version", "result", "game_loop", "wall_seconds", "agents_started", "agents_peak",
    "agent_errors", "actions_sent", "actions_failed", "apm_mean", "apm_peak", "units", "digest",
    "seed", "post_mortem",
}  # fmt: skip


@pytest.mark.parametrize(("race", "soldier"), [("protoss", "zealot"), ("zerg", "roach")])
@pytest.mark.slow
def test_an_example_raises_an_army(race, soldier):
    """benchmarks/series.py plays their whole games."""
    result = play(EXAMPLES / race, "--enemy-race", race, "--minutes", "3")
    assert (soldier in result["units"], result["agent_errors"]) == (True, 0)


def test_the_terran_example_has_the_documented_keys_in_its_result():
    """test_starting.py plays its whole game."""
    assert play(TERRAN, frames=1).keys() - {"stderr", "said"} == RESULT_KEYS


@pytest.mark.slow
def test_a_bot_that_only_mines_loses_to_easy(tmp_path):
    mas = 'race = "terran"\n[agents]\nscv = "worker.pl"\n[percepts]\nscv = ["harvesters"]'
    worker = "act(gather(Field)) :- condition(idle), harvesters(Field, _, _)."
    assert play(write_bot(tmp_path, mas, worker=worker))["result"] == "defeat"


def play_with_hiccups(*arguments):
    """Stops one of the match's processes for a moment, again and again."""
    dice = random.Random(1)
    with started(*SC2EIS, "play", TERRAN, "--json", *arguments) as process:
        main = interpreter(process)
        while process.poll() is None:
            try:
                victim = dice.choice([main, *main.children()])
                victim.suspend()
                time.sleep(dice.uniform(0, 0.02))
                victim.resume()
            except psutil.NoSuchProcess:
                pass
            time.sleep(dice.uniform(0, 0.02))
        return result_of(process)


@pytest.mark.slow
def test_a_seed_gives_one_game_whatever_the_delays():
    options = ("--seed", 3, "--minutes", 2.5, "--hosts", 2)  # soldiers go to the second host
    assert play_with_hiccups(*options)["digest"] == play(TERRAN, *options)["digest"]


def test_another_seed_gives_another_game():
    one, other = (play(TERRAN, "--seed", seed, "--minutes", 0.4)["digest"] for seed in (3, 4))
    assert one != other


def test_hosts_share_the_agents_that_neither_buy_nor_gather(tmp_path):
    mas = 'race = "terran"\n[agents]\nscv = "scv.pl"\ncommandCenter = "base.pl"'
    bot = write_bot(tmp_path, mas, scv="act(hold).", base="act(train(scv)).")
    result = play(bot, "--hosts", 3, frames=3)
    assert (result["agents_started"], result["actions_sent"], result["actions_failed"]) == (
        13,
        13,
        0,
    )


def test_two_bots_play_each_other(tmp_path):
    mas = 'race = "zerg"\nmanagers = ["boss"]\n[agents]\nboss = "boss.pl"\n'
    mas += '[percepts]\nboss = ["ownRace"]'
    boss = "init :- ownRace(Race), print(Race).\nact(forfeit) :- gameTime(T), T > 20."
    result = play(TERRAN, "--against", write_bot(tmp_path, mas, boss=boss))
    assert (result["result"], result["game_loop"] < 500) == ("victory", True)
    assert "[opponent 0:00 boss] zerg" in result["stderr"]


def test_a_match_runs_with_its_agents_on_two_hosts_that_exchange_messages(tmp_path):
    mas = 'race = "terran"\nmanagers = ["boss"]\n'
    mas += '[agents]\nboss = "boss.pl"\ncommandCenter = "base.pl"'
    boss = "init :- send(commandCenter, make(scv)).\nevent :- received(_, Thanks), print(Thanks)."
    base = "event :- received(From, make(_)), send(From, done).\n"
    base += "act(train(Type)) :- received(_, make(Type))."
    bot = write_bot(tmp_path, mas, boss=boss, base=base)
    with served(bot, "--hosts", 2, "--minutes", 0.5) as server:
        command, token = ("agents", bot, "--connect", server.address, "--only"), server.variables
        with (
            running(*command, "boss", variables=token) as first,
            running(*command, "commandCenter", variables=token) as second,
        ):
            result = result_of(server)
            assert (first.communicate()[1], second.wait()) == ("[0:00 boss] done\n", 0)
    assert result["units"]["scv"] == 13


def test_real_time_runs_on_without_a_step():
    result = play(TERRAN, "--realtime", "--minutes", "0.05")
    assert result["game_loop"] >= 67
    assert (result["actions_sent"] > 0, result["actions_failed"]) == (True, 0)


def assert_mines_and_trains(*command):
    with (
        served("--against", "idle", "--minutes", 1) as server,
        started(*command, server.address, env=server.env) as host,
    ):
        result = result_of(server)
        output, errors = host.communicate(timeout=30)
    assert host.returncode == 0, errors
    assert output.splitlines()[-1] == f"UNDECIDED with {result['units']['scv']} SCVs"
    assert result["units"]["scv"] >= 15  # the start's 50 minerals pay for one


@pytest.mark.parametrize("script", ["python/bot.py", "agentspeak/host.py"])
def test_an_example_for_another_platform_mines_and_trains(script):
    assert_mines_and_trains(sys.executable, EXAMPLES / script)


@pytest.mark.skipif(not shutil.which("npm"), reason="needs Node.js")
def test_the_node_example_mines_and_trains(tmp_path):
    copy = shutil.copytree(EXAMPLES / "node", tmp_path / "examples" / "node")
    shutil.copytree(ROOT / "proto", tmp_path / "proto")
    subprocess.run([shutil.which("npm"), "install"], cwd=copy, check=True, capture_output=True)
    assert_mines_and_trains("node", copy / "host.js")


def test_doctor_plays_a_trial_game():
    done = sc2eis("doctor")
    assert (done.returncode, "ok      An agent trained a worker" in done.stdout) == (0, True)
