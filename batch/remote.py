"""Has one job played by a process of its own. This is all that a cluster's worker runs."""

import asyncio
import sys
from collections import deque
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from ..arena.compiler.cache import machine_code
from ..errors import Fault, UserError
from ..match.processes.child import child
from ..match.processes.children import ARENA, HOST, RECORDER
from ..match.scenario import JUDGE
from ..match.unit_tests.process import TESTER
from .job import Job, Report, edition
from .preloading import JOB, start_servers

Played = tuple[Report, bytes]  # with its recording, if it has one
RECORDING = "game.sc2rec"
PATIENCE = 600  # seconds for which this process may be held up
_LONGEST_GAME = 3 * 3600  # seconds; the game's own timeouts come long before


def cores() -> int:
    process = psutil.Process()
    return len(process.cpu_affinity()) if psutil.LINUX else psutil.cpu_count() or 1


async def play(job: Job, scratch: Path | None) -> Played:
    """Raises UserError for a mistake in the scenario, and Fault for what is nobody's."""
    if job.edition != edition():
        raise Fault("A worker has another version of sc2eis. Install the same one everywhere.")
    if job.tests:
        start_servers([JOB, TESTER])
    else:
        machine_code()  # before any game's clock runs
        is_recorded = job.terms.recording != "none"
        start_servers([JOB, ARENA, HOST, *[JUDGE] * bool(job.scenario), *[RECORDER] * is_recorded])
    complaints: deque[str] = deque(maxlen=60)
    with TemporaryDirectory(prefix="sc2eis-", dir=scratch, ignore_cleanup_errors=True) as name:
        folder = Path(name).resolve()
        for part, bundle in job.bundles.items():
            bundle.write(folder / part)
        arguments = {
            "folder": str(folder),
            "entries": {part: bundle.entry for part, bundle in job.bundles.items()},
            "terms": asdict(job.terms),
        }
        try:
            async with child(
                "The game", JOB, complaints.append, PATIENCE, shares_servers=True, **arguments
            ) as run:
                report = Report.from_json((await run.announcement(_LONGEST_GAME))["report"])
                recording = folder / RECORDING
                return report, recording.read_bytes() if recording.exists() else b""
        except Fault as fault:
            kind = UserError if isinstance(fault, UserError) else Fault
            raise kind("\n".join(complaints).strip() or str(fault)) from None


def play_on_worker(job: Job) -> Played:
    # On Windows, Dask chooses a kind of loop that cannot start processes.
    factory = asyncio.ProactorEventLoop if sys.platform == "win32" else None
    with asyncio.Runner(loop_factory=factory) as runner:
        return runner.run(play(job, None))
