"""Walking, fighting and fog."""

import itertools

import numpy as np
import pytest
from arena_support import MINUTE, Arena, at, main_ramp, orders, sandbox, xy
from s2clientprotocol import raw_pb2
from sc2.ids.buff_id import BuffId


@pytest.fixture
def arena():
    return Arena()


def research(arena, building, ability, loops):
    arena.debug(game_state="all_resources")
    [lab] = arena.create(building, arena.in_main(0, 8))
    assert arena.order(ability, lab) == "Success"
    arena.step(loops)
    assert arena.order(ability, lab) != "Success"
    assert not arena.seen.raw_data.player.upgrade_ids
    arena.step()
    assert len(arena.seen.raw_data.player.upgrade_ids) == 1


def first_hit(arena, attacker, victim):
    """The damage of one volley, and the victim after it."""
    [shooter] = arena.create(attacker, arena.in_main(8, 8))
    target = arena.pin(victim, arena.in_main(12, 8))
    arena.until(lambda: arena.now(target).health < target.health_max, 20)
    arena.step(3)  # for a second hit
    target = arena.now(target)
    arena.kill([shooter, target])
    return target.health_max - target.health, target


def test_a_marine_walks_at_its_speed_through_queued_points(arena):
    [marine] = arena.create("MARINE", arena.in_main(5, 5))
    arena.order("MOVE", marine, arena.in_main(14, 5))
    arena.order("ATTACK", marine, arena.in_main(14, -4), queue=True)
    arena.step()
    assert orders(arena.now(marine)) == ["MOVE_MOVE", "ATTACK_ATTACK"]
    assert arena.until(lambda: not arena.now(marine).orders) == pytest.approx(18 / 2.25 * 16, abs=3)
    assert abs(at(arena.now(marine)) - arena.in_main(14, -4)) < 0.1


def test_a_patrol_goes_to_and_fro(arena):
    [marine] = arena.create("MARINE", arena.in_main(5, 5))
    arena.order("PATROL", marine, arena.in_main(11, 5))
    for x in (11, 5, 11):
        arena.until(lambda x=x: abs(at(arena.now(marine)) - arena.in_main(x, 5)) < 0.2, 50)
    assert orders(arena.now(marine)) == ["PATROL_PATROL"]


def test_a_crowd_comes_to_rest_without_overlapping(arena):
    arena.order("MOVE", arena.create("MARINE", arena.in_main(8, 8), 40), arena.middle)
    arena.step()
    arena.until(lambda: not any(m.orders for m in arena.all("MARINE")), step=8)
    arena.step(40)
    places = [at(marine) for marine in arena.all("MARINE")]
    assert max(abs(place - arena.middle) for place in places) < 5
    assert min(abs(a - b) for a, b in itertools.combinations(places, 2)) > 0.65


@pytest.mark.parametrize("seed", range(4))
def test_an_army_crosses_the_map_and_razes_a_base(seed):
    arena = Arena(seed=seed)
    for offset in (8, -9j, -8 + 8j):
        arena.create("BARRACKS", arena.enemy_home + offset, owner=2)
    arena.create("MARINE", arena.in_main(8, 8), 40)
    arena.order("MOVE", arena.all("MARINE"), arena.enemy_home + 4)
    arena.step(MINUTE)
    assert all(abs(at(marine) - arena.enemy_home) < 14 for marine in arena.all("MARINE"))
    while not arena.result and arena.match.loop < 2 * MINUTE:
        targets = arena.all("BARRACKS", 2) + arena.all("COMMANDCENTER", 2)
        arena.order("ATTACK", arena.all("MARINE"), at(targets[0]) if targets else arena.enemy_home)
        arena.step(16)
    assert arena.result == "Victory"


