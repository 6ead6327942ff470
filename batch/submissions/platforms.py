"""Reads the names that learning platforms give to the files and folders of a download."""

import re
from collections.abc import Callable, Collection
from contextlib import suppress
from datetime import datetime
from os.path import commonprefix
from typing import NamedTuple

from .bot_finding import Origin

CANVAS, MOODLE, BRIGHTSPACE, BLACKBOARD = "Canvas", "Moodle", "Brightspace", "Blackboard"

_CANVAS = re.compile(
    r"(?:(?P<name>[^.]*?)_)??(?P<late>(?:LATE|late)_)?(?P<id>\d+|anon_[A-Za-z0-9]{5})_"
    r"(?:(?P<order>[1-9]\d{0,17})_(?P<file>.+)|(?:text|link)\.html)"
)
_MOODLE = re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_[a-z0-9]+(?:_(?P<file>.*))?")
_BRIGHTSPACE = re.compile(
    r"(?P<id>\d+)-\d+ - (?P<name>.+?) ?- (?P<time>(?:(?! - ).)*\d{4},? \d{1,2}[:_.h]?\d\d"
    r"(?:\s?[AaPp]\.?[Mm]\.?)?)(?: - (?P<file>.+)|\.zip)?"
)
_BLACKBOARD = re.compile(
    r"(?P<who>.+?_.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)"
)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_TIME = re.compile(
    r"(?:\w+, )?(?:(?P<month>[a-z]+)\.? (?P<day>\d\d?)|(?P<day2>\d\d?) (?P<month2>[a-z]+)\.?),?"
    r" (?P<year>\d{4}),? (?P<hour>\d\d?)[:_.h]?(?P<minute>\d\d)(?:\s?(?P<half>[ap])\.?m\.?)?"
)


class Label(NamedTuple):
    """What one name in a download says."""

    student: str
    origin: Origin
    file: str = ""  # the student's own name for it; empty for a folder, or the platform's own file


def labels_of(names: Collection[str]) -> dict[str, Label]:
    """For those of the names that a platform has given."""
    labels: dict[str, Label] = {}
    readers: tuple[Callable[[list[str]], dict[str, Label]], ...]
    readers = (_moodle, _brightspace, _blackboard, _canvas)
    for read in readers:
        labels |= read([name for name in names if name not in labels])
    return labels


def time_of(text: str) -> datetime | None:
    """As in `Mar 3, 2027 915 AM` or `Wednesday, 3 March 2027, 21:15`."""
    if not (found := _TIME.fullmatch(text.strip().lower())):
        return None
    hour, month = int(found["hour"]), (found["month"] or found["month2"])[:3]
    if found["half"]:
        hour = hour % 12 + 12 * (found["half"] == "p")
    with suppress(ValueError):
        day = int(found["day"] or found["day2"])
        return datetime(
            int(found["year"]), _MONTHS.index(month) + 1, day, hour, int(found["minute"])
        )
    return None


def _matches(pattern: re.Pattern[str], names: list[str]) -> list[re.Match[str]]:
    return [found for found in map(pattern.fullmatch, names) if found]


def _timed(platform: str, id_: str, time: datetime | None) -> Origin:
    return Origin(platform, id_, time, order=int(f"{time:%Y%m%d%H%M%S}") if time else 0)


def _moodle(names: list[str]) -> dict[str, Label]:
    return {
        each[0]: Label(each["name"], Origin(MOODLE, each["id"]), each["file"] or "")
        for each in _matches(_MOODLE, names)
    }


def _brightspace(names: list[str]) -> dict[str, Label]:
    return {
        each[0]: Label(
            each["name"], _timed(BRIGHTSPACE, each["id"], time_of(each["time"])), each["file"] or ""
        )
        for each in _matches(_BRIGHTSPACE, names)
    }


def _blackboard(names: list[str]) -> dict[str, Label]:
    """Both the task and a username may hold underscores, so a receipt knows better."""
    found, labels = _matches(_BLACKBOARD, names), {}
    task = commonprefix([each["who"] for each in found]).rpartition("_")[0]  # noqa: RUF071
    for each in found:
        with suppress(ValueError):
            time = datetime.strptime(each["time"], "%Y-%m-%d-%H-%M-%S")
            username = each["who"].removeprefix(f"{task}_")
            labels[each[0]] = Label(
                username, _timed(BLACKBOARD, username, time), each["file"] or ""
            )
    return labels


def _canvas(names: list[str]) -> dict[str, Label]:
    """People also name files like team_2027_1_bot.zip, so the names must agree with each other."""
    found = _matches(_CANVAS, names)
    files = {(each["order"], each["id"]) for each in found if each["order"]}
    students = {(each["id"], each["name"]) for each in found}
    is_consistent = all(len(pairs) == len(dict(pairs)) for pairs in (files, students))
    is_one_series = len(students) == 1 < len(files) and all(int(n) <= len(names) for n, _ in files)
    if 2 * len(found) < len(names) or not is_consistent or is_one_series:
        return {}
    return {
        each[0]: Label(
            each["name"] or each["id"],
            Origin(CANVAS, each["id"], None, bool(each["late"]), int(each["order"] or 0)),
            each["file"] or "",
        )
        for each in found
    }
