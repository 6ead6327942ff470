"""Launching the game and joining it. An installed arena stands in for it."""

import os
import random
import sys
import zipfile

import psutil
import pytest
from driving import ROOT, play, sc2eis, write_bot
from proxy import Ladder, Proxy, arena_process, shuffle
from s2clientprotocol import sc2api_pb2 as api
from scripted import ScriptedGame

from sc2eis.arena.server.install import install
from sc2eis.proto.terms import ACTIONS

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it stands in for the Linux build")
TERRAN = ROOT / "examples" / "terran"


class Game:
    """As the Linux download unpacks: with `Maps`, and no `maps`."""

    def __init__(self, folder):
        self.folder = folder / "StarCraftII"
        install(self.folder, ["My Map"])
        (self.folder / "maps").unlink()
        (self.program,) = self.folder.glob("Versions/*/SC2_x64")
        self.variables = {"SC2PATH": str(self.folder)}
        self.options = {"variables": self.variables, "cwd": folder}

    def add_command(self, name, script):
        (self.folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (self.folder / name).chmod(0o755)
        self.variables["PATH"] = f"{self.folder}:{os.environ['PATH']}"

    def processes(self):
        running = psutil.process_iter(["cmdline"])
        return [p for p in running if str(self.folder) in str(p.info["cmdline"])]

    def refusal(self, *arguments):
        done = sc2eis("play", TERRAN, "--game", "sc2", *arguments, **self.options)
        return done.returncode, done.stderr


@pytest.fixture
def game(tmp_path):
    return Game(tmp_path)


@pytest.fixture
def miner(tmp_path):
    mas = 'race = "terran"\n[agents]\nscv = "worker.pl"\n[percepts]\nscv = ["usable", "gameframe"]'
    return write_bot(tmp_path / "miner", mas, worker="act(hold) :- gameframe(Loop), Loop > 80640.")


@pytest.mark.slow
def test_a_launched_game_is_won_and_goes_the_same_way_with_every_list_shuffled(game, tmp_path):
    game.add_command("wineserver", f"touch {tmp_path}/stopped-wine")
    result = play(TERRAN, "--game", "sc2", "--map", "mymap", "--minutes", 15, **game.options)
    assert (result["result"], result["agent_errors"]) == ("victory", 0)
    assert result["agents_started"] >= result["agents_peak"] > 50
    assert len(list(tmp_path.glob("*.SC2Replay"))) == 1
    assert not game.processes()
    assert not (tmp_path / "stopped-wine").exists()

    dice = random.Random(14)
    with arena_process() as arena, Proxy(arena, lambda each: shuffle(each, dice)).serving() as url:
        assert play(TERRAN, "--game", url, "--minutes", 15)["digest"] == result["digest"]


def test_a_game_between_bots_is_won_in_two_launched_processes(game, tmp_path):
    mas = 'race = "terran"\n[agents]\nscv = "a.pl"\n[percepts]\nscv = ["enemyStart"]'
    program = "act(attack(X, Y)) :- condition(idle), enemyStart(X, Y).\n"
    rush = write_bot(tmp_path / "rush", mas, a=program + "act(stop) :- condition(gathering).")
    rival = write_bot(tmp_path / "rival", 'race = "zerg"\n[agents]\ndrone = "a.pl"', a="act([]).")
    result = play(rush, "--game", "sc2", "--against", rival, "--minutes", 6, **game.options)
    assert result["result"] == "victory"
    assert not game.processes()


@pytest.mark.parametrize("system", ["Windows", "Darwin", "WSL2"])
def test_burnysc2s_way_of_launching_on_another_system_is_followed(game, system):
    """Only that: all of it runs on Linux."""
    game.variables["SC2PF"] = system
    game.program.with_suffix(".exe").symlink_to(game.program)
    (game.folder / "maps").symlink_to("Maps")  # where letter case does not matter
    if system == "WSL2":
        status, message = game.refusal()
        assert (status, "SC2CLIENTHOST" in message, "SC2SERVERHOST" in message) == (2, True, True)
        game.variables.update(SC2CLIENTHOST="localhost", SC2SERVERHOST="0.0.0.0")
        # Start-Process gives the id of the game's process, and ends while that goes on.
        arguments = """$(echo "$2" | head -1 | cut -d '"' -f 4)"""
        game.add_command("powershell.exe", f"{game.program} {arguments} >/dev/null 2>&1 &\necho $!")
        game.add_command("taskkill.exe", 'kill -9 "$3"')
    assert play(TERRAN, "--game", "sc2", frames=3, **game.options)["actions_sent"] == 1
    assert not psutil.wait_procs(game.processes(), timeout=5)[1]


def test_a_game_that_dies_while_it_starts_is_reported_with_its_status(game):
    game.program.write_text("#!/bin/sh\nexit 127\n")
    status, message = game.refusal()
    assert (status, message.partition(".")[0]) == (
        1,
        "StarCraft II did not start: it ended with status 127",
    )
    assert f'"{game.program}" -listen' in message


def test_a_missing_or_damaged_map_is_named(game):
    status, message = game.refusal("--map", "MyMop")
    assert (status, "Did you mean My Map?" in message) == (2, True)
    (path := game.folder / "Maps" / "My Map.SC2Map").write_bytes(b"\x8f" * 100)
    status, message = game.refusal("--map", "My Map")
    assert (status, f"Its map {path} may be damaged" in message) == (2, True)


def test_a_maps_file_reaches_a_running_game_as_bytes(tmp_path, miner):
    (path := tmp_path / "Mine.SC2Map").write_bytes(b"MPQ and so on")
    scripted = ScriptedGame()
    with scripted.serving() as url:
        play(miner, "--game", url, "--map", path, frames=1)
    sent = scripted.sent("create_game")[0].local_map
    assert (sent.map_path, sent.map_data) == ("Mine.SC2Map", b"MPQ and so on")


def test_two_bots_need_two_running_games(miner):
    with arena_process() as first, arena_process() as second:
        done = sc2eis("play", TERRAN, "--against", miner, "--game", first)
        assert (done.returncode, "ws://FIRST,ws://SECOND" in done.stderr) == (2, True)
        result = play(TERRAN, "--against", miner, "--game", f"{first},{second}", frames=80)
    assert result["units"]["scv"] == 13


@pytest.mark.parametrize("ending", ["victory", "tie"])
def test_a_ladders_game_is_only_joined_and_the_ladder_ends_it(miner, ending):
    scripted = ScriptedGame()  # says `launched`, as the second player's game does

    def hurry():
        if ending == "victory":
            scripted.end(api.Victory)
        scripted.observation.game_loop = max(80632, scripted.observation.game_loop)

    scripted.on_step = hurry
    with scripted.serving() as url, (ladder := Ladder(url, 5690)).serving() as address:
        result = play(miner, "--game", address, "--start-port", 5690)
    assert (result["result"], result["game_loop"]) == (ending, 80644 if ending == "tie" else 80632)
    (join,) = scripted.sent("join_game")
    pairs = [(pair.game_port, pair.base_port) for pair in (join.server_ports, *join.client_ports)]
    assert pairs == [(5692, 5693), (5694, 5695)]
    assert {request.WhichOneof("request") for request in ladder.requests}.isdisjoint(
        {"create_game", "leave_game", "quit", "save_replay"}
    )


def test_a_start_port_leaves_the_game_to_the_ladder(miner):
    for options in (["--game", "sc2"], ["--game", "ws://127.0.0.1:1/sc2api", "--against", "hard"]):
        done = sc2eis("play", miner, "--start-port", 5690, *options)
        assert (done.returncode, "--start-port" in done.stderr) == (2, True)


def test_doctor_tries_every_action_and_leaves_frames(game, tmp_path):
    done = sc2eis("doctor", "--game", "sc2", **game.options)
    assert (done.returncode, "FAILED" in done.stdout) == (0, False), done.stdout
    (path,) = tmp_path.glob("sc2eis-doctor-*.zip")
    zipfile.ZipFile(path).extractall(frames := tmp_path / "frames")
    *report, tried = (frames / "report.txt").read_text(encoding="utf-8").splitlines()
    assert {*ACTIONS} - set(tried.split()[2:]) == {"start_new_manager", "plan_route"}  # no game's
    assert len(report) > 30
    assert set(report) <= set(done.stdout.splitlines())
    assert ",drone," in sc2eis("percepts", frames / "egg").stdout
    assert not game.processes()


def test_doctor_names_the_one_assumption_that_is_false(game):
    shebang = game.program.read_text().splitlines()[0]
    game.program.write_text(
        f"{shebang}\n"
        "from sc2eis.arena.data.tables import KINDS, rules\n"
        "from sc2eis.arena.server import launch\n"
        "rules().kinds.supply[KINDS['Zergling']] = 1  # as if half were rounded up\n"
        "launch.main()\n"
    )
    done = sc2eis("doctor", "--game", "sc2", **game.options)
    assert done.returncode == 1
    assert [line for line in done.stdout.splitlines() if line.startswith("FAILED")] == [
        "FAILED  an odd zergling's half of a supply is left out of the count: 1 of them came to 2"
    ]


def test_doctor_asks_for_a_map_with_bases(tmp_path):
    done = sc2eis("doctor", "--game", "arena", "--map", "Empty128", cwd=tmp_path)
    assert (done.returncode, "Name a ladder map" in done.stderr, [*tmp_path.iterdir()]) == (
        2,
        True,
        [],
    )
