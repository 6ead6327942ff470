"""Terran mechanics, and the rules of air, cloak and transport that all races share."""

import numpy as np
import pytest
from arena_support import Arena, at, buffs, orders, sandbox
from s2clientprotocol import raw_pb2

HERE = 68 + 68j


@pytest.fixture
def arena():
    return sandbox("Terran", "tech_tree")


def test_a_building_lifts_flies_and_lands_on_another_ones_addon(arena):
    [barracks] = arena.create("BARRACKS", HERE)
    [factory] = arena.create("FACTORY", HERE + 8j)
    arena.do("BUILD_REACTOR", barracks)
    arena.step(800)
    reactor = arena.one("BARRACKSREACTOR")
    arena.do("LIFT", [barracks, factory])
    arena.step(32)
    assert arena.one("BARRACKSFLYING").is_flying
    assert arena.one("REACTOR").tag == reactor.tag
    arena.order("MOVE", barracks, HERE - 8j)
    arena.do("LAND", factory, at(barracks))
    arena.until(lambda: arena.all("FACTORY"))
    assert arena.now(factory).add_on_tag == arena.one("FACTORYREACTOR").tag == reactor.tag


def test_an_orbital_costs_the_difference_and_its_mule_mines_225(arena):
    hall, bank = arena.one("COMMANDCENTER"), arena.common.minerals
    arena.do("UPGRADETOORBITAL_ORBITALCOMMAND", hall)
    assert arena.order("COMMANDCENTERTRAIN_SCV", hall) == "NotWhileOccupied"
    arena.step(560)
    assert arena.one("ORBITALCOMMAND").tag == hall.tag
    field = arena.nearest("MINERALFIELD", arena.home)
    arena.do("CALLDOWNMULE_CALLDOWNMULE", hall, field)
    assert arena.order("CALLDOWNMULE_CALLDOWNMULE", hall, field) == "NotEnoughEnergy"
    arena.step(1520)
    assert not arena.all("MULE")
    assert arena.common.minerals - bank == 225 - 150


def test_a_cloaked_unit_is_a_shimmer_until_a_scan_detects_it(arena):
    [orbital] = arena.create("ORBITALCOMMAND", HERE - 20)
    [tank] = arena.create("SIEGETANK", HERE)
    arena.create("OBSERVER", HERE + 3, owner=2)
    arena.create("ROACHBURROWED", HERE + 4, owner=2)
    [shimmer] = [u for u in arena.seen.raw_data.units if u.alliance == raw_pb2.Enemy]
    assert (shimmer.display_type, shimmer.owner, shimmer.health) == (raw_pb2.Hidden, 0, 0)
    assert arena.order("ATTACK", tank, shimmer) == "MustTargetVisibleUnit"
    arena.do("SCANNERSWEEP_SCAN", orbital, HERE)
    assert [effect.effect_id for effect in arena.seen.raw_data.effects] == [6]
    assert arena.now(shimmer).cloak == raw_pb2.CloakedDetected
    assert arena.order("ATTACK", tank, shimmer) == "CantTargetThatUnit"
    assert arena.one("ROACHBURROWED", 2).is_burrowed
    arena.step(280)
    assert arena.now(shimmer).display_type == raw_pb2.Hidden


def test_cloak_drains_energy_until_it_fails(arena):
    [banshee] = arena.create("BANSHEE", HERE)
    arena.do("BEHAVIOR_CLOAKON", banshee)
    assert arena.now(banshee).cloak == raw_pb2.CloakedAllied
    lasted = arena.until(lambda: arena.now(banshee).cloak == raw_pb2.NotCloaked, step=4)
    assert lasted == pytest.approx(25 / 0.9 * 16, abs=12)


def test_a_sieged_tank_splashes_friends_too_and_spares_what_is_close(arena):
    [tank] = arena.create("SIEGETANK", HERE)
    arena.do("SIEGEMODE_SIEGEMODE", tank)
    arena.step(69)
    assert arena.one("SIEGETANKSIEGED").tag == tank.tag
    assert arena.order("MOVE", tank, HERE + 5) == "NotSupported"
    [close] = arena.create("SCV", HERE + 2, owner=2)
    arena.step(10)
    assert arena.now(close).health == 45
    [friend] = arena.create("SCV", HERE + 9 + 0.8j)
    [far] = arena.create("SCV", HERE + 9, owner=2)
    arena.until(lambda: arena.now(far).health < 45, 16)
    assert (arena.now(far).health, arena.now(friend).health) == (5, 5)


def test_a_medivac_heals_and_carries(arena):
    [marine] = arena.create("MARINE", HERE)
    arena.set(marine, "Life", 9)
    [medivac] = arena.create("MEDIVAC", HERE + 2)
    assert arena.until(lambda: arena.now(marine).health == 45) == pytest.approx(64, abs=4)
    arena.do("LOAD", medivac, marine)
    arena.until(lambda: not arena.now(marine), 20)
    assert [p.tag for p in arena.now(medivac).passengers] == [marine.tag]
    assert (arena.now(medivac).cargo_space_taken, arena.common.food_army) == (1, 3)
    arena.do("UNLOADALLAT", medivac, HERE + 20)
    arena.until(lambda: arena.now(marine), 200)
    assert abs(at(arena.now(marine)) - HERE - 20) < 1
    arena.do("SMART", marine, medivac)
    arena.kill([medivac])
    assert sorted(arena.dead) == sorted([marine.tag, medivac.tag])


