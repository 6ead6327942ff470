"""`sc2eis lsp`, through a client on its stdio, and the tasks that `new` writes for VS Code."""

import asyncio
import concurrent.futures
import json
import re
from pathlib import Path

import psutil
import pytest
from driving import sc2eis
from editor import editor
from pygls.uris import to_fs_path
from unruly import write

from sc2eis.agents.documentation import headers
from sc2eis.managers.libraries import LIBRARIES

OFFERED = {name: path for name, path in LIBRARIES.items() if "<module>" in path.read_text()}
MAS = 'race = "terran"\nmanagers = ["chief"]\n[agents]\nscv = "worker.pl"\nchief = "chief.pl"\n'
BOT = {
    "mas.toml": MAS,
    "worker.pl": ":- include(shared).\nact(stop) :- tired(_).\n",
    "chief.pl": "event :- secret.\nsecret.\n",
    "shared.pl": "% Worn out.\ntired(a).\ntired(b).\n",
    "worker.plt": "test(a) :- agent(scv).\n",
}
GOAL = {
    "bot.mas2g": """use "sc2eis" as environment with own_race = "terran".
define worker as agent { use Work as event. }
launchpolicy { when * launch worker. }""",
    "Work.mod2g": "module Work { if true then print(hello). }",
}
# In a file, at the cursor: what must be offered, and what must not.
COMPLETIONS = [
    ("worker.pl", ":- include(shared).\nevent :- §", "enemy costs every tired raw", "secret does"),
    ("worker.pl", "act(§", "gather build queued", "enemy"),
    ("worker.pl", "act([stop, queued(§", "gather", "enemy"),
    ("worker.pl", "act(train(mar§", "marine", "stimpack gather"),
    ("worker.pl", "act(research(§)).", "stimpack", "marine"),
    ("worker.pl", "act(ability(§", "stim", "marine"),
    ("worker.pl", "event :- enemy(x: X, §", "type lastSeen", "minerals"),
    ("worker.pl", "event :- enemy(x: X, type: §", "zergling", "lastSeen"),
    ("worker.pl", "event :- enemy(conditions: [idle, §", "burrowed", "zergling"),
    ("worker.pl", "event :- \\+ (count(§", "marine army type", "idle"),
    ("worker.pl", "event :- print('😀😀, (x'), condition(§).\r\n", "idle", "marine"),
    ("worker.pl", "event :- findall(X, §", "enemy member", ""),
    ("worker.pl", ":- use_module(library(§", " ".join(OFFERED), "enemy"),
    ("chief.pl", ":- use_module(library(buildOrder)).\n§", "step mix wanted", "buildOrder_peak"),
    ("chief.pl", "mix(§", "marine", "enemy"),
    ("worker.pl", ":- include(§", "shared", "enemy"),
    ("worker.pl", "% act(§", "", "gather enemy"),
    ("worker.plt", "test(a) :- §", "given does believes", ""),
    ("worker.plt", "test(a) :- agent(§", "scv chief", "given"),
    ("worker.plt", "test(a) :- believes(§", "secret", ""),
    ("mas.toml", "§", "race managers seed", "scv agents"),
    ("mas.toml", "[§", "agents percepts", "race"),
    ("mas.toml", 'race = "§', "zerg random", "scv"),
    ("mas.toml", f"{MAS}§", "marine army chief", "race"),
    ("mas.toml", f'{MAS}marine = "§"', "shared.pl", "marine"),
    ("mas.toml", f'{MAS}[percepts]\nscv = [\n  "count",\n  "§', "enemy usable", "status costs"),
]
# In a file, at the cursor: words of the hover, and of the line that it leads to.
MEANINGS = [
    ("worker.pl", "event :- ene§my(type: _).", "enemy(Id, Type, Health", "message Enemy"),
    ("worker.pl", "event :- harvesters(§wanted: _).", "2 for a field", "wanted = "),
    ("worker.pl", "act(att§ack(1, 2)).", "attack(X, Y)", "message AttackMove"),
    ("worker.pl", "event :- post§(a, b, 3).", "is gone once", "post(+Key, +Value, +Seconds)"),
    ("worker.pl", "event :- condition(id§le).", "Has no order", "CONDITION_IDLE"),
    ("worker.pl", "act(train(mar§ine)).", "minerals: 50", "marine"),
    ("worker.pl", "act(research(stim§pack)).", "upgrade", "stimpack"),
    ("worker.pl", "event :- r§aw(_, _).", "library(views)", "raw(+Figure"),
    ("worker.pl", ":- use_module(library(vi§ews)).", "Two views", "<module>"),
    ("chief.pl", "event :- mi§x(_, _).", "the army's ratio", "mix(Type, Share)"),
    ("worker.pl", ":- include(sha§red).", "shared.pl", "% Worn out."),
    ("worker.pl", ":- include(shared).\nevent :- X = '😀😀', §tired(_).", "Worn out.", "tired(a)"),
    ("worker.plt", "test(a) :- gi§ven([]).", "Sets up the next cycle", "given(+Facts)"),
    ("mas.toml", 'game_sp§eed = 22\nrace = "zerg"', "most game loops", "game_speed = "),
    ("mas.toml", MAS.replace("chief.pl", "chi§ef.pl"), "program", "event :- secret."),
    ("mas.toml", f'{MAS}[percepts]\nscv = ["harv§esters"]', "Assigned", "message Harvesters"),
]


