"""Nukes, beams, wards and parasites, and what units do by their nature."""

import pytest
from arena_support import at, buffs, orders, sandbox
from s2clientprotocol import raw_pb2
from s2clientprotocol import sc2api_pb2 as api

HERE = 68 + 68j


@pytest.fixture
def arena():
    return sandbox("Terran", "tech_tree")


def caster(arena, name, point=HERE):
    [unit] = arena.create(name, point)
    arena.set(unit, "Energy", 200)
    return unit


def armed_ghost(arena):
    [academy], [ghost] = arena.create("GHOSTACADEMY", HERE - 20), arena.create("GHOST", HERE - 12)
    assert arena.order("TACNUKESTRIKE_NUKECALLDOWN", ghost, HERE) == "NotEnoughCharges"
    bank = arena.common.minerals, arena.common.vespene
    arena.do("BUILD_NUKE", academy)
    assert (bank[0] - arena.common.minerals, bank[1] - arena.common.vespene) == (100, 100)
    assert arena.order("BUILD_NUKE", academy) == "NotSupported"
    arena.step(960)
    return ghost


def test_a_nuke_is_armed_and_lands_in_rings(arena):
    ghost = armed_ghost(arena)
    targets = [arena.create("BARRACKS", HERE + offset)[0] for offset in (0, 7, 9j, -11j)]
    arena.do("TACNUKESTRIKE_NUKECALLDOWN", ghost, HERE)
    assert api.Alert.NuclearLaunchDetected in arena.seen.alerts
    assert [effect.effect_id for effect in arena.seen.raw_data.effects] == [7]
    assert arena.until(lambda: arena.now(targets[0]).health < 1000) == 320
    assert [1000 - arena.now(each).health for each in targets] == [500, 250, 125, 0]
    assert "TACNUKESTRIKE_NUKECALLDOWN" not in arena.usable(ghost)


def test_a_nuke_is_lost_with_its_ghost(arena):
    ghost = armed_ghost(arena)
    [barracks] = arena.create("BARRACKS", HERE)
    arena.do("TACNUKESTRIKE_NUKECALLDOWN", ghost, HERE)
    arena.kill([ghost])
    arena.step(330)
    assert (arena.now(barracks).health, len(arena.seen.raw_data.effects)) == (1000, 0)


def test_a_graviton_beam_lifts_a_unit_for_others_to_shoot(arena):
    lifter, shooter = caster(arena, "PHOENIX"), caster(arena, "PHOENIX", HERE + 2j)
    tank = arena.pin("SIEGETANK", HERE + 3)
    assert arena.order("ATTACK", shooter, tank) == "CantTargetThatUnit"
    arena.do("GRAVITONBEAM_GRAVITONBEAM", lifter, tank)
    arena.step(40)
    assert (arena.now(tank).is_flying, buffs(arena.now(tank))) == (True, {"GRAVITONBEAM"})
    assert arena.now(tank).health < 175
    arena.do("CANCEL", lifter)
    arena.until(lambda: not arena.now(tank).is_flying, 12)


def test_a_stasis_ward_freezes_and_shelters_those_who_come_near(arena):
    arena.do("BUILD_STASISTRAP", caster(arena, "ORACLE"), HERE + 2)
    arena.step(90)
    assert arena.one("ORACLESTASISTRAP").cloak == raw_pb2.CloakedAllied
    [marine] = arena.create("MARINE", HERE + 9, owner=2)
    arena.order("MOVE", marine, HERE - 9, player=2)
    arena.until(lambda: buffs(arena.now(marine)) == {"ORACLESTASISTRAPTARGET"}, 60)
    frozen = arena.now(marine)
    assert arena.order("ATTACK", arena.one("SCV"), frozen) == "CantTargetInvulnerableUnits"
    assert not arena.all("ORACLESTASISTRAP")
    assert arena.until(lambda: at(arena.now(marine)) != at(frozen)) == pytest.approx(480, abs=6)


def test_a_neural_parasite_takes_a_unit_over_for_a_time(arena):
    infestor, [scv] = caster(arena, "INFESTOR"), arena.create("SCV", HERE + 6, owner=2)
    supply = arena.common.food_used
    arena.do("NEURALPARASITE_NEURALPARASITE", infestor, scv)
    assert (arena.now(scv).owner, arena.common.food_used) == (1, supply)
    arena.do("MOVE", scv, HERE + 4j)
    assert orders(arena.now(scv)) == ["MOVE_MOVE"]
    assert arena.until(lambda: arena.now(scv).owner == 2) == pytest.approx(240, abs=2)


def test_a_baneling_goes_for_a_building_only_once_it_may(arena):
    [baneling] = arena.create("BANELING", HERE)
    [depot] = arena.create("SUPPLYDEPOT", HERE + 4, owner=2)
    arena.create("OVERLORD", HERE)
    arena.step(40)
    arena.do("BEHAVIOR_BUILDINGATTACKON", baneling)
    assert arena.until(lambda: not arena.now(baneling), 40) > 10
    assert arena.now(depot).health == 400 - 80


def test_a_lunge_doubles_a_hydralisks_speed_for_a_second(arena):
    slow, quick = (arena.create("HYDRALISK", HERE + y)[0] for y in (0, 3j))
    for unit in slow, quick:
        arena.order("MOVE", unit, at(unit) + 20)
    arena.step(8)
    arena.do("HYDRALISKFRENZY_HYDRALISKFRENZY", quick)
    arena.step(40)
    assert at(arena.now(quick)).real - at(arena.now(slow)).real == pytest.approx(2.25, abs=0.6)


def test_a_changeling_takes_a_disguise_that_only_an_order_sees_through(arena):
    [changeling] = arena.create("CHANGELING", HERE)
    arena.create("PROBE", HERE + 6, owner=2)
    arena.step(8)
    assert arena.one("CHANGELINGZEALOT").tag == changeling.tag
    stalker = arena.pin("STALKER", HERE + 4)
    arena.step(60)
    assert arena.now(changeling).shield == 50
    arena.order("ATTACK", stalker, changeling, player=2)
    arena.until(lambda: not arena.now(changeling), 20)


def test_a_zerg_building_starves_off_creep_and_leaves_broodlings(arena):
    [pool] = arena.create("SPAWNINGPOOL", HERE)
    arena.step(160)
    assert 1000 - arena.now(pool).health == pytest.approx(160 * (0.1876 - 0.0171), abs=1)
    arena.set(pool, "Life", 1)
    arena.until(lambda: not arena.now(pool), 20)
    assert len(arena.all("BROODLING")) == 6
    assert arena.until(lambda: not arena.all("BROODLING")) == pytest.approx(128, abs=4)


@pytest.mark.parametrize(("name", "breaks"), [("ARCHON", True), ("STALKER", False)])
def test_only_a_massive_unit_breaks_a_force_field(arena, name, breaks):
    arena.do("FORCEFIELD_FORCEFIELD", caster(arena, "SENTRY"), HERE + 5)
    arena.do("MOVE", arena.create(name, HERE + 10), HERE + 5)
    arena.step(60)
    assert (not arena.all("FORCEFIELD", 16)) == breaks


def test_damage_interrupts_a_snipe(arena):
    ghost, ultralisk = caster(arena, "GHOST"), arena.pin("ULTRALISK", HERE + 9)
    arena.do("EFFECT_GHOSTSNIPE", ghost, ultralisk)
    arena.pin("MARINE", HERE - 4)
    arena.step(40)
    assert (arena.now(ultralisk).health, arena.now(ghost).energy) == (500, 200)
