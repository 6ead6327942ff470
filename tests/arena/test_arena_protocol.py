"""The API's states and errors, through real sockets."""

import asyncio
import sys

import aiohttp
import pytest
from arena_support import (
    JOIN,
    OPPONENTS,
    action,
    asynchronous,
    at,
    game_setup,
    join_of_two,
    running_arena,
    xy,
)
from google.protobuf.empty_pb2 import Empty
from google.protobuf.unknown_fields import UnknownFieldSet
from s2clientprotocol import sc2api_pb2 as api
from sc2.versions import VERSIONS

from sc2eis.arena.server.install import install
from sc2eis.arena.server.installation import Installation


async def units(client, unit_type, owner):
    seen = (await client.ask(observation={})).observation.observation.raw_data.units
    wanted = [unit for unit in seen if (unit.unit_type, unit.owner) == (unit_type, owner)]
    return sorted(wanted, key=lambda unit: unit.tag)


@asynchronous
async def test_a_game_passes_through_the_apis_states():
    async with running_arena() as (server, _, [client]):
        pong = await client.ask(ping={}, id=7)
        assert (pong.id, pong.status) == (7, api.launched)
        assert (await client.ask(available_maps={})).available_maps.local_map_paths
        assert (await client.ask(observation={})).error == ["A game has not been started yet"]
        assert "CreateGame" in (await client.ask(join_game=JOIN)).error[0]
        assert (await client.ask(create_game=game_setup())).status == api.init_game
        joined = await client.ask(join_game=JOIN)
        assert (joined.status, joined.join_game.player_id) == (api.in_game, 1)
        assert "in_game" in (await client.ask(create_game=game_setup())).error[0]
        assert (await client.ask(step={"count": 100})).step.simulation_loop == 100

        [hall] = await units(client, 18, 1)
        await client.ask(debug={"debug": [{"draw": {}}, {"kill_unit": {"tag": [hall.tag]}}]})
        assert (await client.ask(step={"count": 8})).status == api.ended
        results = (await client.ask(observation={})).observation.player_result
        assert [(r.player_id, r.result) for r in results] == [(1, api.Defeat), (2, api.Victory)]
        assert (await client.ask(step={})).error == ["Game has already ended"]
        assert (await client.ask(game_info={})).game_info.map_name
        assert (await client.ask(leave_game={})).status == api.launched
        assert (await client.ask(save_replay={})).error == ["Not in a game"]
        assert (await client.ask(quit={})).status == api.quit
        await asyncio.wait_for(server, 5)


@asynchronous
async def test_a_preset_game_is_created_again_after_leaving():
    async with running_arena(game_setup()) as (_, _, [client]):
        for _ in range(2):
            assert (await client.ask(ping={})).status == api.init_game
            await client.ask(join_game=JOIN)
            assert (await client.ask(step={"count": 4})).step.simulation_loop == 4
            await client.ask(leave_game={})


@asynchronous
async def test_a_game_that_cannot_be_played_is_refused(tmp_path):
    async with running_arena() as (_, _, [client]):
        alone = {"local_map": {"map_path": "x"}, "player_setup": [OPPONENTS["player"]]}
        reply = await client.ask(create_game=alone)
        assert reply.create_game.error == api.ResponseCreateGame.InvalidPlayerSetup
        reply = await client.ask(create_game=game_setup(map_path=str(tmp_path)))
        assert reply.create_game.error == api.ResponseCreateGame.InvalidMapPath
        assert "game_info.binpb.xz" in reply.create_game.error_details
        assert reply.status == api.launched


@asynchronous
async def test_bad_requests_get_an_error_and_the_game_goes_on():
    async with running_arena(game_setup(), clients=2) as (_, _, [client, latecomer]):
        refused = await client.ask(join_game={"race": "Protoss"})
        assert "raw" in refused.join_game.error_details
        await client.ask(join_game={"race": "Random", "options": {"raw": True}})
        full = await latecomer.ask(join_game=JOIN)
        assert full.join_game.error == api.ResponseJoinGame.GameFull
        await client.socket.send_bytes(b"\xff\xff\xff")
        assert "Request" in (await client.receive()).error[0]
        assert (await client.ask()).error == ["Empty request."]
        assert "map_command" in (await client.ask(map_command={})).error[0]
        assert b"no replays" in (await client.ask(save_replay={})).save_replay.data
        critter = {"create_unit": {"unit_type": 322, "owner": 1, "quantity": 1}}
        assert "322" in (await client.ask(debug={"debug": [critter]})).error[0]
        assert (await client.ask(step={})).step.simulation_loop == 1


