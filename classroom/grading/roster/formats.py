"""What the columns of each platform's gradebook mean."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ....batch.submissions.platforms import BLACKBOARD, BRIGHTSPACE, CANVAS, MOODLE
from ....errors import UserError
from .. import sheets
from ..assignment import Assignment


class Format(NamedTuple):
    """Titles are in lower case."""

    signs: set[str]  # any of these titles tells it from the formats after it
    ids: tuple[str, ...]  # the first is the one that the platform's downloads have, if any is
    item: str  # the pattern of a title that takes grades


FORMATS = {
    MOODLE: Format(
        {"identifier"}, ("identifier", "id number", "username", "email address"), "(?P<name>grade)"
    ),
    BRIGHTSPACE: Format(
        {"orgdefinedid", "end-of-line indicator"},
        ("orgdefinedid", "username", "email"),
        r"(?P<name>.+) points grade(?: <.*?(?:maxpoints:(?P<most>[\d.,]+).*)?>)?",
    ),
    CANVAS: Format({"id"}, ("id", "sis user id", "sis login id"), r"(?P<name>.+) \(\d+\)"),
    BLACKBOARD: Format(
        {"username"},
        ("username", "student id"),
        r"(?P<name>.+) \[total pts: (?P<most>[\d.,]+)(?: score)?\] ?\|\d+",
    ),
}
_NAMES = ("full name", "student", "first name", "last name", "firstname", "lastname")


@dataclass(frozen=True)
class Roster:
    platform: str
    rows: list[list[str]]  # the head first
    column: int  # for the grades
    out_of: float | None  # of that column

    def index(self, title: str) -> int | None:
        return next((i for i, each in enumerate(self.rows[0]) if each.casefold() == title), None)

    def cells(self, title: str) -> list[str]:
        """Of all rows. They are empty if there is no such column."""
        index = self.index(title)
        return ["" if index is None else row[index] for row in self.rows]

    def ids(self) -> list[list[str]]:
        columns = [[*map(plain_id, self.cells(title))] for title in FORMATS[self.platform].ids]
        return [[] if not n else [*row] for n, row in enumerate(zip(*columns, strict=True))]

    def names(self) -> list[str]:
        return [" ".join(filter(None, row)) for row in zip(*map(self.cells, _NAMES), strict=True)]


def plain_id(text: str) -> str:
    """Without what Moodle and Brightspace put in front, and zeros that spreadsheets drop or add."""
    bare = re.sub(r"^(participant\s*(?=\d)|#)", "", text.casefold())
    number = re.fullmatch(r"0*(\d{1,30})(\.0)?", bare)
    return number[1] if number else bare


def read_roster(path: Path, assignment: Assignment, column: str | None) -> Roster:
    if not (rows := sheets.read(path, lambda row: bool(_platform(row)))):
        raise UserError(
            f"{path} is no gradebook of {', '.join(FORMATS)}: it has no column Identifier,"
            " OrgDefinedId, ID or Username. Export it as CSV, with the platform in English."
        )
    platform = _platform(rows[0])
    pattern = re.compile(FORMATS[platform].item, re.I)
    items = {i: found for i, title in enumerate(rows[0]) if (found := pattern.fullmatch(title))}
    if not items:
        raise UserError(
            f"{path} has no column for points. Make one in {platform}, and export again."
        )
    if (index := _chosen(items, assignment, column)) is None:
        choices = ", ".join(f'"{found[0]}"' for found in items.values())
        raise UserError(f"Say with --column which column of {path} to fill: {choices}.")
    roster = Roster(platform, rows, index, None)
    texts = [items[index].groupdict().get("most"), *roster.cells("maximum grade")[1:]]
    texts += [row[index] for row in rows if "points possible" in map(str.casefold, row)]
    most = next(filter(None, texts), "0")
    if (out_of := sheets.number(most)) is None:
        raise UserError(f"{path}: the points possible are {most}. Write them as 1000 or 7.5.")
    return Roster(platform, rows, index, out_of or None)


def _platform(row: Sequence[str]) -> str:
    titles = {cell.casefold() for cell in row}
    return next((name for name, each in FORMATS.items() if each.signs & titles), "")


def _chosen(
    items: dict[int, re.Match[str]], assignment: Assignment, column: str | None
) -> int | None:
    """The only one, or the only one that has the name as its title or else in it."""
    if len(items) == 1 and not column:
        return next(iter(items))
    wanted = {*map(_words, [column] if column else assignment.titles)}
    same = [i for i, found in items.items() if {_words(found[0]), _words(found["name"])} & wanted]
    alike = [i for i, found in items.items() if any(w in _words(found["name"]) for w in wanted)]
    best = same or alike
    return best[0] if len(best) == 1 else None


def _words(title: str) -> str:
    return " ".join(["", *re.findall(r"[^\W\d_]+|\d+", title.casefold()), ""])
