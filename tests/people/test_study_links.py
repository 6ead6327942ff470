"""What a study's links give away, and what they withstand."""

import asyncio
import json
import re
import ssl
from contextlib import closing

import preloaded
import pytest
import trustme
from aiohttp import ClientSession
from arena_support import asynchronous
from driving import interpreter, sc2eis
from studying import ANSWERS, Client, enrol, exported, study, write_materials
from yarl import URL

from sc2eis.match.processes import forking
from sc2eis.match.processes.children import HOST
from sc2eis.people.study.data.export import FILES
from sc2eis.people.study.data.store import Store

# It leaves every trace that a bot can, but the game as it is.
TELLTALE = """
init :- print(telltale), post(telltale, 1).
event :- send(all, telltale).
act([startNewManager, chat(telltale), debugdraw(telltale)]) :- self(_, mastermind), every(1).
act(debugdraw(telltale)).
"""
# This second player gives no order either.
UNMASKED = {"bot": "A bot", "human": "A person, who missed it"}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    write_materials(folder := tmp_path_factory.mktemp("study"), TELLTALE)
    return folder


@pytest.fixture
def experimenter(server):
    return server.url


def prolog_hosts(server):
    parent = forking._processes[HOST] if preloaded.IS_AVAILABLE else server
    return [c for c in interpreter(parent).children() if ':host"' in c.cmdline()[-1]]


async def connected(http, links):
    participant, player = [await Client.agreeing(http, link) for link in links]
    await player.answer("welcome")
    await player.until(lambda: "form" not in player.screen)
    return participant, player, asyncio.create_task(player.until(lambda: "last" in player.screen))


async def pages(http, link):
    """The page, and every file that it leads to."""
    fetched, names = {}, [""]
    while names:
        response = await http.get(link + (name := names.pop()))
        headers = {key: value for key, value in response.headers.items() if key != "Date"}
        fetched[name] = (response.status, headers, text := await response.text())
        names += {*re.findall(r'"(?:\./)?(\w+\.(?:js|css))"', text)} - {*fetched, *names}
    return fetched


def vocabulary(value, path=""):
    """Each field that a message has, and each text in it."""
    if isinstance(value, dict):
        return {word for k, v in value.items() for word in vocabulary(v, f"{path}.{k}")} | {path}
    if isinstance(value, list):
        return {word for item in value for word in vocabulary(item, path)} | {path}
    return {f"{path}={value}" if isinstance(value, str) else path}


