"""A host asks only for the arguments that its programs read, and no answer changes by it."""

import random

import pytest
from driving import play, write_bot
from goal_support import lines_by_agent, write_system
from lone_host import arguments_read
from s2clientprotocol import raw_pb2
from scripted import ScriptedGame

from sc2eis.proto.terms import PERCEPTS

ARITIES = {percept.name: len(percept.arguments) for percept in PERCEPTS.values()}
LOCAL = ["status", "order", "nearestEnemy", "enemyInRange"]
KEYED = ["enemy", "own", "friendly", "count", "harvesters", "mineralField", "vespeneGeyser"]
# Each binds R, from a goal {g} whose named variables are the list {v}.
SHAPES = [
    "findall({v}, {g}, R)",
    "once({g}), R = {v}",
    "aggregate_all(count, {g}, R)",
    "findall({v}, limit(3, {g}), R)",
    "( \\+ {g} -> R = no ; R = yes )",
    "findall(L, bagof({v}, {g}, L), R)",
    "findall(L, setof({v}, (true, once({g}) ; {g}), L), R)",
    "findall(N, aggregate(count, {g}, N), R)",
    "findall({v}, distinct({g}), R)",
    "( foreach(member(_, [1, 2]), {g}) -> R = yes ; R = no )",
    "findall({v}, call({closure}, {last}), R)",
    "findall({v}, maplist({closure}, [{last}, {last}]), R)",
    "findall({v}, maplist([Z]>>(Z = 1, {g}), [1]), R)",
]
HELPERS = ["findall(C, condition(C), R)", "position(X, Y), R = X-Y", "distanceTo(0, 0, R)"]
MAS = f"""
race = "terran"
managers = ["boss"]
agents = {{ marine = "marine.pl", boss = "boss.pl" }}
percepts = {{ marine = {[*LOCAL[2:], *KEYED]} }}
"""


def rule(name, shape, chance):
    arguments = [f"V{n}" if chance.random() < 0.3 else "_" for n in range(ARITIES[name])]
    *first, last = arguments
    body = shape.format(
        g=f"{name}({', '.join(arguments)})",
        v=f"[{', '.join(each for each in arguments if each != '_')}]",
        closure=f"{name}({', '.join(first)})",
        last=last,
    )
    return f"event :- {body}, show({name}-R).\n"


def skirmish():
    """Some change in every frame, and many facts differ in only one argument."""
    game = ScriptedGame()
    units = [game.add("Marine", 40 + n, 130) for n in range(2)]
    units += [game.add("Zergling", 41 + n % 2, 132 + n // 2, raw_pb2.Enemy) for n in range(4)]

    def change():
        turn = game.observation.game_loop // 4
        units[turn % 6].health -= 7
        units[(turn + 3) % 6].pos.x += 1
        game.order(units[turn % 2], "move/0", (50 + turn, 120))

    game.on_step = change
    return game


def said(bot):
    with skirmish().serving() as url:
        result = play(bot, "--game", url, frames=5)
    assert result["agent_errors"] == 0, result["stderr"]
    return result["said"]


@pytest.mark.parametrize("seed", range(6))
def test_a_program_behaves_alike_with_all_arguments_and_with_those_it_reads(tmp_path, seed):
    chance = random.Random(seed)
    shapes = chance.sample(SHAPES, len(SHAPES))
    # One rule for each percept, since a host is sent what any of its rules reads.
    program = "".join(rule(name, shapes.pop(), chance) for name in [*LOCAL, *KEYED])
    program += f"event :- {HELPERS[seed % 3]}, show(R).\n"
    program += (
        "show(T) :- copy_term(T, C), term_variables(C, Vs), maplist(=(v), Vs), "
        "term_hash(C, Hash), print(Hash).\n"
    )
    narrow, whole = (
        said(write_bot(tmp_path / name, MAS, marine=program, boss=boss))
        for name, boss in [("narrow", "event."), ("whole", "event :- G = true, G.")]
    )
    assert len(narrow) > 50
    assert narrow == whole


def test_only_an_anonymous_variable_that_nothing_groups_by_goes_unread(tmp_path):
    marine = """
        event :- enemy(Id, _, _Health, 0, _, _, _, _, _, _, _), print(Id).
        event :- setof(Id, own(Id, _, _, _), _).
        event :- condition(idle), closest(X, Y, mineralField(_, _, X, Y, _)).
        event :- maplist(count(_), [1]), nearestEnemy(_, _).
    """
    read = arguments_read(write_bot(tmp_path / "plain", MAS, marine=marine, boss="event."))
    assert {name: arguments for name, arguments in read.items() if arguments} == {
        "enemy": ["id", "health", "shield"],
        "own": ["id", "type", "x", "y"],
        "status": ["conditions", "x", "y"],
        "mineralField": ["x", "y"],
        "count": ["type", "n"],
    }
    opaque = write_bot(tmp_path / "opaque", MAS, marine=marine, boss="event :- G = true, G.")
    assert arguments_read(opaque) == {}


def test_goal_reads_what_its_old_meanings_need_and_any_change_is_one(tmp_path):
    event = """
        --- Event.mod2g
        module Event {
            if percept(status(_, _, _, _, _, _, _, _)) then print(changed).
            listall L <- percept(enemy(Id, _, _, _, _, _, _, _, _, _, _))
                do { if percept(self(_, _)), bel(length(L, N)) then print(N). }
        }
    """
    policy = "when type = terranMarine launch marine."
    settings = "own_race=terran, percepts=[[terranMarine, enemy]]"
    mas = write_system(tmp_path, {"marine": event}, policy, settings)
    game = ScriptedGame()
    marine = game.add("Marine", 40, 130)
    game.add("Zergling", 44, 130, raw_pb2.Enemy), game.add("Egg", 44, 132, raw_pb2.Enemy)
    game.on_step = lambda: setattr(marine, "energy", game.observation.game_loop // 12)
    with game.serving() as url:
        lines = lines_by_agent(play(mas, "--game", url, frames=5))
    assert lines["marine"] == ["changed", "1", "changed"]
