"""An output folder. It serves one purpose, and a file in it gives way only to a whole one."""

import hashlib
import os
import re
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from ..errors import Fault, UserError
from .store import FILE_NAME, Store

GRADES, FEEDBACK, FEEDBACK_TEXT = "grades.csv", "feedback", "feedback.txt"
ADJUSTMENTS = "adjustments.toml"  # the lecturer's, and so it may be there before anything else
SITE, VERSIONS = "site", "versions"


@dataclass(frozen=True)
class Purpose:
    contents: str
    assignment: str = ""

    def admits(self, other: "Purpose") -> bool:
        is_same = not self.assignment or self.assignment.casefold() == other.assignment.casefold()
        return self.contents == other.contents and is_same

    def __str__(self) -> str:
        return f"{self.contents} for {self.assignment}" if self.assignment else self.contents


MARKS, TESTS = Purpose("a class's marks"), Purpose("the results of `sc2eis test`")
LEAGUE, ROUND_ROBIN = Purpose("a league"), Purpose("a round robin")


@dataclass(frozen=True)
class Folder:
    path: Path
    store: Store
    scratch: Path
    purpose: Purpose

    def claim(self) -> None:
        """Comes before the first result. Games alone, being known by hashes, suit any purpose."""
        self.store.records("purpose", Purpose).set(self.purpose)

    def write(self, path: Path, content: bytes) -> None:
        if path.is_file() and path.read_bytes() == content:
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        with (draft := self.scratch / "draft").open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)

    def write_editable(self, path: Path, content: bytes) -> Path | None:
        """For a file that people may have changed. If so it is kept, under the name returned."""
        written, copy = self.store.records("written", bool), None
        if path.is_file() and (old := path.read_bytes()) != content and not written.get(_hash(old)):
            self.write(copy := numbered(path), old)
        if not written.get(_hash(content)):
            written.set(True, _hash(content))
        self.write(path, content)
        return copy


def numbered(path: Path) -> Path:
    """A free name for an earlier state of a file."""
    names = (path.with_stem(f"{path.stem}-earlier-{number}") for number in count(1))
    return next(name for name in names if not name.exists())


@contextmanager
def open_folder(path: Path, purpose: Purpose) -> Iterator[Folder]:
    """It must be new, empty or of this purpose. Nothing is written outside it."""
    scratch = path / ".scratch"
    try:
        path.mkdir(parents=True, exist_ok=True)
        if not (path / FILE_NAME).exists() and any(p.name != ADJUSTMENTS for p in path.iterdir()):
            raise UserError(f"{path} holds other files. Name a new folder with --out.")
        with closing(Store(path / FILE_NAME)) as store:
            held = store.records("purpose", Purpose).get() or _purpose_in_version_1(path)
            if held and not held.admits(purpose):
                raise UserError(f"{path} holds {held}. Name another folder with --out.")
            store.commit()
            shutil.rmtree(scratch, ignore_errors=True)  # a killed run's
            scratch.mkdir(exist_ok=True)
            try:
                yield Folder(path, store, scratch, purpose)
            finally:
                shutil.rmtree(scratch, ignore_errors=True)
    except sqlite3.Error as error:
        raise Fault(f"Cannot use {path / FILE_NAME}: {error}.") from None
    except OSError as error:
        name = error.filename2 or error.filename or path
        raise UserError(f"Cannot write {name}: {error.strerror}.") from None


def _purpose_in_version_1(path: Path) -> Purpose | None:
    """That stored none, but its files tell."""
    if (path / GRADES).exists() or (path / FEEDBACK).exists():
        for file in sorted(path.glob(f"{FEEDBACK}/*/{FEEDBACK_TEXT}")):
            text = file.read_text(encoding="utf-8", errors="replace")
            if last := re.findall(r"(?m)^(\S.*): (?:\S+ of \S+ points$|not marked yet)", text):
                return Purpose(MARKS.contents, last[-1])
        return MARKS
    signs = {VERSIONS: LEAGUE, SITE: ROUND_ROBIN, FEEDBACK_TEXT: TESTS}
    return next((purpose for name, purpose in signs.items() if (path / name).exists()), None)


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
