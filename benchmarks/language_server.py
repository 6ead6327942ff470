"""Times `sc2eis lsp` from an edit to its findings, and watches its memory: [BOT] [FILE] [EDITS]."""

import asyncio
import statistics
import sys
import time
from pathlib import Path

import psutil

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT / "tests" / "support"))
PAUSE = 0.1  # seconds between findings and the next edit


def usage(server: psutil.Process) -> tuple[float, float]:
    """The processor seconds of all its processes, ended ones too, and the MB of those that last."""
    processes = [server, *server.children()]
    seconds = sum(sum(each.cpu_times()[:4]) for each in processes)
    return seconds, sum(each.memory_info().rss for each in processes) / 2**20


async def measure(file: Path, edits: int) -> None:
    from editor import CURSOR, editor

    text, answers = file.read_text(encoding="utf-8"), []
    async with editor() as client:

        async def edit(number: int) -> float:
            start = time.perf_counter()
            client.type(file, f"{text}\nevent :- print(Typo{number}).\n")
            assert f"Typo{number}" in str(await client.next_findings(file))
            wait = time.perf_counter() - start
            await asyncio.sleep(PAUSE)
            return wait

        for number in range(10):
            await edit(number)
        before = usage(server := psutil.Process(client.pid))
        waits = [await edit(number) for number in range(edits)]
        after = usage(server)
        for _ in range(10):
            start = time.perf_counter()
            await client.ask("completion", file, f"{text}\nevent :- {CURSOR}")
            answers.append(time.perf_counter() - start)
    median, slow = statistics.median(waits), statistics.quantiles(waits, n=20)[-1]
    print(f"findings: median {median * 1000:.0f} ms, 95% within {slow * 1000:.0f} ms")
    print(f"processor time: {(after[0] - before[0]) / edits * 1000:.0f} ms an edit")
    print(f"longest list of completions: median {statistics.median(answers) * 1000:.0f} ms")
    print(f"memory: {before[1]:.1f} MB, and {after[1]:.1f} MB after {edits} edits")


if __name__ == "__main__":
    given = dict(enumerate(sys.argv[1:]))
    path = Path(given.get(0, ROOT / "examples/eunoia"), given.get(1, "worker.pl"))
    asyncio.run(measure(path.resolve(), int(given.get(2, 100))))
