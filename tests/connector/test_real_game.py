"""Habits of the real game that a reading of its sources has shown, each with the right result."""

import random

import pytest
from driving import driving, play, write_bot
from proxy import shuffle
from s2clientprotocol import raw_pb2
from s2clientprotocol import sc2api_pb2 as api
from scripted import ScriptedGame

from sc2eis.ontology.techtree import shipped_tech_tree
from sc2eis.proto import actions_pb2 as act
from sc2eis.proto import percepts_pb2 as see
from sc2eis.proto.terms import PERCEPT_NAMES

FREE_GATE = "MorphBuildingGatewayWarpGateFree"


@pytest.fixture
def game():
    game = ScriptedGame()
    game.player.minerals, game.player.vespene, game.player.food_cap = 2000, 2000, 100
    return game


def count(driver, kind):
    return dict(driver.rows(see.Count))[kind]


def sites(game):
    return [(c.target_world_space_pos.x, c.target_world_space_pos.y) for c in game.commands()]


def frames_told(seed):
    """Every percept of a scene in which each list of an observation has several entries."""
    game, dice, told = ScriptedGame(), random.Random(seed), []
    game.reveal()
    enemies = [game.add("Zergling", 60 + at, 100, raw_pb2.Enemy) for at in range(6)]
    marines = [game.add("Marine", 60 + at, 104) for at in range(6)]
    medivac, hall = game.add("Medivac", is_flying=True), game.one("CommandCenter")
    marines[0].buff_ids.extend(b.buff_id for b in game.data.buffs if "Stimpack" in b.name)
    marines[0].buff_ids.extend(b.buff_id for b in game.data.buffs if b.name == "FungalGrowth")
    hall.rally_targets.add(point={"x": 50, "y": 120})
    game.game_info.start_raw.start_locations.add(x=100.5, y=100.5)
    for at in range(4):
        game.raw.effects.add(effect_id=7, pos=[{"x": 50 + at, "y": y} for y in (90, 91)])
        game.raw.player.power_sources.add(pos={"x": 40 + at, "y": 130}, radius=6.5, tag=at)
    game.raw.player.upgrade_ids.extend([15, 16, 17])
    game.usable = lambda tag: ["move/0", "stop/0", "attack/0"]

    def shuffled(name):
        def answer(request):
            response = game._answer(name, getattr(request, name))
            shuffle(response, dice)
            return response

        return answer

    game.answers = {name: shuffled(name) for name in ("observation", "game_info", "data", "query")}
    with driving(game, *PERCEPT_NAMES) as driver:
        entities = [driver.entity(marine) for marine in marines]
        told += [*driver.team.stream.welcome.knowledge, driver.frame]
        away = [game.remove(enemy) for enemy in enemies]  # out of sight, and forgotten
        medivac.passengers.extend(
            raw_pb2.PassengerUnit(tag=game.remove(m).tag) for m in marines[3:]
        )
        for entity in entities[:3]:
            entity.act(act.Move(x=40, y=130))
        told.append(driver.step())
        for marine in marines[:3]:
            game.response.action_errors.add(unit_tag=marine.tag, ability_id=16, result="Error")
        enemies = [game.restore(enemy) for enemy in away]
        told.append(driver.step())
        for enemy in enemies[:4]:
            game.remove(enemy, reported=True)
        told.append(driver.step())
    assert len(driver.refusals) == 3
    return told


def test_no_percept_depends_on_the_order_of_a_list():
    first = frames_told(0)
    assert all(frames_told(seed) == first for seed in (1, 2, 3))


@pytest.mark.parametrize(
    ("name", "order", "cancel"),
    [
        ("Egg", "LarvaTrain/0", 3671),
        ("Barracks", "BarracksTrain/0", 3671),
        ("Barracks", "BarracksAddOns/0", 3659),
        ("Hatchery", "UpgradeToLair/0", 3659),
        ("RavagerCocoon", "MorphToRavager/0", 3659),
    ],
)
def test_a_cancel_takes_the_id_that_its_order_has(game, name, order, cancel):
    game.order(game.add(name, 20, 100), order, progress=0.5)
    with driving(game, "friendly") as driver:
        driver.team.of_kind("scv")[0].act(act.CancelUnit(id=min(driver.rows(see.Friendly))[0]))
        driver.step()
    assert [command.ability_id for command in game.commands()] == [cancel]


