import asyncio
from types import SimpleNamespace

import pytest
from driving import play
from viewing import MINUTES, write_sample

from sc2eis.match.playing import play_match


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    """The sample bot, a recording of it, and that game's result."""
    folder = tmp_path_factory.mktemp("sample")
    bot, recording = write_sample(folder / "bot"), folder / "game.rec"
    result = play(bot, "--minutes", MINUTES, "--record", recording)
    return SimpleNamespace(bot=bot, recording=recording, result=result)


@pytest.fixture
def run():
    """Plays a Plan."""
    return lambda plan: asyncio.run(play_match(plan, print))
