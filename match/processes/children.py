"""The child processes of one match. This module loads quickly, so that they can start early."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack
from typing import TYPE_CHECKING, Any

from ...arena.compiler.cache import machine_code
from ...errors import UserError
from .. import policy
from .child import Child, child

if TYPE_CHECKING:
    from ..player import Player

LAUNCH_SECONDS = 200  # burnysc2 gives the real game 180
ARENA, SC2, HOST, RECORDER = (
    f"{__package__}.roles:{name}" for name in ("arena", "sc2", "host", "recorder")
)


class Children(AsyncExitStack):
    """Leaving the context stops them all. `game` is arena, sc2 or ws:// addresses."""

    def __init__(self, game: str, timeout: float, show: Callable[[str], None]) -> None:
        super().__init__()
        self._game, self._timeout, self.show = game, timeout, show
        self.hosts: list[list[Child]] = []  # for each side
        self.essential: list[Child] = []  # those whose failure ends the match
        self.arena: Child | None = None
        self._muted, self._arena_url = False, ""

    async def __aexit__(self, *error: Any) -> bool | None:
        if error[0]:
            self.mute()
        return await super().__aexit__(*error)

    async def start(self, players: Sequence["Player"], hosts: int, traced: Sequence[str]) -> None:
        """The first bot gets the hosts and traces that were asked for; a rival gets one host."""
        if self._game == "arena" or any(player.has_policies for player in players):
            machine_code(self.show)  # first, since it may take longer than a child is given
        if self._game == "arena":
            self.arena = await self._spawn("The arena", ARENA)
        for side, player in enumerate(players):
            self.hosts.append([])
            for share in range(0 if player.bot is None else 1 if side else hosts):
                name = f"prolog{share + 1}"
                title = "The opponent's host" if side else f"The host {name!r}"
                arguments = {
                    "bot": str(player.bot),
                    "budget": player.budget,
                    "name": name,
                    "share": share,
                    "traced": [] if side else traced,
                }
                host = await self._spawn(title, HOST, "opponent " * side, **arguments)
                self.hosts[side].append(host)
                self.essential.append(host)
            if player.has_policies:
                terms = {"bot": str(player.bot), "is_marked": bool(player.budget)}
                title = "The opponent's policy" if side else "The policy's host"
                self.hosts[side].append(await self.enlist(title, policy.HOST, **terms))

    async def enlist(self, title: str, role: str, **arguments: object) -> Child:
        """Starts one more child, without which the match cannot go on. See `child` for `role`."""
        self.essential.append(await self._spawn(title, role, "", **arguments))
        return self.essential[-1]

    async def games(self, map_name: str, players: int) -> tuple[list[str], str]:
        """An address for each player, and the map's path if the real game is launched."""
        if self.arena:
            return [await self._until_arena_listens()] * players, ""
        if self._game != "sc2":
            if len(urls := self._game.split(",")) != players:
                raise UserError(
                    "Each player needs a game process of its own, so --game takes one address "
                    "against the computer, and two against a bot: ws://FIRST,ws://SECOND."
                )
            return urls, ""
        games = [await self._spawn("StarCraft II", SC2, map_name=map_name) for _ in range(players)]
        launched = await asyncio.gather(*(game.announcement(LAUNCH_SECONDS) for game in games))
        return [game["url"] for game in launched], launched[0]["map"]

    async def ask_arena(self, *order: object) -> Any:
        """One of those in arena/server/control.py."""
        await self._until_arena_listens()
        assert self.arena
        return await self.arena.ask(self._timeout, *order)

    async def _until_arena_listens(self) -> str:
        assert self.arena
        if not self._arena_url:
            self._arena_url = (await self.arena.announcement(self._timeout))["url"]
        return self._arena_url

    def mute(self) -> None:
        """After a failure, whatever the children say is an effect of it and not its cause."""
        self._muted = True

    async def _spawn(self, title: str, role: str, prefix: str = "", **arguments: Any) -> Child:
        def relay(line: str) -> None:
            if not self._muted:
                self.show(f"[{prefix}{line[1:]}" if line.startswith("[") else line)

        return await self.enter_async_context(child(title, role, relay, self._timeout, **arguments))
