"""The EIS surface, subscriptions, several hosts, watchers and security, over real sockets."""

import contextlib
import time
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest
import trustme
from driving import UNDER_WINE, Driver, connector, driving, sc2eis, settings
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection_pb2, reflection_pb2_grpc
from s2clientprotocol import sc2api_pb2 as api
from scripted import ScriptedGame

from sc2eis.client import ClientError, Environment, Team
from sc2eis.connector.service.server import Endpoint
from sc2eis.percepts.providers import GLOBAL_PROVIDERS
from sc2eis.proto import actions_pb2 as act
from sc2eis.proto import environment_pb2 as pb
from sc2eis.proto import percepts_pb2 as see
from sc2eis.proto.percepts_pb2 import Died
from sc2eis.proto.terms import PERCEPTS

Code = grpc.StatusCode
REGISTER, UNREGISTER, ASSOCIATE, FREE = pb.Relation.Change.values()


@pytest.fixture
def game():
    return ScriptedGame()


def code_of(call, *arguments):
    with pytest.raises(ClientError) as error:
        call(*arguments)
    return error.value.code


def kinds_sent(frame):
    return {fact.WhichOneof("kind") for c in frame.changes for fact in (*c.added, *c.deleted)}


def test_states_change_only_as_eis_allows(game):
    with connector(game, paused=True) as environment:
        assert environment.describe().state == pb.INITIALIZING
        assert code_of(environment.start) == Code.FAILED_PRECONDITION
        assert code_of(environment.init, settings("resourses")) == Code.INVALID_ARGUMENT
        environment.init(settings())
        assert code_of(environment.init, settings()) == Code.FAILED_PRECONDITION
        stream = environment.attach("test")
        while (overview := environment.describe()).state != pb.PAUSED:
            time.sleep(0.01)
        assert (len(overview.entities), overview.next_states) == (13, [pb.RUNNING, pb.KILLED])
        assert code_of(environment.pause) == Code.FAILED_PRECONDITION
        environment.start()
        outcomes = []
        for frame in Team(stream):
            outcomes.append(frame.outcome)
            if len(outcomes) == 2:
                assert environment.kill().next_states == []
        assert (outcomes, stream.state) == ([0, 0, pb.UNDECIDED], pb.KILLED)
        assert environment.result.result(20).result == "undecided"


def test_a_game_that_is_cut_short_does_not_tell_of_an_event_twice(game):
    with driving(game, "died") as driver:
        game.remove(game.one("CommandCenter"), reported=True)
        driver.step()
        assert len(driver.rows(Died)) == 1
        driver.environment.kill()
        assert (driver.step().outcome, driver.rows(Died)) == (pb.UNDECIDED, [])


def test_a_pause_stops_the_game_even_for_a_free_host(game):
    with connector(game, settings()) as environment:
        frames = iter(Team(environment.attach("test", free=True)))
        next(frames)
        loop = environment.pause().loop
        time.sleep(0.3)
        assert game.observation.game_loop == environment.describe().loop == loop
        environment.start()
        assert next(frame for frame in frames if frame.loop > loop)


def test_a_real_time_game_is_never_stepped_and_cannot_be_paused(game):
    def run_on(request):
        game.observation.game_loop = request.observation.game_loop

    game.answers["observation"] = run_on
    with driving(game, "said", options={"realtime": True}) as driver:
        assert code_of(driver.environment.pause) == Code.FAILED_PRECONDITION
        game.response.chat.add(player_id=2, message="hello")
        while game.observation.game_loop < 200:  # the host is slow, and the game runs on
            time.sleep(0.01)
        assert driver.step().loop >= 196
        assert driver.rows(see.Said) == [("enemy", "hello")]
    assert game.sent("create_game")[0].realtime
    assert not game.sent("step")


def test_agents_and_entities_relate_many_to_many(game):
    with driving(game, own_agents=True) as driver:
        environment, team = driver.environment, driver.team

        def relate(change, agent="", entity=0):
            relation = pb.Relation(change=change, agent=agent, entity=entity)
            overview = environment.relate(team.stream, relation)
            return {m.entity.id: list(m.agents) for m in overview.entities if m.agents}

        (
            relate(REGISTER, "ann"),
            relate(REGISTER, "bob"),
            relate(ASSOCIATE, "ann", 1),
            relate(ASSOCIATE, "ann", 2),
        )
        assert relate(ASSOCIATE, "bob", 2) == {1: ["ann"], 2: ["ann", "bob"]}
        for mistake in [
            (REGISTER, "ann"),
            (ASSOCIATE, "eve", 1),
            (ASSOCIATE, "ann", 99),
            (FREE, "bob", 1),
        ]:
            assert code_of(relate, *mistake) == Code.INVALID_ARGUMENT
        team.reply.acts.add(agent="ann", actions=[act.Action(hold={})])
        driver.step()
        assert len(game.commands()) == 2
        assert relate(FREE, "ann") == {2: ["bob"]}
        assert relate(FREE, entity=2) == {}
        assert driver.step().freed == [1, 2]
        relate(ASSOCIATE, "bob", 3)
        game.remove(
            next(u for u in game.raw.units if str(u.tag) == environment.query("tag", 3)),
            reported=True,
        )
        assert driver.step().deleted == [3]
        assert relate(UNREGISTER, "ann") == {}
        assert environment.describe().agents == ["bob"]


