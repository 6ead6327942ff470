"""What a recording holds, and what becomes of files when things go wrong."""

import gzip
import random
import re
import shutil
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from driving import (
    OWN_TERMINAL,
    ROOT,
    SC2EIS,
    agents,
    interpreter,
    play,
    press_ctrl_c,
    sc2eis,
    served,
    started,
)
from viewing import MARKUP, MINUTES, entries_of, rewrite, write_sample

from sc2eis.agents.read_bot import load_bot
from sc2eis.client import Environment
from sc2eis.connector.options import Options
from sc2eis.errors import UserError
from sc2eis.match.plan import Plan
from sc2eis.match.player import Player
from sc2eis.match.recording import recorded
from sc2eis.match.resuming import from_moment
from sc2eis.proto.environment_pb2 import WatchRequest
from sc2eis.viewer.export import write_html
from sc2eis.viewer.recording.file import Recording


def frames_in(path):
    lines = gzip.decompress(Recording(path).for_page()).splitlines()
    return [line for line in lines if line.startswith(b'{"loop"')]


def test_a_recording_has_every_frame_and_changes_nothing(sample):
    assert play(sample.bot, "--minutes", MINUTES)["digest"] == sample.result["digest"]
    header, *entries, last = entries_of(sample.recording)
    assert (header["version"], last["result"]["digest"]) == (1, sample.result["digest"])
    loops = [entry["loop"] for entry in entries if not entry.keys() & {"inputs", "hindsight"}]
    assert loops == [*range(0, sample.result["game_loop"] + 1, 4)]


def test_an_export_does_not_name_the_players_folders(sample):
    page = gzip.decompress(Recording(sample.recording).for_page()).decode()
    assert "base.pl:6" in page
    assert sample.bot.parent.name not in page


def test_without_minds_it_tells_nothing_of_the_bot(sample, tmp_path, run):
    plan = Plan(Player.of(load_bot(sample.bot)), options=Options(minutes=0.1))
    run(recorded(plan, tmp_path / "public.rec", minds=False))
    text = gzip.decompress((tmp_path / "public.rec").read_bytes()).decode()
    assert "commandCenter" in text
    for secret in (
        MARKUP,
        "mood",
        "boss",
        "sweep",
        "base.pl",
        "inputs",
        str(sample.bot),
        "hindsight",
    ):
        assert secret not in text
    with pytest.raises(UserError, match="recorded without"):
        from_moment(plan, tmp_path / "public.rec", 1)


def test_a_killed_game_opens_up_to_its_last_whole_second(tmp_path):
    bot, path = write_sample(tmp_path / "bot", boss="event :- print(now)."), tmp_path / "game.rec"
    with started(*SC2EIS, "play", bot, "--record", path) as game:
        next(line for line in game.stderr if "[0:09 boss] now" in line)
        family = [main := interpreter(game), *main.children()]
        for blow in ("suspend", "kill"):  # so that none sees another end
            for process in family:
                getattr(process, blow)()
    with pytest.raises(EOFError):
        entries_of(path)
    assert len(frames_in(path)) > 6 * 5.6  # a busy recorder can be two seconds behind
    assert play(bot, "--resume", path, "--at", "5", "--minutes", 0.1)["resumed"]["parted"] is None


def test_a_cut_at_any_byte_leaves_the_frames_before_it(sample, tmp_path):
    whole, frames = sample.recording.read_bytes(), frames_in(sample.recording)
    counts = []
    for size in sorted(random.Random(1).sample(range(len(whole)), 60)):
        (tmp_path / "cut.rec").write_bytes(whole[:size])
        try:
            kept = frames_in(tmp_path / "cut.rec")
        except UserError:
            kept = []
        assert kept == frames[: len(kept)]
        counts.append(len(kept))
    assert counts == sorted(counts)
    assert len(set(counts)) > 15


def test_a_wrong_newer_or_damaged_file_is_named(sample, tmp_path):
    header, *entries = entries_of(sample.recording)
    damaged = bytearray(sample.recording.read_bytes())
    damaged[-500] ^= 0xFF
    files = {
        b"": "not a recording",
        b"race = 'terran'": "not a recording",
        gzip.compress(b"[1]\n"): "not a recording",
        gzip.compress(b'{"format": "other"}\n'): "not a recording",
        rewrite(tmp_path / "x", [header | {"version": 2}, *entries]).read_bytes(): "version 2",
        rewrite(tmp_path / "x", [header]).read_bytes(): "cut off before",
        bytes(damaged): "damaged",
    }
    for content, complaint in files.items():
        (tmp_path / "x").write_bytes(content)
        with pytest.raises(UserError, match=complaint):
            write_html(tmp_path / "x", tmp_path / "x.html")
    assert [path.name for path in tmp_path.iterdir()] == ["x"]
    done = sc2eis("view", tmp_path / "missing.rec")
    assert (done.returncode, "Cannot read" in done.stderr) == (2, True)


