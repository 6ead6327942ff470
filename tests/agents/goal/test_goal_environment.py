"""Launching, and the Brood War connector's meanings, on the arena."""

import asyncio
import re
import textwrap

import pytest
from driving import play
from goal_support import lines_by_agent, write_system
from s2clientprotocol import debug_pb2

from sc2eis.agents.read_bot import load_bot
from sc2eis.connector.options import Options
from sc2eis.match.plan import Plan
from sc2eis.match.player import Player
from sc2eis.match.playing import play_match

HELLO = "--- Init.mod2g\nmodule Init { if true then print(hello). }\n"


def actions(*heads):
    return "--- A.act2g\n" + "".join(f"define {h} with pre{{true}} post{{true}}\n" for h in heads)


def play_with(mas, units, minutes):
    """Gives the player more units, by the game's names, and all that money can buy."""

    async def prelude(game):
        ids = {unit.name: unit.unit_id for unit in (await game.data()).units}
        raw = (await game.observe()).observation.raw_data
        home = next(u for u in raw.units if u.owner == 1 and u.radius > 2).pos
        towards = 1 if home.x < 64 else -1
        for number, name in enumerate(units):
            place = {"x": home.x + towards * (7 + 4 * number), "y": home.y}
            creation = {"unit_type": ids[name], "owner": 1, "pos": place, "quantity": 1}
            await game.debug(debug_pb2.DebugCommand(create_unit=creation))
        for cheat in (debug_pb2.all_resources, debug_pb2.fast_build):
            await game.debug(debug_pb2.DebugCommand(game_state=cheat))
        await game.advance()

    lines = []
    options = Options("idle", minutes=minutes, prelude=prelude)
    result = asyncio.run(play_match(Plan(Player.of(load_bot(mas)), options=options), lines.append))
    assert result.tally.agent_errors == 0, lines
    said = [line[1:].split(" ", 1)[1].split("] ", 1) for line in lines if line.startswith("[")]
    return result, lines_by_agent({"said": said})


def test_the_launch_policy(tmp_path):
    agents = dict.fromkeys(["lone", "pair", "first", "rest", "boss"], HELLO)
    agents["brief"] = "--- Main.mod2g\nexit=always. module Main { if true then print(hello). }\n"
    policy = """
        launch lone.
        when name = manager2 launch boss with name = chief.
        when type = manager launch pair with number = 2, launch boss with name = *.
        when type = terranCommandCenter launch brief with max = 3.
        when type = terranSCV launch first with max = 2.
        when type = terranSCV launch rest with name = *, max = 9.
    """
    result = play(write_system(tmp_path, agents, policy, "own_race=terran, managers=2"), frames=6)
    lines = lines_by_agent(result)
    workers = {name for name in lines if name.startswith("terranSCV")}
    assert len(workers) == 9
    assert lines.pop("brief") == ["hello"]  # and its entity gets no other
    assert lines.keys() - workers == {
        "lone", "chief", "pair", "pair_0", "manager1", "first", "first_0", "team"
    }  # fmt: skip
    assert sorted(line.rstrip("0123456789") for line in lines["team"]) == [
        "warning: brief has left its main module and ended, so it no longer acts for "
        "terranCommandCenter",
        "warning: no agent is launched for terranSCV",
    ]


def test_playing_a_system_with_no_environment_draws_a_warning(tmp_path):
    system = write_system(tmp_path, {"lone": HELLO}, "launch lone.")
    assert "no environment" not in play(system, frames=2)["stderr"]
    system.write_text(system.read_text(encoding="utf-8").partition("\n")[2], encoding="utf-8")
    result = play(system, frames=2)
    assert "bot.mas2g:1: warning: there is no environment" in result["stderr"]
    assert lines_by_agent(result)["lone"] == ["hello"]


