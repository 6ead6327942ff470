"""`check` warns of what is legal and yet cannot work, and of nothing else.

In these programs, `% WORD: TEXT` marks a line with one warning, which points at WORD and has TEXT.
"""

import re

import pytest
from driving import ROOT, sc2eis, write_bot
from goal_support import write_system
from lone_host import elsewhere

from sc2eis.agents.host import PrologHost
from sc2eis.agents.read_bot import load_bot
from sc2eis.managers.libraries import LIBRARIES
from sc2eis.proto.terms import PERCEPTS

MAS = f"""
race = "terran"
managers = ["boss"]
agents = {{ boss = "boss.pl", scv = "worker.pl", army = "soldier.pl" }}
percepts = {{ "*" = {sorted({percept.name for percept in PERCEPTS.values()})} }}
"""
IDLE = dict.fromkeys(["boss", "worker", "soldier"], "event.")


def assert_marked(path):
    done = sc2eis("check", path)
    assert done.returncode == 0, done.stderr
    found = dict(re.findall(r"(\w+\.\w+:\d+:\d+): warning: (.*\n(?: .*\n)*)", done.stderr))
    marked = {
        f"{file.name}:{number}:{line.index(mark[1]) + 1}": mark[2]
        for file in (path if path.is_dir() else path.parent).rglob("*.*")
        for number, line in enumerate(file.read_text().splitlines(), 1)
        if (mark := re.search(r"% (.+?): (.*)", line))
    }
    assert sorted(found) == sorted(marked), done.stderr
    assert done.stdout.endswith(f"warnings: {len(marked)}\n"), done.stderr
    for place, text in marked.items():
        assert text in re.sub(r"(?m)^ *\d* \|.*", "", found[place]), found[place]


def test_keys_and_messages_that_are_never_written_so(tmp_path):
    boss = """
        event :- enemyStart(X, Y), post(target, X-Y), post(order(left), hold, 5).
        event :- send(scv, flee(1, 2)), send(marine, charge), tell(all, retreat), keep(rally, here).
        event :- maplist(post(wave), [1]), G = send(army, stim), G.
        keep(Key, Value) :- ( posted(Key, Value) -> true ; post(Key, Value) ).
        tell(To, What) :- pass(What, To).
        pass(What, To) :- send(To, What).
    """
    soldier = """
        act(attack(X, Y)) :- posted(target, X-Y), posted(order(_), hold), posted(wave, 3).
        act(attack(X, Y)) :- posted(target, at(X, Y)).  % posted: boss.pl has post(target, X-Y)
        act(stop) :- posted(order(left, 1), _).  % posted: nothing posts order in this shape
        act(stop) :- posted(traget, _).  % posted: did you mean target?
        act(stop) :- posted(rally, here), \\+ posted(peace, _).  % posted(peace: another host
        event :- take(job), posted(_, _).  % take: nothing in this bot posts job
        event :- received(_, charge), received(_, retreat), received(_, stim), received(_, _).
        event :- received(_, charge(_)).  % received: boss.pl has send(marine, charge)
        event :- findall(X, received(_, dance(X)), _).  % received: nothing in this bot sends dance
        event :- received(_, flee(_, _)).  % received: sent only to scv
    """
    assert_marked(write_bot(tmp_path, MAS, **IDLE | {"boss": boss, "soldier": soldier}))


@pytest.mark.parametrize(
    ("mas", "boss"),
    [
        (MAS, "event :- score(Name, Value), post(Name, Value), send(all, Name)."),
        (MAS, "event :- member(F, [post, send]), G =.. [F, a, b], G."),
        (MAS.replace('"*" =', 'barracks = ["count"], "*" ='), "event."),
    ],
    ids=["any term", "any goal", "another host"],
)
def test_nothing_is_said_of_what_may_be_written_out_of_sight(tmp_path, mas, boss):
    soldier = "act(stop) :- posted(peace, _), received(_, dance)."
    assert_marked(write_bot(tmp_path, mas, **IDLE | {"boss": boss, "soldier": soldier}))


