"""An assignment's unit tests: what each file is worth, and how a bot has done in it."""

from pathlib import Path, PureWindowsPath
from typing import Annotated, Literal, NamedTuple

from pydantic import Field, PrivateAttr

from ...agents.bots.files import read_source
from ...agents.bots.mistakes import BotError, Mistake, Source
from ...agents.testing.files import SUFFIX
from ...batch.job import Bundle, Job, Report
from ...match.scenario.model import Text
from ...match.scenario.toml_reading import Table, offset_of, read_form
from ...match.scenario.verdicts import Verdict

FILE_NAME = "unit-tests.toml"


class Group(Table):
    name: Text
    file: Text
    hidden: Text | None = None  # a further file, which students need not have
    points: Annotated[float, Field(ge=0, le=10**6)] = 1
    hint: str = ""

    @property
    def column(self) -> tuple[str, str]:
        """No scenario has an empty name."""
        return "", self.name

    @property
    def title(self) -> str:
        return f"Unit tests: {self.name}"


class UnitTrial(NamedTuple):
    """One file of tests that every bot must take."""

    group: Group
    source: Source
    secret: bool
    share: float  # of its group's points

    @property
    def title(self) -> str:
        return f"{self.group.title}, hidden" if self.secret else self.group.title

    @property
    def bundle(self) -> Bundle:
        return Bundle({self.source.path.name: self.source.text.encode()}, self.source.path.name)


class UnitTests(Table):
    version: Literal[1] = 1
    tests: list[Group] = Field(min_length=1, max_length=100)
    _source: Source = PrivateAttr()

    @property
    def source(self) -> Source:
        return self._source

    def trials(self, hidden: bool) -> list[UnitTrial]:
        """Raises BotError if a file cannot be read."""
        trials = []
        for index, group in enumerate(self.tests):
            keys = ["file", *["hidden"] * bool(hidden and group.hidden)]
            trials += [
                UnitTrial(group, self._read(index, key), key == "hidden", 1 / len(keys))
                for key in keys
            ]
        return trials

    def mistake(self, message: str, remedy: str, index: int, key: str) -> BotError:
        return BotError(Mistake(message, remedy, self.source, self._line(index, key)))

    def _read(self, index: int, key: str) -> Source:
        name, folder = getattr(self.tests[index], key), self.source.path.parent
        if PureWindowsPath(name).suffix.lower() != SUFFIX:
            raise self.mistake(f"{name} is no file of tests", f"name a {SUFFIX} file", index, key)
        return read_source(folder, name, self.source, self._line(index, key))

    def _line(self, index: int, key: str) -> int:
        return self.source.line_at(offset_of(self.source, ("tests", index, key)))


def load_unit_tests(path: Path) -> UnitTests:
    """Raises BotError. The tests themselves are checked only once a host loads them."""
    loaded, source = read_form(path, UnitTests)
    loaded._source = source
    for index, group in enumerate(loaded.tests):
        if any(group.name == other.name for other in loaded.tests[:index]):
            raise loaded.mistake("two tables have this name", "rename one", index, "name")
    loaded.trials(hidden=False)
    return loaded


class UnitVerdict(Verdict):
    """It has no time, since there was no game."""

    @property
    def notes(self) -> list[str]:
        return ["Passed"] if self.met else super().notes

    def lines(self) -> list[str]:
        first, *others = super().lines()
        return [first.rpartition(" (")[0] if self.met else first, *others]


class UnitRun(NamedTuple):
    """To a mark, it is much as a game."""

    trial: UnitTrial
    job: Job | None  # None for a submission without a bot
    report: Report

    @property
    def verdicts(self) -> list[Verdict]:
        """One for each test, with an equal share. Of a hidden one, only the name is told."""
        group, stored = self.trial.group, self.report.verdicts
        worth = group.points * self.trial.share
        if not stored:
            return [UnitVerdict(group.name, worth, False, 0, f"Not run: {self.report.forfeit}")]
        return [
            UnitVerdict(each.name, worth / len(stored), each.met, 0, why, group.hint)
            for each in stored
            for why in ["" if self.trial.secret else each.why]
        ]

    @property
    def heading(self) -> str:
        passed = sum(each.met for each in self.report.verdicts)
        ending = self.report.forfeit or f"{passed} of {len(self.report.verdicts)} passed"
        return f"{self.trial.title}: {ending}"

    def column(self, verdict: Verdict) -> tuple[str, str]:
        return self.trial.group.column
