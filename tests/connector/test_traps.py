"""Small inputs that have broken other SC2 clients, each with the right result."""

import pytest
from driving import driving
from s2clientprotocol import error_pb2, raw_pb2
from s2clientprotocol import sc2api_pb2 as api
from scripted import ScriptedGame

from sc2eis.proto import actions_pb2 as act
from sc2eis.proto import percepts_pb2 as see
from sc2eis.proto.environment_pb2 import DEFEAT, VICTORY
from sc2eis.proto.terms import KNOWLEDGE


@pytest.fixture
def game():
    return ScriptedGame()


def conditions(driver, entity):
    return driver.rows(see.Status, entity)[0][3]


def count(driver, kind):
    return dict(driver.rows(see.Count))[kind]


def add_refinery(game):
    geyser = next(unit for unit in game.raw.units if unit.vespene_contents)
    return game.add("Refinery", geyser.pos.x, geyser.pos.y, vespene_contents=2000, radius=1.7)


def test_an_ability_that_a_patch_adds_can_be_used_by_name(game):
    game.data.abilities.add(ability_id=9001, link_name="NewTrick", link_index=0, available=True)
    with driving(game) as driver:
        for name in ("NewTrick", "NewTrick/0"):
            driver.team.of_kind("scv")[len(name) % 3].act(act.Ability(name=name))
        driver.team.of_kind("scv")[5].act(act.Ability(name="OldTrick/0"))
        driver.step()
    assert [command.ability_id for command in game.commands()] == [9001, 9001]
    assert driver.reasons() == ["unknownName"]


def test_a_gas_worker_with_a_renumbered_order_is_gathering_gas(game):
    game.data.abilities.add(
        ability_id=4135, link_name="WorkerStopIdleAbilityVespene", link_index=0, available=True
    )
    refinery, worker = add_refinery(game), game.one("SCV")
    game.order(worker, "WorkerStopIdleAbilityVespene/0", refinery)
    with driving(game, "harvesters") as driver:
        assert "gathering" in conditions(driver, driver.entity(worker))
        assert (driver.entity(refinery).id, 1, 3) in driver.rows(see.Harvesters)


@pytest.mark.parametrize("reported", [False, True])
@pytest.mark.parametrize("inside", ["gas", "transport"])
def test_a_worker_that_is_inside_something_keeps_its_entity(game, inside, reported):
    worker, medivac = game.one("SCV"), game.add("Medivac", is_flying=True)
    if inside == "gas":
        game.order(worker, "SCVHarvest/0", add_refinery(game))
    with driving(game) as driver:
        entity = driver.entity(worker)
        away = game.remove(worker, reported)
        if inside == "transport":
            medivac.passengers.add(tag=away.tag)
        for _ in range(8 if inside == "gas" else 60):
            assert not driver.step().deleted
        assert "loaded" in conditions(driver, entity)
        assert driver.rows(see.UnitLoaded, driver.entity(medivac)) == [(entity.id,)] * (
            inside != "gas"
        )
        medivac.ClearField("passengers")
        game.restore(away)
        frame = driver.step()
        assert not frame.deleted
        assert not frame.entities
        assert "loaded" not in conditions(driver, entity)


def test_a_unit_that_vanishes_is_refused_actions_and_then_retired(game):
    marine = game.add("Marine")
    with driving(game) as driver:
        entity = driver.entity(marine)
        game.remove(marine)
        driver.step()
        entity.act(act.Move(x=30, y=130))
        deleted = [
            (frame.loop, *frame.deleted) for _ in range(40) if (frame := driver.step()).deleted
        ]
    assert driver.reasons() == ["absent"]
    assert not game.commands()
    assert deleted == [(116, entity.id)]


