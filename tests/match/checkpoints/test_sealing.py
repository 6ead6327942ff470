"""Only this user's own checkpoints open, each in its own place."""

import os
from base64 import b64decode, b64encode

import pytest

from sc2eis.match.checkpoints import Unusable, sealing
from sc2eis.match.checkpoints.sealing import Seal

TERMS = {"seed": 1}


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    def state_path(name, ensure_exists):
        (tmp_path / name).mkdir(exist_ok=True)
        return tmp_path / name

    monkeypatch.setattr(sealing, "user_state_path", state_path)
    return tmp_path / "sc2eis"


@pytest.fixture
def closed():
    seal, noise = Seal(TERMS), os.urandom(500_000)
    return [seal.close(loop, {"loop": loop, "secret": noise}) for loop in (1, 2, 3)]


def test_each_costs_only_what_is_new(closed):
    assert [Seal(TERMS).open_last(closed[:n])["loop"] for n in (1, 2, 3)] == [1, 2, 3]
    assert len(closed[2].content) < 1000


def test_the_content_cannot_be_read(closed, home):
    secret = Seal(TERMS).open_last(closed)["secret"]
    assert secret[:20] not in b64decode(closed[0].content)
    assert os.name == "nt" or (home / "checkpoints.key").stat().st_mode & 0o077 == 0


def test_another_users_do_not_open(closed, home):
    (home / "checkpoints.key").unlink()
    with pytest.raises(Unusable, match="another user's"):
        Seal(TERMS).open_last(closed)


def test_those_of_another_version_do_not_open(closed, monkeypatch):
    monkeypatch.setattr(sealing, "_code", lambda: "later")
    with pytest.raises(Unusable, match="another version"):
        Seal(TERMS).open_last(closed)
    with pytest.raises(Unusable, match="altered"):
        Seal(TERMS).open_last([closed[0]._replace(code="later")])


def test_altered_ones_do_not_open(closed):
    first, _, third = closed
    flipped = bytearray(b64decode(first.content))
    flipped[99] ^= 1
    for terms, checkpoints in [
        ({"seed": 2}, closed),
        (TERMS, [first, third]),
        (TERMS, [first._replace(loop=2)]),
        *(
            (TERMS, [first._replace(content=c)])
            for c in (b64encode(flipped).decode(), "", "é", "A")
        ),
    ]:
        with pytest.raises(Unusable, match="altered"):
            Seal(terms).open_last(checkpoints)


def test_a_home_that_cannot_hold_a_key_is_named(home):
    home.write_text("in the way")
    with pytest.raises(Unusable, match="no key at"):
        Seal(TERMS).close(1, {})
