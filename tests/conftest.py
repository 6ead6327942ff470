import os
import signal
import sys
import tempfile
from pathlib import Path

import frames
from browser import chromium, page  # noqa: F401

# A run in the background would pass its deafness to Ctrl-C on to the commands under test.
signal.signal(signal.SIGINT, signal.default_int_handler)
# No command under test may open a window on the developer's screen.
os.environ["BROWSER"] = f'"{Path(sys.executable).as_posix()}" -c pass %s'
# Nor touch the key of the developer's checkpoints.
_STATE = tempfile.TemporaryDirectory()
os.environ["XDG_STATE_HOME"] = os.environ["WIN_PD_OVERRIDE_LOCAL_APPDATA"] = _STATE.name


def pytest_addoption(parser):
    parser.addoption(
        "--real-frame", action="store_true", help="script the real game's frame, not the arena's"
    )


def pytest_configure(config):
    frames.usual_capture = "open-AcropolisLE" if config.getoption("real_frame") else "arena"
