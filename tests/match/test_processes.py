"""When one process dies or hangs, the others end with a message that names the cause."""

import contextlib
import os
import time

import psutil
import pytest
from driving import (
    OWN_TERMINAL,
    ROOT,
    SC2EIS,
    WINDOWS,
    agents,
    interpreter,
    press_ctrl_c,
    result_of,
    sc2eis,
    served,
    started,
    write_bot,
)
from s2clientprotocol import sc2api_pb2 as api
from scripted import ScriptedGame

KILLED = "ended with status 15" if WINDOWS else "was killed by signal 9"
TERRAN = ROOT / "examples/terran"
MAS = 'race = "terran"\n[agents]\ncommandCenter = "base.pl"'
BASE = """
init :- startTimer(begun, 1).
event :- timerExpired(begun), cancelTimer(begun), print(playing).
act(train(scv)).
"""


@pytest.fixture
def bot(tmp_path):
    return write_bot(tmp_path, MAS, base=BASE)


def wait_for(text, process):
    for line in process.stderr:
        if text in line:
            return
    pytest.fail(f"the process ended without saying {text!r}")


def family(process):
    main = interpreter(process)
    roles = {
        role: c
        for c in main.children()
        for role in ("arena", "host")
        if f':{role}"' in c.cmdline()[-1]
    }
    assert len(roles) == len(main.children()) == 2
    return roles | {"connector": main}


def survivors(processes):
    _, alive = psutil.wait_procs(processes, timeout=15)
    return [process for process in alive if process.status() != psutil.STATUS_ZOMBIE]


def endless(bot, *options, **popen):
    return started(*SC2EIS, "play", bot, "--against", "idle", "--minutes", "390", *options, **popen)


@pytest.mark.parametrize(
    ("victim", "blow", "message"),
    [
        ("arena", "kill", "The connection to the game was lost"),
        ("arena", "suspend", "The game did not answer"),
        ("host", "kill", f"The host 'prolog1' {KILLED}"),
        ("host", "suspend", "The host 'prolog1' did not answer within 4 seconds"),
    ],
)
def test_the_match_ends_when_a_child_dies_or_hangs(bot, victim, blow, message):
    with endless(bot, "--timeout", "4") as process:
        wait_for("playing", process)
        processes = family(process)
        getattr(processes[victim], blow)()
        output, errors = process.communicate(timeout=30)
    assert (process.returncode, output) == (1, "")
    assert errors.splitlines()[-1].startswith(message), errors
    assert "Traceback" not in errors
    assert not survivors(processes.values())


@pytest.mark.parametrize("blow", ["kill", "suspend"])
def test_the_children_end_when_the_connector_dies_or_hangs(bot, blow):
    with endless(bot, "--timeout", "4") as process:
        wait_for("playing", process)
        processes = family(process)
        getattr(connector := processes.pop("connector"), blow)()
        if blow == "suspend":  # it might only be busy, for longer than the game may be
            time.sleep(6)
            assert all(child.status() != psutil.STATUS_ZOMBIE for child in processes.values())
        for child in processes.values():
            with contextlib.suppress(psutil.NoSuchProcess):
                while child.is_running() and child.status() != psutil.STATUS_ZOMBIE:
                    psutil.wait_procs([child], timeout=0.2)
        if blow == "suspend":
            connector.resume()
            errors = process.communicate(timeout=30)[1]
            assert process.returncode == 1
            assert "Traceback" not in errors


@pytest.mark.parametrize("when", ["starting", "playing"])
def test_ctrl_c_leaves_no_process_behind(bot, when):
    with endless(bot, **OWN_TERMINAL) as process:
        if when == "playing":
            wait_for("playing", process)
        while len(children := interpreter(process).children()) < 2:
            pass
        press_ctrl_c(process)
        errors = process.communicate(timeout=30)[1]
    assert (process.returncode, errors.splitlines()[-1]) == (130, "Interrupted.")
    assert "Traceback" not in errors
    assert not survivors(children)