def test_a_comparison_before_its_variable_is_bound(tmp_path):
    soldier = """
        act(stop) :- N < 3, count(scv, N).  % N: N is not bound yet when < needs it
        act(move(X, 1)) :- 3 < X + 1, position(X, _).  % X +: left to right
        act(stop) :- Type \\== drone, enemy(type: Type).  % Type: when \\== needs it
        act(stop) :- Z is A + 1, count(scv, A), print(Z).  % A: when is needs it
        act(stop) :- \\+ count(scv, N), N > 1.  % N >: not bound
        act(stop) :- findall(N, count(_, N), Ns), Ns \\== [], N > 1.  % N >: not bound
        act(stop) :- ( count(scv, N) ; N > 1 ).  % N >: not bound
        act(stop) :- closest(X, Y, (H < 9, enemy(x: X, y: Y, health: H))).  % H: not bound
        act(stop) :- distanceTo(X, 1, _), position(X, _).  % X: when distanceTo needs it
        act(stop) :- ( count(scv, N) -> true ; N = 0 ), N > 1, big(N).
        act(stop) :- aggregate_all(max(N), count(_, N), Most), Most > 1, Most \\= f(_).
        act(stop) :- forall(count(_, N), N > 1), maplist([A]>>(A > 1), [2]).
        act(stop) :- setof(T, count(T, N), _), N > 1, catch(true, E, E \\== a).
        act(stop) :- big(N), count(scv, N).  % N: N is not bound yet when big needs it
        act(stop) :- above(scv, N), count(marine, N).  % N: when above needs it
        act(stop) :- above(any, N), twin(N, M), twice(K, K), double(M, Z), Z > K.
        big(N) :- N > 9.
        above(Type, Least) :- count(Type, N), N > Least.
        above(any, 0).
        twin(N, N) :- N > 0.
        twice(A, B) :- count(scv, A), B > 0.
        double(N, Twice) :- Twice is 2 * N.
    """
    assert_marked(write_bot(tmp_path, MAS, **IDLE | {"soldier": soldier}))


def test_what_needs_a_unit_or_another_race(tmp_path):
    boss = """
        :- include(shared).
        event :- closest(X, Y, enemy(x: X, y: Y)).  % closest: closestTo/5
        event :- position(_, _).  % position: never holds for a manager
        event :- \\+ status(health: 1).  % status: status/8 never holds
        event :- closestTo(1, 1, X, Y, enemy(type: zealot, x: X, y: Y)), killed(_, drone), here.
        event :- count(zealot, 1).  % zealot: zealot is protoss, and this bot plays terran
        event :- own(type: drone).  % drone: drone is zerg
        event :- send(probe, hi).  % probe: probe is protoss
        event :- step(Type), count(Type, 0), worker(Own), count(Own, 0), feared(T), enemy(type: T).
        step(barracks).
        step(gateway).  % gateway: gateway is protoss
        worker(scv). worker(probe). worker(drone).
        feared(baneling).
        event :- own(type: T), worth(T, W), feared(F), worth(F, V), W > V.
        worth(marine, 2). worth(baneling, 3).
        event :- plan(All), member(Item, All), ( Item = _*T ; T = Item ), T \\== drones, lacks(T).
        lacks(Type) :- count(Type, 0).
        plan([2*barracks, drones, army]).
        plan([bunker, 2*nexus]).  % nexus: nexus is protoss
        plan([stimpak]).  % stimpak: did you mean stimpack?
    """
    worker = "act(build(pylon)) :- maybe.  % pylon: pylon is protoss"
    soldier = ":- include(shared).\nact(train(zealot)) :- here, ownRace(protoss), count(zealot, 0)."
    shared = "here :- ( position(_, _) -> true ; true )."
    assert_marked(
        write_bot(tmp_path, MAS, boss=boss, worker=worker, soldier=soldier, shared=shared)
    )


