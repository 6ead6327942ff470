"""Servers that stand between a client and a game: one that edits answers, and a ladder's."""

import asyncio
import contextlib

import aiohttp
from aiohttp import web
from driving import SC2EIS, started
from s2clientprotocol import sc2api_pb2 as api
from scripted import websocket_server

# Their order is their meaning: queues, a conversation, and answers to questions by position.
_SEQUENCES = {"orders", "chat", "result", "pathing", "placements"}


@contextlib.contextmanager
def arena_process(*options):
    with started(*SC2EIS, "arena", "serve", *options) as arena:
        yield arena.stdout.readline().strip()


def shuffle(message, dice):
    """Puts every list in a random order, at any depth."""
    for field, value in message.ListFields():
        if field.is_repeated and field.name not in _SEQUENCES and len(value) > 1:
            value.sort(key=lambda _: dice.random())
        if field.name == "units" and field.message_type.name == "Unit":  # the quick way
            for unit in value:
                for name in ("buff_ids", "passengers", "rally_targets"):
                    if len(items := getattr(unit, name)) > 1:
                        items.sort(key=lambda _: dice.random())
        elif field.message_type:
            for part in value if field.is_repeated else [value]:
                shuffle(part, dice)


class Proxy:
    def __init__(self, url, edit=lambda response: None):
        self._url, self._edit = url, edit
        self.requests = []
        self.early_requests = 0  # which came before the answer to the one before

    def serving(self):
        return websocket_server(self._converse)

    def admits(self, request):
        return True

    def is_last(self, response):
        return False

    async def _converse(self, http):
        client = web.WebSocketResponse(compress=False)
        await client.prepare(http)
        async with aiohttp.ClientSession() as session, session.ws_connect(self._url) as game:
            coming = asyncio.ensure_future(client.receive())
            while (message := await coming).type == aiohttp.WSMsgType.BINARY:
                coming = asyncio.ensure_future(client.receive())
                self.requests.append(api.Request.FromString(message.data))
                if not self.admits(self.requests[-1]):
                    break
                await game.send_bytes(message.data)
                response = api.Response.FromString(await game.receive_bytes())
                self._edit(response)
                self.early_requests += coming.done()
                await client.send_bytes(response.SerializeToString())
                if self.is_last(response):
                    break
            coming.cancel()
        return client


class Ladder(Proxy):
    """Keeps the rules of AI Arena's match controller, which hangs up on a bot that breaks one."""

    def __init__(self, url, start_port):
        super().__init__(url)
        self._start_port = start_port

    def admits(self, request):
        if any(each.HasField("join_game") for each in self.requests[:-1]):
            return request.WhichOneof("request") not in ("leave_game", "quit")
        if request.HasField("join_game"):
            return request.join_game.server_ports.game_port // 10 == self._start_port // 10
        return request.HasField("ping")

    def is_last(self, response):
        seen = response.observation
        return seen.player_result or seen.observation.game_loop > 80640
