"""Ways for tests to play in the arena. Ids come from python-sc2, not from the arena's tables."""

import asyncio
import contextlib
import functools

import aiohttp
import portpicker
from s2clientprotocol import common_pb2, error_pb2, raw_pb2
from s2clientprotocol import sc2api_pb2 as api
from sc2.game_info import GameInfo
from sc2.ids.ability_id import AbilityId
from sc2.ids.buff_id import BuffId
from sc2.ids.unit_typeid import UnitTypeId

from sc2eis.arena.observation import queries
from sc2eis.arena.server.match import Match, Participant
from sc2eis.arena.server.websocket import serve
from sc2eis.arena.state.ground import CLIFF, WALKERS, nearest_open
from sc2eis.arena.state.vision import tag_known_to
from sc2eis.arena.terrain import map_loading

Result = error_pb2.ActionResult
MINUTE = 1344
OPPONENTS = {
    "idle": {"type": "Computer", "race": "Terran", "difficulty": "VeryEasy"},
    "easy": {"type": "Computer", "race": "Terran", "difficulty": "Easy"},
    "medium": {"type": "Computer", "race": "Terran", "difficulty": "Medium"},
    "hard": {"type": "Computer", "race": "Terran", "difficulty": "Hard"},
    "player": {"type": "Participant"},
}
HALLS = {"Terran": "COMMANDCENTER", "Protoss": "NEXUS", "Zerg": "HATCHERY"}
WORKERS = {"Terran": "SCV", "Protoss": "PROBE", "Zerg": "DRONE"}
JOIN = api.RequestJoinGame(
    race=common_pb2.Terran, options={"raw": True, "score": True, "show_placeholders": True}
)


def join_of_two():
    """With the ports that a game of two participants needs."""
    ports = [portpicker.pick_unused_port() for _ in range(4)]
    server, client = ({"game_port": ports[at], "base_port": ports[at + 1]} for at in (0, 2))
    return api.RequestJoinGame(
        race=JOIN.race, options=JOIN.options, server_ports=server, client_ports=[client]
    )


def game_setup(against="idle", seed=1, enemy="Terran", map_path="Any.SC2Map", build=None, **fields):
    named = {"race": enemy, "ai_build": build and build.title()}
    return api.RequestCreateGame(
        local_map={"map_path": map_path},
        player_setup=[OPPONENTS["player"], OPPONENTS[against] | named],
        random_seed=seed,
        **fields,
    )


def at(unit):
    return complex(unit.pos.x, unit.pos.y)


def xy(point):
    return {"x": point.real, "y": point.imag}


def action(ability, units, target=None, queue=False):
    units = units if isinstance(units, list) else [units]
    command = {
        "ability_id": AbilityId[ability].value,
        "unit_tags": [unit.tag for unit in units],
        "queue_command": queue,
    }
    if isinstance(target, raw_pb2.Unit):
        command["target_unit_tag"] = target.tag
    elif target is not None:
        command["target_world_space_pos"] = xy(target)
    return api.Action(action_raw={"unit_command": command})


def orders(unit):
    return [AbilityId(order.ability_id).name for order in unit.orders]


