"""Finds the bots in what students hand in. All is read into memory, and nothing is unpacked."""

import hashlib
import io
import os
import re
import stat
import struct
import zipfile
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import IO, NamedTuple

from ..bots.files import LARGEST_FILE
from ..bots.mas_toml import FILE_NAME
from ..errors import UserError
from .batch import store
from .batch.job import Bundle, Forfeit

MB = 2**20
MOST_ENTRIES = 10_000  # in one submission
LARGEST_ZIP = 64 * MB  # and the most that is read of one submission
LARGEST_BOT = 8 * MB
DEEPEST_ZIP = 2
MOST_ZIPS = 3  # side by side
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
_TOO_MANY = f"it has over {MOST_ENTRIES:,} files"
_CODE = re.compile(r"\.(toml|pl|pro|\w+2g)$", re.I)
# What some file system cannot hold.
_UNPORTABLE = re.compile(r'[\x00-\x1f<>:"|?*\\\ud800-\udfff]|[. ]$')
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.I)  # to Windows
_BROKEN_ZIP = (
    zipfile.BadZipFile, zlib.error, struct.error, EOFError, NotImplementedError, OSError,
    OverflowError, ValueError,
)  # fmt: skip


@dataclass(frozen=True)
class Submission:
    name: str
    bot: Bundle | None = None
    forfeit: Forfeit | None = None  # if it has no bot, by the student's doing
    trouble: str = ""  # if it could not be read, which is not the student's doing
    notes: list[str] = field(default_factory=list)
    slug: str = ""  # its name, made safe for a file


class _Entry(NamedTuple):
    parts: tuple[str, ...]
    open: Callable[[], IO[bytes]] | None  # None for a link, a device or a path that leads out
    is_zipped: bool = False


class _Refusal(Exception):
    """The arguments are a Forfeit's."""


class _NoBot(_Refusal):
    def __init__(self, entries: list[_Entry]) -> None:
        held = f"It holds {_listed(each.parts for each in entries) or 'nothing'}"
        super().__init__(
            "no bot", f"hand in a folder or a zip with a {FILE_NAME} or a .mas2g. {held}"
        )


def read_bot(path: Path) -> Submission:
    """Takes a folder, a zip, or a bot's main file."""
    if not path.exists():
        raise UserError(f"There is no {path}.")
    path = path.resolve()
    if _is_main(path.name):
        (found,) = named([_read(path.parent.name, _walk(path.parent), path.name)])
    else:
        (found,) = named([_read(path.name, _entries_of(path))])
    return found


def read_class(path: Path, excluded: Path) -> list[Submission] | None:
    """Takes a folder or a zip, with a folder or a zip for each student. None if it is one bot."""
    if not path.exists():
        raise UserError(f"There is no {path}.")
    if path.is_dir():
        kept = (p for p in path.resolve().iterdir() if not (_is_clutter(p.name) or p == excluded))
        found = [_read(p.name, _entries_of(p)) for p in kept]
    elif _is_main(path.name):
        return None
    else:
        try:
            with zipfile.ZipFile(path) as archive:
                students = _by_student(list(_unzip(archive)))
                found = [_read(name, entries) for name, entries in students.items()]
        except _BROKEN_ZIP as error:
            raise UserError(f"{path} is neither a folder nor a sound zip: {error}") from None
    if not found:
        raise UserError(f"{path} holds no submissions.")
    is_loose = {_is_main(each.name) for each in found if each.bot}
    return None if is_loose == {True} else named(found)


def read_bots(path: Path, excluded: Path) -> list[Submission]:
    """Takes one bot, or a folder or zip in which two or more folders or zips have one."""
    found = read_class(path, excluded) or []
    bots = [each for each in found if each.bot and not _is_main(each.name)]
    return found if len(bots) > 1 else [read_bot(path)]