def test_each_kind_of_action_error_is_typed(game):
    game.add("SiegeTank")
    with driving(game) as driver:
        team, (tank,) = driver.team, driver.team.of_kind("siegeTank")
        team.reply.relations.add(change=REGISTER, agent="idler")
        for agent, entity, action in [
            ("nobody", 1, {"stop": {}}),
            ("idler", 0, {"stop": {}}),
            ("scv2", 1, {"stop": {}}),
            ("", 1, {}),
            ("", 1, {"lift": {}}),
            ("", tank.id, {"ability": {"name": "unsiege"}}),
            ("", 1, {"build": {"type": "commandCenter"}}),
        ]:
            team.reply.acts.add(agent=agent, entity=entity, actions=[act.Action(**action)])
        assert [refusal.kind for refusal in driver.step().refusals] == [1, 2, 3, 4, 5, 6, 7]


def test_queries_answer_for_the_match_and_its_entities(game):
    with driving(game) as driver:
        query = driver.environment.query
        assert [query(name) for name in ("map", "race", "REWARD ann", "result", "colour")] == [
            game.game_info.map_name, "terran", "0", None, None,
        ]  # fmt: skip
        assert (query("type", 1), query("presence", 1)) == ("scv", "present")
        assert code_of(query, "type", 999) == Code.NOT_FOUND


def test_a_host_gets_only_what_its_own_entities_subscribe_to(game, monkeypatch):
    monkeypatch.delitem(GLOBAL_PROVIDERS, PERCEPTS["mineral_field"])  # computing it would fail
    subscriptions = {
        "scv": {"names": ["resources"]},
        "building": {"names": ["count"]},
        "marine": {"names": ["map"]},
    }
    with connector(
        game, pb.Settings(race="terran", subscriptions=subscriptions), hosts=2
    ) as environment:
        workers, rest = (
            Team(environment.attach("a", ["worker"])),
            Team(environment.attach("b", ["*"])),
        )
        first, second = workers.receive(), rest.receive()
        assert kinds_sent(first) == {"self", "status", "order", "resources"}
        assert kinds_sent(second) == {
            "self",
            "status",
            "order",
            "queue_size",
            "rally_point",
            "count",
        }
        assert (len(workers.entities), len(rest.entities)) == (12, 1)


def next_frames(*teams):
    """Hosts on one thread must all reply before any of them waits."""
    for team in teams:
        team.send_reply()
    return [team.receive() for team in teams]


def test_hosts_exchange_messages_and_posts_but_not_entities(game):
    with connector(game, settings(), hosts=2) as environment:
        late, early = Team(environment.attach("z", ["scv"])), Team(environment.attach("a", ["*"]))
        late.receive(), early.receive()
        worker, (base,) = late.of_kind("scv")[0], early.entities.values()
        worker.send(base.id, "hello")
        base.send("worker", "dig")
        for team in (late, early):
            team.post("boss", "a" if team is early else "z")
        late.reply.acts.add(entity=base.id, actions=[act.Action(train={"type": "scv"})])
        late.reply.messages.add(sender=base.id, address="all", content="forged")
        late.reply.relations.add(change=ASSOCIATE, agent=worker.description.name, entity=base.id)
        frame, _ = next_frames(late, early)
        assert [(m.sender, m.content) for m in base.inbox] == [(worker.id, "hello")]
        assert [(m.sender, m.content) for m in worker.inbox] == [(base.id, "dig")]
        assert late.posted == early.posted == {"boss": "z"}
        assert ([r.kind for r in frame.refusals], len(frame.errors)) == (
            [pb.Refusal.WRONG_ENTITY],
            2,
        )
        late.stream.welcome.host_key = "a guess"
        assert (
            code_of(environment.relate, late.stream, pb.Relation(agent="x"))
            == Code.PERMISSION_DENIED
        )
    assert not game.commands()


def test_a_host_that_attaches_again_gets_a_fresh_snapshot(game):
    with driving(game, "own") as driver:
        driver.team.post("plan", "rush")
        driver.step(2)
        driver.team.stream.close()
        while driver.environment.describe().entities[0].host:
            time.sleep(0.01)
        again = Driver(game, driver.environment)
        assert again.frame.loop <= 12
        assert again.rows(see.Own) == driver.rows(see.Own)
        assert (len(again.frame.entities), again.team.posted) == (13, {"plan": "rush"})
        assert not again.step().errors


