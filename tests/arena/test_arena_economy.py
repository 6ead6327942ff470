"""Mining, building and training. Expected figures are those of real games."""

from collections import Counter

import pytest
from arena_support import HALLS, MINUTE, WORKERS, Arena, at, orders
from s2clientprotocol import raw_pb2
from sc2.ids.buff_id import BuffId


@pytest.fixture
def arena():
    """A rich player whose workers stand still, so that the bank changes by purchases alone."""
    arena = Arena()
    arena.order("STOP", arena.all("SCV"))
    arena.debug(game_state="all_resources")
    return arena


def bank(arena):
    return arena.common.minerals, arena.common.vespene


@pytest.mark.parametrize("race", WORKERS)
@pytest.mark.parametrize(("workers", "income"), [(12, 709), (16, 940), (24, 1140)])
def test_mineral_income_matches_real_games(race, workers, income):
    arena = Arena(race=race)
    if extra := arena.create(WORKERS[race], arena.in_main(-3, -3), workers - 12):
        arena.order("SMART", extra, arena.nearest("MINERALFIELD", arena.home))
    arena.step(480)
    before = arena.common.minerals
    arena.step(MINUTE)
    assert arena.common.minerals - before == pytest.approx(income, rel=0.05)
    assert arena.seen.score.score_details.collection_rate_minerals == pytest.approx(
        income, rel=0.12
    )
    hall = arena.one(HALLS[race])
    assert (hall.assigned_harvesters, hall.ideal_harvesters) == (workers, 16)


def test_miners_alternate_orders_and_spread_from_one_field():
    arena = Arena()
    arena.order("HARVEST_GATHER", arena.all("SCV"), arena.nearest("MINERALFIELD", arena.home))
    arena.step(600)
    fields, habits = {}, set()
    for _ in range(30):
        arena.step(4)
        for scv in arena.all("SCV"):
            habits.add((*orders(scv), *(BuffId(buff).name for buff in scv.buff_ids)))
            if orders(scv) == ["HARVEST_GATHER_SCV"]:
                fields[scv.tag] = scv.orders[0].target_unit_tag
    gather, bring, load = "HARVEST_GATHER_SCV", "HARVEST_RETURN_SCV", "CARRYMINERALFIELDMINERALS"
    assert habits == {(gather,), (gather, load), (bring, load)}
    assert len(fields) == 12
    assert max(Counter(fields.values()).values()) == 2


@pytest.mark.parametrize("seed", [4, 10])
def test_no_miner_is_stuck_a_step_short_of_a_recessed_field(seed):
    arena = Arena(seed=seed)
    extra = arena.create("SCV", arena.in_main(-3, -3), 8)
    arena.order("SMART", extra, arena.nearest("MINERALFIELD", arena.home))
    arena.step(400)
    carriers = set()
    for _ in range(20):
        arena.step(16)
        carriers |= {scv.tag for scv in arena.all("SCV") if scv.buff_ids}
    assert len(carriers) == 20


@pytest.mark.parametrize("seed", range(4))
def test_every_field_is_reached_from_every_side(seed):
    arena = Arena(seed=seed)
    fields = [u for u in arena.all(owner=16) if u.mineral_contents and abs(at(u) - arena.home) < 9]
    for field in fields:
        ring = [at(field) + 4 * 1j ** (step / 2) for step in range(8)]
        workers = [arena.create("SCV", point)[0] for point in ring]
        arena.do("HARVEST_GATHER", workers, field)
        arena.step(300)
        arena.kill(workers)
    assert (len(fields), arena.errors) == (8, [])


def test_fields_run_out_and_no_mineral_is_lost():
    arena = Arena()
    arena.order(
        "SMART", arena.create("SCV", arena.home, 12), arena.nearest("MINERALFIELD", arena.home)
    )
    arena.until(lambda: arena.common.idle_worker_count == 24, 14 * MINUTE, step=200)
    assert arena.common.minerals == 50 + 4 * 1800 + 4 * 900
    assert len(arena.dead) == 8
    assert arena.one("COMMANDCENTER").ideal_harvesters == 0


