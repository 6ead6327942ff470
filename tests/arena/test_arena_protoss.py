"""Protoss mechanics."""

import pytest
from arena_support import Table, at, buffs, orders, sandbox

HERE = 68 + 68j


@pytest.fixture
def table():
    return sandbox("Protoss", "tech_tree", "food")


def test_a_building_needs_power_to_be_placed_and_to_work(table):
    assert not table.can_place("PROTOSSBUILD_GATEWAY", HERE + 4)
    [pylon] = table.create("PYLON", HERE)
    [source] = table.seen.raw_data.player.power_sources
    assert (source.tag, source.radius) == (pylon.tag, 6.5)
    assert table.can_place("PROTOSSBUILD_GATEWAY", HERE + 4)
    assert not table.can_place("PROTOSSBUILD_GATEWAY", HERE + 7)
    [gateway] = table.create("GATEWAY", HERE + 4)
    table.do("GATEWAYTRAIN_ZEALOT", gateway)
    table.step(304)
    table.kill([pylon])
    table.step(500)
    assert not table.now(gateway).is_powered
    assert table.now(gateway).orders[0].progress == pytest.approx(0.5, abs=0.01)
    table.create("PYLON", HERE)
    assert table.until(lambda: table.all("ZEALOT")) == pytest.approx(304, abs=4)


def test_a_probe_is_free_once_it_has_begun_a_building(table):
    [probe] = table.create("PROBE", HERE)
    table.do("PROTOSSBUILD_PYLON", probe, HERE + 1)
    assert table.one("PYLON").build_progress < 1
    assert not table.now(probe).orders


def test_chrono_boost_brings_a_probe_in_181_loops(table):
    nexus = table.one("NEXUS")
    table.order("EFFECT_CHRONOBOOSTENERGYCOST", nexus, nexus)
    table.do("NEXUSTRAIN_PROBE", nexus)
    assert buffs(table.now(nexus)) == {"CHRONOBOOSTENERGYCOST"}
    assert table.until(lambda: len(table.all("PROBE")) == 13) == pytest.approx(181, abs=1)


def test_shields_come_back_after_a_rest_or_from_a_battery(table):
    [stalker] = table.create("STALKER", HERE)
    table.set(stalker, "Shields", 0)
    table.step(156)
    assert table.now(stalker).shield == 0
    table.step(164)
    assert table.now(stalker).shield == pytest.approx(20, abs=1)
    table.create("PYLON", HERE + 6)
    table.create("SHIELDBATTERY", HERE + 4)
    table.until(lambda: table.now(stalker).shield == 80, 32)


@pytest.mark.parametrize(("pylon", "loops"), [(HERE, 81), (HERE + 30, 256)])
def test_gateways_become_warp_gates_which_warp_in_and_rest(table, pylon, loops):
    table.create("PYLON", HERE)
    table.create("PYLON", HERE + 30)
    [gate] = table.create("GATEWAY", HERE + 4)
    table.debug(game_state="upgrade")
    table.until(lambda: table.all("WARPGATE"), 170)
    assert table.common.warp_gate_count == 1
    assert table.order("WARPGATETRAIN_ZEALOT", gate, HERE - 9) != "Success"
    table.do("WARPGATETRAIN_ZEALOT", gate, pylon - 3)
    assert table.order("WARPGATETRAIN_ZEALOT", gate, pylon - 3j) == "Cooldown"
    assert table.until(lambda: table.finished("ZEALOT")) == loops
    assert table.until(lambda: "WARPGATETRAIN_ZEALOT" in table.usable(gate)) == 448 - loops


def test_blink_goes_eight_cells_at_most(table):
    [stalker] = table.create("STALKER", HERE)
    table.do("EFFECT_BLINK", stalker, HERE + 20)
    assert at(table.now(stalker)) == HERE + 8
    assert table.order("EFFECT_BLINK", stalker, HERE) == "Cooldown"


