"""The connector looks again only at the units whose readiness may have changed."""

import asyncio

import pytest
from driving import ROOT

from sc2eis.actions.stock_and_readiness import readiness
from sc2eis.agents.read_bot import load_bot
from sc2eis.connector.options import Options
from sc2eis.connector.service.host import Host
from sc2eis.match.plan import Plan
from sc2eis.match.player import Player
from sc2eis.match.playing import play_match
from sc2eis.proto.environment_pb2 import Readiness


@pytest.mark.parametrize("race", ["terran", "protoss", "zerg"])
def test_a_host_is_told_of_every_change(race, monkeypatch):
    told, stale, send_frame = {}, [], Host.send_frame

    def send_and_compare(host, world, *others):
        frame = host.next_frame
        send_frame(host, world, *others)
        told.update({each.entity: each for each in frame.readiness})
        now = (Readiness(**readiness(world, unit)._asdict()) for unit in host.units.values())
        stale.extend(each for each in now if each != told[each.entity])

    monkeypatch.setattr(Host, "send_frame", send_and_compare)
    options = Options(against="idle", minutes=1, cheats=["fast-build", "resources"])
    plan = Plan(Player.of(load_bot(ROOT / "examples" / race)), None, "arena", options)
    asyncio.run(play_match(plan, lambda line: None))
    assert (stale, len(told) > 20) == ([], True)
