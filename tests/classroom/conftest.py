import marking
import pytest

from sc2eis.classroom.batch import remote


@pytest.fixture(scope="session")
def games(tmp_path_factory):
    return tmp_path_factory.mktemp("games")


@pytest.fixture
def here(tmp_path, games, monkeypatch):
    """The current folder, with quiz.toml. A game that another test has played is not played."""
    monkeypatch.setattr(remote, "play", marking.remembering(games))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "quiz.toml").write_text(marking.QUIZ)
    return tmp_path
