"""Runs a .test2g until the agents under test have done their steps, in a game if it needs one."""

from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..agents.goal.parser.launch_policy import UNATTACHED
from ..agents.goal.parser.whole_bot import LONGEST_TEST, GoalBot, read_system
from ..connector.options import Options
from ..ontology.names import manager_kinds
from ..proto import environment_pb2 as pb
from .plan import Plan, Stage
from .player import Player
from .playing import play_match
from .processes.heartbeat import Heartbeat, announce
from .unit_tests import possibilities

if TYPE_CHECKING:
    from ..agents.host import PrologHost
    from ..agents.runtime.prolog import Record

# Without a game:
CYCLES_PER_SECOND = 1000
DEFAULT_TIMEOUT = 60  # seconds
_REASONS = {
    ("failed", "entry"): "it did not hold when the module was first entered",
    ("failed", "exit"): "it did not hold when the module was last left",
    ("failed", "false"): "it did not hold",
    ("failed", "true"): "it held",
    ("failed", "never"): "it never held",
    ("interrupted", "unentered"): "the module was never entered",
    ("interrupted", "error"): "the agent was ended by an error",
    ("interrupted", "uninitialised"): "the agent did not get through its init module",
    ("interrupted", "deleted"): "the agent's unit is gone",
    ("skipped", "unleft"): "the run ended inside the module",
}


@dataclass(frozen=True)
class Verdict:
    agent: str
    verdict: str  # passed, failed, interrupted or skipped
    check: str  # its file, line and text
    reason: str = ""


async def run_goal_test(path: Path, show: Callable[[str], None]) -> list[Verdict]:
    """Without a game, this process becomes the host, and so can run no other bot."""
    bot = read_system(path)
    return await _in_game(bot, path, show) if bot.needs_game else _without_game(bot, show)


class _Verdicts:
    """Collects those of a host's agents, and calls `on_last` when no more are to come."""

    def __init__(self, bot: GoalBot, host: "PrologHost", on_last: Callable[[], None]) -> None:
        self._host, self._on_last = host, on_last
        self._programs: Any = host.programs
        self._unconcluded = {*bot.tested}
        self._concluded: set[int] = set()  # agents, by number
        self._verdicts: list[Verdict] = []
        self._entered: set[str] = set()
        self._unentered: list[tuple[str, Verdict]] = []  # each with its module
        host.on_verdict = self._note

    def all(self) -> list[Verdict]:
        """A module's checks are for the agents that enter it, of which there must be one."""
        unentered = (verdict for module, verdict in self._unentered if module not in self._entered)
        absent = (
            Verdict(name, "interrupted", "its steps", "no such agent got through them")
            for name in sorted(self._unconcluded)
        )
        return [*self._verdicts, *unentered, *absent]

    def _note(self, record: "Record") -> None:
        agents = self._host.population.agents
        name = self._host.population.name_of(int(record[1]))
        match record:
            case ["verdict", _, site, module, "unentered", reason]:
                why = _REASONS["interrupted", reason]
                self._unentered += [(module, Verdict(name, "interrupted", self._check(site), why))]
            case ["verdict", _, site, module, verdict, reason]:
                otherwise = f"what should follow never held for {reason}" * (verdict == "failed")
                why = _REASONS.get((verdict, reason), otherwise)
                self._verdicts.append(Verdict(name, verdict, self._check(site), why))
                self._entered.add(module)
            case ["concluded", _, number, program, why]:
                if reason := _REASONS.get(("interrupted", why)):
                    self._verdicts.append(Verdict(name, "interrupted", "its steps", reason))
                elif why == "stopped":
                    last = Verdict(name, "skipped", "its last steps", "the time ran out")
                    self._verdicts.append(last)
                self._concluded.add(int(number))
                self._unconcluded.discard(self._programs.names[program])
                tested = self._programs.under_test.values()
                living = {each.number for each in agents.values() if each.module in tested}
                if living <= self._concluded and not self._unconcluded and why != "stopped":
                    self._on_last()

    def _check(self, site: str) -> str:
        source, line = self._programs.place(int(site))
        return f"{source.path.name}:{line}: {source.line(line).strip()}"


async def _in_game(bot: GoalBot, path: Path, show: Callable[[str], None]) -> list[Verdict]:
    verdicts = []

    @asynccontextmanager
    async def hosting(stage: Stage) -> AsyncIterator[None]:
        host = await stage.children.enlist("The host", f"{__name__}:_host", path=str(path))
        host.tell(stage.sides[0].address, stage.sides[0].token)
        yield
        if stage.result:
            found = await host.announcement(Options.timeout)
            verdicts.extend(Verdict(**each) for each in found["verdicts"])

    bot.settings.game_speed = 0
    options = Options(minutes=(bot.timeout or LONGEST_TEST) / 60)
    await play_match(
        Plan(Player(bot.settings, guests=1), options=options, companions=[hosting]), show
    )
    return verdicts


def _host(heartbeat: Heartbeat, path: str) -> None:
    from ..client import ClientError, Environment
    from .hosting import Hosting

    hosting = Hosting(Path(path))
    assert isinstance(hosting.bot, GoalBot)
    address, token = heartbeat.orders.get()

    def end_game() -> None:
        with Environment(address, token) as environment, suppress(ClientError):
            environment.kill()

    verdicts = _Verdicts(hosting.bot, hosting.host, end_game)
    hosting.run(address, token, name="test")
    announce(verdicts=[*map(asdict, verdicts.all())])


def _without_game(bot: GoalBot, show: Callable[[str], None]) -> list[Verdict]:
    from ..agents.host import PrologHost
    from ..agents.runtime.limits import enforce_memory_limit

    host = PrologHost(bot, show)
    for warning in host.warnings:
        show(f"{warning}\n")
    cycles: Any = _Cycles(bot)
    verdicts = _Verdicts(bot, host, cycles.stop)
    host.set_rate(CYCLES_PER_SECOND)
    enforce_memory_limit()
    host.run(cycles)
    return verdicts.all()


class _Cycles:
    """To the host, this is the stream of a match. It only passes the agents' messages on."""

    def __init__(self, bot: GoalBot) -> None:
        self.welcome = possibilities.welcome()
        self._last = round((bot.timeout or DEFAULT_TIMEOUT) * CYCLES_PER_SECOND)
        kinds = manager_kinds(UNATTACHED)
        self._frame = pb.Frame(entities=[pb.Entity(id=1, type=UNATTACHED, kinds=kinds)])

    def __iter__(self) -> Iterator[pb.Frame]:
        while self._frame.loop < self._last:
            yield self._frame
        self._frame.outcome = pb.UNDECIDED
        yield self._frame

    def reply(self, reply: pb.Reply) -> None:
        self._frame = pb.Frame(loop=self._frame.loop + 1, messages=reply.messages)

    def stop(self) -> None:
        self._last = 0
