"""Zerg mechanics."""

import numpy as np
import pytest
from arena_support import at, buffs, orders, sandbox

HERE = 68 + 68j


@pytest.fixture
def table():
    return sandbox("Zerg", "tech_tree")


def creep(table):
    image = table.seen.raw_data.map_state.creep
    bits = np.unpackbits(np.frombuffer(image.data, np.uint8))
    return bits.reshape(image.size.y, image.size.x)


def test_an_egg_keeps_the_larvas_tag_and_hatches_new_ones(table):
    assert (table.common.food_used, table.common.food_cap, len(table.all("LARVA"))) == (12, 14, 3)
    table.do("LARVATRAIN_ZERGLING", table.all("LARVA"))
    [egg] = table.all("EGG")
    assert (orders(egg), table.common.food_used) == (["LARVATRAIN_ZERGLING"], 13)
    assert table.until(lambda: len(table.all("LARVA")) == 3) == pytest.approx(240, abs=8)
    table.until(lambda: table.all("ZERGLING"))
    assert table.dead == [egg.tag]
    assert len({egg.tag, *(zergling.tag for zergling in table.all("ZERGLING"))}) == 3


def test_larvae_cannot_overrun_the_supply_in_one_loop(table):
    for larva in table.all("LARVA"):
        table.order("LARVATRAIN_DRONE", larva)
    table.step()
    assert (len(table.all("EGG")), table.errors) == (2, ["NotEnoughFood"])


def test_drones_and_fighters_have_their_own_rally_points(table):
    table.do("RALLY_UNITS", table.one("HATCHERY"), table.in_main(8, 8))
    table.do("LARVATRAIN_DRONE", table.one("LARVA"))
    table.do("LARVATRAIN_ZERGLING", table.one("LARVA"))
    table.step(480)
    assert len(table.one("HATCHERY").rally_targets) == 2
    assert table.one("HATCHERY").assigned_harvesters == 1
    assert abs(at(table.one("ZERGLING")) - table.in_main(8, 8)) < 2


def test_an_injection_brings_three_larvae(table):
    [queen] = table.create("QUEEN", table.in_main(4, 0))
    table.do("EFFECT_INJECTLARVA", queen, table.one("HATCHERY"))
    table.until(lambda: buffs(table.one("HATCHERY")) == {"QUEENSPAWNLARVATIMER"}, 30)
    assert table.until(lambda: len(table.all("LARVA")) == 6) == 640


def test_a_drone_is_absent_in_its_building_and_comes_back_on_cancel(table):
    drone, bank = table.one("DRONE"), table.common.minerals
    for cancelled in True, False:
        table.do("ZERGBUILD_SPAWNINGPOOL", drone, table.in_main(6, 0))
        table.until(lambda: table.all("SPAWNINGPOOL"))
        assert (table.now(drone), table.common.food_used) == (None, 11)
        if cancelled:
            table.do("CANCEL", table.one("SPAWNINGPOOL"))
            assert (table.now(drone).health, table.common.minerals) == (40, bank - 50)
    assert drone.tag not in table.dead
    table.step(1040)
    assert drone.tag in table.dead


def test_creep_spreads_from_tumours_each_of_which_spreads_once(table):
    near, far = table.in_main(10, 0), table.in_main(17, 0)
    assert not table.can_place("ZERGBUILD_SPAWNINGPOOL", far)
    assert not table.can_place("TERRANBUILD_SUPPLYDEPOT", near)
    [queen] = table.create("QUEEN", near)
    table.do("BUILD_CREEPTUMOR", queen, near)
    table.step(900)
    assert creep(table)[int(far.imag), int(far.real)]
    tumor = table.one("CREEPTUMORBURROWED")
    table.do("BUILD_CREEPTUMOR", tumor, far)
    assert table.all("CREEPTUMOR")
    assert table.order("BUILD_CREEPTUMOR", tumor, far + 1j) == "Cooldown"
    table.kill([tumor, table.one("CREEPTUMOR")])
    table.do("MOVE", queen, far)
    table.step(300)
    assert not creep(table)[int(far.imag), int(far.real)]


