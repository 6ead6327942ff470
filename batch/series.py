"""Plays one plan on many seeds at once.

Its games are the user's own. So, unlike jobs, they have no budget and are not stored.
"""

import asyncio
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ..agents.bots.files import LARGEST_FILE
from ..arena.compiler.cache import machine_code
from ..connector.game.options import MOST_MINUTES
from ..errors import Fault, UserError
from ..match.plan import Plan
from ..match.processes.child import child
from ..match.processes.children import ARENA, HOST, RECORDER
from ..match.recording import check_target
from ..match.scenario import JUDGE
from .preloading import SERIES_GAME, start_servers
from .remote import PATIENCE, cores
from .series_game import terms_of
from .submissions.file_listing import is_clutter

Game = dict[str, Any]  # as `play --json` prints it

_LONGEST_SILENCE = 60 * MOST_MINUTES  # seconds; the game's own timeouts come long before


def file_for(path: Path, seed: int) -> Path:
    return path.parent / f"{path.stem}-seed{seed}{path.suffix}"


@dataclass
class Series:
    """After an interruption it holds the games that were finished."""

    plan: Plan
    seeds: Sequence[int]
    scenario: Path | None = None
    record: Path | None = None  # from which each game's file is named
    jobs: int | None = None  # at once; None for one for each core
    games: dict[int, Game] = field(default_factory=dict)  # by seed
    faults: dict[int, str] = field(default_factory=dict)
    running: dict[int, int] = field(default_factory=dict)  # the loop that each has reached

    @property
    def played(self) -> list[Game]:
        return [self.games[seed] for seed in self.seeds if seed in self.games]

    def play(
        self,
        show: Callable[[str], None],
        on_progress: Callable[[int], None] = lambda seed: None,
    ) -> None:
        """`show` gets what the games write to stderr. A mistake of the user's stops them all."""
        self._check_files()
        roles = [SERIES_GAME, HOST, *[JUDGE] * bool(self.scenario), *[RECORDER] * bool(self.record)]
        if self.plan.game == "arena":
            machine_code(show)
            roles.append(ARENA)
        start_servers(roles)
        bot = self.plan.own.bot
        assert bot
        with _copy_of(bot.parent) as copy:
            plan = replace(self.plan, own=replace(self.plan.own, bot=copy / bot.name))
            asyncio.run(self._play_all(plan, _Relay(show, copy, bot.parent), on_progress))

    def _check_files(self) -> None:
        """Before any game, since the last one's may be hours away."""
        replay = self.plan.options.replay
        for seed in self.seeds:
            if self.record:
                check_target(file_for(self.record, seed))
            if replay and file_for(replay, seed).exists():
                raise UserError(f"{file_for(replay, seed)} exists already.")

    async def _play_all(
        self, plan: Plan, relay: "_Relay", on_progress: Callable[[int], None]
    ) -> None:
        waiting = iter(self.seeds)
        jobs = self.jobs or (cores() if plan.game == "arena" else 1)  # the real game is heavy

        async def work() -> None:
            for seed in waiting:
                try:
                    await self._play_one(plan, seed, relay.of(seed), on_progress)
                except UserError:
                    raise
                except Fault as fault:
                    self.faults[seed] = str(fault)
                finally:
                    self.running.pop(seed, None)
                on_progress(seed)

        try:
            async with asyncio.TaskGroup() as workers:
                for _ in range(min(jobs, len(self.seeds))):
                    workers.create_task(work())
        except* UserError as mistakes:
            raise mistakes.exceptions[0] from None

    async def _play_one(
        self, plan: Plan, seed: int, show: Callable[[str], None], on_progress: Callable[[int], None]
    ) -> None:
        replay = plan.options.replay
        arguments = {
            "terms": terms_of(replace(plan, options=replace(plan.options, seed=seed))),
            "scenario": self.scenario and str(self.scenario),
            "record": self.record and str(file_for(self.record, seed)),
            "replay": replay and str(file_for(replay, seed)),
        }
        async with child(
            "The game", SERIES_GAME, show, PATIENCE, shares_servers=True, **arguments
        ) as game:
            news = {"loop": 0}
            while "result" not in news:
                self.running[seed] = news["loop"]
                on_progress(seed)
                news = await game.announcement(_LONGEST_SILENCE)
            self.games[seed] = news["result"]  # pyright: ignore[reportArgumentType]


@contextmanager
def _copy_of(folder: Path) -> Iterator[Path]:
    """So that an edit during the series does not reach its later games."""

    def no_part(above: str, names: list[str]) -> list[str]:
        paths = (Path(above, name) for name in names)
        return [path.name for path in paths if not _may_be_read(path, Path(scratch))]

    with TemporaryDirectory(prefix="sc2eis-", ignore_cleanup_errors=True) as scratch:
        copy = Path(scratch, folder.resolve().name or "bot")
        try:
            shutil.copytree(folder, copy, ignore=no_part)
        except OSError as error:
            raise Fault(f"Cannot copy {folder} for the series: {error}") from None
        yield copy


def _may_be_read(path: Path, scratch: Path) -> bool:
    if path.is_dir():
        leads_back = path.parent.resolve().is_relative_to(path.resolve())
        return not (is_clutter(path.name) or leads_back or path.samefile(scratch))
    return path.is_file() and path.stat().st_size <= LARGEST_FILE


class _Relay:
    """What an agent says gets its game's seed. The rest, such as a warning, is shown only once."""

    def __init__(self, show: Callable[[str], None], copy: Path, original: Path) -> None:
        self._show, self._copy, self._original = show, copy, original
        self._shown: set[str] = set()

    def of(self, seed: int) -> Callable[[str], None]:
        is_new = True

        def relay(line: str) -> None:
            nonlocal is_new
            line = line.replace(str(self._copy), str(self._original))
            if line.startswith("["):
                line, is_new = f"[seed {seed}, {line[1:]}", True
            elif line[:1].strip():  # and not the rest of a message
                is_new = line not in self._shown
                self._shown.add(line)
            if is_new:
                self._show(line)

        return relay
