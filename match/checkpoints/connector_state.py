"""A connector's part in a checkpoint."""

import hashlib
from collections.abc import Mapping

from s2clientprotocol.sc2api_pb2 import Request

from ...actions.fair_play import limits_of
from ...connector.connector import Connector
from ...connector.result import Tally
from ...proto.environment_pb2 import Inputs
from .pickling import State


def opening(connector: Connector) -> str:
    """Before the first frame, a hash of what map, scenario and settings have made of the game."""
    world, game = connector.world, connector.game
    digest = hashlib.sha256(f"{limits_of(connector.settings)} {[*game.cheats]}".encode())
    for message in (world.game_info.start_raw, world.observation):
        digest.update(message.SerializeToString(deterministic=True))
    return digest.hexdigest()


def save(connector: Connector) -> bytes:
    return State(connector.parts()).save()


def load(connector: Connector, saved: bytes, is_edited: bool) -> None:
    """The hosts of an edited bot are told of their entities afresh, and by its subscriptions."""
    parts, hosts = connector.parts(), connector.hosts.all
    state = State(parts)
    then = state.read(saved)
    old_hosts = [then.pop(name) for name, part in parts.items() if is_edited and part in hosts]
    state.restore(then, then)
    if is_edited:
        for index, host in enumerate(hosts):
            host.take_over([old_hosts[index], *old_hosts[:index], *old_hosts[index + 1 :]])
        connector.start_agents_afresh()


def redo_digest(tally: Tally, inputs: Mapping[int, Inputs], moment: int) -> None:
    """A hash cannot be saved half way. Each frame's inputs have the actions of the one before."""
    before = None
    tally.reset_digest()
    for loop, then in inputs.items():
        for request in map(Request.FromString, then.requests if loop <= moment else ()):
            if before is not None and request.HasField("action"):
                tally.add_to_digest(before, request.action)
        before = loop