@asynchronous
async def test_real_time_runs_by_the_clock():
    async with running_arena(game_setup(realtime=True)) as (_, _, [client]):
        clock = asyncio.get_running_loop().time
        start = clock()
        await client.ask(join_game=JOIN)
        assert "real-time" in (await client.ask(step={})).error[0]
        seen = await client.ask(observation={"game_loop": 11})
        assert seen.observation.observation.game_loop >= 11
        assert clock() - start > 10 / 22.4


@pytest.mark.parametrize("arrival", [(0, 1), (1, 0)])
@asynchronous
async def test_two_players_wait_for_each_other_and_act_in_player_order(arrival):
    async with running_arena(clients=2) as (_, _, clients):

        async def in_turn(**request):
            early = asyncio.create_task(clients[arrival[0]].ask(**request))
            await asyncio.sleep(0.05)
            assert not early.done()
            await clients[arrival[1]].ask(**request)
            await early

        await clients[0].ask(create_game=game_setup("player", disable_fog=True))
        await in_turn(join_game=join_of_two())
        # Two workers stand beside one site and are both told to build on it.
        [hall] = await units(clients[0], 18, 1)
        site = at(hall) + (10.5 + 0.5j) * (1 if hall.pos.x < 68 else -1)
        for client, owner, side in zip(clients, (1, 2), (1.5, -1.5), strict=True):
            scv = {"unit_type": 45, "owner": owner, "pos": xy(site + side), "quantity": 1}
            await client.ask(debug={"debug": [{"game_state": "minerals"}, {"create_unit": scv}]})
        await in_turn(step={})
        for index in arrival:
            builder = (await units(clients[index], 45, index + 1))[-1]
            await clients[index].ask(
                action={"actions": [action("TERRANBUILD_SUPPLYDEPOT", builder, site)]}
            )
        await in_turn(step={})
        assert not await units(clients[0], 19, 1), "between two players a command takes two loops"
        await in_turn(step={})
        assert [len(await units(clients[0], 19, owner)) for owner in (1, 2)] == [1, 0]

        await clients[0].socket.close()
        assert (await clients[1].ask(step={})).status == api.ended
        results = (await clients[1].ask(observation={})).observation.player_result
        assert results[1].result == api.Victory


@pytest.mark.parametrize("guest_first", [False, True])
@asynchronous
async def test_two_arenas_meet_through_the_join_requests_ports(guest_first):
    join = join_of_two()
    async with running_arena() as (_, _, [host]), running_arena() as (_, _, [guest]):
        early = asyncio.create_task(guest.ask(join_game=join)) if guest_first else None
        await asyncio.sleep(0.1)
        await host.ask(create_game=game_setup("player"))
        joined = await asyncio.gather(host.ask(join_game=join), early or guest.ask(join_game=join))
        assert [reply.join_game.player_id for reply in joined] == [1, 2]
        await guest.ask(action={"actions": [{"action_chat": {"message": "glhf"}}]})
        await asyncio.gather(host.ask(step={"count": 2}), guest.ask(step={"count": 2}))
        for client in host, guest:
            [chat] = (await client.ask(observation={})).observation.chat
            assert (chat.player_id, chat.message) == (2, "glhf")
        leaving = asyncio.create_task(guest.ask(leave_game={}))
        await asyncio.sleep(0.1)
        stepped = await host.ask(step={})
        assert (stepped.error, stepped.status) == ([], api.ended)
        results = (await host.ask(observation={})).observation.player_result
        assert results[0].result == api.Victory
        assert not leaving.done(), "python-sc2 would now kill the winner's game"
        await host.ask(leave_game={})
        assert (await leaving).status == api.launched


@asynchronous
async def test_a_launched_arena_keeps_the_result_until_both_players_have_asked(tmp_path):
    install(tmp_path)
    join, launched = join_of_two(), running_arena(installation=Installation(tmp_path))
    async with launched as (_, _, [host]), running_arena() as (_, _, [guest]):
        await host.ask(create_game=game_setup("player", map_path="Ladder/Arena.SC2Map"))
        await asyncio.gather(host.ask(join_game=join), guest.ask(join_game=join))
        await guest.ask(debug={"debug": [{"end_game": {"end_result": "Surrender"}}]})
        await asyncio.gather(host.ask(step={}), guest.ask(step={}))
        first = asyncio.create_task(host.ask(observation={}))
        await asyncio.sleep(0.1)
        assert not first.done(), "a ladder's proxy would now kill the game of both"
        for seen in await asyncio.gather(first, guest.ask(observation={})):
            assert seen.observation.player_result[0].result == api.Victory


