"""Runs a .test2g: a game that ends once the agents under test have done their steps."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from ..agents.goal.parser.whole_bot import GoalBot, read_system
from ..connector.options import Options
from .plan import Plan, Stage
from .player import Player
from .playing import play_match
from .processes.heartbeat import Heartbeat, announce

if TYPE_CHECKING:
    from ..agents.runtime.prolog import Record

_REASONS = {
    ("failed", "entry"): "it did not hold when the module was entered",
    ("failed", "exit"): "it did not hold when the module was left",
    ("failed", "false"): "it did not hold",
    ("failed", "true"): "it held",
    ("failed", "never"): "it never held",
    ("interrupted", "unentered"): "the module was never entered",
    ("interrupted", "error"): "the agent was ended by an error",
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
    bot, verdicts = read_system(path), []

    @asynccontextmanager
    async def hosting(stage: Stage) -> AsyncIterator[None]:
        host = await stage.children.enlist("The host", f"{__name__}:_host", path=str(path))
        host.tell(stage.sides[0].address, stage.sides[0].token)
        yield
        if stage.result:
            found = await host.announcement(Options.timeout)
            verdicts.extend(Verdict(**each) for each in found["verdicts"])

    bot.settings.game_speed = 0
    options = Options(minutes=bot.timeout / 60)
    await play_match(
        Plan(Player(bot.settings, guests=1), options=options, companions=[hosting]), show
    )
    return verdicts


def _host(heartbeat: Heartbeat, path: str) -> None:
    from ..client import ClientError, Environment
    from .hosting import Hosting

    hosting = Hosting(Path(path))
    assert isinstance(hosting.bot, GoalBot)
    host, waiting, verdicts = hosting.host, {*hosting.bot.tested}, []
    address, token = heartbeat.orders.get()

    def note(record: "Record") -> None:
        agent = host.population.name_of(int(record[1]))
        match record:
            case ["verdict", _, site, verdict, reason]:
                source, line = host.programs.place(int(site))
                check = f"{source.path.name}:{line}: {source.line(line).strip()}"
                otherwise = f"what should follow never held for {reason}" * (verdict == "failed")
                why = _REASONS.get((verdict, reason), otherwise)
                verdicts.append(Verdict(agent, verdict, check, why))
            case ["concluded", _, why]:
                if reason := _REASONS.get(("interrupted", why)):
                    verdicts.append(Verdict(agent, "interrupted", "its steps", reason))
                elif why == "stopped":
                    verdicts.append(Verdict(agent, "skipped", "its last steps", "the time ran out"))
                waiting.remove(agent)
                if not waiting and why != "stopped":
                    with Environment(address, token) as environment, suppress(ClientError):
                        environment.kill()

    host.on_verdict = note
    hosting.run(address, token, name="test")
    verdicts += [
        Verdict(a, "interrupted", "its steps", "it never started") for a in sorted(waiting)
    ]
    announce(verdicts=[*map(asdict, verdicts)])
