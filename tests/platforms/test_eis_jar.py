"""The EIS jar, as a Java platform uses it."""

import os
import queue
import re
import shutil
import subprocess
import sysconfig
import time

import psutil
import pytest
from driving import ROOT, play, sc2eis
from goal_support import lines_by_agent, write_system
from java_platform import EIS, Thrown, build, facts, platform

from sc2eis.agents.goal.parser.environment import JAR_OPTIONS
from sc2eis.errors import UserError
from sc2eis.platforms.eis.parameters import Parameters
from sc2eis.proto.terms import prolog_atom
from sc2eis.viewer.recording.file import Recording

GAME = {
    "own_race": "terran",
    "against": "idle",
    "managers": ["chief"],
    "turn_ms": 60_000,
    "percepts": [["chief", "gameframe", "resources", "winner", "said"], ["scv", "gameframe"]],
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return build(tmp_path_factory.mktemp("jar"))


def thrown(method, *arguments, **parameters):
    with pytest.raises(Thrown) as caught:
        method(*arguments, **parameters)
    return caught.value.args


def first_of(eis, type_):
    return next(entity for entity in eis.getEntities() if eis.getType(entity) == type_)


def until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_every_method_of_the_interface_works(built, tmp_path):
    with platform(built, cwd=tmp_path) as eis:
        assert eis.requiredVersion() == "0.7.0"
        supports = (eis.isInitSupported, eis.isStartSupported, eis.isPauseSupported)
        assert {each() for each in (*supports, eis.isKillSupported)} == {"true"}
        assert eis.isStateTransitionValid("PAUSED", "RUNNING") == "true"
        assert eis.isStateTransitionValid("KILLED", "RUNNING") == "false"
        assert thrown(eis.start)[0] == thrown(eis.pause)[0] == "ManagementException"
        assert thrown(eis.queryProperty, "loop")[0] == "QueryException"
        kind, message, _ = thrown(eis.init, **GAME | {"against": "hrad"})
        assert (kind, eis.getState()) == ("ManagementException", "INITIALIZING")
        assert re.search("'against'.*Did you mean hard", message)

        eis.attachEnvironmentListener()
        eis.init(**GAME)
        news = [("handleNewEntity", entity) for entity in eis.getEntities()]
        assert eis.take_events() == [("handleStateChange", "PAUSED"), *news]
        assert len(news) == 14
        base, scv = first_of(eis, "commandCenter"), first_of(eis, "scv")
        check_relations(eis, base, scv)
        check_actions(eis, base, scv)
        check_pause_and_queries(eis, base)
        check_reset(eis, base)

        family = psutil.Process(eis.process.pid).children(recursive=True)
        eis.kill()
        assert eis.take_events()[-1] == ("handleStateChange", "KILLED")
        assert (eis.getEntities(), eis.queryProperty("result")) == ([], "undecided")
        assert not psutil.wait_procs(family, 10)[1]
        assert thrown(eis.getPercepts, "chief")[0] == "PerceiveException"
        assert thrown(eis.kill)[0] == thrown(eis.reset, **GAME)[0] == "ManagementException"
        eis.detachEnvironmentListener()
        assert eis.called == set(eis.methods)
    assert Recording(tmp_path / "second.rec").header["title"] == "a guest against idle"


def check_relations(eis, base, scv):
    eis.adopt("chief", base)
    eis.registerAgent("both")
    eis.attachAgentListener("both")
    assert thrown(eis.registerAgent, "both")[0] == "AgentException"
    assert thrown(eis.associateEntity, "both", "nobody")[0] == "RelationException"
    assert thrown(eis.getType, "nobody")[0] == "EntityException"

    def take_both():
        eis.associateEntity("both", base)
        eis.associateEntity("both", scv)

    take_both()
    assert eis.getAssociatedAgents(base) == [base, "both"]
    assert eis.getAssociatedEntities("both") == [base, scv]
    assert {*eis.getEntities()} - {*eis.getFreeEntities()} == {"chief", base, scv}
    updates = dict(eis.getPercepts("both"))
    assert updates[base] == eis.perceive(base), "each agent of an entity is told all"
    assert [len(facts(updates[each][0], "gameframe")) for each in (base, scv)] == [0, 1]
    eis.freePair("both", base)
    assert thrown(eis.freePair, "both", base)[0] == "RelationException"
    take_both()
    eis.freeAgent("both")
    take_both()
    eis.freeEntity(base)
    assert eis.take_events() == [
        ("handleFreeEntity", scv, ["both"]),
        ("handleFreeEntity", base, [base, "both"]),
    ]
    eis.detachAgentListener("both")
    eis.unregisterAgent("both")
    assert (eis.getAgents(), eis.getAssociatedAgents(scv)) == (["chief", base], [])
    eis.associateEntity(base, base)


def check_actions(eis, base, scv):
    train = {"train": ["scv"]}
    assert thrown(eis.performAction, base, train)[2] == 0
    assert facts(eis.perceive("chief")[0], "resources") == [[50, 0, 12, 15]]
    eis.start()
    eis.registerAgent("idler")
    refusals = [
        (1, "is not registered", "nobody", train),
        (2, "no entity", "idler", train),
        (3, "not associated", base, train, scv),
        (4, "did you mean train/1", base, {"trian": ["scv"]}),
        (4, "did you mean marine", base, {"train": ["marien"]}),
        (4, "x must be a number", base, {"rally": ["here", 3]}),
        (4, "id must be an id", base, {"rally": [2.5]}),
        (5, "wrongUnit", base, {"train": ["marine"]}, base),
        (5, "wrongUnit", "chief", {"move": [1, 2]}, "chief"),
        (6, "wrongMode", base, {"land": [1, 2]}, base),
    ]
    for kind, words, *call in refusals:
        name, message, found = thrown(eis.performAction, *call)
        assert (name, found, words in message) == ("ActException", kind, True), message
    eis.perceive(base)
    eis.performAction(base, train, base)
    eis.performAction(base, train)
    eis.performAction("chief", {"chat": [text := 'é "q" \\ \N{GRINNING FACE}']})
    added, deleted = eis.perceive("chief")
    assert (facts(added, "resources"), facts(deleted, "gameframe")) == ([[0, 0, 13, 15]], [[0]])
    assert facts(added, "said") == [["self", text]]
    assert facts(eis.perceive(base)[0], "actionFailed") == [[train, "noMinerals"]]
    for _ in range(32):
        eis.performAction("chief", {"debugdraw": [1]})
    assert thrown(eis.performAction, "chief", {"debugdraw": [1]})[2] == 7


def check_pause_and_queries(eis, base):
    eis.pause()
    assert eis.perceive("chief") == eis.perceive(base) == [[], []]
    assert eis.queryProperty("loop") == "4"
    assert (eis.queryProperty("REWARD chief"), eis.queryProperty("colour")) == ("0", "null")
    assert eis.queryEntityProperty(base, "type") == "commandCenter"
    assert thrown(eis.queryEntityProperty, "nobody", "type")[0] == "QueryException"
    eis.start()
    assert facts(eis.perceive("chief")[0], "gameframe") == [[8]]
    assert [state for _, state in eis.take_events()] == ["RUNNING", "PAUSED", "RUNNING"]


def check_reset(eis, base):
    assert "no race is set" in thrown(eis.reset, against="idle")[1]
    assert eis.queryProperty("loop") == "8"
    eis.begin("other", "reset", *({k: [v]} for k, v in (GAME | {"record": "second.rec"}).items()))
    until(lambda: eis.queryProperty("loop") == "0")  # which must not hang meanwhile
    eis.finish("other")
    assert (eis.getState(), eis.take_events()) == ("RUNNING", [])
    assert eis.getAssociatedAgents(base) == [base]
    added, deleted = eis.perceive("chief")
    assert (facts(added, "gameframe"), facts(deleted, "gameframe")) == ([[0]], [[8]])


def test_a_frame_ends_when_every_agent_has_had_its_turn_or_is_late(built):
    with platform(built, stderr=subprocess.PIPE) as eis:
        eis.attachEnvironmentListener()
        eis.init(**GAME | {"turn_ms": 1500, "minutes": 0.03})
        eis.adopt("chief", scv := first_of(eis, "scv"))
        eis.start()

        def loop_of(update):
            return facts(update[0], "gameframe")[0][0]

        assert loop_of(eis.perceive("chief", "a")) == loop_of(eis.perceive(scv, "b")) == 0
        eis.pause()
        eis.call("a", "performAction", "chief", {"cancel": [-(2**31)]})  # its turn is under way
        eis.start()
        eis.begin("a", "getPercepts", "chief")
        with pytest.raises(queue.Empty):
            eis.finish("a", 0.1)
        assert loop_of(eis.perceive(scv, "b")) == loop_of(eis.finish("a")[0][1]) == 4
        assert [loop_of(eis.perceive("chief", "a")) for _ in range(3)] == [8, 12, 16]
        added, deleted = eis.perceive(scv, "b")
        assert (facts(added, "gameframe"), facts(deleted, "gameframe")) == ([[16]], [[4]])
        eis.unregisterAgent(scv)
        assert [loop_of(eis.perceive("chief", "a")) for _ in range(6)][-1] == 40
        assert eis.call("a", "getPercepts", "chief") == []
        until(lambda: ("handleStateChange", "KILLED") in eis.events)
        assert ("handleDeletedEntity", "chief", ["chief"]) in eis.events
        eis.process.stdin.close()
        errors = eis.process.stderr.read()
    assert errors.count(f"warning: {scv} did not ask for percepts again") == 1
    assert "late turns: 1\n" in errors
    assert "2 started, 2 at the peak" in errors


@pytest.mark.parametrize("side", ["java", "python", "game"])
def test_killing_either_side_leaves_no_process(built, side):
    with platform(built, stderr=subprocess.PIPE) as eis:
        eis.init(**GAME)
        eis.adopt("chief")
        eis.start()
        eis.perceive("chief")
        java = psutil.Process(eis.process.pid)
        family = java.children(recursive=True)
        assert len(family) == 2
        {"java": java, "python": family[0], "game": family[1]}[side].kill()
        if side == "game":
            assert eis.getPercepts("chief") == []
        until(lambda: all(is_gone(process) for process in family))
        if side != "java":
            until(lambda: eis.getState() == "KILLED")
            assert eis.getEntities() == []
        eis.process.stdin.close()
        errors = eis.process.stderr.read()
    assert "Traceback" not in errors
    assert {"java": "Undecided", "python": "was killed", "game": "was lost"}[side] in errors


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def prolog(term):
    if isinstance(term, dict):
        ((name, arguments),) = term.items()
        return f"{name}({prolog(arguments)[1:-1]})"
    if isinstance(term, list):
        return f"[{','.join(map(prolog, term))}]"
    return prolog_atom(term) if isinstance(term, str) else str(term)


def test_the_old_meanings_are_those_of_our_own_goal(built, tmp_path):
    names = ["gameframe", "resources", "friendly", "underConstruction", "ownRace", "vespeneGeyser"]
    percepts = [[kind, "gameframe"] for kind in ("zergHatchery", "zergOverlord")]
    percepts.append(["manager1", *names])
    actions = {
        "zergHatchery": {4: {"train": ["Zerg Drone"]}, 8: {"train": ["Zerg Zergling"]}},
        "zergOverlord": {4: {"move": [50, 50]}},
        "manager": {},
    }
    agents = {
        kind: "--- K.pl\n:- dynamic p/0.\n--- Do.act2g\n"
        "define train(T) with pre {true} post {true}\n"
        "define move(X, Y) with pre {true} post {true}\n"
        "--- Event.mod2g\nmodule Event {\n"
        "forall percept(gameframe(L)), percept(P) do print(at(L, P)).\n"
        + "".join(f"if percept(gameframe({n})) then {prolog(a)}.\n" for n, a in rules.items())
        + "}"
        for kind, rules in actions.items()
    }
    policy = " ".join(f"when type = {kind} launch {kind}." for kind in actions)
    terms = f"own_race=zerg, enemy_race=zerg, managers=1, percepts={prolog(percepts)}"
    own = lines_by_agent(play(write_system(tmp_path, agents, policy, terms), frames=6))
    with platform(built) as eis:
        races = {"own_race": "Zerg", "enemy_race": "Zerg"}
        eis.init(dialect="broodWar", managers=1, percepts=percepts, turn_ms=60_000, **races)
        entities = {kind: first_of(eis, kind) for kind in actions}
        eis.adopt(*entities.values())
        eis.attachEnvironmentListener()
        eis.start()
        told, holding = {kind: set() for kind in actions}, {kind: set() for kind in actions}
        for loop in range(0, 24, 4):
            for kind, entity in entities.items():
                added, deleted = ({*map(prolog, each)} for each in eis.perceive(entity))
                holding[kind] = holding[kind] - deleted | added
                told[kind] |= {f"at({loop},{fact})" for fact in holding[kind]}
                if loop in actions[kind]:
                    eis.performAction(entity, actions[kind][loop])
        assert thrown(eis.performAction, entity, {"train": ["Zerg Scourge"]})[2] == 7
        assert [e[0] for e in eis.events if "zergLarva" in e[1]] == ["handleDeletedEntity"]
    assert "at(0,resources(50,0,24,28))" in told["manager"]
    for kind in actions:
        assert {re.sub("[' ]", "", fact) for fact in told[kind]} == {
            re.sub("[' ]", "", line) for line in own[kind]
        }


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({}, "no race is set"),
        ({"own_race": "terran", "agaisnt": "hard"}, "agaisnt is not a setting.*mean against"),
        ({"own_race": "terran", "dialect": "old"}, "dialect cannot be 'old'"),
        ({"own_race": "terran", "turn_ms": -1}, "turn_ms cannot be"),
        ({"own_race": "terran", "percepts": [["terranSCV", "base"]]}, "add dialect = broodWar"),
        ({"own_race": "terran", "percepts": [["scv", "bsae"]]}, "did you mean base"),
    ],
)
def test_a_wrong_parameter_is_named(given, words):
    with pytest.raises(UserError, match=f"(?s){words}"):
        Parameters([{name: [value]} for name, value in given.items()])


