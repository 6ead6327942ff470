"""What a recording, a message or a host must not give away or reach."""

import gzip
import json
import socket
import subprocess
import sys
import textwrap

import pytest
from driving import ROOT, play, sc2eis, served, write_bot

from sc2eis.match.processes.confinement import landlock_version
from sc2eis.viewer.recording.file import Recording

RIVAL = """
race = "terran"
managers = ["secretBoss"]
[agents]
secretBoss = "boss.pl"
scv = "worker.pl"
"""
BOSS = "init :- send(scv, secretPlan(60, 60)), post(secretKey, 70).\nact(debugdraw(secretLabel))."
WORKER = """
event :- received(_, secretPlan(X, Y)), insert(plan(X, Y)).
act(move(X, Y)) :- plan(X, _), posted(secretKey, Y), gameTime(T), T > 3.
act(hold) :- gameTime(T), T < 1.
"""


def test_a_recording_holds_no_words_of_the_opponent_and_no_folder_and_still_resumes(tmp_path):
    write_bot(tmp_path / "rival", RIVAL, boss=BOSS, worker=WORKER)
    mas = 'race = "terran"\n[agents]\ncommandCenter = "a.pl"'
    own = write_bot(tmp_path / "own", mas, a="init :- gameTime(T), X is 1 / (T - T), print(X).")
    (tmp_path / "out").mkdir()
    options = {"frames": 25, "cwd": tmp_path}
    against = ("--against", tmp_path / "rival")
    first = play(own, *against, "--record", "out/game.rec", **options)
    path = tmp_path / "out" / "game.rec"
    text, rivals = gzip.decompress(path.read_bytes()).decode(), Recording(path).inputs()[1]
    assert "a.pl:1: error" in text
    assert tmp_path.name not in text
    assert "secret" not in text + str(rivals)

    play(own, "--resume", "out/game.rec", "--at", 2, "--record", "again.rec", **options)
    digests = [
        {loop: each.digest for loop, each in inputs.items() if each.digest}
        for inputs in (rivals, Recording(tmp_path / "again.rec").inputs()[1])
    ]
    assert digests[0] == digests[1]
    assert max(digests[0]) > 3 * 22.4, "the rival's workers have acted on their boss's words"
    assert first["agent_errors"] == 1


def test_a_capture_is_recorded_by_its_name_and_found_beside_the_recording(tmp_path):
    (work := tmp_path / "work").mkdir()
    assert sc2eis("capture", tmp_path / "ground", "--game", "arena").returncode == 0
    bot, options = ROOT / "examples/terran", {"frames": 3, "cwd": work}
    play(bot, "--map", tmp_path / "ground", "--against", bot, "--record", "game.rec", **options)
    assert tmp_path.name not in json.dumps(Recording(work / "game.rec").header)
    done = sc2eis("play", bot, "--resume", "game.rec", "--at", 0, "--against", bot, cwd=work)
    assert (done.returncode, "its map is missing. Put that at ground" in done.stderr) == (2, True)
    (tmp_path / "ground").rename(work / "ground")
    assert (
        play(bot, "--resume", "game.rec", "--at", 0, "--against", bot, **options)["resumed"][
            "parted"
        ]
        is None
    )


def test_serve_suggests_no_command_with_the_token_in_it():
    with served() as server:
        advice = server.stderr.readline()
    assert "SC2EIS_TOKEN" in advice
    assert server.token not in advice


@pytest.mark.skipif(not landlock_version(), reason="needs Landlock")
def test_prolog_that_has_got_out_of_the_sandbox_reaches_nothing(tmp_path):
    """The host's own start, with other goals in place of the game."""
    (secret := tmp_path / "marks.csv").write_text("a,10\n")
    bot = write_bot(tmp_path / "bot", 'race = "terran"\n[agents]\nscv = "a.pl"', a="act([]).")
    goals = {
        "library": "use_module(library(heaps))",
        "read": f"open('{secret}', read, _)",
        "list": f"directory_files('{tmp_path}', _)",
        "solutions": f"open('{ROOT}/solutions/mining/base.pl', read, _)",
        "write": f"open('{bot}/new', write, _)",
        "delete": f"delete_file('{secret}')",
        "run": f"shell('touch {tmp_path}/ran')",
        "thread": f"thread_create(open('{secret}', read, _), T), thread_join(T)",
        "older thread": "thread_property(T, status(running)), T \\== main, \\+ is_engine(T)",
    }
    with (
        socket.create_server(("127.0.0.1", 0)) as ours,
        socket.create_server(("127.0.0.1", 0)) as other,
    ):
        ports = {"connector": ours.getsockname()[1], "other port": other.getsockname()[1]}
        script = f"""
            import queue, socket, types
            from sc2eis.match import hosting
            from sc2eis.match.processes import roles

            def run(*arguments, **options):
                from pyswip import Prolog
                for name, goal in {goals!r}.items():
                    if list(Prolog.query(f"catch(\\\\+ \\\\+ ({{goal}}), _, fail)")):
                        print(name)
                for name, port in {ports!r}.items():
                    if not socket.socket().connect_ex(("127.0.0.1", port)):
                        print(name)

            hosting.Hosting.run, orders = run, queue.SimpleQueue()
            orders.put(("127.0.0.1:{ports["connector"]}", "token", None))
            roles.host(types.SimpleNamespace(orders=orders), {str(bot)!r}, "a", 0, [], None)
        """
        command = [sys.executable, "-c", textwrap.dedent(script)]
        done = subprocess.run(command, capture_output=True, text=True, check=True, cwd=tmp_path)
    reached = ["library", "connector", *["other port"] * (landlock_version() < 4)]
    assert done.stdout.splitlines() == reached
    assert sorted(path.name for path in tmp_path.rglob("*")) == [
        "a.pl",
        "bot",
        "marks.csv",
        "mas.toml",
    ]