@pytest.fixture(scope="module")
def session(tmp_path_factory):
    """One editor for all, which gives a function that runs a coroutine of it and the bot."""
    folder = tmp_path_factory.mktemp("lsp").resolve() / "my bot é 100%"
    write(folder, BOT)
    started = concurrent.futures.Future()

    async def serve():
        async with editor() as client:
            started.set_result((asyncio.get_running_loop(), client, end := asyncio.Event()))
            await end.wait()
            children = psutil.Process(client.pid).children(recursive=True)
        return client._server.returncode, psutil.wait_procs(children, 10)[1]

    with concurrent.futures.ThreadPoolExecutor(1) as pool:
        ending = pool.submit(asyncio.run, serve())
        loop, client, end = started.result(60)

        async def run_and_close(steps):
            try:
                return await steps(client, folder)
            finally:
                client.close_all()

        yield lambda steps: asyncio.run_coroutine_threadsafe(run_and_close(steps), loop).result(60)
        loop.call_soon_threadsafe(end.set)
        assert ending.result(60) == (0, []), "its status, and what it has left running"


def test_findings_follow_unsaved_text_through_the_whole_bot(session):
    async def steps(client, bot):
        worker, shared, tests = (bot / name for name in ("worker.pl", "shared.pl", "worker.plt"))
        client.type(shared, "\ufeffweary(a).\r\n")
        (finding,) = await client.findings_with(worker, "unknown predicate tired/1")
        assert (finding.range.start.line, finding.severity) == (1, 1)
        client.type(shared, "tired(a).\r\n  tired(b) :- '😀' = X.")
        await client.findings_with(worker, None)
        (finding,) = await client.findings_with(shared, "appears only once")
        assert (repr(finding.range), finding.severity) == ("1:21-1:22", 2)
        client.type(tests, "test(a) :- agent(scvv).")
        await client.findings_with(tests, "did you mean scv?")
        client.type(bot / "mas.toml", MAS.replace("terran", "teran"))
        await client.findings_with(bot / "mas.toml", "did you mean terran?")
        client.close(bot / "mas.toml")
        await client.findings_with(bot / "mas.toml", None)
        await client.findings_with(tests, "did you mean scv?")
        client.close_all()
        await client.findings_with(tests, None)
        assert shared.read_text() == BOT["shared.pl"]

    session(steps)


def test_only_the_last_of_many_quick_edits_counts(session):
    async def steps(client, bot):
        for number in range(30):
            client.type(bot / "chief.pl", f"event :- missing{number}.")
        assert len(await client.findings_with(bot / "chief.pl", "missing29/0")) == 1

    session(steps)


def test_a_goal_finding_has_its_column(session):
    async def steps(client, bot):
        write(module := bot.with_name("goal"), GOAL)
        text = "module Work { if true then print('😀'). if bel(lost) then print(a). }"
        client.type(module / "Work.mod2g", text)
        (finding,) = await client.findings_with(module / "Work.mod2g", "lost/0")
        assert finding.range.start.character == text.index("lost") + 1

    session(steps)


@pytest.mark.parametrize(("file", "text", "wanted", "unwanted"), COMPLETIONS)
def test_completion_fits_the_place(session, file, text, wanted, unwanted):
    async def steps(client, bot):
        if "member" in wanted:  # the built-ins are known once there has been a check
            client.type(bot / file, "")
            await client.next_findings(bot / file)
        return {item.label for item in await client.ask("completion", bot / file, text)}

    labels = session(steps)
    assert ({*wanted.split()} - labels, {*unwanted.split()} & labels) == (set(), set())


def test_completion_knows_every_library_and_loads_it(session):
    text = ":- use_module(library(views)).\nevent :- print('😀'), ra§"
    items = session(lambda client, bot: client.ask("completion", bot / "chief.pl", text))
    added = {(i.detail, *(edit.new_text for edit in i.additional_text_edits or ())) for i in items}
    assert repr(items[0].text_edit.range) == "1:22-1:24"
    for name, path in OFFERED.items():
        directive = [f":- use_module(library({name})).\n"] * (name != "views")
        assert {(head, *directive) for head, _ in headers(path, path.read_text())} <= added


@pytest.mark.parametrize(("file", "text", "said", "defined"), MEANINGS)
def test_a_name_has_its_meaning_and_its_definition(session, file, text, said, defined):
    async def steps(client, bot):
        return [await client.ask(method, bot / file, text) for method in ("hover", "definition")]

    hover, (place, *_) = session(steps)
    assert said in hover.contents.value
    lines = Path(to_fs_path(place.uri)).read_text(encoding="utf-8").split("\n")
    assert defined in lines[place.range.start.line]


def test_the_task_for_vs_code_matches_what_check_prints(tmp_path):
    bot = tmp_path / "my bot"
    write(bot, {".vscode": {"settings.json": "{}"}})
    assert sc2eis("new", bot).returncode == 0
    for task in (tasks := json.loads((bot / ".vscode/tasks.json").read_text())["tasks"]):
        task["args"] = [each.replace("${workspaceFolder}", str(bot)) for each in task["args"]]

    def problems(task):
        done, pattern = sc2eis(*task["args"]), task["problemMatcher"]["pattern"]
        lines = (done.stderr + done.stdout).splitlines()
        found = filter(None, (re.search(pattern["regexp"], line) for line in lines))
        return [[each[pattern[key]] for key in ("file", "line", "severity")] for each in found]

    assert problems(tasks[1]) == []  # the test that it has written passes
    write(bot, {"worker.pl": "\nact(stop) :- position(X, _).", "a.plt": "\n\ntest(a) :- b."})
    warning = [str(bot / "worker.pl"), "2", "warning"]
    assert problems(tasks[0]) == [warning, [str(bot / "a.plt"), "3", "error"]]
