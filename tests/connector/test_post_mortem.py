"""What the summary and `--json` say went wrong."""

import pytest
from driving import driving, play, write_bot
from s2clientprotocol import raw_pb2
from scripted import ScriptedGame

from sc2eis.cli.display import summary
from sc2eis.cli.post_mortem import unmet_lines


@pytest.mark.parametrize("capture", [None, "open-AcropolisLE"], ids=["arena", "real"])
def test_figures_come_from_the_observation_and_its_score(capture):
    game = ScriptedGame(capture)
    score, player = game.observation.score.score_details, game.player
    player.minerals, player.food_used, player.food_cap = 100, 12, 15
    game.order(game.one("CommandCenter"), "CommandCenterTrain/0")
    game.add("Barracks")
    marines = [game.add("Marine", 40 + n, 50).tag for n in range(4)]
    game.add("Marine", 40, 52, is_hallucination=True)
    roaches = [game.add("Roach", 44, 50 + n, raw_pb2.Enemy).tag for n in range(3)]

    def kill(*tags):
        for tag in tags:
            game.remove(next(unit for unit in game.raw.units if unit.tag == tag), reported=True)

    def on_step():
        match game.observation.game_loop:
            case 48:
                player.food_used, player.minerals, player.idle_worker_count = 15, 1200, 6
            case 116:
                player.food_cap, player.minerals, player.idle_worker_count = 23, 100, 0
            case 160:
                kill(*marines[:3], roaches[0])
                score.lost_minerals.army = 150
                score.killed_minerals.army, score.killed_vespene.army = 75, 25
            case 440:
                kill(marines[3])
                score.lost_minerals.army = 200

    game.on_step = on_step
    with driving(game, options={"minutes": 20 / 60}) as driver:
        result = driver.finish()
    figures = result.as_json(1)["post_mortem"]
    assert figures["supply_blocked"]["spans"] == [{"from": 48, "to": 136, "cap": 15}]
    assert figures["timeline"]["loop"] == [0, 224, 448]
    assert figures["timeline"]["army_value"] == [200, 50, 0]
    assert summary(result, 1).splitlines()[5:] == [
        "  Supply   blocked for 0:04, 20% of the game: 0:02-0:06 at 15",
        "  Unspent  310 minerals and 0 gas on average; 1000 at 0:02, and at most 1200 at 0:02",
        "  Idle     workers 10% of their time, and at most 6 at 0:02",
        "           production 50% of its time: barracks 100%, commandCenter 0%",
        "  Army     worth at most 200 at 0:00; in all, lost 200 and killed 100",
        "  Fights   0:06-0:07 near 41,50: an army of 200 against 300",
        "             lost 150: 3 marine",
        "             killed 100: 1 roach",
        "           0:19-0:20 near 43,50: an army of 50 against 200",
        "             lost 50: 1 marine",
    ]


MAS = """
    race = "terran"
    managers = ["chief"]
    [agents]
    scv = "worker.pl"
    marine = "marine.pl"
    commandCenter = "base.pl"
    chief = "chief.pl"
    [percepts]
    chief = ["died"]
"""
PROGRAMS = {
    "worker": """
        :- include(shared).
        act(attack(9999)) :- every(60).
        act(move(30, 30)) :- self(Id, _), Id =:= 3.
        act(move(31, 31)) :- self(Id, _), Id =:= 4.
        act(stop) :-
            gameTime(T),   T > 9999.
    """,
    "shared": "event :- gameTime(T), T > 1, atom_length(_, _).\n",
    "marine": ":- include(shared).\nact(stop).\n",
    "base": "act(train(scv)) :- fail.\nact(morph(orbitalCommand)).\n",
    "chief": ":- use_module(library(auctioneer)).\ninit.\n",
}


def test_rules_and_failures_are_told_by_file_and_line_over_all_hosts(tmp_path):
    result = play(write_bot(tmp_path, MAS, **PROGRAMS), "--hosts", "2", frames=10)
    figures = result["post_mortem"]
    assert [(r["file"], r["line"], r["had_agent"], r["skipped"]) for r in figures["unfired"]] == [
        ("base.pl", 1, True, []),
        ("base.pl", 2, True, ["prerequisite(barracks)"]),
        ("marine.pl", 2, False, []),
        ("shared.pl", 1, True, []),
        ("worker.pl", 5, True, []),
    ]
    assert figures["unfired"][-1]["text"] == "act(stop) :- gameTime(T), T > 9999."
    failures = [(f["file"], f["line"], f["action"], f["times"]) for f in figures["failures"]]
    assert failures == [
        ("shared.pl", 1, "", result["agent_errors"]),
        ("worker.pl", 2, "attack(9999)", 12),
    ]


def test_a_step_is_unmet_only_if_it_was_never_had(tmp_path):
    chief = """
        :- use_module(library(buildOrder)).
        step(99, [factory]).
        step(0, [barracks, 2*marine, stimpack, commandCenter]).
    """
    mas = 'race = "terran"\nmanagers = ["chief"]\nagents = { chief = "chief.pl" }'
    game = ScriptedGame()
    barracks = game.add("Barracks")
    game.on_step = lambda: game.observation.game_loop == 8 and game.remove(barracks, reported=True)
    with game.serving() as url:
        bot = write_bot(tmp_path, mas, chief=chief)
        result = play(bot, "--game", url, frames=5)
    assert "barracks" not in result["units"]
    assert [*unmet_lines(result["post_mortem"]["unmet_steps"])] == [
        "step 0: 2*marine, stimpack",
        "supply never reached step 99",
    ]


GOAL = {
    "bot.mas2g": """
        use "sc2eis" as environment with own_race="terran".
        define one as agent { use Main as main. }
        launchpolicy { when * launch one. }
    """,
    "Main.mod2g": """use Inner as module.
        module Main {
            if bel(1 > 2) then print(no).
            if true then Inner.
        }
    """,
    "Inner.mod2g": """use Actions as actionspec.
        exit = never.
        module Inner {
            if true then stop.
            if true then attack(9999).
        }
    """,
    "Actions.act2g": """
        define stop with pre { 1 > 2 } post { true }
        define attack(Id) with pre { true } post { true }
    """,
}


def test_a_goal_rule_fires_by_acting_or_by_entering_a_module(tmp_path):
    for name, text in GOAL.items():
        (tmp_path / name).write_text(text)
    figures = play(tmp_path, frames=3)["post_mortem"]
    assert [(r["file"], r["line"], r["skipped"]) for r in figures["unfired"]] == [
        ("Inner.mod2g", 4, ["nothingPerformed"]),
        ("Main.mod2g", 3, []),
    ]
    assert {(f["file"], f["line"]) for f in figures["failures"]} == {("Inner.mod2g", 5)}
