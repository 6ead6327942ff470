"""Command cards."""

import pytest
from s2clientprotocol import sc2api_pb2 as api

from sc2eis.actions.capabilities import Capabilities
from sc2eis.actions.commands import Intent
from sc2eis.arena.data.api_data import game_data
from sc2eis.ontology.names import unit_kinds
from sc2eis.people.play import shares
from sc2eis.people.play.command_cards import Cards
from sc2eis.proto.environment_pb2 import Capability, Readiness, Stock
from sc2eis.proto.terms import ActionTerm
from sc2eis.world.catalog import Catalog

CATALOG = Catalog(game_data(api.RequestData(ability_id=True, unit_type_id=True, upgrade_id=True)))
CARDS = Cards(Capabilities(CATALOG).messages())
AIMS = {"none": (None, None), "unit": (7, None), "point": (None, (3, 4))}


def card(form, addon="", **stock):
    buttons = CARDS.of(Readiness(form=form, addon=addon), Stock(**stock))
    return {button.product or button.verb: button for button in buttons}


def test_every_button_gives_the_action_that_it_names_and_takes_no_other_target():
    buttons = {button for form in CATALOG.tree.units for button in card(form).values()}
    assert len(buttons) > 250
    for button in buttons:
        takes = {"point", "unit"} if button.aim == "pointOrUnit" else {button.aim}
        for aim, (target, cell) in AIMS.items():
            if aim in takes:
                intent = Intent.of(ActionTerm.of(button.action(target, cell, queued=False)))
                assert intent == (button.verb, button.product, target, cell, None)
            else:
                with pytest.raises(ValueError, match=aim):
                    button.action(target, cell, queued=False)


def test_a_card_has_each_thing_once_and_says_what_it_lacks():
    assert [*card("Barracks")] == [
        *("rally", "techLab", "reactor", "lift", "marine", "reaper", "ghost", "marauder")
    ]
    assert card("Barracks")["ghost"].lacks == ("ghostAcademy", "techLab")
    assert card("Barracks", "techLab", unlocked=["ghostAcademy"])["ghost"].lacks == ()
    assert {*card("BarracksTechLab")} - {*card("BarracksTechLab", researched=["stimpack"])} == {
        "stimpack"
    }
    assert (card("Hatchery")["drone"].aim, card("WarpGate")["zealot"].aim) == ("none", "point")
    assert (card("SCV")["refinery"].on_geyser, card("Probe")["nexus"].footprint) == (True, 5)


def test_a_press_buys_one_thing_or_casts_one_spell_and_else_is_for_all():
    expected = {
        "leastBusy": [("SCV", "barracks"), ("Hatchery", "drone"), ("BarracksTechLab", "stimpack")],
        "mostEnergy": [("HighTemplar", "psionicStorm"), ("Medivac", "load")],
        "all": [
            ("Marine", "attack"),
            ("Marine", "stim"),
            ("Probe", "gather"),
            ("Stalker", "blink"),
        ],
    }
    for performers, buttons in expected.items():
        assert {card(form)[name].performers for form, name in buttons} == {performers}


def test_what_the_running_game_adds_or_corrects_shows_on_the_card():
    capabilities, tree = Capabilities(CATALOG), CATALOG.tree
    cards = Cards(capabilities.messages())
    capabilities.add(tree.units["Marine"], tree.abilities["Blink/0"])
    capabilities.correct(tree.abilities["Stimpack/0"], needs=())
    before = {button.verb: button for button in cards.of(Readiness(form="Marine"), Stock())}
    cards.learn(capabilities.revisions)
    after = {button.verb: button for button in cards.of(Readiness(form="Marine"), Stock())}
    assert [*after] == [*before, "blink"]
    assert (before["stim"].lacks, after["stim"].lacks) == (("stimpack",), ())
    assert str(ActionTerm.of(after["blink"].action(None, (3, 4), False))) == "ability(blink,3,4)"


def test_a_building_and_an_upgrade_that_the_tech_tree_lacks_have_buttons():
    requests = [("research", "shovels"), ("build", "shed")]
    cards = Cards(Capability(form="SCV", verb=verb, product=name) for verb, name in requests)
    buttons = cards.of(Readiness(form="SCV"), Stock())
    assert [(each.product, each.aim) for each in buttons] == [
        ("shed", "point"),
        ("shovels", "none"),
    ]


def test_each_unit_is_of_the_army_or_of_the_economy():
    army, economy = shares.kinds_in("army"), shares.kinds_in("economy")
    assert sorted(army + economy) == sorted(unit_kinds())
    assert {"larva", "mule", "orbitalCommand", "probe"} <= {*economy}
    assert {"marine", "queen", "banelingCocoon"} <= {*army}
