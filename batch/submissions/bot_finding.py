"""Finds the one bot among the files that a student has handed in."""

import io
import os
import re
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from itertools import islice
from pathlib import PurePosixPath

from ...agents.bots.files import LARGEST_FILE
from ...agents.bots.mas_toml import FILE_NAME
from ..job import Bundle, Forfeit
from .file_listing import (
    BROKEN_ZIP,
    LONGEST_PATH,
    Entry,
    Refusal,
    content,
    is_main,
    listed,
    printable,
    unzip,
)

MB = 2**20
MOST_ENTRIES = 10_000  # in one submission
LARGEST_ZIP = 64 * MB  # and the most that is read of one submission
LARGEST_BOT = 8 * MB
DEEPEST_ZIP = 2
MOST_ZIPS = 3  # side by side
NO_BOT = "no bot"
_TOO_MANY = f"it has over {MOST_ENTRIES:,} files"
CODE = re.compile(r"\.(toml|pl|pro|\w+2g)$", re.I)
# What some file system cannot hold.
_UNPORTABLE = re.compile(r'[\x00-\x1f<>:"|?*\\\ud800-\udfff]|[. ]$')
DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.I)  # to Windows


@dataclass(frozen=True)
class Origin:
    """What a learning platform says of a submission."""

    platform: str = ""
    id: str = ""  # the student's
    time: datetime | None = None
    is_late: bool | None = None  # if it says
    order: int = 0  # higher for a later attempt


@dataclass(frozen=True)
class Submission:
    name: str
    bot: Bundle | None = None
    forfeit: Forfeit | None = None  # if it has no bot, by the student's doing
    trouble: str = ""  # if it could not be read, which is not the student's doing
    notes: list[str] = field(default_factory=list)
    slug: str = ""  # its name, made safe for a file
    origin: Origin = Origin()

    @property
    def is_empty(self) -> bool:
        return self.forfeit is not None and self.forfeit.reason == NO_BOT


class _NoBot(Refusal):
    def __init__(self, entries: list[Entry]) -> None:
        held = f"It holds {listed(each.parts for each in entries) or 'nothing'}"
        super().__init__(
            NO_BOT, f"hand in a folder or a zip with a {FILE_NAME} or a .mas2g. {held}"
        )


def find_bot(name: str, entries: Iterable[Entry], main: str = "") -> Submission:
    notes: list[str] = []
    try:
        return Submission(name, _bundle(entries, main, notes, DEEPEST_ZIP), notes=notes)
    except Refusal as refusal:
        return Submission(name, forfeit=Forfeit(*refusal.args), notes=notes)
    except OSError as error:
        return Submission(name, trouble=f"It could not be read: {error.strerror}.")


def _bundle(listing: Iterable[Entry], main: str, notes: list[str], depth: int) -> Bundle:
    entries = list(islice(listing, MOST_ENTRIES + 1))
    if len(entries) > MOST_ENTRIES:
        raise Refusal("too large", _TOO_MANY)
    if unsafe := sorted(entry.parts for entry in entries if not entry.open):
        notes.append(f"Left out, as links or paths that lead elsewhere: {listed(unsafe)}")
    entries = sorted((entry for entry in entries if entry.open), key=lambda entry: entry.parts)
    mains = [entry.parts for entry in entries if is_main(entry.parts[-1])]
    if not mains:
        return _from_zips(entries, notes, depth)
    shallowest = min(map(len, mains))
    root, *others = sorted({parts[:-1] for parts in mains if len(parts) == shallowest})
    if others:
        raise Refusal("several bots", listed([root, *others]))
    if deeper := [parts for parts in mains if parts[: len(root)] != root]:
        notes.append(f"The bot is {listed([root])}. Left out, as deeper: {listed(deeper)}")
    inside = (
        e._replace(parts=e.parts[len(root) :]) for e in entries if e.parts[: len(root)] == root
    )
    return Bundle(_files(inside, notes), main)


def _from_zips(entries: list[Entry], notes: list[str], depth: int) -> Bundle:
    """A report may have a zip of its own, and a bot may have been handed in twice."""
    zips = [entry for entry in entries if depth and entry.parts[-1].lower().endswith(".zip")]
    if len(zips) == 1:
        return _from_zip(zips[0], notes, depth)
    bots: list[Bundle] = []
    for entry in zips[:MOST_ZIPS]:
        with suppress(_NoBot):
            bots.append(_from_zip(entry, notes, depth))
    if len(zips) > MOST_ZIPS or len({bot.digest for bot in bots}) > 1:
        raise Refusal("several zips", listed(entry.parts for entry in zips))
    if not bots:
        raise _NoBot(entries)
    return bots[0]


def _from_zip(entry: Entry, notes: list[str], depth: int) -> Bundle:
    if len(data := content(entry, LARGEST_ZIP)) > LARGEST_ZIP:
        raise Refusal("too large", f"the zip has over {LARGEST_ZIP // MB} MB")
    if data.count(b"PK\1\2") > 20 * MOST_ENTRIES:  # merely listing them would take long
        raise Refusal("too large", _TOO_MANY)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return _bundle(unzip(archive), "", notes, depth - 1)
    except BROKEN_ZIP as error:
        raise Refusal("broken zip", printable(str(error))[:200]) from None


def _files(entries: Iterable[Entry], notes: list[str]) -> dict[str, bytes]:
    """Leaves out what no bot can use, such as a report or a video."""
    files: dict[str, bytes] = {}
    is_file: dict[str, bool] = {}  # by path in lower case
    read, kept, misnamed = 0, 0, []
    for entry in entries:
        path = PurePosixPath(*entry.parts)
        folders = [str(each).casefold() for each in path.parents] if _is_writable(path) else []
        if not folders or str(path).casefold() in is_file or any(map(is_file.get, folders)):
            misnamed.append(entry.parts)
            continue
        data = content(entry, LARGEST_FILE)
        read += len(data)
        if CODE.search(path.name) or (len(data) <= LARGEST_FILE and b"\0" not in data):
            files[str(path)], kept = data, kept + len(data)
            is_file |= dict.fromkeys(folders, False) | {str(path).casefold(): True}
        if read > LARGEST_ZIP or kept > LARGEST_BOT:
            limits = f"{LARGEST_BOT // MB} MB of text, or {LARGEST_ZIP // MB} MB in all"
            raise Refusal("too large", f"it has over {limits}")
    if misnamed:
        notes.append(f"Left out, for names that are unusable or clash: {listed(misnamed)}")
    return files


def _is_writable(path: PurePosixPath) -> bool:
    """aux.pl is a usual name for Prolog, and so is refused only where it has to be."""
    if os.name == "nt" and any(map(DEVICE.match, path.parts)):
        return False
    return not any(map(_UNPORTABLE.search, path.parts)) and len(str(path).encode()) <= LONGEST_PATH
