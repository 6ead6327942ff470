"""Checks the course and measures grading. Each part prints its figures, and fails if a check does.

python benchmarks/grading.py course [NAME] the five solutions and starters, each marked twice
python benchmarks/grading.py unruly        the forty submissions of tests/support/unruly.py
python benchmarks/grading.py class [N]     N different bots for the first assignment, or 200
python benchmarks/grading.py cluster [N]   the same here and on a Dask scheduler with two workers
python benchmarks/grading.py download [N]  reading and comparing a Canvas download, with no games
"""

import csv
import json
import os
import random
import re
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from distributed import LocalCluster

from sc2eis.batch.submissions import read_class
from sc2eis.classroom.grading.assignment import load_assignment, shipped
from sc2eis.classroom.grading.similarity import pairs
from sc2eis.classroom.grading.student_records import Student
from sc2eis.classroom.new_bot import starters_of

ROOT = Path(__file__).resolve().parents[1]
sys.path.append(str(ROOT / "tests/support"))
import unruly  # noqa: E402


def sc2eis(*arguments: object) -> str:
    command = [sys.executable, "-P", "-m", "sc2eis", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    assert done.stdout, done.stderr
    return done.stdout


def processor_seconds() -> float:
    """Of all the processes that have ended. Windows does not count them."""
    return os.times().children_user + os.times().children_system


def grade(folder: Path, out: Path, *options: object) -> list[dict[str, str]]:
    started, used = time.monotonic(), processor_seconds()
    print(sc2eis("grade", "mining", folder, "--out", out, *options).splitlines()[0])
    print(f"{time.monotonic() - started:.0f} s, {processor_seconds() - used:.0f} processor seconds")
    with (out / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def course(work: Path, *names: str) -> None:
    for name in names or shipped():
        sc2eis("new", work / name, "--assignment", name)
        sc2eis("new", work / f"{name}-goal", "--assignment", name, "--goal")
        bots = {"solution": ROOT / "solutions" / name, "starter": work / name}
        for kind, bot in (bots | {"GOAL starter": work / f"{name}-goal"}).items():
            used = processor_seconds()
            outs = (work / f"{name} {kind} {run}" for run in "ab")
            first, second = (sc2eis("test", bot, name, "--json", "--out", out) for out in outs)
            mark, used = json.loads(first), (processor_seconds() - used) / 2
            print(f"{name}, {kind}: {mark['score']:g}, {used:.0f} processor seconds", flush=True)
            assert first == second, "the mark or the game does not repeat"
            assert mark["status"] == "marked"
            assert mark["score"] == 10 if kind == "solution" else mark["score"] < 5


def unruly_class(work: Path) -> None:
    cases = unruly.forty(work / "class")
    unruly.write(work / "class", {name: content for name, (content, _) in cases.items()})
    before = {path: path.lstat().st_mtime_ns for path in work.rglob("*")}
    rows = {row["student"].lstrip("'"): row for row in grade(work / "class", work / "marks")}
    wrong = []
    for name, (_, expected) in cases.items():
        row = rows[unruly.student_of(name)]
        kind = row["status"]
        if kind == "marked":
            score = float(row["score"])
            kind = unruly.FULL if score == 10 else unruly.SOME if score < 5 else "half or more"
        print(f"{name:40}{row['score']:>4}  {row['status']}  {row['notes'][:70]}")
        wrong += [name] * (not kind.startswith(expected))
    outside = (path for path in work.rglob("*") if not path.is_relative_to(work / "marks"))
    assert {path: path.lstat().st_mtime_ns for path in outside} == before
    for feedback in (work / "marks" / "feedback").glob("*/feedback.txt"):
        assert unruly.SECRET.strip() not in feedback.read_text(encoding="utf-8")
    assert not wrong, wrong


def write_class(folder: Path, size: int) -> None:
    """Identical bots would be played only once, so each differs in its plan and in a comment."""
    for number in range(size):
        files = unruly.GOOD | {
            "base.pl": f"% {number}\nact(train(scv)) :- count(scv, N), N < {14 + number % 6}.\n",
            "worker.pl": unruly.GOOD["worker.pl"].replace(">= 14", f">= {12 + number % 5}"),
            "mas.toml": unruly.GOOD["mas.toml"] + 'commandCenter = ["count"]\n',
        }
        unruly.write(folder / f"student{number:03}.zip", unruly.zipped(unruly.under("bot", files)))


def whole_class(work: Path, size: str = "200") -> list[dict[str, str]]:
    write_class(work / "class", int(size))
    rows = grade(work / "class", work / "marks")
    print("Scores:", dict(Counter(row["score"] for row in rows)))
    assert {row["status"] for row in rows} == {"marked"}
    return rows


def cluster(work: Path, size: str = "200") -> None:
    rows = whole_class(work, size)
    dask: Any = LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address="127.0.0.1:0")
    with dask:
        assert grade(work / "class", work / "dask", "--cluster", dask.scheduler_address) == rows
    print("The cluster gave the same marks.")


def download(work: Path, size: str = "200") -> None:
    """Each bot is 60 clauses drawn from the examples and solutions, and the last is a copy."""
    texts = [path.read_text(encoding="utf-8") for path in sorted(ROOT.glob("[es]*/*/*.pl"))]
    clauses = [each for text in texts for each in re.findall(r"(?ms)^[a-z].*?\.$", text)]
    chance, files = random.Random(1), {}
    programs = ["\n".join(chance.sample(clauses, 60)) for _ in range(int(size) - 1)]
    programs.append(re.sub(r"\b[A-Z]", "My\\g<0>", programs[0]))
    for number, program in enumerate(programs, 1000):
        own = {"mas-1.toml": unruly.GOOD["mas.toml"], "worker.pl": program, "a.pdf": b"\0" * 10**5}
        for index, (name, content) in enumerate(own.items()):
            files[f"student{number}_{number}_{number}{index}_{name}"] = content
    unruly.write(work / "download.zip", unruly.zipped(files))
    starters = [*starters_of(load_assignment("full-game")).values()]
    started = time.process_time()
    students = [Student(each) for each in read_class(work / "download.zip", work) or ()]
    read = time.process_time()
    found = pairs.alike(students, starters)
    pairs.page(found, starters)
    print(f"Reading: {read - started:.1f} s. Comparing: {time.process_time() - read:.1f} s.")
    print(f"{len(found)} pairs are alike, with {[each.percent for each in found[:3]]} percent.")
    assert (len(students), found[0][1:]) == (int(size), (students[0], students[-1]))


if __name__ == "__main__":
    parts = {"course": course, "unruly": unruly_class, "class": whole_class, "cluster": cluster}
    parts["download"] = download
    if len(sys.argv) < 2 or sys.argv[1] not in parts:
        sys.exit(__doc__)
    with TemporaryDirectory() as scratch:
        parts[sys.argv[1]](Path(scratch), *sys.argv[2:])
