"""What students hand in is read without being unpacked, and without leaving it."""

import os
import random

import pytest
import unruly

from sc2eis.batch.submissions import read_bot, read_bots, read_class
from sc2eis.errors import UserError

REFUSED = ("too large", "broken zip", "no bot", "several bots")


@pytest.fixture(scope="module")
def forty(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    cases = unruly.forty(folder)
    unruly.write(folder, {name: content for name, (content, _) in cases.items()})
    found = {each.name: each for each in read_class(folder, folder / "marks")}
    return {name: (found[unruly.student_of(name)], cases[name][1]) for name in cases}


def test_each_has_a_bot_or_a_named_reason(forty):
    reasons = {name: each.forfeit and each.forfeit.reason for name, (each, _) in forty.items()}
    assert reasons == {name: (k if k in REFUSED else None) for name, (_, k) in forty.items()}


def test_wrapping_and_clutter_make_no_difference(forty):
    alike = [name for name, (_, kind) in forty.items() if kind == unruly.FULL]
    others = {"student01", "windows.ZIP"}
    for name in {*alike} - others:
        assert {n: data.decode() for n, data in forty[name][0].bot.files.items()} == unruly.GOOD
    assert set(forty["windows.ZIP"][0].bot.files) == {"MAS.TOML", "BASE.PL", "WORKER.PL"}


def test_no_link_is_followed_and_no_bomb_goes_off(forty):
    for name, (each, _) in forty.items():
        content = b"".join(each.bot.files.values()) if each.bot else b""
        assert (unruly.SECRET.encode() in content) == (name == "student01")
        assert len(content) < 2**21


@pytest.mark.skipif(not unruly.CAN_LINK, reason="needs symbolic links")
def test_a_link_that_is_left_out_is_named(forty):
    assert "base.pl" in forty["linked-file"][0].notes[0]


def test_a_zip_of_the_class_is_read_like_its_folder(tmp_path):
    files = unruly.under("a", unruly.GOOD) | unruly.under("A", unruly.GOOD)
    files |= {
        "a.zip": unruly.zipped(unruly.GOOD),
        "con.zip": b"",
        "../up/mas.toml": "",
        "x.mas2g": "",
    }
    unruly.write(tmp_path / "all.zip", unruly.zipped(files))
    found = read_class(tmp_path / "all.zip", tmp_path)
    assert [each.name for each in found] == ["..", "A", "a", "a.zip", "con", "x.mas2g"]
    assert [bool(each.bot) for each in found] == [False, True, True, True, False, True]
    slugs = {each.slug.lower() for each in found}
    assert len(slugs) == len(found)
    assert slugs.isdisjoint({"..", "con"})


def test_paths_that_clash_or_suit_no_file_system_are_left_out(tmp_path):
    odd = {"lib": "", "lib/a.pl": "", "BASE.pl": "", "what?.pl": "", "aux.pl": "", "x" * 300: ""}
    unruly.write(tmp_path / "bot.zip", unruly.zipped(unruly.GOOD | odd))
    found = read_bot(tmp_path / "bot.zip")
    usual = set() if os.name == "nt" else {"aux.pl"}
    assert set(found.bot.files) == {"mas.toml", "worker.pl", "BASE.pl", "lib"} | usual
    assert "what?.pl" in found.notes[0]


BOT, REPORT = unruly.zipped(unruly.GOOD), unruly.zipped({"report.pdf": ""})


@pytest.mark.parametrize(
    ("files", "refusal"),
    [
        ({"a.zip": REPORT, "bot.zip": BOT, "bot (1).zip": BOT}, None),
        ({"a.zip": BOT, "b.zip": unruly.zipped(unruly.worker("a."))}, "several zips: a.zip, b.zip"),
        ({"old.zip": BOT, "new.zip": BOT[:200]}, "broken zip: File is not a zip file"),
        ({"a.zip": REPORT, "b.zip": REPORT}, "It holds a.zip, b.zip"),
        ({"a.zip": unruly.zipped({"mas.toml.txt": ""})}, "It holds mas.toml.txt"),
    ],
)
def test_the_zip_with_a_bot_is_taken_unless_that_is_in_doubt(tmp_path, files, refusal):
    unruly.write(tmp_path, files)
    found = read_bot(tmp_path)
    assert str(found.forfeit).endswith(refusal) if refusal else {*found.bot.files} == {*unruly.GOOD}


def test_a_bot_that_is_passed_over_is_named(tmp_path):
    unruly.write(tmp_path, {"starter": unruly.GOOD, "my/work": unruly.GOOD})
    assert read_bot(tmp_path).notes == ["The bot is starter. Left out, as deeper: my/work/mas.toml"]


def test_one_bot_is_no_class(tmp_path):
    unruly.write(tmp_path / "bot", unruly.GOOD)
    assert read_class(tmp_path / "bot", tmp_path) is None
    unruly.write(tmp_path / "bot/old", unruly.GOOD)
    assert [each.name for each in read_bots(tmp_path / "bot", tmp_path)] == ["bot"]
    with pytest.raises(UserError, match="neither a folder nor a sound zip"):
        read_class(tmp_path / "bot" / "base.pl", tmp_path)


def test_a_damaged_zip_never_ends_in_an_exception(tmp_path):
    chance, sound, reasons = (
        random.Random(1),
        unruly.zipped(unruly.under("bot", unruly.GOOD)),
        set(),
    )
    for _ in range(500):
        data = bytearray(sound)
        for _ in range(chance.randint(1, 4)):
            data[chance.randrange(len(data))] = chance.choice([0, 255, chance.randrange(256)])
        (tmp_path / "bot.zip").write_bytes(data)
        found = read_bot(tmp_path / "bot.zip")
        assert not found.trouble
        reasons.add(found.forfeit and found.forfeit.reason)
    assert reasons == {None, "broken zip", "no bot"}
