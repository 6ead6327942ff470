"""What `check` tells a bot that was written for an older release of the Brood War connector."""

import re

import pytest
from driving import ROOT, play
from goal_support import lines_by_agent, write_system

from sc2eis.agents.goal.brood_war.releases import OLD_PERCEPTS
from sc2eis.agents.goal.brood_war.term_text import TermText
from sc2eis.agents.read_bot import load_bot

POLICY = "when * launch one."


def module(*rules):
    return "--- Init.mod2g\nmodule Init {\n" + "".join(f"{rule}\n" for rule in rules) + "}\n"


def asking(*percepts):
    return module(*(f"if percept({percept}) then print(yes)." for percept in percepts))


def remedies(tmp_path, agent, settings="own_race=protoss", policy=POLICY):
    """Those for the agent's own files, in order."""
    mas = write_system(tmp_path, {"one": agent}, policy, settings)
    warnings = (each for each in load_bot(mas).warnings if each.source.path != mas)
    return [each.remedy.removeprefix("write: ") for each in warnings]


def follow(mas):
    """Does what each warning says, if that is to write a term or to add a setting."""
    for warning in reversed(load_bot(mas).warnings):
        path, (verb, _, new) = warning.source.path, warning.remedy.partition(": ")
        text = path.read_text()
        if verb == "add the setting":
            path.write_text(text.replace("environment with", f"environment with {new},"))
        elif verb == "write":
            first = sum(len(line) + 1 for line in text.split("\n")[: warning.line - 1])
            first += warning.column - 1
            last = re.compile(r"\w+(\([^()]*\))?").match(text, first).end()
            path.write_text(text[:first] + new + text[last:])


def test_each_use_is_rewritten_with_its_own_arguments(tmp_path):
    agent = module(
        "if percept(self(Me, _, _, _, _)), not(percept(self(_, 'a, b', _, _, _))) then print(Me).",
        'if percept(self(_, _, H, _, E), /* map(1, 2), */ enemyRace(\n"zerg")) then print(H-E).',
        "if percept((friendly(T, _, _), map(W, _))), bel(map(W, T)) then print(T).",
        "if percept(friendly(_, _, [])) then print(none). % percept(frame(F))",
        "if percept(enemy(_, _, _, _, _, X, Y), enemy(_, Now1, _, _, _, X, Y)) then print(X).",
        "if percept(status(_, _, _, C, _, _, _, _), member(plagued, C)) then print(C).",
        "if true then print('Protoss Dragoon') + print('Protoss Dragoon').",
    )
    assert remedies(tmp_path, agent) == [
        "self(Me, _)",
        "self(_, 'a, b')",
        "self(_, _), status(H, _, _, _, _, _, _, _), E = -1",
        'enemyPlayer(_, "zerg")',
        "friendly(_, T)",
        "map(_, W, _)",
        "friendly(Id1, _), "
        "(percept(underConstruction(Id1, _, _, _, _, _)) -> [] = [beingConstructed] ; [] = [])",
        "gameframe(Now2), enemy(_, _, _, _, _, _, _, X, Y, _, Now2)",
        "gameframe(Now3), enemy(Now1, _, _, _, _, _, _, X, Y, _, Now3)",
        "ensnared",
        *["the closest is 'Protoss Stalker'"] * 2,
    ]


@pytest.mark.parametrize(
    ("percepts", "expected"),
    [
        (["mineralField(I, _, _, X1, Y1)"], ["mineralField(I, _, X1, Y1, _)"]),
        (["mineralField(I, _, X, Y, R)", "mineralField(I, _, A, B, C)"], []),
        (
            ["mineralField(I, _, A, B, C)", "frame(_)"],
            ["mineralField(I, _, B, C, A)", "gameframe(_)"],
        ),
        (
            ["mineralField(I, N, _, _, _)", "mineralField(I, _, _, _, Region)", "frame(F)"],
            ["gameframe(F)"],
        ),
        (["base(A, B, true, _)"], ["base(true, _, _, A, B, _)"]),
        (["base(true, A, B, _)"], ["base(true, _, _, A, B, _)"]),
    ],
)
def test_forms_of_one_arity_are_told_apart(tmp_path, percepts, expected):
    assert remedies(tmp_path, asking(*percepts)) == expected


@pytest.mark.parametrize(("race", "is_old"), [("terran", False), ("random", False), ("zerg", True)])
def test_a_site_of_three_arguments_is_old_unless_it_may_be_terran(tmp_path, race, is_old):
    agent = asking("constructionSite(X, Y, C)")
    assert bool(remedies(tmp_path, agent, f"own_race={race}")) == is_old


def test_an_action_is_rewritten_where_it_is_specified_and_used(tmp_path):
    specified = ["upgrade(U)", "siege", "unsiege", "setRallyPoint(I) as internal"]
    agent = "--- A.act2g\n" + "".join(
        f"define {s} with pre{{true}} post{{true}}\n" for s in specified
    )
    agent += module("if true then upgrade('Stim Packs') + siege + setRallyPoint(1).")
    assert remedies(tmp_path, agent) == [
        "research(U)",
        "ability(Name)",
        "remove this specification, since the file has one of ability/1",
        "research('Stim Packs')",
        "ability('Tank Siege Mode')",
    ]


