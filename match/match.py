"""One game: the game's process, a connector for each bot, and their hosts."""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from contextlib import AsyncExitStack
from dataclasses import replace
from typing import Any

import portpicker

from ..connector.connector import Connector
from ..connector.game import Game
from ..connector.link import connect
from ..connector.options import Options
from ..connector.result import Result
from ..connector.server import Endpoint
from ..proto.environment_pb2 import Settings
from .crew import Crew
from .side import Side, open_side


async def run_match(
    crew: Crew,
    settings: Settings | None,
    rival: Settings | None,
    options: Options,
    on_frame: Callable[[Connector], None],
    endpoint: Endpoint | None = None,
) -> Result:
    """With an endpoint, the hosts of the first side are other people's to start."""
    async with AsyncExitStack() as stack:
        tell = crew.show if endpoint else _ignore
        own = await stack.enter_async_context(
            open_side(settings, options, endpoint or Endpoint(), tell)
        )
        if endpoint:
            crew.show(f"Listening on {own.address} with the token {own.token}")
            crew.show(
                f"Prolog agents: sc2eis agents BOT --connect {own.address} --token {own.token}"
            )
        sides, terms = [own], await own.settings()
        if rival is not None:
            terms.invulnerable = False
            theirs = Settings(
                race=rival.race, managers=rival.managers, subscriptions=rival.subscriptions
            )
            as_guest = replace(options, hosts=1, paused=False, replay=None, seed=terms.seed)
            sides.append(
                await stack.enter_async_context(open_side(theirs, as_guest, Endpoint(), _ignore))
            )
        for side, hosts in zip(sides, crew.hosts, strict=False):
            for host in hosts:
                host.tell(side.address, side.token)
        try:
            failures = [host.failure() for hosts in crew.hosts for host in hosts]
            return await _first_of(_play(crew, sides, terms, on_frame), *failures)
        except BaseException:
            crew.mute()
            raise


async def _play(
    crew: Crew, sides: Sequence[Side], terms: Settings, on_frame: Callable[[Connector], None]
) -> Result:
    urls = await crew.game_addresses(terms, len(sides))
    ports = [portpicker.pick_unused_port() for _ in range(4)] if len(set(urls)) > 1 else []
    async with AsyncExitStack() as stack:
        games = []
        for side, url in zip(sides, urls, strict=True):
            link = await stack.enter_async_context(connect(url, side.lobby.options.timeout))
            games.append(Game(link, side.lobby.options))
        for lobby in (side.lobby for side in sides if side.lobby.options.realtime):
            await lobby.until_hosts_are_near()  # or the game would run on without them
        await games[0].create(terms)
        plays = [
            asyncio.create_task(side.play(game, ports, _ignore if index else on_frame))
            for index, (side, game) in enumerate(zip(sides, games, strict=True))
        ]
        try:
            return (await asyncio.gather(*plays))[0]
        finally:
            await _cancel(plays)


async def _first_of(*coroutines: Coroutine[Any, Any, Result]) -> Result:
    tasks = [asyncio.create_task(coroutine) for coroutine in coroutines]
    try:
        return await next(asyncio.as_completed(tasks))
    finally:
        await _cancel(tasks)


async def _cancel(tasks: Sequence[asyncio.Task[Result]]) -> None:
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


def _ignore(news: object) -> None:
    pass
