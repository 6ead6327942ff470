"""A scripted game server: two swarms of marines, each marine on a circle of its own."""

import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from itertools import count
from typing import Any

import numpy as np
from aiohttp import web
from s2clientprotocol import common_pb2, error_pb2, raw_pb2
from s2clientprotocol import sc2api_pb2 as api

from sc2eis.arena.server.api import Client, Host

MARINE, MOVE = 48, 16
STRIDE = 1.5  # cells a frame, so that every unit's cell, and every order, changes in every frame


async def opening() -> dict[str, api.Response]:
    """The arena's answers at the start of a game, which give the swarms a map and its resources."""
    players = [
        api.PlayerSetup(type=api.Participant),
        api.PlayerSetup(type=api.Computer, difficulty=api.VeryEasy, race=common_pb2.Terran),
    ]
    setup = api.RequestCreateGame(
        local_map=api.LocalMap(map_path="Swarm"), player_setup=players, random_seed=1
    )
    arena, client = Host(setup), Client()
    join = api.RequestJoinGame(race=common_pb2.Terran, options=api.InterfaceOptions(raw=True))
    tables = api.RequestData(ability_id=True, unit_type_id=True, upgrade_id=True, buff_id=True)
    requests: dict[str, Any] = {
        "join_game": join,
        "data": tables,
        "game_info": {},
        "observation": {},
        "ping": {},
    }
    return {
        name: await arena.respond(client, api.Request(**{name: body}))
        for name, body in requests.items()
    }


class Swarm:
    """Times each frame from its observation being sent to the step being asked for."""

    def __init__(
        self, answers: dict[str, api.Response], size: int, frames: int, turnover: float = 0
    ) -> None:
        self._answers, self._frames, self._turnover = answers, frames, turnover
        self.on_step: Callable[[int], None] = lambda frame: None
        self.seconds: list[float] = []
        self.commands: list[int] = []
        self.first_action_at = 0.0
        self._sent_at, self._joined = 0.0, False
        self._tags = count(2**33)
        self._scene = api.Response()
        self._scene.CopyFrom(answers["observation"])
        raw = self._scene.observation.observation.raw_data
        kept = [unit for unit in raw.units if unit.alliance == raw_pb2.Neutral or unit.radius > 1]
        raw.ClearField("units")
        raw.units.extend(kept)
        raw.map_state.visibility.data = b"\2" * len(raw.map_state.visibility.data)
        self._own = [self._marine(raw, raw_pb2.Self) for _ in range(size)]
        self._marines = self._own + [self._marine(raw, raw_pb2.Enemy) for _ in range(size)]
        random = np.random.default_rng(size)
        side = answers["game_info"].game_info.start_raw.map_size.x
        self._centres = random.uniform(20, side - 20, (2 * size, 2)) @ [1, 1j]
        self._arms = random.uniform(5, 15, 2 * size) * np.exp(1j * random.uniform(0, 7, 2 * size))
        self._move()

    @asynccontextmanager
    async def serving(self) -> AsyncIterator[str]:
        app = web.Application()
        app.router.add_get("/sc2api", self._converse)
        runner = web.AppRunner(app, access_log=None)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        try:
            yield f"ws://127.0.0.1:{runner.addresses[0][1]}/sc2api"
        finally:
            await runner.cleanup()

    async def _converse(self, http: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False, max_msg_size=0)
        await socket.prepare(http)
        async for message in socket:
            received_at = time.perf_counter()
            request = api.Request.FromString(message.data)
            await socket.send_bytes(self._answer(request, received_at))
        return socket

    def _answer(self, request: api.Request, received_at: float) -> bytes:
        name = request.WhichOneof("request") or ""
        response = self._answers.get(name) or api.Response()
        getattr(response, name).SetInParent()
        self._joined |= name == "join_game"
        response.status = api.in_game if self._joined else api.init_game
        if name == "observation":
            self._sent_at = time.perf_counter()
            return self._observation
        if name == "action":
            self.first_action_at = self.first_action_at or received_at
            self.commands.append(
                sum(len(a.action_raw.unit_command.unit_tags) for a in request.action.actions)
            )
            response.action.result.extend([error_pb2.Success] * len(request.action.actions))
        elif name == "step":
            self.seconds.append(received_at - self._sent_at)
            self.on_step(len(self.seconds))
            self._move()
        return response.SerializeToString()

    def _marine(
        self, raw: raw_pb2.ObservationRaw, alliance: raw_pb2.Alliance.ValueType
    ) -> raw_pb2.Unit:
        unit = raw.units.add(
            display_type=raw_pb2.Visible,
            alliance=alliance,
            tag=next(self._tags),
            unit_type=MARINE,
            owner=1 if alliance == raw_pb2.Self else 2,
            radius=0.375,
            build_progress=1,
            cloak=raw_pb2.NotCloaked,
            health=45,
            health_max=45,
        )
        if alliance == raw_pb2.Self:
            unit.orders.add(ability_id=MOVE)
        return unit

    def _move(self) -> None:
        frame, observation = len(self.seconds), self._scene.observation.observation
        observation.game_loop = 4 * frame
        observation.raw_data.event.ClearField("dead_units")
        for birth in range(int(self._turnover * frame), int(self._turnover * (frame + 1))):
            for unit in self._marines[birth % len(self._own) :: len(self._own)]:  # one of each side
                observation.raw_data.event.dead_units.append(unit.tag)
                unit.tag = next(self._tags)
        self._arms *= np.exp(1j * STRIDE / abs(self._arms))
        facings = (np.angle(self._arms * 1j) % (2 * np.pi)).tolist()
        for unit, place, facing in zip(
            self._marines, (self._centres + self._arms).tolist(), facings, strict=True
        ):
            unit.pos.x, unit.pos.y, unit.facing = place.real, place.imag, facing
        for unit in self._own:
            goal = unit.orders[0].target_world_space_pos
            goal.x, goal.y = unit.pos.x + 1, unit.pos.y
        self._scene.status = api.in_game
        if frame == self._frames:
            self._scene.status = api.ended
            self._scene.observation.player_result.add(player_id=1, result=api.Tie)
        self._observation = self._scene.SerializeToString()
