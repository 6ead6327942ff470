"""Saving, loading and restarting, and compiling once."""

import hashlib
import pickle
import platform
import subprocess
import sys

import pytest
from arena_support import JOIN, Arena, asynchronous, game_setup, join_of_two, running_arena
from s2clientprotocol import sc2api_pb2 as api

from sc2eis.arena import EDITION


def course(arena, frames):
    for _ in range(frames):
        arena.match.advance_to(arena.match.loop + 50)
        yield arena.match.observe(1)


def in_a_fight(race):
    arena = Arena("hard", 5, enemy=race, disable_fog=True)
    arena.step(3000)
    army = [
        u
        for name in ("MARAUDER", "STALKER", "RAVAGER")
        for u in arena.create(name, arena.middle, 3)
    ]
    arena.order("ATTACK", army, arena.enemy_home)
    arena.step(400)
    arena.order("COMMANDCENTERTRAIN_SCV", arena.one("COMMANDCENTER"))  # and not yet carried out
    return arena


@pytest.mark.parametrize("race", ["Terran", "Protoss", "Zerg"])
def test_a_game_goes_on_alike_after_a_load_here_or_in_a_new_match(race):
    unsaved, arena = in_a_fight(race), in_a_fight(race)
    saved = pickle.loads(pickle.dumps(arena.match.save()))
    expected = list(course(unsaved, 30))
    assert list(course(arena, 30)) == expected
    for other in arena, Arena("hard", 5, enemy=race):
        other.match.load(saved)
        assert list(course(other, 30)) == expected


def test_fog_can_come_to_a_game_without_any_and_a_load_forgets_what_was_explored():
    arena = Arena("idle", 5, disable_fog=True)
    saved, expected = arena.match.save(), None
    for has_scout in False, True, False:
        arena.match.load(saved)
        arena.debug(game_state="show_map")
        if has_scout:
            arena.create("MARINE", arena.middle, 1)
        arena.step(8)
        image = arena.seen.raw_data.map_state.visibility.data
        expected = expected or image
        assert {*image} >= {0, 2}
        assert (image == expected) != has_scout


@asynchronous
async def test_the_api_saves_loads_and_restarts():
    async with running_arena(game_setup("easy")) as (_, _, [client]):

        async def seen_after(loops):
            await client.ask(step={"count": loops})
            return (await client.ask(observation={})).observation

        await client.ask(join_game=JOIN)
        assert "quick_save" in (await client.ask(quick_load={})).error[0]
        early = await seen_after(200)
        await client.ask(quick_save={})
        late = await seen_after(300)
        await client.ask(debug={"debug": [{"end_game": {"end_result": "Surrender"}}]})
        assert (await client.ask(step={})).status == api.ended
        assert (await client.ask(quick_load={})).status == api.in_game
        assert await seen_after(300) == late
        assert (await client.ask(restart_game={})).status == api.in_game
        assert await seen_after(200) == early


@asynchronous
async def test_a_game_of_two_participants_is_not_saved():
    async with running_arena(game_setup("player"), clients=2) as (_, _, clients):
        join = api.Request(join_game=join_of_two()).SerializeToString()
        for client in clients:
            await client.socket.send_bytes(join)
        for client in clients:
            await client.receive()
        for name in "quick_save", "quick_load", "restart_game":
            assert "against the computer" in (await clients[0].ask(**{name: {}})).error[0]


def test_of_processes_that_start_together_one_compiles_and_says_so(tmp_path):
    """A stand-in for the compiler, which takes a minute, counts its runs."""
    (tmp_path / "slow").mkdir()
    (tmp_path / "slow" / "build.py").write_text(
        "import sys, time\n"
        f"open({str(tmp_path / 'runs')!r}, 'a').write('x')\n"
        "time.sleep(1)\n"
        "open(sys.argv[1], 'w').close()\n"
    )
    program = (
        "import pathlib, sys\n"
        "from sc2eis.arena.compiler import cache\n"
        "cache._file_name()\n"
        f"cache._ARENA, cache.__package__ = pathlib.Path({str(tmp_path)!r}), 'slow'\n"
        f"sys.path.append({str(tmp_path)!r})\n"
        "print(cache.machine_code().exists())"
    )
    command = [sys.executable, "-P", "-c", program]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    outputs = [
        each.communicate()[0] for each in [subprocess.Popen(command, **pipes) for _ in "abc"]
    ]
    assert all(output.endswith("True\n") for output in outputs)
    assert any("only once" in output for output in outputs)
    assert (tmp_path / "runs").read_text() == "x"
    assert subprocess.check_output(command, stderr=subprocess.STDOUT, text=True).strip() == "True"


def test_a_game_does_not_import_numba():
    program = (
        "import sys\n"
        "from sc2eis.arena.server.websocket import prepare\n"
        "prepare()\n"
        "sys.exit('numba' in sys.modules)"
    )
    subprocess.run([sys.executable, "-P", "-c", program], check=True)


@pytest.mark.skipif(
    (sys.platform, platform.machine()) not in (("linux", "x86_64"), ("win32", "AMD64")),
    reason="others may round otherwise",
)
def test_games_go_as_they_did_when_this_edition_began():
    """If this fails after a release, its recordings no longer replay: raise EDITION."""
    digest = hashlib.sha256()
    for race in "Terran", "Protoss", "Zerg":
        arena = in_a_fight(race)
        arena.step(600)
        places = [(u.unit_type, round(u.pos.x), round(u.pos.y)) for u in arena.seen.raw_data.units]
        digest.update(repr(places).encode())
    assert (EDITION, digest.hexdigest()[:12]) == (2, "5ec25e32dcb1")
