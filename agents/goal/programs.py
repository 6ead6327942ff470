"""The programs of a GOAL bot: one for each agent definition, and one for each agent under test."""

import re
from collections.abc import Sequence
from dataclasses import replace
from math import inf
from pathlib import Path

from ...ontology.names import EVERYONE, unit_kinds
from ...proto.environment_pb2 import Entity
from ...proto.terms import prolog_atom
from ..bots.bot import Bot
from ..bots.mistakes import Mistake, Source
from ..compiler.checks.findings import Mention
from ..compiler.checks.races import other_race
from ..compiler.checks.whole_bot import WholeBot
from ..compiler.programs import Agent, Programs
from ..runtime.prolog import Record, Runtime, prolog_list
from . import error_messages
from .brood_war.meanings import action_clauses, percept_clauses
from .brood_war.names import name_of
from .brood_war.releases import OLD_ACTIONS, OLD_PERCEPTS, is_old
from .parser.launch_policy import UNATTACHED, Launcher, entity_name, subscriptions
from .parser.syntax import parse
from .parser.tree_to_prolog import term, terms_of
from .parser.use_clauses import Use
from .parser.whole_bot import GoalBot
from .whole_bot_lint import Usage

_DRAWS = re.compile(r"\brandom'?\(|\brandom_float\b")  # arithmetic that draws a random number


def load_dialect(runtime: Runtime) -> None:
    for name in ("compiler/compiler", "runtime/life", "runtime/inheriting", "inquiries"):
        runtime.load(f"goal/{name}")


