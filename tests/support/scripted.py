"""A game server that plays back one frame, as a test edits it."""

import asyncio
import contextlib
import functools
import itertools
import queue
import threading

from aiohttp import web
from frames import frame
from s2clientprotocol import error_pb2, raw_pb2
from s2clientprotocol import sc2api_pb2 as api


@functools.cache
def _loop():
    """One for all tests, because gRPC's asyncio API does not cope with several."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return loop


@contextlib.contextmanager
def in_background(coroutine):
    """Runs a coroutine on another thread, and gives its future."""
    tasks = []

    async def run():
        tasks.append(asyncio.current_task())
        return await coroutine

    future = asyncio.run_coroutine_threadsafe(run(), _loop())
    try:
        yield future
    finally:
        future.cancel()
        asyncio.run_coroutine_threadsafe(asyncio.wait(tasks), _loop()).result(20)


@contextlib.contextmanager
def websocket_server(converse):
    """Gives the address at which a handler serves, on another thread."""

    async def run():
        app = web.Application()
        app.router.add_get("/sc2api", converse)
        runner = web.AppRunner(app, shutdown_timeout=0.1)
        await runner.setup()
        try:
            await web.TCPSite(runner, "127.0.0.1", 0).start()
            listening.put(f"ws://127.0.0.1:{runner.addresses[0][1]}/sc2api")
            await asyncio.Future()
        finally:
            await runner.cleanup()

    listening = queue.SimpleQueue()
    with in_background(run()):
        yield listening.get(timeout=10)


class ScriptedGame:
    """Nothing changes by itself but the loop. Ids are looked up by name in the frame's data.

    The frame is one of the arena, unless a capture is named.
    """

    def __init__(self, capture=None, observation=None):
        self.data, self.game_info, self.response = frame(capture, observation)
        self.observation = self.response.observation
        self.raw, self.player = self.observation.raw_data, self.observation.player_common
        self.status = api.launched
        self.requests = []
        self.answers = {}  # by request name: a function that returns a Response, or None
        self.on_step = lambda: None
        self.placement = lambda query: error_pb2.Success
        self.usable = lambda tag: []
        self.path = lambda query: 0
        self.result_of = lambda command: error_pb2.Success
        self._tags = itertools.count(2**32 + 2**30)

    # What a test reads.

    def type_id(self, name):
        return next(unit.unit_id for unit in self.data.units if unit.name == name)

    def ability_id(self, link):
        links = {f"{a.link_name}/{a.link_index}": a.ability_id for a in self.data.abilities}
        return links[link]

    def units(self, name, alliance=raw_pb2.Self):
        type_id = self.type_id(name)
        return [u for u in self.raw.units if (u.unit_type, u.alliance) == (type_id, alliance)]

    def one(self, name, alliance=raw_pb2.Self):
        return self.units(name, alliance)[0]

    def fields(self):
        """The visible mineral fields."""
        return [unit for unit in self.raw.units if unit.mineral_contents]

    def sent(self, name):
        return [getattr(r, name) for r in self.requests if r.WhichOneof("request") == name]

    def commands(self):
        return [
            action.action_raw.unit_command
            for request in self.sent("action")
            for action in request.actions
            if action.HasField("action_raw")
        ]

    # What a test changes.

    def add(self, name, x=None, y=None, alliance=raw_pb2.Self, **fields):
        """By default it stands in the main, a few cells from the town hall."""
        home = next(u for u in self.raw.units if u.alliance == raw_pb2.Self and u.radius > 2).pos
        usual = {
            "build_progress": 1,
            "health": 100,
            "health_max": 100,
            "radius": 0.5,
            "is_powered": True,
        }
        return self.raw.units.add(
            tag=next(self._tags),
            unit_type=self.type_id(name),
            alliance=alliance,
            owner=1 if alliance == raw_pb2.Self else 2,
            pos={"x": home.x + 6 if x is None else x, "y": home.y - 3 if y is None else y},
            **{"display_type": raw_pb2.Visible, **usual, **fields},
        )

    def remove(self, unit, reported=False):
        """Returns a copy that `restore` takes."""
        copy = raw_pb2.Unit.FromString(unit.SerializeToString())
        del self.raw.units[[each.tag for each in self.raw.units].index(unit.tag)]
        if reported:
            self.raw.event.dead_units.append(copy.tag)
        return copy

    def restore(self, copy):
        self.raw.units.append(copy)
        return self.raw.units[-1]

    def order(self, unit, link=None, target=None, **fields):
        """Replaces the unit's orders. The target is a unit or a point."""
        unit.ClearField("orders")
        if link:
            order = unit.orders.add(ability_id=self.ability_id(link), **fields)
            if isinstance(target, tuple):
                order.target_world_space_pos.x, order.target_world_space_pos.y = target
            elif target:
                order.target_unit_tag = target.tag

    def obey(self):
        """Shows the last frame's commands as orders."""
        for action in self.sent("action")[-1].actions if self.sent("action") else ():
            command = action.action_raw.unit_command
            for unit in (unit for unit in self.raw.units if unit.tag in command.unit_tags):
                self.order(unit)
                order = unit.orders.add(ability_id=command.ability_id)
                if command.HasField("target_unit_tag"):
                    order.target_unit_tag = command.target_unit_tag
                elif command.HasField("target_world_space_pos"):
                    point = command.target_world_space_pos
                    order.target_world_space_pos.x, order.target_world_space_pos.y = (
                        point.x,
                        point.y,
                    )

    def reveal(self, value=2):
        image = self.raw.map_state.visibility
        image.data = bytes([value]) * len(image.data)

    def end(self, result=None):
        self.status = api.ended
        if result:
            self.response.player_result.add(player_id=self.player.player_id, result=result)

    # The server.

    def serving(self):
        return websocket_server(self._converse)

    async def _converse(self, http):
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(http)
        async for message in socket:
            request = api.Request.FromString(message.data)
            self.requests.append(request)
            name = request.WhichOneof("request")
            response = self.answers[name](request) if name in self.answers else None
            if response == "hang up":
                break
            if response == "say nothing":  # a game answers in order, so to no later request either
                async for _ in socket:
                    pass
                break
            response = response or self._answer(name, getattr(request, name))
            if not response.HasField("status"):
                response.status = self.status
            await socket.send_bytes(response.SerializeToString())
        return socket

    def _answer(self, name, request):
        response = api.Response(**{name: {}})
        match name:
            case "create_game":
                self.status = api.init_game
            case "join_game":
                self.status, response.join_game.player_id = api.in_game, self.player.player_id
            case "leave_game":
                self.status = api.launched
            case "data" | "game_info":
                getattr(response, name).CopyFrom(getattr(self, name))
            case "observation":
                response.observation.CopyFrom(self.response)
                self.raw.event.ClearField("dead_units")
                self.response.ClearField("action_errors")
                self.response.ClearField("chat")
            case "step":
                self.observation.game_loop += request.count
                self.on_step()
            case "action":
                commands = (action.action_raw.unit_command for action in request.actions)
                response.action.result.extend(map(self.result_of, commands))
            case "save_replay":
                response.save_replay.data = b"a replay"
            case "query":
                for query in request.placements:
                    response.query.placements.add(result=self.placement(query))
                for query in request.pathing:
                    response.query.pathing.add(distance=self.path(query))
                for query in request.abilities:
                    usable = [
                        {"ability_id": self.ability_id(a)} for a in self.usable(query.unit_tag)
                    ]
                    response.query.abilities.add(unit_tag=query.unit_tag, abilities=usable)
        return response
