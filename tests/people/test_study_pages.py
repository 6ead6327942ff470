"""A study's pages in a real Chromium: declining, withdrawing, and presses that go astray."""

import json
import sqlite3
from contextlib import closing

import pytest
from person import Person
from playwright.sync_api import expect
from studying import traces, write_materials

from sc2eis.people.study.data.export import export
from sc2eis.people.study.data.store import Store
from sc2eis.people.study.design import Terms
from sc2eis.people.study.survey import load_survey

WIDE_SURVEY = f"""
[[questions]]
name = "verdict"
text = "Who?"
choices = {{ human = "{"Another student of this course, " * 9}", bot = "{"Bot" * 70}" }}

[[questions]]
name = "trust"
text = "How far?"
scale = ["Not at all", "Entirely"]
points = 11
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Its study has two participants who have played their first round of two."""
    write_materials(folder := tmp_path_factory.mktemp("study"), "act(hold).")
    (folder / "wide.toml").write_text(WIDE_SURVEY)
    with closing(Store(folder / "study.sqlite", create=True)) as store:
        for survey in (folder / "wide.toml", None):
            plan = (Terms(scenario="drill"), [("bot", "impostor")] * 2, load_survey(survey))
            name = store.enrol(*plan)["participant"]
            store.add_consent(name, "participant", "agreed", "")
            store.begin(first := store.rounds(name)[0]["round"])
            store.finish(first, seconds=60)
    return folder


@pytest.fixture
def store(folder, server):
    with closing(Store(folder / "study.sqlite")) as store:
        yield store


def enrol(page, server, store, unseen="bot", rounds=1):
    """Gives the pseudonym, the participant and the second player."""
    terms = {"scenario": "drill", "minutes": 3}
    page.request.post(
        f"{server.url}sessions", data={"unseen": unseen, "rounds": rounds, "terms": terms}
    )
    return people(page, server, store.sessions()[-1])


def people(page, server, session):
    links = (server.url.rsplit("/", 2)[0] + f"/{link}/" for link in session[1:3])
    return session["participant"], *(Person.beside(page, link) for link in links)


def statuses(store, name):
    return [row["status"] for row in store.rounds(name)]


@pytest.mark.parametrize("who", ["participant", "player"])
def test_of_one_who_declines_only_that_answer_is_kept(page, server, store, who):
    name, *both = enrol(page, server, store)
    declining, other = both if who == "participant" else reversed(both)
    declining.press("Continue")  # nothing is chosen for them
    declining.consents("I do not agree")
    declining.sees("You are not taking part")
    other.sees("This session has ended")
    answers = [(row["who"], row["answer"]) for row in store.consents() if row[0] == name]
    assert (answers, statuses(store, name)) == ([(who, "declined")], ["cancelled"])
    page.goto(server.url)
    expect(page.locator("article", has_text=name)).to_contain_text("declined")


def test_a_participant_withdraws_during_a_round_and_nothing_of_them_is_left(
    page, server, store, folder
):
    name, participant, player = enrol(page, server, store, "human", rounds=2)
    secrets = (name, *store.sessions()[-1][1:3])
    participant.sees(f"Your pseudonym is {name}")
    for person in (player, participant):
        person.consents()
    for person in (player, participant):
        person.press("Ready")
    participant.until("game.isOn")
    round_ = store.rounds(name)[0]["round"]
    export(store.path, folder / "early")
    page.goto(server.url)
    expect(page.locator("article", has_text=name)).to_contain_text("1 playing")

    participant.press("Withdraw")
    participant.press("Go back")
    assert len(traces(folder, *secrets)) == 3
    participant.press("Withdraw")
    participant.press("Erase my data")
    participant.sees("Your data has been erased")
    assert participant.debrief() == [["1", "A person", ""]]
    player.sees("Its data has been erased")
    expect(page.locator("#erasures")).to_contain_text("Replace any download")
    expect(page.locator("body")).not_to_contain_text(name)
    assert (traces(folder, *secrets), store.steps(round_)) == ([], [])
    participant.page.reload()
    participant.sees("If you have withdrawn")


