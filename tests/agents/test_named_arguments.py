"""Percepts and knowledge by their arguments' names."""

import re

import pytest
from driving import ROOT, play, write_bot
from lone_host import arguments_read
from s2clientprotocol import raw_pb2
from scripted import ScriptedGame

from sc2eis.proto.terms import KNOWLEDGE, PERCEPTS

MAS = """
race = "terran"
agents = { marine = "marine.pl" }
percepts = { marine = ["enemy", "count", "own", "constructionSite", "base"] }
"""
# A goal that binds R, and its first answer.
ANSWERS = {
    "findall(T-X, enemy(x: X, type: T), R)": "[zergling-44,zergling-46,roach-48]",
    "count(n: R, type: marine)": "1",
    "costs(name: marine, minerals: R)": "50",
    "status(x: R)": "40",
    "\\+ enemy(type: ultralisk), R = none": "none",
    "closest(X, Y, enemy(type: R, x: X, y: Y))": "zergling",
    "bagof(T, enemy(type: T), R)": "[zergling,zergling,roach]",
    "setof(T, enemy(type: T), R)": "[roach,zergling]",
    "bagof(T, enemy(type: T, x: _), R)": "[zergling]",
    "aggregate(count, enemy(type: zergling), R)": "2",
    "findall(T, distinct(enemy(type: T)), R)": "[zergling,roach]",
    "foreach(member(X, [44, 46]), enemy(x: X)), R = all": "all",
    "G = enemy(type: T), setof(T, G, R)": "[roach,zergling]",
    "G =.. [enemy, x: 48, type: R], call(G)": "roach",
    "call(enemy(x: 48), type: R)": "roach",
    "maplist([X, T]>>enemy(x: X, type: T), [44, 48], R)": "[zergling,roach]",
    "findall(V, (member(F, [x, y]), enemy(type: roach, F: V)), R)": "[48,130]",
    "adopt(enemy(type: roach)), adopt(enemy(type: queen)), findall(G, goal(G), R)": (
        "[enemy(type:queen)]"
    ),
    "assertz((seen(T) :- enemy(x: 48, type: T))), seen(R)": "roach",
    "insert(note(enemy(type: roach))), note(R)": "enemy(type:roach)",
    "base(x: R, y: _)": "mine",
    "findall(X, constructionSite(x: X), A), findall(X, constructionSite(X, _, _), A), "
    "A = [_|_], \\+ constructionSite(supported: _), R = same": "same",
}


def test_names_hold_wherever_a_goal_can_stand(tmp_path):
    program = ":- dynamic seen/1.\nbase(x: mine, y: mine).\n"
    program += "".join(f"init :- once(({goal})), print(R).\n" for goal in ANSWERS)
    program += "init :- G = enemy(kind: _), G.\n"
    game = ScriptedGame()
    game.add("Marine", 40, 130)
    for kind, x in [("Zergling", 44), ("Zergling", 46), ("Roach", 48)]:
        game.add(kind, x, 130, raw_pb2.Enemy)
    with game.serving() as url:
        result = play(write_bot(tmp_path, MAS, marine=program), "--game", url, frames=1)
    assert [text for _, text in result["said"]][: len(ANSWERS)] == list(ANSWERS.values())
    assert "enemy has no argument named kind" in result["stderr"]


def test_an_argument_that_is_left_out_is_not_read(tmp_path):
    marine = """
        event :- setof(T, enemy(type: T, shield: 0), _), own(id: _, x: X), print(X).
        event :- setof(N, count(n: N, type: _), _).
    """
    read = arguments_read(write_bot(tmp_path, MAS, marine=marine))
    assert {name: arguments for name, arguments in read.items() if arguments} == {
        "enemy": ["type", "shield"],
        "own": ["x"],
        "count": ["type", "n"],
    }


@pytest.mark.parametrize("fact", [*PERCEPTS.values(), *KNOWLEDGE.values()], ids=repr)
def test_the_names_are_those_of_the_reference(fact):
    contract = (ROOT / "agents/compiler/contract.pl").read_text()
    reference = (ROOT / "docs/reference.md").read_text(encoding="utf-8")
    forms = re.findall(rf"^named_term\({fact.name},.*\[(.*)\]", contract, re.M)
    [names] = [
        f for f in (re.findall(r"(\w+)-", f) for f in forms) if len(f) == len(fact.arguments)
    ]
    assert f"`{fact.name}({', '.join(n[0].upper() + n[1:] for n in names)})`" in reference
