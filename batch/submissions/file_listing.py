"""Lists the files of a folder or a zip alike, without following a link or unpacking anything."""

import os
import stat
import struct
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path, PureWindowsPath
from typing import IO, NamedTuple

from ...agents.bots.mas_toml import FILE_NAME
from .. import store

LONGEST_PATH = 150  # bytes
TEST_FOLDER = "sc2eis-test"  # where `test` writes, which students will hand in with their bots
_CLUTTER = {
    "__macosx",
    "__pycache__",
    "node_modules",
    "venv",
    "thumbs.db",
    "desktop.ini",
    TEST_FOLDER,
}
BROKEN_ZIP = (
    zipfile.BadZipFile, zlib.error, struct.error, EOFError, NotImplementedError, OSError,
    OverflowError, ValueError,
)  # fmt: skip


class Entry(NamedTuple):
    parts: tuple[str, ...]
    open: Callable[[], IO[bytes]] | None  # None for a link, a device or a path that leads out
    is_zipped: bool = False


class Refusal(Exception):
    """The arguments are a Forfeit's."""


def content(entry: Entry, most: int) -> bytes:
    """One byte more than `most` at most, whatever size the entry claims."""
    assert entry.open
    try:
        with entry.open() as file:
            return file.read(most + 1)
    except BROKEN_ZIP as error:
        if not entry.is_zipped:
            raise
        raise Refusal("broken zip", printable(str(error))[:200]) from None


def entries_of(path: Path) -> Iterator[Entry]:
    yield from walk(path) if _is_folder(path) else [_file(path, (path.name,))]


def walk(folder: Path) -> Iterator[Entry]:
    pending: list[tuple[str, ...]] = [()]
    while pending:
        for path in folder.joinpath(*(above := pending.pop())).iterdir():
            parts = (*above, path.name)
            if is_clutter(path.name) or len(os.fsencode("/".join(parts))) > 4 * LONGEST_PATH:
                continue
            if not _is_folder(path):
                yield _file(path, parts)
            elif not (path / store.FILE_NAME).exists():  # an output folder inside the bot's
                pending.append(parts)


def _is_folder(path: Path) -> bool:
    """And not a link to one, which on Windows may be a junction."""
    is_plain = stat.S_ISDIR(path.lstat().st_mode)
    return is_plain and path.resolve() == path.parent.resolve() / path.name


def _file(path: Path, parts: tuple[str, ...]) -> Entry:
    return Entry(parts, partial(path.open, "rb") if stat.S_ISREG(path.lstat().st_mode) else None)


def unzip(archive: zipfile.ZipFile) -> Iterator[Entry]:
    for info in archive.infolist():
        path = PureWindowsPath(info.filename)
        parts = path.parts[bool(path.anchor) :]
        if info.filename.endswith(("/", "\\")) or not parts or any(map(is_clutter, parts)):
            continue
        leads_out = path.anchor or ".." in parts or stat.S_ISLNK(info.external_attr >> 16)
        yield Entry(parts, None if leads_out else partial(_open_member, archive, info), True)


def _open_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> IO[bytes]:
    if info.flag_bits & 1:
        raise Refusal("broken zip", "it has a password")
    # Python cannot limit how much the other methods unpack in one go.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Refusal("broken zip", "it is not compressed in the ordinary way, with Deflate")
    return archive.open(info)


def is_main(name: str) -> bool:
    return name.lower() == FILE_NAME or name.lower().endswith(".mas2g")


def is_clutter(name: str) -> bool:
    return (name.startswith(".") and name != "..") or name.lower() in _CLUTTER


def listed(paths: Iterable[tuple[str, ...]]) -> str:
    shown = [printable("/".join(parts))[:80] for parts in islice(paths, 6)]
    return ", ".join(shown[:5] + ["..."] * len(shown[5:]))


def printable(text: str) -> str:
    return "".join(character if character.isprintable() else "?" for character in text)