def test_the_builder_of_a_refinery_gathers_and_three_workers_bring_160_gas(arena):
    builder, *others = arena.all("SCV")[:3]
    geyser = arena.nearest("VESPENEGEYSER", arena.home)
    assert arena.order("HARVEST_GATHER", builder, geyser) == "MustBuildRefineryFirst"
    arena.order("TERRANBUILD_REFINERY", builder, geyser)
    arena.until(lambda: arena.finished("REFINERY"))
    arena.until(lambda: not arena.now(builder), 50)
    assert arena.until(lambda: arena.now(builder)) == 32
    arena.order("SMART", others, arena.one("REFINERY"))
    arena.step(300)
    before = arena.common.vespene
    arena.step(MINUTE)
    assert arena.common.vespene - before == pytest.approx(160, rel=0.05)
    refinery = arena.one("REFINERY")
    assert (refinery.assigned_harvesters, refinery.ideal_harvesters) == (3, 3)
    assert refinery.vespene_contents == arena.now(geyser).vespene_contents < 2250 - 160
    assert (arena.common.food_workers, arena.dead) == (12, [])


@pytest.mark.parametrize(
    ("name", "price", "loops"),
    [
        ("SUPPLYDEPOT", 100, 480),
        ("BARRACKS", 150, 1040),
        ("ENGINEERINGBAY", 125, 560),
        ("COMMANDCENTER", 400, 1600),
    ],
)
def test_a_building_is_charged_when_ordered_and_takes_its_time(arena, name, price, loops):
    arena.create("SUPPLYDEPOT", arena.in_main(0, 8))
    before = len(arena.all(name))
    assert arena.order(f"TERRANBUILD_{name}", arena.one("SCV"), arena.in_main(9, 9)) == "Success"
    arena.step(0)
    assert bank(arena) == (5050, 5000)
    arena.step()
    assert bank(arena) == (5050 - price, 5000)
    [plan] = [unit for unit in arena.seen.raw_data.units if not unit.tag]
    assert plan.display_type == raw_pb2.Placeholder
    arena.until(lambda: len(arena.all(name)) > before)
    assert arena.until(lambda: len(arena.finished(name)) > before, 2000) == loops
    building = arena.all(name)[-1]
    assert (at(building), building.health) == (at(plan), building.health_max)
    assert arena.common.idle_worker_count == 12


def test_a_site_taken_meanwhile_fails_late_and_is_refunded(arena):
    first, second = arena.all("SCV")[:2]
    for scv in (first, second):
        assert arena.order("TERRANBUILD_SUPPLYDEPOT", scv, arena.in_main(9, 9)) == "Success"
    arena.step(200)
    assert arena.errors == ["CantBuildLocationInvalid"]
    assert (len(arena.all("SUPPLYDEPOT")), bank(arena)) == (1, (4950, 5000))


def test_money_is_not_spent_twice():
    arena = Arena()
    hall = arena.one("COMMANDCENTER")
    assert [arena.order("COMMANDCENTERTRAIN_SCV", hall) for _ in range(2)] == ["Success"] * 2
    arena.step()
    assert (arena.errors, len(arena.now(hall).orders)) == (["NotEnoughMinerals"], 1)
    assert arena.order("COMMANDCENTERTRAIN_SCV", hall) == "NotEnoughMinerals"


def test_an_abandoned_building_waits_is_resumed_and_can_be_cancelled(arena):
    first, second = arena.all("SCV")[:2]
    arena.order("TERRANBUILD_SUPPLYDEPOT", first, arena.in_main(6, 6))
    arena.step(200)
    arena.order("STOP", first)
    arena.step()
    depot = arena.one("SUPPLYDEPOT")
    arena.step(100)
    assert 0 < arena.now(depot).build_progress == depot.build_progress
    arena.order("SMART", second, depot)
    arena.step(150)
    assert arena.now(depot).build_progress > depot.build_progress
    assert orders(arena.now(second)) == ["TERRANBUILD_SUPPLYDEPOT"]
    arena.order("CANCEL", depot)
    arena.step(8)
    assert (arena.dead, bank(arena)) == ([depot.tag], (5025, 5000))
    assert not arena.now(second).orders


def test_placement_keeps_off_cliffs_buildings_and_mineral_lines(arena):
    assert arena.can_place("TERRANBUILD_BARRACKS", arena.in_main(4, 0))
    assert not arena.can_place("TERRANBUILD_BARRACKS", arena.in_main(3, 0))
    assert not arena.can_place("TERRANBUILD_BARRACKS", 1 + 1j)
    assert not arena.can_place("TERRANBUILD_REFINERY", arena.in_main(4, 0))
    arena.create("SUPPLYDEPOT", arena.in_main(9, 9))
    arena.kill([arena.one("COMMANDCENTER")])
    assert arena.can_place("TERRANBUILD_COMMANDCENTER", arena.home)
    assert not arena.can_place("TERRANBUILD_COMMANDCENTER", arena.in_main(-1, 0))


