"""What micro depends on: sizes, turning, wind-up, missiles, calls for help and high ground."""

from itertools import pairwise

import pytest
from arena_support import Arena, at, main_ramp, orders, sandbox
from s2clientprotocol import sc2api_pb2 as api
from sc2.ids.ability_id import AbilityId

from sc2eis.arena.data.arrays import KINDS
from sc2eis.arena.game import Game
from sc2eis.arena.observation.view import view_of
from sc2eis.arena.state.life import spawn
from sc2eis.arena.terrain import maps

HERE = 68 + 68j


@pytest.fixture
def arena():
    return sandbox()


def enclose(arena, gap):
    """A ring of depots round HERE with one gap, in the east. Gives the gap's middle."""
    wall = [complex(x, y) for x in range(-4, 5, 2) for y in (-4, 6)]
    wall += [complex(-6, y) for y in range(-4, 7, 2)]
    wall += [complex(6, y) for y in (-4, -2, 0, 2 + gap, 4 + gap)]
    for offset in wall:
        arena.create("SUPPLYDEPOT", HERE + offset)
    return HERE + complex(6, 1 + gap / 2)


@pytest.mark.parametrize(
    ("name", "gap", "passes"),
    [
        ("ZERGLING", 0, False),
        ("ZEALOT", 1, True),
        ("STALKER", 1, True),
        ("SIEGETANK", 1, False),
        ("ARCHON", 1, False),
        ("THOR", 2, True),
    ],
)
def test_a_unit_passes_only_a_gap_that_is_wide_enough(arena, name, gap, passes):
    enclose(arena, gap)
    [unit] = arena.create(name, HERE)
    arena.do("MOVE", unit, HERE + 12)
    arena.until(lambda: not arena.now(unit).orders, 300)
    assert (at(arena.now(unit)).real > HERE.real + 7) == passes


@pytest.mark.parametrize("offset", [0, 0.9])
def test_a_worker_is_not_shut_in_by_the_building_that_closes_a_pocket(arena, offset):
    pocket = HERE + 0.5 + 0.5j
    for corner in -1 + 0j, 2j, 1 - 1j:
        arena.create("SUPPLYDEPOT", HERE + corner)
    [scv] = arena.create("SCV", pocket + offset)
    arena.create("SUPPLYDEPOT", HERE + 2 + 1j)
    arena.do("MOVE", scv, HERE + 9)
    arena.until(lambda: abs(at(arena.now(scv)) - HERE - 9) < 0.5, 150)


def test_a_zealot_that_holds_a_gap_keeps_zerglings_out(arena):
    [zealot] = arena.create("ZEALOT", enclose(arena, 1))
    arena.do("HOLDPOSITION", zealot)
    arena.debug(game_state="god")
    zerglings = arena.create("ZERGLING", HERE + 11, 20, owner=2)
    for _ in range(25):
        arena.order("MOVE", arena.all("ZERGLING", 2), HERE, player=2)
        arena.step(4)
        assert all(at(each).real > HERE.real + 6 for each in arena.all("ZERGLING", 2))
    assert len(zerglings) > len(arena.all("ZERGLING", 2)) > 10
    assert at(arena.now(zealot)) == at(zealot)


@pytest.mark.parametrize("name", ["THOR", "ULTRALISK", "SIEGETANK"])
def test_the_largest_units_fit_the_ramp(name):
    arena = Arena()
    [unit] = arena.create(name, arena.in_main(6, 6))
    arena.do("MOVE", unit, arena.middle)
    arena.until(lambda: abs(at(arena.now(unit)) - arena.middle) < 0.5, step=16)


def test_friends_that_meet_head_on_in_a_gap_get_past_each_other():
    """The thor is too wide for the gap, and must back out through those that want to go in."""
    arena = Arena(seed=2)
    crowd = {
        "THOR": [65.68 + 12.4j, 67.26 + 11.32j],  # the first is between a geyser and a field
        "QUEEN": [65.48 + 10.93j, 67.52 + 9.55j, 65.86 + 9.28j],
        "STALKER": [64.61 + 9.98j],
        "MARINE": [66.41 + 10.39j],
    }
    places = [(arena.create(name, place)[0], place) for name in crowd for place in crowd[name]]
    units = [unit for unit, _ in places]
    assert arena.order("MOVE", units, 36 + 95j) == "Success"
    for unit, place in places:
        arena.inner(unit).position = place
    arena.until(lambda: all(at(arena.now(unit)).imag > 16 for unit in units), step=16)


def test_a_ramp_is_a_choke():
    def loops_to_leave(count):
        arena = Arena()
        top = complex(*main_ramp(arena).top_center)
        marines = arena.create("MARINE", top + (arena.home - top) / 3, count)
        arena.do("MOVE", marines, arena.middle)
        return arena.until(lambda: all(m.pos.z < 11 for m in arena.all("MARINE")), step=4)

    assert loops_to_leave(80) > 2 * loops_to_leave(1)


