"""An assignment: scenarios or unit tests or both, and perhaps a handout and a starter."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from ...agents.bots.mas_toml import FILE_NAME
from ...agents.bots.mistakes import Source, did_you_mean
from ...agents.read_bot import load_bot
from ...batch.job import Bundle
from ...batch.submissions import read_bot
from ...errors import UserError
from ...match.scenario.model import Scenario, load_scenario
from ...ontology.names import respell
from . import unit_tests
from .unit_tests import Group, UnitTests, UnitTrial, load_unit_tests

COURSE = Path(__file__).parents[1] / "course"


class Trial(NamedTuple):
    """One game that every bot must play."""

    scenario: Scenario
    bundle: Bundle
    seed: int
    secret: int  # 0 for a public seed, and otherwise its number among the hidden ones
    share: float  # of its scenario's points

    @property
    def title(self) -> str:
        seed = f"hidden seed {self.secret}" if self.secret else f"seed {self.seed}"
        return self.scenario.name if self.scenario.start else f"{self.scenario.name}, {seed}"


@dataclass(frozen=True)
class Assignment:
    name: str
    folder: Path
    scenarios: list[Scenario]
    unit_tests: UnitTests | None = None

    @property
    def worth(self) -> dict[tuple[str, str], float]:
        """The points of each column."""
        points = {(s.name, each.name): each.points for s in self.scenarios for each in s.objectives}
        return points | {group.column: group.points for group in self._groups}

    @property
    def out_of(self) -> float:
        return round(sum(self.worth.values()), 2)

    @property
    def race(self) -> str | None:
        return next((each.race for each in self.scenarios if each.race), None)

    @property
    def titles(self) -> list[str]:
        """By which a gradebook may know it."""
        return [self.name, *(each.name for each in self.scenarios if not self.scenarios[1:])]

    @property
    def columns(self) -> dict[tuple[str, str], str]:
        """A title for each objective, by its scenario's name and its own."""
        keys = [(s.name, each.name) for s in self.scenarios for each in s.objectives]
        titles = {key: ": ".join(key) if self.scenarios[1:] else key[1] for key in keys}
        return titles | {group.column: group.title for group in self._groups}

    @property
    def _groups(self) -> list[Group]:
        return self.unit_tests.tests if self.unit_tests else []

    @property
    def bundle(self) -> Bundle:
        """All that decides a mark, hidden tests included."""
        points = [self.unit_tests.source] if self.unit_tests else []
        return bundled(self.scenarios, [*points, *(each.source for each in self.unit_trials())])

    def starter(self, language: str) -> Path:
        """The folder of its own, which need not exist."""
        return self.folder / ("starter" if language == "prolog" else f"starter-{language}")

    def trials(self, hidden_seeds: Sequence[int] = ()) -> list[Trial]:
        """A scenario that starts from a recording has only that game's seed."""
        trials = []
        for scenario in self.scenarios:
            hidden = dict.fromkeys(s for s in hidden_seeds if s not in scenario.seeds)
            seeds = [(seed, 0) for seed in scenario.seeds]
            seeds += [(seed, n) for n, seed in enumerate(hidden, 1) if not scenario.start]
            bundle = for_games(scenario)
            trials += [Trial(scenario, bundle, *each, 1 / len(seeds)) for each in seeds]
        return trials

    def unit_trials(self, hidden: bool = True) -> list[UnitTrial]:
        return self.unit_tests.trials(hidden) if self.unit_tests else []

    def all_trials(self, hidden_seeds: Sequence[int] = ()) -> list[Trial | UnitTrial]:
        return [*self.trials(hidden_seeds), *self.unit_trials()]


def shipped() -> dict[str, Path]:
    """By name, in the order of the course."""
    return {path.name.partition("-")[2]: path for path in sorted(COURSE.glob("[0-9]*"))}


def load_assignment(name: str) -> Assignment:
    """Takes a scenario's file, a folder of them, or the name of an assignment of the course."""
    path = Path(name)
    if not (path.is_file() or scenario_files(path)):
        if not (known := respell(name, shipped())):
            choices = f"give a scenario, a folder of them, or one of {', '.join(shipped())}"
            raise UserError(f"{name} is no assignment: {did_you_mean(name, shipped(), choices)}")
        name, path = known, shipped()[known]
    files = scenario_files(path) or [path]
    points = next(filter(gives_unit_tests, files), None)
    scenarios = [load_scenario(file) for file in files if file != points]
    for index, scenario in enumerate(scenarios):
        if not scenario.objectives:
            raise scenario.mistake("there is nothing to mark", "add an [[objectives]] table")
        if any(scenario.name == other.name for other in scenarios[:index]):
            raise scenario.mistake("another scenario has this title", "change one", "title")
        scenario.check_map()  # bots are marked on the arena
    whole = Path(name).resolve()
    tests = points and load_unit_tests(points)
    return Assignment(
        whole.name if path.is_dir() else whole.stem, files[0].parent, scenarios, tests
    )


def gives_unit_tests(file: Path) -> bool:
    return file.name.lower() == unit_tests.FILE_NAME


def scenario_files(folder: Path) -> list[Path]:
    """None in a bot's folder, which a student may well have named after its assignment."""
    files = sorted(folder.iterdir()) if folder.is_dir() else []
    files = [file for file in files if file.suffix.lower() == ".toml" and file.name[0] != "."]
    return [] if any(file.name.lower() == FILE_NAME for file in files) else files


def for_games(scenario: Scenario) -> Bundle:
    """Its digest leaves out what no game depends on, so that rewording replays nothing."""
    wording = {"title": True, "seeds": True, "objectives": {"__all__": {"name", "hint", "points"}}}
    return replace(bundled([scenario]), essence=scenario.model_dump_json(exclude=wording).encode())


def bundled(scenarios: Sequence[Scenario], others: Sequence[Source] = ()) -> Bundle:
    """The scenarios with all that they name. The entry is the first file."""
    files: dict[Path, bytes] = {}
    for scenario in scenarios:
        files[scenario.source.path] = scenario.source.text.encode()
        named = {
            "against": (scenario.rival, scenario.against),
            "map": (scenario.capture, scenario.map),
            "recording": (scenario.recording, scenario.start and scenario.start.recording),
        }
        for key, (path, spelt) in named.items():
            if path and Path(spelt).anchor:
                remedy = "give a path from this file, so that the two can travel together"
                raise scenario.mistake(f"{spelt} is an absolute path", remedy, key)
        if scenario.rival:
            main = load_bot(scenario.rival).path
            rival = read_bot(main)
            if not rival.bot:
                raise UserError(f"Cannot use {scenario.rival}: {rival.forfeit or rival.trouble}")
            files |= {main.parent / name: data for name, data in rival.bot.files.items()}
        extras: list[Path | None] = [*scenario.capture.glob("*.xz")] if scenario.capture else []
        extras += scenario.recording, scenario.drawing_file
        files |= {path: path.read_bytes() for path in extras if path}
    files |= {source.path: source.text.encode() for source in others}
    root = os.path.commonpath([os.path.normpath(path.absolute().parent) for path in files])
    relative = {Path(os.path.relpath(p, root)).as_posix(): data for p, data in files.items()}
    return Bundle(relative, next(iter(relative)))
