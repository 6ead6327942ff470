"""The arena under the game's own command line, for programs that launch the game themselves."""

import argparse
import logging
import sys
from contextlib import suppress
from pathlib import Path

from .installation import Installation
from .websocket import run


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("-port", type=int, required=True)
    parser.add_argument("-dataDir", type=Path, default=Path(sys.argv[0]).parent.parent.parent)
    given = parser.parse_known_args()[0]
    # Launchers discard the game's stderr.
    logging.basicConfig(stream=sys.stdout, level=logging.INFO, format="%(message)s")
    with suppress(KeyboardInterrupt):
        run(given.port, lambda address: None, None, Installation(given.dataDir))
