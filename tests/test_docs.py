"""The manual's examples work, and its links lead somewhere."""

import re
import shlex
import shutil
import sys

import pytest
from driving import ROOT, result_of, sc2eis, served, started

from sc2eis.proto.terms import ACTIONS, CONDITIONS, KNOWLEDGE, PERCEPTS

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# A file with its name above it, or commands with the paragraph that quotes their output.
BLOCK = re.compile(
    r"^`(\S+)`(, at the end)?\n\n```\w+\n(.*?)```|^```sh\n(.*?)```\n\n(.*?)(?:\n\n|\Z)", re.M | re.S
)


def text_of(page):
    return (ROOT / "docs" / page).read_text(encoding="utf-8")


def files_of(page):
    return {name: content for name, _, content, *_ in BLOCK.findall(text_of(page)) if name}


@pytest.mark.parametrize(
    "page",
    [
        "tutorial.md",
        "bots.md",
        "libraries.md",
        "toolkit.md",
        "goal.md",
        "post-mortem.md",
        "testing.md",
    ],
)
def test_a_page_does_what_it_says(page, tmp_path):
    shutil.copytree(ROOT / "examples" / "eunoia", tmp_path / "eunoia")
    checked = 0
    for name, adds, content, commands, afterwards in BLOCK.findall(text_of(page)):
        if name:
            (tmp_path / name).parent.mkdir(exist_ok=True)
            with (tmp_path / name).open("a" if adds else "w", encoding="utf-8") as file:
                file.write(content)
            continue
        for command in commands.splitlines():
            done = sc2eis(
                *shlex.split(re.sub("^(python dev.py|sc2eis)", "", command)), cwd=tmp_path
            )
            assert (done.returncode, "warning:" in done.stderr) == (0, False), done.stderr
        assert ", 0 errors" in done.stdout or " test " in command
        for quoted in re.findall(r"(?:shows|why:|ends in) `(.*?)`", afterwards):
            assert quoted in done.stdout + done.stderr
            checked += 1
    assert checked


def test_the_python_host_of_the_guide_trains_workers(tmp_path):
    script = files_of("hosts.md")["host.py"]
    with (
        served("--against", "idle", "--minutes", "1") as server,
        started(sys.executable, "-c", script, server.address, env=server.env, cwd=tmp_path) as host,
    ):
        result = result_of(server)
        assert host.wait(20) == 0
    assert result["units"]["scv"] >= 14


@pytest.mark.parametrize("name", ["pettingzoo_loop.py", "smac_loop.py", "many.py"])
def test_the_learners_loops_run(name, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exec(files_of("learning.md")[name], {})
    assert capsys.readouterr().out


def test_the_host_of_squads_plays():
    script = files_of("learning.md")["squad_host.py"]
    with (
        served("--against", "idle", "--minutes", "0.05") as server,
        started(sys.executable, "-c", script, server.address, env=server.env) as host,
    ):
        assert (result_of(server)["result"], host.wait(20)) == ("undecided", 0)


def test_the_brood_war_page_names_only_what_exists():
    known = {repr(term) for terms in (PERCEPTS, ACTIONS, KNOWLEDGE) for term in terms.values()}
    text = re.sub(r"(?m)^\|[^|]*\| None:.*$", "", text_of("brood-war.md"))
    assert set(re.findall(r"`(\w+/\d+)`", text)) <= known
    conditions = text.split("## Conditions")[1].split("## Actions")[0]
    assert set(re.findall(r"`(\w+)`", conditions)) <= set(CONDITIONS)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(
        r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")
    ):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", path.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w-]", "", h.lower().replace(" ", "-")) for h in headings]
