"""Maps and whole games."""

import asyncio
import hashlib

import numpy as np
import pytest
from arena_support import HALLS, Arena, game_setup, running_arena
from sc2.bot_ai import BotAI
from sc2.data import Race, Result
from sc2.ids.ability_id import AbilityId
from sc2.ids.unit_typeid import UnitTypeId
from sc2.main import play_from_websocket
from sc2.player import Bot

from sc2eis.arena.terrain import maps


def play(bot, against, seed=1):
    async def main():
        async with running_arena(game_setup(against, seed), clients=0) as (_, url, _):
            return await play_from_websocket(url, Bot(Race.Terran, bot), False, None)

    return asyncio.run(main())


def test_maps_are_symmetric_and_differ_by_seed():
    generated = [maps.generate(seed) for seed in range(12)]
    for terrain in generated:
        for grid in (terrain.pathable, terrain.placeable, terrain.height):
            assert np.array_equal(grid, grid[::-1, ::-1])
        far_corner = sum(terrain.starts)
        assert {(name, far_corner - p) for name, p in terrain.resources} == set(terrain.resources)
        assert all(terrain.placeable[int(p.imag), int(p.real)] for _, p in terrain.resources)
    assert len({terrain.pathable.tobytes() for terrain in generated}) == 12
    assert len({(t.starts[0].real < 68, t.starts[0].imag < 68) for t in generated}) == 4


class Trainer(BotAI):
    async def on_start(self):
        self.sites = await self.can_place(UnitTypeId.COMMANDCENTER, self.expansion_locations_list)
        self.natural = await self.get_next_expansion()

    async def on_step(self, iteration):
        if iteration == 0:
            self.train(UnitTypeId.SCV)
        if self.state.game_loop >= 300:
            await self.client.leave()


@pytest.mark.parametrize("seed", range(3))
def test_a_python_sc2_bot_mines_trains_and_finds_the_bases(seed):
    bot = Trainer()
    play(bot, "idle", seed)
    assert (len(bot.workers), len(bot.workers.collecting)) == (13, 13)
    assert bot.minerals >= 100
    assert [len(resources) for resources in bot.expansion_locations_dict.values()] == [10] * 10
    assert bot.sites.count(True) == 9
    assert bot.start_location in bot.expansion_locations_list
    assert bot.natural.distance_to(bot.main_base_ramp.bottom_center) < 32


class MarineBot(BotAI):
    """Four barracks, and an attack with 24 marines."""

    async def on_start(self):
        self.client.game_step = 24

    async def on_step(self, iteration):
        hall = self.townhalls.first
        ahead = hall.position.towards(self.main_base_ramp.top_center, 10)
        if self.supply_left < 5 and not self.already_pending(UnitTypeId.SUPPLYDEPOT):
            await self.build(UnitTypeId.SUPPLYDEPOT, ahead, placement_step=5)
        elif len(self.structures(UnitTypeId.BARRACKS)) < 4 and self.time > 45:
            await self.build(UnitTypeId.BARRACKS, ahead, placement_step=5)
        if self.supply_workers < 18:
            self.train(UnitTypeId.SCV)
        if self.structures(UnitTypeId.BARRACKS).ready:
            self.train(UnitTypeId.MARINE, 4)
        for scv in self.workers.idle:
            scv.gather(self.mineral_field.closest_to(hall))
        idle = self.units(UnitTypeId.MARINE).idle
        if len(idle) >= 24 or self.enemy_structures:
            known = self.enemy_structures
            for marine in idle:
                marine.attack(
                    known.closest_to(marine).position if known else self.enemy_start_locations[0]
                )
        if self.time > 12 * 60:
            await self.client.leave()


def test_a_python_sc2_marine_bot_beats_easy():
    assert play(MarineBot(), "easy") == Result.Victory


def test_a_random_race_goes_by_the_seed():
    drawn = [Arena(enemy="Random", seed=s).match.game.races[2] for s in (*range(9), 0)]
    assert set(drawn) == set(HALLS)
    assert drawn[0] == drawn[-1]


def test_the_seed_decides_the_game_and_the_step_size_does_not():
    def digest(seed, step):
        arena = Arena("hard", seed, enemy="Zerg", disable_fog=True)
        arena.order("ATTACK", arena.create("MARINE", arena.home, 3), arena.enemy_home)
        for _ in range(2400 // step):
            arena.step(step)
        arena.step(0)
        return hashlib.sha256(arena.seen.SerializeToString()).digest()

    assert digest(1, 8) == digest(1, 300) != digest(2, 300)


def test_the_abilities_query_lists_what_can_be_used_now():
    arena = Arena()
    tags = [{"unit_tag": arena.one(name).tag} for name in ("SCV", "COMMANDCENTER")]

    def usable(**options):
        entries = arena.query(abilities=tags, **options).abilities
        return {AbilityId(a.ability_id).name for entry in entries for a in entry.abilities}

    assert usable() >= {"SMART", "MOVE_MOVE", "HARVEST_GATHER_SCV", "COMMANDCENTERTRAIN_SCV"}
    dear = {
        f"TERRANBUILD_{n}" for n in ("COMMANDCENTER", "SUPPLYDEPOT", "REFINERY", "ENGINEERINGBAY")
    }
    assert usable(ignore_resource_requirements=True) - usable() == dear
