"""Terran mechanics, and the rules of air, cloak and transport that all races share."""

import numpy as np
import pytest
from arena_support import Table, at, buffs, orders, sandbox
from s2clientprotocol import raw_pb2

HERE = 68 + 68j


@pytest.fixture
def table():
    return sandbox("Terran", "tech_tree")


def test_a_building_lifts_flies_and_lands_on_another_ones_addon(table):
    [barracks] = table.create("BARRACKS", HERE)
    [factory] = table.create("FACTORY", HERE + 8j)
    table.do("BUILD_REACTOR", barracks)
    table.step(800)
    reactor = table.one("BARRACKSREACTOR")
    table.do("LIFT", [barracks, factory])
    table.step(32)
    assert table.one("BARRACKSFLYING").is_flying
    assert table.one("REACTOR").tag == reactor.tag
    table.order("MOVE", barracks, HERE - 8j)
    table.do("LAND", factory, at(barracks))
    table.until(lambda: table.all("FACTORY"))
    assert table.now(factory).add_on_tag == table.one("FACTORYREACTOR").tag == reactor.tag


def test_an_orbital_costs_the_difference_and_its_mule_mines_225(table):
    hall, bank = table.one("COMMANDCENTER"), table.common.minerals
    table.do("UPGRADETOORBITAL_ORBITALCOMMAND", hall)
    assert table.order("COMMANDCENTERTRAIN_SCV", hall) == "NotWhileOccupied"
    table.step(560)
    assert table.one("ORBITALCOMMAND").tag == hall.tag
    field = table.nearest("MINERALFIELD", table.home)
    table.do("CALLDOWNMULE_CALLDOWNMULE", hall, field)
    assert table.order("CALLDOWNMULE_CALLDOWNMULE", hall, field) == "NotEnoughEnergy"
    table.step(1520)
    assert not table.all("MULE")
    assert table.common.minerals - bank == 225 - 150


def test_a_cloaked_unit_is_a_shimmer_until_a_scan_detects_it(table):
    [orbital] = table.create("ORBITALCOMMAND", HERE - 20)
    [tank] = table.create("SIEGETANK", HERE)
    table.create("OBSERVER", HERE + 3, owner=2)
    table.create("ROACHBURROWED", HERE + 4, owner=2)
    [shimmer] = [u for u in table.seen.raw_data.units if u.alliance == raw_pb2.Enemy]
    assert (shimmer.display_type, shimmer.owner, shimmer.health) == (raw_pb2.Hidden, 0, 0)
    assert table.order("ATTACK", tank, shimmer) == "MustTargetVisibleUnit"
    table.do("SCANNERSWEEP_SCAN", orbital, HERE)
    assert [effect.effect_id for effect in table.seen.raw_data.effects] == [6]
    assert table.now(shimmer).cloak == raw_pb2.CloakedDetected
    assert table.order("ATTACK", tank, shimmer) == "CantTargetThatUnit"
    assert table.one("ROACHBURROWED", 2).is_burrowed
    table.step(280)
    assert table.now(shimmer).display_type == raw_pb2.Hidden


def test_cloak_drains_energy_until_it_fails(table):
    [banshee] = table.create("BANSHEE", HERE)
    table.do("BEHAVIOR_CLOAKON", banshee)
    assert table.now(banshee).cloak == raw_pb2.CloakedAllied
    lasted = table.until(lambda: table.now(banshee).cloak == raw_pb2.NotCloaked, step=4)
    assert lasted == pytest.approx(25 / 0.9 * 16, abs=12)


def test_a_sieged_tank_splashes_friends_too_and_spares_what_is_close(table):
    [tank] = table.create("SIEGETANK", HERE)
    table.do("SIEGEMODE_SIEGEMODE", tank)
    table.step(69)
    assert table.one("SIEGETANKSIEGED").tag == tank.tag
    assert table.order("MOVE", tank, HERE + 5) == "NotSupported"
    [close] = table.create("SCV", HERE + 2, owner=2)
    table.step(10)
    assert table.now(close).health == 45
    [friend] = table.create("SCV", HERE + 9 + 0.8j)
    [far] = table.create("SCV", HERE + 9, owner=2)
    table.step(4)
    assert (table.now(far).health, table.now(friend).health) == (5, 5)


def test_a_medivac_heals_and_carries(table):
    [marine] = table.create("MARINE", HERE)
    table.set(marine, "Life", 9)
    [medivac] = table.create("MEDIVAC", HERE + 2)
    assert table.until(lambda: table.now(marine).health == 45) == pytest.approx(64, abs=4)
    table.do("LOAD", medivac, marine)
    table.until(lambda: not table.now(marine), 20)
    assert [p.tag for p in table.now(medivac).passengers] == [marine.tag]
    assert (table.now(medivac).cargo_space_taken, table.common.food_army) == (1, 3)
    table.do("UNLOADALLAT", medivac, HERE + 20)
    table.until(lambda: table.now(marine), 200)
    assert abs(at(table.now(marine)) - HERE - 20) < 1
    table.do("SMART", marine, medivac)
    table.kill([medivac])
    assert sorted(table.dead) == sorted([marine.tag, medivac.tag])