def test_a_queue_holds_five_stalls_at_the_supply_cap_and_refunds_the_last(arena):
    hall = arena.one("COMMANDCENTER")
    for _ in range(5):
        arena.order("COMMANDCENTERTRAIN_SCV", hall)
    arena.step()
    assert arena.order("COMMANDCENTERTRAIN_SCV", hall) == "QueueIsFull"
    assert (arena.common.food_used, arena.common.food_workers) == (13, 12)
    assert arena.until(lambda: len(arena.all("SCV")) == 13) == 272
    assert orders(arena.all("SCV")[-1]) == ["HARVEST_GATHER_SCV"]
    arena.step(1000)
    assert [order.progress for order in arena.now(hall).orders] == [0, 0]
    assert (arena.common.food_used, arena.common.food_cap) == (15, 15)
    assert arena.order("COMMANDCENTERTRAIN_SCV", hall) == "NotEnoughFood"
    arena.order("CANCEL_LAST", hall)
    arena.step()
    assert arena.seen.score.score_details.spent_minerals == 200
    arena.create("SUPPLYDEPOT", arena.in_main(9, 9))
    arena.until(lambda: len(arena.all("SCV")) == 16, 280)


def test_a_reactor_trains_two_at_once_and_they_walk_to_the_rally_point(arena):
    [barracks] = arena.create("BARRACKS", arena.in_main(8, 8))
    arena.order("BUILD_REACTOR", barracks)
    arena.step()
    assert orders(arena.now(barracks)) == ["BUILD_REACTOR_BARRACKS"]
    assert arena.until(lambda: arena.finished("BARRACKSREACTOR")) == 800
    reactor = arena.one("BARRACKSREACTOR")
    assert (arena.now(barracks).add_on_tag, at(reactor)) == (reactor.tag, at(barracks) + 2.5 - 0.5j)
    arena.order("RALLY_UNITS", barracks, arena.in_main(14, 0))
    for _ in range(3):
        arena.order("BARRACKSTRAIN_MARINE", barracks)
    arena.step(401)
    assert len(arena.all("MARINE")) == 2
    arena.step(150)
    assert all(abs(at(marine) - arena.in_main(14, 0)) < 1.5 for marine in arena.all("MARINE"))


def test_prerequisites_and_room_for_an_addon_are_checked(arena):
    scv, site = arena.one("SCV"), arena.in_main(8, 8)
    assert arena.order("TERRANBUILD_BARRACKS", scv, site) == "TechRequirementsNotMet"
    [barracks] = arena.create("BARRACKS", site)
    assert arena.order("BARRACKSTRAIN_MARAUDER", barracks) == "TechRequirementsNotMet"
    depots = arena.create("SUPPLYDEPOT", site + 2.5 - 0.5j)
    assert arena.order("BUILD_TECHLAB", barracks) == "CantBuildLocationInvalid"
    arena.kill(depots)
    arena.order("BUILD_TECHLAB", barracks)
    arena.step(401)
    assert arena.order("BARRACKSTRAIN_MARAUDER", barracks) == "Success"


def test_what_a_unit_cannot_do_is_refused(arena):
    assert arena.order("BARRACKSTRAIN_MARINE", arena.one("SCV")) == "NotSupported"
    assert arena.order("TERRANBUILD_FACTORY", arena.one("SCV"), arena.in_main(8, 8)) == (
        "TechRequirementsNotMet"
    )


def test_repair_costs_a_quarter_of_the_price(arena):
    [depot] = arena.create("SUPPLYDEPOT", arena.in_main(5, 5))
    arena.debug(unit_value={"unit_value": "Life", "value": 160, "unit_tag": depot.tag})
    arena.order("SMART", arena.one("SCV"), depot)
    arena.until(lambda: arena.now(depot).health == 400, 500)
    assert arena.seen.score.score_details.spent_minerals == pytest.approx(15)


@pytest.mark.parametrize(("race", "building"), [("Protoss", "ASSIMILATOR"), ("Zerg", "EXTRACTOR")])
def test_three_probes_or_drones_bring_160_gas(race, building):
    arena = Arena(race=race)
    [source] = arena.create(building, at(arena.nearest("VESPENEGEYSER", arena.home)))
    arena.do("SMART", arena.all(WORKERS[race])[:3], source)
    arena.step(480)
    before = arena.common.vespene
    arena.step(MINUTE)
    assert arena.common.vespene - before == pytest.approx(160, rel=0.05)
