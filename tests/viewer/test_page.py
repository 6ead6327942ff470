"""The page in a real browser: live, served from a recording, and exported."""

import re
import time
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener

import psutil
import pytest
from driving import ROOT, UNDER_WINE, interpreter, result_of, sc2eis
from page_support import ask, click_unit, open_file, rule, topic, viewer
from playwright.sync_api import expect
from viewing import MARKUP, entries_of, next_url, rewrite, with_page, write_sample

from sc2eis.viewer.recording.file import Recording


def test_a_live_game_is_stepped_questioned_and_scrubbed(page, sample):
    resumed = ("--resume", sample.recording, "--at", "0:03")
    with with_page("play", sample.bot, "--json", "--watch", *resumed) as game:
        page.goto(game.url)
        expect(page.locator("#seek")).to_have_attribute("max", "17")
        expect(page.locator("#clock")).to_have_text("0:03 / 0:03")
        click_unit(page, "commandCenter")
        expect(topic(page, "Beliefs")).to_contain_text("mood(calm)")
        expect(rule(page, "base.pl:10")).to_contain_text("Skips train(scv): busy")

        rule(page, "base.pl:7").get_by_text("Why not?").click()
        expect(rule(page, "base.pl:7").locator(".failing")).to_have_text("    mood(eager),")
        expect(page.locator(".why-not").first).to_contain_text("mood(eager)")
        expect(ask(page, "mood(M), delete(mood(_))")).to_contain_text("M = calm")
        expect(ask(page, "motto(M)")).to_contain_text(MARKUP)
        expect(ask(page, "queueSize(N)")).to_contain_text("N = 1")  # which no rule reads
        expect(ask(page, "nonsense(1)").locator(".bad")).to_contain_text("nonsense")

        page.get_by_role("button", name="Step").click()
        expect(page.locator("#seek")).to_have_value("18")
        expect(ask(page, "gameTime(T), L is round(T * 22.4)")).to_contain_text("L = 72")

        page.locator("#seek").fill("0")
        expect(topic(page, "Beliefs")).to_contain_text("mood(eager)")
        expect(rule(page, "base.pl:10")).to_contain_text(re.compile("Does train.scv.*Type = scv"))
        expect(ask(page, "mood(M)")).to_contain_text("Go to the end of the timeline")

        page.get_by_label("Speed").select_option("Max")
        page.get_by_role("button", name="Play").click()
        expect(page.locator("#notice")).to_have_text("Result: undecided")
        expect(page.locator("#clock")).to_have_text("0:15 / 0:15")
        assert result_of(game)["digest"] == sample.result["digest"]


def test_a_goal_agent_is_inspected_in_the_same_way(page):
    with with_page("play", ROOT / "examples" / "goal", "--watch") as game:
        page.goto(game.url)
        page.get_by_role("button", name="Pause").click()
        page.get_by_label("Agent").select_option(label="scv3")
        expect(topic(page, "Beliefs")).to_contain_text("self(3, 'Terran SCV')")
        expect(topic(page, "Percepts")).to_contain_text("self(3, 'Terran SCV')  % sent once")
        page.get_by_role("button", name="manager1").click()
        expect(page.locator("#topic")).to_contain_text(re.compile(r"resources.\d+, 0, 2[46], 30"))
        page.get_by_label("Agent").select_option(label="scv3")
        idle = page.locator(".rule").filter(has_text="if bel(condition(idle))")
        idle.get_by_text("Why not?").click()
        expect(idle.locator(".failing")).to_contain_text("condition(idle)")
        last = page.locator(".rule").last  # whose answer comes below the edge of the list
        last.get_by_text("Why not?").click()
        expect(last.locator(".why-not").last).to_be_in_viewport(ratio=0.9)
        expect(ask(page, "bel(self(Id, _))")).to_contain_text("Id = 3")
        page.close()  # before its server is killed


def test_a_watched_game_plays_once_it_is_opened_and_may_be_cheated_in(page, sample, tmp_path):
    recording = tmp_path / "cheat.rec"
    options = ("--minutes", 0.6, "--json", "--watch", "--record", recording)
    with with_page("play", sample.bot, *options) as game:
        page.goto(game.url)
        expect(page.locator("#clock")).to_contain_text(re.compile("^0:(?!00)"))
        page.get_by_role("button", name="Pause").click()
        page.get_by_label("Cheat").select_option("Add resources")
        page.get_by_role("button", name="Play").click()
        expect(page.locator("#figures")).to_contain_text("5000 gas")
        expect(page.locator("#notice")).to_contain_text("Cheats: resources")
        page.get_by_role("tab", name="Post-mortem").click()
        expect(page.locator("#post-mortem-view")).to_contain_text("0 enemy, as known")
        page.get_by_label("Speed").select_option("Max")
        expect(page.locator("#post-mortem-view")).to_contain_text("attack(9999) was refused")
        assert viewer(page, "session.frameLog.hindsight.moments") == []
        result = result_of(game)
    assert result["cheats"] == ["resources"]
    again = sc2eis("play", sample.bot, "--resume", recording, "--at", "0")
    assert "Cheat    resources" in again.stdout
    assert "went as recorded" in again.stdout


