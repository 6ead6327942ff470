"""Runs tests in GOAL's own runtime and in sc2eis, and prints where they differ.

    python benchmarks/goal_conformance/compare.py COMMAND [--tests FOLDER] [--seeds FIRST LAST]

COMMAND starts GOAL 2.2's goal.tools.Run, and must exit when that returns. FOLDER has GOAL's own
tests, whose verdicts are compared. For the generated ones, so are the checks that fail and all
that each agent prints. The status is 1 if a generated one differs. It needs fork().
"""

import argparse
import asyncio
import multiprocessing
import re
import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from itertools import zip_longest
from pathlib import Path

from generator import Generator

from sc2eis.agents.goal.parser.syntax import lark_parser
from sc2eis.agents.goal.programs import load_dialect
from sc2eis.agents.runtime.prolog import Runtime
from sc2eis.errors import UserError
from sc2eis.match.goal_tests import run_goal_test

PATIENCE = 60  # seconds, for GOAL
_SAID = re.compile(r"^\[(?:\d+:\d+ )?(\w+)\] (said\(.*\))$", re.M)
_VIOLATED = re.compile(r"The condition '(.*)' in module '(\w+)/\d+'")


@dataclass
class Run:
    verdict: str
    failures: set[tuple[str, str]] = field(default_factory=set)  # each module and check
    said: dict[str, list[str]] = field(default_factory=dict)  # by agent


def said_in(output: str) -> dict[str, list[str]]:
    said = {}
    for agent, line in _SAID.findall(output):
        said.setdefault(agent, []).append(line)
    return said


def failure(module: str, check: str) -> tuple[str, str]:
    """GOAL respells what is inside `pre` and `post`."""
    return module.strip(), re.sub(r"^(pre|post)\b.*", r"\1", check.strip(" ."))


def run_here(test: Path) -> Run:
    lines = []
    try:
        verdicts = asyncio.run(run_goal_test(test, lines.append))
    except UserError:
        return Run("refused")
    counts = Counter(each.verdict for each in verdicts)
    failed = (each.check.partition(": ")[2] for each in verdicts if each.verdict == "failed")
    return Run(
        next((word for word in ("failed", "interrupted") if counts[word]), "passed"),
        {failure(*check.rpartition("%")[::-2]) for check in failed},
        said_in("\n".join(lines)),
    )


def run_all_here(tests: list[Path]) -> list[Run]:
    """A process can host one bot."""
    load_dialect(runtime := Runtime())
    lark_parser()
    runtime.stop_collector_thread()
    runs = []
    for test in tests:
        with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
            runs.append(pool.submit(run_here, test).result())
    return runs


def run_in_goal(command: str, test: Path) -> Run:
    """Under test, GOAL shows what is printed only with -d, and only for a JVM's first test."""
    arguments = [*shlex.split(command), "-v", "-d", str(test)]
    run = partial(subprocess.run, arguments, capture_output=True, text=True, timeout=PATIENCE)
    try:
        done = run()
    except subprocess.TimeoutExpired:
        print(f"GOAL hangs on {test}, as it does now and then. Trying once more.")
        done = run()
    report = re.search(r"^test (\w+):\n(.*)", done.stdout, re.M | re.S)
    if not report or "GOALRunFailedException" in done.stderr:  # which it may report as passed
        return Run("refused")
    failures = {failure(module, check) for check, module in _VIOLATED.findall(report[2])}
    return Run(report[1], failures, said_in(done.stdout))


def needs_environment(test: Path) -> bool:
    names = re.findall(r"use\s+(\w+)", test.read_text(encoding="latin1"))
    systems = filter(Path.exists, (test.with_name(f"{name}.mas2g") for name in names))
    return any(
        re.search(r"as\s+environment", each.read_text(encoding="latin1")) for each in systems
    )


def compare_own(command: str, folder: Path) -> None:
    found = sorted(folder.rglob("*.test2g"))
    tests, same = [test for test in found if not needs_environment(test)], 0
    for test, ours in zip(tests, run_all_here(tests), strict=True):
        theirs = run_in_goal(command, test)
        if theirs.verdict == ours.verdict:
            same += 1
        else:
            print(f"{test.relative_to(folder)}: {theirs.verdict} in GOAL, {ours.verdict} here")
    print(f"GOAL's own: {len(tests)} of {len(found)} need no environment, and {same} agree")


def difference(theirs: Run, ours: Run) -> str:
    for agent in sorted({*theirs.said, *ours.said}):
        pairs = zip_longest(theirs.said.get(agent, []), ours.said.get(agent, []))
        for number, (there, here) in enumerate(pairs, 1):
            if there != here:
                return f"line {number} of {agent} is {there} in GOAL, and {here} here"
    if theirs.verdict != ours.verdict or ours.verdict == "refused":
        return f"{theirs.verdict} in GOAL, {ours.verdict} here"
    if theirs.failures != ours.failures:
        return f"{sorted(theirs.failures)} fail in GOAL, and {sorted(ours.failures)} here"
    return ""


def compare_generated(command: str, seeds: range, folder: Path) -> bool:
    tests = [Generator(seed).write(folder / str(seed)) for seed in seeds]
    ours = run_all_here(tests)
    theirs = [run_in_goal(command, test) for test in tests]
    differences = [*map(difference, theirs, ours)]
    for seed, text in zip(seeds, differences, strict=True):
        if text:
            print(f"seed {seed}: {text}")
    verdicts = Counter(run.verdict for run in theirs)
    lines = sum(len(said) for run in theirs for said in run.said.values())
    print(
        f"Generated: {differences.count('')} of {len(seeds)} agree. In GOAL, {verdicts['passed']} "
        f"pass, {verdicts['failed']} fail on {sum(len(run.failures) for run in theirs)} checks, "
        f"and {lines} lines are printed"
    )
    return not any(differences)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("command")
    parser.add_argument("--tests", type=Path, metavar="FOLDER")
    parser.add_argument("--seeds", type=int, nargs=2, default=[1001, 1200], metavar="N")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="a new one, for the programs")
    arguments = parser.parse_args()
    if arguments.tests:
        compare_own(arguments.command, arguments.tests)
    with tempfile.TemporaryDirectory() as scratch:
        seeds = range(arguments.seeds[0], arguments.seeds[1] + 1)
        sys.exit(not compare_generated(arguments.command, seeds, arguments.keep or Path(scratch)))


if __name__ == "__main__":
    main()