@pytest.mark.parametrize("ending", ["finished", "cancelled"])
def test_a_drone_that_becomes_a_building_is_suspended(game, ending):
    drone = game.add("Drone", 40, 130)
    with driving(game, "count") as driver:
        entity = driver.entity(drone)
        away = game.remove(drone)
        pool = game.add("SpawningPool", 40.5, 130.5, build_progress=0.01, radius=1.8)
        driver.step()
        assert entity.description.suspended
        assert (count(driver, "drone"), count(driver, "spawningPool")) == (0, 1)
        assert not any(driver.step().deleted for _ in range(259))
        if ending == "finished":
            pool.build_progress = 1
            game.raw.event.dead_units.append(away.tag)
            assert [id_ for _ in range(40) for id_ in driver.step().deleted] == [entity.id]
        else:
            game.remove(pool, reported=True)
            game.restore(away)
            assert not driver.step().deleted
            assert not entity.description.suspended


def test_what_hatches_from_an_egg_is_new(game):
    larva = game.add("Larva")
    with driving(game, "count", "friendly") as driver:
        entity = driver.entity(larva)
        larva.unit_type = game.type_id("Egg")
        game.order(larva, "LarvaTrain/1", progress=0.5)
        driver.step()
        assert entity.description.suspended
        assert (entity.id, "zergling") in driver.rows(see.Friendly)
        assert (count(driver, "zergling"), count(driver, "larva")) == (2, 0)
        game.remove(larva, reported=True)
        game.add("Zergling"), game.add("Zergling")
        frame = driver.step()
        assert list(frame.deleted) == [entity.id]
        assert [(new.type, new.id > entity.id) for new in frame.entities] == [
            ("zergling", True)
        ] * 2
        assert count(driver, "zergling") == 2
        assert not driver.refusals


def test_a_field_keeps_its_id_when_its_snapshot_is_replaced(game):
    snapshot = next(
        u for u in game.units("MineralField", raw_pb2.Neutral) if not u.mineral_contents
    )
    place = (int(snapshot.pos.x), int(snapshot.pos.y))
    with driving(game, "mineralField") as driver:
        (before,) = (row for row in driver.rows(see.MineralField) if row[2:4] == place)
        snapshot.tag, snapshot.display_type, snapshot.mineral_contents = 77, raw_pb2.Visible, 1750
        driver.step()
        (after,) = (row for row in driver.rows(see.MineralField) if row[2:4] == place)
        driver.team.of_kind("scv")[0].act(act.Gather(id=before[0]))
        driver.step()
    assert (before[1], after[:2]) == (-1, (before[0], 1800))
    assert [command.target_unit_tag for command in game.commands()] == [77]


def test_an_enemy_building_keeps_its_id_through_fog_and_a_morph(game):
    hatchery = game.add("Hatchery", 100.5, 100.5, raw_pb2.Enemy, health=900)
    with driving(game, "enemy") as driver:
        ((id_, *_),) = driver.rows(see.Enemy)
        tag = hatchery.tag
        hatchery.tag, hatchery.display_type, hatchery.health = 88, raw_pb2.Snapshot, 0
        driver.step(3)
        assert [row[:3] + row[-1:] for row in driver.rows(see.Enemy)] == [(id_, "hatchery", 900, 0)]
        hatchery.tag, hatchery.display_type = tag, raw_pb2.Visible
        hatchery.unit_type = game.type_id("Lair")
        driver.step()
        assert [row[:2] for row in driver.rows(see.Enemy)] == [(id_, "lair")]


def test_a_visible_enemy_on_a_fogged_cell_is_no_target(game):
    game.add("Marine", 60, 120, raw_pb2.Enemy)
    with driving(game, "nearestEnemy", "enemy") as driver:
        worker, ((enemy, *_),) = driver.team.of_kind("scv")[0], driver.rows(see.Enemy)
        assert not worker.all(see.NearestEnemy)
        worker.act(act.Attack(id=enemy))
        game.reveal()
        driver.step()
        assert driver.reasons() == ["notVisible"]
        assert worker.one(see.NearestEnemy).id == enemy


@pytest.mark.parametrize("action", [act.Move(x=40, y=130), act.Build(type="supplyDepot")])
def test_a_command_that_shows_two_observations_later_is_sent_once(game, action):
    def step_one_loop():
        game.observation.game_loop -= 3
        if game.observation.game_loop == 2:
            game.obey()

    game.on_step, game.player.minerals = step_one_loop, 500
    with driving(game) as driver:
        for _ in range(50):
            driver.team.of_kind("scv")[0].act(action)
            driver.step()
    assert len(game.commands()) == 1
    assert not driver.refusals


