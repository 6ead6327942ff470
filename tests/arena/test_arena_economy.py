"""Mining, building and training. Expected figures are those of real games."""

from collections import Counter

import pytest
from arena_support import HALLS, MINUTE, WORKERS, Table, at, orders
from s2clientprotocol import raw_pb2
from sc2.ids.buff_id import BuffId


@pytest.fixture
def table():
    """A rich player whose workers stand still, so that the bank changes by purchases alone."""
    table = Table()
    table.order("STOP", table.all("SCV"))
    table.debug(game_state="all_resources")
    return table


def bank(table):
    return table.common.minerals, table.common.vespene


@pytest.mark.parametrize("race", WORKERS)
@pytest.mark.parametrize(("workers", "income"), [(12, 709), (16, 940), (24, 1140)])
def test_mineral_income_matches_real_games(race, workers, income):
    table = Table(race=race)
    if extra := table.create(WORKERS[race], table.in_main(-3, -3), workers - 12):
        table.order("SMART", extra, table.nearest("MINERALFIELD", table.home))
    table.step(480)
    before = table.common.minerals
    table.step(MINUTE)
    assert table.common.minerals - before == pytest.approx(income, rel=0.05)
    assert table.seen.score.score_details.collection_rate_minerals == pytest.approx(income, rel=0.1)
    hall = table.one(HALLS[race])
    assert (hall.assigned_harvesters, hall.ideal_harvesters) == (workers, 16)


def test_miners_alternate_orders_and_spread_from_one_field():
    table = Table()
    table.order("HARVEST_GATHER", table.all("SCV"), table.nearest("MINERALFIELD", table.home))
    table.step(600)
    fields, habits = {}, set()
    for _ in range(30):
        table.step(4)
        for scv in table.all("SCV"):
            habits.add((*orders(scv), *(BuffId(buff).name for buff in scv.buff_ids)))
            if orders(scv) == ["HARVEST_GATHER_SCV"]:
                fields[scv.tag] = scv.orders[0].target_unit_tag
    assert habits == {("HARVEST_GATHER_SCV",), ("HARVEST_RETURN_SCV", "CARRYMINERALFIELDMINERALS")}
    assert len(fields) == 12
    assert max(Counter(fields.values()).values()) == 2


@pytest.mark.parametrize("seed", [4, 10])
def test_no_miner_is_stuck_a_step_short_of_a_recessed_field(seed):
    table = Table(seed=seed)
    extra = table.create("SCV", table.in_main(-3, -3), 8)
    table.order("SMART", extra, table.nearest("MINERALFIELD", table.home))
    table.step(400)
    carriers = set()
    for _ in range(20):
        table.step(16)
        carriers |= {scv.tag for scv in table.all("SCV") if scv.buff_ids}
    assert len(carriers) == 20


def test_fields_run_out_and_no_mineral_is_lost():
    table = Table()
    table.order(
        "SMART", table.create("SCV", table.home, 12), table.nearest("MINERALFIELD", table.home)
    )
    table.until(lambda: table.common.idle_worker_count == 24, 14 * MINUTE, step=200)
    assert table.common.minerals == 50 + 4 * 1800 + 4 * 900
    assert len(table.dead) == 8
    assert table.one("COMMANDCENTER").ideal_harvesters == 0


def test_the_builder_of_a_refinery_gathers_and_three_workers_bring_160_gas(table):
    builder, *others = table.all("SCV")[:3]
    geyser = table.nearest("VESPENEGEYSER", table.home)
    assert table.order("HARVEST_GATHER", builder, geyser) == "MustBuildRefineryFirst"
    table.order("TERRANBUILD_REFINERY", builder, geyser)
    table.until(lambda: table.finished("REFINERY"))
    table.until(lambda: not table.now(builder), 50)
    assert table.until(lambda: table.now(builder)) == 32
    table.order("SMART", others, table.one("REFINERY"))
    table.step(300)
    before = table.common.vespene
    table.step(MINUTE)
    assert table.common.vespene - before == pytest.approx(160, rel=0.05)
    refinery = table.one("REFINERY")
    assert (refinery.assigned_harvesters, refinery.ideal_harvesters) == (3, 3)
    assert refinery.vespene_contents == table.now(geyser).vespene_contents < 2250 - 160
    assert (table.common.food_workers, table.dead) == (12, [])