class Arena:
    """A match without the socket, as player 1 sees it."""

    def __init__(self, against="idle", seed=1, race="Terran", **fields):
        setup = game_setup(against, seed, **fields)
        races = (race, setup.player_setup[1].race)[: 1 + (against == "player")]
        participants = [
            Participant(player, api.RequestJoinGame(race=race, options=JOIN.options))
            for player, race in enumerate(races, 1)
        ]
        self.match = Match(setup, map_loading.load(setup.local_map.map_path, seed), participants)
        self.errors, self.dead = [], []
        self.step(0)
        self.home = at(self.one(HALLS[race]))
        start = self.match.game_info(1).start_raw.start_locations[0]
        self.enemy_home = complex(start.x, start.y)
        way = self.enemy_home - self.home
        self._inward = complex(1 if way.real > 0 else -1, 1 if way.imag > 0 else -1)
        self.middle = nearest_open(
            self.match.game.world, WALKERS, (self.home + self.enemy_home) / 2, 0, CLIFF
        )

    def in_main(self, x, y):
        """A point in the main, counted from the command centre away from its minerals."""
        return self.home + complex(x * self._inward.real, y * self._inward.imag)

    def observe(self, player):
        response = api.Response.FromString(self.match.observe(player)).observation
        response.observation.raw_data.units.sort(key=lambda unit: unit.tag)
        return response

    def step(self, loops=1):
        self.match.advance_to(self.match.loop + loops)
        self.response = self.observe(1)
        self.seen = self.response.observation
        self.common = self.seen.player_common
        self.errors += [Result.Name(error.result) for error in self.response.action_errors]
        self.dead += self.seen.raw_data.event.dead_units

    def until(self, condition, limit=MINUTE, step=1):
        """Step until the condition holds, and return the loops that it took."""
        start = self.match.loop
        while not condition():
            assert self.match.loop - start < limit, "it never happened"
            assert not self.result, "the game ended first"
            self.step(step)
        return self.match.loop - start

    @property
    def result(self):
        results = self.response.player_result
        return api.Result.Name(results[0].result) if results else None

    def all(self, name=None, owner=1):
        wanted = name and UnitTypeId[name].value
        units = self.seen.raw_data.units
        return [u for u in units if u.owner == owner and u.tag and wanted in (None, u.unit_type)]

    def one(self, name, owner=1):
        return self.all(name, owner)[0]

    def finished(self, name):
        return [unit for unit in self.all(name) if unit.build_progress == 1]

    def now(self, unit):
        return next((other for other in self.seen.raw_data.units if other.tag == unit.tag), None)

    def nearest(self, name, point, owner=16):
        return min(self.all(name, owner), key=lambda unit: abs(at(unit) - point))

    def order(self, *args, player=1, **kwargs):
        return Result.Name(self.match.game.act(player, [action(*args, **kwargs)])[0])

    def query(self, **fields):
        return queries.answer(self.match.game.world, 1, api.Request(query=fields).query)

    def can_place(self, ability, point):
        site = {"ability_id": AbilityId[ability].value, "target_pos": xy(point)}
        answer = self.query(placements=[site], ignore_resource_requirements=True)
        return answer.placements[0].result == Result.Success

    def debug(self, **command):
        self.match.game.debug(1, api.RequestDebug(debug=[command]).debug)
        self.step()

    def create(self, name, point, quantity=1, owner=1):
        """Create units, and return those that player 1 sees."""
        before = {unit.tag for unit in self.seen.raw_data.units}
        wish = {"unit_type": UnitTypeId[name].value, "pos": xy(point), "quantity": quantity}
        self.debug(create_unit=wish | {"owner": owner})
        return [unit for unit in self.all(name, owner) if unit.tag not in before]

    def pin(self, name, point):
        """An enemy that holds its position. Of one that is not in sight there is only the tag."""
        world = self.match.game.world
        slot = world.unit_count
        self.create(name, point, owner=2)
        unit = raw_pb2.Unit(tag=tag_known_to(world, 2, slot))
        self.order("HOLDPOSITION", unit, player=2)
        return self.now(unit) or unit

    def inner(self, unit):
        """The arena's own record of a unit."""
        return self.match.game.world.units[unit.tag >> 18 & 0x3FFF]

    def set(self, unit, value, amount):
        self.debug(unit_value={"unit_value": value, "value": amount, "unit_tag": unit.tag})

    def do(self, *args, **kwargs):
        """Give a command that must be accepted, and step until it has taken effect."""
        assert self.order(*args, **kwargs) == "Success"
        self.step()

    def usable(self, unit):
        [entry] = self.query(abilities=[{"unit_tag": unit.tag}]).abilities
        return {AbilityId(ability.ability_id).name for ability in entry.abilities}

    def kill(self, units):
        self.debug(kill_unit={"tag": [unit.tag for unit in units]})


def sandbox(race="Terran", *cheats):
    """A rich player on the flat map, whose workers stand still."""
    arena = Arena(race=race, map_path="Empty128", seed=0)
    arena.order("STOP", arena.all(WORKERS[race]))
    for cheat in ("all_resources", *cheats):
        arena.debug(game_state=cheat)
    return arena


def main_ramp(arena):
    info = GameInfo(arena.match.game_info(1))
    ramps, _ = info._find_ramps_and_vision_blockers()
    return min(ramps, key=lambda ramp: abs(complex(*ramp.top_center) - arena.home))


def buffs(unit):
    return {BuffId(buff).name for buff in unit.buff_ids}


def asynchronous(test):
    @functools.wraps(test)
    def run(*args, **kwargs):
        asyncio.run(test(*args, **kwargs))

    return run


class Connection:
    def __init__(self, socket):
        self.socket = socket

    async def ask(self, **request):
        await self.socket.send_bytes(api.Request(**request).SerializeToString())
        return await self.receive()

    async def receive(self):
        return api.Response.FromString(await self.socket.receive_bytes(timeout=20))


@contextlib.asynccontextmanager
async def running_arena(preset=None, clients=1, installation=None):
    """Yields the serving task, its address and the connections."""
    listening = asyncio.get_running_loop().create_future()
    server = asyncio.create_task(serve(0, listening.set_result, preset, installation))
    url = await listening
    try:
        async with aiohttp.ClientSession() as session:
            yield server, url, [Connection(await session.ws_connect(url)) for _ in range(clients)]
    finally:
        server.cancel()
        await asyncio.wait([server])