def test_train_if_idle_trains_once_while_the_game_lags(game):
    game.player.minerals = 500
    with driving(game) as driver:
        (base,) = driver.team.of_kind("commandCenter")
        for _ in range(3):
            if "idle" in conditions(driver, base):
                base.act(act.Train(type="scv"))
            driver.step()
    assert [command.ability_id for command in game.commands()] == [524]


def test_two_agents_cannot_spend_the_same_money(game):
    game.add("Barracks")
    with driving(game, "resources") as driver:
        (base,), (barracks,) = driver.team.of_kind("commandCenter"), driver.team.of_kind("barracks")
        base.act(act.Train(type="scv"))
        barracks.act(act.Train(type="marine"))
        driver.step()
        assert len(game.commands()) == 1
        assert [(str(a), why) for a, why in driver.rows(see.ActionFailed, barracks)] == [
            ("train(marine)", "noMinerals")
        ]
        assert driver.rows(see.Resources) == [(0, 0, 13, 15)]
        driver.step()
        assert not barracks.all(see.ActionFailed)


@pytest.mark.parametrize("when", ["at once", "before it shows", "after it shows", "never"])
def test_a_failure_reaches_its_agent_and_frees_the_money(game, when):
    game.player.minerals, worker = 100, game.one("SCV")
    if when == "at once":
        game.result_of = lambda command: error_pb2.NotSupported
    with driving(game, "resources", "count") as driver:
        entity = driver.entity(worker)
        entity.act(act.Build(type="supplyDepot"))
        if when == "after it shows":
            game.on_step = game.obey
            driver.step(20)
            game.on_step = lambda: game.order(worker)
        elif when != "at once":
            driver.step()
            assert (driver.rows(see.Resources)[0][0], count(driver, "supplyDepot")) == (0, 1)
        if "shows" in when:
            game.response.action_errors.add(
                unit_tag=worker.tag, ability_id=319, result="CouldntReachTarget"
            )
        while not driver.refusals:
            driver.step()
        reason = "noEffect" if when == "never" else "refusedByGame"
        assert [(str(a), why) for a, why in driver.rows(see.ActionFailed, entity)] == [
            ("build(supplyDepot)", reason)
        ]
        assert (driver.rows(see.Resources)[0][0], count(driver, "supplyDepot")) == (100, 0)
        driver.step(12)
        assert len(driver.refusals) == 1


def test_the_kind_of_target_is_checked_before_sending(game):
    game.add("SupplyDepot"), game.add("OrbitalCommand", 50.5, 130.5, energy=200)
    with driving(game) as driver:
        (depot,), (orbital,) = (
            driver.team.of_kind("supplyDepot"),
            driver.team.of_kind("orbitalCommand"),
        )
        depot.act(act.AbilityAt(name="lower", x=30, y=130))
        orbital.act(act.Ability(name="scan"))
        orbital.act(act.AbilityOnUnit(name="scan", id=depot.id))
        driver.team.of_kind("scv")[0].act(act.Gather(id=depot.id))
        driver.step()
    assert driver.reasons() == ["wrongTarget"] * 4
    assert not game.commands()


@pytest.mark.parametrize("obeying", [[1], [0, 1]])
def test_production_is_counted_from_the_eggs_that_appear(game, obeying):
    larvae = [game.add("Larva"), game.add("Larva")]
    with driving(game, "count", "resources") as driver:
        driver.entity(larvae[0]).act(act.Morph(type="drone"))
        for index in obeying:
            larvae[index].unit_type = game.type_id("Egg")
            game.order(larvae[index], "LarvaTrain/0", progress=0.01)
        driver.step()
        assert count(driver, "drone") == len(obeying)
        assert driver.rows(see.Resources)[0][0] == game.player.minerals
        driver.step(12)
    assert not driver.refusals


