"""The connector on frames of the real game. Expected values are read from the captures."""

import itertools
import math
import re
from collections import Counter

import pytest
from captures import CAPTURES, captured, published_tech_tree
from driving import driving, play, sc2eis, write_bot
from s2clientprotocol import raw_pb2
from scripted import ScriptedGame

from sc2eis.match.capture import global_facts
from sc2eis.ontology.techtree import shipped_tech_tree
from sc2eis.proto import actions_pb2 as act
from sc2eis.proto import percepts_pb2 as see
from sc2eis.proto.terms import PERCEPT_NAMES
from sc2eis.world.world import World

# The captures' index counts each side of Torches' two two-sided bases, and so has 18.
BASES = {
    "open-AcropolisLE": 16,
    "open-HonorgroundsLE": 24,
    "open-GoldenWallLE": 16,
    "open-BerlingradAIE": 14,
    "open-StargazersAIE": 13,
    "open-v4.10-ThunderbirdLE": 16,
    "open-v4.8-Acropolis": 16,
    "reveal-GresvanAIE": 16,
    "army-IncorporealAIE_v4": 14,
    "army-PersephoneAIE_v4": 15,
    "army-PylonAIE_v4": 14,
    "army-TorchesAIE_v4": 16,
    "zoo-v4.11-Acropolis": 16,
}


def cell(unit):
    return (int(unit.pos.x), int(unit.pos.y))


def everything(driver):
    return {
        percept: Counter(driver.rows(percept))
        for percept in (
            see.Own,
            see.Enemy,
            see.Count,
            see.Harvesters,
            see.MineralField,
            see.Researched,
        )
    } | {
        id_: driver.rows(see.Status, e) + driver.rows(see.Order, e)
        for id_, e in driver.team.entities.items()
    }


@pytest.mark.parametrize("name", BASES)
def test_percepts_agree_with_the_capture(name):
    game = ScriptedGame(name)
    types = {unit.unit_id: unit for unit in game.data.units}
    sides = {
        side: [unit for unit in game.raw.units if unit.alliance == side]
        for side in (raw_pb2.Self, raw_pb2.Enemy, raw_pb2.Neutral)
    }
    with driving(game, *PERCEPT_NAMES) as driver:
        rows, player = driver.rows, game.player
        assert rows(see.Resources) == [
            (player.minerals, player.vespene, player.food_used, player.food_cap)
        ]
        own = [
            u
            for u in sides[raw_pb2.Self]
            if not re.search("(Cocoon|Egg)$", types[u.unit_type].name)
        ]
        assert Counter(row[2:] for row in rows(see.Own)) == Counter(map(cell, own))
        statuses = [entity.one(see.Status) for entity in driver.team.entities.values()]
        assert Counter((s.health, s.shield, s.x, s.y) for s in statuses) == Counter(
            (math.ceil(u.health), int(u.shield), *cell(u)) for u in own
        )
        assert Counter((row[2], *row[7:9]) for row in rows(see.Enemy)) == Counter(
            (math.ceil(u.health) if u.display_type == raw_pb2.Visible else -1, *cell(u))
            for u in sides[raw_pb2.Enemy]
        )
        for percept, has in (
            (see.MineralField, "has_minerals"),
            (see.VespeneGeyser, "has_vespene"),
        ):
            resources = [u for u in sides[raw_pb2.Neutral] if getattr(types[u.unit_type], has)]
            assert Counter((row[1] == -1, *row[2:4]) for row in rows(percept)) == Counter(
                (u.display_type == raw_pb2.Snapshot, *cell(u)) for u in resources
            )
        starts = sorted((int(p.x), int(p.y)) for p in game.game_info.start_raw.start_locations)
        assert rows(see.EnemyStart) == starts
        assert len(rows(see.Base)) == BASES[name]
        assert sum(row[0] for row in rows(see.Base)) == len(starts) + 1
        assert rows(see.Map)[0][0] == game.game_info.map_name
        assert rows(see.OwnRace) == [("terran",)]
        world = world_of(name)
        home = next(b for b in world.terrain.bases if b.centre == world.terrain.own_start)
        mined = {world.roster.get(row[0]).point for row in rows(see.Harvesters)}
        assert mined >= set(home.fields)
    assert_a_main_base_is_one_region_with_a_ramp_out(world)


