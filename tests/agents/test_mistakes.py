"""A user's mistake exits with 2, and shows its file, line, text and remedy."""

import re

import pytest
from driving import ROOT, play, sc2eis, write_bot

MAS = 'race = "terran"\n\n[agents]\nscv = "worker.pl"\n\n[percepts]\nscv = ["count"]\n'
GOOD = "act(stop) :- count(scv, 99).\n"

# The second line of worker.pl, what is said of it, and the remedy.
IN_PROGRAM = [
    (
        "act(stop) :- count(scv, N) N > 1.",
        "syntax error: operator expected",
        "comma or a full stop",
    ),
    (
        "act(stop) :- count(scv, 1)",
        "syntax error: end of file",
        "end the last clause with a full stop",
    ),
    ("act(stop) :- conditon(idle).", "unknown predicate conditon/1", "did you mean condition/1?"),
    ("act(stop) :- count(scv, N), N <= 3.", "syntax error", "write =< for at most"),
    ("act(stop) :- status(helth: 1).", "no argument named helth", "health? its names are health, "),
    ("act(stop) :- count(n: 1, n: 2).", "count is given its n twice", "its names are type, n"),
    ("act(stop) :- count(type: scv, 1).", "must be name: Value, or none", "type, n"),
    ("act(stop) :- status(x: 1, region:-1).", "the :- in region:-1", "region: -1"),
    ("act(stop) :- count(type: svc).", "svc is not a unit type", "did you mean scv?"),
    ("act(stop) :- enemy(x: 1).", "does not subscribe to the percept enemy", "[percepts]"),
    ("act(stop) :- status(conditions: idle).", "idle is not a list", "condition(idle)"),
    ("act(stop) :- researched(stimpack).", "not a list", "researched(Done), memberchk(stimpack, "),
    ("act (stop).", "syntax error", "leave out the space"),
    ("act(stop) :- count(scv) < 3.", "count(scv) has no numeric value", "count(scv, N), N < 3"),
    ("act(stop) :- idle.", "unknown predicate idle/0", "did you mean condition(idle)?"),
    ("act(stop) :- self(_, worker).", "worker is a group", "isA(Type, worker)"),
    ("act((stop, hold)).", "is not an action", "as a list"),
    ("event :- print(a, b).", "print/2 is not allowed", "format("),
    ("event :- startTimer(5, egg).", "egg is not a number", "capital"),
    ("act(stop) :- alarmed.", "unknown predicate alarmed/0", ":- dynamic alarmed/0."),
    ("act(stop) :- count(scv).", "unknown predicate count/1", "did you mean count/2?"),
    (
        "act(stop) :- resorces(_, _, _, _).",
        "unknown predicate resorces/4",
        "did you mean resources/4?",
    ),
    (
        "act(stop) :- maplist(lenght, [], _).",
        "unknown predicate lenght/2",
        "did you mean length/2?",
    ),
    ("act(build(supplydepot)).", "supplydepot is not a unit type", "did you mean supplyDepot?"),
    ("act(stop) :- count('Terran SCV', 1).", "is not a unit type or a group", "did you mean scv?"),
    ("act(stop) :- condition(idel).", "idel is not a condition", "did you mean idle?"),
    ("act(research(shieldWall)).", "shieldWall is not an upgrade", "did you mean combatShield?"),
    ("act(ability(stimm)).", "stimm is not an ability", "did you mean stim?"),
    ("act([stop, atack(1)]).", "atack(1) is not an action", "did you mean attack/1 or attack/2?"),
    ("act(build(marine)).", "no unit can build a marine", "did you mean train(marine)?"),
    ("act(move(x, 3)).", "x is not a number", "a variable starts with a capital"),
    ("event :- train(scv).", "train(scv) is an action, not a goal", "act(train(scv))"),
    (
        "act(stop) :- resources(_, _, _, _).",
        "scv does not subscribe to the percept resources",
        "[percepts]",
    ),
    ("event :- send('Marine', hi).", "nobody in this bot receives", "did you mean marine?"),
    ("event :- retract(count(scv, _)).", "count/2 is a percept", "read it directly"),
    ("event :- self(Id, Type), insert(self(Id, Type)).", "self/2 is a percept", "read it directly"),
    ("count(marine, 3).", "count/2 is a percept", "another name"),
    ("atom_length(a, 1).", "atom_length/2 is built in", "choose another name"),
    ("count(scv, 1), count(scv, 2).", "starts with goals", "full stop where a comma belongs"),
    ("event :- shell(ls).", "shell/1 is not allowed in the sandbox", "no files"),
    ("event :- system:true.", "is not allowed in the sandbox", "modules"),
    (":- initialization(halt).", "the directive initialization", "programs may use dynamic"),
    (":- use_module(library(process)).", "no library(process)", "see the reference"),
    ("act(Action) :- flee(Action).", "unknown predicate flee/1", "use_module(library(danger))"),
    (":- include(wroker).", "there is no file wroker", "did you mean worker.pl?"),
    (":- include('../secret.pl').", "outside the bot's folder", "copy it into"),
]
# A change to mas.toml, and its line.
IN_SETTINGS = [
    (('"worker.pl"', '"wroker.pl"'), 4, "there is no file wroker.pl", "did you mean worker.pl?"),
    (('"worker.pl"', "worker.pl"), 4, "not valid TOML", 'key = "text"'),
    (('["count"]', '["count"'), 7, "not valid TOML", 'key = "text"'),
    (
        ('["count"]', '[\n  "count",\n  "resorces",\n]'),
        9,
        "resorces is not a percept",
        "did you mean resources?",
    ),
    (('scv = "', 'svc = "'), 4, "svc is not a unit type", "did you mean scv?"),
    (('"count"', '"enemies"'), 7, "enemies is not a percept", "did you mean enemy?"),
    (('"count"', '"costs"'), 7, "costs is not a percept", "without a subscription"),
    (('scv = "', 'boss = "'), 4, "boss is not a unit type", 'managers = ["boss"]'),
    (('scv = "', '* = "'), 4, "not valid TOML", "in quotes"),
    (("terran", "terren"), 1, "terren is not a race", "did you mean terran?"),
    (("[percepts]", "[precepts]"), 6, "precepts is not a setting", "did you mean percepts?"),
    (('race = "terran"', ""), 1, "no race is set", 'race = "terran"'),
    (
        ("\n\n[agents]", '\nmanagers = ["marine"]\n[agents]'),
        2,
        "already means a type",
        "another name",
    ),
    (("\n\n[agents]", "\nseed = -1\n[agents]"), 2, "seed cannot be -1", "a whole number"),
    (("\n\n[percepts]", '\nSCV = "worker.pl"\n[percepts]'), 5, "scv has two programs", "keep one"),
    (
        ("\n\n[percepts]", "\nmanagers = 1\n[percepts]"),
        5,
        "managers is not",
        "above the first [table]",
    ),
]


