"""Entity life, percepts and actions beyond the traps, on an edited frame."""

import pytest
from driving import driving
from s2clientprotocol import error_pb2, raw_pb2
from scripted import ScriptedGame

from sc2eis.proto import actions_pb2 as act
from sc2eis.proto import percepts_pb2 as see


@pytest.fixture
def game():
    game = ScriptedGame()
    game.player.minerals, game.player.vespene, game.player.food_cap = 2000, 2000, 100
    return game


def test_a_building_is_an_entity_from_completion_to_death(game):
    depot = game.add("SupplyDepot", 40, 132, build_progress=0.5, health=200)
    builder = game.one("SCV")
    game.order(builder, "TerranBuild/1", (40, 132))
    game.raw.units.add(display_type=raw_pb2.Placeholder, alliance=raw_pb2.Self, unit_type=21)
    with driving(game, "underConstruction", "count") as driver:
        assert driver.entity(depot) is None
        ((id_, *rest, _),) = driver.rows(see.UnderConstruction)
        assert rest == [driver.entity(builder).id, 200, 40, 132]
        assert {("supplyDepot", 1), ("barracks", 0), ("building", 2)} <= {*driver.rows(see.Count)}
        depot.build_progress = 1
        assert [(entity.id, entity.name) for entity in driver.step().entities] == [
            (id_, f"supplyDepot{id_}")
        ]
        game.remove(depot, reported=True)
        assert driver.step().deleted == [id_]


def test_two_templar_merge_under_one_command_and_end_with_the_archon(game):
    templar = [game.add("HighTemplar", 40, 132), game.add("DarkTemplar", 41, 132)]
    with driving(game, "count") as driver:
        entities = [driver.entity(each) for each in templar]
        for entity in entities:
            entity.act(act.Morph(type="archon"))
        driver.step()
        assert [list(c.unit_tags) for c in game.commands()] == [[each.tag for each in templar]]
        assert ("archon", 1) in driver.rows(see.Count)
        for each in templar:
            game.remove(each)
        archon = game.add("Archon", 40.5, 132, build_progress=0.1)
        driver.step(48)
        assert all(entity.description.suspended for entity in entities)
        assert {("archon", 1), ("highTemplar", 0)} <= {*driver.rows(see.Count)}
        archon.build_progress = 1
        frame = driver.step()
        assert sorted(frame.deleted) == sorted(entity.id for entity in entities)
        assert [entity.type for entity in frame.entities] == ["archon"]
    assert not driver.refusals


def test_a_unit_keeps_its_id_through_a_cocoon(game):
    zergling = game.add("Zergling")
    with driving(game) as driver:
        entity = driver.entity(zergling)
        for name, expected in [
            ("BanelingCocoon", ("zergling", True)),
            ("Baneling", ("baneling", False)),
        ]:
            zergling.unit_type = game.type_id(name)
            assert not driver.step().deleted
            assert (entity.type, entity.description.suspended) == expected


def test_mind_control_takes_an_entity_away_and_gives_it_back(game):
    marine = game.add("Marine")
    with driving(game, "enemy") as driver:
        id_ = driver.entity(marine).id
        marine.alliance = raw_pb2.Enemy
        assert driver.step().deleted == [id_]
        assert [row[:2] for row in driver.rows(see.Enemy)] == [(id_, "marine")]
        marine.alliance = raw_pb2.Self
        assert [entity.id for entity in driver.step().entities] == [id_]
        assert not driver.rows(see.Enemy)


def test_an_addon_is_a_condition_of_its_building_and_a_type_of_its_own(game):
    barracks, lab = game.add("Barracks", 40.5, 132.5), game.add("BarracksTechLab", 43, 132)
    barracks.add_on_tag = lab.tag
    with driving(game) as driver:
        entity = driver.entity(barracks)
        assert "techLab" in driver.rows(see.Status, entity)[0][3]
        for action in (
            act.BuildAddon(type="reactor"),
            act.Train(type="ghost"),
            act.Train(type="marauder"),
        ):
            entity.act(action)
        barracks.unit_type, barracks.add_on_tag = game.type_id("BarracksFlying"), 0
        lab.unit_type = game.type_id("TechLab")
        driver.step()
        entity.act(act.Train(type="marine"))
        entity.act(act.Land(x=40, y=128))
        driver.step()
        assert driver.entity(lab).type == "techLab"
    assert driver.reasons() == ["alreadyDone", "prerequisite", "wrongMode"]
    assert [command.ability_id for command in game.commands()] == [563, 554]


def test_an_enemy_is_remembered_until_its_place_is_seen_empty(game):
    game.reveal()
    marine = game.add("Marine", 60, 100, raw_pb2.Enemy)
    with driving(game, "enemy") as driver:
        before = driver.rows(see.Enemy)
        game.reveal(1)
        game.remove(marine)
        driver.step(5)
        assert driver.rows(see.Enemy) == before
        game.reveal()
        driver.step()
        assert not driver.rows(see.Enemy)