@pytest.mark.parametrize(
    ("units", "used"),
    [(["Zergling"], 13), (["BanelingCocoon"], 13), (["Zergling", "BanelingBurrowed"], 12)],
)
def test_half_a_supply_counts_as_a_whole(game, units, used):
    game.player.food_used, game.player.food_cap = 12, 13
    for name in units:
        game.add(name)
    with driving(game, "resources") as driver:
        assert driver.rows(see.Resources)[0][2:] == (used, 13)
        driver.team.of_kind("commandCenter")[0].act(act.Train(type="scv"))
        driver.step()
    assert driver.reasons() == ["noSupply"] * (used == 13)


def level_game():
    """The arena's frame, whose bases are known: (31, 111) is nearest, and then (73, 140)."""
    game = ScriptedGame("arena")
    game.player.minerals = 2000
    return game


def add_wall(game, y, until, name="MineralField450"):
    return [game.add(name, x, y + 0.5, raw_pb2.Neutral) for x in range(17, until, 2)]


@pytest.mark.parametrize(
    ("wall", "chosen"),
    [
        (0, [(31.5, 111.5), (73.5, 140.5)]),
        (80, [(73.5, 140.5), (31.5, 111.5)]),  # a detour
        (160, [(73.5, 140.5)]),
    ],
)
def test_bases_are_chosen_by_the_path_round_minerals(wall, chosen):
    game = level_game()
    add_wall(game, 124, wall)
    with driving(game) as driver:
        for worker in driver.team.of_kind("scv")[:2]:
            worker.act(act.Build(type="commandCenter"))
        driver.step()
    assert (sites(game), driver.reasons()) == (chosen, ["noSite"] * (2 - len(chosen)))


@pytest.mark.parametrize("obstacle", ["MineralField450", "DestructibleRockEx14x4"])
def test_a_base_is_chosen_once_the_way_to_it_is_cleared(obstacle):
    game = level_game()
    grid, pieces = game.game_info.start_raw.pathing_grid, add_wall(game, 124, 160, obstacle)
    open_ground = grid.data
    with driving(game) as driver:
        if "Rock" in obstacle:  # the grid shows them only after the first frame
            grid.data = open_ground[: 124 * 22] + bytes(22) + open_ground[125 * 22 :]
        driver.step()
        first, second = driver.team.of_kind("scv")[:2]
        first.act(act.BuildNear(type="commandCenter", near={"x": 31, "y": 111}))
        game.remove(pieces[10], reported=True)
        grid.data = open_ground
        driver.step()
        second.act(act.Build(type="commandCenter"))
        driver.step()
    assert sites(game) == [(73.5, 140.5), (31.5, 111.5)]


def test_a_site_a_geyser_a_field_and_a_partner_are_on_this_side_of_a_wall():
    game = level_game()
    add_wall(game, 131, 160)
    game.add("VespeneGeyser", 35.5, 128.5, raw_pb2.Neutral, vespene_contents=900)
    game.add("MineralField", 31, 129.5, raw_pb2.Neutral, mineral_contents=900)
    templar, _, partner = (game.add("HighTemplar", 50, y) for y in (133, 130, 140))
    with driving(game, "harvesters") as driver:
        first, second = driver.team.of_kind("scv")[:2]
        first.act(act.BuildNear(type="supplyDepot", near={"x": 50, "y": 125}))
        second.act(act.BuildNear(type="refinery", near={"x": 35, "y": 128}))
        driver.entity(templar).act(act.Morph(type="archon"))
        driver.step()
        assert len(driver.rows(see.Harvesters)) == 8
    depot, refinery, merge = game.commands()
    geyser = next(unit for unit in game.raw.units if unit.tag == refinery.target_unit_tag)
    assert min(depot.target_world_space_pos.y, geyser.pos.y) > 131
    assert merge.unit_tags == [templar.tag, partner.tag]


