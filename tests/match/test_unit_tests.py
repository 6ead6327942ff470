"""Unit tests in .plt files, run as a student runs them."""

import json
from xml.etree import ElementTree

import pytest
from driving import sc2eis
from unruly import write

BOT = {
    "mas.toml": """race = "terran"
managers = ["chief"]
[agents]
scv = "worker.pl"
barracks = "barracks.pl"
siegeTank = "tank.pl"
orbitalCommand = "orbital.pl"
chief = "chief.pl"
[percepts]
scv = ["harvesters"]
chief = ["resources", "count", "enemy", "killed", "gameframe"]
""",
    "worker.pl": """:- dynamic mode/1, score/2.
mode(mining).
event :- received(From, ping), send(From, pong).
event :- received(_, crash), X is 1 / 0, print(X).
event :- every(5), mode(scouting), post(scout, 'it''s me, (really)').
event :- taken(job, Job), insert(mode(Job)).
event :- posted(job, _), take(job), print(mine).
act(gather(Field)) :-
    condition(idle),
    harvesters(Field, Assigned, Wanted),
    Assigned < Wanted.
act([move(X + 1, Y), queued(stop)]) :- mode(fleeing), position(X, Y).
act(build(barracks)) :- goal(mode(done)).
""",
    "barracks.pl": "act(train(marauder)).\nact(train(marine)).\n",
    "tank.pl": "act(ability(siege)).\nact(ability(unsiege)).\n",
    "orbital.pl": "act(ability(scan, 1, 1)).\n",
    "chief.pl": """:- use_module(library(views)).
init :- startTimer(rush, 30).
event :- timerExpired(rush), post(go, now, 1).
event :- random_between(1, 1000000, N), post(dice, N).
event :- rich, post(rich, yes).
rich :- raw(minerals, 9).
""",
}
IDLE = "agent(scv), given([condition(idle), harvesters(7, 2, 2), harvesters(8, 0, 2)]), cycle"
PASSING = {
    "design": f"{IDLE}, does(gather(8)), \\+ does(gather(7)), does([gather(_)])",
    "afresh": "agent(scv), cycle, does([]), \\+ believes(harvesters(_, _, _))",
    "stands": f"{IDLE}, cycle, cycle, does(gather(8)), believes(harvesters(7, 2, 2))",
    "by_key": f"{IDLE}, given([harvesters(7, 0, 2)]), cycle, does(gather(7))",
    "taken_away": f"{IDLE}, given([\\+ harvesters(id: 8)]), cycle, does([])",
    "conditions": f"{IDLE}, given([condition(moving)]), cycle, does([])",
    "beliefs": """agent(scv), believes(mode(mining)), given([mode(fleeing), position(3, 4)]), cycle,
        does([move(4, 4), queued(stop)]), does(queued(stop)), \\+ believes(mode(mining))""",
    "own_belief_wins": "agent(scv), given([score(me, high)]), believes(score(me, high))",
    "messages": """agent(scv), given([received(9, ping)]), cycle, sends(9, pong),
        cycle, \\+ sends(_, _)""",
    "text": "agent(scv), given([mode(scouting)]), cycle, posts(scout, 'it''s me, (really)')",
    "taking": """agent(scv), given([posted(job, x)]), cycle, cycle,
        believes((mode(x), \\+ posted(_, _)))""",
    "prerequisite": """agent(scv), given([goal(mode(done))]), cycle, does(build(barracks)),
        given([count(supplyDepot, 0)]), cycle, does([])""",
    "money": """agent(barracks), cycle, does(train(marauder)),
        given([resources(gas: 0)]), cycle, does(train(marine)),
        given([resources(50, 0, 15, 15)]), cycle, does([])""",
    "lines": """agent(barracks), given([queueSize(1)]), cycle, does([]),
        given([condition(reactor)]), cycle, does(train(marine))""",
    "mode": """agent(siegeTank), cycle, does(ability(siege)),
        given([condition(sieged)]), cycle, does(ability(unsiege))""",
    "energy": """agent(orbitalCommand), cycle, does(ability(_, _, _)),
        given([status(energy: 49)]), cycle, does([])""",
    "defaults": """agent(chief),
        given([enemy(type: zealot), enemy(type: probe, x: 3), count(scv, 2)]),
        cycle, believes(enemy(A, zealot, 100, 50, 0, [], _, 0, 0, _, 0)),
        believes(enemy(id: B, x: 3)), A \\== B, believes((count(worker, 2), count(marine, 0)))""",
    "library": "agent(chief), given([resources(7, 0, 9, 15)]), cycle, believes(raw(minerals, 7))",
    "events": """agent(chief), given([killed(5, probe)]), cycle, believes(killed(5, _)),
        cycle, \\+ believes(killed(_, _))""",
    "timers": """agent(chief), cycle, given([gameTime(29)]), cycle, \\+ posts(go, _),
        wait(1.2), posts(go, now), believes(gameframe(Loop)), Loop > 672""",
    "repeats": "agent(chief), cycle, posts(dice, N), agent(chief), cycle, posts(dice, N)",
    "knowledge": "costs(marine, 50, _, _, _, _), agent(scv), believes(isA(scv, worker))",
    "table": """forall(member(X, [1, 2, 3]), (agent(scv),
        given([condition(idle), harvesters(X, 0, 2)]), cycle, does(gather(X))))""",
}
FAILING = {
    "other_action": (
        f"{IDLE}, does(gather(7))",
        "does(gather(7)) fails",
        "the agent did gather(8)",
        "worker.pl:8 fired, and chose gather(8) with Field = 8",
        "why not worker.pl:11: 2<2 fails with Field = 7",
    ),
    "own_choice_is_not_counted": (
        "agent(barracks), given([resources(100, 25, 0, 9)]), cycle, does(train(marine))",
        "why not barracks.pl:2: All its goals hold",
        "barracks.pl:1 gave the action first",
    ),
    "other_solution": (
        f"{IDLE}, given([harvesters(7, 0, 2)]), cycle, does(gather(8))",
        "Another of its solutions came first",
    ),
    "skipped": (
        "agent(barracks), given([resources(minerals: 0)]), cycle, does(train(marine))",
        "the agent did nothing",
        "barracks.pl:2 gave train(marine), which was skipped: noMinerals",
    ),
    "deep_cause": (
        "agent(chief), cycle, posts(rich, _)",
        "= why not chief.pl:5: rich fails\n",
        "\n      =   as raw(minerals, 9) fails at chief.pl:6\n      =   as ",
    ),
    "negation": (f"{IDLE}, \\+ does(gather(_))", "does(gather(8)) holds", "worker.pl:8 fired"),
    "no_post": ("agent(scv), cycle, posts(scout, _)", "worker.pl:5: mode(scouting) fails"),
    "too_soon": (
        "agent(scv), given([mode(scouting)]), cycle, cycle, posts(scout, _)",
        "worker.pl:5: every(5) fails",
    ),
    "belief": ("agent(scv), cycle, believes(mode(x))", "believes mode(mining)", "worker.pl:6"),
    "comparison": (f"{IDLE}, does(gather(F)), F == 9", "8==9 fails"),
    "printed": ("agent(scv), given([posted(job, x)]), cycle, fail", "| [0:00] mine"),
    "agent_error": ("agent(scv), given([received(_, crash)]), cycle", "worker.pl:4: error"),
    "no_agent": ("cycle", "no agent yet"),
    "no_cycle": ("agent(scv), \\+ does(stop)", "no cycle yet"),
    "no_program": ("Kind = marine, agent(Kind)", "no program for marine"),
    "other_belief": ("agent(chief), given([mode(x)])", "no belief of this agent's program"),
    "no_type": ("agent(chief), given([enemy(x: 1)])", "enemy needs its type"),
    "late_value": ("X = a, agent(scv), given([position(X, 1)])", "a is not"),
    "past": ("agent(scv), wait(1), given([gameTime(0)])", "this time has passed"),
    "negative": ("agent(scv), wait(-1)", "cannot wait for -1"),
    "no_unit": ("agent(chief), given([condition(idle)])", "a manager has no condition"),
    "long": ("agent(scv), wait(601)", "600 seconds"),
    "endless": ("repeat, fail", "100,000 inferences"),
    "slow": ("agent(scv), repeat, X is 7 ** 300000, X < 0", "second of processor time"),
    "sandbox": ("G = shell(ls), G", "not allowed in the sandbox"),
    "query_sandbox": ("G = halt, agent(scv), believes(G)", "not allowed in the sandbox"),
}
MISTAKES = {
    "test(a) :- agent(scv), given([harvester(1, 2, 3)]).": "did you mean harvesters/3?",
    "test(b) :- agent(scvv).": "did you mean scv?",
    "test(c) :- agent(worker).": "worker is a group",
    "test(d) :- agent(scv), believes(modes(_)).": "did you mean mode/1?",
    "test(e) :- agent(scv), believes(mode(X)).": "appears only once",
}
ERRORS = {
    "test(a) :- given([enemy(kind: probe)]).": "enemy has no argument named kind",
    "test(b) :- given([condition(idel)]).": "did you mean idle?",
    "test(c) :- \\+ does(gahter(_)).": "is not an action",
    "test(d) :- send(all, hello).": "put it inside given/1",
    "test(e) :- given([self(3, scv)]).": "self/2 cannot be given",
    "test(f) :- given([position(1.5, 2)]).": "1.5 is no integer",
    "test(g) :- shell(ls).": "not allowed in the sandbox",
    "test(h) :- unheard_of(_).": "believes/1",
    "test(a).": "another test of this file is named a",
    "test(i, []).": "never run as a test",
    "does(anything).": "cannot define does/1",
}