def test_creep_speeds_a_queen_up(table):
    def walked(start):
        [queen] = table.create("QUEEN", start)
        table.do("MOVE", queen, start + table.in_main(0, 9) - table.home)
        table.step(31)
        return abs(at(table.now(queen)) - start)

    assert walked(table.in_main(5, -3)) / walked(HERE) == pytest.approx(2.67)


def test_a_burrowed_unit_is_safe_without_detection(table):
    [roach] = table.create("ROACH", HERE)
    table.do("BURROWDOWN", roach)
    table.step(10)
    table.create("MARAUDER", HERE + 3, owner=2)
    table.step(50)
    assert (table.now(roach).is_burrowed, table.now(roach).health) == (True, 145)
    table.create("RAVEN", HERE + 3, owner=2)
    table.until(lambda: table.now(roach).health < 145, 8)


def test_a_baneling_keeps_the_zerglings_tag_and_bursts(table):
    [zergling] = table.create("ZERGLING", HERE)
    bank = table.common.minerals, table.common.vespene
    table.do("MORPHTOBANELING_BANELING", zergling)
    assert (bank[0] - table.common.minerals, bank[1] - table.common.vespene) == (25, 25)
    assert table.one("BANELINGCOCOON").tag == zergling.tag
    assert table.until(lambda: table.all("BANELING")) == 320
    table.create("OVERLORD", HERE)
    workers = table.create("SCV", HERE + 3, 4, owner=2)
    table.until(lambda: zergling.tag in table.dead, 40)
    assert [table.now(scv).health for scv in workers] == [10] * 4


def test_a_cancelled_cocoon_gives_back_the_unit_and_the_money(table):
    [roach] = table.create("ROACH", HERE)
    table.create("OVERLORD", HERE)
    before = table.common.SerializeToString()
    table.do("MORPHTORAVAGER_RAVAGER", roach)
    table.do("CANCEL", table.one("RAVAGERCOCOON"))
    assert (table.one("ROACH").tag, table.common.SerializeToString()) == (roach.tag, before)


def test_bile_lands_late_on_whatever_is_there(table):
    [ravager] = table.create("RAVAGER", HERE)
    [medivac] = table.create("MEDIVAC", HERE + 8, owner=2)
    table.do("EFFECT_CORROSIVEBILE", ravager, HERE + 8)
    table.step(55)
    assert (table.now(medivac).health, len(table.seen.raw_data.effects)) == (150, 1)
    table.step()
    assert table.now(medivac).health == 90


def test_a_hive_counts_as_a_lair():
    table = sandbox("Zerg")
    overlord = table.one("OVERLORD")
    assert table.order("MORPH_OVERSEER", overlord) == "TechRequirementsNotMet"
    table.create("HIVE", HERE)
    table.do("MORPH_OVERSEER", overlord)
    table.step(267)
    assert table.one("OVERSEER").tag == overlord.tag


def test_units_enter_a_nydus_network_and_leave_by_a_worm(table):
    [network] = table.create("NYDUSNETWORK", table.in_main(7, 0))
    [worm] = table.create("NYDUSCANAL", HERE)
    table.do("SMART", table.create("ROACH", table.in_main(7, 4), 3), network)
    table.until(lambda: len(table.now(worm).passengers) == 3, 60)
    table.do("UNLOADALL", worm)
    assert [abs(at(roach) - HERE) < 4 for roach in table.all("ROACH")] == [True] * 3


def test_locusts_fly_to_an_enemy_land_fight_and_expire(table):
    [host] = table.create("SWARMHOSTMP", HERE)
    table.create("SUPPLYDEPOT", HERE + 16, owner=2)
    table.do("EFFECT_SPAWNLOCUSTS", host, HERE + 16)
    assert [locust.is_flying for locust in table.all("LOCUSTMPFLYING")] == [True, True]
    table.until(lambda: len(table.all("LOCUSTMP")) == 2, 200)
    table.step(40)
    assert table.one("SUPPLYDEPOT", 2).health < 400
    table.until(lambda: not table.all("LOCUSTMP"), 400, step=4)