@pytest.mark.parametrize("seed", range(8))
def test_python_sc2s_wall_closes_the_ramp_until_a_depot_is_lowered(seed):
    arena = Arena(seed=seed)
    ramp = main_ramp(arena)
    wall = [("SUPPLYDEPOT", spot) for spot in ramp.corner_depots]
    for name, spot in [*wall, ("BARRACKS", ramp.barracks_correct_placement)]:
        assert arena.can_place(f"TERRANBUILD_{name}", complex(*spot))
        arena.create(name, complex(*spot))
    arena.debug(game_state="gas")
    assert arena.order("BUILD_TECHLAB", arena.one("BARRACKS")) == "Success"
    arena.step()
    way = {"start_pos": xy(arena.in_main(4, 4)), "end_pos": xy(arena.middle)}
    assert arena.query(pathing=[way]).pathing[0].distance == 0

    [marine] = arena.create("MARINE", arena.in_main(4, 4))
    arena.order("MOVE", marine, arena.middle)
    arena.step(300)
    marine = arena.now(marine)
    assert (marine.pos.z, orders(marine)) == (12, [])
    assert abs(at(marine) - complex(*ramp.top_center)) < 7

    arena.order("MORPH_SUPPLYDEPOT_LOWER", arena.all("SUPPLYDEPOT"))
    arena.until(lambda: arena.all("SUPPLYDEPOTLOWERED"), 30)
    assert arena.query(pathing=[way]).pathing[0].distance >= abs(arena.middle - arena.in_main(4, 4))
    arena.order("MOVE", marine, arena.middle)
    arena.until(lambda: abs(at(arena.now(marine)) - arena.middle) < 0.1, step=16)
    arena.order("MORPH_SUPPLYDEPOT_RAISE", arena.all("SUPPLYDEPOTLOWERED"))
    arena.until(lambda: len(arena.all("SUPPLYDEPOT")) == 2, 30)


@pytest.mark.parametrize(
    ("attacker", "victim", "damage"),
    [
        ("MARINE", "SCV", 6),
        ("MARINE", "MARAUDER", 5),
        ("MARAUDER", "MARINE", 10),
        ("MARAUDER", "MARAUDER", 19),
        ("REAPER", "MARAUDER", 6),
    ],
)
def test_damage_counts_armour_bonus_and_hits(arena, attacker, victim, damage):
    assert first_hit(arena, attacker, victim)[0] == damage


def test_a_marine_kills_a_worker_with_eight_shots_at_its_rate(arena):
    [marine] = arena.create("MARINE", arena.in_main(8, 8))
    scv = arena.pin("SCV", arena.in_main(12, 8))
    arena.until(lambda: arena.now(marine).weapon_cooldown > 10)
    assert arena.until(lambda: not arena.now(scv)) == pytest.approx(7 * (0.861 * 16 + 0.5), abs=6)
    assert arena.dead == [scv.tag]
    assert arena.seen.score.score_details.killed_value_units == 50


def test_an_idle_unit_closes_in_and_one_that_holds_does_not(arena):
    [marine] = arena.create("MARINE", arena.in_main(5, 8))
    arena.order("HOLDPOSITION", marine)
    [scv] = arena.create("SCV", arena.in_main(11.1, 8), owner=2)
    arena.step(50)
    assert (at(arena.now(marine)), arena.now(scv).health) == (at(marine), 45)
    arena.order("STOP", marine)
    arena.until(lambda: arena.now(scv).health < 45, 20)


def test_workers_attack_the_target_that_they_are_given(arena):
    [depot] = arena.create("SUPPLYDEPOT", arena.in_main(6, 6), owner=2)
    arena.order("SMART", arena.all("SCV"), depot)
    arena.until(lambda: depot.tag in arena.dead, 500, step=8)


def test_stim_costs_health_and_wears_off(arena):
    [marine] = arena.create("MARINE", arena.in_main(4, 4))
    assert arena.order("EFFECT_STIM", marine) == "TechRequirementsNotMet"
    research(arena, "BARRACKSTECHLAB", "BARRACKSTECHLABRESEARCH_STIMPACK", 2240)
    arena.order("EFFECT_STIM", marine)
    arena.order("MOVE", marine, arena.in_main(16, 4))
    arena.step(4)  # in which it turns
    marine = arena.now(marine)
    arena.step(16)
    stimmed = arena.now(marine)
    assert (stimmed.health, stimmed.buff_ids) == (35, [BuffId.STIMPACK.value])
    assert abs(at(stimmed) - at(marine)) == pytest.approx(2.25 * 1.5, abs=0.01)
    assert arena.until(lambda: not arena.now(marine).buff_ids) == pytest.approx(240 - 20, abs=5)


def test_combat_shield_reaches_old_and_new_marines(arena):
    arena.create("MARINE", arena.in_main(4, 4))
    research(arena, "BARRACKSTECHLAB", "RESEARCH_COMBATSHIELD", 1760)
    arena.create("MARINE", arena.in_main(6, 6))
    assert [(m.health, m.health_max) for m in arena.all("MARINE")] == [(55, 55)] * 2


