"""Finds each student's row in a roster, and takes none that is in doubt."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping

from ....batch.submissions.platforms import BRIGHTSPACE, MOODLE
from ..adjustments import Override
from ..student_records import Student
from .formats import Roster, plain_id


class Matching:
    def __init__(
        self, roster: Roster, students: Mapping[str, Student], overrides: Mapping[str, Override]
    ) -> None:
        self._platform, self._names = roster.platform, [*map(_words, roster.names())]
        self._by_main_id, self._by_id = defaultdict(set), defaultdict(set)
        self._by_name, self._by_group = defaultdict(set), defaultdict(set)
        self.people: list[int] = []  # the rows that are somebody's
        for row, (ids, group) in enumerate(zip(roster.ids(), roster.cells("group"), strict=True)):
            if any(ids):
                self.people.append(row)
                self._by_main_id[ids[0]].add(row)
                self._by_name[self._names[row]].add(row)
                self._by_group[_words(group)].add(row)
                for each in filter(None, ids):
                    self._by_id[each].add(row)

        self.doubts: dict[str, str] = {}  # by the student's key
        claims = defaultdict(list)
        for key, student in students.items():
            given = str(overrides[key].roster_id) if key in overrides else ""
            group = set() if given else self._group_of(student)
            rows = self._by_id[plain_id(given)] if given else group or self._rows_of(student)
            if len(rows) == 1 or group:
                for row in rows:
                    claims[row].append(key)
            else:
                self.doubts[key] = "several rows fit" if rows else "no row fits"
        for keys in claims.values():
            self.doubts |= dict.fromkeys(keys[1:] and keys, "other work fits the same row")
        self.keys = {row: keys[0] for row, keys in claims.items() if not keys[1:]}

    def _group_of(self, student: Student) -> set[int]:
        """Moodle names a group's folder after the group, and its worksheet lists the members."""
        is_moodle = self._platform == student.work.origin.platform == MOODLE
        words = _words(student.work.name)
        return self._by_group[words] if is_moodle and words else set()

    def _rows_of(self, student: Student) -> set[int]:
        name, origin, words = student.work.name, student.work.origin, _words(student.work.name)
        if origin.id and origin.platform == self._platform != BRIGHTSPACE:
            rows = self._by_main_id[plain_id(origin.id)]
            # Moodle's numbers differ between assignments, and a group's may be a person's too.
            is_sure = self._platform != MOODLE or words == ("participant",)
            return {row for row in rows if is_sure or self._agrees(row, words)}
        if not origin.platform and (rows := self._by_id[plain_id(name)]):
            return rows
        # Some sites of Brightspace put a username beside the name.
        named = {row for word in name.split() for row in self._by_id[plain_id(word)]}
        by_name = self._by_name[words] if words else set()
        return by_name or {row for row in named if self._agrees(row, words)}

    def _agrees(self, row: int, words: tuple[str, ...]) -> bool:
        return {*self._names[row]} <= {*words}


def _words(name: str) -> tuple[str, ...]:
    """In no order. A platform leaves apostrophes and the like out of a folder's name."""
    name = re.sub(r"[^\w\s,-]", "", unicodedata.normalize("NFKC", name).casefold())
    return tuple(sorted(re.findall(r"[^\W_]+", name)))
