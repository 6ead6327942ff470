"""Measures the arena through its websocket: start-up, frames, large fights and the abilities query.

    python benchmarks/arena.py [BASELINE]

Times are the arena's own processor time. BASELINE is a folder with another checkout, named sc2eis,
which takes turns with this one.
"""

import asyncio
import os
import statistics
import sys
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Any

import aiohttp
import psutil
from s2clientprotocol import raw_pb2
from s2clientprotocol import sc2api_pb2 as api

ROUNDS = 3
REPEATS = 500  # of a request, since the processor time of a process comes in hundredths
STEP = 4
COMMAND_CENTER, BARRACKS, SCV, MARINE = 18, 21, 45, 48
# By unit type. Zerglings, roaches, hydralisks and mutalisks; marines, marauders, tanks, medivacs.
SWARM, BIO = {105: 100, 110: 50, 107: 30, 108: 20}, {MARINE: 135, 51: 40, 32: 10, 54: 15}
SMART, PATROL, ATTACK = 1, 17, 23


class Player:
    def __init__(self, socket: aiohttp.ClientWebSocketResponse, arena: psutil.Process) -> None:
        self.socket, self.arena = socket, arena
        self.units: list[raw_pb2.Unit] = []

    async def ask(self, **request: Any) -> api.Response:
        await self.socket.send_bytes(api.Request(**request).SerializeToString())
        response = api.Response.FromString(await self.socket.receive_bytes())
        if response.error:
            raise RuntimeError(response.error[0])
        return response

    def milliseconds(self) -> float:
        return 1000 * sum(self.arena.cpu_times()[:2])

    async def frame(self) -> None:
        await self.ask(step={"count": STEP})
        seen = await self.ask(observation={})
        self.units = list(seen.observation.observation.raw_data.units)

    async def create(self, unit_type: int, owner: int, x: float, y: float, quantity: int) -> None:
        wish = {"unit_type": unit_type, "owner": owner, "pos": {"x": x, "y": y}}
        await self.ask(debug={"debug": [{"create_unit": wish | {"quantity": quantity}}]})
        await self.frame()

    async def order(self, ability: int, units: list[raw_pb2.Unit], **target: Any) -> None:
        command = {"ability_id": ability, "unit_tags": [unit.tag for unit in units], **target}
        await self.ask(action={"actions": [{"action_raw": {"unit_command": command}}]})

    def own(self, unit_type: int | None = None) -> list[raw_pb2.Unit]:
        return [u for u in self.units if u.owner == 1 and unit_type in (None, u.unit_type)]


@asynccontextmanager
async def game(
    code: Path | None, difficulty: str, map_path: str = "Arena"
) -> AsyncIterator[Player]:
    command = [sys.executable, "-P", "-m", "sc2eis", "arena", "serve"]
    variables = os.environ | ({"PYTHONPATH": str(code)} if code else {})
    pipes: Any = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.DEVNULL}
    arena = await asyncio.create_subprocess_exec(*command, env=variables, **pipes)
    assert arena.stdout
    url = (await arena.stdout.readline()).decode().strip()
    async with aiohttp.ClientSession() as session, session.ws_connect(url) as socket:
        player = Player(socket, psutil.Process(arena.pid))
        computer = {"type": "Computer", "race": "Terran", "difficulty": difficulty}
        setup = {"player_setup": [{"type": "Participant"}, computer], "random_seed": 1}
        try:
            await player.ask(create_game=setup | {"local_map": {"map_path": map_path}})
            await player.ask(join_game={"race": "Terran", "options": {"raw": True, "score": True}})
            await player.ask(observation={})
            yield player
        finally:
            await player.ask(quit={})
    await arena.wait()


async def start_up(code: Path | None) -> float:
    start = time.perf_counter()
    async with game(code, "Easy"):
        return 1000 * (time.perf_counter() - start)


async def macro_game(code: Path | None) -> float:
    """Seven minutes against `easy` with 101 units: 24 miners, and 70 marines that keep marching."""
    async with game(code, "Easy") as player:
        await player.frame()
        (hall,) = player.own(COMMAND_CENTER)
        x, y = hall.pos.x, hall.pos.y
        inward = 1 if x < 68 else -1
        await player.create(SCV, 1, x, y, 12)
        await player.order(SMART, player.own(SCV), target_unit_tag=hall.rally_targets[0].tag)
        for index in range(6):
            await player.create(
                BARRACKS, 1, x + inward * (7 + index % 2 * 6), y + index // 2 * 5 - 5, 1
            )
        await player.create(MARINE, 1, 68, 68, 70)
        frames, before = 7 * 1344 // STEP, player.milliseconds()
        for frame in range(frames):
            if frame % 150 == 0:
                goal = {"x": 68, "y": 68} if frame % 300 else {"x": x + 4 * inward, "y": y}
                await player.order(ATTACK, player.own(MARINE), target_world_space_pos=goal)
            await player.frame()
        return (player.milliseconds() - before) / frames


async def large_fight(ours: dict[int, int], theirs: dict[int, int], code: Path | None) -> float:
    """200 units against 200, for ten seconds."""
    async with game(code, "VeryEasy", "Empty128") as player:
        for owner, x, army in (1, 56, ours), (2, 80, theirs):
            for unit_type, quantity in army.items():
                await player.create(unit_type, owner, x, 68, quantity)
        fighters = [unit for unit in player.own() if unit.unit_type in ours]
        await player.order(ATTACK, fighters, target_world_space_pos={"x": 80, "y": 68})
        frames, before = 224 // STEP, player.milliseconds()
        for _ in range(frames):
            await player.frame()
        return (player.milliseconds() - before) / frames


async def request(name: str, code: Path | None) -> float:
    """With 160 own units which patrol."""
    async with game(code, "VeryEasy", "Empty128") as player:
        for unit_type, quantity in {MARINE: 97, 51: 25, 33: 10, 54: 15}.items():
            await player.create(unit_type, 1, 56, 68, quantity)
        await player.order(PATROL, player.own(), target_world_space_pos={"x": 90, "y": 68})
        abilities = [{"unit_tag": unit.tag} for unit in player.own()]
        body = {"abilities": abilities} if name == "query" else {"count": STEP}
        before = player.milliseconds()
        for _ in range(REPEATS):
            await player.ask(**{name: body})
        return (player.milliseconds() - before) / REPEATS


async def main(*baseline: str) -> None:
    codes = [None, *map(Path, baseline)]
    scenes = {
        "From launch to the first observation, wall time": start_up,
        "A frame of a macro game": macro_game,
        "A frame of 200 marines against 200": partial(large_fight, {MARINE: 200}, {MARINE: 200}),
        "A frame of 200 Zerg against 200 Terran": partial(large_fight, SWARM, BIO),
        "A step of 160 units": partial(request, "step"),
        "Their abilities": partial(request, "query"),
    }
    for name, scene in scenes.items():
        rounds = [[await scene(code) for code in codes] for _ in range(ROUNDS)]
        own, *others = map(statistics.median, zip(*rounds, strict=True))
        ratios = "".join(f", {own / other:.2f} of the baseline's {other:.2f}" for other in others)
        print(f"{name}: {own:.2f} ms{ratios}", flush=True)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