def test_a_base_that_a_building_is_to_land_on_is_taken():
    game = level_game()
    game.order(
        game.add("CommandCenterFlying", is_flying=True), "CommandCenterLand/0", (31.5, 111.5)
    )
    with driving(game) as driver:
        driver.team.of_kind("scv")[0].act(act.Build(type="commandCenter"))
        driver.step()
    assert sites(game) == [(73.5, 140.5)]


def test_an_unfinished_hatchery_takes_no_larvae(game):
    hatchery = game.add("Hatchery", 60.5, 100.5)
    game.add("Hatchery", 60.5, 94.5, build_progress=0.5), game.add("Larva", 60, 97)
    with driving(game) as driver:
        assert driver.rows(see.Larvae, driver.entity(hatchery)) == [(1,)]


@pytest.mark.parametrize("nearer", ["hallucination", "in stasis", "merging"])
def test_a_templar_merges_with_one_that_can(game, nearer):
    templar, unfit, fit = (game.add("HighTemplar", x, 132) for x in (40, 41, 45))
    if nearer == "hallucination":
        unfit.is_hallucination = True
    elif nearer == "in stasis":
        unfit.buff_ids.extend(b.buff_id for b in game.data.buffs if b.name == "GravitonBeam")
    else:
        game.order(unfit, "ArchonWarp/1", game.add("DarkTemplar", 60, 132, build_progress=0.5))
    with driving(game) as driver:
        if nearer == "hallucination":
            driver.entity(unfit).act(act.Morph(type="archon"))
        driver.entity(templar).act(act.Morph(type="archon"))
        driver.step()
    assert [command.unit_tags for command in game.commands()] == [[templar.tag, fit.tag]]
    assert driver.reasons() == ["wrongUnit"] * (nearer == "hallucination")


def test_the_views_count_no_known_hallucination(game, tmp_path):
    game.reveal()
    _, seen_through, unmasked = (game.add("Archon", x, 100, raw_pb2.Enemy) for x in (60, 62, 64))

    def detect_for_a_while():
        seen_through.is_hallucination = game.observation.game_loop < 8
        unmasked.is_hallucination = 30 < game.observation.game_loop < 38

    game.on_step, seen_through.is_hallucination = detect_for_a_while, True
    bot = write_bot(
        tmp_path,
        'race = "terran"\nmanagers = ["boss"]\n[agents]\nboss = "boss.pl"\n'
        '[percepts]\nboss = ["resources", "count", "enemy", "killed"]',
        boss=":- use_module(library(views)).\nevent :- every(1), raw(enemy(archon), N), print(N).",
    )
    with game.serving() as url:
        said = [text for _, text in play(bot, "--game", url, frames=20)["said"]]
    assert (said[1], said[-1]) == ("2", "1")


def test_text_that_is_cut_inside_a_character_is_mended(game):
    def cut(message):
        whole = message.SerializeToString()
        message.ParseFromString(whole.replace("é".encode(), b"e\xc3"))

    game.game_info.player_info[1].player_name = game.game_info.map_name = "é"
    game.response.chat.add(player_id=2, message="gl é")
    cut(game.game_info), cut(game.response.chat[0])
    with driving(game, "said", "enemyPlayer", "map") as driver:
        assert driver.rows(see.Said) == [("enemy", "gl e\ufffd")]
        assert driver.rows(see.EnemyPlayer)[0][0] == driver.rows(see.Map)[0][0] == "e\ufffd"
        assert driver.step().loop == 4


