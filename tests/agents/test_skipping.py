"""The host skips an action exactly when the connector would refuse it, and for the same reason."""

import random
import re

import pytest
from driving import driving, play, write_bot
from scripted import ScriptedGame

from sc2eis.proto.terms import ACTIONS, REASON_ATOMS, ActionTerm

SKIPPED_FOR = {
    *("absent", "unpowered", "wrongMode", "alreadyDone", "prerequisite", "noAddon", "noLarva"),
    *("busy", "noEnergy", "noMinerals", "noGas", "noSupply"),
}
RECRUITS = ["train marine", "train marauder", "train reaper", "build_addon techLab"]
MODES = ["ability siege", "ability unsiege", "move 40 120"]
# For each type: the orders that it may have, and the actions that it may choose.
UNITS = {
    "CommandCenter": (
        ["CommandCenterTrain/0", "UpgradeToOrbital/0"],
        ["train scv", "train scv", "morph planetaryFortress"],
    ),
    "OrbitalCommand": (["CommandCenterTrain/0"], ["train scv", "ability_at scan 60 60"]),
    "Barracks": (["BarracksTrain/0", "BarracksAddOns/1"], [*RECRUITS, "ability lift"]),
    "BarracksFlying": ([], ["train marine", "move 40 120"]),
    "EngineeringBay": (
        ["EngineeringBayResearch/2"],
        [f"research infantry{each}" for each in ("Weapons1", "Armor1", "Weapons2")],
    ),
    "SiegeTank": (["SiegeMode/0"], MODES),
    "SiegeTankSieged": (["Unsiege/0"], MODES),
    "Marine": ([], ["ability stim", "move 40 120"]),
    "Hatchery": (["TrainQueen/0"], ["train drone", "train overlord", "train queen"]),
    "Gateway": (["GatewayTrain/0"], ["train zealot"]),
}
PLACES = [(x + 0.5, y + 0.5) for x in range(50, 140, 9) for y in range(60, 125, 9)]


def situation(seed):
    """Gives a game, and the choice of each unit that it adds, by tag."""
    chance, game, choices = random.Random(seed), ScriptedGame(), {}
    # The connector does the start of a list that the host skips whole, so lists need plenty.
    is_rich = seed % 2
    game.player.minerals = 50_000 if is_rich else chance.randrange(900)
    game.player.vespene = 50_000 if is_rich else chance.randrange(300)
    game.player.food_cap = 200 if is_rich else game.player.food_used + chance.randrange(12)
    for x, y in chance.sample(PLACES, 40):
        name = chance.choice(list(UNITS))
        orders, actions = UNITS[name]
        unit = game.add(name, x, y, energy=chance.randrange(120), is_powered=chance.random() < 0.7)
        if orders and chance.random() < 0.6:
            link = chance.choice(orders)
            for _ in range(chance.choice([1, 4, 5]) if "Train" in link else 1):
                unit.orders.add(ability_id=game.ability_id(link), progress=0.1)
        if name == "Hatchery" and chance.random() < 0.5:
            game.add("Larva", x, y - 3)
        count = chance.randint(1, 3) if is_rich and name != "EngineeringBay" else 1
        choices[unit.tag] = [action(chance.choice(actions), chance) for _ in range(count)]
    return game, choices


def action(text, chance):
    field, *words = text.split()
    arguments = tuple(int(word) if word.isdecimal() else word for word in words)
    return ActionTerm(ACTIONS[field], arguments, queued=chance.random() < 0.6)


def skips(folder, game, choices):
    """By entity: the action at which the host skips its choice, and the reason."""
    program = "".join(
        f"act([{', '.join(map(str, actions))}]) :- self({entity}, _).\n"
        for entity, actions in choices.items()
    )
    bot = write_bot(folder, 'race = "terran"\n[agents]\n"*" = "any.pl"', any=program)
    with game.serving() as url:
        result = play(bot, "--game", url, "--trace", "*", frames=1)
    return {
        int(re.sub(r"\D", "", agent)): (found[1].replace(" ", ""), found[2])
        for agent, line in result["said"]
        if (found := re.search(r"skips (.*): (\w+)", line))
    }


@pytest.mark.parametrize("seed", range(10))
def test_the_host_skips_what_the_connector_would_refuse(tmp_path, seed):
    game, by_tag = situation(seed)
    with driving(game) as driver:
        entities = driver.team.entities
        tags = {id_: int(driver.environment.query("tag", id_)) for id_ in entities}
        choices = {id_: by_tag[tags[id_]] for id_ in sorted(entities) if tags[id_] in by_tag}
        skipped = skips(tmp_path, situation(seed)[0], choices)
        for id_, actions in choices.items():
            text, reason = skipped.get(id_, ("", ""))
            if reason == "busy" and text.startswith(("train", "research")):
                # The connector would queue it. Only the host keeps a unit to one thing at a time.
                unit = next(unit for unit in game.raw.units if unit.tag == tags[id_])
                assert unit.orders or len(actions) > 1
                del skipped[id_]
                continue
            for each in actions:
                entities[id_].act(each.declaration.message(each.arguments), queued=each.queued)
        driver.step()
    refused = {}
    for refusal in reversed(driver.refusals):
        if REASON_ATOMS[refusal.reason] in SKIPPED_FOR:
            text = str(ActionTerm.of(refusal.action))
            refused[refusal.entity] = (text, REASON_ATOMS[refusal.reason])
    assert skipped == refused, {id_: [*map(str, choices[id_])] for id_ in {*skipped, *refused}}
    assert 5 < len(skipped) < len(choices)


def test_nothing_is_queued_behind_a_morph(tmp_path):
    game = ScriptedGame()
    game.player.minerals = 500
    game.order(game.one("CommandCenter"), "UpgradeToOrbital/0")
    mas = 'race = "terran"\n[agents]\ncommandCenter = "base.pl"'
    with game.serving() as url:
        bot = write_bot(tmp_path, mas, base="act(queued(train(scv))).")
        result = play(bot, "--game", url, "--trace", "commandCenter", frames=2)
    assert result["said"][0][1] == "base.pl:1 skips queued(train(scv)): busy"
    assert (result["actions_sent"], result["actions_failed"]) == (0, 0)


def test_a_type_skips_what_only_others_with_its_program_can_do(tmp_path):
    game = ScriptedGame()
    game.player.minerals = 500
    for name, x in [("Barracks", 50.5), ("SupplyDepot", 60), ("Bunker", 70.5)]:
        game.add(name, x, 100 + x % 1)
    mas = 'race = "terran"\nmanagers = ["boss"]\nagents = { building = "a.pl", boss = "a.pl" }'
    program = """
        act(train(marine)).
        act(train(scv)).
        act(build(bunker)) :- self(_, bunker).
    """
    with game.serving() as url:
        result = play(write_bot(tmp_path, mas, a=program), "--game", url, "--trace", "*", frames=2)
    said = {(re.sub(r"\d", "", agent), line) for agent, line in result["said"]}
    skipping = {agent for agent, line in said if line == "a.pl:1 skips train(marine): wrongUnit"}
    assert skipping == {"boss", "commandCenter", "supplyDepot", "bunker"}
    assert (result["actions_sent"], result["actions_failed"]) == (2, 1)  # no building can build
    assert "no building or boss can build(bunker)" in result["stderr"]