@pytest.mark.parametrize(("beside", "expected"), [(150, 154), (0, -1)])
def test_a_path_into_a_building_is_measured_beside_it_and_is_never_zero(game, beside, expected):
    game.path = lambda query: 0 if (query.end_pos.x, query.end_pos.y) == (142.5, 33.5) else beside
    with driving(game) as driver:
        worker = driver.team.of_kind("scv")[0]
        worker.act(act.MeasurePath(x=142, y=33))
        driver.step()
        assert driver.rows(see.PathDistance, worker) == [(142, 33, expected)]
    assert sum(len(query.pathing) for query in game.sent("query")) == (2 if beside else 9)


def test_a_creep_tumour_is_queried_and_placed_by_its_exact_id(game):
    exact = game.ability_id("QueenBuild/0")
    game.placement = lambda query: (
        error_pb2.Success if query.ability_id == exact else error_pb2.Error
    )
    game.raw.map_state.creep.data = b"\xff" * len(game.raw.map_state.creep.data)
    queen = game.add("Queen", energy=25)
    with driving(game) as driver:
        driver.entity(queen).act(act.Build(type="creepTumor"))
        driver.step()
    assert {query.ability_id for query in game.sent("query")[-1].placements} == {exact}
    assert [command.ability_id for command in game.commands()] == [exact]


def test_resigning_saves_the_replay_first_and_is_one_defeat(game, tmp_path):
    replay = tmp_path / "game.SC2Replay"
    with driving(game, "winner", options={"replay": replay}) as driver:
        driver.team.of_kind("scv")[0].act(act.Forfeit())
        assert driver.step().outcome == DEFEAT
        assert driver.rows(see.Winner) == [(False,)]
        assert driver.finish().result == "defeat"
    assert [request.WhichOneof("request") for request in game.requests[-2:]] == [
        "save_replay",
        "leave_game",
    ]
    assert replay.read_bytes() == b"a replay"


@pytest.mark.parametrize("request_name", ["step", "action"])
def test_a_game_that_has_already_ended_is_observed_once_more(game, request_name):
    def already_ended(request):
        game.end(api.Victory)
        return api.Response(error=["Game has already ended"], status=api.in_game)

    with driving(game) as driver:
        game.answers[request_name] = already_ended
        driver.team.of_kind("scv")[0].act(act.Stop())
        assert driver.step().outcome == VICTORY
        assert driver.finish().result == "victory"


