"""Zerg mechanics."""

import numpy as np
import pytest
from arena_support import at, buffs, orders, sandbox

HERE = 68 + 68j


@pytest.fixture
def arena():
    return sandbox("Zerg", "tech_tree")


def creep(arena):
    image = arena.seen.raw_data.map_state.creep
    bits = np.unpackbits(np.frombuffer(image.data, np.uint8))
    return bits.reshape(image.size.y, image.size.x)


def test_an_egg_keeps_the_larvas_tag_and_hatches_new_ones(arena):
    assert (arena.common.food_used, arena.common.food_cap, len(arena.all("LARVA"))) == (12, 14, 3)
    arena.do("LARVATRAIN_ZERGLING", arena.all("LARVA"))
    [egg] = arena.all("EGG")
    assert (orders(egg), arena.common.food_used) == (["LARVATRAIN_ZERGLING"], 13)
    assert arena.until(lambda: len(arena.all("LARVA")) == 3) == pytest.approx(240, abs=8)
    arena.until(lambda: arena.all("ZERGLING"))
    assert arena.dead == [egg.tag]
    assert len({egg.tag, *(zergling.tag for zergling in arena.all("ZERGLING"))}) == 3


def test_larvae_cannot_overrun_the_supply_in_one_loop(arena):
    for larva in arena.all("LARVA"):
        arena.order("LARVATRAIN_DRONE", larva)
    arena.step()
    assert (len(arena.all("EGG")), arena.errors) == (2, ["NotEnoughFood"])


def test_drones_and_fighters_have_their_own_rally_points(arena):
    arena.do("RALLY_UNITS", arena.one("HATCHERY"), arena.in_main(8, 8))
    arena.do("LARVATRAIN_DRONE", arena.one("LARVA"))
    arena.do("LARVATRAIN_ZERGLING", arena.one("LARVA"))
    arena.step(480)
    assert len(arena.one("HATCHERY").rally_targets) == 2
    assert arena.one("HATCHERY").assigned_harvesters == 1
    assert abs(at(arena.one("ZERGLING")) - arena.in_main(8, 8)) < 2


def test_an_injection_brings_three_larvae(arena):
    [queen] = arena.create("QUEEN", arena.in_main(4, 0))
    arena.do("EFFECT_INJECTLARVA", queen, arena.one("HATCHERY"))
    arena.until(lambda: buffs(arena.one("HATCHERY")) == {"QUEENSPAWNLARVATIMER"}, 30)
    assert arena.until(lambda: len(arena.all("LARVA")) == 6) == 640


def test_a_drone_is_absent_in_its_building_and_comes_back_on_cancel(arena):
    drone, bank = arena.one("DRONE"), arena.common.minerals
    for cancelled in True, False:
        arena.do("ZERGBUILD_SPAWNINGPOOL", drone, arena.in_main(6, 0))
        arena.until(lambda: arena.all("SPAWNINGPOOL"))
        assert (arena.now(drone), arena.common.food_used) == (None, 11)
        if cancelled:
            arena.do("CANCEL", arena.one("SPAWNINGPOOL"))
            assert (arena.now(drone).health, arena.common.minerals) == (40, bank - 50)
    assert drone.tag not in arena.dead
    arena.step(1040)
    assert drone.tag in arena.dead


def test_creep_spreads_from_tumours_each_of_which_spreads_once(arena):
    near, far = arena.in_main(10, 0), arena.in_main(17, 0)
    assert not arena.can_place("ZERGBUILD_SPAWNINGPOOL", far)
    assert not arena.can_place("TERRANBUILD_SUPPLYDEPOT", near)
    [queen] = arena.create("QUEEN", near)
    arena.do("BUILD_CREEPTUMOR", queen, near)
    arena.step(900)
    assert creep(arena)[int(far.imag), int(far.real)]
    tumor = arena.one("CREEPTUMORBURROWED")
    arena.do("BUILD_CREEPTUMOR", tumor, far)
    assert arena.all("CREEPTUMOR")
    assert arena.order("BUILD_CREEPTUMOR", tumor, far + 1j) == "Cooldown"
    arena.kill([tumor, arena.one("CREEPTUMOR")])
    arena.do("MOVE", queen, far)
    arena.step(300)
    assert not creep(arena)[int(far.imag), int(far.real)]


