"""The folder `data`, which the ladder keeps from game to game and lets a bot's owner download."""

import re
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import TextIO

MOST_BYTES = 30 * 2**20  # of earlier games
_OURS = re.compile(r"\d{8}-\d{6}-[\w-]*\.(log|rec)")


def begin_log(folder: Path, opponent: str) -> Path:
    """From now on it has all that goes to stderr. A game is played even if it cannot be written."""
    plain = re.sub(r"[^\w-]", "", opponent, flags=re.ASCII)[:40]
    path = folder / f"{time.strftime('%Y%m%d-%H%M%S', time.gmtime())}-{plain}.log"
    try:
        folder.mkdir(exist_ok=True)
        _delete_oldest(folder)
        sys.stderr = _Both(sys.stderr, path.open("a", buffering=1, encoding="utf-8"))
    except OSError as error:
        print(f"Cannot write {path}: {error.strerror}. The game goes on.", file=sys.stderr)
    return path


def _delete_oldest(folder: Path) -> None:
    total = 0
    for path in sorted((p for p in folder.iterdir() if _OURS.fullmatch(p.name)), reverse=True):
        if (total := total + path.stat().st_size) > MOST_BYTES:
            path.unlink()


class _Both:
    def __init__(self, *files: TextIO) -> None:
        self._files = files

    def write(self, text: str) -> None:
        for file in self._files:
            with suppress(OSError, UnicodeError):
                file.write(text)
                file.flush()

    def flush(self) -> None:
        """`write` has done that."""