class GoalPrograms(Programs):
    """Raises BotError with the mistakes in the bot's programs."""

    CONVERTS_PERCEPTS = True
    unsaved = (*Programs.unsaved, "_system", "_usage")

    def __init__(self, bot: Bot, runtime: Runtime) -> None:
        assert isinstance(bot, GoalBot)
        super().__init__(bot, runtime)
        load_dialect(runtime)
        self._system, self._launcher = bot, Launcher(bot.rules)
        self._living: dict[str, str] = {}  # each agent's type of entity, by name
        self._unlaunched: set[str] = {UNATTACHED}  # the types that draw no more warnings
        self._vacated: dict[int, str] = {}  # by entity: the type for which it gets no more agents
        self._usage = Usage()
        self._warned: set[tuple[str, str]] = set()  # each kind and subject draws one warning
        self._unbound: list[Mistake] = []
        self._files = {path: self.register(u.source) for path, u in bot.units.by_path.items()}
        self._assert_sources()
        self._modules = {name: self._load(name, uses) for name, uses in bot.definitions.items()}
        self.under_test = {
            name: self._load(name, [*bot.definitions[definition], Use("test", bot.path, 0)])
            for name, definition in bot.tested.items()
        }
        self._mistakes += [self.mistake(*problem) for problem in self._usage.problems()]
        # What could not be read may well have bound the variable.
        garbled = {(m.source, m.line) for m in self._mistakes if m.message.startswith("syntax")}
        self._mistakes += [m for m in self._unbound if (m.source, m.line) not in garbled]
        if all(mistake.is_warning for mistake in self._mistakes):
            self._check_whole_bot()
        self._conclude()
        self._ignore_unread(EVERYONE, self.names)

    def agents_for(self, entity: Entity, present: Sequence[Agent]) -> Sequence[Agent]:
        """As in Brood War, a morph ends the agents, except for a Terran building's."""
        if entity.suspended:
            return []
        if present and self._carries_on(entity, self._living[present[0].name]):
            return present
        if entity.id in self._vacated and self._carries_on(entity, self._vacated[entity.id]):
            return present
        agents = []
        for name, definition in self._launcher.launch(entity, self._living):
            self._living[name] = entity.type
            agents.append(self._new_agent(name, self._module_for(name, definition)))
        if not agents and entity.type not in self._unlaunched:
            self._unlaunched.add(entity.type)
            self.notices.append(f"warning: no agent is launched for {entity_name(entity)}")
        return agents

    def _module_for(self, name: str, definition: str) -> str:
        tested = (key for key in (name, definition) if self._system.tested.get(key) == definition)
        return self.under_test.get(next(tested, ""), self._modules[definition])

    def note_end(self, agent: Agent, entity: Entity, why: str) -> None:
        """Only after an error is another agent launched, unless init would only meet it again."""
        is_tested = agent.module in self.under_test.values()
        if why == "error" and not is_tested:
            self._vacated.pop(entity.id, None)
        else:
            self._vacated[entity.id] = entity.type
        if entity.type != UNATTACHED and not is_tested and (why, agent.module) not in self._warned:
            self._warned.add((why, agent.module))
            ending = error_messages.ENDINGS[why].format(agent.name, entity_name(entity))
            self.notices.append(f"warning: {ending}")

    def _carries_on(self, entity: Entity, before: str) -> bool:
        is_terran = name_of(entity.type).startswith("Terran ")
        has_own_rule = any(rule.selector == entity.type for rule in self._system.rules)
        return entity.type == before or (is_terran and not has_own_rule)

    def continue_from(self, old: Programs) -> None:
        super().continue_from(old)
        if isinstance(old, GoalPrograms):
            self._launcher.continue_from(old._launcher)
            self._unlaunched = old._unlaunched

    def take_over(self, agent: Agent, entity: Entity) -> None:
        self._living[agent.name] = entity.type

    def release(self, agent: Agent) -> None:
        del self._living[agent.name]

    def subscriptions(self, entity: Entity) -> Sequence[str]:
        return [] if entity.type == UNATTACHED else subscriptions(entity, self._system.percepts)

    def question(self, query: str) -> str:
        """Takes a condition, or else Prolog as if inside bel()."""
        text = query.strip().removesuffix(".")
        if not error_messages.looks_like_condition(text):
            text = f"bel({text}\n)"
        source = Source(Path("query"), text)
        return term("condition", terms_of(source, parse(source, "condition"), 0))

    def mistake(self, site: str, kind: str, *subjects: str) -> Mistake:
        mistake = super().mistake(site, kind, *subjects)
        if not site.isdecimal():
            return mistake
        source, offset = self._offset(int(site))
        placed = source.mistake_at(offset, mistake.message, mistake.remedy)
        return replace(
            placed,
            is_warning=kind in error_messages.WARNINGS,
            is_remark=kind in error_messages.REMARKS,
        )

    def _explain(self, kind: str, subjects: list[str], line: str) -> tuple[str, str]:
        return error_messages.explain(kind, subjects) or super()._explain(
            kind, subjects, re.sub(r"\b(if|then|forall|do)\b", "", line)
        )

    def _check_whole_bot(self) -> None:
        for record in self._runtime.call("exchanges", "report_exchanges"):
            self._take(record, "")
        self._note_unmatched(self._mentions)
        if "ownRace" not in self._system.percepts_read:
            names = [mention for mention in self._mentions if mention.kind == "own_name"]
            self._note(WholeBot(self._bot, names, self._words).findings(lambda site: True))

    def _workers(self) -> set[str]:
        """The definitions that any number of workers run."""
        definitions = set()
        for name, kinds in unit_kinds().items():
            if "worker" in kinds and not other_race(name, self._bot.settings.race):
                rules = (rule for rule in self._system.rules if rule.selector in kinds)
                launched = ({i.definition for i in r.instructions if i.most == inf} for r in rules)
                definitions |= next(filter(None, launched), set())
        return definitions

    def _assert_sources(self) -> None:
        facts = []
        for path, unit in self._system.units.by_path.items():
            file = self._files[path]
            items = terms_of(unit.source, unit.tree, file) if unit.tree else []
            facts += [f"item({file},{item})" for item in items]
            facts += [
                f"uses({file},{use.role},{self._files[use.path]},{file + use.offset})"
                for use in unit.uses
                if use.path
            ]
        runtime = self._runtime
        runtime.assert_all("goal_source", facts)
        runtime.assert_all("goal_percepts", percept_clauses())
        runtime.assert_all("goal_environment", action_clauses())

    def _load(self, name: str, roots: list[Use]) -> str:
        module, units = self._new_module(name), self._system.units
        reached = units.reached(roots)
        paths = dict.fromkeys(use.path for use in reached if use.path)
        self.starts[name] = [units.by_path[path].source.text for path in units.run_once(roots)]
        features = ["plain"]
        features += ["ontology"] * any(use.path is None for use in reached)
        features += ["tested"] * (is_tested := any(use.role == "test" for use in roots))
        features += ["random"] * any(_DRAWS.search(units.by_path[p].source.text) for p in paths)
        self._runtime.assert_all("programs", (f"feature({module},{each})" for each in features))
        knowledge = dict.fromkeys(u.path for u in reached if u.role == "knowledge" and u.path)
        for record in self._runtime.call(
            "goal_compiler",
            "load_agent",
            module,
            prolog_list(f"{u.role}-{self._files[u.path]}" for u in roots if u.path),
            prolog_list(self._files[path] for path in paths if units.by_path[path].tree),
            prolog_list(self._files[path] for path in knowledge),
            f"test({self._files[self._bot.path]},{prolog_atom(name)})" if is_tested else "none",
        ):
            self._take(record, module)
        self.rules[module].sort()  # a rule is compiled after those within it
        return module

    def _take(self, record: Record, module: str) -> None:
        match record:
            case ["mention", _, site, kind, *subjects]:
                source = self._bot.programs[EVERYONE]
                self._mentions.append(Mention(int(site), kind, tuple(subjects), source))
            case ["used", site]:
                self._usage.used.add(site)
            case ["mistake", site, "defined", name]:
                self._usage.defined[site] = name
            case ["mistake", _, "unknown_percept", subject, *_] if is_old(subject, OLD_PERCEPTS):
                pass  # the bot's own warnings say what to write
            case ["mistake", _, "foreign_action", subject] if is_old(subject, OLD_ACTIONS):
                pass
            case ["mistake", site, "unbound_variable", name]:
                self._unbound.append(self.mistake(site, "unbound_variable", name))
            case ["mistake", _, "all_build"] if self.names[module] not in self._workers():
                pass
            case ["mistake", _, "singleton", _]:
                pass
            case ["mistake", _, "unreachable_goal" as kind, subject, *_]:
                if (kind, subject) not in self._warned:
                    self._warned.add((kind, subject))
                    super()._take(record, module)
            case _:
                super()._take(record, module)
