"""Builds a Gradescope autograder, and is what that runs: `python -m` this with its root."""

import json
import math
import re
import sys
import time
import zipfile
from collections.abc import Iterator, Sequence
from importlib import metadata
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from ...batch.batch import Venue, open_batch
from ...batch.budget import SLOWEST, default_budget
from ...batch.job import PACKAGE, RULE_MAKERS
from ...batch.output_folder import MARKS
from ...batch.submissions import read_bot
from ...errors import Fault, exit_on_fault
from ...match.printable import fit
from ...match.scenario.model import load_scenario
from .assignment import Assignment
from .feedback import output_of
from .marks import Mark, mark, rehearse
from .unit_tests import load_unit_tests

_SCRIPTS = ("setup.sh", "run_autograder")
_TERMS = "assignment.json"
_LONGEST_TIMEOUT = 40  # minutes that Gradescope offers, in steps of 10
# Processor seconds beside a bot's budget: to start a game, and for the arena and the judge.
_TO_START, _A_MINUTE = 10, 4


def time_limit(assignment: Assignment, hidden_seeds: Sequence[int]) -> str:
    """The settings with which even a bot that uses all of its budget gets a mark."""
    seconds = len(assignment.unit_trials()) * (SLOWEST * default_budget(0) + _TO_START)
    for scenario in (trial.scenario for trial in assignment.trials(hidden_seeds)):
        minutes = scenario.minutes + (scenario.start.at / 60 if scenario.start else 0)
        budget = scenario.processor_seconds or default_budget(minutes)
        seconds += SLOWEST * budget + _TO_START + _A_MINUTE * minutes
    for cores, words in ((0.5, "half a CPU"), (1, "1 CPU or more")):
        if (timeout := 10 * math.ceil(seconds / cores / 600)) <= _LONGEST_TIMEOUT:
            return f"It needs a time limit of {timeout} minutes, with {words}."
    return (
        f"It needs a time limit of {math.ceil(seconds / 60)} minutes with 1 CPU, and Gradescope"
        f" allows {_LONGEST_TIMEOUT}. Give fewer seeds, or lower processor_seconds."
    )


def build_autograder(
    assignment: Assignment, hidden_seeds: Sequence[int], path: Path, venue: Venue
) -> None:
    """It holds this very installation's code, so that it gives the same marks."""
    with TemporaryDirectory() as folder, open_batch(Path(folder), MARKS, venue) as batch:
        rehearse(batch, assignment)
    bundle = assignment.bundle
    beside = PurePosixPath("assignment", bundle.entry).parent
    terms = {
        "name": assignment.name,
        "scenarios": [str(beside / each.source.path.name) for each in assignment.scenarios],
        "hidden_seeds": list(hidden_seeds),
        "unit_tests": assignment.unit_tests
        and str(beside / assignment.unit_tests.source.path.name),
    }
    with zipfile.ZipFile(path, "x", zipfile.ZIP_DEFLATED) as archive:
        for name in _SCRIPTS:
            script = zipfile.ZipInfo(name)
            script.create_system, script.external_attr = 3, 0o100755 << 16  # Unix, executable
            archive.writestr(script, Path(__file__).with_name(name).read_text(encoding="utf-8"))
        archive.writestr(_TERMS, json.dumps(terms))
        archive.writestr("README.txt", f"{time_limit(assignment, hidden_seeds)}\n")
        archive.writestr("requirements.txt", "".join(_requirements()))
        for name, data in bundle.files.items():
            archive.writestr(f"assignment/{name}", data)
        for file in _package_files():
            archive.writestr(f"sc2eis/{file.relative_to(PACKAGE).as_posix()}", file.read_bytes())


def _requirements() -> Iterator[str]:
    for requirement in metadata.requires("sc2eis") or ():
        if "sys_platform" in requirement:  # which a lecturer on Windows has not installed
            yield f"{requirement}\n"
        elif "extra ==" not in requirement:
            name = re.split(r"[^\w.-]", requirement)[0]
            yield f"{name}=={metadata.version(name)}\n"


def _package_files() -> list[Path]:
    files = [PACKAGE / "__init__.py", PACKAGE / "errors.py", *PACKAGE.glob("classroom/*.py")]
    for folder in (*RULE_MAKERS, "classroom/grading", "viewer"):
        files += (p for p in (PACKAGE / folder).rglob("*") if p.is_file() and p.suffix != ".pyc")
    return sorted(files)


def results(marked: Mark) -> dict[str, object]:
    """As Gradescope's results.json."""
    tests = [
        {
            "name": fit(f"{verdict.name} ({game.trial.title})"),
            "score": round(verdict.points * verdict.met, 4),
            "max_score": round(verdict.points, 4),
            "status": "passed" if verdict.met else "failed",
            "output": fit("\n".join(verdict.notes)),
            "visibility": "after_published" if game.trial.secret else "visible",
        }
        for game in marked.parts
        for verdict in game.verdicts
    ]
    public = [f"{g.heading}\n{output_of(g)}".strip() for g in marked.parts if not g.trial.secret]
    output = fit("\n\n".join([*marked.submission.notes, *public]))
    return {"score": marked.score, "output": output, "output_format": "text", "tests": tests}


def run_autograder(root: Path) -> None:
    """A fault leaves no results, so that Gradescope reports a failed run and not a mark of 0."""
    started, source = time.monotonic(), root / "source"
    terms = json.loads((source / _TERMS).read_text(encoding="utf-8"))
    scenarios = [load_scenario(source / name) for name in terms["scenarios"]]
    unit_tests = terms["unit_tests"] and load_unit_tests(source / terms["unit_tests"])
    assignment = Assignment(terms["name"], source, scenarios, unit_tests)
    trials, submission = assignment.all_trials(terms["hidden_seeds"]), read_bot(root / "submission")
    with (
        TemporaryDirectory() as folder,
        open_batch(Path(folder), MARKS, Venue(1, tell=print)) as batch,
    ):
        (marked,) = mark(batch, assignment, [submission], trials, recording=False)
    if marked.fault:
        raise Fault(f"Run the autograder again: {marked.fault}")
    if marked.doubts:
        raise Fault(marked.obstacle)
    outcome = results(marked) | {"execution_time": round(time.monotonic() - started)}
    (root / "results" / "results.json").write_text(json.dumps(outcome), encoding="utf-8")


if __name__ == "__main__":
    with exit_on_fault():
        run_autograder(Path(sys.argv[1]))