def test_an_order_to_build_that_every_worker_obeys(tmp_path):
    boss = "event :- post(next, bunker), send(scv, all(bunker)), own(id: I), send(I, you(bunker))."
    worker = """
        act(build(barracks)).  % act: count(barracks, N)
        act(build(Type)) :- free, posted(next, Type).  % act: every worker will obey
        act(build(Type)) :- received(_, all(Type)).  % act: every worker
        act(build(bunker)) :- count(scv, N), N > 14, \\+ own(type: bunker).  % act: every worker
        act(build(supplyDepot)) :- resources(M, _, U, T), M >= 100, T - U < 3.  % act: every worker
        act(build(armory)) :- \\+ built, insert(built).  % act: every worker
        act(build(barracks)) :- resources(minerals: M), M > 600.
        act(build(Type)) :- free, posted(next, Type), few(Type).
        act(build(Type)) :- received(_, you(Type)).
        act(build(Type)) :- job(Type).
        act(build(Type)) :- taken(next, Type).
        act(build(bunker)) :- self(5, _).
        act(build(bunker)) :- random(100) < 1.
        act([]) :- \\+ self(5, _).
        act(build(factory)).
        event :- received(_, you(Type)), insert(job(Type)).
        free :- \\+ condition(constructing).
        few(Type) :- count(Type, 0).
    """
    assert_marked(write_bot(tmp_path, MAS, **IDLE | {"boss": boss, "worker": worker}))


def test_a_percept_that_is_not_read_as_it_seems(tmp_path):
    soldier = """
        :- dynamic base/2.
        act(move(X, Y)) :- base(x: X, y: Y).  % base: the program's own base/2
        act(stop) :- researched([stimpack]).  % researched: memberchk(stimpack, Done)
        act(stop) :- researched([]), region(id: 1).
        region(id: 1).
    """
    assert_marked(write_bot(tmp_path, MAS, **IDLE | {"soldier": soldier}))


def test_libraries_that_are_loaded_together_draw_no_warning(tmp_path):
    loads = "".join(f":- use_module(library({name})).\n" for name in LIBRARIES)
    program = f"{loads}bid(_, _, 1).\nutility(none, 0).\ncommandAgents(scv).\n"
    assert_marked(write_bot(tmp_path, MAS, **dict.fromkeys(IDLE, program)))


def test_a_predicate_that_a_library_offers_is_not_added_to_unawares(tmp_path):
    boss = """
        :- use_module(library(hunt)).
        :- use_module(library(views)).
        cap(minerals, 9).
        event :- normalised(minerals, _).
        enemyBuilding(1, 2).  % enemyBuilding: a library defines enemyBuilding/2 too
        enemyBuilding(1).
    """
    assert_marked(write_bot(tmp_path, MAS, **IDLE | {"boss": boss}))


def test_what_a_library_would_read_is_not_left_unread(tmp_path):
    boss = """
        :- use_module(library(buildOrder)).
        mostworkers(12).  % mostworkers: library(buildOrder) reads mostWorkers/1
        step(30, barracks, 3).  % step: reads step/2
        attackAt(20).  % attackAt: library(squads) reads attackAt/1
        step(30, [stimpack]).  % stimpack: give barracksTechLab a program
        mix(marine, 1).  % marine: marine has no program
        spare(1).
    """
    mas = """
        race = "terran"
        managers = ["boss"]
        agents = { boss = "boss.pl", barracks = "maker.pl" }
    """
    assert_marked(write_bot(tmp_path, mas, boss=boss, maker=":- use_module(library(producer))."))