def assert_reported(done, path, line, message, remedy):
    assert done.returncode == 2
    first, text, *_, advice = done.stderr.split("\n\n")[0].splitlines()
    column = r":\d+" * (path.suffix == ".pl")
    assert re.match(rf"{re.escape(str(path))}:{line}{column}: error: ", first)
    assert message in first
    assert text == f"{line:>5} | {path.read_text().splitlines()[line - 1]}"
    assert remedy in advice


@pytest.mark.parametrize(("text", "message", "remedy"), IN_PROGRAM)
def test_a_mistake_in_a_program(tmp_path, text, message, remedy):
    mas = MAS.replace('"count"', '"count", "researched"')
    bot = write_bot(tmp_path, mas, worker=GOOD + text + "\n")
    assert_reported(sc2eis("check", bot), bot / "worker.pl", 2, message, remedy)


@pytest.mark.parametrize(("change", "line", "message", "remedy"), IN_SETTINGS)
def test_a_mistake_in_the_settings(tmp_path, change, line, message, remedy):
    bot = write_bot(tmp_path, MAS.replace(*change), worker=GOOD)
    assert_reported(sc2eis("check", bot), bot / "mas.toml", line, message, remedy)


def test_play_reports_all_mistakes_and_nothing_else(tmp_path):
    bot = write_bot(
        tmp_path, MAS, worker="act(stop) :-\n    true,\n    idle.\nact(train(marin)).\n"
    )
    done = sc2eis("play", bot, "--json")
    assert_reported(done, bot / "worker.pl", 3, "unknown predicate idle/0", "condition")
    assert "worker.pl:4:11: error: marin is not a unit type" in done.stderr
    assert (done.stdout, len(done.stderr.splitlines())) == ("", 9)


def test_warnings_do_not_stop_a_bot(tmp_path):
    worker = "act(move(X, Y)) :- position(X, Z), Y = 1.\nevent(_).\ninit :- send(crew, hi).\n"
    worker += "act(train(marine)).\nevents :- true.\n"
    mas = MAS.replace("[percepts]", 'probe = "other.pl"\n[percepts]')
    done = sc2eis("check", write_bot(tmp_path, mas, worker=worker, other="act(hold)."))
    assert done.returncode == 0
    assert re.findall(r"warning: (.*)", done.stderr) == [
        "probe is protoss, and this bot plays terran",
        "the variable Z appears only once in this clause",
        "event/1 is never run by itself",
        "nobody in this bot receives what is sent to crew",
        "no scv can train(marine)",
        "events/0 is never run by itself",
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["play", "examples/teran"], "did you mean examples"),
        (["play", "examples"], "there is no file mas.toml"),
        (["play", "examples/terran", "--against", "esay"], "Did you mean easy?"),
        (["play", "examples/terran", "--trace", "marin"], "Did you mean marine?"),
        (["play", "examples/terran", "--game", "localhost:5000"], "ws://HOST:PORT/sc2api"),
        (["play", "examples/terran", "--minutes", "nan"], "--minutes"),
        (["serve", "--listen", "50051"], "HOST:PORT"),
    ],
)
def test_a_mistake_on_the_command_line(arguments, message):
    done = sc2eis(*arguments, cwd=ROOT)
    assert (done.returncode, message in done.stderr) == (2, True), done.stderr


def test_files_work_as_people_save_them(tmp_path):
    bot = tmp_path / "Zoë's bot (final)"
    (bot / "Lib").mkdir(parents=True)
    mas = "Race = 'Terran'\nmanagers = ['Boss']\n"
    mas += "[Agents]\nBOSS = 'lib\\the boss.pl'\n[percepts]\nboss = 'Own_Race'\n"
    (bot / "Mas.toml").write_bytes(mas.replace("\n", "\r\n").encode("utf-8-sig"))
    program = "% café\n:- include('ÉTÉ').\ninit :- ownRace(Race), season(S), print(Race-S).\n"
    (bot / "Lib" / "The Boss.pl").write_bytes(program.replace("\n", "\r\n").encode("utf-8-sig"))
    (bot / "Lib" / "été.pl").write_bytes("% with old line ends\rseason(été).".encode())
    assert play(bot, frames=1)["said"] == [("boss", "terran-été")]
