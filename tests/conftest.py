import os
import sys
from pathlib import Path

from browser import chromium, page  # noqa: F401

# No command under test may open a window on the developer's screen.
os.environ["BROWSER"] = f'"{Path(sys.executable).as_posix()}" -c pass %s'