def test_marines_fire_from_a_bunker_and_outlive_it(table):
    [bunker] = table.create("BUNKER", HERE)
    table.do("SMART", table.create("MARINE", HERE + 4, 5), bunker)
    table.step(40)
    assert (len(table.now(bunker).passengers), len(table.all("MARINE"))) == (4, 1)
    table.kill(table.all("MARINE"))
    [scv] = table.create("SCV", HERE + 7.5, owner=2)
    table.until(lambda: not table.now(scv), 24)
    table.set(bunker, "Life", 1)
    table.create("MARAUDER", HERE + 6, owner=2)
    table.until(lambda: not table.now(bunker), 20)
    assert len(table.all("MARINE")) == 4


def test_a_kd8_charge_shows_as_a_unit_then_hurts_and_throws(table):
    [reaper] = table.create("REAPER", HERE)
    [friend] = table.create("SCV", HERE + 4.5)
    table.do("KD8CHARGE_KD8CHARGE", reaper, HERE + 4)
    assert table.all("KD8CHARGE")
    assert "KD8CHARGE_KD8CHARGE" not in table.usable(reaper)
    table.step(24)
    assert (table.now(friend).health, at(table.now(friend))) == (40, HERE + 6.5)
    table.step(300)
    assert "KD8CHARGE_KD8CHARGE" in table.usable(reaper)


def test_a_widow_mine_fires_by_itself(table):
    table.create("WIDOWMINEBURROWED", HERE)
    [stalker] = table.create("STALKER", HERE + 4, owner=2)
    table.step(32)
    assert table.now(stalker).health + table.now(stalker).shield == 160 - 125 - 25


def test_a_liberator_fires_only_into_its_zone(table):
    [liberator] = table.create("LIBERATOR", HERE)
    [inside] = table.create("SCV", HERE + 8, owner=2)
    [outside] = table.create("SCV", HERE - 3, owner=2)
    table.do("MORPH_LIBERATORAGMODE", liberator, HERE + 5)
    table.step(120)
    assert (table.now(inside), table.now(outside).health) == (None, 45)


def test_a_generic_research_id_means_the_next_level(table):
    table = sandbox("Terran", "fast_build")
    [bay] = table.create("ENGINEERINGBAY", HERE)
    table.create("ARMORY", HERE + 5)
    [marine] = table.create("MARINE", HERE - 5)
    for level in 1, 2, 3:
        table.do("RESEARCH_TERRANINFANTRYWEAPONS", bay)
        assert orders(table.now(bay))[0].endswith(f"LEVEL{level}")
        table.step(360)
        assert table.now(marine).attack_upgrade_level == level


def test_a_badly_damaged_building_burns_down(table):
    [depot] = table.create("SUPPLYDEPOT", HERE)
    table.set(depot, "Life", 20)
    table.until(lambda: not table.now(depot), 200, step=8)


def test_a_supply_drop_and_a_sensor_tower(table):
    [orbital] = table.create("ORBITALCOMMAND", HERE)
    [depot] = table.create("SUPPLYDEPOT", HERE + 6)
    cap = table.common.food_cap
    table.do("SUPPLYDROP_SUPPLYDROP", orbital, depot)
    assert (table.common.food_cap - cap, buffs(table.now(depot))) == (8, {"SUPPLYDROP"})
    table.create("SENSORTOWER", HERE - 6)
    table.create("SCV", HERE - 24, owner=2)
    [blip] = [unit for unit in table.seen.raw_data.units if unit.is_blip]
    assert (at(blip), blip.tag, blip.unit_type) == (HERE - 24, 0, 0)


def test_a_reaper_crosses_a_cliff_that_a_marine_walks_round():
    table = Table()
    terrain = table.match.game.state.map
    is_high = terrain.height == terrain.height.max()

    def nearest(mask, point):
        rows, columns = np.nonzero(mask)
        return min(columns + 0.5 + 1j * (rows + 0.5), key=lambda other: abs(other - point))

    below = nearest(terrain.placeable & ~is_high, table.in_main(8, 28))
    above = nearest(terrain.placeable & is_high, below)

    def walked(name):
        [unit] = table.create(name, above)
        table.do("MOVE", unit, below)
        loops = table.until(lambda: not table.now(unit).orders)
        assert table.now(unit).pos.z < unit.pos.z
        return loops * {"REAPER": 3.75, "MARINE": 2.25}[name] / 16

    assert walked("REAPER") < 7 < 14 < walked("MARINE")


def test_a_cyclone_locks_on_by_itself_and_fires_as_it_moves(table):
    [cyclone] = table.create("CYCLONE", HERE)
    [overlord] = table.create("OVERLORD", HERE + 7, owner=2)
    table.step(8)
    assert buffs(table.now(overlord)) == {"LOCKON"}
    table.do("MOVE", cyclone, HERE - 3)
    table.until(lambda: not table.now(overlord), 10 * 16)
    assert at(table.now(cyclone)) == pytest.approx(HERE - 3, abs=0.1)


def test_orders_for_the_next_mode_can_be_queued(table):
    [barracks] = table.create("BARRACKS", HERE)
    table.do("LIFT", barracks)
    table.do("LAND", barracks, at(barracks) + 5, queue=True)
    table.step(200)
    assert at(table.one("BARRACKS")) == at(barracks) + 5
