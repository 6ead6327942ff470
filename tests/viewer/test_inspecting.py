"""What the page says of a bot that does too much of everything, and how it is worked."""

import re

import pytest
from driving import play, write_bot
from page_support import click_unit, rule, topic, viewer
from playwright.sync_api import expect

from sc2eis.viewer.export import write_html

MAS = """
race = "terran"
managers = ["boss"]
agents = { boss = "boss.pl", commandCenter = "base.pl", scv = "worker.pl" }
percepts = { boss = ["died"], commandCenter = ["own", "mineralField"], scv = ["count"] }
"""
BOSS = """
init :- forall(between(1, 310, N), insert(known(N))), send(scv, early).
:- use_module(library(auctioneer)).
event :- gameTime(T), T < 7, offer(sweep(T), scv).
event :- every(1), numlist(1, 5000, Numbers), sum_list(Numbers, _).
event :- gameTime(T), print(T), nl.
:- include('library/auctioneer').
""" + "".join(f"event :- gameTime(-{n}).\n" for n in range(1, 31))
BASE = """
act(morph(orbitalCommand)).
act(queued(train(scv))) :- gameTime(Now), Now < 0.3.
act(debugdraw(again)) :- every(10).
"""
WORKER = """
event :- gameTime(Now), Now < 0.1, _ is 1 / 0.
act(build(Type)) :- self(3, _), member(Type, [supplyDepot, barracks]), \\+ count(Type, 1).
:- use_module(library(bidder)).
bid(sweep(_), _, Id) :- self(Id, _).
perform(sweep(_), []).
"""
CHEATS = ("--cheat", "resources", "--cheat", "fast-build")


@pytest.fixture(scope="module")
def busy(tmp_path_factory):
    """The address of its exported game."""
    folder = tmp_path_factory.mktemp("busy")
    bot = write_bot(folder / "bot", MAS, boss=BOSS, base=BASE, worker=WORKER)
    (bot / "library").mkdir()
    (bot / "library/auctioneer.pl").write_text("event :- gameTime(-99).")
    play(bot, "--minutes", 0.4, "--record", folder / "game.rec", *CHEATS)
    write_html(folder / "game.rec", folder / "game.html")
    return (folder / "game.html").as_uri()


@pytest.fixture
def opened(page, busy):
    page.goto(busy)
    expect(page.locator("#notice")).to_contain_text("Result")
    return page


def go_to(page, frame):
    last = page.locator("#seek").get_attribute("max")
    page.locator("#seek").fill(last if frame == "end" else str(frame))


def test_each_error_is_visited_though_all_come_in_the_first_frame(opened):
    page, names = opened, []
    for number in range(1, 13):
        page.get_by_label("Next error").click()
        expect(page.locator("#jumps")).to_contain_text(f"{number} of 12 errors")
        names.append(page.locator("#subject h2").inner_text())
    assert len({*names}) == 12
    expect(page.get_by_label("Next error")).to_be_disabled()
    page.get_by_label("Previous error").click()
    expect(page.locator("#subject h2")).to_have_text(names[-2])
    expect(page.locator("#subject")).to_contain_text("Its cycle ends in an errorworker.pl:1")
    expect(page.locator(".rule.errs")).to_contain_text("Ends the cycle: worker.pl:1: Arithmetic")
    expect(page.locator("#marks .bad")).to_have_attribute("title", re.compile("and 11 more"))
    page.keyboard.press("ArrowRight")
    expect(page.locator(".rule.errs")).to_have_count(0)


def test_units_have_the_names_and_the_mail_of_their_time(opened):
    page = opened
    go_to(page, "end")
    newest = page.locator("#agents option", has_text="scv").last
    expect(page.locator("#agents")).to_contain_text("orbitalCommand")
    page.get_by_label("Agent").select_option(newest.get_attribute("value"))
    expect(topic(page, "Messages")).to_contain_text("auction(")
    page.get_by_label("Filter").fill("early")
    expect(page.locator("#topic")).to_contain_text("matches none")
    base = page.locator("#agents option", has_text="orbitalCommand").get_attribute("value")
    page.get_by_label("Agent").select_option(base)
    expect(page.locator("#subject h2")).to_have_text(f"orbitalCommand{base}")
    go_to(page, 1)
    page.get_by_role("tab", name="Team").click()
    expect(page.locator("#subject h2")).to_have_text(f"commandCenter{base}")
    expect(page.locator("#work")).to_contain_text(f"commandCenter{base}")
    page.get_by_label("Agent").select_option(label="scv3")
    expect(page.locator("#topic .entry")).to_have_text("0:00frombossearly")


def test_a_list_that_is_cut_says_so_and_grows(opened):
    page = opened
    go_to(page, 100)
    page.get_by_role("button", name="boss").click()
    page.get_by_role("tab", name="Team").click()
    lists = [
        ("Beliefs", "#topic", ".fact", 300),
        ("Prints", "#topic", ".entry", 60),
        (None, "#auctions", ".auction", 30),
        (None, ".bids:has(.more) >> nth=0", "span", 8),
        (None, "#work > div >> nth=1", "td.number", 30),
    ]
    for tab, place, item, most in lists:
        if tab:
            topic(page, tab)
        holder = page.locator(place).element_handle()
        assert len(holder.query_selector_all(item)) == most
        more = holder.query_selector(":scope > .more")
        left = int(re.fullmatch(r"and (\d+) (more|earlier)", more.inner_text())[1])
        more.click()
        page.wait_for_function("(e) => !e.querySelector(':scope > .more')", arg=holder)
        assert len(holder.query_selector_all(item)) == most + left