def test_enemies_are_offered_only_to_weapons_that_can_hit_them(game):
    game.reveal()
    units = {
        name: game.add(name, 60, 100) for name in ("Marine", "Marauder", "VikingFighter", "Medivac")
    }
    game.add("Mutalisk", 62, 100, raw_pb2.Enemy, is_flying=True, health=11)
    game.add("Zergling", 66.5, 100, raw_pb2.Enemy, health=22)
    game.add("Colossus", 69, 100, raw_pb2.Enemy, health=30, shield=3)
    game.add(
        "DarkTemplar", 61, 100, raw_pb2.Enemy, display_type=raw_pb2.Hidden, cloak=raw_pb2.Cloaked
    )
    with driving(game, "nearestEnemy", "enemyInRange") as driver:
        seen = {
            name: (
                [row[1] for row in driver.rows(see.NearestEnemy, entity)],
                sorted(row[1] for row in driver.rows(see.EnemyInRange, entity)),
            )
            for name, unit in units.items()
            for entity in [driver.entity(unit)]
        }
    assert seen == {
        "Marine": ([2], [11]),
        "Marauder": ([6], [22]),
        "VikingFighter": ([2], [11, 33]),
        "Medivac": ([], []),
    }


def test_effects_rally_points_queued_orders_and_usable_abilities(game):
    game.raw.effects.add(effect_id=7, pos=[{"x": 33, "y": 130}], alliance=raw_pb2.Enemy, radius=0.5)
    game.add("ForceField", 36, 131, raw_pb2.Neutral, radius=1.5)
    stalker = game.add("Stalker")
    game.usable = lambda tag: ["Blink/0", "move/0"] if tag == stalker.tag else []
    with driving(game, "effect", "nuke", "usable", "score") as driver:
        assert driver.rows(see.Effect) == [
            ("forceField", False, 36, 131, 2),
            ("nuke", True, 33, 130, 1),
        ]
        assert [row[:2] for row in driver.rows(see.Nuke)] == [(33, 130)]
        assert ("score", game.observation.score.score) in driver.rows(see.Score)
        point = game.one("CommandCenter").rally_targets[0].point
        (base,), entity = driver.team.of_kind("commandCenter"), driver.entity(stalker)
        assert driver.rows(see.RallyPoint, base)[0][1:] == (int(point.x), int(point.y))
        assert driver.rows(see.Usable, entity) == [("blink",), ("move",)]
        entity.act(act.Move(x=40, y=130))
        entity.act(act.Patrol(x=44, y=131), queued=True)
        driver.step()
        assert driver.rows(see.QueuedOrder, entity) == [(1, "patrol", -1, 44, 131)]
    assert [command.queue_command for command in game.commands()] == [False, True]
    assert [len(query.abilities) for query in game.sent("query")] == [14, 3, 14]


def test_a_hatchery_trains_with_its_larvae(game):
    hatchery, larva = game.add("Hatchery", 60.5, 100.5, radius=2.75), game.add("Larva", 60, 97)
    with driving(game, race="zerg") as driver:
        entity = driver.entity(hatchery)
        assert (driver.rows(see.Larvae, entity), driver.rows(see.QueueSize, entity)) == (
            [(1,)],
            [(0,)],
        )
        entity.act(act.Train(type="drone"))
        entity.act(act.Train(type="overlord"))
        driver.step()
    assert [(c.ability_id, *c.unit_tags) for c in game.commands()] == [(1342, larva.tag)]
    assert driver.reasons() == ["noLarva"]


@pytest.mark.parametrize("building", ["gateway", "spawningPool"])
def test_a_site_has_the_power_or_creep_that_its_building_needs(game, building):
    builder = game.add("Probe" if building == "gateway" else "Drone")
    for name in ("Nexus", "Pylon", "Hatchery"):
        game.add(name, 100.5, 100.5)
    with driving(game) as driver:
        driver.entity(builder).act(act.Build(type=building))
        if building == "gateway":
            game.raw.player.power_sources.add(pos={"x": 42, "y": 130}, radius=6.5)
        else:
            creep, width = bytearray(game.raw.map_state.creep.data), 176 // 8
            for y in range(126, 135):
                creep[y * width + 5] = 0xFF  # x from 40 to 47
            game.raw.map_state.creep.data = bytes(creep)
        driver.step()
        driver.entity(builder).act(act.Build(type=building))
        driver.step()
    assert driver.reasons() == ["noSite"]
    site = game.commands()[0].target_world_space_pos
    assert (site.x - 42) ** 2 + (site.y - 130) ** 2 <= 6.5**2
    assert building == "gateway" or 41.5 <= site.x <= 46.5