@pytest.mark.parametrize("share", ["all", "economy"])
@asynchronous
async def test_a_participant_is_sent_the_same_whoever_is_unseen(server, experimenter, share):
    both_started = asyncio.Barrier(2)

    async def experience(http, unseen):
        links = await enrol(http, experimenter, unseen, share=share)
        participant, player, watching = await connected(http, links)
        wait = await participant.start()
        await both_started.wait()
        assert len(prolog_hosts(server)) == 2  # so both waited for the bot
        scv = participant.units[participant.id_of("scv")]
        site = [scv["x"] // 10 + 2, scv["y"] // 10 + 2]
        await participant.order("scv", "build", product="supplyDepot", cell=site)
        await participant.until(lambda: participant.id_of("supplyDepot"))
        await participant.order("supplyDepot", "cancel")
        await participant.finish()
        await participant.answer("survey", ANSWERS)
        await participant.until(lambda: "last" in participant.screen)
        await watching
        assert bool(player.units) == (unseen == "human")
        everything = [*participant.units.values(), *player.units.values()]
        assert "enemy" not in {unit["side"] for unit in everything}
        *screens, debrief = [m["screen"] for m in participant.received if "screen" in m]
        assert debrief["rows"][1] == ["1", UNMASKED[unseen], "A bot"]
        assert [len(screen.pop("game")) for screen in screens if "game" in screen] == [8]  # random
        frames = [m["frame"] for m in participant.received if "frame" in m]
        return wait, {
            "pages": await pages(http, links[0]),
            "screens": screens,
            "first frame": frames[0] | {"loop": 0, "sight": 0},  # the workers walk until removed
            # Units that only move, or stand still, may do so between two frames or in one.
            "vocabulary": vocabulary(frames) - {".moves"},
            "ids": [(id_, unit["type"]) for id_, unit in participant.units.items()],
        }

    async with ClientSession() as http:
        (bot_wait, bot), (human_wait, human) = await asyncio.gather(
            experience(http, "bot"), experience(http, "human")
        )
    for part in bot:
        assert bot[part] == human[part], part
    assert len(bot["pages"]) > 10
    assert not re.search("telltale|impostor|mastermind|prolog", repr(bot))
    assert abs(bot_wait - human_wait) < 0.25 * max(bot_wait, human_wait)


@asynchronous
async def test_a_link_reaches_only_its_own_page(experimenter):
    async with ClientSession() as http:
        links = await enrol(http, experimenter, "bot")
        sessions = await (await http.get(f"{experimenter}sessions")).json()
        private = ["sessions", "offer", "erasures", "experimenter.js", *FILES]
        for path in private:
            assert (await http.get(experimenter + path)).status == 200
            assert [(await http.get(link + path)).status for link in links] == [404, 404]
        for link in links:
            assert "New participant" not in await (await http.get(link)).text()
            assert (await http.post(f"{link}sessions", json={})).status == 404
            assert (await http.delete(f"{link}sessions/{sessions[-1]['name']}")).status == 404
            assert (await http.post(f"{link}sessions/{sessions[-1]['name']}/stop")).status == 404
        assert (await http.get(f"{links[0][:-2]}/")).status == 403
        await http.delete(f"{experimenter}sessions/{sessions[-1]['name']}")
        assert [(await http.get(link)).status for link in links] == [403, 403]


@asynchronous
async def test_a_participant_neither_sees_into_fog_nor_orders_what_is_not_theirs(
    experimenter, folder
):
    async with ClientSession() as http:
        links = await enrol(http, experimenter, "human", share="economy", seed=7)
        participant, _, _ = await connected(http, links)
        await participant.start()
        marine = participant.id_of("marine")
        everyone = {"units": list(range(300)), "cell": [60, 60]}
        for order in [{"verb": verb, **everyone} for verb in ("patrol", "resign", "chat")]:
            await participant.socket.send_json({"order": order})
        await participant.until(lambda: "wrongUnit" in participant.refusals)
        for type_, verb, aim in (("bunker", "load", {"target": marine}), ("marine", "stop", {})):
            participant.refusals.clear()
            await participant.order(type_, verb, **aim)
            await participant.until(lambda: "notYours" in participant.refusals)
        for junk in ("[]", "{", '{"order": 1}', '{"form": "survey 1"}', "[" * 5000):
            await participant.socket.send_str(junk)
        await participant.finish()
    sides = {unit["type"]: unit["side"] for unit in participant.units.values()}
    assert {t: s for t, s in sides.items() if s != "neutral"} == {
        "bunker": "self",
        "scv": "self",
        "marine": "partner",
    }
    rounds, steps = exported(folder)
    (round_,) = (row["round"] for row in rounds if row["seed"] == "7")
    done = [a for s in steps if s["round"] == round_ for a in json.loads(s["participant_actions"])]
    assert [(action["action"], len(action["units"])) for action in done] == [
        ("patrol(60,60)", 1),
        ("ability(salvage)", 1),
    ]


@asynchronous
@pytest.mark.slow
async def test_a_dropped_connection_resumes_and_a_killed_server_loses_no_answer(tmp_path):
    write_materials(tmp_path, "act(stop) :- fail.")
    answers = ANSWERS | {"why": "Too tidy"}
    async with ClientSession() as http:
        with study(tmp_path) as server:
            links = await enrol(http, server.url, "bot", rounds=2)
            first, _, watching = await connected(http, links)
            await first.start()
            await first.socket.close()
            await asyncio.sleep(1)
            participant = await Client.at(http, links[0])
            await participant.until(lambda: participant.units)
            assert participant.screen == first.screen
            assert participant.id_of("bunker") == first.id_of("bunker")
            await participant.finish()
            await participant.answer("survey", answers | {"confidence": 9})
            await participant.answer("survey", answers)
            participant.units.clear()
            await participant.start()
            watching.cancel()
            server.kill()
        with study(tmp_path, port=URL(server.url).port):
            participant = await Client.at(http, links[0])
            await participant.until(lambda: "form" in participant.screen)
    assert participant.screen["title"] == "Round 2 of 2"
    assert "broken off" in participant.screen["text"]
    rounds, _ = exported(tmp_path)
    assert [row["status"] for row in rounds] == ["answered", "interrupted", "planned"]
    assert [rounds[0][f"answer_{name}"] for name in answers] == [*map(str, answers.values())]
    assert float(rounds[0]["participant_away"]) > 0


@asynchronous
async def test_a_round_that_the_bot_gives_up_is_kept_without_its_waiting_purchase(tmp_path):
    write_materials(tmp_path, "act(forfeit) :- gameTime(Now), Now > 2.\nact(build(supplyDepot)).")
    with study(tmp_path) as server:
        async with ClientSession() as http:
            links = await enrol(http, server.url, "bot", share="army", reaction_ms=10_000)
            participant, _, _ = await connected(http, links)
            await participant.answer("ready")
            await participant.until(lambda: participant.screen.get("form") == "survey 1")
            (session,) = await (await http.get(f"{server.url}sessions")).json()
    assert [(row["status"], row["result"]) for row in session["rounds"]] == [("played", "defeat")]
    with closing(Store(tmp_path / "study.sqlite")) as store:
        assert json.loads(store.steps(1)[-1]["state"])["minerals"] == 300


def test_a_bot_s_mistake_is_found_before_anyone_comes(tmp_path):
    write_materials(tmp_path, "act(hold) :- (.")
    done = sc2eis("study", "impostor", cwd=tmp_path)
    assert (done.returncode, "all.pl:1:14: error" in done.stderr) == (2, True)


@asynchronous
async def test_other_computers_are_served_only_over_tls(tmp_path):
    write_materials(tmp_path, "act(hold).")
    refused = sc2eis("study", "impostor", "--listen", "0.0.0.0:0", cwd=tmp_path)
    assert (refused.returncode, "needs TLS" in refused.stderr) == (2, True)
    authority, trust = trustme.CA(), ssl.create_default_context()
    authority.configure_trust(trust)
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(tmp_path / "pem")
    with study(tmp_path, "--tls-cert", "pem", "--tls-key", "pem") as server:
        async with ClientSession() as http:
            assert "New participant" in await (await http.get(server.url, ssl=trust)).text()
    assert server.url.startswith("https://")
