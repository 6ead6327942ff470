"""The calls from Python into Prolog."""

import psutil
from lone_host import elsewhere

from sc2eis.agents.runtime.prolog import Runtime


def growth_in_megabytes():
    runtime, sizes = Runtime(), []
    for _ in range(2):
        for _ in range(500):
            assert runtime.call("host", "emit", f"[{'x' * 50_000}]") == [["x" * 50_000]]
        sizes.append(psutil.Process().memory_info().rss >> 20)
    return sizes[1] - sizes[0]


def test_no_answer_is_kept():
    assert elsewhere(growth_in_megabytes) < 5
