"""The least that a connector could do for `chase/`, in front of the real host: `floor.py ADDRESS`.

It keeps no ids, orders or changes, and checks no action, so it would be of no use in a game.
"""

import asyncio
import gc
import sys
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any

import grpc
import numpy as np
from s2clientprotocol import raw_pb2
from s2clientprotocol import sc2api_pb2 as api
from scipy.spatial import KDTree

from sc2eis.connector.game.link import GameLink, connect
from sc2eis.proto import environment_pb2 as pb
from sc2eis.proto.environment_pb2_grpc import EnvironmentServicer, add_EnvironmentServicer_to_server

MARINE, MOVE = 48, 16
KINDS, SUBSCRIPTIONS = ["marine", "army", "*"], ["enemy", "nearestEnemy"]


class Bare(EnvironmentServicer):
    def __init__(self, link: GameLink) -> None:
        self._link, self.done = link, asyncio.Event()

    async def Init(self, request: pb.Settings, context: Any) -> pb.Overview:
        return pb.Overview(settings=request)

    async def Host(self, request_iterator: AsyncIterator[Any], context: Any) -> None:
        await context.read()
        await context.write(pb.ConnectorMessage(welcome={}))
        seen = await self._link.ask(observation={})
        while not seen.player_result:
            frame, tags = _frame(seen.observation)
            await context.write(pb.ConnectorMessage(frame=frame))
            numbers = (await context.read()).reply.acts[0].packed[:]
            request = api.RequestAction()
            for entity, x, y in zip(numbers[::4], numbers[2::4], numbers[3::4], strict=True):
                command = request.actions.add().action_raw.unit_command
                command.ability_id = MOVE
                command.unit_tags.append(tags[entity - 1])
                place = command.target_world_space_pos
                place.x, place.y = x, y
            await self._link.ask(action=request)
            await self._link.ask(step={})
            seen = await self._link.ask(observation={})
        await context.write(
            pb.ConnectorMessage(frame={"outcome": pb.TIE, "prolog": "changes([],[],[])"})
        )
        await context.read()
        self.done.set()


def _frame(observation: api.Observation) -> tuple[pb.Frame, list[int]]:
    loop, tags, own, theirs, enemies = observation.game_loop, [], [], [], []
    for unit in observation.raw_data.units:
        if unit.unit_type == MARINE:
            place = unit.pos
            x, y = place.x, place.y
            if unit.alliance == raw_pb2.Self:
                tags.append(unit.tag)
                own.append((x, y))
            else:
                state = f"{int(unit.health)},{int(unit.shield)},{int(unit.energy)},[]"
                where = f"{int(unit.facing)},{int(x)},{int(y)},1"
                enemies.append(f"enemy({len(theirs)},marine,{state},{where},{loop})")
                theirs.append((x, y))
    distances, nearest = (
        np.asarray(each).astype(int).tolist() for each in KDTree(theirs).query(own)
    )
    selves = "" if loop else ",self-[self({0},marine)]"
    template = "{0}-[nearestEnemy-[nearestEnemy({1},{2})]" + selves + "]"
    locals_ = map(template.format, range(1, len(own) + 1), nearest, distances)
    frame = pb.Frame(loop=loop, prolog=f"changes([],[{','.join(enemies)}],[{','.join(locals_)}])")
    for id_ in () if loop else range(1, len(own) + 1):
        frame.entities.add(id=id_, name=f"marine{id_}", kinds=KINDS, subscriptions=SUBSCRIPTIONS)
    return frame, tags


async def main(url: str) -> None:
    async with connect(url, 30) as link:
        await link.ask(join_game={})
        server, bare = grpc.aio.server(), Bare(link)
        add_EnvironmentServicer_to_server(bare, server)
        address = f"127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"
        await server.start()
        agents = ["agents", Path(__file__).with_name("chase"), "--connect", address, "--token", "-"]
        host = await asyncio.create_subprocess_exec(sys.executable, "-P", "-m", "sc2eis", *agents)
        await bare.done.wait()
        await host.wait()
        await server.stop(None)


if __name__ == "__main__":
    gc.set_threshold(50_000)
    asyncio.run(main(sys.argv[1]))