def test_under_serve_a_host_can_attach_again(bot):
    with served(bot, "--against", "idle", "--minutes", "3") as server:
        with agents(bot, server) as first:
            wait_for("playing", first)
        wait_for("has gone", server)
        with agents(bot, server) as second:
            assert (second.wait(100), "playing" in second.stderr.read()) == (0, True)
        result = result_of(server)
    assert (result["game_loop"], result["agents_started"], result["units"]["scv"]) == (4032, 2, 15)


@pytest.mark.parametrize("blow", ["kill", "suspend"])
def test_a_host_ends_when_its_connector_dies_or_hangs(bot, blow):
    with (
        served(bot, "--against", "idle", "--minutes", "390") as server,
        agents(bot, server) as host,
    ):
        wait_for("playing", host)
        getattr(interpreter(server), blow)()
        errors = host.communicate(timeout=60)[1]
    assert (host.returncode, errors.startswith("The connection to the connector was lost")) == (
        1,
        True,
    )


def test_a_host_gives_its_settings_to_a_connector_without_any_and_checks_other_ones(bot):
    with served("--minutes", "0.3") as server, agents(bot, server):
        assert result_of(server)["units"]["scv"] == 13
    with served(ROOT / "examples/zerg") as server, agents(bot, server) as host:
        assert "other settings, which lack the race terran" in host.communicate()[1]
    assert host.returncode == 2


def test_a_host_with_the_wrong_token_is_told_so(bot):
    with served(bot) as server:
        done = sc2eis("agents", bot, "--connect", server.address, "--token", "wrong")
    assert (done.returncode, "token is missing or wrong" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("trouble", "status", "message"),
    [
        ("no result", 0, "The game ended without saying who won."),
        ("hang up", 1, "The connection to the game was lost during `step`."),
        ("say nothing", 1, "The game did not answer `step` within 3 seconds."),
        ("no map", 2, "Give --map an installed map"),
        ("full", 2, "Could not join the game (GameFull)"),
    ],
)
def test_trouble_with_the_game_ends_in_a_clear_message(bot, trouble, status, message):
    game = ScriptedGame()
    if trouble == "no result":
        game.on_step = game.end
    elif trouble == "no map":
        game.answers["create_game"] = lambda _: api.Response(
            create_game={"error": "InvalidMapPath"}
        )
    elif trouble == "full":
        game.answers["join_game"] = lambda _: api.Response(join_game={"error": "GameFull"})
    else:
        game.answers["step"] = lambda _: trouble
    with game.serving() as url:
        done = sc2eis("play", bot, "--game", url, "--timeout", "3")
    assert (done.returncode, message in done.stderr) == (status, True), done.stderr
    assert done.stdout.startswith("Undecided") == (status == 0)


@pytest.mark.parametrize(
    "command", [["play", TERRAN], ["serve", TERRAN], ["capture", "x"], ["doctor"]]
)
def test_without_starcraft_a_command_says_what_to_install(tmp_path, command):
    variables = {"SC2PATH": str(tmp_path)}
    done = sc2eis(*command, "--game", "sc2", variables=variables, cwd=tmp_path)
    last = done.stderr.splitlines()[-1]
    assert (done.returncode, last.startswith("StarCraft II was not found. Install")) == (2, True)


@pytest.mark.parametrize(
    "command",
    [
        ["play", TERRAN],
        ["check", TERRAN],
        ["agents", TERRAN, "--connect", "127.0.0.1:1", "--token", "x"],
        ["test", TERRAN, "mining", "--seed", 1],
        ["test", ROOT / "examples/goal/opening.test2g"],
        ["study", TERRAN],
        ["doctor"],
    ],
    ids=lambda command: command[0],
)
def test_without_prolog_a_command_says_what_to_install(tmp_path, command):
    nowhere = dict.fromkeys(("LIBSWIPL_PATH", "SWI_HOME_DIR"), str(tmp_path / "none"))
    done = sc2eis(*command, env=os.environ | nowhere, cwd=tmp_path)
    assert done.returncode
    assert "swi-prolog.org/download" in done.stdout + done.stderr