@pytest.mark.parametrize(
    ("name", "price", "loops"),
    [
        ("SUPPLYDEPOT", 100, 480),
        ("BARRACKS", 150, 1040),
        ("ENGINEERINGBAY", 125, 560),
        ("COMMANDCENTER", 400, 1600),
    ],
)
def test_a_building_is_charged_when_ordered_and_takes_its_time(table, name, price, loops):
    table.create("SUPPLYDEPOT", table.in_main(0, 8))
    before = len(table.all(name))
    assert table.order(f"TERRANBUILD_{name}", table.one("SCV"), table.in_main(9, 9)) == "Success"
    table.step(0)
    assert bank(table) == (5050, 5000)
    table.step()
    assert bank(table) == (5050 - price, 5000)
    [plan] = [unit for unit in table.seen.raw_data.units if not unit.tag]
    assert plan.display_type == raw_pb2.Placeholder
    table.until(lambda: len(table.all(name)) > before)
    assert table.until(lambda: len(table.finished(name)) > before, 2000) == loops
    building = table.all(name)[-1]
    assert (at(building), building.health) == (at(plan), building.health_max)
    assert table.common.idle_worker_count == 12


def test_a_site_taken_meanwhile_fails_late_and_is_refunded(table):
    first, second = table.all("SCV")[:2]
    for scv in (first, second):
        assert table.order("TERRANBUILD_SUPPLYDEPOT", scv, table.in_main(9, 9)) == "Success"
    table.step(200)
    assert table.errors == ["CantBuildLocationInvalid"]
    assert (len(table.all("SUPPLYDEPOT")), bank(table)) == (1, (4950, 5000))


def test_money_is_not_spent_twice():
    table = Table()
    hall = table.one("COMMANDCENTER")
    assert [table.order("COMMANDCENTERTRAIN_SCV", hall) for _ in range(2)] == ["Success"] * 2
    table.step()
    assert (table.errors, len(table.now(hall).orders)) == (["NotEnoughMinerals"], 1)
    assert table.order("COMMANDCENTERTRAIN_SCV", hall) == "NotEnoughMinerals"


def test_an_abandoned_building_waits_is_resumed_and_can_be_cancelled(table):
    first, second = table.all("SCV")[:2]
    table.order("TERRANBUILD_SUPPLYDEPOT", first, table.in_main(6, 6))
    table.step(200)
    table.order("STOP", first)
    table.step()
    depot = table.one("SUPPLYDEPOT")
    table.step(100)
    assert 0 < table.now(depot).build_progress == depot.build_progress
    table.order("SMART", second, depot)
    table.step(150)
    assert table.now(depot).build_progress > depot.build_progress
    assert orders(table.now(second)) == ["TERRANBUILD_SUPPLYDEPOT"]
    table.order("CANCEL", depot)
    table.step(8)
    assert (table.dead, bank(table)) == ([depot.tag], (5025, 5000))
    assert not table.now(second).orders


def test_placement_keeps_off_cliffs_buildings_and_mineral_lines(table):
    assert table.can_place("TERRANBUILD_BARRACKS", table.in_main(4, 0))
    assert not table.can_place("TERRANBUILD_BARRACKS", table.in_main(3, 0))
    assert not table.can_place("TERRANBUILD_BARRACKS", 1 + 1j)
    assert not table.can_place("TERRANBUILD_REFINERY", table.in_main(4, 0))
    table.create("SUPPLYDEPOT", table.in_main(9, 9))
    table.kill([table.one("COMMANDCENTER")])
    assert table.can_place("TERRANBUILD_COMMANDCENTER", table.home)
    assert not table.can_place("TERRANBUILD_COMMANDCENTER", table.in_main(-1, 0))


