"""The programs of a bot with a mas.toml."""

from collections.abc import Sequence
from dataclasses import replace

from ...managers.libraries import LIBRARIES, library_text
from ...proto.environment_pb2 import Entity
from ...proto.options_pb2 import LOCAL
from ...proto.terms import PERCEPTS, prolog_atom
from ..bots.bot import Bot
from ..bots.files import read_source
from ..bots.mistakes import BotError, Mistake, Source, did_you_mean
from ..runtime.prolog import Record, Runtime
from .checks.exchanges import lone_libraries
from .checks.findings import Mention
from .checks.whole_bot import WholeBot
from .programs import Agent, Programs


class PrologPrograms(Programs):
    """Raises BotError with the mistakes in the bot's programs."""

    unsaved = (*Programs.unsaved, "_loaded_at")

    def __init__(self, bot: Bot, runtime: Runtime) -> None:
        super().__init__(bot, runtime)
        self._modules: dict[Source, str] = {}
        self._loaded_at: dict[Source, int] = {}  # for each library, a site in the user's files
        taking_turns = set()
        for source in dict.fromkeys(bot.programs.values()):
            module = self._modules[source] = self._new_module(self.file_name(source.path))
            for record in self._load(source):
                match record:
                    case ["mistake", site, "address" | "channel" | "request" as kind, *subjects]:
                        self._mentions.append(Mention(int(site), kind, tuple(subjects), source))
                    case ["takes_turns"]:
                        taking_turns.add(source)
                    case _:
                        self._take(record, module)
        self._check_whole_bot()
        self._conclude()
        for key, source in bot.programs.items():
            self._ignore_unread(key, [self._modules[source]])
            if source not in taking_turns:
                self.spreadable.append(key)

    def agents_for(self, entity: Entity, present: Sequence[Agent]) -> Sequence[Agent]:
        """A unit that morphs keeps its agent, unless its new type has another program."""
        module = self._modules[self._bot.programs[self._bot.key_for(tuple(entity.kinds)) or ""]]
        if present and present[0].module == module:
            return present
        return [self._new_agent(entity.name, module)]

    def question(self, query: str) -> str:
        return f"query({prolog_atom(query)})"

    def _check_whole_bot(self) -> None:
        """What a program with an error posts or sends is not known."""
        if all(mistake.is_warning for mistake in self._mistakes):
            programs = {module: source for source, module in self._modules.items()}
            for _, module, site, kind, *subjects in self._runtime.call("checks", "check_bot"):
                self._mentions.append(Mention(int(site), kind, tuple(subjects), programs[module]))
        whole = WholeBot(self._bot, self._mentions, self._words)
        self._note(whole.findings(self._is_users))
        self._note_unmatched([each for each in self._mentions if self._is_users(each.site)])
        if not self._bot.has_guests:
            self._note(lone_libraries(self._mentions, self._directive_of))

    def _directive_of(self, site: int) -> int | None:
        return self._loaded_at.get(self._offset(site)[0])

    def _is_users(self, site: int) -> bool:
        return self._directive_of(site) is None

    def _load(self, source: Source) -> list[Record]:
        module, bot = self._modules[source], self._bot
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
        facts += [f"runs({prolog_atom(kinds[0])},{module})" for kinds in bot.runners(source)]
        self._runtime.assert_all("programs", facts)
        while True:
            match self._runtime.call("loader", "load_program", module, self.register(source)):
                case [["include", site, name]]:
                    self._include(int(site), name)
                case records:
                    return records

    def _include(self, site: int, name: str) -> None:
        includer, offset = self._offset(site)
        line, column = includer.line_at(offset), includer.column_at(offset)
        try:
            if library := name.partition("library:")[2]:
                source = _library(library, includer, line)
                included = self.register(source)
                self._loaded_at.setdefault(source, self._loaded_at.get(includer, site))
                self._runtime.assert_all("programs", [f"library_file({included})"])
            else:
                included = self.register(read_source(self._bot.path.parent, name, includer, line))
        except BotError as error:
            included = "missing"
            self._mistakes += [
                replace(each, column=column) if each.source == includer else each
                for each in error.mistakes
            ]
        fact = f"included({self.register(includer)},{prolog_atom(name)},{included})"
        self._runtime.assert_all("reader", [fact])


def _library(name: str, includer: Source, line: int) -> Source:
    if name not in LIBRARIES:
        remedy = did_you_mean(name, LIBRARIES, "see the reference for what programs may use")
        raise BotError(Mistake(f"programs have no library({name})", remedy, includer, line))
    return Source(LIBRARIES[name], library_text(name))
