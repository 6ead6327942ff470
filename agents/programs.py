"""Loads a bot's programs into the runtime, and turns its complaints into mistakes."""

from bisect import bisect_right
from pathlib import Path

from ..bots.bot import Bot
from ..bots.files import read_source
from ..bots.mistakes import BotError, Mistake, Source, did_you_mean
from ..managers.toolkit import LIBRARIES
from ..ontology.model import LOOPS_PER_SECOND
from ..proto.options_pb2 import LOCAL
from ..proto.terms import PERCEPTS, prolog_atom
from . import vocabulary
from .advice import Mention, impossible_requests, unheard_messages
from .limits import LIMITS
from .runtime import Record, Runtime
from .wording import WARNINGS, explain

MOST_MISTAKES = 20  # to show at once


class Programs:
    """Raises BotError with the mistakes in the bot's programs."""

    def __init__(self, bot: Bot, runtime: Runtime) -> None:
        self._bot, self._runtime = bot, runtime
        self._words = vocabulary.words(bot.settings.managers)
        self._sources: list[Source] = []
        self._first_sites = [0]
        self._mistakes: list[Mistake] = []
        self.mentions: list[Mention] = []
        self.rules: dict[str, list[tuple[int, int]]] = {}  # by module: the first and the last site
        runtime.assert_all("vocabulary", vocabulary.facts(self._words))
        runtime.assert_all(
            "limits", (f"limit({name},{each.value})" for name, each in LIMITS.items())
        )
        runtime.assert_all("clock", [f"loops_per_second({LOOPS_PER_SECOND})"])

        self.modules: dict[Path, str] = {}
        for source in bot.programs.values():
            if source.path not in self.modules:
                self.modules[source.path] = f"program_{len(self.modules)}"
                for record in self._load(source):
                    self._take(record, source)
        self._mistakes += unheard_messages(self.mentions, self._words["entityType"])
        self._mistakes += impossible_requests(self.mentions, bot)
        found = sorted(
            set(self._mistakes), key=lambda m: (str(m.source and m.source.path), m.line, m.message)
        )
        if errors := [mistake for mistake in found if not mistake.is_warning]:
            raise BotError(*errors[:MOST_MISTAKES])
        self.warnings = [*bot.warnings, *found[:MOST_MISTAKES]]

    def module_for(self, kinds: tuple[str, ...]) -> str:
        """The entity must be of a kind that the bot has a program for."""
        return self.modules[self._bot.programs[self._bot.key_for(kinds) or ""].path]

    def file_name(self, path: Path) -> str:
        folder = self._bot.path.parent
        return (
            path.relative_to(folder).as_posix()
            if path.is_relative_to(folder)
            else f"library/{path.name}"
        )

    def place(self, site: int) -> tuple[Source, int]:
        """The file and the line."""
        index = bisect_right(self._first_sites, site) - 1
        source = self._sources[index]
        # The end of the text counts as its last line.
        return source, source.line_at(
            min(site - self._first_sites[index], len(source.text.rstrip()))
        )

    def mistake(self, site: str, kind: str, *subjects: str) -> Mistake:
        if not site.isdecimal():
            return Mistake(*explain(kind, list(subjects), self._words, ""))
        source, line = self.place(int(site))
        wording = explain(kind, list(subjects), self._words, source.line(line))
        return Mistake(*wording, source, line, is_warning=kind in WARNINGS)

    def _take(self, record: Record, program: Source) -> None:
        match record:
            case ["rule", site, end]:
                self.rules.setdefault(self.modules[program.path], []).append((int(site), int(end)))
            case [_, site, "address" | "channel" | "request" as kind, *subjects]:
                place = self.place(int(site))
                self.mentions.append(Mention(kind, tuple(subjects), program, *place))
            case [_, site, kind, *subjects]:
                self._mistakes.append(self.mistake(site, kind, *subjects))

    def _load(self, source: Source) -> list[Record]:
        module, bot = self.modules[source.path], self._bot
        subscribed = {
            key: bot.subscriptions_under(key)
            for key, each in bot.programs.items()
            if each == source
        }
        on_request = {percept.name for percept in PERCEPTS.values() if percept.scope != LOCAL}
        facts = [f"subscribes({module},{name})" for names in subscribed.values() for name in names]
        facts += [
            f"lacks({module},{name},{prolog_atom(key)})"
            for key, names in subscribed.items()
            for name in on_request - names
        ]
        self._runtime.assert_all("programs", facts)
        while True:
            match self._runtime.records("load", module, self._register(source)):
                case [["include", site, name]]:
                    self._include(int(site), name)
                case records:
                    return records

    def _register(self, source: Source) -> int:
        """Returns the file's first site, by which the runtime knows it."""
        if source not in self._sources:
            first = self._first_sites[-1]
            self._sources.append(source)
            self._first_sites.append(first + len(source.text) + 1)
            self._runtime.assert_all("reader", [f"source_text({first},{prolog_atom(source.text)})"])
        return self._first_sites[self._sources.index(source)]

    def _include(self, site: int, name: str) -> None:
        includer, line = self.place(site)
        try:
            if library := name.partition("library:")[2]:
                included = self._register(_library(library, includer, line))
            else:
                included = self._register(read_source(self._bot.path.parent, name, includer, line))
        except BotError as error:
            included = "missing"
            self._mistakes += error.mistakes
        fact = f"included({self._register(includer)},{prolog_atom(name)},{included})"
        self._runtime.assert_all("reader", [fact])


def _library(name: str, includer: Source, line: int) -> Source:
    if name not in LIBRARIES:
        remedy = did_you_mean(name, LIBRARIES, "see the reference for what programs may use")
        raise BotError(Mistake(f"library({name}) is not allowed", remedy, includer, line))
    return Source(LIBRARIES[name], LIBRARIES[name].read_text(encoding="utf-8"))
