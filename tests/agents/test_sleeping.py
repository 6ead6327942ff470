"""An agent sleeps only through cycles that would have been the same."""

import shutil

import pytest
from driving import ROOT, play, write_bot
from lone_host import answers, manager_frames


@pytest.mark.parametrize("example", ["terran", pytest.param("zerg", marks=pytest.mark.slow)])
def test_a_game_is_the_same_if_no_agent_sleeps(tmp_path, example):
    bot = ROOT / "examples" / example
    restless = shutil.copytree(bot, tmp_path / example)
    for program in restless.glob("*.pl"):
        with program.open("a", encoding="utf-8") as file:
            file.write("\nevent :- gameTime(_).\n")
    digests = {play(each, "--minutes", 3)["digest"] for each in (bot, restless)}
    assert len(digests) == 1


def test_an_agent_sleeps_until_its_clock_is_due_or_what_it_has_read_is_new(tmp_path):
    mas = """
        race = "terran"
        managers = 1
        agents = { manager = "boss.pl" }
        percepts = { manager = ["gameframe", "winner"] }
    """
    boss = """
        init :- startTimer(egg, 1).
        event :- numlist(1, 1000, _), ( every(2) ; timerRunning(egg) ; winner(_) ).
    """
    frames = manager_frames(20)
    frames[0].entities[0].subscriptions.extend(["gameframe", "winner"])
    for frame in frames[1:]:
        frame.columns = f"[global(gameframe,[gameframe(_)],[gameframe({frame.loop})])]"
    frames[17].columns = "[global(winner,[],[winner(true)])]"
    work = [work for _, work in answers(write_bot(tmp_path, mas, boss=boss), frames)]
    # The cycle after one in which every/1 has held is another.
    assert [n for n, each in enumerate(work) if each > 1000] == [0, 1, 6, 12, 13, 17]