def test_a_site_that_the_game_rejects_is_replaced_before_sending(game):
    asked = []

    def all_but_the_first(query):
        asked.append((query.target_pos.x, query.target_pos.y))
        return error_pb2.Success if len(asked) > 1 else error_pb2.CantBuildLocationInvalid

    game.placement = all_but_the_first
    with driving(game) as driver:
        driver.team.of_kind("scv")[0].act(act.Build(type="supplyDepot"))
        driver.step()
    site = game.commands()[0].target_world_space_pos
    assert (site.x, site.y) == asked[1]
    assert not driver.refusals


@pytest.mark.parametrize(
    ("performer", "action", "outcome"),
    [
        ("Marine", act.Hold(), "move/2"),
        ("Marine", act.Follow(id=1), "move/0"),
        ("Marine", act.Train(type="scv"), "wrongUnit"),
        ("Marine", act.Move(x=-1, y=5), "offMap"),
        ("Marine", act.Attack(id=9999), "unknownTarget"),
        ("Marine", act.Ability(name="stim"), "prerequisite"),
        ("Marine", act.Cancel(), "nothingToCancel"),
        ("SCV", act.Build(type="mansion"), "unknownName"),
        ("SCV", act.BuildAt(type="supplyDepot", x=33, y=138), "noSite"),
        ("SCV", act.BuildAt(type="supplyDepot", x=40, y=132), "TerranBuild/1"),
        ("SCV", act.Repair(id=1), "Repair/0"),
        ("SiegeTank", act.Ability(name="siege"), "SiegeMode/0"),
        ("SiegeTank", act.Ability(name="unsiege"), "wrongMode"),
        ("SiegeTankSieged", act.Ability(name="unsiege"), "Unsiege/0"),
        ("Barracks", act.Lift(), "BarracksLiftOff/0"),
        ("Barracks", act.Rally(x=40, y=130), "Rally/0"),
        ("Barracks", act.Train(type="marauder"), "noAddon"),
        ("EngineeringBay", act.Research(upgrade="infantryWeapons1"), "EngineeringBayResearch/2"),
        ("EngineeringBay", act.Research(upgrade="infantryWeapons2"), "prerequisite"),
        ("Medivac", act.Load(id=1), "MedivacTransport/0"),
        ("Medivac", act.UnloadAll(), "MedivacTransport/2"),
        ("OrbitalCommand", act.AbilityAt(name="scan", x=9, y=9), "noEnergy"),
        ("HighTemplar", act.Morph(type="archon"), "noPartner"),
    ],
)
def test_an_action_becomes_its_command_or_its_reason(game, performer, action, outcome):
    unit = game.add(performer, 45.5, 135.5)
    with driving(game) as driver:
        assert driver.team.entities[1].type == "scv"
        driver.entity(unit).act(action)
        driver.step()
    sent = [command.ability_id for command in game.commands()]
    assert (sent, driver.reasons()) == (
        ([game.ability_id(outcome)], []) if "/" in outcome else ([], [outcome])
    )


def test_a_manager_can_cancel_draw_chat_and_start_managers_but_not_move(game):
    depot = game.add("SupplyDepot", 40, 132, build_progress=0.5)
    with driving(game, "underConstruction", managers=["boss"]) as driver:
        (boss,) = driver.team.of_kind("manager")
        assert driver.rows(see.Self, boss) == [(1, "boss")]
        boss.act(act.CancelUnit(id=driver.rows(see.UnderConstruction)[0][0]))
        for action in (
            act.DebugdrawAt(x=9, y=9, text="here"),
            act.Chat(text="gl hf"),
            act.StartNewManager(),
            act.Stop(),
        ):
            boss.act(action)
        assert [entity.type for entity in driver.step().entities] == ["manager1"]
        boss.act(act.DebugdrawAt(x=9, y=9, text=""))
        driver.step(3)
    assert driver.reasons() == ["wrongUnit"]
    assert [(c.ability_id, *c.unit_tags) for c in game.commands()] == [(3659, depot.tag)]
    assert game.sent("action")[0].actions[-1].action_chat.message == "gl hf"
    assert [
        [text.text for text in request.debug[0].draw.text] for request in game.sent("debug")
    ] == [["here"], []]


def test_the_settings_reach_the_game(game):
    fields = {
        "map": "Acropolis",
        "seed": 7,
        "enemy_race": "zerg",
        "invulnerable": True,
        "draw_mapinfo": True,
    }
    options = {"against": "hard", "seed": 8, "minutes": 0.003}
    with driving(game, "base", race="randompz", options=options, **fields) as driver:
        bases = driver.rows(see.Base)
        assert driver.finish().cheats == ["invulnerable"]
    (creation,), (join,), (god, drawn) = (
        game.sent("create_game"),
        game.sent("join_game"),
        game.sent("debug"),
    )
    assert (creation.local_map.map_path, creation.random_seed) == ("Acropolis.SC2Map", 8)
    assert (creation.player_setup[1].race, creation.player_setup[1].difficulty) == (2, 5)
    assert join.race in (2, 3)
    assert god.debug[0].game_state == 6
    assert len(drawn.debug[0].draw.spheres) == len(bases) > 2