def test_an_action_is_listed_each_time_that_it_is_done(opened):
    click_unit(opened, "commandCenter")
    go_to(opened, "end")
    actions = topic(opened, "Actions").locator(".entry")
    expect(actions.filter(has_text="train(scv)")).to_have_count(2)
    expect(actions.filter(has_text="again")).to_have_text([re.compile("^0:[12]0")] * 2)


def test_each_tab_has_a_filter_of_its_own(opened):
    page = opened
    click_unit(page, "commandCenter")
    facts = topic(page, "Percepts").locator(".fact")
    page.get_by_label("Filter").fill("OWN( scv")
    expect(facts).to_have_text([re.compile(r"own\(\d+,scv,")] * 12)
    page.get_by_label("Filter").fill("zealot")
    expect(page.locator("#topic")).to_have_text(re.compile(r"The filter matches none of \d+"))
    expect(topic(page, "Actions")).to_contain_text("train(scv)")
    expect(page.get_by_label("Filter")).to_have_value("")


def test_the_work_is_the_mean_of_all_frames(opened):
    page = opened
    go_to(page, 112)  # at 0:20
    page.get_by_role("button", name="boss").click()
    shown = rule(page, "boss.pl:4").locator(".work").inner_text()
    assert int(re.sub(r"\D", "", shown)) == pytest.approx(10_000 * 10 / 56, rel=0.02)
    page.get_by_role("tab", name="Team").click()
    expect(page.locator("#work")).to_contain_text(f"boss.pl:4{shown.split()[-1]}")
    agent = re.search(r"([\d,]+) inferences", page.locator("#subject").inner_text())[1]
    expect(page.locator("#work")).to_contain_text(f"boss{agent}")
    assert 1786 < int(agent.replace(",", "")) < 2500


def test_the_keys_work_the_timeline_whichever_control_was_used_last(opened):
    page = opened
    page.get_by_role("button", name="boss").click()
    controls = ["#speed", "#agents", "#seek", "#step", "#layers button", "#topics button"]
    for control in [page.locator(each).first for each in controls]:
        go_to(page, 10)
        control.focus()
        before = control.evaluate("(e) => [e.id == 'seek' || e.value, e.ariaPressed]")
        page.keyboard.press("ArrowRight")
        page.keyboard.press("ArrowRight")
        page.keyboard.press("ArrowLeft")
        assert viewer(page, "session.index") == 11
        for is_playing in (True, False):
            page.keyboard.press("Space")
            assert viewer(page, "session.isPlaying") is is_playing
        assert control.evaluate("(e) => [e.id == 'seek' || e.value, e.ariaPressed]") == before
    for leave in (lambda: page.keyboard.press("Escape"), lambda: page.mouse.click(5, 300)):
        go_to(page, 10)
        page.get_by_label("Query").fill("")
        page.keyboard.type("a b")
        page.keyboard.press("ArrowLeft")
        expect(page.get_by_label("Query")).to_have_value("a b")
        leave()
        page.keyboard.press("ArrowLeft")
        assert viewer(page, "session.index") == 9


def test_the_page_fits_a_narrow_window(opened):
    page = opened
    go_to(page, 100)
    page.get_by_role("button", name="boss").click()
    parts = "header > :visible, footer > :visible, main, #rules, #topics, #topic, #ask"
    for width in (700, 1001):
        page.set_viewport_size({"width": width, "height": 768})
        for tab in page.locator("#views button").all():
            tab.click()
            for part in page.locator(parts).all():
                expect(part).to_be_in_viewport(ratio=0.99)
            view = page.locator("main > section:visible")
            assert view.evaluate("(e) => e.scrollWidth <= e.clientWidth")
        for part, least in {"main": (600, 200), "#rules": (300, 150), "#seek": (200, 5)}.items():
            box = page.locator(part).bounding_box()
            assert (box["width"] >= least[0], box["height"] >= least[1]) == (True, True), part


def test_a_library_is_folded_where_its_directive_stands(opened):
    page = opened
    page.get_by_role("button", name="boss").click()
    parts = page.locator("#rules > *")
    expect(parts.nth(0)).to_contain_text("boss.pl:1")
    expect(parts.nth(1)).to_contain_text(re.compile(r"library\(auctioneer\).*team's work \d"))
    expect(parts.nth(2)).to_contain_text("boss.pl:3")
    expect(parts.nth(5)).to_contain_text(re.compile(r"^library/auctioneer.pl:1.*gameTime\(-99"))
    cards = page.locator(".library .rule")
    expect(cards).to_have_count(0)
    parts.nth(1).click()
    count = int(re.search(r"(\d+) rule", parts.nth(1).inner_text())[1])
    expect(cards).to_have_text([re.compile(r"^library\(auctioneer\):\d+.* :-")] * count)
