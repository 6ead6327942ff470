"""What a scenario's file holds."""

import json
from pathlib import Path, PureWindowsPath
from typing import Annotated, Literal, Self

from pydantic import Field, PrivateAttr, model_validator

from ...agents.bots.mistakes import BotError, Mistake, Source
from ...connector.game.options import OPPONENTS
from ...ontology.model import RACES, UNIT_GROUPS
from ...ontology.names import RACE_CHOICES, unit_kinds
from ..maps import objection_to_map
from .drawing import read_drawing
from .name_check import misspellings
from .toml_reading import Seconds, Table, objection, offset_of, one_of, read_form

MODES = ("eventually", "always", "never")
Seed = Annotated[int, Field(ge=0, lt=2**32)]
Money = Annotated[int, Field(ge=0, le=100_000)]
Cells = Annotated[float, Field(ge=-256, le=256)]
Kind = Annotated[str, one_of(lambda: (*unit_kinds(), *UNIT_GROUPS), "a unit type or a group")]
Text = Annotated[str, Field(min_length=1)]
Type = Annotated[str, one_of(unit_kinds, "a unit type")]
Count = Annotated[int, Field(ge=1, le=200)]
Place = Annotated[list[Cells], Field(min_length=2, max_length=2)]


class Units(Table):
    type: Type
    count: Count = 1
    side: Annotated[str, one_of(lambda: ("own", "enemy"), "a side")] = "own"
    near: Annotated[str, one_of(lambda: ("home", "centre", "enemy"), "a place")] = "home"
    at: Place | None = None
    ahead: Cells = 0  # towards the enemy's start
    aside: Cells = 0  # to the left of that


class RandomUnits(Table):
    """Two armies that each seed draws anew, as SMACv2 does."""

    types: Annotated[dict[Type, Annotated[float, Field(gt=0, le=10**6)]], Field(min_length=1)]
    not_alone: list[Type] = Field([])
    own: Count
    enemy: Count
    surrounded: Annotated[float, Field(ge=0, le=1)] = 0.5

    @model_validator(mode="after")
    def _check(self) -> Self:
        if {*self.types} <= {*self.not_alone}:
            raise objection("no army could be drawn", "leave a type out", "not_alone")
        return self


class Terrain(Table):
    drawing: Text  # the rows, or a file that has them
    home: Place
    enemy: Place
    fog: bool = True
    passive: bool = False
    hunt: bool = False


class Start(Table):
    recording: Text
    at: Seconds


class Objective(Table):
    name: Text
    eventually: Text | None = None
    always: Text | None = None
    never: Text | None = None
    after: Seconds = 0
    by: Seconds | None = None
    lasting: Seconds = 0
    points: Annotated[float, Field(ge=0, le=10**6)] = 1
    hint: str = ""

    @property
    def mode(self) -> str:
        return next(mode for mode in MODES if getattr(self, mode))

    @property
    def condition(self) -> str:
        return getattr(self, self.mode)

    @model_validator(mode="after")
    def _check(self) -> Self:
        if sum(getattr(self, mode) is not None for mode in MODES) != 1:
            raise objection("an objective needs one condition", f"give one of {', '.join(MODES)}")
        if self.always and self.lasting:
            raise objection("lasting does not go with always", "use never instead", "lasting")
        return self


class Scenario(Table):
    version: Literal[1] = 1
    title: str = ""
    race: Annotated[str, one_of(lambda: RACES, "a race")] | None = None
    map: str = ""
    against: Text = "idle"
    enemy_race: Annotated[str, one_of(lambda: RACE_CHOICES, "a race")] = "terran"
    minutes: Annotated[float, Field(ge=0.01, le=390)]
    seeds: list[Seed] = Field([1], min_length=1)
    minerals: Money | None = None
    gas: Money | None = None
    remove: list[Kind] = Field([])
    units: list[Units] = Field([])
    random_units: RandomUnits | None = None
    terrain: Terrain | None = None
    enemy_attacks: bool = False
    end: Annotated[str, one_of(lambda: ("buildings", "army"), "an end")] = "buildings"
    start: Start | None = None
    processor_seconds: Annotated[float, Field(gt=0, le=10**5)] | None = None
    rules: str = ""
    objectives: list[Objective] = Field([], max_length=100)
    _source: Source = PrivateAttr()
    _rows: list[str] = PrivateAttr([])

    @property
    def source(self) -> Source:
        return self._source

    @property
    def name(self) -> str:
        return self.title or self.source.path.stem

    @property
    def rival(self) -> Path | None:
        """The bot that it is played against, if that is not the computer."""
        return None if self.against.lower() in OPPONENTS else self.beside(self.against)

    @property
    def capture(self) -> Path | None:
        """The folder that its map comes from, if it does."""
        return self.beside(self.map) if self.map and self.beside(self.map).is_dir() else None

    @property
    def recording(self) -> Path | None:
        return self.beside(self.start.recording) if self.start else None

    @property
    def drawing_file(self) -> Path | None:
        is_named = self.terrain and "\n" not in self.terrain.drawing
        return self.beside(self.terrain.drawing) if self.terrain and is_named else None

    def map_setting(self, has_two_learners: bool = False) -> str:
        """For `Settings.map`."""
        if not (terrain := self.terrain):
            return str(self.capture.resolve()) if self.capture else self.map
        drawing = {"rows": self._rows, "starts": [terrain.home, terrain.enemy], "fog": terrain.fog}
        drawing["passive"] = [terrain.passive, terrain.passive and has_two_learners]
        drawing["hunts"] = [False, terrain.hunt and not has_two_learners]
        return json.dumps(drawing)

    def types_of(self, side: str) -> tuple[str, ...]:
        drawn = self.random_units.types if self.random_units else ()
        return (*dict.fromkeys([*drawn, *sorted(u.type for u in self.units if u.side == side)]),)

    def count_of(self, side: str) -> int:
        drawn = getattr(self.random_units, side, 0)
        return drawn + sum(units.count for units in self.units if units.side == side)

    def check_map(self) -> None:
        """Raises BotError unless the arena has it."""
        if objection := objection_to_map(str(self.capture or self.map)):
            raise self.mistake(*objection, "map")

    def beside(self, name: str) -> Path:
        return self.source.path.parent / PureWindowsPath(name).as_posix()

    def mistake(self, message: str, remedy: str, *place: str | int) -> BotError:
        line = self.source.line_at(offset_of(self.source, place))
        return BotError(Mistake(message, remedy, self.source, line))


