"""What `check` finds in GOAL programs, and what the parser makes of damaged ones."""

import random
import re
import shutil
import time

import pytest
from driving import ROOT, sc2eis
from goal_support import write_files, write_system

from sc2eis.agents.bots.mistakes import BotError, Source
from sc2eis.agents.goal.parser.syntax import parse
from sc2eis.agents.read_bot import load_bot

EXAMPLE = ROOT / "examples" / "goal"
FINDING = re.compile(
    r"^\S*?(\w+\.\w+):(\d+):(\d+): (error|warning): (.*)\n.*\n.*\n(?: += (.*))?", re.M
)


def assert_marked(folder, output):
    """Each line that ends in `% LEVEL at WORD: TEXT` has that finding, and no other has one."""
    expected = []
    for path in folder.rglob("*.*"):
        for number, line in enumerate(path.read_text().split("\n"), 1):
            if mark := re.search(r"% (error|warning) at (\S+): (.*)", line):
                expected.append((path.name, number, line.index(mark[2]) + 1, mark[1], mark[3]))
    found = sorted(
        (name, int(line), int(column), level, f"{message} = {remedy}")
        for name, line, column, level, message, remedy in FINDING.findall(output)
    )
    assert [each[:4] for each in found] == [each[:4] for each in sorted(expected)], output
    for finding, wanted in zip(found, sorted(expected), strict=True):
        assert wanted[4] in finding[4]


def test_static_errors_are_all_found_in_one_run(tmp_path):
    agent = """
        --- Main.mod2g
        order=adaptive. % error at adaptive: learning
        exit=nogoal. % error at nogoal: did you mean nogoals?
        define inner as bel(true).
        define outer as inner. % error at inner: cannot use the macro
        module Main {
            if bel(X=-1, X>-2, not (unknwn(X))) then stop. % error at unknwn: did you mean known/1?
            if bel(status(_,_,_,_,_,_,_,_)) then stop. % error at status: with percept(...)
            if bel(costs(_,_,_,_,_,_)) then stop. % error at costs: use sc2 as knowledge
            if true then move(1, 2). % error at move: no specified action
            if not(bel(known(X))) then print(X). % error at print: nothing binds the variable X
            if true then insert(known(2)). % error at known: cannot be a belief too
            if bel(assert(a)) then stop. % error at assert: insert and delete
            if bel(open(a, read, _)) then stop. % error at open: not allowed in the sandbox
            if true then send(hello). % error at send: no receiver
            if learnbel(a) then stop. % error at learnbel: learning
            if bel([a|]) then stop. % error at |: syntax error
            if true then insert(a()). % error at (a(): empty brackets
            if true then insert(_{a: 1}). % error at (_: dicts
            if percept(self(_, _), findall(X, known(X), _)) then stop. % error at known: not defined
        }
        --- A.act2g
        define stop with pre{ true } post+{ true } % error at post+: planning
        --- K.pl
        known(1).
        :- table known/1. % error at :-: only :- dynamic
        low(X):-X<-1,X>-9. length(a, b). % error at length: built in
    """
    done = sc2eis("check", write_system(tmp_path, {"one": agent}, "launch one."))
    assert done.returncode == 2
    assert_marked(tmp_path, done.stderr)


def test_warnings_name_the_differences_between_the_games(tmp_path):
    write_files(
        tmp_path,
        """
        --- bot.mas2g
        use "connector.jar" as environment with own_race="Terran", seed=0,
            game_speed=50, % warning at game_speed: remove it
            map="(2)Destination.scx", % warning at "(2: Brood War map
            auto_menu="LAN", % warning at auto_menu: no meaning here
            percepts=[[terranSCV, winner, attacking], % warning at attacking: not in StarCraft II
                [terranMedic]]. % warning at terranMedic: the closest is terranMedivac
        define one as agent { use Main as main. }
        define two as agent { } % warning at two: never launched
        launchpolicy {
            when name = terranSCV launch one. % warning at terranSCV: write type =
            when * launch one.
            when type = terranSCV launch one. % warning at when: never reached
        }
        --- Main.mod2g
        use A.
        exit=always.
        exit=never. % warning at exit: given twice
        use Sub. % warning at Sub: never used
        define idle as bel(true). % warning at idle: never used
        module Main {
            if percept(winner) then print(1). % warning at winner: write: winner(true)
            if percept(map(_)) then print(1). % warning at map: did you mean map/3?
            if percept(enemyStart(_, _)) then jump(1). % warning at enemyStart: no agent that
            if percept(self(_, scv)) then jump(1). % warning at self: write 'Terran SCV'
            if true then print('Terran Vulture'). % warning at 'Terran: is 'Terran Hellion'
            if true then print("Terran Marin"). % warning at "Terran: did you mean 'Terran Marine'?
            if true then print('Terran Scv'). % warning at 'Terran: did you mean 'Terran SCV'?
            if true then adopt(rich). % warning at rich: no belief can match
        }
        --- Sub.mod2g
        module Sub { }
        --- A.act2g
        define jump(Id) with pre{ true } post{ true } % warning at jump: no action jump/1
        define stop with pre{ true } post{ true } % warning at stop: never used
        """,
    )
    done = sc2eis("check", tmp_path, "--all")
    assert done.returncode == 0
    assert_marked(tmp_path, done.stderr)
    assert "never used" not in sc2eis("check", tmp_path).stderr