def test_a_game_with_a_person_is_watched_and_recorded_in_real_time(page, sample, tmp_path):
    options = ("--human", "army", "--watch", "--record", tmp_path / "game.rec")
    with with_page("play", sample.bot, *options) as game:
        player = page.context.new_page()
        player.goto(game.url)
        player.get_by_role("button", name="Start").click()
        page.goto(next_url(game))
        player.goto("about:blank")
        expect(page.get_by_role("button", name="Pause")).to_be_disabled()
        page.get_by_role("button", name="boss").click()
        expect(ask(page, "self(_, Name)")).to_contain_text("Name = boss")
        page.close()
    assert Recording(tmp_path / "game.rec").header["terms"]["realtime"]


def test_a_pause_outlasts_the_timeout_of_both_players(page, sample):
    options = ("--minutes", 0.02, "--json", "--watch", "--timeout", 10, "--against", sample.bot)
    with with_page("play", sample.bot, *options) as game:
        time.sleep(11)
        page.goto(game.url)
        assert result_of(game)["game_loop"] == 28
        expect(page.locator("#notice")).to_have_text("Result: undecided")


def test_an_exported_file_shows_minds_errors_and_deaths_from_disk(page, sample, tmp_path):
    asked = []
    page.on("request", lambda request: asked.append(urlsplit(request.url).scheme))
    assert sc2eis("view", sample.recording, "--html", tmp_path / "game.html").returncode == 0
    page.goto((tmp_path / "game.html").as_uri())
    expect(page.locator("#notice")).to_have_text("Result: undecided")
    click_unit(page, "commandCenter")
    expect(topic(page, "Goals")).to_have_text("rich")
    expect(topic(page, "Percepts")).to_contain_text("resources(50,0,12,15)")
    expect(rule(page, "base.pl:10")).to_contain_text("Type = scv")
    rule(page, "base.pl:7").get_by_text("Why not?").click()
    expect(page.locator(".why-not")).to_contain_text("--resume FILE --at 0:00 --watch")

    page.get_by_label("Next error").click()
    expect(page.locator("#clock")).to_contain_text("0:04 /")
    expect(page.locator("#topic")).to_contain_text("base.pl:6")
    rule(page, "base.pl:7").get_by_text("Why not?").click()
    expect(page.locator(".why-not")).to_contain_text("--at 0:04.1 --watch")  # loop 92
    page.get_by_label("Next death").click()
    expect(page.locator("#subject h2")).to_have_text("scv2")
    expect(topic(page, "Actions")).to_contain_text("attack(9999) was refused: unknownTarget")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#subject")).to_contain_text("not in the game")
    assert set(asked) <= {"file", "data"}


def test_markup_stays_text(page, sample, tmp_path):
    header, *entries = entries_of(sample.recording)
    entries[1]["entities"][0][1] = MARKUP  # the manager's name
    marked = rewrite(tmp_path / "marked.rec", [header | {"title": MARKUP}, *entries])
    open_file(page, marked, tmp_path)
    page.locator("#seek").fill("6")
    click_unit(page, "commandCenter")
    for name in ("Beliefs", "Prints", "Messages"):
        expect(topic(page, name)).to_contain_text(MARKUP)
        assert page.locator("img, b").count() == 0
    page.get_by_role("tab", name="Team").click()
    for part in ("#title", "#managers", "#rules", "#board", "#auctions", "#work"):
        expect(page.locator(part)).to_contain_text(MARKUP)
    assert page.locator("img, b").count() == 0


def test_the_team_view_shows_messages_bids_work_and_plots(page, sample, tmp_path):
    open_file(page, sample.recording, tmp_path)
    page.get_by_role("tab", name="Team").click()
    page.locator("#seek").fill("12")
    expect(page.locator("#flows title").filter(has_text="scv to boss")).to_have_count(1)
    expect(page.locator(".auction")).to_contain_text(re.compile("boss.*sweep.*done"))
    expect(page.locator(".auction .won")).to_have_text("scv14 14")
    expect(page.locator("#board")).to_contain_text("motto")
    expect(page.locator("#work")).to_contain_text(re.compile(r"base\.pl:10\d+"))
    expect(page.locator("#plots")).to_contain_text("13 used15 limit")
    page.locator(".auction .won button").click()
    expect(page.locator("#subject h2")).to_have_text("scv14")


def test_seeking_gives_the_world_that_playing_does(page, sample, tmp_path):
    open_file(page, sample.recording, tmp_path)
    plain = "(_, v) => (v instanceof Map ? [...v] : v instanceof Uint8Array ? v.join('') : v)"
    state = f"JSON.stringify({{...session.frameLog.at(i), terrain: 0}}, {plain})"
    forwards = viewer(page, f"session.frameLog.loops.map((_, i) => {state})")
    backwards = viewer(page, f"[...session.frameLog.loops.keys()].reverse().map((i) => {state})")
    assert forwards == backwards[::-1]
    assert len(set(forwards)) == 85
    own = viewer(
        page, "[...session.frameLog.at(84).units.values()].filter((u) => u.side === 'self')"
    )
    assert len(own) == sum(sample.result["units"].values())


