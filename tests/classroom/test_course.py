"""The lecturer's guide works as it is written, and the course is whole."""

import csv
import re
import shlex
from xml.etree import ElementTree

import pytest
from driving import ROOT, sc2eis
from test_docs import BLOCK, text_of

from sc2eis.agents.read_bot import load_bot
from sc2eis.classroom.grading.assignment import load_assignment, shipped
from sc2eis.classroom.new_bot import assignment_starter, starter, write_new
from sc2eis.errors import UserError
from sc2eis.ontology.model import RACES, game_clock


def follow(page, folder):
    for name, _, content, commands, afterwards in BLOCK.findall(text_of(page)):
        if name:
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_text(content, encoding="utf-8")
            continue
        for command in commands.splitlines():
            done = sc2eis(*shlex.split(command)[1:], cwd=folder)
            assert done.returncode == command.startswith("sc2eis test"), done.stderr
        assert re.search(r"(?:shows|ends in) `(.*?)`", afterwards)[1] in done.stdout


def test_the_guide_ends_in_a_marked_class(tmp_path):
    follow("course.md", tmp_path)
    with (tmp_path / "marks/grades.csv").open(encoding="utf-8-sig") as file:
        first, second = csv.DictReader(file)
    assert (first["student"], first["score"]) == ("student01", "1")
    assert 1 < float(second["score"]) < 10
    assert "Hint: " in (tmp_path / "marks" / first["feedback"] / "feedback.txt").read_text()
    assert len(ElementTree.parse(tmp_path / "report.xml").findall(".//failure")) == 5


def test_the_page_on_scenarios_does_what_it_says(tmp_path):
    follow("scenarios.md", tmp_path)


@pytest.mark.parametrize("name", shipped())
def test_a_handout_has_the_points_and_deadlines_of_its_scenario(name, tmp_path):
    assignment = load_assignment(name)
    write_new(assignment_starter(assignment, None, "prolog"), tmp_path)
    rows = re.findall(r"(?m)^\| (\d+) \| (.*) \|$", (tmp_path / "handout.md").read_text())
    (scenario,) = assignment.scenarios
    for (points, text), objective in zip(rows, scenario.objectives, strict=True):
        assert int(points) == objective.points
        assert text.split(",")[0] in objective.name or objective.name in text
        assert objective.by is None or game_clock(round(objective.by * 22.4 + 1)) in text
    write_new(assignment_starter(assignment, None, "goal"), tmp_path / "goal")
    for bot in (tmp_path, tmp_path / "goal", ROOT / "solutions" / name):
        assert scenario.race in (None, load_bot(bot).settings.race)


@pytest.mark.parametrize("race", ["protoss", "zerg"])  # Terran differs from Protoss in words alone
@pytest.mark.parametrize("language", ["prolog", "goal"])
def test_a_new_bot_has_no_mistakes_and_replaces_nothing(race, language, tmp_path):
    write_new(bot := starter(race, language), tmp_path)
    assert sc2eis("check", tmp_path).stdout.endswith("no errors; warnings: 0\n")
    with pytest.raises(UserError, match="not empty"):
        write_new(bot, tmp_path)


@pytest.mark.parametrize("race", RACES)
def test_a_new_bot_on_the_libraries_passes_its_test_with_no_warning(race, tmp_path):
    assert sc2eis("new", tmp_path, "--libraries", "--race", race).returncode == 0
    assert sc2eis("check", tmp_path).stdout.endswith("no errors; warnings: 0\n")
    assert "1 of 1 unit tests passed" in sc2eis("test", tmp_path).stdout


def test_the_page_on_libraries_shows_the_starters_plan():
    assert starter("terran", "libraries").files["commander.pl"].decode() in text_of("libraries.md")
