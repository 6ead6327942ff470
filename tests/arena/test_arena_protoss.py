"""Protoss mechanics."""

import pytest
from arena_support import Arena, at, buffs, orders, sandbox

HERE = 68 + 68j


@pytest.fixture
def arena():
    return sandbox("Protoss", "tech_tree", "food")


def test_a_building_needs_power_to_be_placed_and_to_work(arena):
    assert not arena.can_place("PROTOSSBUILD_GATEWAY", HERE + 4)
    [pylon] = arena.create("PYLON", HERE)
    [source] = arena.seen.raw_data.player.power_sources
    assert (source.tag, source.radius) == (pylon.tag, 6.5)
    assert arena.can_place("PROTOSSBUILD_GATEWAY", HERE + 4)
    assert not arena.can_place("PROTOSSBUILD_GATEWAY", HERE + 7)
    [gateway] = arena.create("GATEWAY", HERE + 4)
    arena.do("GATEWAYTRAIN_ZEALOT", gateway)
    arena.step(304)
    arena.kill([pylon])
    arena.step(500)
    assert not arena.now(gateway).is_powered
    assert arena.now(gateway).orders[0].progress == pytest.approx(0.5, abs=0.01)
    arena.create("PYLON", HERE)
    assert arena.until(lambda: arena.all("ZEALOT")) == pytest.approx(304, abs=4)


def test_a_probe_is_free_once_it_has_begun_a_building(arena):
    [probe] = arena.create("PROBE", HERE)
    arena.do("PROTOSSBUILD_PYLON", probe, HERE + 1)
    assert arena.one("PYLON").build_progress < 1
    assert not arena.now(probe).orders


def test_chrono_boost_brings_a_probe_in_181_loops(arena):
    nexus = arena.one("NEXUS")
    arena.order("EFFECT_CHRONOBOOSTENERGYCOST", nexus, nexus)
    arena.do("NEXUSTRAIN_PROBE", nexus)
    assert buffs(arena.now(nexus)) == {"CHRONOBOOSTENERGYCOST"}
    assert arena.until(lambda: len(arena.all("PROBE")) == 13) == pytest.approx(181, abs=1)


def test_shields_come_back_after_a_rest_or_from_a_battery(arena):
    [stalker] = arena.create("STALKER", HERE)
    arena.set(stalker, "Shields", 0)
    arena.step(156)
    assert arena.now(stalker).shield == 0
    arena.step(164)
    assert arena.now(stalker).shield == pytest.approx(20, abs=1)
    arena.create("PYLON", HERE + 6)
    arena.create("SHIELDBATTERY", HERE + 4)
    arena.until(lambda: arena.now(stalker).shield == 80, 32)


@pytest.mark.parametrize(("pylon", "loops"), [(HERE, 81), (HERE + 30, 256)])
def test_gateways_become_warp_gates_which_warp_in_and_rest(arena, pylon, loops):
    arena.create("PYLON", HERE)
    arena.create("PYLON", HERE + 30)
    [gate] = arena.create("GATEWAY", HERE + 4)
    arena.debug(game_state="upgrade")
    arena.until(lambda: arena.all("WARPGATE"), 170)
    assert arena.common.warp_gate_count == 1
    assert arena.order("WARPGATETRAIN_ZEALOT", gate, HERE - 9) != "Success"
    arena.do("WARPGATETRAIN_ZEALOT", gate, pylon - 3)
    assert arena.order("WARPGATETRAIN_ZEALOT", gate, pylon - 3j) == "Cooldown"
    assert arena.until(lambda: arena.finished("ZEALOT")) == loops
    assert arena.until(lambda: "WARPGATETRAIN_ZEALOT" in arena.usable(gate)) == 448 - loops


def test_blink_goes_eight_cells_at_most(arena):
    [stalker] = arena.create("STALKER", HERE)
    arena.do("EFFECT_BLINK", stalker, HERE + 20)
    assert at(arena.now(stalker)) == HERE + 8
    assert arena.order("EFFECT_BLINK", stalker, HERE) == "Cooldown"