@asynchronous
async def test_an_observation_is_whole_for_a_client_that_reads_only_its_last_piece():
    async with running_arena(game_setup()) as (_, _, [client]):
        await client.ask(join_game=JOIN)
        await client.ask(action={"actions": [{"action_chat": {"message": "gl"}}]})
        await client.ask(step={})
        await client.socket.send_bytes(api.Request(observation={}).SerializeToString())
        fields = UnknownFieldSet(Empty.FromString(await client.socket.receive_bytes()))
    pieces = {field.field_number: field.data for field in fields}  # as protobuf for Rust does
    seen = api.ResponseObservation.FromString(pieces[api.Response.OBSERVATION_FIELD_NUMBER])
    assert seen.observation.raw_data.units
    assert seen.chat[0].message == "gl"


@asynchronous
async def test_the_version_is_one_that_the_game_has_had():
    async with running_arena() as (_, _, [client]):
        pong = (await client.ask(ping={})).ping
    known = {version["label"]: version["base-version"] for version in VERSIONS}
    assert known[pong.game_version] == pong.base_build == pong.data_build > 82457


@asynchronous
async def test_units_are_listed_in_a_new_order_each_time_which_the_seed_decides():
    async def orders(seed):
        async with running_arena(game_setup(seed=seed, map_path="Empty128")) as (_, _, [client]):
            await client.ask(join_game=JOIN)
            frames = [(await client.ask(observation={})).observation for _ in range(2)]
        return [[unit.tag for unit in seen.observation.raw_data.units] for seen in frames]

    first, second = await orders(1)
    assert first != second
    assert sorted(first) == sorted(second)
    assert await orders(1) == [first, second] != await orders(3)


@asynchronous
async def test_two_participants_need_the_same_four_ports():
    join, lone, twice = join_of_two(), join_of_two(), join_of_two()
    lone.ClearField("client_ports")
    twice.server_ports.base_port = twice.server_ports.game_port
    async with running_arena(game_setup("player"), clients=2) as (_, _, [first, second]):
        for bad in (JOIN, lone, twice):
            refusal = (await first.ask(join_game=bad)).join_game
            assert refusal.error == refusal.MissingPorts
        waiting = asyncio.create_task(first.ask(join_game=join))
        await asyncio.sleep(0.1)
        refusal = (await second.ask(join_game=join_of_two())).join_game
        assert refusal.error == refusal.NetworkError
        assert (await second.ask(join_game=join)).status == (await waiting).status == api.in_game


@pytest.mark.skipif(sys.platform != "linux", reason="letter case must matter")
@asynchronous
async def test_a_launched_arena_finds_maps_as_the_linux_build_does(tmp_path):
    install(tmp_path)
    assert {path.name for path in tmp_path.iterdir()} >= {
        ".build.info", "Battle.net", "Maps", "Replays", "SC2Data", "Versions", "maps",
    }  # fmt: skip
    relative, file = "Ladder/Arena.SC2Map", tmp_path / "Maps/Ladder/Arena.SC2Map"

    async def creates(**local_map):
        async with running_arena(installation=Installation(tmp_path)) as (_, _, [client]):
            setup = game_setup()
            setup.local_map.CopyFrom(api.LocalMap(**local_map))
            return (await client.ask(create_game=setup)).status == api.init_game

    assert await creates(map_path=relative)
    assert not await creates(map_path="Arena.SC2Map")
    (tmp_path / "maps").unlink()
    assert not await creates(map_path=relative)
    assert await creates(map_path=str(file))
    assert await creates(map_data=file.read_bytes())
    assert not await creates(map_data=file.read_bytes(), map_path="x" * 261)


@asynchronous
async def test_a_launched_arena_serves_one_client_at_a_time(tmp_path):
    async with (
        running_arena(installation=Installation(tmp_path)) as (_, url, [first]),
        aiohttp.ClientSession() as session,
    ):
        with pytest.raises(aiohttp.WSServerHandshakeError):
            await session.ws_connect(url)
        await first.socket.close()
        await (await session.ws_connect(url)).close()


@asynchronous
async def test_a_web_page_cannot_connect_and_a_client_that_names_an_origin_can():
    async with running_arena() as (_, url, _), aiohttp.ClientSession() as session:
        for origin in ("https://example.invalid", "http://localhost:1", "null"):
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                await session.ws_connect(url, origin=origin)
        own = url.replace("ws:", "http:").removesuffix("/sc2api")  # as websocket-client sends it
        await (await session.ws_connect(url, origin=own)).close()


@asynchronous
async def test_chat_passes_whatever_its_bytes():
    chat = api.Request(action={"actions": [{"action_chat": {"message": "hé"}}]})
    async with running_arena(game_setup()) as (_, _, [client]):
        await client.ask(join_game=JOIN)
        await client.socket.send_bytes(chat.SerializeToString().replace(b"\xa9", b"!"))
        await client.receive()
        await client.ask(step={})
        assert (await client.ask(observation={})).observation.chat[0].message == b"h\xc3!"