def test_a_second_player_withdraws_and_the_participant_is_told(page, server, store):
    name, participant, player = enrol(page, server, store)
    player.consents()
    player.sees("In some rounds")
    player.press("Withdraw")
    player.press("Erase my data")
    participant.sees("This session has ended")
    player.sees("You have withdrawn")
    assert (store.consent(name, "player"), statuses(store, name)) == (None, ["cancelled"])
    page.goto(server.url)
    expect(page.locator("article", has_text=name)).to_contain_text("has withdrawn")


def test_a_participant_stops_and_erases_after_the_debrief_once_that_can_be_done(
    page, server, store, folder
):
    name, participant, _ = people(page, server, store.sessions()[1])
    participant.page.get_by_role("textbox").fill("Half a thought")
    participant.press("Withdraw")
    participant.press("Stop, and keep my data")
    assert participant.debrief() == [["1", "A bot", ""]]
    assert statuses(store, name) == ["unanswered", "cancelled"]

    participant.press("Withdraw")
    with closing(sqlite3.connect(store.path, isolation_level=None)) as database:
        failure = "BEFORE DELETE ON sessions BEGIN SELECT raise(ABORT, 'the disk is full'); END"
        database.execute(f"CREATE TRIGGER failing {failure}")
        participant.press("Erase my data")
        participant.sees("That was not done. The study's file: the disk is full.")
        database.execute("DROP TRIGGER failing")
    participant.press("Erase my data")
    participant.sees("You have withdrawn")
    assert traces(folder, name) == []
    assert "Half a thought" not in participant.page.evaluate("JSON.stringify(sessionStorage)")


def test_a_page_that_was_away_when_its_session_was_erased_says_so(page, server, store):
    sockets = []
    page.context.route_web_socket("**/socket", lambda socket: sockets.append(socket))
    name, participant, _ = enrol(page, server, store)
    page.goto(server.url)
    page.once("dialog", lambda dialog: dialog.accept())
    page.locator("article", has_text=name).get_by_role("button", name="Erase").click()
    expect(page.locator("body")).not_to_contain_text(name)
    sockets[0].close()
    participant.sees("the researcher has erased your session")


def test_a_double_click_enrols_one(page, server, store):
    page.clock.install(time=0)
    page.clock.pause_at(1000)
    page.goto(server.url)
    before, button = len(store.sessions()), page.get_by_role("button", name="Make the links")
    expect(page.locator("article")).to_have_count(before)
    for number in (1, 2):
        button.click()
        expect(page.locator("article")).to_have_count(before + number)  # sooner than any hand
        page.clock.run_for(400)
        button.click(force=True)
        page.clock.run_for(1000)
        expect(button).to_be_enabled()
        assert len(store.sessions()) == before + number


def test_clicks_that_were_meant_for_the_map_answer_nothing(page, server, store):
    page.clock.install(time=0)
    page.clock.pause_at(1000)

    def after_a_game(socket):
        socket.send(json.dumps({"screen": {"game": "over", "share": "all"}}))
        socket.connect_to_server()

    page.context.route_web_socket("**/socket", after_a_game)
    _, participant, _ = people(page, server, store.sessions()[0])
    verdict = participant.page.locator("input[value=human]")
    expect(verdict).to_be_attached()
    for _ in range(4):  # the hand is still at the game
        page.clock.run_for(800)
        verdict.click(force=True)
        assert not verdict.is_checked()
    page.clock.run_for(1000)
    verdict.check()


@pytest.mark.parametrize("width", [1366, 360])
def test_a_long_scale_keeps_to_one_line_and_long_choices_to_the_sheet(page, server, store, width):
    _, participant, _ = people(page, server, store.sessions()[0])
    window = participant.page
    window.set_viewport_size({"width": width, "height": 700})
    expect(window.get_by_role("radio")).to_have_count(13)
    steps = window.get_by_role("group", name="How far?").locator("label").all()
    assert len({step.bounding_box()["y"] for step in steps}) == 1
    too_wide = "(all) => all.filter((each) => each.scrollWidth > each.clientWidth).length"
    assert window.locator("#screen, #sheet, #sheet label").evaluate_all(too_wide) == 0