def test_a_queue_holds_five_stalls_at_the_supply_cap_and_refunds_the_last(table):
    hall = table.one("COMMANDCENTER")
    for _ in range(5):
        table.order("COMMANDCENTERTRAIN_SCV", hall)
    table.step()
    assert table.order("COMMANDCENTERTRAIN_SCV", hall) == "QueueIsFull"
    assert (table.common.food_used, table.common.food_workers) == (13, 12)
    assert table.until(lambda: len(table.all("SCV")) == 13) == 272
    assert orders(table.all("SCV")[-1]) == ["HARVEST_GATHER_SCV"]
    table.step(1000)
    assert [order.progress for order in table.now(hall).orders] == [0, 0]
    assert (table.common.food_used, table.common.food_cap) == (15, 15)
    assert table.order("COMMANDCENTERTRAIN_SCV", hall) == "NotEnoughFood"
    table.order("CANCEL_LAST", hall)
    table.step()
    assert table.seen.score.score_details.spent_minerals == 200
    table.create("SUPPLYDEPOT", table.in_main(9, 9))
    table.until(lambda: len(table.all("SCV")) == 16, 280)


def test_a_reactor_trains_two_at_once_and_they_walk_to_the_rally_point(table):
    [barracks] = table.create("BARRACKS", table.in_main(8, 8))
    table.order("BUILD_REACTOR", barracks)
    table.step()
    assert orders(table.now(barracks)) == ["BUILD_REACTOR_BARRACKS"]
    assert table.until(lambda: table.finished("BARRACKSREACTOR")) == 800
    reactor = table.one("BARRACKSREACTOR")
    assert (table.now(barracks).add_on_tag, at(reactor)) == (reactor.tag, at(barracks) + 2.5 - 0.5j)
    table.order("RALLY_UNITS", barracks, table.in_main(14, 0))
    for _ in range(3):
        table.order("BARRACKSTRAIN_MARINE", barracks)
    table.step(401)
    assert len(table.all("MARINE")) == 2
    table.step(150)
    assert all(abs(at(marine) - table.in_main(14, 0)) < 1.5 for marine in table.all("MARINE"))


def test_prerequisites_and_room_for_an_addon_are_checked(table):
    scv, site = table.one("SCV"), table.in_main(8, 8)
    assert table.order("TERRANBUILD_BARRACKS", scv, site) == "TechRequirementsNotMet"
    [barracks] = table.create("BARRACKS", site)
    assert table.order("BARRACKSTRAIN_MARAUDER", barracks) == "TechRequirementsNotMet"
    depots = table.create("SUPPLYDEPOT", site + 2.5 - 0.5j)
    assert table.order("BUILD_TECHLAB", barracks) == "CantBuildLocationInvalid"
    table.kill(depots)
    table.order("BUILD_TECHLAB", barracks)
    table.step(401)
    assert table.order("BARRACKSTRAIN_MARAUDER", barracks) == "Success"


def test_what_a_unit_cannot_do_is_refused(table):
    assert table.order("BARRACKSTRAIN_MARINE", table.one("SCV")) == "NotSupported"
    assert table.order("TERRANBUILD_FACTORY", table.one("SCV"), table.in_main(8, 8)) == (
        "TechRequirementsNotMet"
    )


def test_repair_costs_a_quarter_of_the_price(table):
    [depot] = table.create("SUPPLYDEPOT", table.in_main(5, 5))
    table.debug(unit_value={"unit_value": "Life", "value": 160, "unit_tag": depot.tag})
    table.order("SMART", table.one("SCV"), depot)
    table.until(lambda: table.now(depot).health == 400, 500)
    assert table.seen.score.score_details.spent_minerals == pytest.approx(15)


@pytest.mark.parametrize(("race", "building"), [("Protoss", "ASSIMILATOR"), ("Zerg", "EXTRACTOR")])
def test_three_probes_or_drones_bring_160_gas(race, building):
    table = Table(race=race)
    [source] = table.create(building, at(table.nearest("VESPENEGEYSER", table.home)))
    table.do("SMART", table.all(WORKERS[race])[:3], source)
    table.step(480)
    before = table.common.vespene
    table.step(MINUTE)
    assert table.common.vespene - before == pytest.approx(160, rel=0.05)