@pytest.mark.parametrize("cancelled", [False, True])
def test_an_adept_goes_to_its_shade_unless_that_is_cancelled(arena, cancelled):
    [adept] = arena.create("ADEPT", HERE)
    arena.do("ADEPTPHASESHIFT_ADEPTPHASESHIFT", adept, HERE + 20)
    arena.step(100)
    assert arena.common.food_army == 2
    if cancelled:
        arena.do("CANCEL", arena.one("ADEPTPHASESHIFT"))
    arena.step(62)
    assert not arena.all("ADEPTPHASESHIFT")
    assert at(arena.now(adept)) == pytest.approx(HERE + 20 * (not cancelled), abs=0.1)


def test_two_templar_become_a_new_unit_and_die_when_it_is_finished(arena):
    pair = arena.create("HIGHTEMPLAR", HERE) + arena.create("DARKTEMPLAR", HERE + 5)
    arena.do("MORPH_ARCHON", pair)
    assert orders(arena.now(pair[0])) == ["ARCHON_WARP_TARGET"]
    arena.until(lambda: arena.all("ARCHON"), 40)
    assert not arena.dead
    assert arena.common.food_army == 4
    assert arena.until(lambda: arena.finished("ARCHON")) == 192
    assert sorted(arena.dead) == sorted(templar.tag for templar in pair)


def test_storms_do_80_and_do_not_stack(arena):
    casters = arena.create("HIGHTEMPLAR", HERE, 2)
    [medivac] = arena.create("MEDIVAC", HERE + 8)
    for templar in casters:
        arena.set(templar, "Energy", 75)
    for templar in casters:
        arena.order("PSISTORM_PSISTORM", templar, HERE + 8)
    arena.step(2)
    assert [effect.effect_id for effect in arena.seen.raw_data.effects] == [1, 1]
    arena.step(80)
    assert arena.now(medivac).health == 150 - 80
    assert not arena.seen.raw_data.effects


def test_a_force_field_blocks_for_a_while(arena):
    [sentry] = arena.create("SENTRY", HERE)
    arena.do("FORCEFIELD_FORCEFIELD", sentry, HERE + 5)
    walk = [{"start_pos": {"x": 70, "y": 68.5}, "end_pos": {"x": 76, "y": 68.5}}]
    assert arena.query(pathing=walk).pathing[0].distance > 6.5
    arena.step(244)
    assert arena.query(pathing=walk).pathing[0].distance == 6


def test_a_carrier_fills_its_hangar_and_fights_with_interceptors(arena):
    bank = arena.common.minerals
    arena.create("CARRIER", HERE)
    arena.step(800)
    assert (bank - arena.common.minerals, arena.all("INTERCEPTOR")) == (60, [])
    [tank] = arena.create("SIEGETANK", HERE + 8, owner=2)
    arena.until(lambda: not arena.now(tank), 200)
    assert len(arena.all("INTERCEPTOR")) == 8
    arena.until(lambda: not arena.all("INTERCEPTOR"), 100)


def test_an_oracle_fires_only_with_its_beam_on(arena):
    [oracle] = arena.create("ORACLE", HERE)
    scv = arena.pin("SCV", HERE + 3)
    arena.step(40)
    assert arena.now(scv).health == 45
    arena.do("BEHAVIOR_PULSARBEAMON", oracle)
    arena.until(lambda: not arena.now(scv), 40)


def test_hallucinations_are_harmless_and_only_detection_tells():
    arena = Arena("player", race="Protoss", map_path="Empty128")
    [sentry] = arena.create("SENTRY", HERE)
    arena.set(sentry, "Energy", 75)
    arena.do("HALLUCINATION_STALKER", sentry)
    arena.kill([sentry])
    [depot] = arena.create("SUPPLYDEPOT", HERE + 5, owner=2)
    arena.step(100)
    assert (arena.now(depot).health, arena.common.food_used) == (400, 12)

    def told(player):
        units = arena.observe(player).observation.raw_data.units
        return [unit.is_hallucination for unit in units if unit.unit_type == 74]

    assert (told(1), told(2)) == ([True, True], [False, False])
    arena.create("RAVEN", HERE + 5, owner=2)
    assert told(2) == [True, True]
    arena.step(860)
    assert not arena.all("STALKER")
