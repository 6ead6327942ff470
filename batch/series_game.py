"""One game of a series: its terms as JSON, and the process that plays it just as `play` would."""

import asyncio
import sys
import time
from dataclasses import fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from google.protobuf.json_format import MessageToDict, ParseDict

from ..connector.game.options import GameOptions
from ..connector.options import Options
from ..match.plan import Plan
from ..match.player import Player
from ..match.playing import play_match
from ..match.processes.heartbeat import Heartbeat, announce
from ..proto.environment_pb2 import Settings

if TYPE_CHECKING:
    from ..connector.connector import Connector

PROGRESS_SECONDS = 1

Terms = dict[str, Any]


def terms_of(plan: Plan) -> Terms:
    """For a plan of bots, which has no companions yet."""
    options = {each.name: getattr(plan.options, each.name) for each in fields(GameOptions)}
    return {
        "players": [
            [MessageToDict(p.settings or Settings()), str(p.bot), p.has_policies]
            for p in plan.players
        ],
        "game": plan.game,
        "options": options | {"replay": None, "cheats": plan.options.cheats},
        "imposed": MessageToDict(plan.options.imposed or Settings()),
        "hosts": plan.hosts,
        "traced": plan.traced,
    }


def run(
    heartbeat: Heartbeat, terms: Terms, scenario: str | None, record: str | None, replay: str | None
) -> None:
    """Announces the game's `loop` now and then, and at last its `result`."""
    started = told_at = time.monotonic()

    def on_frame(connector: "Connector") -> None:
        nonlocal told_at
        if (now := time.monotonic()) - told_at > PROGRESS_SECONDS:
            told_at = now
            announce(loop=connector.world.loop)

    plan = _plan(terms)
    if replay:
        plan = replace(plan, options=replace(plan.options, replay=Path(replay)))
    if scenario:
        from ..match.scenario import staged

        plan = staged(plan, Path(scenario))
    if record:
        from ..match.recording import recorded

        plan = recorded(plan, Path(record), hindsight=True)
    result = asyncio.run(play_match(plan, _show, on_frame))
    for notice in result.notices:
        _show(notice)
    announce(result=result.as_json(time.monotonic() - started))


def _plan(terms: Terms) -> Plan:
    own, *rivals = (
        Player(ParseDict(each, Settings()), Path(bot), has_policies=has_policies)
        for each, bot, has_policies in terms["players"]
    )
    options = Options(**terms["options"], imposed=ParseDict(terms["imposed"], Settings()))
    rival = next(iter(rivals), None)
    return Plan(own, rival, terms["game"], options, terms["hosts"], terms["traced"])


def _show(line: str) -> None:
    print(line, file=sys.stderr, flush=True)