def test_a_rule_by_which_every_worker_builds_draws_a_warning(tmp_path):
    build = "--- A.act2g\ndefine build(T, X, Y) with pre{ true } post{ true }\n"
    rules = """--- Main.mod2g
module Main {
    if (_).sent(all(T)) then build(T, 1, 1). MARK
    if percept(resources(M, _, _, _), M > 99) then { if (_).sent(all(T)) then build(T, 1, 1). } MARK
    if (_).sent(one(T)) then build(T, 1, 1).
    if (_).sent(all(T)), percept(self(1, _)) then build(T, 1, 1).
    if (_).sent(all(T)), bel(random(9) =:= 0) then build(T, 1, 1).
    if true then allother.send(all('Terran Barracks')) + (few).send(one('Terran Barracks')).
}
"""
    agents = {
        "many": build + rules.replace("MARK", "% warning at build: every worker will obey"),
        "few": build + rules.replace("MARK", ""),
    }
    policy = "when type = terranSCV launch few with max = 1. when * launch many."
    settings = "own_race = terran, percepts = [[terranSCV, resources]]"
    done = sc2eis("check", write_system(tmp_path, agents, policy, settings))
    assert_marked(tmp_path, done.stderr)


def test_mistakes_of_the_system_are_all_found_in_one_run(tmp_path):
    write_files(
        tmp_path,
        """
        --- bot.mas2g
        use "connector.jar" as environment with
            own_race="Human", % error at own_race: give one of terran
            managers=many. % error at managers: whole number
        define one as agent {
            use Mian as main. % error at Mian: did you mean Main.mod2g?
            use Main as event. use Broken as init. use Open as shutdown.
        }
        launchpolicy {
            launch two. % error at two: no agent two
            launch one with alpha=0.5. % error at alpha: learning
        }
        --- Main.mod2g
        use "../../knowledge" as knowledge. % error at "..: use sc2 as knowledge
        use "steps.plan2g". % error at "steps: planning
        module Main { }
        --- Broken.mod2g
        module Broken { if true print(a). } % error at print: `then`
        --- Open.mod2g
        module Open { if bel(a(b) then print(a). } % error at (a(b): never closed
        """,
    )
    with pytest.raises(BotError) as caught:
        load_bot(tmp_path)
    assert_marked(tmp_path, f"{caught.value}\n")


def mutated(text, chance):
    for _ in range(chance.randint(1, 3)):
        first = chance.randrange(len(text))
        piece = text[(other := chance.randrange(len(text))) : other + chance.randint(1, 30)]
        new = chance.choice(["", piece, *"(){}[]'\".,+%_X=\\é\t", "/*", "not(", " if ", "0'"])
        text = text[:first] + new + text[first + chance.choice([0, 0, 1, 1, 5, 40]) :]
    return text


@pytest.mark.slow
def test_damaged_programs_give_nothing_but_located_errors(tmp_path):
    folder = shutil.copytree(EXAMPLE, tmp_path / "bot")
    chance, files, refused = random.Random(1), sorted(folder.glob("*2g")), 0
    for _ in range(300):
        path = chance.choice(files)
        whole = path.read_text(encoding="utf-8")
        path.write_text(mutated(whole, chance), encoding="utf-8")
        try:
            load_bot(path if path.suffix == ".test2g" else folder)
        except BotError as error:
            refused += 1
            assert all(each.source and each.column for each in error.mistakes), error  # noqa: PT017
        path.write_text(whole, encoding="utf-8")
    assert 100 < refused < 300


@pytest.mark.slow
def test_damaged_programs_that_parse_compile_or_give_located_errors(tmp_path):
    folder, chance = shutil.copytree(EXAMPLE, tmp_path / "bot"), random.Random(2)
    for path in sorted([*folder.glob("*.mod2g"), *folder.glob("*.act2g")]):
        for _ in range(20):
            whole = path.read_text(encoding="utf-8")
            path.write_text(mutated(whole, chance), encoding="utf-8")
            try:
                load_bot(folder)
            except BotError:
                path.write_text(whole, encoding="utf-8")
    done = sc2eis("check", folder)
    assert done.returncode == 2
    findings = done.stderr.strip().split("\n\n")
    assert len(findings) > 5
    assert all(
        re.match(r"\S+:\d+:\d+: error: |error: and \d+ more", finding) for finding in findings
    )


@pytest.mark.parametrize("level", ["if true then {", "if bel(f(", "if not("])
def test_deep_nesting_is_refused_at_once(tmp_path, level):
    source, started = Source(tmp_path, "module M {" + level * 70_000), time.process_time()
    with pytest.raises(BotError, match="nested over 64 deep"):
        parse(source, "mod2g")
    assert time.process_time() - started < 2


def test_nesting_up_to_the_limit_compiles(tmp_path):
    text = (
        f"--- Main.mod2g\nmodule Main {{ {'if true then { ' * 62} if true then print(a). {'}' * 63}"
    )
    assert sc2eis("check", write_system(tmp_path, {"one": text}, "launch one.")).returncode == 0