def test_only_an_error_after_init_brings_a_new_agent_and_each_ending_is_told_once(tmp_path):
    wrong = "{ if true then print(hello). if bel(X is 1 / 0) then print(X). }\n"
    agents = {
        "early": f"--- Init.mod2g\nmodule Init {wrong}",
        "late": f"--- Event.mod2g\nmodule Event {wrong}",
    }
    policy = "when type = terranSCV launch early. when type = terranCommandCenter launch late."
    said = play(write_system(tmp_path, agents, policy), frames=3)["said"]
    greeters = [name.partition("_")[0] for name, line in said if line == "hello"]
    assert (greeters.count("early"), greeters.count("late")) == (12, 3)
    assert sorted(re.sub(r"\d+", "", line) for name, line in said if name == "team") == [
        "warning: an error has ended late, so terranCommandCenter goes through the launch policy "
        "again",
        "warning: early did not get through its init module, so it never acts for terranSCV",
    ]


def test_some_other_agent_is_one_of_them(tmp_path):
    agents = {
        "one": "--- Init.mod2g\nmodule Init { if true then someother.send(a) + some.send(b). }\n"
        "--- Event.mod2g\nmodule Event { forall (From).sent(M) do print(M). }\n"
    }
    mas = write_system(tmp_path, agents, "launch one with number = 2.")
    lines = lines_by_agent(play(mas, frames=3))
    assert [lines[name].count("a") for name in ("one", "one_0")] == [1, 1]
    assert (lines["one"] + lines["one_0"]).count("b") == 2


def test_percepts_come_once_always_or_on_change(tmp_path):
    event = """
        --- Event.mod2g
        module Event {
            if percept(self(_, Type), ownRace(Race)) then print(Type-Race).
            if percept(resources(Minerals, _, Used, Total), Minerals < 60) then print(Used/Total).
            if percept(queueSize(N)) then print(queue(N)).
            if percept(friendly(_, 'Terran SCV')), percept(gameframe(N), N < 12) then print(N).
            if percept(gameframe(12)) then train('Terran SCV').
            if percept(enemyStart(_, _)) then print(unsubscribed).
            if percept(not(self(_, _))) then print(literal).
            if bel(self(_, _)) then print(belief).
        }
        --- K.pl
        :- dynamic self/2.
    """
    fields = """
        --- Init.mod2g
        use sc2 as knowledge.
        module Init {
            listall L <- percept(mineralField(Id, _, _, _, _))
                do { if bel(length(L, N)) then print(N). }
            if bel(costs('Terran Supply Depot', M, _, Supply, _, Needs)) then print(M/Supply/Needs).
            if percept(self(_, _)) then print(self).
            if percept(ownRace(_)) then print(ownRace).
        }
    """
    worker = "--- Init.mod2g\nmodule Init { if percept(order(O, _, _, _, _, S)) then print(O/S). }"
    settings = """own_race="Terran", managers=1, percepts=[
        [terranCommandCenter, resources, friendly, gameframe, ownRace],
        [manager, ownRace], [manager1, mineralField], [terranMarine, enemyStart]]"""
    policy = """when type = terranCommandCenter launch base. when type = manager launch boss.
        when * launch worker."""
    agents = {
        "base": textwrap.dedent(event) + actions("train(T)"),
        "boss": fields,
        "worker": worker,
    }
    lines = lines_by_agent(play(write_system(tmp_path, agents, policy, settings), frames=8))
    assert lines["base"] == [
        "Terran Command Center-terran", "24/30", "queue(0)", "0", "4", "8", "26/30", "queue(1)"
    ]  # fmt: skip
    assert lines["boss"] == ["8", "100/ -16/[Terran SCV]"]
    assert lines["worker"] == ["MoveToMinerals/Nothing"]


