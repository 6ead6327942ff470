"""The arena under the game's own command line, for programs that launch the game themselves."""

import argparse
import asyncio
import logging
import sys
from contextlib import suppress

from .server import serve


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("-port", type=int, required=True)
    port = parser.parse_known_args()[0].port
    # Launchers discard the game's stderr.
    logging.basicConfig(stream=sys.stdout, level=logging.INFO, format="%(message)s")
    with suppress(KeyboardInterrupt):
        asyncio.run(serve(port, lambda address: None))
