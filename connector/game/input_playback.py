"""Plays a recorded game's inputs again, up to a moment, and checks that it goes the same way."""

import struct
import zlib
from collections.abc import Mapping
from dataclasses import dataclass

from s2clientprotocol import raw_pb2, sc2api_pb2

from ...errors import UserError
from ...ontology.model import game_clock
from ...proto import environment_pb2 as pb
from .game import Game

CHECKED_EVERY = 24  # loops


def checksum(observation: sc2api_pb2.Observation) -> int:
    """The game lists its units in no fixed order, so theirs are summed."""
    if observation.game_loop % CHECKED_EVERY:
        return 0
    units = (unit for unit in observation.raw_data.units if unit.alliance != raw_pb2.Neutral)
    packed = (struct.pack("<Qfff", u.tag, u.pos.x, u.pos.y, u.health) for u in units)
    return sum(map(zlib.crc32, packed)) % 2**32


@dataclass
class Script:
    """One player's part of a recording."""

    inputs: Mapping[int, pb.Inputs]  # by loop
    moment: int  # the loop of the first frame in which the agents decide
    afresh: bool = False  # only the game is restored, and the agents start at the moment
    parted: int | None = None  # the loop at which the game was first seen to differ

    def check(self, loop: int, now: pb.Inputs) -> None:
        then = self.inputs.get(loop, now)
        if self.parted is None and (now.digest, now.checksum) != (then.digest, then.checksum):
            self.parted = loop
            if loop < self.moment:
                raise _unfaithful(loop)

    async def fast_forward(self, game: Game) -> None:
        """Sends the game what it was sent then. A frame's own requests lead up to it."""
        for loop, then in self.inputs.items():
            if loop > self.moment:
                break
            for request in then.requests:
                await game.repeat(sc2api_pb2.Request.FromString(request))
            game.cheats.update(dict.fromkeys(then.cheats))
            game.withheld = [*then.withheld, 0, 0]
            seen = (await game.observe()).observation
            if seen.game_loop != loop or checksum(seen) != then.checksum:
                raise _unfaithful(loop)


def _unfaithful(loop: int) -> UserError:
    return UserError(
        f"The recording cannot be resumed faithfully: at {game_clock(loop)} the game went "
        "differently. Its map, its scenario, its bot's settings or sc2eis itself has changed."
    )