def test_the_manual_has_every_option():
    text = (ROOT / "docs" / "java.md").read_text(encoding="utf-8")
    assert [name for name in JAR_OPTIONS if f"`{name}`" not in text] == []


def test_the_command_replaces_only_its_own_files(built, tmp_path):
    shutil.copy(EIS, other := tmp_path / "other.jar")
    (notes := tmp_path / "notes.pl").write_text("mine.")
    for arguments, words in [
        (("--eis", notes, "--out", "a.jar"), "is not EIS 0.7"),
        (("--eis", EIS, "--out", "a.zip"), "end in .jar"),
        (("--eis", EIS, "--out", other), "not ours to replace"),
        (("--eis", EIS, "--out", "a.jar", "--knowledge", notes), "not ours to replace"),
    ]:
        done = sc2eis("eis-jar", *arguments, cwd=tmp_path)
        assert (done.returncode, words in done.stderr) == (2, True), done.stderr
    assert (other.read_bytes(), notes.read_text()) == (EIS.read_bytes(), "mine.")


@pytest.mark.slow
@pytest.mark.parametrize("example", ["jason", "goal"])
def test_an_example_beats_easy_on_its_platform(example, tmp_path):
    """The commands are those of the manual."""
    variable = f"{example.upper()}_CLASSPATH"
    if variable not in os.environ:
        pytest.skip(f"{variable} does not say where that platform is")
    folder = shutil.copytree(ROOT / "examples" / example, tmp_path / "examples" / example)
    text = (ROOT / "docs" / "java.md").read_text(encoding="utf-8")
    (script,) = re.findall(rf"(?s)```sh\n(cd examples/{example}\n.*?)```", text)
    script = script.replace("eis-0.7.0.jar", str(EIS))
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    done = subprocess.run(
        ["sh", "-ec", script],
        cwd=folder.parents[1],
        env=os.environ | {"PATH": path},
        capture_output=True,
        text=True,
        check=True,
    )
    assert "Victory at" in done.stderr
    sent, failed = map(int, re.search(r"(\d+) sent, (\d+) failed", done.stderr).groups())
    assert failed < sent / 20