def world_of(name):
    return World(*(captured(name, part) for part in ("data", "game_info", "observation")))


def assert_a_main_base_is_one_region_with_a_ramp_out(world):
    terrain = world.terrain
    regions = {region.id: region for region in terrain.regions}
    for start in (terrain.own_start, *terrain.enemy_starts):
        main = terrain.region_at(*start)
        base = next(base for base in terrain.bases if base.centre == start)
        assert {terrain.region_at(*field) for field in base.fields} == {main}
        exits = [
            terrain.region_at(*ramp.bottom)
            for ramp in terrain.ramps
            if terrain.region_at(*ramp.top) == main
        ]
        assert exits
        assert all(
            regions[e].level < regions[main].level and e in regions[main].neighbours for e in exits
        )


@pytest.mark.parametrize("name", [name for name in BASES if name.startswith("open")])
def test_a_prolog_worker_gathers_with_the_games_tags(name, tmp_path):
    game = ScriptedGame(name)
    idle = game.one("SCV")
    game.order(idle)
    bot = write_bot(
        tmp_path,
        'race = "terran"\n[agents]\nscv = "worker.pl"\n'
        '[percepts]\nscv = ["harvesters", "mineralField"]',
        worker="""
        act(gather(Field)) :-
            condition(idle),
            closest(X, Y, (harvesters(Field, _, _), mineralField(Field, _, X, Y, _))),
            print(X-Y).
        """,
    )
    with game.serving() as url:
        result = play(bot, "--game", url, frames=2)
    (command,) = game.commands()
    field = next(unit for unit in game.fields() if unit.tag == command.target_unit_tag)
    assert (command.ability_id, command.unit_tags) == (295, [idle.tag])
    assert result["said"][0][1] == "{}-{}".format(*cell(field))
    assert result["units"] == {"commandCenter": 1, "scv": 12}
    assert result["agents_started"] == 12


def renumber(game):
    """Gives every unit type, ability, upgrade and buff another id."""

    def new(old):
        return old and 9000 - old

    for unit in game.data.units:
        for field in ("unit_id", "ability_id", "unit_alias", "tech_requirement"):
            setattr(unit, field, new(getattr(unit, field)))
        unit.tech_alias[:] = map(new, unit.tech_alias)
    for ability in game.data.abilities:
        ability.ability_id, ability.remaps_to_ability_id = (
            new(ability.ability_id),
            new(ability.remaps_to_ability_id),
        )
    for upgrade in game.data.upgrades:
        upgrade.upgrade_id, upgrade.ability_id = new(upgrade.upgrade_id), new(upgrade.ability_id)
    for buff in game.data.buffs:
        buff.buff_id = new(buff.buff_id)
    for unit in game.raw.units:
        unit.unit_type, unit.buff_ids[:] = new(unit.unit_type), map(new, unit.buff_ids)
        for order in unit.orders:
            order.ability_id = new(order.ability_id)
    game.raw.player.upgrade_ids[:] = map(new, game.raw.player.upgrade_ids)


def test_nothing_depends_on_numeric_ids_or_on_the_order_of_units():
    seen = []
    for changed in (False, True):
        game = ScriptedGame("army-PylonAIE_v4")
        game.raw.player.upgrade_ids.append(15)
        game.one("Marine").buff_ids.append(27)
        if changed:
            renumber(game)
            game.raw.units.reverse()
        with driving(game, *PERCEPT_NAMES) as driver:
            seen.append(everything(driver))
            assert driver.rows(see.Researched) == [(("stimpack",),)]
            assert "stimmed" in driver.rows(see.Status, driver.entity(game.one("Marine")))[0][3]
            driver.team.of_kind("marauder")[0].act(act.Ability(name="stim"))
            driver.step()
        assert [command.ability_id for command in game.commands()] == [
            9000 - 253 if changed else 253
        ]
    assert seen[0] == seen[1]