def clauses(bodies):
    return "".join(f"test({name}) :- {body}.\n" for name, body in bodies.items())


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """Those that fail come first, to show that they leave nothing behind."""
    folder = tmp_path_factory.mktemp("a bot")
    failing = clauses({name: body for name, (body, *_) in FAILING.items()})
    saved = "\ufeff" + clauses(PASSING).replace("\n", "\r\n")
    other_bot = {"mas.toml": "", "other.plt": "not Prolog"}
    write(folder, BOT | {"failing.plt": failing, "tests": {"Good.PLT": saved}, "old": other_bot})
    done = sc2eis("test", folder, "--json", "--junit", folder / "report.xml")
    assert done.returncode == 1, done.stderr
    return {each["name"]: each["failure"] for each in json.loads(done.stdout)["tests"]}, folder


@pytest.mark.parametrize("name", PASSING)
def test_what_holds_passes(run, name):
    assert run[0][name] == ""


@pytest.mark.parametrize("name", FAILING)
def test_a_failure_says_where_and_why(run, name):
    failures, folder = run
    line = [*FAILING].index(name) + 1
    assert failures[name].startswith(f"{folder / 'failing.plt'}:{line}: error: test {name}: ")
    assert [words for words in FAILING[name][1:] if words not in failures[name]] == []


