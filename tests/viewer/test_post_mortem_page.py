"""The post-mortem's charts, and the enemy's units in hindsight."""

from pathlib import Path

from page_support import open_file, viewer
from playwright.sync_api import expect
from viewing import entries_of

UNSEEN = "[...session.world.units.values()].filter((unit) => unit.isUnseen)"


def card(page, title):
    return page.locator("#post-mortem-view .card").filter(has_text=title)


def test_a_click_on_a_chart_or_a_finding_goes_to_that_moment(page, sample, tmp_path):
    open_file(page, sample.recording, tmp_path)
    page.get_by_role("tab", name="Post-mortem").click()
    expect(page.locator("#post-mortem-view .plot")).to_have_count(6)
    chart = page.get_by_label("Trades")
    chart.click(position={"x": chart.bounding_box()["width"] * 0.99, "y": 20})
    expect(page.locator("#clock")).to_have_text("0:14 / 0:15")
    expect(card(page, "Trades")).to_contain_text(f"{sample.result['post_mortem']['lost']} lost")
    expect(card(page, "never fired")).to_contain_text("base.pl:7 act(train(scv)) :- mood(eager),")
    error = card(page, "Failures").locator(".entry").filter(has_text="base.pl:6")
    error.get_by_role("button").click()
    expect(page.locator("#clock")).to_have_text("0:04 / 0:15")
    expect(card(page, "Fights")).to_contain_text("lost 50: 1 scv")
    card(page, "Fights").get_by_role("button").click()
    expect(page.locator("#map")).to_be_visible()
    (fight,) = sample.result["post_mortem"]["fights"]
    assert viewer(page, "session.world.loop") == fight["from"]


def test_hindsight_shows_the_enemy_through_the_fog(page, sample, tmp_path):
    open_file(page, sample.recording, tmp_path)
    page.locator("#seek").fill("20")
    assert viewer(page, f"{UNSEEN}.length") == 0
    page.get_by_role("button", name="Hindsight").click()
    before = viewer(page, UNSEEN)
    assert sorted(unit["type"] for unit in before) == ["commandCenter", *["scv"] * 12]
    page.get_by_role("button", name="Step").click()  # within the same second
    assert [u["x"] for u in viewer(page, UNSEEN)] != [u["x"] for u in before]
    (hall,) = (unit for unit in before if unit["group"] == "building")
    viewer(page, f"map.centre({hall['x']}, {hall['y']})")
    x, y = viewer(page, f"map.toScreen({hall['x']}, {hall['y']})")
    page.locator("#map").click(position={"x": x, "y": y})
    expect(page.locator("#subject")).to_contain_text("enemy · in hindsight")


def test_hindsight_is_written_only_after_the_game(sample):
    """test_page.py has the live page, and test_recordings.py the digest."""
    keys = [next(iter(entry)) for entry in entries_of(sample.recording)]
    assert set(keys[keys.index("hindsight") :]) == {"hindsight", "result"}


def test_a_recording_of_the_first_release_has_the_charts_that_it_can(page, tmp_path):
    open_file(page, Path(__file__).with_name("version1.rec"), tmp_path)
    page.get_by_role("tab", name="Post-mortem").click()
    expect(page.locator("#post-mortem-view h3")).to_have_text(["Supply", "Unspent", "Workers"])
    expect(page.locator("#post-mortem-view")).to_contain_text("has no list of fights")
    expect(page.locator("#hindsight")).to_have_attribute("hidden", "")