def named(submissions: Iterable[Submission]) -> list[Submission]:
    """In order, without `.zip` unless that tells two apart, and each with a slug of its own."""
    submissions = sorted(submissions, key=lambda each: (each.name.casefold(), each.name))
    stems = [re.sub(r"(?i)(?<=.)\.zip$", "", each.name) for each in submissions]
    uses, renamed = Counter(stems), []
    names = [
        stem if uses[stem] == 1 else each.name
        for stem, each in zip(stems, submissions, strict=True)
    ]
    uses = Counter(name.casefold() for name in names)
    for name, each in zip(names, submissions, strict=True):
        raw = name.encode(errors="surrogateescape")
        slug = re.sub(r"[^\w-]+", "_", name)[:50]
        if slug != name or uses[name.casefold()] > 1 or _DEVICE.match(name):
            slug += f".{hashlib.sha256(raw).hexdigest()[:8]}"
        renamed.append(replace(each, name=printable(name), slug=slug))
    return renamed


def printable(text: str) -> str:
    return "".join(character if character.isprintable() else "?" for character in text)


def _by_student(entries: list[_Entry]) -> dict[str, list[_Entry]]:
    """A zip of a folder of submissions counts as that folder."""
    while len({e.parts[0] for e in entries}) == 1 and all(len(e.parts) > 1 for e in entries):
        if any(len(entry.parts) == 2 and _is_main(entry.parts[1]) for entry in entries):
            break
        entries = [entry._replace(parts=entry.parts[1:]) for entry in entries]
    students = defaultdict(list)
    for entry in entries:
        students[entry.parts[0]].append(entry._replace(parts=entry.parts[1:] or entry.parts))
    return students


def _read(name: str, entries: Iterable[_Entry], main: str = "") -> Submission:
    notes: list[str] = []
    try:
        return Submission(name, _bundle(entries, main, notes, DEEPEST_ZIP), notes=notes)
    except _Refusal as refusal:
        return Submission(name, forfeit=Forfeit(*refusal.args), notes=notes)
    except OSError as error:
        return Submission(name, trouble=f"It could not be read: {error.strerror}.")


def _bundle(listing: Iterable[_Entry], main: str, notes: list[str], depth: int) -> Bundle:
    entries = list(islice(listing, MOST_ENTRIES + 1))
    if len(entries) > MOST_ENTRIES:
        raise _Refusal("too large", _TOO_MANY)
    if unsafe := sorted(entry.parts for entry in entries if not entry.open):
        notes.append(f"Left out, as links or paths that lead elsewhere: {_listed(unsafe)}")
    entries = sorted((entry for entry in entries if entry.open), key=lambda entry: entry.parts)
    mains = [entry.parts for entry in entries if _is_main(entry.parts[-1])]
    if not mains:
        return _from_zips(entries, notes, depth)
    shallowest = min(map(len, mains))
    root, *others = sorted({parts[:-1] for parts in mains if len(parts) == shallowest})
    if others:
        raise _Refusal("several bots", _listed([root, *others]))
    if deeper := [parts for parts in mains if parts[: len(root)] != root]:
        notes.append(f"The bot is {_listed([root])}. Left out, as deeper: {_listed(deeper)}")
    inside = (
        e._replace(parts=e.parts[len(root) :]) for e in entries if e.parts[: len(root)] == root
    )
    return Bundle(_files(inside, notes), main)


def _from_zips(entries: list[_Entry], notes: list[str], depth: int) -> Bundle:
    """A report may have a zip of its own, and a bot may have been handed in twice."""
    zips = [entry for entry in entries if depth and entry.parts[-1].lower().endswith(".zip")]
    if len(zips) == 1:
        return _from_zip(zips[0], notes, depth)
    bots: list[Bundle] = []
    for entry in zips[:MOST_ZIPS]:
        with suppress(_NoBot):
            bots.append(_from_zip(entry, notes, depth))
    if len(zips) > MOST_ZIPS or len({bot.digest for bot in bots}) > 1:
        raise _Refusal("several zips", _listed(entry.parts for entry in zips))
    if not bots:
        raise _NoBot(entries)
    return bots[0]


def _from_zip(entry: _Entry, notes: list[str], depth: int) -> Bundle:
    if len(data := _content(entry, LARGEST_ZIP)) > LARGEST_ZIP:
        raise _Refusal("too large", f"the zip has over {LARGEST_ZIP // MB} MB")
    if data.count(b"PK\1\2") > 20 * MOST_ENTRIES:  # merely listing them would take long
        raise _Refusal("too large", _TOO_MANY)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return _bundle(_unzip(archive), "", notes, depth - 1)
    except _BROKEN_ZIP as error:
        raise _Refusal("broken zip", printable(str(error))[:200]) from None