@pytest.mark.parametrize("cancelled", [False, True])
def test_an_adept_goes_to_its_shade_unless_that_is_cancelled(table, cancelled):
    [adept] = table.create("ADEPT", HERE)
    table.do("ADEPTPHASESHIFT_ADEPTPHASESHIFT", adept, HERE + 20)
    table.step(100)
    assert table.common.food_army == 2
    if cancelled:
        table.do("CANCEL", table.one("ADEPTPHASESHIFT"))
    table.step(62)
    assert not table.all("ADEPTPHASESHIFT")
    assert at(table.now(adept)) == pytest.approx(HERE + 20 * (not cancelled), abs=0.1)


def test_two_templar_become_a_new_unit_and_die_when_it_is_finished(table):
    pair = table.create("HIGHTEMPLAR", HERE) + table.create("DARKTEMPLAR", HERE + 5)
    table.do("MORPH_ARCHON", pair)
    assert orders(table.now(pair[0])) == ["ARCHON_WARP_TARGET"]
    table.until(lambda: table.all("ARCHON"), 40)
    assert not table.dead
    assert table.common.food_army == 4
    assert table.until(lambda: table.finished("ARCHON")) == 192
    assert sorted(table.dead) == sorted(templar.tag for templar in pair)


def test_storms_do_80_and_do_not_stack(table):
    casters = table.create("HIGHTEMPLAR", HERE, 2)
    [medivac] = table.create("MEDIVAC", HERE + 8)
    for templar in casters:
        table.set(templar, "Energy", 75)
    for templar in casters:
        table.order("PSISTORM_PSISTORM", templar, HERE + 8)
    table.step(2)
    assert [effect.effect_id for effect in table.seen.raw_data.effects] == [1, 1]
    table.step(80)
    assert table.now(medivac).health == 150 - 80
    assert not table.seen.raw_data.effects


def test_a_force_field_blocks_for_a_while(table):
    [sentry] = table.create("SENTRY", HERE)
    table.do("FORCEFIELD_FORCEFIELD", sentry, HERE + 5)
    walk = [{"start_pos": {"x": 70, "y": 68.5}, "end_pos": {"x": 76, "y": 68.5}}]
    assert table.query(pathing=walk).pathing[0].distance > 6.5
    table.step(244)
    assert table.query(pathing=walk).pathing[0].distance == 6


def test_a_carrier_fills_its_hangar_and_fights_with_interceptors(table):
    bank = table.common.minerals
    table.create("CARRIER", HERE)
    table.step(800)
    assert (bank - table.common.minerals, table.all("INTERCEPTOR")) == (60, [])
    [tank] = table.create("SIEGETANK", HERE + 8, owner=2)
    table.until(lambda: not table.now(tank), 200)
    assert len(table.all("INTERCEPTOR")) == 8
    table.until(lambda: not table.all("INTERCEPTOR"), 100)


def test_an_oracle_fires_only_with_its_beam_on(table):
    [oracle] = table.create("ORACLE", HERE)
    [scv] = table.create("SCV", HERE + 3, owner=2)
    table.step(40)
    assert table.now(scv).health == 45
    table.do("BEHAVIOR_PULSARBEAMON", oracle)
    table.until(lambda: not table.now(scv), 40)


def test_hallucinations_are_harmless_and_only_detection_tells():
    table = Table("player", race="Protoss", map_path="Empty128")
    [sentry] = table.create("SENTRY", HERE)
    table.set(sentry, "Energy", 75)
    table.do("HALLUCINATION_STALKER", sentry)
    table.kill([sentry])
    [depot] = table.create("SUPPLYDEPOT", HERE + 5, owner=2)
    table.step(100)
    assert (table.now(depot).health, table.common.food_used) == (400, 12)

    def told(player):
        units = table.observe(player).observation.raw_data.units
        return [unit.is_hallucination for unit in units if unit.unit_type == 74]

    assert (told(1), told(2)) == ([True, True], [False, False])
    table.create("RAVEN", HERE + 5, owner=2)
    assert told(2) == [True, True]
    table.step(860)
    assert not table.all("STALKER")
