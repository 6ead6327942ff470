"""Each library by itself, through its unit tests, and all of them together in the examples."""

from pathlib import Path

import pytest
from driving import ROOT, play, sc2eis, write_bot

from sc2eis.agents.read_bot import load_bot

ON_THE_LIBRARIES = ("bio", "zealot", "roach")
PROGRAMS = {
    "builder": """
        :- use_module(library(buildOrder)).
        step(14, [barracks]).
        step(30, [stimpack, 2*barracks]).
        step(50, [orbitalCommand]).
        mix(marine, 3).
        mix(marauder, 1).
        :- dynamic alarm/0.
        armyFirst :- alarm.
    """,
    "general": """
        :- use_module(library(squads)).
        :- dynamic raiding/0.
        attackAt(10).
        squadFor(marine, raiders) :- raiding.
    """,
    "judge": ":- use_module(library(odds)).\ninit.",
    "hunter": ":- use_module(library(hunt)).\ninit.",
    "miner": ":- use_module(library(economy)).",
    "maker": ":- use_module(library(producer)).",
    "waller": ":- use_module(library(wall)).",
    "fighter": ":- use_module(library(micro)).",
    "member": ":- use_module(library(soldier)).",
    "defender": ":- use_module(library(militia)).",
    "coward": ":- use_module(library(danger)).\ninit.",
    "explorer": ":- use_module(library(scout)).\nscoutAt(2).",
}
SETTINGS = """
    race = "random"
    managers = ["builder", "general", "judge", "hunter"]

    [agents]
    builder = "builder.pl"
    general = "general.pl"
    judge = "judge.pl"
    hunter = "hunter.pl"
    scv = "miner.pl"
    orbitalCommand = "miner.pl"
    nexus = "miner.pl"
    queen = "miner.pl"
    barracks = "maker.pl"
    probe = "maker.pl"
    supplyDepot = "waller.pl"
    marine = "fighter.pl"
    army = "member.pl"
    drone = "defender.pl"
    hellion = "coward.pl"
    reaper = "explorer.pl"
"""


def test_the_unit_tests_of_the_libraries_pass(tmp_path):
    bot, tests = (
        write_bot(tmp_path, SETTINGS, **PROGRAMS),
        Path(__file__).with_name("libraries.plt"),
    )
    done, number = sc2eis("test", bot, tests), tests.read_text().count("\ntest(")
    assert f"{number} of {number} unit tests passed" in done.stdout, done.stdout + done.stderr


def test_a_library_brings_its_percepts_also_through_an_include(tmp_path):
    programs = {
        "a": "% :- use_module(library(hunt)).\n:- include('Shared.pl').",
        "shared": ":- include(a).\n:- use_module( library(soldier) ).",
    }
    bot = load_bot(write_bot(tmp_path, 'race = "terran"\n[agents]\narmy = "a.pl"', **programs))
    assert bot.settings.subscriptions["army"].names == ["bestTarget", "enemy", "nearestEnemy"]


@pytest.mark.parametrize("name", ON_THE_LIBRARIES)
def test_an_example_is_short_and_opens_without_a_fault(name):
    folder = ROOT / "examples" / name
    assert sum(len(path.read_text().splitlines()) for path in folder.iterdir()) <= 60
    result = play(folder, "--against", "idle", "--minutes", 0.9)
    assert (result["agent_errors"], result["actions_failed"]) == (0, 0)
    assert max(result["units"].values()) >= 15
