"""Reads a bot's mas.toml."""

import re
import tomllib
from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from google.protobuf.descriptor import FieldDescriptor

from ...ontology import managers
from ...ontology.fair_play import FAIR_PLAY
from ...ontology.model import RACES
from ...ontology.names import EVERYONE, GROUPS, RACE_CHOICES, manager_kinds, respell, unit_kinds
from ...ontology.techtree import shipped_tech_tree
from ...proto.environment_pb2 import Settings
from ...proto.terms import KNOWLEDGE, PERCEPT_NAMES
from .bot import Bot
from .files import read_source
from .library_percepts import library_percepts
from .mistakes import BotError, Mistake, Source, did_you_mean

FILE_NAME = "mas.toml"
_SCALARS = {
    FieldDescriptor.TYPE_STRING: (str, "text in double quotes"),
    FieldDescriptor.TYPE_BOOL: (bool, "true or false"),
    FieldDescriptor.TYPE_UINT32: (int, f"a whole number from 0 to {2**32 - 1}"),
}
_PLAIN = {f.name: _SCALARS[f.type] for f in Settings.DESCRIPTOR.fields if not f.is_repeated}
_ALWAYS_THERE = ("condition", "position", *(fact.name for fact in KNOWLEDGE.values()))
_POLICY, _READ_BY_POLICIES = ".policy", ("combatant", "map")
KEYS = (*_PLAIN, "managers", "agents", "percepts")
CHOICES = {"race": RACE_CHOICES, "enemy_race": RACE_CHOICES, "fair_play": FAIR_PLAY}


def read_mas_toml(path: Path) -> Bot:
    """Takes the folder or its mas.toml. Raises BotError with every mistake found."""
    folder, name = (path.parent, path.name) if path.suffix.lower() == ".toml" else (path, FILE_NAME)
    if not folder.is_dir():
        siblings = (
            [str(p) for p in folder.parent.iterdir() if p.is_dir()]
            if folder.parent.is_dir()
            else []
        )
        remedy = did_you_mean(
            str(folder), siblings, f"a bot is a folder with a {FILE_NAME} in it, or a .mas2g file"
        )
        raise BotError(Mistake(f"{folder} is not a folder", remedy))
    return _Reader(folder, read_source(folder, name)).bot()


def _fights(kind: str) -> bool:
    return not {"worker", "army"}.isdisjoint(unit_kinds().get(kind, [kind]))