@pytest.mark.parametrize(
    ("name", "action", "reasons"),
    [
        ("Marine", act.Move(x=60, y=100), ["noEffect"]),
        ("Marine", act.AttackMove(x=60, y=100), ["noEffect"]),
        ("Marine", act.Patrol(x=60, y=100), ["noEffect"]),
        ("Marine", act.Follow(id=1), ["noEffect"]),
        ("Marine", act.Hold(), ["noEffect"]),
        ("SCV", act.Stop(), ["noEffect"]),
        ("SiegeTank", act.Ability(name="siege"), ["noEffect"]),
        ("OrbitalCommand", act.AbilityAt(name="scan", x=60, y=100), ["noEffect"]),
        ("Marine", act.Move(x=45, y=130), []),  # it is there already
        ("SCV", act.Move(x=33, y=138), []),  # or as near as the town hall lets it
    ],
)
def test_a_command_that_is_accepted_and_never_shows_has_no_effect(game, name, action, reasons):
    unit = game.one("SCV") if name == "SCV" else game.add(name, 45, 130, energy=100)
    with driving(game) as driver:
        driver.entity(unit).act(action)
        driver.step(30)
    assert (len(game.commands()), driver.reasons()) == (1, reasons)


@pytest.mark.parametrize("cause", ["its goal is moved", "it is overtaken", "its target dies"])
def test_a_command_may_rightly_never_show(game, cause):
    game.reveal()
    tank, enemy = game.add("SiegeTank"), game.add("Zergling", 60, 100, raw_pb2.Enemy)
    with driving(game, "enemy") as driver:
        entity = driver.entity(tank)
        if cause == "its target dies":
            entity.act(act.Attack(id=driver.rows(see.Enemy)[0][0]))
            game.remove(enemy, reported=True)
        else:
            entity.act(act.Move(x=1, y=100))
        if cause == "its goal is moved":
            game.order(tank, "move/0", (16, 100))
        elif cause == "it is overtaken":
            entity.act(act.Ability(name="siege"))
            tank.unit_type = game.type_id("SiegeTankSieged")
        driver.step(30)
    assert game.commands()
    assert not driver.refusals


def test_an_order_can_wait_behind_a_change_of_mode(game, tmp_path):
    game.add("Barracks", 45.5, 130.5)
    mas = 'race = "terran"\n[agents]\nbarracks = "a.pl"'
    bot = write_bot(tmp_path, mas, a="act([lift, queued(move(60, 100))]) :- gameTime(T), T =:= 0.")
    with game.serving() as url:
        assert play(bot, "--game", url, frames=2)["actions_failed"] == 0
    assert [(c.ability_id, c.queue_command) for c in game.commands()] == [(452, False), (16, True)]


def test_the_shipped_energy_costs_are_those_of_the_arenas_version():
    abilities = shipped_tech_tree().abilities
    assert [abilities[link].energy for link in ("ChannelSnipe/0", "AmorphousArmorcloud/0")] == [
        50,
        75,
    ]


@pytest.mark.parametrize(
    ("name", "action", "link", "reason"),
    [
        ("Ghost", "ability(emp, 60, 100)", "EMP/0", "noEnergy"),
        ("Barracks", "train(marauder)", "BarracksTrain/3", "noAddon"),
        ("Marine", "ability(stim)", "Stimpack/0", "prerequisite"),
        ("Armory", "research(infantryWeapons1)", "EngineeringBayResearch/2", "wrongUnit"),
    ],
)
def test_what_the_game_offers_is_done_whatever_our_table_says(
    game, tmp_path, name, action, link, reason
):
    unit = game.add(name, energy=60)
    game.usable = lambda tag: [link] * (tag == unit.tag and unit.energy > 60)
    game.on_step = lambda: setattr(unit, "energy", 61)
    if name != "Ghost":  # the first answer stands until the technology changes
        game.on_step = lambda: (setattr(unit, "energy", 61), game.raw.player.upgrade_ids.append(16))
    mas = f'race = "terran"\n[agents]\n{name} = "unit.pl"'
    with game.serving() as url:
        bot = write_bot(tmp_path, mas, unit=f"act({action}) :- gameTime(T), T >= 0.")
        result = play(bot, "--game", url, "--trace", name, frames=9)
    assert reason in result["stderr"]
    assert game.commands()[0].ability_id == game.ability_id(link)