def test_melee_units_surround_their_target(arena):
    infestor = arena.pin("INFESTOR", HERE + 5)
    drones = arena.create("DRONE", HERE - 3, 6)
    arena.do("ATTACK", drones, infestor)
    for _ in range(90):
        arena.set(infestor, "Life", 90)
    assert all(abs(at(arena.now(drone)) - HERE - 5) < 1.25 for drone in drones)


def strides(arena, name, goal, loops):
    [unit] = arena.create(name, HERE)
    arena.order("MOVE", unit, HERE + goal)
    places = [at(unit)]
    for _ in range(loops):
        arena.step()
        places.append(at(arena.now(unit)))
    return [abs(after - before) for before, after in pairwise(places)]


def test_a_worker_gathers_speed_and_brakes(arena):
    steps = strides(arena, "SCV", -6 - 6j, 80)
    assert steps[:18] == pytest.approx([2.5 / 256 * (n + 1) for n in range(18)], abs=1e-3)
    assert max(steps) == pytest.approx(2.8125 / 16, abs=1e-4)
    assert 0 < [step for step in steps if step][-2] < 0.05


def test_a_thor_turns_before_it_walks_and_a_marine_turns_sooner():
    waits = [strides(sandbox(), name, 6 + 6j, 10).count(0) for name in ("THOR", "MARINE")]
    assert waits == [2, 1]


def test_an_order_during_the_wind_up_cancels_the_shot(arena):
    [thor] = arena.create("THOR", HERE)
    [depot] = arena.create("SUPPLYDEPOT", HERE - 5 - 5j, owner=2)
    arena.step(10)
    arena.do("MOVE", thor, HERE + 8)
    arena.step(30)
    assert (arena.now(depot).health, arena.now(thor).weapon_cooldown) == (400, 0)
    arena.do("ATTACK", thor, depot)
    assert arena.until(lambda: arena.now(depot).health < 400) > 13


def test_a_missile_takes_its_time_and_blink_dodges_it(arena):
    arena.debug(game_state="tech_tree")
    [stalker] = arena.create("STALKER", HERE)
    marauder = arena.pin("MARAUDER", HERE + 7)

    def has_fired():
        return arena.inner(marauder).ready_at > arena.match.loop + 20

    arena.step(10)
    arena.until(has_fired, 30)
    shield = arena.now(stalker).shield
    assert arena.until(lambda: arena.now(stalker).shield < shield, 20) == pytest.approx(4, abs=1)
    shield = arena.now(stalker).shield
    arena.until(has_fired)
    arena.do("EFFECT_BLINK_STALKER", stalker, HERE - 8)
    arena.step(20)
    assert arena.now(stalker).shield == shield


@pytest.mark.parametrize(("name", "shots"), [("MARAUDER", 4), ("MARINE", 1)])
def test_missiles_overkill_and_instant_hits_do_not(arena, name, shots):
    shooters = [arena.create(name, HERE + complex(y, -y))[0] for y in (-1.5, -0.5, 0.5, 1.5)]
    arena.create("CHANGELINGMARINE", HERE - 3.3 - 3.3j, owner=2)
    arena.do("ATTACK", shooters, arena.one("CHANGELINGMARINE", 2))
    arena.until(lambda: arena.dead, 12)
    assert sum(arena.now(each).weapon_cooldown > 0 for each in shooters) == shots


def test_a_unit_that_is_hit_calls_those_near_it_for_help(arena):
    near, far = (arena.create("ZEALOT", HERE + 9 + y)[0] for y in (3j, 8j))
    arena.create("PYLON", HERE + 9)
    arena.pin("STALKER", HERE + 2)
    arena.step(40)
    assert abs(at(arena.now(near)) - at(near)) > 2
    assert at(arena.now(far)) == at(far)


def test_an_idle_unit_follows_an_enemy_to_the_end_of_its_leash_and_returns(arena):
    [zealot] = arena.create("ZEALOT", HERE)
    [bait] = arena.create("MARINE", HERE + 4, owner=2)
    arena.order("MOVE", bait, HERE + 50, player=2)
    furthest = 0
    for _ in range(90):
        arena.step(4)
        furthest = max(furthest, abs(at(arena.now(zealot)) - HERE))
    assert furthest == pytest.approx(21, abs=1.5)
    assert abs(at(arena.now(zealot)) - HERE) < 0.5


def test_an_attack_move_gives_up_a_long_chase_and_goes_on(arena):
    [zealot] = arena.create("ZEALOT", HERE)
    arena.order("MOVE", arena.create("MARINE", HERE + 4, owner=2), HERE + 60, player=2)
    arena.do("ATTACK", zealot, HERE - 8)
    arena.until(lambda: at(arena.now(zealot)).real > HERE.real + 19, 200)
    arena.until(lambda: abs(at(arena.now(zealot)) - (HERE - 8)) < 0.5, 280)


