"""The file of a recorded game: lines of JSON in gzip, flushed each second of the game.

The first line is the header. Then come frames, as in frames.py, and each side's inputs, and then
any checkpoints and hindsight. The last line has the result, unless the game was broken off.
"""

import gzip
import json
import re
import threading
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple, Self

from google.protobuf.message import DecodeError
from pydantic_core import to_json

from ...errors import UserError
from ...ontology.model import LOOPS_PER_SECOND
from ...proto.environment_pb2 import Inputs
from .auctions import AuctionReader

FORMAT, VERSION = "sc2eis recording", 1
MOST_BYTES, LONGEST_LINE = 2**30, 2**26  # unpacked
_INPUTS, _CHECKPOINT = b'{"inputs":', b'{"checkpoint":'


class Checkpoint(NamedTuple):
    loop: int
    code: str  # a hash of what it was made by
    content: str  # encrypted


def line_of(entry: dict[str, Any]) -> bytes:
    # Several times as quick, but it refuses the undecodable paths that other entries can hold.
    if "loop" in entry:
        return to_json(entry) + b"\n"
    return json.dumps(entry, separators=(",", ":")).encode() + b"\n"


class Writer:
    """Each side's thread may write."""

    def __init__(self, path: Path, header: dict[str, Any]) -> None:
        self._file = gzip.GzipFile(path, "xb", compresslevel=4)
        self._lock, self._second = threading.Lock(), -1
        self._write({"format": FORMAT, "version": VERSION} | header)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._file.close()

    def add_inputs(self, side: int, loop: int, inputs: Inputs) -> None:
        packed = b64encode(inputs.SerializeToString()).decode()
        self._write({"inputs": packed, "side": side, "loop": loop})

    def add_frame(self, frame: dict[str, Any]) -> None:
        before, self._second = self._second, int(frame["loop"] / LOOPS_PER_SECOND)
        self._write(frame, flush=self._second > before)

    def _write(self, entry: dict[str, Any], flush: bool = False) -> None:
        line = line_of(entry)
        with self._lock:
            self._file.write(line)
            if flush:
                self._file.flush()


def add_checkpoints(path: Path, checkpoints: Iterable[Checkpoint]) -> None:
    with gzip.open(path, "ab", compresslevel=1) as file:
        file.writelines(line_of({"checkpoint": each}) for each in checkpoints)


def add_hindsight(path: Path, entries: Iterable[dict[str, Any]]) -> None:
    with gzip.open(path, "ab", compresslevel=4) as file:
        file.writelines(line_of({"hindsight": each}) for each in entries)


def add_result(path: Path, result: dict[str, Any]) -> None:
    with gzip.open(path, "ab") as file:
        file.write(line_of({"result": result}))


class Recording:
    """Raises UserError for a file that is no recording, or one that this release cannot read."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with self._opened(f"{path} is not a recording. `sc2eis play --record` makes one.") as file:
            self.header: dict[str, Any] = json.loads(file.readline(LONGEST_LINE))
            if self.header["format"] != FORMAT:
                raise ValueError
            if (version := self.header["version"]) > VERSION:
                raise UserError(
                    f"{path} is a recording of version {version}, and this sc2eis reads those up "
                    f"to {VERSION}. Update sc2eis."
                )

    def for_page(self, heading: dict[str, str] | None = None) -> bytes:
        """The title, frames and result, in gzip. The terms stay behind, since they name folders."""
        packer = zlib.compressobj(wbits=31)
        parts = [packer.compress(line_of(heading or {"title": self.header.get("title", "")}))]
        with self._opened() as file:
            hidden = _INPUTS, _CHECKPOINT
            lines = (line for line in self._lines(file) if not line.startswith(hidden))
            parts += map(packer.compress, map(AuctionReader().add_to, lines))
        if len(parts) == 1:
            raise UserError(f"{self.path} was cut off before the game began.")
        return b"".join([*parts, packer.flush()])

    def inputs(self) -> list[dict[int, Inputs]]:
        """For each side, by loop."""
        return self.inputs_and_checkpoints()[0]

    def inputs_and_checkpoints(self) -> tuple[list[dict[int, Inputs]], list[Checkpoint]]:
        sides: list[dict[int, Inputs]] = [{}, {}]
        checkpoints = []
        with self._opened() as file:
            for line in self._lines(file):
                if line.startswith(_INPUTS):
                    entry = json.loads(line)
                    inputs = Inputs.FromString(b64decode(entry["inputs"]))
                    sides[entry["side"]][int(entry["loop"])] = inputs
                elif line.startswith(_CHECKPOINT):
                    loop, code, content = json.loads(line)["checkpoint"]
                    checkpoints.append(Checkpoint(int(loop), str(code), str(content)))
        return sides, checkpoints

    def _lines(self, file: gzip.GzipFile) -> Iterator[bytes]:
        """The whole ones after the header."""
        file.readline()
        try:
            while (line := file.readline(LONGEST_LINE)).endswith(
                b"\n"
            ) and file.tell() < MOST_BYTES:
                yield line
        except EOFError:
            if self._has_result():  # damage can look like a cut
                raise
            return  # its writer was killed
        if line:
            raise UserError(f"{self.path} is too large: over 1 GB unpacked, or 64 MB in a frame.")

    def _has_result(self) -> bool:
        """The result is a gzip member of its own."""
        with self.path.open("rb") as file:
            file.seek(max(0, self.path.stat().st_size - 1000))
            tail = file.read()
        for start in re.finditer(b"\x1f\x8b", tail):
            with suppress(gzip.BadGzipFile, zlib.error, EOFError):
                return gzip.decompress(tail[start.start() :]).startswith(b'{"result":')
        return False

    @contextmanager
    def _opened(self, complaint: str = "") -> Iterator[gzip.GzipFile]:
        nonsense = (ValueError, LookupError, TypeError, AttributeError, RecursionError, DecodeError)
        try:
            with gzip.GzipFile(self.path) as file:
                yield file
        except (gzip.BadGzipFile, zlib.error, EOFError, *nonsense):
            raise UserError(complaint or f"{self.path} is damaged.") from None
        except OSError as error:
            raise UserError(f"Cannot read {self.path}: {error.strerror}.") from None
