"""Copies are found through their disguises, and nothing else is."""

import re
from pathlib import Path

import pytest
from driving import ROOT
from marking import marks_of, run, table_of
from unruly import write

from sc2eis.batch.job import Bundle
from sc2eis.batch.submissions import Submission, read_bot
from sc2eis.classroom.grading.similarity.pairs import alike
from sc2eis.classroom.grading.student_records import Student

BOTS = {
    f"{path.parent.name}/{path.name}": bot
    for path in sorted([*ROOT.glob("examples/*"), *ROOT.glob("solutions/*")])
    if (bot := read_bot(path).bot)
}


def disguised(bot):
    """With other variables, predicates, numbers, comments, layout, order and files."""
    text = "\n".join(data.decode() for name, data in bot.files.items() if name[-4:] != "toml")
    text = re.sub(r"%.*", "", text)
    own = {*re.findall(r"(?m)^[a-z]\w*", text)} - {
        "act",
        "event",
        "init",
        "use",
        "module",
        "define",
    }
    text = re.sub(
        r"\b\w+", lambda w: f"{w[0]}X" if w[0] in own or w[0][0].isupper() else w[0], text
    )
    text = re.sub(r"\b\d+\b", "7", text).replace(", ", " /* mine */ ,\n")
    return Bundle({"all.pl": ".\n".join([*reversed(text.split(".\n")), ""]).encode()})


def pairs(bots, starters=()):
    students = [Student(Submission(name, bot)) for name, bot in bots.items()]
    return {(p.first.work.name, p.second.work.name): p.percent for p in alike(students, starters)}


@pytest.mark.parametrize("name", ["solutions/mining", "examples/terran", "examples/goal"])
def test_a_disguised_copy_is_the_closest_pair(name):
    found = pairs(BOTS | {"copy": disguised(BOTS[name])})
    assert next(iter(found)) == (name, "copy")
    assert found[name, "copy"] >= 85


def test_the_starter_s_code_is_left_out():
    starter = BOTS["examples/terran"]
    bots = {
        name: Bundle({**starter.files, "own.pl": BOTS[name].files[file]})
        for name, file in (("solutions/micro", "reaper.pl"), ("solutions/auctions", "chief.pl"))
    }
    assert len(pairs(bots)) == 1
    assert pairs(bots, [starter]) == {}


def test_everybody_in_a_large_ring_is_named_in_few_pairs():
    found = pairs({f"s{n}": BOTS["solutions/micro"] for n in range(50)})
    assert (len({name for pair in found for name in pair}), len(found) <= 150) == (50, True)


def test_late_work_is_compared_with_the_class_and_the_code_stays_text(here, page):
    def work(code):
        return {"mas.toml": "?", "a.pl": code + "x :- print('<b>'), a, b, c, d, e, f, g, h."}

    code = BOTS["solutions/micro"].files["reaper.pl"].decode()
    write(here, {"class/&lt;i": work(code), "late/=b": work(code)})
    for folder in ("class", "late"):
        done = run("grade", "quiz.toml", folder, "--out", "out")
    assert "1 pair is alike" in done.stdout
    assert {*marks_of("out").values()} == {("0", "does not load")}
    (row,) = table_of("out/similarity.csv")
    assert (row["first"], row["second"], row["percent"]) == ("&lt;i", "'=b", "100")
    page.goto(Path("out/similarity.html").resolve().as_uri())
    page.get_by_text("100%: &lt;i and =b").click()
    assert "print('<b>')" in page.locator("pre").first.inner_text()
