"""Entries for AI Arena, started as the ladder starts them."""

import json
import platform
import sys
import zipfile
from urllib.parse import urlsplit

import psutil
import pytest
from driving import ROOT, sc2eis, started, write_bot
from goal_support import write_system
from proxy import Ladder
from s2clientprotocol import sc2api_pb2 as api
from scripted import ScriptedGame

from sc2eis.competition.ladder import data_folder
from sc2eis.viewer.recording.file import Recording

# The container has none of these, and so must not be asked for them.
START = """
import runpy, sys
sys.modules |= dict.fromkeys(["typer", "grpc_health", "grpc_reflection", "numba", "zstandard"])
sys.path[0] = "."
runpy.run_path("run.py", run_name="__main__")
for name in ("sc2eis", "pyswip", "s2clientprotocol.sc2api_pb2"):
    print(sys.modules[name].__file__)
"""


def unpacked(bot, folder):
    done = sc2eis("ladder", bot, "--out", folder / "entry.zip")
    assert done.returncode == 0, done.stderr
    with zipfile.ZipFile(folder / "entry.zip") as archive:
        archive.extractall(folder / "entry")
    return folder / "entry"


def played(entry, game, frames=8):
    """Gives the result in its log, and the log."""

    def on_step():
        if len(game.sent("step")) == frames:
            process = psutil.Process(run.pid)
            seen.extend([*process.children(), *(c.status for c in process.net_connections())])
            seen.extend(m.path for m in process.memory_maps() if "libswipl" in m.path)
            game.end(api.Victory)

    game.on_step, seen = on_step, []
    with game.serving() as url, (ladder := Ladder(url, 5690)).serving() as address:
        ports = ["--GamePort", urlsplit(address).port, "--StartPort", 5690]
        others = ["--LadderServer", "127.0.0.1", "--OpponentId", "a/1"]
        with started(sys.executable, "-c", START, *ports, *others, cwd=entry) as run:
            output, errors = run.communicate(timeout=120)
    assert run.returncode == 0, errors
    assert all((entry / line).is_relative_to(entry) for line in output.splitlines())
    if (platform.system(), platform.machine()) == ("Linux", "x86_64"):
        assert seen == ["ESTABLISHED", str(entry / "swipl" / "libswipl.so")]
    (log,) = (entry / "data").glob("*-a1.log")
    assert log.read_text(encoding="utf-8") == errors
    asked = {request.WhichOneof("request") for request in ladder.requests}
    assert asked.isdisjoint({"debug", "leave_game", "quit", "create_game"})
    assert ladder.early_requests == 0, "a proxy holds the answer to one back for 40 ms"
    assert Recording(log.with_suffix(".rec")).for_page()
    return json.loads(errors.splitlines()[-1]), errors


def test_an_entry_plays_to_the_end_whatever_its_agents_do(tmp_path):
    bot = write_bot(
        tmp_path / "bot",
        """
        race = "terran"
        invulnerable = true
        draw_mapinfo = true
        managers = ["chief"]
        agents = { scv = "worker.pl", commandCenter = "base.pl", chief = "chief.pl" }
        """,
        worker="act(debugdraw(X)) :- self(Id, _), X is 1 / (Id mod 2).",
        base="act(train(Type)) :- maplist([A, A]>>true, [scv], [Type]).",
        chief="act(forfeit).",
        notes="% not for the ladder",
    )
    entry = unpacked(bot, tmp_path)
    assert not (entry / "bot" / "notes.pl").exists()
    assert b"BSD" in (entry / "swipl" / "LICENSE").read_bytes()
    result, log = played(entry, game := ScriptedGame())
    assert (result["result"], result["agent_errors"] > 0) == ("victory", True)
    assert "worker.pl:1" in log
    assert game.commands()


@pytest.mark.parametrize(
    "capture",
    [
        "open-v4.10-ThunderbirdLE",
        *(
            pytest.param(name, marks=pytest.mark.slow)
            for name in ("open-BerlingradAIE", "army-PylonAIE_v4", "army-TorchesAIE_v4")
        ),
    ],
)
def test_a_goal_entry_plays_frames_of_the_ladders_game(capture, tmp_path):
    game = ScriptedGame(capture)
    result, _ = played(unpacked(ROOT / "examples" / "goal", tmp_path), game, frames=20)
    assert (result["result"], result["agent_errors"]) == ("victory", 0)
    assert game.commands()


def test_the_game_goes_on_if_the_host_fails(tmp_path):
    system = write_system(tmp_path, {"a": "--- K.pl\np."}, "when * launch a.")
    entry = unpacked(system, tmp_path)
    with (entry / "sc2eis" / "agents" / "host.py").open("a") as host:
        host.write("PrologHost._answer = lambda self, frame: 1 / 0\n")
    result, log = played(entry, ScriptedGame())
    assert (result["result"], "ZeroDivisionError" in log) == ("victory", True)


def test_only_the_oldest_of_our_own_files_are_deleted(tmp_path, monkeypatch):
    monkeypatch.setattr(data_folder, "MOST_BYTES", 10)
    monkeypatch.setattr(sys, "stderr", sys.stderr)
    names = ["20270101-000000-a.rec", "20270102-000000-b.rec", "learned.rec"]
    for name in names:
        (tmp_path / name).write_text("8 bytes.")
    log = data_folder.begin_log(tmp_path, "")
    assert {path.name for path in tmp_path.iterdir()} == {*names[1:], log.name}


def test_the_command_says_what_is_wrong_and_tries_an_entry(tmp_path):
    bot = ROOT / "examples" / "terran"
    (other := tmp_path / "other.zip").write_text("mine")
    for arguments, words in [
        (("--out", other), "not an entry to replace"),
        (("--out", "a.tar"), "takes a .zip"),
        (("--out", "a.zip", "--swipl", other), "is not the file swi-prolog-core"),
    ]:
        done = sc2eis("ladder", bot, *arguments, cwd=tmp_path)
        assert (done.returncode, words in done.stderr) == (2, True), done.stderr
    assert ([*tmp_path.iterdir()], other.read_text()) == ([other], "mine")
    done = sc2eis("ladder", bot, "--out", "a.zip", "--try", "--minutes", 0.25, cwd=tmp_path)
    assert (done.returncode, "Undecided at 0:15" in done.stderr) == (0, True), done.stderr
    assert '"scv": 13' in done.stderr
