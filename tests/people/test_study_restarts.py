"""A study that goes on after a restart, and one that version 1 began."""

import asyncio
import shutil
import sqlite3
from contextlib import closing

import pytest
from aiohttp import ClientSession
from arena_support import asynchronous
from driving import sc2eis
from studying import (
    ANSWERS,
    FINISHED,
    IN_ROUND,
    IN_SURVEY,
    MISSED,
    NOT_BEGUN,
    VERSION_1,
    Client,
    copy_version_1,
    links_of,
    study,
    traces,
)

from sc2eis.errors import UserError
from sc2eis.match.alongside import alongside
from sc2eis.people.study.data.export import export
from sc2eis.people.study.data.report import groups, report
from sc2eis.people.study.data.store import Store
from sc2eis.people.study.rounds import Materials
from sc2eis.people.study.session import Session
from sc2eis.people.study.texts import read_text


def tables(path):
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as database:
        names = ("sessions", "rounds", "trajectories")
        return [database.execute(f"SELECT * FROM {name}").fetchall() for name in names]


def test_version_1_opens_whole_and_nobody_is_taken_to_have_agreed(tmp_path):
    with closing(Store(copy_version_1(tmp_path), create=True)) as store:
        ((bot, people),) = (setting.values() for setting in groups(store).values())
        assert [(group.passed, len(group.rounds)) for group in (bot, people)] == [(0, 1), (1, 1)]
        assert [row["participant"] for row in store.rounds() if row["missed_by"]] == [MISSED]
        assert "0 agreed to take part, 0 declined, and\n5 have no answer" in report(store)
    sessions, rounds, steps = tables(store.path)
    assert [sessions, [row[:-1] for row in rounds], steps] == tables(VERSION_1)


def test_an_export_of_version_1_is_whole_and_leaves_the_file_as_it_is(tmp_path):
    rounds, steps, *_ = export(data := copy_version_1(tmp_path), tmp_path / "out")
    lines = [len(path.read_text("utf-8").splitlines()) - 1 for path in (rounds, steps)]
    assert (lines, data.read_bytes()) == ([6, 145], VERSION_1.read_bytes())


def test_an_upgrade_that_fails_changes_nothing(tmp_path):
    with closing(sqlite3.connect(data := copy_version_1(tmp_path))) as database:
        database.execute("CREATE TABLE texts (mine)")
    before = data.read_bytes()
    with pytest.raises(UserError, match="table texts already exists"):
        Store(data, create=True)
    assert data.read_bytes() == before


def test_the_next_participant_gets_the_survey_that_version_1_last_gave(tmp_path):
    with closing(sqlite3.connect(data := copy_version_1(tmp_path))) as database, database:
        change = "UPDATE sessions SET survey = replace(survey, 'How sure', 'How certain')"
        database.execute(f"{change} WHERE participant = ?", (IN_ROUND,))
    with closing(Store(data, create=True)) as store:
        assert store.survey().questions[1].text == "How certain are you?"


@asynchronous
async def test_a_study_of_version_1_carries_on_once_its_people_have_agreed(tmp_path):
    data = copy_version_1(tmp_path)
    with study(tmp_path) as server, closing(Store(data)) as store:
        async with ClientSession() as http:
            # One who has finished is asked nothing, and gets the debrief.
            finished = await Client.at(http, (await links_of(http, server.url, FINISHED))[0])
            await finished.until(lambda: "last" in finished.screen)
            assert finished.screen["rows"][1:] == [["1", "A person", "A person"]]

            # One who declines is told what that means for the round that they have played.
            declining = await Client.at(http, (await links_of(http, server.url, IN_SURVEY))[0])
            await declining.answer("consent", {"consent": "declined"})
            assert declining.screen["text"].endswith("so far are erased.")
            await declining.until(lambda: "last" in declining.screen)
            assert [(r["status"], r["seconds"]) for r in store.rounds(IN_SURVEY)] == [
                ("erased", None)
            ]
            assert (store.steps(3), store.consent(IN_SURVEY, "participant")) == ([], "declined")

            links = await links_of(http, server.url, IN_ROUND)
            participant = await Client.agreeing(http, links[0])
            await participant.answer("ready")
            await participant.until(lambda: "form" not in participant.screen)
            assert "Waiting for the second player" in participant.screen["text"]
            sessions = await (await http.get(f"{server.url}sessions")).json()
            assert [each["name"] for each in sessions if each["awaits_player"]] == [IN_ROUND]
            player = await Client.agreeing(http, links[1])
            await player.answer("welcome")
            assert "press Ready again" in player.screen["text"]
            await participant.until(lambda: participant.units)
            await participant.finish()
            await participant.answer("survey", ANSWERS | {"verdict": "human"})
            await participant.until(lambda: "last" in participant.screen)
        statuses = [row["status"] for row in store.rounds(IN_ROUND)]
    assert participant.screen["rows"][1:] == [["1", "A bot", "A bot"], ["2", "A bot", "A person"]]
    assert (statuses, traces(tmp_path, "Too tidy")) == (
        ["answered", "interrupted", "answered"],
        ["study.sqlite"],
    )


@asynchronous
async def test_an_answer_that_is_sent_again_after_a_restart_is_not_for_another_text(tmp_path):
    async def form(text):
        store.keep_texts({"consent": text})
        session = Session(store.sessions()[3], Materials({}, {}, {}, "arena", print), store)
        async with alongside(session.run()):
            await asyncio.sleep(0)
            return session.tabs["participant"].message["screen"]["form"]

    with closing(Store(copy_version_1(tmp_path), create=True)) as store:
        assert await form("For a year") == await form("For a year") != await form("For ever")


@pytest.mark.parametrize(
    ("arguments", "lack"),
    [(["other", "--scenario", "drill.toml"], "bot impostor"), (["impostor"], "scenario drill")],
)
def test_a_restart_without_what_the_rounds_to_come_need_is_refused(tmp_path, arguments, lack):
    copy_version_1(tmp_path)
    shutil.copytree(tmp_path / "impostor", tmp_path / "other")
    done = sc2eis("study", *arguments, "--listen", "127.0.0.1:0", cwd=tmp_path, timeout=60)
    complaint = f"without the {lack}. Rounds to come need it, for {NOT_BEGUN}, {IN_ROUND}."
    assert (done.returncode, complaint in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("content", "complaint"), [(b" \r\n", "is empty"), ("Hello".encode("utf-16"), "UTF-8")]
)
def test_a_text_that_nobody_could_read_is_refused(tmp_path, content, complaint):
    (tmp_path / "consent.txt").write_bytes(content)
    with pytest.raises(UserError, match=complaint):
        read_text(tmp_path / "consent.txt")