class _Reader:
    def __init__(self, folder: Path, source: Source) -> None:
        self._folder, self._source = folder, source
        self._mistakes: list[Mistake] = []
        self._settings = Settings()
        self._programs: dict[str, Source] = {}
        self._lines: dict[str, int] = {}  # of the keys of [agents]

    def bot(self) -> Bot:
        entries = {
            key: (spelt, value)
            for key, spelt, value in self._entries(self._parse(), KEYS, "setting")
        }
        if "race" not in entries and not self._mistakes:
            self._note("no race is set", 'add race = "terran" at the top')
        for key in KEYS:  # managers come before the tables that name them
            if key in entries:
                if key in _PLAIN:
                    self._read_plain(key, *entries[key])
                else:
                    getattr(self, f"_read_{key}")(*entries[key])
        if self._mistakes:
            raise BotError(*sorted(self._mistakes, key=lambda mistake: mistake.line))
        policies = {k: p for k, p in self._programs.items() if p.path.suffix.lower() == _POLICY}
        for kind, program in self._programs.items():
            is_policy = kind in policies
            for name in _READ_BY_POLICIES if is_policy else library_percepts(self._folder, program):
                if name not in self._settings.subscriptions[kind].names:
                    self._settings.subscriptions[kind].names.append(name)
        programs = {kind: each for kind, each in self._programs.items() if kind not in policies}
        bot = Bot(self._source.path, self._settings, programs, policies=policies)
        for name in self._settings.managers:
            if bot.programs and not bot.key_for(manager_kinds(name)):
                remedy = f'add {name} = "{name}.pl" under [agents]'
                line = self._line("managers")
                bot.warnings.append(
                    Mistake(f"{name} has no program", remedy, self._source, line, True)
                )
        for unit in shipped_tech_tree().types():
            if unit.atom in self._programs and self._settings.race in {*RACES} - {unit.race}:
                message = f"{unit.atom} is {unit.race}, and this bot plays {self._settings.race}"
                remedy, line = "change the race or the type", self._lines[unit.atom]
                bot.warnings.append(Mistake(message, remedy, self._source, line, True))
        # Whatever is set up and has no program here is left to another host.
        served = {kind for key in bot.programs for kinds in bot.members(key) for kind in kinds}
        wanted = {*self._settings.managers, *self._settings.subscriptions}
        return replace(bot, has_guests=bool(policies) or not wanted <= served)

    def _parse(self) -> dict[str, Any]:
        try:
            return tomllib.loads(self._source.text)
        except tomllib.TOMLDecodeError as error:
            problem, _, place = str(error).rpartition(" (at ")
            number = re.match(r"line (\d+)", place)
            line = int(number[1]) if number else self._source.text.rstrip().count("\n") + 1
            if "overwrite" in problem or "twice" in problem:
                remedy = "write each key and each [table] once"
            elif "\\" in self._source.line(line):
                remedy = "write / between folders"
            elif self._source.line(line).lstrip().startswith("*"):
                remedy = 'put the key in quotes: "*"'
            else:
                remedy = (
                    'write lines like key = "text" or key = ["one", "two"], with straight quotes'
                )
            message = f"this is not valid TOML: {problem}"
            raise BotError(Mistake(message, remedy, self._source, line)) from None

    def _entries(
        self, table: dict[str, Any], known: Collection[str], what: str, *within: str
    ) -> Iterator[tuple[str, str, Any]]:
        """The documented spelling, the user's spelling and the value of each key that is known."""
        for spelt, value in table.items():
            if key := self._respelt(spelt, known, what, *within):
                yield key, spelt, value

    def _respelt(self, spelt: str, known: Collection[str], what: str, *within: str) -> str | None:
        name = respell(spelt, known)
        if name is None:
            if within and respell(spelt, KEYS):
                remedy = "move this line above the first [table]"
            elif what == "percept" and respell(spelt, _ALWAYS_THERE):
                remedy = "remove it: every agent has it without a subscription"
            elif "manager" in what:
                remedy = did_you_mean(spelt, known, f'for a manager, add managers = ["{spelt}"]')
            else:
                remedy = did_you_mean(spelt, known, f"use one of {', '.join(known)}")
            self._note(f"{spelt} is not a {what}", remedy, *within, spelt)
        return name

    def _read_plain(self, key: str, spelt: str, value: Any) -> None:
        kind, wording = _PLAIN[key]
        if type(value) is not kind or (isinstance(value, int) and not 0 <= value < 2**32):
            self._note(f"{spelt} cannot be {value!r}", f"give {wording}", spelt)
        elif key in CHOICES:
            what = "limit" if key == "fair_play" else "race"
            setattr(self._settings, key, self._respelt(str(value), CHOICES[key], what, spelt) or "")
        else:
            setattr(self._settings, key, value)

    def _read_managers(self, spelt: str, value: Any) -> None:
        if type(value) is int and 0 <= value <= managers.MOST_MANAGERS:
            value = [f"manager{number + 1}" for number in range(value)]
        names = [name[:1].lower() + name[1:] for name in self._names(value, spelt)]
        if objection := managers.objection(names):
            self._note(objection, "choose another name, such as commander", spelt)
        self._settings.managers.extend(names)

    def _read_agents(self, spelt: str, table: Any) -> None:
        seen = set()
        for kind, key, name in self._kinds(spelt, table):
            if kind in seen:
                self._note(f"{kind} has two programs", "keep one of the lines", spelt, key)
            elif str(name).lower().endswith(_POLICY) and not _fights(kind):
                self._note(
                    f"a policy cannot run {kind}", "give it workers or army units", spelt, key
                )
            elif not isinstance(name, str):
                self._note(f"{key} needs one file", f'write {key} = "file.pl"', spelt, key)
            else:
                try:
                    line = self._lines[kind] = self._line(spelt, key)
                    self._programs[kind] = read_source(self._folder, name, self._source, line)
                except BotError as error:
                    self._mistakes += error.mistakes
            seen.add(kind)

    def _read_percepts(self, spelt: str, table: Any) -> None:
        for kind, key, names in self._kinds(spelt, table):
            for name in self._names(names, spelt, key):
                if percept := self._respelt(name, PERCEPT_NAMES, "percept", spelt, key):
                    self._settings.subscriptions[kind].names.append(percept)

    def _kinds(self, spelt: str, table: Any) -> Iterator[tuple[str, str, Any]]:
        if not isinstance(table, dict):
            self._note(f"{spelt} must be a table", f"write [{spelt}] on a line of its own", spelt)
            return iter(())
        numbered = [key.lower() for key in table if managers.is_numbered(key.lower())]
        known = (*unit_kinds(), *GROUPS, EVERYONE, *self._settings.managers, *numbered)
        return self._entries(table, known, "unit type, group or listed manager", spelt)

    def _names(self, value: Any, *place: str) -> list[str]:
        names = value if isinstance(value, list) else [value]
        if all(isinstance(name, str) for name in names):
            return names
        self._note(f"{place[-1]} needs a list of names", 'write it like ["one", "two"]', *place)
        return []

    def _note(self, message: str, remedy: str, *place: str) -> None:
        self._mistakes.append(Mistake(message, remedy, self._source, self._line(*place)))

    def _line(self, *place: str) -> int:
        """tomllib keeps no positions, so this finds each word of a path after the last."""
        text = re.sub(r"#.*", lambda comment: " " * len(comment[0]), self._source.text)
        offset = 0
        for word in place:
            if found := re.compile(rf"(?<![\w.]){re.escape(word)}(?!\w|\.pl)").search(text, offset):
                offset = found.end()
        return self._source.line_at(offset)
