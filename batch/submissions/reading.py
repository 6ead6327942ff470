"""Reads one bot or a whole class into memory."""

import hashlib
import re
import unicodedata
import zipfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from ...errors import UserError
from .attempts import by_student
from .bot_finding import DEVICE, Submission, find_bot
from .file_listing import BROKEN_ZIP, Entry, entries_of, is_clutter, is_main, printable, unzip, walk
from .platforms import labels_of

# What a platform or a lecturer puts beside the submissions.
_NO_SUBMISSION = re.compile(r"index\.html?|.*\.(csv|xlsx?)", re.I)


def read_bot(path: Path) -> Submission:
    """Takes a folder, a zip, or a bot's main file."""
    if not path.exists():
        raise UserError(f"There is no {path}.")
    path = path.resolve()
    if is_main(path.name):
        (found,) = named([find_bot(path.parent.name, walk(path.parent), path.name)])
    else:
        (found,) = named([find_bot(path.name, entries_of(path))])
    return found


def read_class(path: Path, excluded: Path) -> list[Submission] | None:
    """Takes a folder or a zip: a platform's download, or one with a folder or zip for each student.

    None if it is one bot.
    """
    if not path.exists():
        raise UserError(f"There is no {path}.")
    if path.is_dir():
        kept = (p for p in path.resolve().iterdir() if not (is_clutter(p.name) or p == excluded))
        found = _students({p.name: entries_of(p) for p in kept})
    elif is_main(path.name):
        return None
    else:
        try:
            with zipfile.ZipFile(path) as archive:
                found = _students(_unwrapped(list(unzip(archive)), path.stem))
        except BROKEN_ZIP as error:
            raise UserError(f"{path} is neither a folder nor a sound zip: {error}") from None
    if not found:
        raise UserError(f"{path} holds no submissions.")
    is_loose = {is_main(each.name) for each in found if each.bot}
    return None if is_loose == {True} else named(found)


def read_bots(path: Path, excluded: Path) -> list[Submission]:
    """Takes one bot, or a folder or zip in which two or more folders or zips have one."""
    found = read_class(path, excluded) or []
    bots = [each for each in found if each.bot and not is_main(each.name)]
    return found if len(bots) > 1 else [read_bot(path)]


def named(submissions: Iterable[Submission]) -> list[Submission]:
    """In order, without `.zip` unless that tells two apart, and each with a slug of its own."""
    submissions = sorted(submissions, key=lambda s: (s.name.casefold(), s.name, s.origin.id))
    stems = [re.sub(r"(?i)(?<=.)\.zip$", "", each.name) for each in submissions]
    uses, renamed = Counter(stems), []
    names = [
        # macOS writes an accent apart from its letter.
        unicodedata.normalize("NFC", stem if uses[stem] == 1 else each.name)
        for stem, each in zip(stems, submissions, strict=True)
    ]
    uses = Counter(name.casefold() for name in names)
    for name, each in zip(names, submissions, strict=True):
        if each.origin.id:
            slug = f"{_safe(name)}_{_safe(each.origin.id)}"
        elif (slug := _safe(name)) != name or uses[name.casefold()] > 1 or DEVICE.match(name):
            slug = distinct(slug, name)
        origin = replace(each.origin, id=printable(each.origin.id))
        renamed.append(replace(each, name=printable(name), slug=slug, origin=origin))
    return renamed


def distinct(slug: str, name: str) -> str:
    return f"{slug}.{hashlib.sha256(name.encode(errors='surrogateescape')).hexdigest()[:8]}"


def _safe(name: str) -> str:
    return re.sub(r"[^\w-]+", "_", name)[:50]


def _students(listing: Mapping[str, Iterable[Entry]]) -> list[Submission]:
    labels = labels_of(listing)
    others = (name for name in listing if not (name in labels or _NO_SUBMISSION.fullmatch(name)))
    return [*by_student(labels, listing), *(find_bot(name, listing[name]) for name in others)]


def _unwrapped(entries: list[Entry], archive: str) -> dict[str, list[Entry]]:
    """A zip of a folder of submissions counts as that folder."""
    while len({e.parts[0] for e in entries}) == 1 and all(len(e.parts) > 1 for e in entries):
        if _is_one_student(entries, archive):
            break
        entries = [entry._replace(parts=entry.parts[1:]) for entry in entries]
    listing = defaultdict(list)
    for entry in entries:
        listing[entry.parts[0]].append(entry._replace(parts=entry.parts[1:] or entry.parts))
    return listing


def _is_one_student(entries: list[Entry], archive: str) -> bool:
    """Of the one folder that holds them all."""
    folder, inside = entries[0].parts[0], {entry.parts[1] for entry in entries}
    if labels_of([folder]):
        return True
    if labels_of(inside):
        return False
    if any(len(entry.parts) == 2 and is_main(entry.parts[1]) for entry in entries):
        return True
    names = [
        e.parts for e in entries if is_main(e.parts[-1]) or e.parts[-1].lower().endswith(".zip")
    ]
    return [*map(len, names)] == [2] and folder != archive
