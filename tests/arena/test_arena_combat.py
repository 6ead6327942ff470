"""Walking, fighting and fog."""

import itertools

import numpy as np
import pytest
from arena_support import MINUTE, Table, at, orders, xy
from s2clientprotocol import raw_pb2
from sc2.game_info import GameInfo
from sc2.ids.buff_id import BuffId


@pytest.fixture
def table():
    return Table()


def main_ramp(table):
    info = GameInfo(table.match.game_info(1))
    ramps, _ = info._find_ramps_and_vision_blockers()
    return min(ramps, key=lambda ramp: abs(complex(*ramp.top_center) - table.home))


def research(table, building, ability, loops):
    table.debug(game_state="all_resources")
    [lab] = table.create(building, table.in_main(0, 8))
    assert table.order(ability, lab) == "Success"
    table.step(loops)
    assert table.order(ability, lab) != "Success"
    assert not table.seen.raw_data.player.upgrade_ids
    table.step()
    assert len(table.seen.raw_data.player.upgrade_ids) == 1


def first_hit(table, attacker, victim):
    """The damage of one volley, and the victim after it."""
    [shooter] = table.create(attacker, table.in_main(8, 8))
    [target] = table.create(victim, table.in_main(12, 8), owner=2)
    table.until(lambda: table.now(target).health < target.health_max, 20)
    target = table.now(target)
    table.kill([shooter, target])
    return target.health_max - target.health, target


def test_a_marine_walks_at_its_speed_through_queued_points(table):
    [marine] = table.create("MARINE", table.in_main(5, 5))
    table.order("MOVE", marine, table.in_main(14, 5))
    table.order("ATTACK", marine, table.in_main(14, -4), queue=True)
    table.step()
    assert orders(table.now(marine)) == ["MOVE_MOVE", "ATTACK_ATTACK"]
    assert table.until(lambda: not table.now(marine).orders) == pytest.approx(18 / 2.25 * 16, abs=3)
    assert abs(at(table.now(marine)) - table.in_main(14, -4)) < 0.1


def test_a_patrol_goes_to_and_fro(table):
    [marine] = table.create("MARINE", table.in_main(5, 5))
    table.order("PATROL", marine, table.in_main(11, 5))
    for x in (11, 5, 11):
        table.until(lambda x=x: abs(at(table.now(marine)) - table.in_main(x, 5)) < 0.2, 50)
    assert orders(table.now(marine)) == ["PATROL_PATROL"]


def test_a_crowd_comes_to_rest_without_overlapping(table):
    table.order("MOVE", table.create("MARINE", table.in_main(8, 8), 40), table.middle)
    table.step()
    table.until(lambda: not any(m.orders for m in table.all("MARINE")), step=8)
    table.step(40)
    places = [at(marine) for marine in table.all("MARINE")]
    assert max(abs(place - table.middle) for place in places) < 5
    assert min(abs(a - b) for a, b in itertools.combinations(places, 2)) > 0.65


@pytest.mark.parametrize("seed", range(4))
def test_an_army_crosses_the_map_and_razes_a_base(seed):
    table = Table(seed=seed)
    for offset in (8, -9j, -8 + 8j):
        table.create("BARRACKS", table.enemy_home + offset, owner=2)
    table.create("MARINE", table.in_main(8, 8), 40)
    table.order("MOVE", table.all("MARINE"), table.enemy_home + 4)
    table.step(MINUTE)
    assert all(abs(at(marine) - table.enemy_home) < 14 for marine in table.all("MARINE"))
    while not table.result and table.match.loop < 2 * MINUTE:
        targets = table.all("BARRACKS", 2) + table.all("COMMANDCENTER", 2)
        table.order("ATTACK", table.all("MARINE"), at(targets[0]) if targets else table.enemy_home)
        table.step(16)
    assert table.result == "Victory"


