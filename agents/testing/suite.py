"""The unit tests that are to run on a bot: where they are, and their mistakes."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ...ontology.names import GROUPS, manager_kinds, unit_kinds
from ..bots.bot import Bot
from ..bots.files import read_source
from ..bots.mistakes import BotError, Mistake, Source, did_you_mean
from ..compiler.programs import MOST_MISTAKES, Programs
from ..runtime.prolog import Runtime
from . import error_messages

_NO_MISTAKES = {"address", "channel", "no_rules", "request", "unsubscribed"}  # in a test


class Test(NamedTuple):
    name: str
    site: int


class Suite:
    """The bot's programs must be loaded. Raises BotError with the mistakes in the files."""

    def __init__(self, bot: Bot, programs: Programs, files: Iterable[Path]) -> None:
        self.bot, self.programs = bot, programs
        self.tests: list[Test] = []
        self._mistakes: list[Mistake] = []
        for number, path in enumerate(files):
            try:
                self._load(f"tests_{number}", read_source(path.parent, path.name))
            except BotError as error:
                self._mistakes += error.mistakes
        found = sorted({*self._mistakes}, key=lambda m: (str(m.source and m.source.path), m.line))
        if errors := [mistake for mistake in found if not mistake.is_warning]:
            raise BotError(*errors[:MOST_MISTAKES])
        self.warnings = found[:MOST_MISTAKES]

    def kinds_of(self, name: str) -> tuple[str, ...]:
        """Of the entity that agent/1 names. Empty if the bot can have none."""
        if name in self.bot.settings.managers:
            return manager_kinds(name)
        return unit_kinds().get(name, ())

    def objection_to_agent(self, name: str) -> tuple[str, str] | None:
        if kinds := self.kinds_of(name):
            lacking = f"this bot has no program for {name}", "give it one under [agents]"
            return None if self.bot.key_for(kinds) else lacking
        if name in GROUPS:
            return f"{name} is a group", "name one of its members"
        remedy = did_you_mean(name, [*unit_kinds(), *self.bot.settings.managers], "see the names")
        return f"{name} is no unit type, and no manager of this bot", remedy

    def mistake(self, site: str, kind: str, *subjects: str) -> Mistake:
        if wording := error_messages.explain(kind, list(subjects)):
            return self.mistake_at(site, *wording, is_warning=kind in error_messages.WARNINGS)
        mistake = Programs.mistake(self.programs, site, kind, *subjects)  # Prolog, in any bot
        if kind == "unknown_predicate" and mistake.remedy.startswith("define it"):
            return replace(mistake, remedy="define it here, or ask the agent with believes/1")
        if kind == "limit":
            return replace(mistake, remedy="the goals of a test have the limits of one cycle")
        return mistake

    def mistake_at(
        self, site: str | int, message: str, remedy: str, is_warning: bool = False
    ) -> Mistake:
        return Mistake(message, remedy, *self.programs.place(int(site)), is_warning)

    def _load(self, module: str, source: Source) -> None:
        runtime, names = Runtime(), set()
        runtime.load("testing/session")
        file = self.programs.register(source)
        for record in runtime.call("test_loader", "load_tests", module, file):
            match record:
                case ["test", site, name] if name in names:
                    message = f"another test of this file is named {name}"
                    self._mistakes.append(self.mistake_at(site, message, "rename one"))
                case ["test", site, name]:
                    names.add(name)
                    self.tests.append(Test(name, int(site)))
                case ["include", site, _]:
                    self._mistakes.append(self.mistake(site, "include"))
                case ["mistake", site, "agent", name]:
                    if objection := self.objection_to_agent(name):
                        self._mistakes.append(self.mistake_at(site, *objection, is_warning=True))
                case ["mistake", site, kind, *subjects] if kind not in _NO_MISTAKES:
                    self._mistakes.append(self.mistake(site, kind, *subjects))
        if not names and all(each.source != source for each in self._mistakes):
            remedy = "write test(Name) :- Goals."
            self._mistakes.append(Mistake("this file has no test", remedy, source, 1, True))
