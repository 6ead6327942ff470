"""A scripted game: two swarms of marines, each marine on a circle of its own."""

from itertools import count
from typing import Any

import numpy as np
from s2clientprotocol import common_pb2, query_pb2, raw_pb2
from s2clientprotocol import sc2api_pb2 as api

from sc2eis.arena.server.api import Client, Host

from .scripted import ScriptedGame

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

    async def ask(**request: Any) -> api.Response:
        return api.Response.FromString(await arena.respond(client, api.Request(**request)))

    answers = {name: await ask(**{name: body}) for name, body in requests.items()}
    start = answers["game_info"].game_info.start_raw.start_locations[0]
    marine = {"unit_type": MARINE, "owner": 1, "pos": start, "quantity": 1}
    await ask(debug={"debug": [{"create_unit": marine}]})
    await ask(step={"count": 2})
    units = (await ask(observation={})).observation.observation.raw_data.units
    tags = {unit.unit_type: unit.tag for unit in units if unit.alliance == raw_pb2.Self}
    answers["abilities"] = await ask(query={"abilities": [{"unit_tag": t} for t in tags.values()]})
    return answers


class Swarm(ScriptedGame):
    """Asked what a unit can use, it answers as the arena does for one of that type."""

    def __init__(
        self, answers: dict[str, api.Response], size: int, frames: int, turnover: float = 0
    ) -> None:
        super().__init__(answers, frames)
        self._turnover = turnover
        self._usable = {each.unit_type_id: each for each in answers["abilities"].query.abilities}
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
        self._prepare_frame()

    def _query(self, query: query_pb2.RequestQuery) -> query_pb2.ResponseQuery:
        units = self._scene.observation.observation.raw_data.units
        types, response = {unit.tag: unit.unit_type for unit in units}, query_pb2.ResponseQuery()
        for asked in query.abilities:
            response.abilities.append(self._usable[types[asked.unit_tag]])
            response.abilities[-1].unit_tag = asked.unit_tag
        return response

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

    def _prepare_frame(self) -> None:
        frame, observation = self.frame, self._scene.observation.observation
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
        if frame == self.frames:
            self._scene.status = api.ended
            self._scene.observation.player_result.add(player_id=1, result=api.Tie)
        self._observation = self._scene.SerializeToString()
