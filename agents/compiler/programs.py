"""A bot's programs in the runtime: where their sites are, their mistakes, and who runs them."""

import hashlib
from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ...ontology.model import LOOPS_PER_SECOND
from ...proto.environment_pb2 import Entity
from ...proto.terms import prolog_atom
from ..bots.bot import Bot
from ..bots.mistakes import BotError, Mistake, Source
from ..runtime.limits import LIMITS
from ..runtime.prolog import Record, Runtime
from . import vocabulary
from .checks.exchanges import unmatched_reads
from .checks.findings import Finding, Mention
from .error_messages import WARNINGS, explain
from .percepts_read import Reading

MOST_MISTAKES = 20  # to show at once


@dataclass(frozen=True)
class Agent:
    name: str
    module: str
    number: int  # tells namesakes apart


class Programs(ABC):
    CONVERTS_PERCEPTS = False  # as in runtime/dialects.pl
    # By a checkpoint:
    unsaved = ("_bot", "_runtime", "_words", "_sources", "_modules", "_mentions")

    def __init__(self, bot: Bot, runtime: Runtime) -> None:
        self._bot, self._runtime = bot, runtime
        self._words = vocabulary.words(bot.settings.managers)
        self._sources: list[Source] = []
        self._first_sites = [0]
        self._mistakes: list[Mistake] = []
        self.warnings: list[Mistake] = []
        self.remarks: list[Mistake] = []
        self.notices: list[str] = []  # for the journal
        self._mentions: list[Mention] = []
        self.names: dict[str, str] = {}  # of the programs, by module
        self.rules: dict[str, list[tuple[int, int]]] = {}  # by module: the first and the last site
        self.reading = Reading()
        self.ignored: dict[str, list[str]] = {}  # by key: the local percepts that go unread
        self.spreadable: list[str] = []  # the keys whose agents any host may run
        self.starts: dict[str, object] = {}  # by name: what runs once, where Prolog cannot tell
        self._lives = 0  # how many agents there have been
        runtime.assert_all("vocabulary", vocabulary.facts(self._words))
        runtime.assert_all(
            "limits", (f"limit({name},{each.value})" for name, each in LIMITS.items())
        )
        runtime.call("round", "set_rate", LOOPS_PER_SECOND)

    @abstractmethod
    def agents_for(self, entity: Entity, present: Sequence[Agent]) -> Sequence[Agent]:
        """The agents of an entity that is new, has changed or is free: `present`, or new ones."""

    @abstractmethod
    def question(self, query: str) -> str:
        """A person's query as inquiries.pl takes it. Raises BotError."""

    def note_end(self, agent: Agent, entity: Entity, why: str) -> None:  # noqa: B027
        """The agent has ended by itself, and is about to be released."""

    def release(self, agent: Agent) -> None:  # noqa: B027
        """The agent has ended."""

    def continue_from(self, old: "Programs") -> None:
        """These are an edit of the old ones, and take their place in mid-game."""
        self._lives = max(self._lives, old._lives)

    def take_over(self, agent: Agent, entity: Entity) -> None:  # noqa: B027
        """An agent of the old programs lives on."""

    @property
    def sources(self) -> Sequence[Source]:
        return self._sources

    def fingerprint(self) -> str:
        """Hosts that have the same one can go on from each other's state."""
        texts = [(self.file_name(source.path), source.text) for source in self._sources]
        whole = self._runtime.version, self._bot.path.read_bytes(), texts
        return hashlib.sha256(ascii(whole).encode()).hexdigest()

    def subscriptions(self, entity: Entity) -> Sequence[str]:
        return entity.subscriptions

    def file_name(self, path: Path) -> str:
        folder = self._bot.path.parent
        if path.is_relative_to(folder):
            return path.relative_to(folder).as_posix()
        return f"library({path.stem})"  # as programs name it: `library/` may be a folder of theirs

    def without_folders(self, text: str) -> str:
        """For a recording, which is passed on. A mistake names its file as the user has."""
        for path in (source.path for source in self._sources if source.path.is_absolute()):
            text = text.replace(str(path), self.file_name(path))
        return text

    def place(self, site: int) -> tuple[Source, int]:
        """The file and the line."""
        source, offset = self._offset(site)
        return source, source.line_at(offset)

    def mistake(self, site: str, kind: str, *subjects: str) -> Mistake:
        if not site.isdecimal():
            return Mistake(*self._explain(kind, list(subjects), ""))
        source, line = self.place(int(site))
        wording = self._explain(kind, list(subjects), source.line(line))
        return Mistake(*wording, source, line, is_warning=kind in WARNINGS)

    def finding(self, site: str, kind: str, *subjects: str) -> Mistake:
        """A mistake that is found before play, and so has a column."""
        source, offset = self._offset(int(site))
        return replace(self.mistake(site, kind, *subjects), column=source.column_at(offset))

    def _explain(self, kind: str, subjects: list[str], line: str) -> tuple[str, str]:
        return explain(kind, subjects, self._words, line)

    def _offset(self, site: int) -> tuple[Source, int]:
        """The end of the text counts as its last line."""
        index = bisect_right(self._first_sites, site) - 1
        source = self._sources[index]
        return source, min(site - self._first_sites[index], len(source.text.rstrip()))

    def _new_agent(self, name: str, module: str) -> Agent:
        self._lives += 1
        return Agent(name, module, self._lives)

    def _new_module(self, name: str) -> str:
        module = f"program_{len(self.names)}"
        self.names[module], self.rules[module] = name, []
        return module

    def register(self, source: Source) -> int:
        """Returns the file's first site, by which the runtime knows it."""
        if source not in self._sources:
            first = self._first_sites[-1]
            self._sources.append(source)
            self._first_sites.append(first + len(source.text) + 1)
            fact = f"source_text({first},{prolog_atom(source.text)})"
            self._runtime.assert_all("programs", [fact])
        return self._first_sites[self._sources.index(source)]

    def _take(self, record: Record, module: str) -> None:
        match record:
            case ["rule", site, end]:
                self.rules[module].append((int(site), int(end)))
            case ["reads", name, *positions]:
                self.reading.note(module, name, map(int, positions))
            case ["mistake", site, kind, *subjects]:
                self._mistakes.append(self.finding(site, kind, *subjects))

    def _note(self, findings: Iterable[Finding]) -> None:
        for site, message, remedy, is_warning in findings:
            source, offset = self._offset(site)
            self._mistakes.append(source.mistake_at(offset, message, remedy, is_warning))

    def _note_unmatched(self, mentions: Sequence[Mention]) -> None:
        if not self._bot.has_guests:
            self._note(unmatched_reads(mentions, lambda s: self.file_name(self.place(s)[0].path)))

    def _ignore_unread(self, key: str, modules: Collection[str]) -> None:
        """The entities of that key run these programs."""
        unread = self.ignored[key] = self.reading.ignored(modules)
        facts = (f"feature({module},ignores({name}))" for module in modules for name in unread)
        self._runtime.assert_all("programs", facts)

    def _conclude(self) -> None:
        """Raises BotError if there are errors."""
        found = sorted(
            set(self._mistakes),
            key=lambda m: (str(m.source and m.source.path), m.line, m.column, m.message),
        )
        if errors := [mistake for mistake in found if not mistake.is_warning]:
            left = len(errors) - MOST_MISTAKES
            more = [Mistake(f"and {left} more, once these are mended")] * (left > 0)
            raise BotError(*errors[:MOST_MISTAKES], *more)
        self.remarks = [mistake for mistake in (*self._bot.warnings, *found) if mistake.is_remark]
        self.warnings = [mistake for mistake in self._bot.warnings if not mistake.is_remark]
        self.warnings += [mistake for mistake in found if not mistake.is_remark][:MOST_MISTAKES]