def test_damage_near_the_end_is_never_taken_for_a_cut(sample, tmp_path):
    whole = sample.recording.read_bytes()
    for place in range(-900, -200, 3):
        damaged = bytearray(whole)
        damaged[place] ^= 0xFF
        (tmp_path / "x").write_bytes(damaged)
        with suppress(UserError):  # or else the byte was padding
            assert Recording(tmp_path / "x").for_page() == Recording(sample.recording).for_page()


def test_other_files_are_never_replaced(sample, tmp_path):
    program = shutil.copy(sample.bot / "base.pl", tmp_path)
    for target in (program, tmp_path, tmp_path / "no" / "folder"):
        with pytest.raises(UserError, match=r"exists|Cannot write"):
            recorded(Plan(Player(None)), tmp_path / target)
        with pytest.raises(UserError, match=r"exists|Cannot write"):
            write_html(sample.recording, tmp_path / target)
    assert (tmp_path / "base.pl").read_bytes() == (sample.bot / "base.pl").read_bytes()


def test_an_earlier_recording_is_replaced_only_by_a_whole_game(sample, tmp_path):
    folder = tmp_path / "games"
    folder.mkdir()
    path, before = folder / "game.rec", sample.recording.read_bytes()
    path.write_bytes(before)
    broken = write_sample(tmp_path / "broken", base="act(")
    assert sc2eis("play", broken, "--record", path).returncode == 2
    assert [*folder.iterdir()] == [path]

    with started(*SC2EIS, "play", sample.bot, "--record", path, **OWN_TERMINAL) as game:
        while not (folder / "game-2.rec").exists():
            assert game.poll() is None
            time.sleep(0.05)
        press_ctrl_c(game)
        assert "game-2.rec" in game.communicate(timeout=60)[1]
    assert path.read_bytes() == before
    assert frames_in(folder / "game-2.rec")

    play(sample.bot, "--record", path, frames=3)
    assert len(frames_in(path)) == 3
    assert sorted(each.name for each in folder.iterdir()) == ["game-2.rec", "game.rec"]


def test_cheats_take_effect_and_mark_the_result(sample, tmp_path):
    cheats = ["resources", "reveal", "invulnerable", "fast-build"]
    options = [word for cheat in cheats for word in ("--cheat", cheat)]
    result = play(sample.bot, *options, "--minutes", MINUTES, "--record", tmp_path / "game.rec")
    assert (result["cheats"], "cheats" in sample.result) == (cheats, False)
    frames = [entry for entry in entries_of(tmp_path / "game.rec") if "inputs" not in entry]
    sides = Counter(unit.get("side") for frame in frames for unit in frame.get("units", ()))
    assert max(frame.get("figures", {}).get("gas", 0) for frame in frames) == 5000
    assert sides["enemy"] >= 13
    assert not any("died" in frame for frame in frames)
    assert result["units"]["scv"] > 13
    assert sc2eis("play", sample.bot, *options, "--against", sample.bot).returncode == 2


def test_the_manuals_commands_do_what_it_says(tmp_path):
    text = (ROOT / "docs" / "recording.md").read_text(encoding="utf-8")
    commands, quoted = re.search(r"```sh\n(.*?)```\n\n.*?`(.*?)`", text, re.S).groups()
    shutil.copytree(ROOT / "examples" / "terran", tmp_path / "examples" / "terran")
    for command in commands.splitlines():
        done = sc2eis(*command.split()[1:], cwd=tmp_path)
        assert done.returncode == 0, done.stderr
    assert done.stdout.rstrip().endswith(quoted)


def test_changes_add_up_to_the_whole_scene(sample):
    with (
        served(sample.bot, "--minutes", MINUTES, "--cheat", "fast-build") as server,
        Environment(server.address, server.token) as environment,
    ):
        wholes = environment.watch(stepped=True)
        changes = environment.watch(stepped=True, view=WatchRequest.CHANGES)
        listing = ThreadPoolExecutor().submit(list, wholes)
        with agents(sample.bot, server):
            scenes = list(changes)
            listing.result()
    units = {}
    for scene, whole in zip(scenes, listing.result(), strict=True):
        units |= {unit.id: unit for unit in scene.units}
        for id_, x, y in zip(*[iter(scene.moves)] * 3, strict=True):
            units[id_].x, units[id_].y = x, y
        for id_ in scene.gone:
            del units[id_]
        assert units == {unit.id: unit for unit in whole.units}
    assert any(scene.gone for scene in scenes)