def _files(entries: Iterable[_Entry], notes: list[str]) -> dict[str, bytes]:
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
        data = _content(entry, LARGEST_FILE)
        read += len(data)
        if _CODE.search(path.name) or (len(data) <= LARGEST_FILE and b"\0" not in data):
            files[str(path)], kept = data, kept + len(data)
            is_file |= dict.fromkeys(folders, False) | {str(path).casefold(): True}
        if read > LARGEST_ZIP or kept > LARGEST_BOT:
            limits = f"{LARGEST_BOT // MB} MB of text, or {LARGEST_ZIP // MB} MB in all"
            raise _Refusal("too large", f"it has over {limits}")
    if misnamed:
        notes.append(f"Left out, for names that are unusable or clash: {_listed(misnamed)}")
    return files


def _is_writable(path: PurePosixPath) -> bool:
    """aux.pl is a usual name for Prolog, and so is refused only where it has to be."""
    if os.name == "nt" and any(map(_DEVICE.match, path.parts)):
        return False
    return not any(map(_UNPORTABLE.search, path.parts)) and len(str(path).encode()) <= LONGEST_PATH


def _content(entry: _Entry, most: int) -> bytes:
    """One byte more than `most` at most, whatever size the entry claims."""
    assert entry.open
    try:
        with entry.open() as file:
            return file.read(most + 1)
    except _BROKEN_ZIP as error:
        if not entry.is_zipped:
            raise
        raise _Refusal("broken zip", printable(str(error))[:200]) from None


def _entries_of(path: Path) -> Iterator[_Entry]:
    yield from _walk(path) if _is_folder(path) else [_file(path, (path.name,))]


def _walk(folder: Path) -> Iterator[_Entry]:
    pending: list[tuple[str, ...]] = [()]
    while pending:
        for path in folder.joinpath(*(above := pending.pop())).iterdir():
            parts = (*above, path.name)
            if _is_clutter(path.name) or len(os.fsencode("/".join(parts))) > 4 * LONGEST_PATH:
                continue
            if not _is_folder(path):
                yield _file(path, parts)
            elif not (path / store.FILE_NAME).exists():  # an output folder inside the bot's
                pending.append(parts)


def _is_folder(path: Path) -> bool:
    """And not a link to one, which on Windows may be a junction."""
    is_plain = stat.S_ISDIR(path.lstat().st_mode)
    return is_plain and path.resolve() == path.parent.resolve() / path.name


def _file(path: Path, parts: tuple[str, ...]) -> _Entry:
    return _Entry(parts, partial(path.open, "rb") if stat.S_ISREG(path.lstat().st_mode) else None)


def _unzip(archive: zipfile.ZipFile) -> Iterator[_Entry]:
    for info in archive.infolist():
        path = PureWindowsPath(info.filename)
        parts = path.parts[bool(path.anchor) :]
        if info.filename.endswith(("/", "\\")) or not parts or any(map(_is_clutter, parts)):
            continue
        leads_out = path.anchor or ".." in parts or stat.S_ISLNK(info.external_attr >> 16)
        yield _Entry(parts, None if leads_out else partial(_open_member, archive, info), True)


def _open_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> IO[bytes]:
    if info.flag_bits & 1:
        raise _Refusal("broken zip", "it has a password")
    # Python cannot limit how much the other methods unpack in one go.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise _Refusal("broken zip", "it is not compressed in the ordinary way, with Deflate")
    return archive.open(info)


def _is_main(name: str) -> bool:
    return name.lower() == FILE_NAME or name.lower().endswith(".mas2g")


def _is_clutter(name: str) -> bool:
    return (name.startswith(".") and name != "..") or name.lower() in _CLUTTER


def _listed(paths: Iterable[tuple[str, ...]]) -> str:
    shown = [printable("/".join(parts))[:80] for parts in islice(paths, 6)]
    return ", ".join(shown[:5] + ["..."] * len(shown[5:]))