def test_a_stepped_watcher_sees_every_frame_and_a_free_one_delays_none(game):
    with connector(game, settings(), minutes=0.03) as environment:
        assert code_of(next, environment.watch(["status"])) == Code.INVALID_ARGUMENT
        stepped, free = environment.watch(["gameframe"], stepped=True), environment.watch()
        watching = ThreadPoolExecutor().submit(list, stepped)
        team = Team(environment.attach("test"))
        for _ in team:
            team.entities[1].act(act.Move(x=40, y=130))
            team.entities[1].act(act.Lift())
            team.reply.reports.add(entity=1, text="thinking")
            if team.frame.loop == 36:
                first = next(free)
                free.close()
        scenes = watching.result(20)
        assert [scene.changes.added[0].gameframe.loop for scene in scenes] == list(range(0, 44, 4))
        assert scenes[-1].outcome == pb.UNDECIDED
        assert (first.loop, len(first.units), len(first.acts), len(first.refusals)) == (
            0,
            len(game.raw.units),
            1,
            1,
        )
        assert first.reports[0].text == "thinking"


@pytest.mark.parametrize("token", ["", "wrong"])
def test_a_client_without_the_token_gets_nothing(game, token):
    with (
        connector(game, settings()) as environment,
        Environment(environment.address, token) as stranger,
    ):
        for call in (
            stranger.describe,
            stranger.kill,
            lambda: stranger.attach("x"),
            lambda: next(stranger.watch()),
        ):
            assert code_of(call) == Code.UNAUTHENTICATED
        with (
            grpc.insecure_channel(environment.address) as channel,
            pytest.raises(grpc.RpcError) as error,
        ):
            health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest())
        assert error.value.code() == Code.UNAUTHENTICATED
        assert environment.describe().state == pb.INITIALIZING
        assert environment.address.startswith("127.0.0.1:")


def test_health_and_reflection_are_served(game):
    with (
        connector(game, settings()) as environment,
        grpc.insecure_channel(environment.address) as channel,
    ):
        metadata = [("authorization", f"Bearer {environment.token}")]
        request = health_pb2.HealthCheckRequest(service="sc2eis.Environment")
        assert health_pb2_grpc.HealthStub(channel).Check(request, metadata=metadata).status == 1
        asking = iter(
            [reflection_pb2.ServerReflectionRequest(file_containing_symbol="sc2eis.Environment")]
        )
        (answer,) = reflection_pb2_grpc.ServerReflectionStub(channel).ServerReflectionInfo(
            asking, metadata=metadata
        )
        assert b"Describe" in answer.file_descriptor_response.file_descriptor_proto[0]


@pytest.mark.skipif(UNDER_WINE, reason="Wine 8 lacks the source of random numbers of gRPC's TLS")
def test_tls_admits_only_a_client_that_trusts_it(game, tmp_path):
    authority = trustme.CA()
    issued = authority.issue_cert("127.0.0.1")
    files = {name: tmp_path / name for name in ("root", "certificate", "key")}
    for pem, path in zip(
        (authority.cert_pem, issued.cert_chain_pems[0], issued.private_key_pem),
        files.values(),
        strict=True,
    ):
        pem.write_to_path(path)
    with connector(
        game, settings(), Endpoint(certificate=files["certificate"], key=files["key"])
    ) as plain:
        assert code_of(plain.describe) == Code.UNAVAILABLE
        with Environment(plain.address, plain.token, files["root"]) as secure:
            assert secure.describe().version == 1


def test_any_address_but_loopback_needs_tls():
    done = sc2eis("serve", "--listen", "0.0.0.0:0")
    assert (done.returncode, "needs TLS" in done.stderr) == (2, True)


@pytest.mark.parametrize("junk", [b"\xff\xff\xff", b"", b"\x12\x00", b"\0" * 17 * 2**20], ids=len)
def test_a_malformed_or_oversized_message_ends_only_its_own_call(game, junk):
    if UNDER_WINE and len(junk) > 2**20:
        pytest.skip("Wine 8 can send part of a large buffer, at which gRPC aborts")
    with driving(game) as driver, grpc.insecure_channel(driver.environment.address) as channel:
        metadata = [("authorization", f"Bearer {driver.environment.token}")]
        attach = pb.HostMessage(attach={"name": "junk", "free": True}).SerializeToString()
        with pytest.raises(grpc.RpcError):
            list(channel.stream_stream("/sc2eis.Environment/Host")(iter([junk]), metadata=metadata))
        with pytest.raises(grpc.RpcError):
            channel.unary_unary("/sc2eis.Environment/SetState")(junk, metadata=metadata)
        later = channel.stream_stream("/sc2eis.Environment/Host")(
            iter([attach, junk]), metadata=metadata
        )
        while not later.done():
            driver.step()
            with contextlib.suppress(grpc.RpcError):
                next(later, None)
        game.end(api.Victory)
        assert driver.finish().result == "victory"
