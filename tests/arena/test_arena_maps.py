"""Real maps from captures, and the folder that stands in for an installation."""

import os
import subprocess
import sys

import pytest
from arena_support import MINUTE, Arena, at, main_ramp
from captures import CAPTURES, captured

from sc2eis.arena.server.install import install
from sc2eis.arena.terrain import map_loading
from sc2eis.connector.game.options import DEFAULT_MAP

BOT = """
from sc2 import maps
from sc2.bot_ai import BotAI
from sc2.data import Race
from sc2.main import run_game
from sc2.player import Bot

class Leaver(BotAI):
    async def on_step(self, iteration):
        if iteration == 5 and self.race == Race.Zerg:
            await self.client.leave()

print(run_game(maps.get("Mine"), [Bot(Race.Protoss, Leaver()), Bot(Race.Zerg, Leaver())], False))
"""


@pytest.mark.parametrize(
    "name", ["open-AcropolisLE", "open-HonorgroundsLE", "army-TorchesAIE_v4", "open-v4.8-Acropolis"]
)
def test_a_captured_map_has_its_terrain_starts_and_resources(name):
    real, frame = captured(name, "game_info"), captured(name, "observation").observation
    arena = Arena(map_path=f"{CAPTURES / name}.SC2Map")
    ours = arena.match.game_info(1)
    assert ours.map_name == real.map_name
    assert ours.start_raw.terrain_height == real.start_raw.terrain_height
    assert len(ours.start_raw.start_locations) == len(real.start_raw.start_locations)
    fields = {unit.unit_id for unit in captured(name, "data").units if unit.has_minerals}
    places = {at(unit) for unit in frame.raw_data.units if unit.unit_type in fields}
    assert places <= {at(unit) for unit in arena.all(owner=16)}
    arena.step(MINUTE)
    assert arena.common.minerals > 650


def test_easy_finds_a_miner_on_a_real_map():
    captured("army-PylonAIE_v4", "data")
    arena = Arena("easy", enemy="Zerg", map_path=str(CAPTURES / "army-PylonAIE_v4"))
    arena.until(lambda: arena.result, 12 * MINUTE, step=400)
    assert arena.result == "Defeat"


def test_a_damaged_capture_is_refused(tmp_path):
    (tmp_path / "game_info.binpb.xz").write_bytes(b"not compressed")
    with pytest.raises(ValueError, match="is not a capture"):
        map_loading.load(str(tmp_path), 0)


@pytest.mark.parametrize(("name", "is_told"), [(DEFAULT_MAP, False), ("AcropolisLE", True)])
def test_a_generated_map_is_remarked_on_only_in_place_of_another(name, is_told, caplog):
    caplog.set_level("INFO")
    map_loading.load(f"{name}.SC2Map", 0)
    assert ("cannot read map files" in caplog.text) == is_told


def test_python_sc2_launches_two_installed_arenas_that_play_one_game(tmp_path):
    folder = tmp_path / "with space"
    install(folder)
    install(folder, ["Mine"])
    environment = os.environ | {"SC2PATH": str(folder)}
    game = subprocess.run(
        [sys.executable, "-c", BOT], env=environment, capture_output=True, text=True, timeout=60
    )
    assert "Mine plays as a generated map" in game.stdout
    assert "[<Result.Victory: 1>, <Result.Defeat: 2>]" in game.stdout


def test_install_leaves_other_folders_alone_and_checks_names(tmp_path):
    (tmp_path / "Versions").mkdir()
    with pytest.raises(OSError, match="holds other files"):
        install(tmp_path)
    with pytest.raises(ValueError, match="not a map's name"):
        install(tmp_path / "new", ["../up"])
    assert [path.name for path in tmp_path.iterdir()] == ["Versions"]


@pytest.mark.parametrize("seed", [11, 94, 214])
def test_the_main_ramp_is_where_ladder_bots_look_for_it(seed):
    arena = Arena(seed=seed)
    assert abs(complex(*main_ramp(arena).top_center) - arena.home) < 26
