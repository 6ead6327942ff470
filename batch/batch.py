"""Plays the jobs that an output folder does not hold yet, and tries again where that fails."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from ..errors import Fault, UserError
from ..match.scenario.verdicts import Verdict
from . import remote
from .job import Bundle, Job, Report, Terms, stand_in
from .output_folder import Folder, Purpose, open_folder
from .remote import Played

ATTEMPTS = 3
CONNECT_SECONDS = 10


@dataclass(frozen=True)
class Venue:
    """Where games are played, and who is told how that goes."""

    jobs: int | None = None  # at once on this computer; None for one for each core
    cluster: str | None = None  # a Dask scheduler's address
    on_progress: Callable[[int, int], None] = lambda done, total: None
    tell: Callable[[str], None] = lambda text: None


class Batch:
    def __init__(
        self, folder: Folder, venue: Venue, submit: Callable[[Job], Awaitable[Played]]
    ) -> None:
        self.folder, self.store, self._venue, self._submit = folder, folder.store, venue, submit
        self.tell, self.played = venue.tell, 0  # games in this run

    def play(self, jobs: Iterable[Job]) -> dict[str, Report | Fault]:
        """By key. A Fault is never stored, so the next run tries that job again."""
        by_key = {job.key: job for job in jobs}
        reports = {key: report for key in by_key if (report := self.store.report(key))}
        missing = [job for key, job in by_key.items() if key not in reports]
        return reports | asyncio.run(self._play_all(missing))

    def rehearse(self, scenario: Bundle, race: str | None) -> tuple[Verdict, ...]:
        """Plays one second, and raises what would otherwise spoil every game."""
        job = Job(Terms(1, minutes=1 / 60), stand_in(race or "terran"), scenario=scenario)
        if (report := self.try_job(job)).output:  # warnings
            self.tell(report.output.strip())
        return report.verdicts

    def try_job(self, job: Job) -> Report:
        """It is not counted as a game, and its Fault is raised."""
        outcome = self.store.report(job.key) or asyncio.run(self._attempt(job))
        if isinstance(outcome, Fault):
            raise outcome
        return outcome

    def save_replay(self, key: str, page: Path, heading: dict[str, str] | None = None) -> bool:
        """Writes a page that plays a game's recording, if it has one. See write_html."""
        from ..viewer.export import write_html

        (path := self.folder.scratch / remote.RECORDING).write_bytes(self.store.recording(key))
        try:
            write_html(path, draft := self.folder.scratch / "replay.html", heading)
        except UserError:
            if _is_playable(path):  # so it is the disk that has failed
                raise
            return False
        self.folder.write(page, draft.read_bytes())
        return True

    async def _play_all(self, jobs: list[Job]) -> dict[str, Report | Fault]:
        outcomes: dict[str, Report | Fault] = {}
        venue = self._venue
        # A cluster's scheduler keeps a queue of its own.
        slots = asyncio.Semaphore(len(jobs) if venue.cluster else venue.jobs or remote.cores())

        async def finish(job: Job) -> None:
            async with slots:
                outcomes[job.key] = await self._attempt(job)
            self.played += isinstance(outcomes[job.key], Report) and not job.tests
            venue.on_progress(len(outcomes), len(jobs))

        if jobs:
            venue.on_progress(0, len(jobs))
        await asyncio.gather(*map(finish, jobs))
        return outcomes

    async def _attempt(self, job: Job) -> Report | Fault:
        fault, suspected = Fault(), None
        for attempt in range(ATTEMPTS):
            if attempt:
                last_line = str(fault).rpartition("\n")[2]
                self.tell(f"A game failed, and is played again: {last_line}")
                await asyncio.sleep(attempt)
            try:
                report, recording = await self._submit(job)
            except UserError as mistake:
                return mistake
            except Exception as error:
                fault = error if isinstance(error, Fault) else Fault(repr(error))
                continue
            forfeit = report.forfeit
            if forfeit and not forfeit.is_certain and suspected != (forfeit, report.loop):
                fault = Fault(f"A host ended with {forfeit.detail}.")
                suspected = forfeit, report.loop
                continue
            self.store.add(job.key, report, recording)
            return report
        return fault


@contextmanager
def open_batch(path: Path, purpose: Purpose, venue: Venue) -> Iterator[Batch]:
    with open_folder(path, purpose) as folder:
        if venue.cluster:
            with _cluster(venue) as submit:
                yield Batch(folder, venue, submit)
        else:
            yield Batch(folder, venue, lambda job: remote.play(job, folder.scratch))


def _is_playable(recording: Path) -> bool:
    """Not if it is empty, or a bot has flooded it."""
    from ..viewer.recording.file import Recording

    try:
        return bool(Recording(recording).for_page())
    except UserError:
        return False


@contextmanager
def _cluster(venue: Venue) -> Iterator[Callable[[Job], Awaitable[Played]]]:
    try:
        from distributed import Client
    except ImportError:
        raise UserError('--cluster needs Dask. In a clone: pip install ".[cluster]"') from None
    if not re.fullmatch(r"((tcp|tls)://)?[^\s/]+:\d{1,5}", venue.cluster or ""):
        raise UserError(f"{venue.cluster} is no address. Write --cluster tcp://HOST:PORT.")
    try:
        client = Client(venue.cluster, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise UserError(f"No Dask scheduler answers at {venue.cluster}: {error}") from None

    async def submit(job: Job) -> Played:
        future, ended = client.submit(remote.play_on_worker, job, pure=False), Future[object]()
        ended.set_running_or_notify_cancel()  # so that Dask can still finish it after Ctrl-C
        future.add_done_callback(ended.set_result)
        await asyncio.wrap_future(ended)
        if future.cancelled():
            raise Fault("The cluster's scheduler was lost.")
        return await asyncio.to_thread(future.result)

    with client:
        if not client.nthreads():
            venue.tell("The cluster has no workers yet. Waiting for one.")
        yield submit