def test_the_map_pans_zooms_and_draws_each_overlay(page, sample):
    with with_page("view", sample.recording) as process:
        page.goto(process.url)
        expect(page.locator("#notice")).to_have_text("Result: undecided")
        page.mouse.move(400, 300)
        start = viewer(page, "map.camera")
        page.mouse.down()
        page.mouse.move(336, 300, steps=2)
        page.mouse.up()
        assert viewer(page, "map.camera.x") == pytest.approx(start["x"] + 64 / start["zoom"])
        page.get_by_label("Zoom in").click()
        assert viewer(page, "map.camera.zoom") > start["zoom"]
        page.get_by_role("button", name="Whole map").click()
        picture = "(map.draw(), document.getElementById('map').toDataURL())"
        pictures = {viewer(page, picture)}
        for button in page.locator("#layers button").all():
            button.click()
            pictures.add(viewer(page, picture))
        assert len(pictures) == 7


def test_the_first_version_of_the_format_still_opens(page, tmp_path):
    open_file(page, ROOT / "tests" / "viewer" / "version1.rec", tmp_path)
    click_unit(page, "commandCenter")
    expect(topic(page, "Beliefs")).to_contain_text("mood(eager)")
    expect(rule(page, "base.pl:10")).to_contain_text("Does train(scv)")
    page.get_by_role("tab", name="Team").click()
    page.locator("#seek").fill(page.locator("#seek").get_attribute("max"))
    expect(page.locator(".auction")).to_contain_text(re.compile("boss.*sweep.*done"))
    expect(page.locator(".auction .won")).to_have_text("scv14 14")
    expect(page.locator("#work")).to_contain_text(re.compile(r"only one frame a second.*base\.pl"))


def test_a_live_game_explains_a_library_s_rule_and_shows_any_bid(page, sample, tmp_path):
    worker = """
        :- use_module(library(bidder)).
        bid(sweep, _, Value) :- self(Id, _), member(Id-Value, [3-inf, 4-(1 rdiv 4), 5-(-inf)]).
        event :- gameTime(0.0), _ is 1 / 0.
    """
    bot = write_sample(tmp_path / "bot", worker=worker)
    resumed = ("--resume", sample.recording, "--at", 0)
    with with_page("play", bot, "--watch", "--minutes", 0.03, *resumed) as game:
        page.goto(game.url)
        page.get_by_label("Agent").select_option(label="scv3")
        page.get_by_role("button", name="library(bidder)").click()
        card = page.locator(".library .rule").filter(has_text="act(").last
        card.get_by_text("Why not?").click()
        expect(card.locator(".failing")).to_contain_text("bidder_job")
        expect(card).to_contain_text("an error in the rule at worker.pl:3 came first")
        assert viewer(page, "session.frameLog.last") == 0, "it waits at the moment"
        page.get_by_role("button", name="Play").click()
        page.get_by_role("tab", name="Team").click()
        expect(page.locator("#notice")).to_have_text("Result: undecided")
        bids = page.locator(".bids").last
        expect(bids).to_have_text(re.compile("scv3 Infinity.*scv4 0.25.*scv5 -Infinity"))


def test_the_server_is_on_loopback_and_needs_its_token_and_its_origin(sample):
    def status(url, body=None, **headers):
        try:
            with build_opener(ProxyHandler({})).open(Request(url, body, headers)) as response:
                return response.status
        except HTTPError as error:
            return error.code

    with with_page("play", sample.bot, "--watch") as game:
        url, port = game.url, urlsplit(game.url).port
        origin = f"http://127.0.0.1:{port}"
        sockets = [s for c in interpreter(game).children() for s in c.net_connections()]
        if UNDER_WINE:  # which does not tell whose a socket is
            sockets = psutil.net_connections()
        assert {s.laddr.ip for s in sockets if s.laddr.port == port} == {"127.0.0.1"}
        assert status(url) == status(url + "map/map.js", Origin=origin) == 200
        for path in ("/", "/frames", f"/{'0' * 32}/", f"/{'0' * 32}/map/map.js", "/%C3%A9/frames"):
            assert status(origin + path) == 403
        cheat = (url + "cheat", b'{"name": "reveal"}')
        for other in ("http://example.invalid", "http://127.0.0.1:1", "null"):
            assert status(*cheat, Origin=other) == 403
        assert status(url + "frames", Host=f"example.invalid:{port}") == 403
        for body in (b"", b"[]", b'{"name": "win"}', b'{"name": 1}', b'{"playing":1, "speed":-1}'):
            assert {status(url + each, body) for each in ("cheat", "pace", "inquire")} == {400}
        assert status(*cheat, Origin=origin) == 200