def test_the_game_is_asked_once_about_each_state(game):
    game.add("Ghost", energy=60), game.add("Ghost", energy=60.5), game.add("Ghost", energy=200)
    with driving(game) as driver:
        driver.step(20)
    asked = [(q.ignore_resource_requirements, len(q.abilities)) for q in game.sent("query")]
    assert asked == [(True, 3), (False, 1)]


def test_a_warp_prism_powers_a_building_without_a_pylon(game):
    probe = game.add("Probe")
    game.add("Nexus", 100.5, 100.5)
    game.raw.player.power_sources.add(pos={"x": 44, "y": 130}, radius=3.75)
    with driving(game) as driver:
        driver.entity(probe).act(act.Build(type="gateway"))
        driver.step()
    assert (len(game.commands()), driver.reasons()) == (1, [])


@pytest.mark.parametrize("is_allowed", [True, False])
def test_the_game_decides_whether_a_cell_beside_a_rock_can_be_built_on(game, is_allowed):
    game.add("DestructibleRockEx16x6", 45, 130, raw_pb2.Neutral, radius=3.2)  # a guess at its size
    game.placement = lambda query: "Success" if is_allowed else "CantBuildLocationInvalid"
    with driving(game) as driver:
        driver.team.of_kind("scv")[0].act(act.BuildAt(type="supplyDepot", x=42, y=132))
        driver.step()
    assert (sites(game), driver.reasons()) == (
        ([(42, 132)], []) if is_allowed else ([], ["noSite"])
    )


@pytest.fixture
def gate(game):
    """On 5.0.16."""
    game.data.abilities.add(ability_id=4115, link_name=FREE_GATE, link_index=0, available=True)
    game.raw.player.upgrade_ids.append(84)
    game.player.minerals, game.player.vespene = 25, 24
    return game.add("Gateway")


def test_a_gateways_first_change_has_a_price_and_its_second_a_free_ability(game, gate):
    game.add("Pylon", 45, 130)
    with driving(game, "resources", "count") as driver:
        entity = driver.entity(gate)
        for _ in range(2):
            entity.act(act.Morph(type="warpGate"))
            game.player.vespene = 25
            driver.step()
        assert driver.rows(see.Resources)[0][:2] == (0, 0)
        game.player.minerals = game.player.vespene = 0
        for name in ("WarpGate", "Gateway"):
            gate.unit_type = game.type_id(name)
            driver.step()
        entity.act(act.Morph(type="warpGate"))
        game.order(gate, f"{FREE_GATE}/0")
        driver.step(12)
        assert count(driver, "warpGate") == 1
    assert driver.reasons() == ["noGas"]
    assert [command.ability_id for command in game.commands()] == [1518, 4115]


def test_a_gateways_change_is_free_where_the_game_says_so(game, gate):
    game.add("Pylon", 45, 130)
    game.usable = lambda tag: ["UpgradeToWarpGate/0"] * (tag == gate.tag)
    with driving(game) as driver:
        assert [(c.product, c.minerals, c.gas) for c in driver.frame.capabilities] == [
            ("warpGate", 0, 0)
        ]
        driver.entity(gate).act(act.Morph(type="warpGate"))
        driver.step()
    assert [command.ability_id for command in game.commands()] == [1518]


def test_an_error_with_bad_bytes_is_told_as_text(game, tmp_path):
    refusal = api.Response(error=["é"]).SerializeToString().replace(b"\xa9", b"!")
    game.answers["data"] = lambda request: api.Response.FromString(refusal)
    bot = write_bot(tmp_path, 'race = "terran"\n[agents]\nscv = "a.pl"', a="act([]).")
    with game.serving() as url, pytest.raises(AssertionError, match="refused `data`: \ufffd!"):
        play(bot, "--game", url)