def test_concussive_shells_slow(arena):
    research(arena, "BARRACKSTECHLAB", "RESEARCH_CONCUSSIVESHELLS", 960)
    assert first_hit(arena, "MARAUDER", "SCV")[1].buff_ids == [BuffId.SLOW.value]


def test_a_weapon_level_adds_to_damage_and_bonus(arena):
    research(arena, "ENGINEERINGBAY", "RESEARCH_TERRANINFANTRYWEAPONS", 2560)
    assert first_hit(arena, "MARINE", "SCV")[0] == 7
    assert first_hit(arena, "MARAUDER", "MARAUDER")[0] == 21


def test_an_armour_level_takes_from_each_hit(arena):
    research(arena, "ENGINEERINGBAY", "RESEARCH_TERRANINFANTRYARMOR", 2560)
    [marine] = arena.create("MARINE", arena.in_main(8, 8))
    arena.create("REAPER", arena.in_main(12, 8), owner=2)
    arena.until(lambda: arena.now(marine).health < 45, 20)
    arena.step(3)
    assert (arena.now(marine).health, arena.now(marine).armor_upgrade_level) == (39, 1)


def test_the_low_ground_does_not_see_up_the_ramp():
    arena = Arena("player")
    ramp = main_ramp(arena)
    [above] = arena.create("SCV", complex(*ramp.depot_in_middle))
    [below] = arena.create("MARINE", complex(*ramp.bottom_center) + 0.5 + 0.5j, owner=2)
    arena.step(30)
    assert abs(at(above) - at(below)) < 8
    assert not [unit for unit in arena.observe(2).observation.raw_data.units if unit.owner == 1]
    arena.order("ATTACK", below, at(above), player=2)
    arena.until(lambda: arena.now(above).health < 45, 50)


def test_a_building_in_fog_is_a_snapshot_until_its_place_is_seen_empty(arena):
    scouts = arena.create("SCV", arena.middle + 4)
    [depot] = arena.create("SUPPLYDEPOT", arena.middle, owner=2)
    arena.kill(scouts)
    snapshot = arena.one("SUPPLYDEPOT", 2)
    assert (snapshot.display_type, at(snapshot)) == (raw_pb2.Snapshot, at(depot))
    assert snapshot.tag != depot.tag
    assert not snapshot.HasField("health")
    assert arena.order("ATTACK", arena.one("SCV"), depot) == "MustTargetVisibleUnit"
    arena.kill([depot])
    assert arena.one("SUPPLYDEPOT", 2) == snapshot
    assert depot.tag not in arena.dead
    assert not arena.can_place("TERRANBUILD_SUPPLYDEPOT", at(depot))
    arena.create("SCV", arena.middle + 4)
    assert not arena.all("SUPPLYDEPOT", 2)


def test_what_happens_in_fog_changes_no_answer():
    def answers(arena):
        way = {"start_pos": xy(arena.in_main(4, 4)), "end_pos": xy(arena.middle)}
        can_place = arena.can_place("TERRANBUILD_BARRACKS", arena.middle)
        return (
            arena.response,
            arena.match.game_info(1).start_raw,
            arena.query(pathing=[way]),
            can_place,
        )

    quiet, busy = Arena("idle"), Arena("easy")
    busy.create("BARRACKS", busy.middle, owner=2)
    quiet.step()
    for _ in range(20):
        quiet.step(200)
        busy.step(200)
        assert answers(quiet) == answers(busy)
    busy.debug(game_state="show_map")
    enemies = busy.all(owner=2)
    assert len(enemies) > 20
    assert not any(unit.orders or unit.rally_targets for unit in enemies)


def test_visibility_tells_seen_from_explored_from_unknown(arena):
    arena.kill(arena.create("MARINE", arena.middle))
    image = arena.seen.raw_data.map_state.visibility
    grid = np.frombuffer(image.data, np.uint8).reshape(image.size.y, image.size.x)
    points = arena.home, arena.middle, arena.enemy_home
    assert [grid[int(point.imag), int(point.real)] for point in points] == [2, 1, 0]


@pytest.mark.parametrize(("name", "damage"), [("TEMPEST", 30 + 22), ("THOR", 30)])
def test_of_two_weapons_the_heavier_hits_a_colossus(name, damage):
    arena = sandbox()
    colossus = arena.pin("COLOSSUS", 68 + 68j)
    arena.create(name, 73 + 68j)
    arena.until(lambda: arena.now(colossus).shield < arena.now(colossus).shield_max)
    assert arena.now(colossus).shield_max - arena.now(colossus).shield == damage
