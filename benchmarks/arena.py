"""Measures the arena through its websocket: start-up, the cost of a frame, and a large fight.

Run as `python benchmarks/arena.py`.
"""

import asyncio
import statistics
import sys
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

import aiohttp
from s2clientprotocol import raw_pb2
from s2clientprotocol import sc2api_pb2 as api

SERVE = """
import asyncio
from sc2eis.arena.server.websocket import serve
asyncio.run(serve(0, lambda url: print(url, flush=True)))
"""
STEP = 4
COMMAND_CENTER, BARRACKS, SCV, MARINE = 18, 21, 45, 48
# By unit type. Zerglings, roaches, hydralisks and mutalisks; marines, marauders, tanks, medivacs.
SWARM, BIO = {105: 100, 110: 50, 107: 30, 108: 20}, {MARINE: 135, 51: 40, 32: 10, 54: 15}
SMART, ATTACK = 1, 23


class Player:
    def __init__(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        self.socket = socket
        self.units: list[raw_pb2.Unit] = []

    async def ask(self, **request: Any) -> api.Response:
        await self.socket.send_bytes(api.Request(**request).SerializeToString())
        response = api.Response.FromString(await self.socket.receive_bytes())
        if response.error:
            raise RuntimeError(response.error[0])
        return response

    async def frame(self) -> float:
        """Step and observe, and return the milliseconds that it took."""
        start = time.perf_counter()
        await self.ask(step={"count": STEP})
        seen = await self.ask(observation={})
        elapsed = time.perf_counter() - start
        self.units = list(seen.observation.observation.raw_data.units)
        return 1000 * elapsed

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
async def game(difficulty: str, map_path: str = "Arena") -> AsyncIterator[Player]:
    arena = await asyncio.create_subprocess_exec(
        sys.executable, "-c", SERVE, stdout=asyncio.subprocess.PIPE
    )
    assert arena.stdout
    url = (await arena.stdout.readline()).decode().strip()
    async with aiohttp.ClientSession() as session, session.ws_connect(url) as socket:
        player = Player(socket)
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


async def start_up() -> float:
    start = time.perf_counter()
    async with game("Easy"):
        return time.perf_counter() - start


async def macro_game() -> list[float]:
    """Seven minutes against `easy` with 101 units: 24 miners, and 70 marines that keep marching."""
    async with game("Easy") as player:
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
        times = []
        for frame in range(7 * 1344 // STEP):
            if frame % 150 == 0:
                goal = {"x": 68, "y": 68} if frame % 300 else {"x": x + 4 * inward, "y": y}
                await player.order(ATTACK, player.own(MARINE), target_world_space_pos=goal)
            times.append(await player.frame())
        return times


async def large_fight(ours: dict[int, int], theirs: dict[int, int]) -> list[float]:
    """200 units against 200, for ten seconds."""
    async with game("VeryEasy", "Empty128") as player:
        for owner, x, army in (1, 56, ours), (2, 80, theirs):
            for unit_type, quantity in army.items():
                await player.create(unit_type, owner, x, 68, quantity)
        fighters = [unit for unit in player.own() if unit.unit_type in ours]
        await player.order(ATTACK, fighters, target_world_space_pos={"x": 80, "y": 68})
        return [await player.frame() for _ in range(224 // STEP)]


async def main() -> None:
    starts = [await start_up() for _ in range(5)]
    print(f"launch to first observation: {statistics.median(starts):.2f} s (median of 5)")
    scenes = {
        "macro game": macro_game,
        "200 marines against 200": partial(large_fight, {MARINE: 200}, {MARINE: 200}),
        "200 Zerg against 200 Terran": partial(large_fight, SWARM, BIO),
    }
    for name, scene in scenes.items():
        times = await scene()
        print(
            f"{name}: {statistics.mean(times):.2f} ms a frame on average, "
            f"{1000 * STEP / 22.4 / statistics.mean(times):.0f} times real time, "
            f"99th percentile {statistics.quantiles(times, n=100, method='inclusive')[-1]:.1f} ms"
        )


if __name__ == "__main__":
    asyncio.run(main())
