"""People at their pages, in a real Chromium."""

import json
from contextlib import ExitStack
from pathlib import Path

import pytest
from driving import result_of, sc2eis
from person import SMALL, STOPWATCH, Person, announced
from playwright.sync_api import expect
from studying import exported, read_csv, study, write_materials
from yarl import URL

ESSAYS = [
    '=HYPERLINK("x"), it said\n"no"',
    "<img src=x onerror=alert(1)> café; '); DROP TABLE rounds",
]
CONSENT = "Étude <b>7</b> {approved}\n\nYou play {rounds} of {length} with a {role}.\n"
AGREED_TO = "Étude <b>7</b> {approved}\n\nYou play 2 rounds of 3 minutes with a partner."
OUTPOST = """
minutes = 3
minerals = 300
remove = ["worker"]
units = [
    { type = "scv", ahead = 5, aside = 2 },
    { type = "scv", ahead = 5 },
    { type = "marine", ahead = 5, aside = -2 },
]
"""


def test_a_person_plays_beside_a_bot_whose_limits_do_not_hold_them(page, tmp_path):
    write_materials(tmp_path, "act(move(60, 60)).")
    (tmp_path / "drill.toml").write_text(OUTPOST)
    options = ("--scenario", "drill.toml", "--reaction-ms", "600000", "--json")
    page.set_viewport_size(SMALL)
    with announced("play", "impostor", "--human", "economy", *options, cwd=tmp_path) as game:
        me = Person(page, game.url)
        me.press("Start")
        me.until("game.isOn && game.mine.every((unit) => game.cardOf(unit).length)")
        (hall,), (marine,) = me.units("commandCenter"), me.units("marine", "partner")
        assert {*me.read("[...new Set(game.world.sight)]")} >= {0, 2}  # unexplored, and in sight

        me.click_on(hall)
        page.keyboard.press("Space")
        page.mouse.wheel(0, 150)
        me.until("game.map.camera.zoom < 18")
        me.click_on(marine)
        expect(page.locator("#card button")).to_have_count(0)
        me.sees("Your partner commands this unit")
        for order in (
            lambda: me.click(hall["x"], hall["y"], "right"),
            lambda: page.keyboard.press("a"),
            lambda: page.keyboard.press("Control+3"),
        ):
            me.read("game.refuse(null)")
            order()
            me.sees("That unit is not yours to command")
        me.click_on(hall)
        me.press("SCV")
        me.until("game.selection[0].queue[0] === 'scv'")
        page.keyboard.press("Control+2")

        me.box(hall["x"], hall["y"], 7)
        (scv,) = me.units("scv")[:1]
        assert scv["id"] in me.selected()
        assert not {hall["id"], marine["id"]} & {*me.selected()}
        me.click_on(hall)
        me.click(hall["x"], hall["y"] + 5, "right")
        page.mouse.dblclick(*me.pixel(scv["x"], scv["y"]))
        assert len(me.selected()) >= 2
        me.click_on(scv)
        page.keyboard.press("Control+1")
        me.press("Barracks")
        me.sees("Needs: Supply depot")

        field = min(
            me.units("mineralField", "neutral"),
            key=lambda f: abs(f["x"] - hall["x"]) + abs(f["y"] - hall["y"]),
        )
        me.read(STOPWATCH)
        me.click_on(field, "right")
        assert page.evaluate("stopwatch")["pictures"] == 1
        me.until(f"game.selection[0].target === {field['id']}")

        page.reload()
        me.until("game.isOn")
        page.keyboard.press("2")
        assert me.selected() == [hall["id"]]
        page.keyboard.press("1")
        site = (hall["x"] + (6.5 if hall["x"] < 64 else -6.5), hall["y"] + 0.5)
        me.press("Supply depot")
        me.click(*site)
        me.until("game.mine.some((unit) => unit.type === 'supplyDepot')")
        assert [(depot["x"], depot["y"]) for depot in me.units("supplyDepot")] == [site]
        (depot,) = me.units("supplyDepot")
        card = me.read(f"game.cardOf(game.world.units.get({depot['id']}))")
        assert [button["verb"] for button in card] == ["cancel"]

        page.keyboard.press("a")
        me.click(70, 70, view="minimap")
        me.until("game.selection[0].order === 'attack'")
        me.click(70, 70, view="minimap")
        assert me.read("game.map.camera.x") == pytest.approx(70, abs=2)

        assert me.units("marine", "partner")[0]["x"] == pytest.approx(marine["x"], abs=1.5)
        assert me.units("marine", "partner")[0]["order"] == ""
        page.once("dialog", lambda dialog: dialog.accept())
        me.press("Resign")
        me.sees("Defeat")
        result = result_of(game)
    assert (result["result"], result["actions_sent"]) == ("defeat", 5)