def test_abilities_toggle_levels_are_ignored_and_a_terran_building_keeps_its_agent(tmp_path):
    tank = """--- Main.mod2g
module Main {
    if percept(status(_, _, _, C, _, _, _, _), member(sieged, C)), not(bel(sieged))
        then insert(sieged) + print(sieged) + sleep(4000) + ability('Tank Siege Mode').
    if percept(status(_, _, _, C, _, _, _, _), not(member(sieged, C))), bel(sieged)
        then print(unsieged) + sleep(99999).
    if percept(self(_, _)) then ability("Tank Siege Mode") + ability('Lockdown').
}
"""
    bay = """--- Main.mod2g
module Main {
    if percept(researched(L)) then print(L) + research('Terran Infantry Weapons 1').
}
"""
    base = """--- Main.mod2g
module Main { if percept(self(_, T)) then print(T) + morph('Terran Planetary Fortress'). }
"""
    agents = {
        "tank": tank + actions("ability(A)"),
        "bay": bay + actions("research(U)"),
        "base": base + actions("morph(T)"),
    }
    policy = """when type = terranSiegeTank launch tank.
        when type = terranEngineeringBay launch bay.
        when type = terranCommandCenter launch base."""
    settings = "own_race=terran, percepts=[[terranEngineeringBay, researched]]"
    mas = write_system(tmp_path, agents, policy, settings)
    result, lines = play_with(mas, ["SiegeTank", "EngineeringBay", "Armory"], 0.6)
    assert "names something that StarCraft II lacks" in lines["tank"][0]
    assert lines["tank"][-2:] == ["sieged", "unsieged"]
    assert lines["bay"][:3] == [
        "[]",
        "[Terran Infantry Weapons 1]",
        "[Terran Infantry Weapons 1,Terran Infantry Weapons 2]",
    ]
    assert (lines["base"], result.units["planetaryFortress"]) == (["Terran Command Center"], 1)


def test_a_hatchery_counts_larvae_an_egg_is_unfinished_and_a_morph_ends_the_agent(tmp_path):
    hatchery = """--- Main.mod2g
module Main {
    if percept(self(_, Type), queueSize(N)) then print(Type/N) + morph('Zerg Lair').
    forall (Name).sent(farewell) do print(farewell).
    if percept(underConstruction(Id, Builder, Vitality, _, _, _), friendly(Id, Type)),
        percept(findall(Other, percept(underConstruction(Other, _, _, _, _, _)), [Id])),
        percept((percept(friendly(_, 'Zerg Hive')) -> Hives = some ; Hives = none)),
        not(bel(seen)) then insert(seen) + print(Type/Builder/Vitality/Hives).
}
"""
    larva = """--- Main.mod2g
module Main { if percept(self(_, _)) then morph('Zerg Overlord'). }
--- Shutdown.mod2g
module Shutdown { if true then (hatchery).send(farewell). }
"""
    agents = {"hatchery": hatchery + actions("morph(T)"), "larva": larva + actions("morph(T)")}
    policy = (
        "when type = zergHatchery launch hatchery. when type = zergLarva launch larva with max=1."
    )
    settings = "own_race=zerg, percepts=[[zergHatchery, underConstruction, friendly]]"
    mas = write_system(tmp_path, agents, policy, settings)
    result, lines = play_with(mas, ["SpawningPool"], 0.6)
    assert lines["hatchery"][0] == "Zerg Hatchery/3"
    assert sorted(lines["hatchery"][1:]) == ["Zerg Overlord/ -1/200/none", "farewell"]
    assert lines["hatchery_0"][0].startswith("Zerg Lair/")
    assert result.units["overlord"] == 2


@pytest.mark.parametrize("habit", ["crlf_and_bom", "case_and_backslashes"])
def test_files_work_as_people_save_them(tmp_path, habit):
    folder = tmp_path / "it's a bot"
    text = "--- Init.mod2g\n% déjà (\nmodule Init { /* ' */ if bel(X = 0'() then print('é'-X). }\n"
    mas = write_system(folder, {"one": text}, "launch one.")
    if habit == "crlf_and_bom":
        for path in folder.rglob("*2g"):
            path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    else:
        mas.write_text(mas.read_text().replace("one.Init", r'"ONE\init.mod2g"'))
    assert lines_by_agent(play(folder, frames=1))["one"] == ["é-40"]