def test_junit_has_every_test(run):
    report = ElementTree.parse(run[1] / "report.xml")
    assert len(report.findall(".//testcase")) == len(PASSING) + len(FAILING)
    assert len(report.findall(".//failure")) == len(FAILING)


@pytest.mark.parametrize(("lines", "level"), [(MISTAKES, "warning"), (ERRORS, "error")])
def test_check_finds_the_mistakes_of_tests(lines, level, tmp_path):
    write(tmp_path, BOT | {"a.plt": "\n".join(lines)})
    done = sc2eis("check", tmp_path)
    found = done.stderr.strip().split("\n\n")
    found = [each for each in found if "a.plt:" in each]
    assert (done.returncode, len(found)) == (2 * (level == "error"), len(lines)), done.stderr
    for number, (words, mistake) in enumerate(zip(lines.values(), found, strict=True), 1):
        assert f"a.plt:{number}: {level}: " in mistake
        assert words in mistake


def test_a_goal_bot_is_tested_by_what_it_does(tmp_path):
    system = """use "sc2eis" as environment with own_race = "terran",
            percepts = [[terranSCV, harvesters]].
        define worker as agent { use Work as event. }
        launchpolicy { when * launch worker. }"""
    files = {
        "bot.mas2g": system,
        "Work.mod2g": """use Act as actionspec.
            module Work { if percept(harvesters(Field, 0, _)) then gather(Field). }""",
        "Act.act2g": "define gather(Field) with pre { true } post { true }",
        "a.plt": clauses(dict.fromkeys("ab", f"{IDLE}, does(gather(8))")),
    }
    write(tmp_path, files)
    done = sc2eis("test", tmp_path / "a.plt")
    assert (done.returncode, done.stdout) == (0, f"{tmp_path}: 2 of 2 unit tests passed\n")