def test_numbers_of_brood_war_are_found(tmp_path):
    steps = [f"if percept(resources(_, _, {used}, _)) then print(go)." for used in (0, 20, 44)]
    hall = "if percept(status(_, _, _, _, _, X, Y, _), A is X - 2, B is Y - 1) then print(A-B)."
    step = "if bel(at(X, Y), A is X - 2, B is Y - 1) then print(A-B)."
    assert remedies(tmp_path, module(*steps, hall, step)) == ["36", "60", "A is X, B is Y"]
    assert remedies(tmp_path, module(steps[0], steps[2])) == []


def test_the_old_knowledge_is_one_warning_and_the_rest_of_its_file_is_read(tmp_path):
    agent = "--- K.pl\nunit('Terran Vulture', terran).\ncosts('Terran Vulture', 1, 1, 1, 1, []).\n"
    knowledge, name = remedies(tmp_path, f"{agent}fast('Terran Wraith').\n{module()}")
    assert knowledge.startswith("remove every fact of unit, costs, and")
    assert name == "the closest is 'Terran Viking'"


def test_the_system_is_told_its_settings(tmp_path):
    agents = {"one": asking("resources(_, _, _, _)", "enemyRace(_)"), "two": asking("map(_, _)")}

    def told(settings, policy):
        warnings = load_bot(write_system(tmp_path, agents, policy, settings)).warnings
        old = ("write: map(_, _, _)", "write: enemyPlayer(_, _)")
        return [each.remedy for each in warnings if each.remedy not in ("", *old)]

    policy = "when type = terranSCV launch one. when type = manager launch two. when * launch two."
    assert told("own_race=terran", policy) == [
        "add the setting: percepts = "
        "[['*', map], [manager, map], [terranSCV, enemyPlayer, resources]]",
        "add the setting: managers = 1",
    ]
    settings = "own_race=zerg, managers=1, percepts=[[manager, underConstruction, enemyRace]]"
    assert told(settings, "when name = manager2 launch one.") == [
        "write: enemyPlayer",
        "add the setting: managers = 2",
        *["under `percepts`, write: [manager2, underConstruction, enemyPlayer, resources]"] * 2,
    ]
    policy = "when name = mapAgent launch one. when type = terranSiegeTankTankMode launch two."
    assert told('own_race=terran, map_agent="true"', policy) == [
        "write: managers = 1",
        "write: type = manager",
        "write: terranSiegeTank",
    ]


@pytest.mark.parametrize("race", ["terran", "zerg"])
def test_no_replacement_draws_a_warning_of_its_own(tmp_path, race):
    forms = [form.old for form in OLD_PERCEPTS if form.now and race in (form.races or [race])]
    mas = write_system(tmp_path, {"one": asking(*forms)}, POLICY, f"own_race={race}")
    assert len(load_bot(mas).warnings) == len(forms) + 1
    follow(mas)
    assert load_bot(mas).warnings == []


def test_a_bot_that_follows_the_advice_perceives_what_it_used_to(tmp_path):
    every = [form.old for form in OLD_PERCEPTS if form.now]
    probe = module(
        "if percept(self(_, Type, Health, Shield, _)) then print(Type/Health/Shield).",
        "if percept(workerActivity(Activity)) then print(Activity).",
        "if percept(unitAmount('Protoss Probe', N)) then print(N).",
        "if percept(base(_, _, true, R), mineralField(_, _, R, X, Y)) then print(fields).",
    )
    probe += """--- Event.mod2g
    module Event {
        if percept(frame(8), constructionSite(X, Y, false)) then build('Protoss Pylon', X, Y).
        if percept(workerActivity(constructing)) then print(constructing).
        if percept(friendly('Protoss Pylon', _, C)), not(bel(seen)) then print(C) + insert(seen).
    }
    --- A.act2g
    define build(T, X, Y) with pre{true} post{true}
    """.replace("\n    ", "\n")
    agents = {
        "probe": probe,
        "nexus": module(*(f"if percept({old}) then sleep(0)." for old in every)),
        "boss": module("if percept(enemyRace(Race)) then print(Race)."),
    }
    policy = """when type = protossProbe launch probe with max = 1.
        when type = protossNexus launch nexus. when type = manager launch boss."""
    mas = write_system(tmp_path, agents, policy, "own_race=protoss, enemy_race=zerg")
    follow(mas)
    result = play(mas, "--against", "idle", "--cheat", "resources", frames=50)
    lines = lines_by_agent(result)
    assert [*dict.fromkeys(lines["probe"])] == [
        "Protoss Probe/20/20",
        "gatheringMinerals",
        "12",
        "fields",
        "constructing",
        "[beingConstructed]",
    ]
    assert (lines["boss"], "nexus" in lines) == (["zerg"], False)
    assert not re.search(r"mod2g:\d+:\d+: warning", result["stderr"])


def test_deep_or_many_uses_are_cut_short(tmp_path):
    deep = "deep :- " + "member(plagued, " * 5000 + ")" * 5000
    assert len(remedies(tmp_path, f"--- K.pl\n{deep}.\n{module()}")) == 64
    assert len(remedies(tmp_path, asking(", ".join(["frame(_)"] * 1100)))) == 1000


def test_the_projects_own_bots_get_no_advice():
    folders = ("examples", "solutions", "classroom", "benchmarks")
    systems = [path for folder in folders for path in (ROOT / folder).rglob("*.mas2g")]
    assert systems
    assert [w for path in systems for w in load_bot(path).warnings if not w.is_remark] == []


@pytest.mark.parametrize("text", ["percept(", "percept()", "percept(a(,), 'b", "percept((a)"])
def test_damaged_text_is_no_trouble(text):
    assert all(term.name == "a" for term in TermText(text).percepts())