def test_a_cluster_without_a_site_and_a_mineral_wall_are_no_bases(game):
    with driving(ScriptedGame(), "base") as driver:
        bases = driver.rows(see.Base)
    for index in range(14):
        game.add("MineralField", 80 + 2 * (index % 7), 90.5 + index // 7, raw_pb2.Neutral)
    for index in range(8):  # off the playable area
        game.add("MineralField", 3 + 2 * index, 4.5, raw_pb2.Neutral)
    with driving(game, "base") as driver:
        assert driver.rows(see.Base) == bases


def test_knowledge_converts_the_three_time_bases(game):
    with driving(game) as driver:
        facts = [(f.WhichOneof("kind"), f) for f in driver.team.stream.welcome.knowledge]
    rows = [(kind, KNOWLEDGE[kind].row(getattr(fact, kind))) for kind, fact in facts]
    marine = {kind: row for kind, row in rows if row[0] == "marine"}
    assert marine["stats"][4] == 3.15
    assert marine["combat"][3] / 22.4 == pytest.approx(0.615, abs=0.001)
    assert marine["costs"][4] / 22.4 == pytest.approx(17.9, abs=0.05)


def add_protoss(game, name):
    pylon = game.add("Pylon", 38, 132)
    game.raw.player.power_sources.add(pos={"x": 38, "y": 132}, radius=6.5, tag=pylon.tag)
    game.player.minerals, game.player.food_cap = 1000, 100
    return game.add(name, 41.5, 132.5)


def test_a_second_warp_in_is_refused_while_the_game_withholds_it(game):
    gate = add_protoss(game, "WarpGate")
    game.usable = lambda tag: [] if game.commands() else ["WarpGateTrain/0"]
    with driving(game) as driver:
        entity = driver.entity(gate)
        entity.act(act.Train(type="zealot"))
        entity.act(act.Train(type="zealot"))
        driver.step()
        (command,) = game.commands()
        site = command.target_world_space_pos
        game.add("Zealot", site.x, site.y, build_progress=0.1)
        driver.step(20)
        entity.act(act.WarpIn(type="zealot", x=38, y=134))
        driver.step()
    assert driver.reasons() == ["busy", "busy"]
    assert len(game.commands()) == 1
    assert not game.sent("query")[-1].ignore_resource_requirements


def test_a_gateway_that_becomes_a_warp_gate_keeps_its_entity_and_trains_on(game):
    gate = add_protoss(game, "Gateway")
    game.usable = lambda tag: ["WarpGateTrain/0"]
    with driving(game) as driver:
        entity = driver.entity(gate)
        game.order(gate, "UpgradeToWarpGate/0")
        driver.step()
        assert "morphing" in conditions(driver, entity)
        gate.unit_type = game.type_id("WarpGate")
        game.order(gate)
        assert not driver.step().deleted
        assert driver.rows(see.Self, entity) == [(entity.id, "warpGate")]
        entity.act(act.Train(type="zealot"))
        driver.step()
    (command,) = game.commands()
    site = command.target_world_space_pos
    assert command.ability_id == 1413
    assert (site.x - 38) ** 2 + (site.y - 132) ** 2 <= 6.5**2


@pytest.mark.parametrize(
    ("performer", "action", "price"),
    [
        ("CommandCenter", act.Morph(type="orbitalCommand"), 150),
        ("Drone", act.Build(type="extractor"), 25),
    ],
)
def test_only_the_difference_in_price_is_paid(game, performer, action, price):
    game.add("Barracks"), game.add("Drone")
    game.player.minerals = price - 1
    with driving(game) as driver:
        for _ in range(2):
            driver.entity(game.one(performer)).act(action)
            game.player.minerals = price
            driver.step()
    assert driver.reasons() == ["noMinerals"]
    assert len(game.commands()) == 1


def test_a_barracks_site_has_room_for_an_addon():
    def chosen_site(blocked=None):
        game = ScriptedGame()
        game.add("SupplyDepot", 26, 128)
        game.player.minerals = 150
        if blocked:
            grid = game.game_info.start_raw.placement_grid
            bits, cell = bytearray(grid.data), blocked[1] * grid.size.x + blocked[0]
            bits[cell // 8] &= ~(0x80 >> cell % 8)
            grid.data = bytes(bits)
        with driving(game) as driver:
            driver.team.of_kind("scv")[0].act(
                act.BuildNear(type="barracks", near={"x": 41, "y": 134})
            )
            driver.step()
        site = game.commands()[0].target_world_space_pos
        return (site.x, site.y)

    assert chosen_site() == (41.5, 134.5)
    assert chosen_site(blocked=(44, 134)) != (41.5, 134.5)


def test_a_repeated_attack_is_sent_once_but_a_move_there_goes_through(game):
    marine = game.add("Marine")
    game.on_step = lambda: game.order(marine, "attack/0", (60.5, 100.5))
    with driving(game) as driver:
        entity = driver.entity(marine)
        for action in [act.AttackMove(x=60, y=100)] * 100 + [act.Move(x=60, y=100)]:
            entity.act(action)
            driver.step()
    assert [command.ability_id for command in game.commands()] == [23, 16]


def test_a_hundred_actions_go_in_one_request(game):
    for _ in range(100):
        game.add("Marine")
    with driving(game) as driver:
        for marine in driver.team.of_kind("marine"):
            marine.act(act.Move(x=60, y=100))
        driver.step()
    assert [len(request.actions) for request in game.sent("action")] == [100]


def test_a_game_that_someone_else_created_is_only_joined(game):
    game.status = api.init_game
    with driving(game) as driver:
        game.end(api.Defeat)
        assert driver.finish().result == "defeat"
    assert not game.sent("create_game") + game.sent("leave_game") + game.sent("quit")
    assert len(game.sent("join_game")) == 1


def test_a_miner_on_its_way_home_is_still_gathering(game):
    worker = game.one("SCV")
    game.order(worker, "SCVHarvest/1")
    with driving(game) as driver:
        assert conditions(driver, driver.entity(worker)) == ("gathering",)
