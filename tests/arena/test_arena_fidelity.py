"""The arena's messages beside those recorded from the real game."""

import pytest
from arena_support import Arena, at
from captures import captured
from s2clientprotocol import sc2api_pb2

from sc2eis.arena.data.api_data import game_data
from sc2eis.arena.data.rulebook import TREE
from sc2eis.ontology.techtree import shipped_tech_tree

DATA = game_data(
    sc2api_pb2.RequestData(ability_id=True, unit_type_id=True, upgrade_id=True, buff_id=True)
)


@pytest.fixture(scope="module")
def real():
    return captured("army-PylonAIE_v4", "data")


def assert_same(ours, theirs, but=()):
    for field in ours.DESCRIPTOR.fields:
        if field.name not in but:
            mine, real = getattr(ours, field.name), getattr(theirs, field.name)
            expected = pytest.approx(real, abs=1e-3) if isinstance(real, float) else real
            assert mine == expected, f"{field.name} of {theirs}"


def test_the_data_names_everything_in_the_tech_tree():
    tree = shipped_tech_tree()
    assert {unit.name for unit in DATA.units} >= tree.units.keys()
    assert {upgrade.name for upgrade in DATA.upgrades} == tree.upgrades.keys()
    assert {buff.name for buff in DATA.buffs} >= tree.buffs.keys()
    assert {f"{a.link_name}/{a.link_index}" for a in DATA.abilities} >= tree.abilities.keys()
    assert {a.remaps_to_ability_id for a in DATA.abilities} - {
        a.ability_id for a in DATA.abilities
    } == {0}


def test_abilities_upgrades_and_buffs_are_the_games(real):
    unreported = ("hotkey", "allow_minimap", "allow_autocast", "available")
    for ability in DATA.abilities:
        assert_same(ability, real.abilities[ability.ability_id], but=unreported)
    for upgrade in DATA.upgrades:
        assert_same(upgrade, real.upgrades[upgrade.upgrade_id])
    for buff in DATA.buffs:
        assert_same(buff, real.buffs[buff.buff_id])


def test_unit_types_are_the_games(real):
    for unit in DATA.units:
        theirs = real.units[unit.unit_id]
        assert (unit.name, unit.ability_id) == (theirs.name, theirs.ability_id)
        if unit.name in TREE.units:
            # The game states no time for the rich forms of gas buildings.
            assert_same(unit, theirs, but=("weapons", *["build_time"] * unit.name.endswith("Rich")))
            for mine, weapon in zip(unit.weapons, theirs.weapons, strict=True):
                assert_same(mine, weapon, but=("damage", "damage_bonus"))
                # The recording was made in god mode, which multiplies damage by ten.
                assert mine.damage * 10 == weapon.damage
                assert [b.bonus * 10 for b in mine.damage_bonus] == [
                    b.bonus for b in weapon.damage_bonus
                ]


def fields(message):
    return {field.name for field, _ in message.ListFields()}


def test_the_opening_frame_is_the_games():
    real, ours = captured("open-AcropolisLE", "observation").observation, Arena().seen
    assert ours.player_common == real.player_common
    assert ours.score.score == real.score.score
    assert fields(ours.raw_data) == fields(real.raw_data)
    assert all(unit.tag > 2**32 for unit in ours.raw_data.units)


@pytest.mark.parametrize("capture", ["open-AcropolisLE", "army-PylonAIE_v4", "zoo-v4.11-Acropolis"])
def test_units_have_the_games_fields(capture):
    arena = Arena()
    for owner in (1, 2):
        for index, name in enumerate(("BARRACKS", "SUPPLYDEPOT", "ENGINEERINGBAY")):
            arena.create(name, arena.in_main(5 * owner, 5 * index), owner=owner)
    arena.create("MARINE", arena.in_main(-3, -3))
    ours = {(u.unit_type, u.alliance, u.display_type): u for u in arena.seen.raw_data.units}
    pairs = [
        (ours[key], unit)
        for unit in captured(capture, "observation").observation.raw_data.units
        if (key := (unit.unit_type, unit.alliance, unit.display_type)) in ours
    ]
    assert len(pairs) > 20
    # These depend on what a unit is doing, or are missing from older captures.
    passing = {
        "orders",
        "rally_targets",
        "engaged_target_tag",
        "cargo_space_max",
        "cargo_space_taken",
    }
    for mine, real in pairs:
        assert fields(mine) ^ fields(real) <= passing
        assert (mine.radius, mine.cloak, mine.owner) == (real.radius, real.cloak, real.owner)
        assert real.owner == 16 or mine.health_max == real.health_max


def test_a_base_is_laid_out_as_in_the_game():
    def layout(units):
        [hall] = [unit for unit in units if unit.unit_type == 18]
        return sorted(
            (abs(at(unit) - at(hall)), unit.mineral_contents, unit.vespene_contents)
            for unit in units
            if unit.mineral_contents or unit.vespene_contents
        )

    real = captured("open-AcropolisLE", "observation").observation.raw_data.units
    assert layout(Arena().seen.raw_data.units) == layout(real)
