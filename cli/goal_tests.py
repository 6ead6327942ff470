"""`sc2eis test` for a .test2g."""

import asyncio
import sys
from collections import Counter
from pathlib import Path

from ..errors import Fault


def run_goal_tests(path: Path) -> None:
    """Ends with status 1 unless the test passes."""
    from ..match.goal_tests import run_goal_test

    verdicts = asyncio.run(run_goal_test(path, lambda line: print(line, file=sys.stderr)))
    for each in verdicts:
        reason = f"\n{'':13}{each.reason}" if each.reason else ""
        print(f"{each.verdict:<13}{each.agent}  {each.check}{reason}")
    counts = Counter(each.verdict for each in verdicts)
    overall = next((word for word in ("failed", "interrupted") if counts[word]), "passed")
    figures = ", ".join(f"{number} {word}" for word, number in counts.items()) or "no checks"
    print(f"{path.name} {overall}: {figures}")
    if overall != "passed":
        raise Fault
