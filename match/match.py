"""One game: the game's process, a connector for each bot, and their hosts."""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from contextlib import AsyncExitStack
from dataclasses import replace
from typing import Any

import portpicker
from google.protobuf.field_mask_pb2 import FieldMask

from ..client.environment import TOKEN_VARIABLE
from ..connector.connector import Connector
from ..connector.game.game import Game
from ..connector.game.link import connect
from ..connector.game.options import ladder_ports
from ..connector.result import Result
from ..connector.service.server import Endpoint
from ..proto.environment_pb2 import Settings
from .plan import Plan, Stage
from .processes.children import Children
from .processes.saver import Saver
from .side import Side, open_side

_OWN_AFFAIRS = ("race", "managers", "subscriptions", "fair_play", "action_rate", "reaction_ms")


async def run_match(
    plan: Plan, children: Children, on_frame: Callable[[Connector], None]
) -> Result:
    async with AsyncExitStack() as stack:
        tell = children.show if plan.endpoint else _ignore
        options = replace(
            plan.options, hosts=len(children.hosts[0]) + plan.own.guests, script=plan.own.script
        )
        own = await stack.enter_async_context(
            open_side(plan.own.settings, options, plan.endpoint or Endpoint(), tell)
        )
        if plan.endpoint:
            children.show(f"Listening on {own.address} with the token {own.token}")
            children.show(
                f"For Prolog agents, set {TOKEN_VARIABLE} to that token and run: "
                f"sc2eis agents BOT --connect {own.address}"
            )
        sides, terms = [own], await own.settings()
        if plan.rival:
            terms.invulnerable = False
            hosts = len(children.hosts[1]) + plan.rival.guests
            as_guest = replace(
                options,
                hosts=hosts,
                paused=False,
                replay=None,
                seed=terms.seed,
                prelude=None,
                cheats=(),
                may_cheat=False,
                is_rival=True,
                script=plan.rival.script,
            )
            theirs = open_side(_as_guest(plan.rival.settings), as_guest, Endpoint(), _ignore)
            sides.append(await stack.enter_async_context(theirs))
        stage = Stage(plan, children, sides)
        for index, (side, hosts) in enumerate(zip(sides, children.hosts, strict=True)):
            for share, host in enumerate(hosts):
                host.tell(side.address, side.token, plan.checkpoints)
                if plan.checkpoints:
                    stage.savers[f"host {index} {share}"] = Saver(host, index)
        try:
            for companion in plan.companions:
                await stack.enter_async_context(companion(stage))
            failures = [child.failure() for child in children.essential]
            stage.result = await _first_of(_play(children, sides, terms, on_frame), *failures)
        except BaseException:
            children.mute()
            raise
        finally:
            for side in sides:
                side.lobby.close()  # which ends the companions' streams
        return stage.result


def _as_guest(settings: Settings | None) -> Settings:
    """A rival has no say in the match's terms."""
    kept = Settings()
    FieldMask(paths=_OWN_AFFAIRS).MergeMessage(settings or Settings(), kept)
    return kept


async def _play(
    children: Children,
    sides: Sequence[Side],
    terms: Settings,
    on_frame: Callable[[Connector], None],
) -> Result:
    urls, map_path = await children.games(terms.map, len(sides))
    if start := sides[0].lobby.options.start_port:
        ports = ladder_ports(start)
    else:
        ports = [portpicker.pick_unused_port() for _ in range(4 if sides[1:] else 0)]
    async with AsyncExitStack() as stack:
        games = []
        for side, url in zip(sides, urls, strict=True):
            link = await stack.enter_async_context(connect(url, side.lobby.options.timeout))
            if side is not sides[0]:
                link.is_excused = sides[0].lobby.state.was_paused
            games.append(Game(link, side.lobby.options))
        for lobby in (side.lobby for side in sides if side.lobby.options.realtime):
            await lobby.until_hosts_are_near()  # or the game would run on without them
        await games[0].create(terms, map_path)
        plays = [
            asyncio.create_task(side.play(game, ports, _ignore if index else on_frame))
            for index, (side, game) in enumerate(zip(sides, games, strict=True))
        ]
        try:
            results = await asyncio.gather(*plays)
            late = tuple(side for side, each in enumerate(results) if not each.tally.repeatable)
            return replace(results[0], unrepeatable_sides=late)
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
