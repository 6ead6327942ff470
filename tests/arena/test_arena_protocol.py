"""The API's states and errors, through real sockets."""

import asyncio
import functools

import pytest
from arena_support import JOIN, OPPONENTS, action, at, game_setup, running_arena, xy
from s2clientprotocol import sc2api_pb2 as api


def asynchronous(test):
    @functools.wraps(test)
    def run(*args, **kwargs):
        asyncio.run(test(*args, **kwargs))

    return run


async def units(client, unit_type, owner):
    seen = (await client.ask(observation={})).observation.observation.raw_data.units
    return [unit for unit in seen if (unit.unit_type, unit.owner) == (unit_type, owner)]


@asynchronous
async def test_a_game_passes_through_the_apis_states():
    async with running_arena() as (server, _, [client]):
        pong = await client.ask(ping={}, id=7)
        assert (pong.id, pong.status) == (7, api.launched)
        assert (await client.ask(available_maps={})).available_maps.local_map_paths
        assert (await client.ask(observation={})).error == ["Not in a game"]
        assert "create_game" in (await client.ask(join_game=JOIN)).error[0]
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


@pytest.mark.parametrize(
    ("change", "details"), [({"difficulty": "Hard"}, "VeryEasy"), ({"race": "Zerg"}, "Zerg")]
)
@asynchronous
async def test_an_opponent_that_is_not_simulated_is_refused(change, details):
    players = [OPPONENTS["player"], OPPONENTS["easy"] | change]
    async with running_arena() as (_, _, [client]):
        reply = await client.ask(
            create_game={"local_map": {"map_path": "x"}, "player_setup": players}
        )
        assert reply.create_game.error == api.ResponseCreateGame.InvalidPlayerSetup
        assert details in reply.create_game.error_details
        assert reply.status == api.launched


@asynchronous
async def test_bad_requests_get_an_error_and_the_game_goes_on():
    async with running_arena(game_setup(), clients=2) as (_, _, [client, latecomer]):
        refused = await client.ask(join_game={"race": "Protoss", "options": {"raw": True}})
        assert "Protoss" in refused.join_game.error_details
        await client.ask(join_game={"race": "Random", "options": {"raw": True}})
        full = await latecomer.ask(join_game=JOIN)
        assert full.join_game.error == api.ResponseJoinGame.GameFull
        await client.socket.send_bytes(b"\xff\xff\xff")
        assert "Request" in (await client.receive()).error[0]
        assert (await client.ask()).error == ["Empty request."]
        assert "save_replay" in (await client.ask(save_replay={})).error[0]
        zergling = {"create_unit": {"unit_type": 105, "owner": 1, "quantity": 1}}
        assert "105" in (await client.ask(debug={"debug": [zergling]})).error[0]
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
        await in_turn(join_game=JOIN)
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
        assert [len(await units(clients[0], 19, owner)) for owner in (1, 2)] == [1, 0]

        await clients[0].socket.close()
        assert (await clients[1].ask(step={})).status == api.ended
        results = (await clients[1].ask(observation={})).observation.player_result
        assert results[1].result == api.Victory