@pytest.mark.parametrize("seed", range(8))
def test_python_sc2s_wall_closes_the_ramp_until_a_depot_is_lowered(seed):
    table = Table(seed=seed)
    ramp = main_ramp(table)
    wall = [("SUPPLYDEPOT", spot) for spot in ramp.corner_depots]
    for name, spot in [*wall, ("BARRACKS", ramp.barracks_correct_placement)]:
        assert table.can_place(f"TERRANBUILD_{name}", complex(*spot))
        table.create(name, complex(*spot))
    table.debug(game_state="gas")
    assert table.order("BUILD_TECHLAB", table.one("BARRACKS")) == "Success"
    table.step()
    way = {"start_pos": xy(table.in_main(4, 4)), "end_pos": xy(table.middle)}
    assert table.query(pathing=[way]).pathing[0].distance == 0

    [marine] = table.create("MARINE", table.in_main(4, 4))
    table.order("MOVE", marine, table.middle)
    table.step(300)
    marine = table.now(marine)
    assert (marine.pos.z, orders(marine)) == (12, [])
    assert abs(at(marine) - complex(*ramp.top_center)) < 7

    table.order("MORPH_SUPPLYDEPOT_LOWER", table.all("SUPPLYDEPOT"))
    table.until(lambda: table.all("SUPPLYDEPOTLOWERED"), 30)
    assert table.query(pathing=[way]).pathing[0].distance >= abs(table.middle - table.in_main(4, 4))
    table.order("MOVE", marine, table.middle)
    table.until(lambda: abs(at(table.now(marine)) - table.middle) < 0.1, step=16)
    table.order("MORPH_SUPPLYDEPOT_RAISE", table.all("SUPPLYDEPOTLOWERED"))
    table.until(lambda: len(table.all("SUPPLYDEPOT")) == 2, 30)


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
def test_damage_counts_armour_bonus_and_hits(table, attacker, victim, damage):
    assert first_hit(table, attacker, victim)[0] == damage


def test_a_marine_kills_a_worker_with_eight_shots_at_its_rate(table):
    [marine] = table.create("MARINE", table.in_main(8, 8))
    [scv] = table.create("SCV", table.in_main(12, 8), owner=2)
    table.until(lambda: table.now(marine).weapon_cooldown > 13)
    assert table.until(lambda: not table.now(scv)) == pytest.approx(7 * 0.861 * 16, abs=1)
    assert table.dead == [scv.tag]
    assert table.seen.score.score_details.killed_value_units == 50


def test_an_idle_unit_closes_in_and_one_that_holds_does_not(table):
    [marine] = table.create("MARINE", table.in_main(5, 8))
    table.order("HOLDPOSITION", marine)
    [scv] = table.create("SCV", table.in_main(12, 8), owner=2)
    table.step(50)
    assert (at(table.now(marine)), table.now(scv).health) == (at(marine), 45)
    table.order("STOP", marine)
    table.until(lambda: table.now(scv).health < 45, 20)


def test_workers_attack_the_target_that_they_are_given(table):
    [depot] = table.create("SUPPLYDEPOT", table.in_main(6, 6), owner=2)
    table.order("SMART", table.all("SCV"), depot)
    table.until(lambda: depot.tag in table.dead, 500, step=8)


def test_stim_costs_health_and_wears_off(table):
    [marine] = table.create("MARINE", table.in_main(4, 4))
    assert table.order("EFFECT_STIM", marine) == "TechRequirementsNotMet"
    research(table, "BARRACKSTECHLAB", "BARRACKSTECHLABRESEARCH_STIMPACK", 2240)
    table.order("EFFECT_STIM", marine)
    table.order("MOVE", marine, table.in_main(16, 4))
    table.step(16)
    stimmed = table.now(marine)
    assert (stimmed.health, stimmed.buff_ids) == (35, [BuffId.STIMPACK.value])
    assert abs(at(stimmed) - at(marine)) == pytest.approx(2.25 * 1.5, abs=0.01)
    assert table.until(lambda: not table.now(marine).buff_ids) == pytest.approx(240 - 16, abs=5)