def test_a_program_that_nothing_names(tmp_path):
    lost = "act(stop).  % act: neither mas.toml nor any program names it"
    boss = ":- include('Parts/Shared').\ninit."
    bot = write_bot(tmp_path, MAS, **IDLE | {"boss": boss, "marine": lost})
    write_bot(bot / "rival", MAS, **IDLE)
    (bot / "parts").mkdir()
    for name, text in {"parts/shared.pl": "a.", "parts/old.PL": lost, ".draft.pl": "a."}.items():
        (bot / name).write_text(text)
    assert_marked(bot)
    (bot / "second.toml").write_text('race = "terran"\nagents = { marine = "marine.pl" }')
    assert sc2eis("check", bot).stdout.endswith("warnings: 0\n")


def test_each_wrong_name_of_a_goal_is_an_error(tmp_path):
    soldier = "act(stop) :- status(helth: 1, x: 1, sheild: 2, x: 3)."
    errors = sc2eis("check", write_bot(tmp_path, MAS, **IDLE | {"soldier": soldier})).stderr
    assert re.findall(r":1:(\d+): error: status (.*)", errors) == [
        ("14", "is given its x twice"),
        ("21", "has no argument named helth"),
        ("37", "has no argument named sheild"),
    ]


def warnings_with_libraries(bot):
    LIBRARIES.update({path.stem: path for path in bot.glob("*.pl")})
    return [
        (w.source.path.name, w.line, w.remedy) for w in PrologHost(load_bot(bot), print).warnings
    ]


def test_a_library_is_warned_of_only_if_nothing_serves_it(tmp_path):
    libraries = {
        "leader": "event :- post(goal, here).",
        "follower": "act(stop) :- posted(goal, _).",
        "linked": "act(stop) :- received(_, halt).\nact(hold) :- posted(optional, _).",
        "careful": "act(stop) :- \\+ posted(optional, _), count(zealot, 0), base(x: 1, y: 1).",
    }
    soldier = "".join(f":- use_module(library({name})).\n" for name in list(libraries)[1:])
    programs = {"soldier": f"{soldier}base(1, 2).", "boss": "event :- send(army, halt)."}
    bot = write_bot(tmp_path, MAS, **IDLE | libraries | programs)
    assert elsewhere(warnings_with_libraries, bot) == [
        ("soldier.pl", 1, "load library(leader) in the program that is to post it")
    ]


def test_goal_programs_are_checked_likewise(tmp_path):
    files = """
        --- K.pl
        few :- N < 3, member(N, [1]).  % N: not bound
        --- Main.mod2g
        module Main {
            if true then all.send(go(1, 2)) + all.send!(stop).
            if sent(go(X, Y)), sent!(stop), bel(X > Y, few) then print(X).
            if sent(go(X)) then print(X).  % go: has send(go(1, 2))
            if sent(stop) then print(a).  % stop: has 'send!'(stop)
            if sent(dance) then print(a).  % dance: nothing in this bot sends dance
            if bel(Id > 1), percept(self(Id, _)) then print(Id).  % Id: not bound
            if percept(self(_, 'Zerg Drone')) then print(a).  % self: drone is zerg
            if percept(self(id: I, type: _)) then print(I).  % self: no arguments by name
            if percept(self(3, _)) then build('Protoss Pylon').  % build: pylon is protoss
        }
        --- Acts.act2g
        define build(Type) with pre { true } post { true }
    """
    assert_marked(write_system(tmp_path, {"one": files}, "when * launch one."))


BOTS = [
    path.parent
    for folder in ("examples", "solutions", "classroom/course")
    for name in ("mas.toml", "*.mas2g")
    for path in sorted((ROOT / folder).rglob(name))
]


@pytest.mark.parametrize("bot", BOTS, ids=lambda bot: bot.relative_to(ROOT).as_posix())
def test_a_bot_that_is_shipped_draws_no_warning(bot):
    """test_course.py checks the starters that `new` writes."""
    done = sc2eis("check", bot)
    assert (done.returncode, done.stderr) == (0, "")