def test_each_own_type_of_the_zoo_gets_the_right_entity():
    game = ScriptedGame("zoo-v4.11-Acropolis")
    types = {unit.unit_id: unit for unit in game.data.units}
    with driving(game) as driver:
        tags = {driver.environment.query("tag", id_): e for id_, e in driver.team.entities.items()}
        entities = {
            types[unit.unit_type].name: tags.get(str(unit.tag))
            for unit in game.raw.units
            if unit.alliance == raw_pb2.Self
        }
        # An egg or a cocoon that was never seen as a unit has no type for an agent to have.
        assert all(
            re.search("(Cocoon|Egg)$", name) for name, entity in entities.items() if not entity
        )
        for data in types.values():
            entity, original = entities.get(data.name), entities.get(types[data.unit_alias].name)
            if entity and original and data.name != "AdeptPhaseShift":
                assert entity.type == original.type
        distinct = {entity.type for entity in entities.values() if entity}
        originals = {n for n, e in entities.items() if e and not types[game.type_id(n)].unit_alias}
        assert len(distinct) >= len(originals) - 3  # the three rich gas buildings are no new types
        for name, expected in {
            "SiegeTankSieged": ("siegeTank", "sieged"),
            "BarracksFlying": ("barracks", "lifted"),
            "SupplyDepotLowered": ("supplyDepot", "lowered"),
            "RoachBurrowed": ("roach", "burrowed"),
            "VikingAssault": ("viking", "assault"),
            "SporeCrawlerUprooted": ("sporeCrawler", "uprooted"),
            "Sheep": ("sheep", "idle"),
        }.items():
            assert entities[name].type == expected[0]
            assert expected[1] in driver.rows(see.Status, entities[name])[0][3]
        assert entities["Lair"].description.kinds == ["lair", "hatchery", "building", "*"]


def test_a_naturally_played_protoss_frame():
    game = ScriptedGame("open-AcropolisLE", "protoss-loop849")
    with driving(game, "count", "power", "harvesters") as driver:
        (nexus,) = driver.team.of_kind("nexus")
        assert driver.rows(see.QueueSize, nexus) == [(2,)]
        assert "chronoBoosted" in driver.rows(see.Status, nexus)[0][3]
        counts = dict(driver.rows(see.Count))
        assert (counts["probe"], counts["pylon"], counts["zealot"]) == (14 + 2, 1, 0)
        assert len(driver.rows(see.Power)) == len(game.raw.player.power_sources) == 1
        outbound = sum(
            order.ability_id == 298 for unit in game.units("Probe") for order in unit.orders
        )
        assert sum(row[1] for row in driver.rows(see.Harvesters)) == outbound
        (homing,) = (
            probe
            for probe in game.units("Probe")
            if [(o.ability_id, o.target_unit_tag) for o in probe.orders] == [(299, 0)]
        )
        assert set(driver.rows(see.Status, driver.entity(homing))[0][3]) == {
            "gathering",
            "carrying",
        }


def test_a_gold_wall_is_no_base():
    bases = world_of("army-TorchesAIE_v4").terrain.bases
    assert sorted(len(base.fields) for base in bases) == [6] * 2 + [8] * 14


def test_the_bases_behind_golden_walls_minerals_are_not_chosen():
    game = ScriptedGame("open-GoldenWallLE")
    game.player.minerals = 1600
    with driving(game) as driver:
        for worker in driver.team.of_kind("scv")[:4]:
            worker.act(act.Build(type="commandCenter"))
        driver.step()
    sites = [(c.target_world_space_pos.x, c.target_world_space_pos.y) for c in game.commands()]
    assert sites == [(167.5, 77.5), (136.5, 71.5), (165.5, 109.5), (132.5, 130.5)]


@pytest.mark.parametrize(
    ("name", "order", "cancel"),
    [
        ("army-PylonAIE_v4", "MorphToBaneling/0", 3659),
        ("open-v4.10-ThunderbirdLE", "MorphZerglingToBaneling/0", 3671),
    ],
)
def test_a_banelings_cocoon_is_cancelled_as_its_version_has_it(name, order, cancel):
    game = ScriptedGame(name)
    game.order(game.add("BanelingCocoon", 5, 5), order, progress=0.5)
    with driving(game, "friendly") as driver:
        cocoon = min(driver.rows(see.Friendly))[0]
        driver.team.of_kind("scv")[0].act(act.CancelUnit(id=cocoon))
        driver.step()
    assert [command.ability_id for command in game.commands()] == [cancel]