def load_scenario(path: Path) -> Scenario:
    """Raises BotError. Most of its Prolog is checked only once a judge loads it."""
    scenario, source = read_form(path, Scenario)
    scenario._source = source
    if scenario.rival and not scenario.rival.exists():
        remedy = f"give {', '.join(OPPONENTS)}, or a bot's folder beside this file"
        raise scenario.mistake(f"there is no opponent {scenario.against}", remedy, "against")
    if len(set(scenario.seeds)) < len(scenario.seeds):
        raise scenario.mistake("a seed is given twice", "list each once", "seeds")
    if scenario.recording and not scenario.recording.is_file():
        remedy = "name a file beside this one"
        raise scenario.mistake(f"there is no file {scenario.recording}", remedy, "recording")
    for key in ("map", "terrain", "enemy_race", "seeds", *["against"] * (not scenario.rival)):
        if scenario.start and key in scenario.model_fields_set:
            raise scenario.mistake(f"the recording decides {key}", "remove this line", key)
    _check_armies(scenario)
    _check_objectives(scenario)
    if scenario.terrain:
        scenario._rows = _checked_rows(scenario, scenario.terrain)
    if scenario.start and scenario.recording:
        from ..resuming import Past

        race = Past(scenario.recording, scenario.start.at).terms.settings[0].get("race")
        if scenario.race not in (None, race):
            raise scenario.mistake(f"the recording is of {race}", "remove this line", "race")
        return scenario.model_copy(update={"race": race})
    return scenario


def _check_armies(scenario: Scenario) -> None:
    if scenario.end == "army" and not (scenario.count_of("own") or scenario.count_of("enemy")):
        raise scenario.mistake("there is no army whose death could end it", "add [[units]]", "end")
    if scenario.enemy_attacks and not scenario.count_of("enemy"):
        remedy = 'add [[units]] with side = "enemy"'
        raise scenario.mistake("the enemy has no army", remedy, "enemy_attacks")
    if scenario.random_units and not scenario.terrain:
        remedy = "add a [terrain], all over which they are placed"
        raise scenario.mistake("random units need a drawn map", remedy, "random_units")


def _checked_rows(scenario: Scenario, terrain: Terrain) -> list[str]:
    if scenario.map:
        raise scenario.mistake("the terrain is the map", "remove this line", "map")
    if not scenario.rival and scenario.against.lower() != "idle":
        remedy = "give enemy_attacks or hunt, or a bot's folder"
        raise scenario.mistake("the computer cannot play without a base", remedy, "against")
    line = scenario.source.line_at(offset_of(scenario.source, ("terrain", "drawing")))
    rows = read_drawing(terrain.drawing, scenario.source, line)
    places = {("terrain", "home"): terrain.home, ("terrain", "enemy"): terrain.enemy}
    for key, (x, y) in places.items():
        if not (0 <= x < len(rows[0]) and 0 <= y < len(rows)):
            remedy = f"the drawing is {len(rows[0])} by {len(rows)}, from [0, 0] in the south-west"
            raise scenario.mistake("the place is off the map", remedy, *key)
    if terrain.home == terrain.enemy:
        raise scenario.mistake("both start in one place", "move one", "terrain", "enemy")
    return rows


def _check_objectives(scenario: Scenario) -> None:
    names, end = set(), scenario.minutes * 60
    for index, objective in enumerate(scenario.objectives):
        by, place = end if objective.by is None else objective.by, ("objectives", index)
        if objective.name in names:
            raise scenario.mistake("two objectives have this name", "rename one", *place, "name")
        if by > end + 1e-6:
            raise scenario.mistake("the game is over by then", "raise minutes", *place, "by")
        if objective.after + objective.lasting > by:
            remedy = "after and lasting together must come before the deadline"
            raise scenario.mistake("this objective can never be tested", remedy, *place)
        names.add(objective.name)
    programs = [scenario.rules, *(each.condition for each in scenario.objectives)]
    if mistakes := list(misspellings(scenario.source, programs)):
        raise BotError(*mistakes)
