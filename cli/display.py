"""What a match shows: a live progress line, and then a summary."""

import time
from typing import TYPE_CHECKING, Self

from rich.console import Console
from rich.live import Live
from rich.text import Text

from ..ontology.model import LOOPS_PER_SECOND, game_clock

if TYPE_CHECKING:
    from ..connector.connector import Connector
    from ..connector.result import Result

REFRESH_SECONDS = 0.2
MINUTE = round(60 * LOOPS_PER_SECOND)


class Progress:
    """On a terminal it keeps one line up to date. Elsewhere it writes one for each game minute."""

    def __init__(self) -> None:
        self._console = Console(stderr=True, soft_wrap=True)
        self._live = Live(
            console=self._console, auto_refresh=False, transient=True, redirect_stdout=False
        )
        self._started = time.monotonic()
        self._shown_at, self._shown_minute = 0.0, 0
        self.first_loop: int | None = None  # after a checkpoint, what came before is not played

    def __enter__(self) -> Self:
        if self._console.is_terminal:
            self._live.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._live.stop()

    def show(self, line: str) -> None:
        self._console.print(Text(line))

    def status(self, line: str) -> None:
        """Only a terminal shows it, until the next."""
        if self._live.is_started:
            self._live.update(Text(line, no_wrap=True), refresh=True)

    def on_frame(self, connector: "Connector") -> None:
        now, minute = time.monotonic(), connector.world.loop // MINUTE
        if self.first_loop is None:
            self.first_loop = connector.world.loop
        if not self._live.is_started:
            if minute > self._shown_minute:
                self._shown_minute = minute
                self.show(self._line(connector, now))
        elif now - self._shown_at > REFRESH_SECONDS:
            self._shown_at = now
            self.status(self._line(connector, now))

    def _line(self, connector: "Connector", now: float) -> str:
        world = connector.world
        player = world.observation.player_common
        speed = _speed(world.loop - (self.first_loop or 0), now - self._started)
        return (
            f"{game_clock(world.loop):>5}  {len(connector.hosts.relations.entities_of)} agents  "
            f"supply {world.supply_used}/{player.food_cap}  minerals {player.minerals}  "
            f"gas {player.vespene}  enemies known {len(world.enemies)}  {speed}x"
        )


def _speed(loops: int, wall_seconds: float) -> str:
    """In times real time."""
    speed = loops / LOOPS_PER_SECOND / wall_seconds
    return f"{speed:.0f}" if speed >= 10 else f"{speed:.2g}"


def summary(result: "Result", wall_seconds: float, first_loop: int = 0) -> str:
    from .post_mortem import game_lines  # with NumPy, which would delay the match's processes

    tally = result.tally
    speed = _speed(result.game_loop - first_loop, wall_seconds)
    units = ", ".join(f"{number} {name}" for name, number in result.units.items())
    post_mortem = tally.post_mortem()
    # Other hosts than ours may not say where their actions came from.
    placed = sum(each["times"] for each in post_mortem["failures"] if each["action"])
    by_reason = tally.refusals.most_common(5) if placed < tally.refusals.total() else []
    lines = [
        f"{result.result.capitalize()} at {game_clock(result.game_loop)} on seed {result.seed} "
        f"({wall_seconds:.1f} s, {speed} times real time)",
        f"  Units    {units or 'none'}",
        f"  Agents   {result.agents_started} started, {result.agents_peak} at the peak, "
        f"{tally.agent_errors} errors",
        f"  Actions  {tally.actions_sent} sent, {tally.refusals.total()} failed",
        *(f"{number:>12} x {what}" for what, number in by_reason),
        f"  APM      {result.pace}",
        *game_lines(post_mortem, result.game_loop),
        *(f"  Cheat    {cheat}" for cheat in result.cheats),
        *([] if tally.repeatable else ["  An agent ran out of time, so this game may not repeat."]),
        *result.remarks,
    ]
    return "\n".join(lines)