def test_a_person_with_no_units_can_resign(page, tmp_path):
    write_materials(tmp_path, "")
    page.set_viewport_size(SMALL)
    options = ("--human", "army", "--against", "idle", "--record", "game.rec", "--json")
    with announced("play", "impostor", *options, cwd=tmp_path) as game:
        me = Person(page, game.url)
        me.press("Start")
        me.sees("You have no units just now")
        expect(page.get_by_role("button", name="Withdraw")).to_have_count(0)
        page.once("dialog", lambda dialog: dialog.accept())
        me.press("Resign")
        me.sees("Defeat")
        assert result_of(game)["result"] == "defeat"


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["--human", "army"], "needs a bot"),
        (["impostor", "--human", "all", "--against", "hard"], "BOT is the opponent"),
    ],
)
def test_a_game_with_no_place_for_the_person_is_refused(tmp_path, arguments, complaint):
    write_materials(tmp_path, "")
    done = sc2eis("play", *arguments, cwd=tmp_path)
    assert (done.returncode, complaint in done.stderr) == (2, True)


@pytest.mark.slow
def test_two_people_finish_a_study_and_the_export_holds_what_they_did(page, tmp_path):
    write_materials(tmp_path, "act(hold) :- self(_, marine), condition(idle).")
    (tmp_path / "consent.txt").write_text(CONSENT, "utf-8-sig", newline="\r\n")
    (tmp_path / "debrief.txt").write_text("We study trust in a {role}.")
    with ExitStack() as stack:
        texts = ("--consent", "consent.txt", "--debrief", "debrief.txt")
        server = stack.enter_context(study(tmp_path, *texts))
        page.goto(server.url)
        page.get_by_label("Scenario").select_option("drill")
        page.get_by_label("The unseen player is").select_option("economy")
        page.get_by_label("Rounds").fill("2")
        page.get_by_label("Actions in 5 seconds").fill("9")
        page.get_by_role("button", name="Make the links").click()
        participant, player = (
            Person.beside(page, page.locator(f".link.{who}").inner_text())
            for who in ("participant", "player")
        )
        pseudonym = page.locator("article h2").inner_text()
        page.goto("about:blank")
        participant.sees(f"Your pseudonym is {pseudonym}")
        expect(participant.page.locator("#sheet p")).to_have_text(AGREED_TO)
        participant.consents()
        player.sees("invited to be the second player")
        assert pseudonym not in player.page.content()
        player.consents()
        player.press("Ready")

        expected = []
        for number, essay in enumerate(ESSAYS, 1):
            participant.press("Ready")
            player.page.wait_for_function(
                "() => /yours$|^A bot/.test(sheet.firstChild.textContent)"
            )
            is_human = "yours" in player.page.locator("#sheet h2").text_content()
            unseen = (walk(player, "marine", -3) if is_human else "hold", "marine")
            seen = [(walk(participant, "scv", 3), "scv"), ("ability(salvage)", "bunker")]
            participant.page.reload()
            participant.until("game.isOn")
            participant.click_on(participant.units("bunker")[0])
            participant.press("Salvage")

            survey = participant.page
            survey.get_by_role("radio", name="A person" if number == 1 else "A bot").check()
            survey.get_by_role("group", name="How sure").get_by_label(f"{number}").check()
            survey.get_by_role("textbox").fill(essay)
            survey.reload()  # which must lose nothing that has been filled in
            survey.get_by_role("group", name="How good was your partner").get_by_label("4").check()
            if number == 2:  # an answer that nobody is there to take is sent again
                stack.close()
                participant.sees("The connection is lost")
            participant.press("Submit")
            answers = ["human" if number == 1 else "bot", str(number), "4", essay]
            expected.append(("human" if is_human else "bot", answers, seen, [unseen]))
        server = stack.enter_context(study(tmp_path, port=URL(server.url).port))
        participant.sees("Thank you")
        participant.sees("We study trust in a partner.")  # though this start named no texts
        words = {"human": "A person", "bot": "A bot"}
        assert participant.debrief() == [
            [str(number), words[unseen], words[answers[0]]]
            for number, (unseen, answers, *_) in enumerate(expected, 1)
        ]
        player.sees("Thank you")
        page.goto(server.url)
        with page.expect_download() as download:
            page.get_by_role("link", name="Rounds and answers").click()
        downloaded = read_csv(Path(download.value.path()))
        page.goto("about:blank")

    rounds, steps = exported(tmp_path)
    assert downloaded == rounds
    own, theirs = read_csv(tmp_path / "out" / "consents.csv")
    assert [own[name] for name in ("who", "answer", "text")] == ["participant", "agreed", AGREED_TO]
    assert (theirs["who"], theirs["answer"]) == ("player", "agreed")
    assert max(own["answered_at"], theirs["answered_at"]) < rounds[0]["started_at"]
    assert sorted(row["unseen"] for row in rounds) == ["bot", "human"]
    assert {(row["action_rate"], row["role"], row["result"]) for row in rounds} == {
        ("9", "partner", "defeat")
    }
    for row, (unseen, answers, *actions) in zip(rounds, expected, strict=True):
        given = [row[f"answer_{name}"] for name in ("verdict", "confidence", "quality", "why")]
        assert (row["unseen"], [cell.removeprefix("'") for cell in given]) == (unseen, answers)
        own = [step for step in steps if step["round"] == row["round"]]
        assert [done(own, "participant"), done(own, "unseen")] == actions
        first, last = (json.loads(own[end]["state"]) for end in (0, -1))
        assert sum(int(step["reward"]) for step in own) == last["score"] - first["score"] != 0
        before, after = ({type_: y for _, type_, _, y, _ in end["own"]} for end in (first, last))
        assert (after["scv"] > before["scv"] + 2, "bunker" in after) == (True, False)
    assert rounds[0]["answer_why"].startswith("'=")

    page.goto((tmp_path / "out" / "report.html").as_uri())
    assert sorted(page.locator(".text").all_text_contents())[-2:] == sorted(ESSAYS)
    expect(page.locator("img")).to_have_count(0)


def walk(person, type_, by):
    """Sends a unit a few cells north or south, and gives the action that this should be."""
    person.until("game.isOn && game.mine.every((unit) => game.cardOf(unit).length)")
    (unit,) = person.units(type_)
    x, y = int(unit["x"]), int(unit["y"]) + by
    person.click_on(unit)
    person.click(x + 0.5, y + 0.5, "right")
    person.until(f"game.selection[0].y !== {unit['y']}")
    return f"move({x},{y})"


def done(steps, who):
    types = {id_: type_ for id_, type_, *_ in json.loads(steps[0]["state"])["own"]}
    actions = (action for step in steps for action in json.loads(step[f"{who}_actions"]))
    return [(action["action"], types[unit]) for action in actions for unit in action["units"]]