def test_an_idle_worker_flees_and_a_mining_one_does_not():
    arena = Arena()
    [idler] = arena.create("SCV", arena.in_main(8, 8))
    arena.pin("MARINE", arena.in_main(12, 8))
    arena.step(60)
    assert abs(at(arena.now(idler)) - at(idler)) > 4
    arena.pin("MARINE", arena.in_main(-5, -5))
    arena.step(60)
    assert all(scv.orders for scv in arena.all("SCV") if scv.tag != idler.tag)


def test_an_attacker_in_the_fog_shows_for_three_seconds(arena):
    [barracks] = arena.create("BARRACKS", HERE)
    arena.create("SUPPLYDEPOT", HERE + 4j, owner=2)
    assert not arena.create("SIEGETANKSIEGED", HERE + 14, owner=2)
    arena.until(lambda: arena.all("SIEGETANKSIEGED", 2), 20)
    arena.kill([barracks])
    assert arena.until(lambda: not arena.all("SIEGETANKSIEGED", 2)) == pytest.approx(48, abs=6)


def test_an_attacker_on_high_ground_stays_hidden_and_its_victim_runs():
    arena = Arena()
    ramp = main_ramp(arena)
    top, bottom = complex(*ramp.top_center), complex(*ramp.bottom_center)
    [zealot] = arena.create("ZEALOT", bottom)
    arena.create("OVERLORD", bottom, owner=2)
    arena.create("STALKER", top + (top - bottom) / 10, owner=2)
    for _ in range(20):
        arena.step(2)
        assert not arena.all("STALKER", 2)
    assert arena.now(zealot).shield < 50
    assert abs(at(arena.now(zealot)) - top) > abs(at(zealot) - top) + 2


def test_higher_ground_hides_the_low_ground_behind_it():
    terrain = maps.flat(0)
    terrain.height[60:76, 70:72] = maps.HIGH
    game = Game(terrain, ["Terran"] * 2)
    for name, seen in ("Marine", False), ("Overlord", True):
        spawn(game.world, KINDS[name], 1, HERE, 0)
        game.advance_to(game.loop + 1)
        visible = view_of(game.world, 1).visible
        assert (visible[68, 62], visible[68, 74]) == (True, seen)


def test_a_phoenix_fires_as_it_flies(arena):
    [phoenix] = arena.create("PHOENIX", HERE - 8)
    overlord = arena.pin("OVERLORD", HERE + 2j)
    arena.do("MOVE", phoenix, HERE + 12)
    arena.until(lambda: arena.now(overlord).health < 200, 60)
    assert orders(arena.now(phoenix)) == ["MOVE_MOVE"]


def test_alerts_and_the_score_tell_of_training_attacks_and_losses(arena):
    alerts = []

    def step(loops):
        arena.step(loops)
        alerts.extend(map(api.Alert.Name, arena.seen.alerts))

    arena.order("COMMANDCENTERTRAIN_SCV", arena.one("COMMANDCENTER"))
    [marauder] = arena.create("MARAUDER", HERE)
    arena.order("HOLDPOSITION", marauder)
    arena.set(marauder, "Life", 12)
    arena.pin("MARINE", HERE + 4)
    step(280)
    assert alerts == ["UnitUnderAttack", "TrainWorkerComplete"]
    details = arena.seen.score.score_details
    assert (details.lost_minerals.army, details.lost_vespene.army) == (100, 25)
    assert (details.total_damage_taken.life, details.total_damage_dealt.life) == (12, 20)
    assert details.used_minerals.economy == 400 + 13 * 50
    assert details.idle_worker_time == pytest.approx(12 * arena.match.loop / 16, rel=0.02)


def test_a_buff_shows_its_time_and_the_camera_what_is_on_screen(arena):
    arena.debug(game_state="tech_tree")
    [marine] = arena.create("MARINE", HERE)
    arena.do("EFFECT_STIM", marine)
    arena.step(40)
    marine = arena.now(marine)
    assert (marine.buff_duration_remain, marine.buff_duration_max) == (200, 240)
    assert (marine.is_on_screen, arena.one("COMMANDCENTER").is_on_screen) == (False, True)


def test_autocast_can_be_switched(arena):
    [scv], [medivac] = arena.create("SCV", HERE), arena.create("MEDIVAC", HERE)
    [marine], [depot] = arena.create("MARINE", HERE + 1), arena.create("SUPPLYDEPOT", HERE + 4)
    for unit, name in (scv, "EFFECT_REPAIR"), (medivac, "MEDIVACHEAL_HEAL"):
        switch = {"ability_id": AbilityId[name].value, "unit_tags": [unit.tag]}
        assert arena.match.game.act(1, [api.Action(action_raw={"toggle_autocast": switch})]) == [1]
    arena.set(marine, "Life", 20)
    arena.set(depot, "Life", 380)
    arena.step(100)
    assert (arena.now(marine).health, arena.now(depot).health) == (20, 400)
