"""What is left of someone who has been erased, in a study's file and in its exports."""

import asyncio
import csv
import random
import sqlite3
from contextlib import closing

import pytest
from studying import (
    ANSWERS,
    FINISHED,
    IN_ROUND,
    copy_version_1,
    read_csv,
    traces,
)

from sc2eis.people.study.data.erasure import erasing
from sc2eis.people.study.data.export import export
from sc2eis.people.study.data.store import Step, Store
from sc2eis.people.study.design import Terms


@pytest.fixture
def store(tmp_path):
    with closing(Store(copy_version_1(tmp_path), create=True)) as store:
        yield store


def erase(store, name, who="participant"):
    """Gives what the terminal shows."""

    async def run():
        async with erasing(store, name, who, lines.append):
            store.erase_player(name) if who == "player" else store.erase(name, who)

    lines = []
    asyncio.run(run())
    return "\n".join(lines)


@pytest.mark.parametrize("seed", [1, 6, 8])  # with these, SQLite leaves copies behind
def test_no_byte_of_an_erased_participant_stays_however_their_rows_have_moved(tmp_path, seed):
    chance = random.Random(seed)
    with closing(sqlite3.connect(copy_version_1(tmp_path))) as database:
        database.execute("PRAGMA journal_mode = WAL")  # as a database browser may leave it
    with closing(Store(tmp_path / "study.sqlite", create=True)) as store:
        plan = (Terms(), [("bot", "rush")] * 4, store.survey())
        names = [store.enrol(*plan)["participant"] for _ in range(8)]
        rounds = [row for name in names for row in store.rounds(name)]
        for row in chance.sample(rounds, len(rounds)):
            store.answer(
                row["round"], ANSWERS | {"why": row["participant"] * chance.randint(1, 60)}
            )
        for name in chance.sample(names, len(names)):
            assert traces(tmp_path, name) == ["study.sqlite"]
            erase(store, name)
            assert traces(tmp_path, name) == []


def test_an_export_loses_their_rows_and_keeps_all_others(store, tmp_path):
    store.add_consent(FINISHED, "participant", "agreed", "Two\nlines")
    export(store.path, out := tmp_path / "out")
    before = {name: read_csv(out / name) for name in ("rounds.csv", "trajectories.csv")}
    assert len(traces(tmp_path, FINISHED, "Hesitated")) == 4
    erase(store, FINISHED)
    assert traces(tmp_path, FINISHED, "Hesitated") == []
    for name, rows in before.items():
        assert read_csv(out / name) == [row for row in rows if row["round"] != "1"] != rows
    assert read_csv(out / "consents.csv") == []
    assert "Too tidy" in (out / "report.html").read_text("utf-8")


def test_an_export_that_a_spreadsheet_has_saved_again_keeps_its_form(store, tmp_path):
    def save(rows):
        with path.open("w", encoding="cp1252", newline="") as file:
            csv.writer(file, delimiter=";").writerows([[*rows[0], "note"]])
            csv.writer(file, delimiter=";").writerows([*row.values(), "é\nà"] for row in rows)
            file.write(";;;\r\n\r\n")
        return path.read_bytes()

    (path, *_) = export(store.path, tmp_path / "out")
    rows = read_csv(path)
    expected = save([row for row in rows if row["participant"] != IN_ROUND])
    save(rows)
    erase(store, IN_ROUND)
    assert (path.read_bytes(), traces(tmp_path, IN_ROUND)) == (expected, [])


def test_an_export_that_cannot_be_read_is_named_and_left_alone(store, tmp_path):
    (path, *_) = export(store.path, tmp_path / "out")
    path.write_text(edited := f"who,verdict\n{FINISHED},human\n")
    assert f"The export in {path.parent} may still hold erased data" in erase(store, FINISHED)
    assert (path.read_text(), store.rounds(FINISHED)) == (edited, [])


def test_the_exports_of_an_earlier_study_of_that_name_are_left_alone(store, tmp_path):
    before = {path: path.read_bytes() for path in export(store.path, tmp_path / "out")}
    store.close()
    store.path.unlink()
    with closing(Store(store.path, create=True)) as new:
        erase(new, new.enrol(Terms(), [("bot", "rush")], new.survey())["participant"])
    assert {path: path.read_bytes() for path in before} == before


def test_a_second_player_takes_only_their_own_rounds_with_them(store, tmp_path):
    session = store.enrol(Terms(), [("human", "b"), ("bot", "b"), ("human", "b")], store.survey())
    name = session["participant"]
    for who in ("participant", "player"):
        store.add_consent(name, who, "agreed", f"For the {who}")
    for row in store.rounds(name)[:2]:
        store.begin(row["round"])
        store.add_steps(row["round"], [Step(4, 0, 0, "[]", "[]", f"{row['unseen']} state")])
        store.finish(row["round"], seconds=1)
        store.answer(row["round"], ANSWERS | {"why": f"{row['unseen']} remark"})
    export(store.path, tmp_path / "out")
    erase(store, name, "player")
    theirs = ("human state", "human remark", "For the player", session["player_link"])
    assert traces(tmp_path, *theirs) == []
    for kept in ("bot state", "bot remark", "For the participant"):
        assert {"study.sqlite"} < {*traces(tmp_path, kept)}
    assert [row["status"] for row in store.rounds(name)] == ["erased", "answered", "cancelled"]