def test_marines_fire_from_a_bunker_and_outlive_it(arena):
    [bunker] = arena.create("BUNKER", HERE)
    arena.do("SMART", arena.create("MARINE", HERE + 4, 5), bunker)
    arena.step(40)
    assert (len(arena.now(bunker).passengers), len(arena.all("MARINE"))) == (4, 1)
    arena.kill(arena.all("MARINE"))
    [scv] = arena.create("SCV", HERE + 7.5, owner=2)
    arena.until(lambda: not arena.now(scv), 24)
    arena.set(bunker, "Life", 1)
    arena.create("MARAUDER", HERE + 6, owner=2)
    arena.until(lambda: not arena.now(bunker), 20)
    assert len(arena.all("MARINE")) == 4


def test_a_kd8_charge_shows_as_a_unit_then_hurts_and_throws(arena):
    [reaper] = arena.create("REAPER", HERE)
    [friend] = arena.create("SCV", HERE + 4.5)
    arena.do("KD8CHARGE_KD8CHARGE", reaper, HERE + 4)
    assert arena.all("KD8CHARGE")
    assert "KD8CHARGE_KD8CHARGE" not in arena.usable(reaper)
    arena.step(34)
    assert (arena.now(friend).health, at(arena.now(friend))) == (40, HERE + 6.5)
    arena.step(300)
    assert "KD8CHARGE_KD8CHARGE" in arena.usable(reaper)


def test_a_widow_mine_fires_by_itself(arena):
    arena.create("WIDOWMINEBURROWED", HERE)
    [stalker] = arena.create("STALKER", HERE + 4, owner=2)
    arena.step(32)
    assert arena.now(stalker).health + arena.now(stalker).shield == 160 - 125 - 25


def test_a_liberator_fires_only_into_its_zone(arena):
    [liberator] = arena.create("LIBERATOR", HERE)
    [inside] = arena.create("SCV", HERE + 8, owner=2)
    [outside] = arena.create("SCV", HERE - 3, owner=2)
    arena.do("MORPH_LIBERATORAGMODE", liberator, HERE + 5)
    arena.step(120)
    assert (arena.now(inside), arena.now(outside).health) == (None, 45)


def test_a_generic_research_id_means_the_next_level(arena):
    arena = sandbox("Terran", "fast_build")
    [bay] = arena.create("ENGINEERINGBAY", HERE)
    arena.create("ARMORY", HERE + 5)
    [marine] = arena.create("MARINE", HERE - 5)
    for level in 1, 2, 3:
        arena.do("RESEARCH_TERRANINFANTRYWEAPONS", bay)
        assert orders(arena.now(bay))[0].endswith(f"LEVEL{level}")
        arena.step(360)
        assert arena.now(marine).attack_upgrade_level == level


def test_a_badly_damaged_building_burns_down(arena):
    [depot] = arena.create("SUPPLYDEPOT", HERE)
    arena.set(depot, "Life", 20)
    arena.until(lambda: not arena.now(depot), 200, step=8)


def test_a_supply_drop_and_a_sensor_tower(arena):
    [orbital] = arena.create("ORBITALCOMMAND", HERE)
    [depot] = arena.create("SUPPLYDEPOT", HERE + 6)
    cap = arena.common.food_cap
    arena.do("SUPPLYDROP_SUPPLYDROP", orbital, depot)
    assert arena.common.food_cap == cap
    arena.step(64)
    assert (arena.common.food_cap - cap, buffs(arena.now(depot))) == (8, {"SUPPLYDROP"})
    arena.create("SENSORTOWER", HERE - 6)
    arena.create("SCV", HERE - 24, owner=2)
    [blip] = [unit for unit in arena.seen.raw_data.units if unit.is_blip]
    assert (at(blip), blip.tag, blip.unit_type) == (HERE - 24, 0, 0)


def test_a_reaper_crosses_a_cliff_that_a_marine_walks_round():
    arena = Arena()
    terrain = arena.match.game.terrain
    is_high = terrain.height == terrain.height.max()

    def nearest(mask, point):
        rows, columns = np.nonzero(mask)
        return min(columns + 0.5 + 1j * (rows + 0.5), key=lambda other: abs(other - point))

    below = nearest(terrain.placeable & ~is_high, arena.in_main(8, 28))
    above = nearest(terrain.placeable & is_high, below)

    def walked(name):
        [unit] = arena.create(name, above)
        arena.do("MOVE", unit, below)
        loops = arena.until(lambda: not arena.now(unit).orders)
        assert arena.now(unit).pos.z < unit.pos.z
        return loops * {"REAPER": 3.75, "MARINE": 2.25}[name] / 16

    assert walked("REAPER") < 7 < 14 < walked("MARINE")


def test_a_cyclone_locks_on_by_itself_and_fires_as_it_moves(arena):
    [cyclone] = arena.create("CYCLONE", HERE)
    [overlord] = arena.create("OVERLORD", HERE + 7, owner=2)
    arena.step(8)
    assert buffs(arena.now(overlord)) == {"LOCKON"}
    arena.do("MOVE", cyclone, HERE - 3)
    arena.until(lambda: not arena.now(overlord), 10 * 16)
    assert at(arena.now(cyclone)) == pytest.approx(HERE - 3, abs=0.1)


def test_orders_for_the_next_mode_can_be_queued(arena):
    [barracks] = arena.create("BARRACKS", HERE)
    arena.do("LIFT", barracks)
    arena.do("LAND", barracks, at(barracks) + 5, queue=True)
    arena.step(200)
    assert at(arena.one("BARRACKS")) == at(barracks) + 5