def test_combat_shield_reaches_old_and_new_marines(table):
    table.create("MARINE", table.in_main(4, 4))
    research(table, "BARRACKSTECHLAB", "RESEARCH_COMBATSHIELD", 1760)
    table.create("MARINE", table.in_main(6, 6))
    assert [(m.health, m.health_max) for m in table.all("MARINE")] == [(55, 55)] * 2


def test_concussive_shells_slow(table):
    research(table, "BARRACKSTECHLAB", "RESEARCH_CONCUSSIVESHELLS", 960)
    assert first_hit(table, "MARAUDER", "SCV")[1].buff_ids == [BuffId.SLOW.value]


def test_a_weapon_level_adds_to_damage_and_bonus(table):
    research(table, "ENGINEERINGBAY", "RESEARCH_TERRANINFANTRYWEAPONS", 2560)
    assert first_hit(table, "MARINE", "SCV")[0] == 7
    assert first_hit(table, "MARAUDER", "MARAUDER")[0] == 21


def test_an_armour_level_takes_from_each_hit(table):
    research(table, "ENGINEERINGBAY", "RESEARCH_TERRANINFANTRYARMOR", 2560)
    [marine] = table.create("MARINE", table.in_main(8, 8))
    table.create("REAPER", table.in_main(12, 8), owner=2)
    table.until(lambda: table.now(marine).health < 45, 20)
    assert (table.now(marine).health, table.now(marine).armor_upgrade_level) == (39, 1)


def test_the_low_ground_does_not_see_up_the_ramp():
    table = Table("player")
    ramp = main_ramp(table)
    [above] = table.create("SCV", complex(*ramp.depot_in_middle))
    [below] = table.create("MARINE", complex(*ramp.bottom_center) + 0.5 + 0.5j, owner=2)
    table.step(30)
    assert abs(at(above) - at(below)) < 8
    assert not [unit for unit in table.observe(2).observation.raw_data.units if unit.owner == 1]
    table.order("ATTACK", below, at(above), player=2)
    table.until(lambda: table.now(above).health < 45, 50)


def test_a_building_in_fog_is_a_snapshot_until_its_place_is_seen_empty(table):
    scouts = table.create("SCV", table.middle + 4)
    [depot] = table.create("SUPPLYDEPOT", table.middle, owner=2)
    table.kill(scouts)
    snapshot = table.one("SUPPLYDEPOT", 2)
    assert (snapshot.display_type, at(snapshot)) == (raw_pb2.Snapshot, at(depot))
    assert snapshot.tag != depot.tag
    assert not snapshot.HasField("health")
    assert table.order("ATTACK", table.one("SCV"), depot) == "MustTargetVisibleUnit"
    table.kill([depot])
    assert table.one("SUPPLYDEPOT", 2) == snapshot
    assert depot.tag not in table.dead
    assert not table.can_place("TERRANBUILD_SUPPLYDEPOT", at(depot))
    table.create("SCV", table.middle + 4)
    assert not table.all("SUPPLYDEPOT", 2)


def test_what_happens_in_fog_changes_no_answer():
    def answers(table):
        way = {"start_pos": xy(table.in_main(4, 4)), "end_pos": xy(table.middle)}
        can_place = table.can_place("TERRANBUILD_BARRACKS", table.middle)
        return (
            table.response,
            table.match.game_info(1).start_raw,
            table.query(pathing=[way]),
            can_place,
        )

    quiet, busy = Table("idle"), Table("easy")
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


def test_visibility_tells_seen_from_explored_from_unknown(table):
    table.kill(table.create("MARINE", table.middle))
    image = table.seen.raw_data.map_state.visibility
    grid = np.frombuffer(image.data, np.uint8).reshape(image.size.y, image.size.x)
    points = table.home, table.middle, table.enemy_home
    assert [grid[int(point.imag), int(point.real)] for point in points] == [2, 1, 0]
