"""Gathers each student's files from a platform's download, and takes their last attempt."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import chain, pairwise
from pathlib import PureWindowsPath
from typing import NamedTuple

from ...agents.bots.files import LARGEST_FILE
from .bot_finding import CODE, Origin, Submission, find_bot
from .file_listing import Entry, Refusal, content, is_clutter
from .platforms import BLACKBOARD, BRIGHTSPACE, CANVAS, Label

_PASSED_OVER = "The last attempt holds no bot, so an earlier one is marked."
_REPEAT = re.compile(r"(?P<stem>.+)-\d+(?P<suffix>\.\w+)")  # as Canvas names a second upload


class _Item(NamedTuple):
    """A file or a folder at the top of a download."""

    name: str
    label: Label
    entries: Iterable[Entry]

    def called(self, file: str) -> "_Item":
        return self._replace(label=self.label._replace(file=file))


def by_student(
    labels: Mapping[str, Label], listing: Mapping[str, Iterable[Entry]]
) -> list[Submission]:
    students: dict[tuple[str, str], list[_Item]] = defaultdict(list)
    for name, label in sorted(labels.items(), key=lambda each: (each[1].origin.order, each[0])):
        students[label.origin.id, label.student].append(_Item(name, label, listing[name]))
    found = [_submission(items) for items in students.values()]
    uses = Counter(each.origin.id for each in found)
    # A number that several students share is none of theirs.
    return [
        s if uses[s.origin.id] == 1 else replace(s, origin=replace(s.origin, id="")) for s in found
    ]


def later_of(old: Submission, new: Submission) -> Submission:
    """Of two attempts. A report that is handed in afterwards does not replace a bot."""
    earlier, later = sorted((old, new), key=lambda each: each.origin.order)
    if later.is_empty and not earlier.is_empty:
        return replace(earlier, notes=[*dict.fromkeys([_PASSED_OVER, *earlier.notes])])
    return later


def _submission(items: list[_Item]) -> Submission:
    origin = items[0].label.origin
    if origin.platform == BLACKBOARD:
        items = _with_receipts(items)
    attempts = _canvas_attempts(items) if origin.platform == CANVAS else _attempts(items)
    last = _read(attempts.pop())
    if origin.platform == BRIGHTSPACE and attempts and not origin.time:
        remedy = "Download with Brightspace in English, or delete the earlier attempts"
        return replace(last, bot=None, trouble=f"The attempts' dates cannot be read. {remedy}.")
    while attempts and last.is_empty:
        last = later_of(_read(attempts.pop()), last)
    return last


def _attempts(items: list[_Item]) -> list[list[_Item]]:
    attempts: dict[tuple[Origin, str], list[_Item]] = defaultdict(list)
    for item in items:
        origin, file = item.label.origin, item.label.file
        folder = item.name.removesuffix(file) if origin.platform == BRIGHTSPACE else ""
        attempts[origin, folder].append(item)
    return list(attempts.values())


def _read(attempt: list[_Item]) -> Submission:
    last = attempt[-1].label
    found = find_bot(last.student, chain.from_iterable(map(_own_files, attempt)))
    return replace(found, origin=last.origin)


def _own_files(item: _Item) -> Iterator[Entry]:
    """Under the names that the student gave them."""
    file = item.label.file
    if not is_clutter(file):
        for entry in item.entries:
            yield entry._replace(parts=(file,)) if file and entry.parts == (item.name,) else entry


def _with_text(item: _Item) -> tuple[_Item, str]:
    """The item can be listed again. One that cannot be read says so once its bot is sought."""
    with suppress(OSError, Refusal):
        item = item._replace(entries=(entries := list(item.entries)))
        if len(entries) == 1 and entries[0].open:
            return item, content(entries[0], LARGEST_FILE).decode("utf-8-sig", errors="replace")
    return item, ""


def _with_receipts(items: list[_Item]) -> list[_Item]:
    """Blackboard's receipt starts with `Name: NAME (USERNAME)`, and has each file's two names."""
    student, username, originals = items[0].label.student, items[0].label.origin.id, {}
    for receipt in (item for item in items if not item.label.file):
        values = [line.partition(":")[2].strip() for line in _with_text(receipt)[1].split("\n")]
        name, _, rest = values[0].rpartition(" (")
        if name and f"_{rest[:-1]}_attempt_" in receipt.name:
            student, username = name, rest[:-1]
        originals |= {stored: PureWindowsPath(own).name for own, stored in pairwise(values)}
    return [
        _Item(
            name,
            Label(student, replace(label.origin, id=username), originals.get(name) or label.file),
            entries if label.file else (),
        )
        for name, label, entries in items
    ]


def _canvas_attempts(items: list[_Item]) -> list[list[_Item]]:
    """worker-1.pl was worker.pl, unless the bot itself calls it worker-1.

    A download has only the last attempt, but two downloads may have been put in one folder.
    """
    read = [_with_text(item) if CODE.search(item.label.file) else (item, "") for item in items]
    mentioned = {word for _, text in read for word in re.findall(r"[\w-]+", text)}
    newest, older = {}, {}
    for item, _ in read:
        repeat = _REPEAT.fullmatch(file := item.label.file)
        if repeat and re.split(r"[^\w-]", file.removesuffix(repeat["suffix"]))[-1] not in mentioned:
            file = repeat["stem"] + repeat["suffix"]
        if file in newest:
            older[file] = newest.pop(file)
        newest[file] = item.called(file)
    return [[*attempt.values()] for attempt in (older, newest) if attempt]