def test_creep_speeds_a_queen_up(arena):
    def walked(start):
        [queen] = arena.create("QUEEN", start)
        arena.do("MOVE", queen, start + arena.in_main(0, 9) - arena.home)
        arena.step(31)
        return abs(at(arena.now(queen)) - start)

    assert walked(arena.in_main(5, -3)) / walked(HERE) == pytest.approx(2.6665)


def test_a_burrowed_unit_is_safe_without_detection(arena):
    [roach] = arena.create("ROACH", HERE)
    arena.do("BURROWDOWN", roach)
    arena.step(10)
    arena.create("MARAUDER", HERE + 3, owner=2)
    arena.step(50)
    assert (arena.now(roach).is_burrowed, arena.now(roach).health) == (True, 145)
    arena.create("RAVEN", HERE + 3, owner=2)
    arena.until(lambda: arena.now(roach).health < 145, 8)


def test_a_baneling_keeps_the_zerglings_tag_and_bursts(arena):
    [zergling] = arena.create("ZERGLING", HERE)
    bank = arena.common.minerals, arena.common.vespene
    arena.do("MORPHTOBANELING_BANELING", zergling)
    assert (bank[0] - arena.common.minerals, bank[1] - arena.common.vespene) == (25, 25)
    assert arena.one("BANELINGCOCOON").tag == zergling.tag
    assert arena.until(lambda: arena.all("BANELING")) == 320
    arena.create("OVERLORD", HERE)
    workers = arena.create("SCV", HERE + 3, 4, owner=2)
    arena.until(lambda: zergling.tag in arena.dead, 40)
    assert sorted(arena.now(scv).health for scv in workers) == [10, 10, 10, 45]  # the furthest


def test_a_cancelled_cocoon_gives_back_the_unit_and_the_money(arena):
    [roach] = arena.create("ROACH", HERE)
    arena.create("OVERLORD", HERE)
    before = arena.common.SerializeToString()
    arena.do("MORPHTORAVAGER_RAVAGER", roach)
    arena.do("CANCEL", arena.one("RAVAGERCOCOON"))
    assert (arena.one("ROACH").tag, arena.common.SerializeToString()) == (roach.tag, before)


def test_bile_lands_late_on_whatever_is_there(arena):
    [ravager] = arena.create("RAVAGER", HERE)
    [medivac] = arena.create("MEDIVAC", HERE + 8, owner=2)
    arena.do("EFFECT_CORROSIVEBILE", ravager, HERE + 8)
    arena.step(47)
    assert (arena.now(medivac).health, len(arena.seen.raw_data.effects)) == (150, 1)
    arena.step()
    assert arena.now(medivac).health == 90


def test_a_hive_counts_as_a_lair():
    arena = sandbox("Zerg")
    overlord = arena.one("OVERLORD")
    assert arena.order("MORPH_OVERSEER", overlord) == "TechRequirementsNotMet"
    arena.create("HIVE", HERE)
    arena.do("MORPH_OVERSEER", overlord)
    arena.step(267)
    assert arena.one("OVERSEER").tag == overlord.tag


def test_units_enter_a_nydus_network_and_leave_by_a_worm(arena):
    [network] = arena.create("NYDUSNETWORK", arena.in_main(7, 0))
    [worm] = arena.create("NYDUSCANAL", HERE)
    arena.do("SMART", arena.create("ROACH", arena.in_main(7, 4), 3), network)
    arena.until(lambda: len(arena.now(worm).passengers) == 3, 60)
    arena.do("UNLOADALL", worm)
    assert [abs(at(roach) - HERE) < 4 for roach in arena.all("ROACH")] == [True] * 3


def test_locusts_fly_to_an_enemy_land_fight_and_expire(arena):
    [host] = arena.create("SWARMHOSTMP", HERE)
    arena.create("SUPPLYDEPOT", HERE + 16, owner=2)
    arena.do("EFFECT_SPAWNLOCUSTS", host, HERE + 16)
    assert [locust.is_flying for locust in arena.all("LOCUSTMPFLYING")] == [True, True]
    arena.until(lambda: len(arena.all("LOCUSTMP")) == 2, 200)
    arena.step(40)
    assert arena.one("SUPPLYDEPOT", 2).health < 400
    arena.until(lambda: not arena.all("LOCUSTMP"), 400, step=4)