@pytest.mark.parametrize("name", ["open-AcropolisLE", "open-GoldenWallLE", "army-PersephoneAIE_v4"])
def test_chosen_sites_are_legal_apart_and_out_of_the_mineral_line(name):
    game = ScriptedGame(name)
    game.add("SupplyDepot", 5, 5)
    game.player.minerals, home = 9000, game.one("CommandCenter").pos
    wanted = ["barracks", "supplyDepot"] * 5 + ["refinery", "commandCenter"]
    with driving(game, "base") as driver:
        for worker, building in zip(driver.team.of_kind("scv"), wanted, strict=False):
            worker.act(act.Build(type=building))
        driver.step()
        bases = [row[3:5] for row in driver.rows(see.Base)]
    assert not driver.refusals
    *others, refinery, hall = game.commands()
    geyser = next(unit for unit in game.raw.units if unit.tag == refinery.target_unit_tag)
    assert math.dist(cell(geyser), (home.x, home.y)) < 10
    site = (int(hall.target_world_space_pos.x), int(hall.target_world_space_pos.y))
    assert site in bases
    assert math.dist(site, (home.x, home.y)) < 35
    grid = game.game_info.start_raw.placement_grid
    covered = Counter()
    for command, building in zip(others, wanted, strict=False):
        x, y, side = (
            command.target_world_space_pos.x,
            command.target_world_space_pos.y,
            2 + (building == "barracks"),
        )
        assert (x % 1, y % 1) == (side % 2 / 2,) * 2
        for left, bottom, size in [(x - side / 2, y - side / 2, side)] + [(x + 1.5, y - 1.5, 2)] * (
            side == 3
        ):
            covered.update(
                itertools.product(*(range(int(edge), int(edge) + size) for edge in (left, bottom)))
            )
    fields = [u.pos for u in game.fields() if math.dist(cell(u), (home.x, home.y)) < 10]
    line = {(int((field.x + home.x) / 2), int((field.y + home.y) / 2)) for field in fields}
    assert set(covered.values()) == {1}
    assert line.isdisjoint(covered)
    assert all(
        grid.data[(y * grid.size.x + x) // 8] & 0x80 >> (y * grid.size.x + x) % 8
        for x, y in covered
    )


def test_the_shipped_figures_are_those_of_the_game_and_the_published_tech_tree():
    tree, data = shipped_tech_tree(), captured("army-PylonAIE_v4", "data")
    published = {unit["name"]: unit for unit in published_tech_tree()["Unit"]}
    for stated in (
        unit for unit in data.units if unit.name in tree.units and "Rich" not in unit.name
    ):
        unit = tree.units[stated.name]
        assert (unit.minerals, unit.gas, unit.supply) == (
            stated.mineral_cost,
            stated.vespene_cost,
            stated.food_required,
        )
        assert unit.health == published[unit.name]["max_health"]
    links = {f"{ability.link_name}/{ability.link_index}" for ability in data.abilities}
    assert links >= set(tree.abilities)
    assert {buff.name for buff in data.buffs} >= set(tree.buffs)
    assert {effect.name for effect in data.effects} >= set(tree.effects)


def test_the_percepts_command_prints_a_fact_a_line():
    game = ScriptedGame("reveal-GresvanAIE")
    lines = sc2eis("percepts", CAPTURES / "reveal-GresvanAIE").stdout.splitlines()
    names = Counter(line.partition("(")[0] for line in lines)
    assert all(re.fullmatch(r"\w+\(.*\)\.", line) for line in lines)
    assert (names["own"], names["enemy"], names["base"]) == (13, 17, 16)
    assert f"resources({game.player.minerals},0,{game.player.food_used},15)." in lines


def test_a_capture_of_a_running_game_holds_its_three_messages(tmp_path):
    game = ScriptedGame()
    game.status = 3  # in_game
    with game.serving() as url:
        assert sc2eis("capture", tmp_path / "new", "--game", url).returncode == 0
        again = sc2eis("capture", tmp_path / "new", "--game", url)
    assert (again.returncode, "holds a capture already" in again.stderr) == (2, True)
    assert {request.WhichOneof("request") for request in game.requests} == {
        "ping",
        "observation",
        "data",
        "game_info",
    }
    world = World(game.data, game.game_info, game.response)
    assert sc2eis("percepts", tmp_path / "new").stdout.splitlines() == [*global_facts(world)]
    (tmp_path / "new" / "data.binpb.xz").write_text("not xz")
    broken = sc2eis("percepts", tmp_path / "new")
    assert (broken.returncode, "data.binpb.xz" in broken.stderr) == (2, True)
