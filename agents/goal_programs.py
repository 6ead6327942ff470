"""The programs of a GOAL bot: one for each agent definition, and one for each agent under test."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from ..bots.bot import Bot
from ..bots.goal import names
from ..bots.goal.policy import UNATTACHED, Launcher, entity_name
from ..bots.goal.syntax import parse
from ..bots.goal.system import GoalBot
from ..bots.goal.terms import term, terms_of
from ..bots.goal.units import Use
from ..bots.mistakes import Mistake, Source
from ..ontology.managers import is_numbered
from ..ontology.names import EVERYONE, MANAGER, manager_kinds, unit_kinds
from ..proto.environment_pb2 import Entity
from ..proto.options_pb2 import LOCAL
from ..proto.terms import PERCEPTS, prolog_atom
from . import goal_wording
from .programs import Agent, Programs
from .runtime import Record, Runtime, atom_list, prolog_list

_LOCALS = {percept.name for percept in PERCEPTS.values() if percept.scope == LOCAL}


class GoalPrograms(Programs):
    """Raises BotError with the mistakes in the bot's programs."""

    def __init__(self, bot: Bot, runtime: Runtime) -> None:
        assert isinstance(bot, GoalBot)
        super().__init__(bot, runtime)
        runtime.load("goal/compiler")
        runtime.load("goal/life")
        self._system, self._launcher = bot, Launcher(bot.rules)
        self._living: dict[str, str] = {}  # each agent's type of entity, by name
        self._unlaunched: set[str] = {UNATTACHED}  # the types that draw no more warnings
        self._defined: dict[str, str] = {}  # by site
        self._warned: set[tuple[str, str]] = set()
        self._used: set[str] = set()
        self._definitions: dict[str, str] = {}  # by module
        self._reads: dict[tuple[str, str], set[str]] = {}  # definitions, by percept and site
        self._unbound: list[Mistake] = []
        self._files = {path: self._register(u.source) for path, u in bot.units.by_path.items()}
        self._assert_sources()
        self._modules = {name: self._load(name, uses) for name, uses in bot.definitions.items()}
        self._under_test = {
            name: self._load(name, [*bot.definitions[definition], Use("test", bot.path, 0)])
            for name, definition in bot.tested.items()
        }
        self._mistakes += [
            self.mistake(site, "unused", name)
            for site, name in self._defined.items()
            if site not in self._used
        ]
        # What could not be read may well have bound the variable.
        garbled = {(m.source, m.line) for m in self._mistakes if m.message.startswith("syntax")}
        self._mistakes += [m for m in self._unbound if (m.source, m.line) not in garbled]
        self._mistakes += self._unperceived()
        self._conclude()
        read = {"self", "actionFailed", *(name for name, _ in self._reads)}
        read |= {"larvae"} if "queueSize" in read else set()
        self.ignored[EVERYONE] = [] if "any" in read else sorted(_LOCALS - read)
        runtime.assert_all(
            "programs",
            (
                f"feature({m},ignores({name}))"
                for m in self.names
                for name in self.ignored[EVERYONE]
            ),
        )

    def cast(self, entity: Entity, present: Sequence[Agent]) -> Sequence[Agent]:
        """As in Brood War, a morph ends the agents, except for a Terran building's."""
        if entity.suspended:
            return []
        if present and self._carries_on(entity, self._living[present[0].name]):
            return present
        agents = []
        for name, definition in self._launcher.launch(entity, self._living):
            self._living[name] = entity.type
            agents.append(Agent(name, self._under_test.pop(name, self._modules[definition])))
        if not agents and entity.type not in self._unlaunched:
            self._unlaunched.add(entity.type)
            self.notices.append(f"warning: no agent is launched for {entity_name(entity)}")
        return agents

    def _carries_on(self, entity: Entity, before: str) -> bool:
        is_terran = names.name_of(entity.type).startswith("Terran ")
        has_own_rule = any(rule.selector == entity.type for rule in self._system.rules)
        return entity.type == before or (is_terran and not has_own_rule)

    def release(self, agent: Agent) -> None:
        del self._living[agent.name]

    def subscriptions(self, entity: Entity) -> Sequence[str]:
        """An entry for an entity's name replaces that for its type."""
        if entity.type == UNATTACHED:
            return []
        percepts = self._system.percepts
        by_kind = [name for kind in entity.kinds for name in percepts.get(kind, ())]
        return percepts.get(entity_name(entity)) or by_kind

    def question(self, query: str) -> str:
        """Takes a condition, or else Prolog as if inside bel()."""
        text = query.strip().removesuffix(".")
        if not goal_wording.looks_like_condition(text):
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
            placed, is_warning=kind in goal_wording.WARNINGS, is_remark=kind in goal_wording.REMARKS
        )

    def _explain(self, kind: str, subjects: list[str], line: str) -> tuple[str, str]:
        return goal_wording.explain(kind, subjects) or super()._explain(
            kind, subjects, re.sub(r"\b(if|then|forall|do)\b", "", line)
        )

    def _unperceived(self) -> Iterable[Mistake]:
        """Once for each percept that is asked for where no agent has it."""
        first_sites: dict[str, str] = {}
        for (name, site), definitions in self._reads.items():
            selectors = [
                rule.selector
                for rule in self._system.rules
                if any(each.definition in definitions for each in rule.instructions)
            ]
            if name != "any" and selectors and not any(self._may_have(s, name) for s in selectors):
                first_sites.setdefault(name, site)
        return (self.mistake(s, "unsubscribed_percept", name) for name, s in first_sites.items())

    def _may_have(self, selector: str, percept: str) -> bool:
        if selector == UNATTACHED:
            return False
        if percept in _LOCALS:
            return percept == "actionFailed" or not selector.startswith(MANAGER)
        keys = [key for key, names in self._system.percepts.items() if percept in names]
        if selector not in unit_kinds() and not is_numbered(selector):
            return bool(keys)
        kinds = unit_kinds().get(selector) or manager_kinds(selector)
        return any(key in kinds or selector in unit_kinds().get(key, ()) for key in keys)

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
        runtime.assert_all(
            "goal_percepts", (f"spelt({a},{prolog_atom(name)})" for a, name in names.spellings())
        )
        runtime.assert_all(
            "goal_environment",
            (f"levels({prolog_atom(n)},{atom_list(atoms)})" for n, atoms in names.LEVELLED.items()),
        )

    def _load(self, name: str, roots: list[Use]) -> str:
        module, units = self._new_module(name), self._system.units
        self._definitions[module] = self._system.tested.get(name, name)
        reached = units.reached(roots)
        paths = dict.fromkeys(use.path for use in reached if use.path)
        features = ["goal"]
        features += ["ontology"] * any(use.path is None for use in reached)
        features += ["tested"] * (is_tested := any(use.role == "test" for use in roots))
        features += ["random"] * any("random" in units.by_path[p].source.text for p in paths)
        self._runtime.assert_all("programs", (f"feature({module},{each})" for each in features))
        knowledge = dict.fromkeys(u.path for u in reached if u.role == "knowledge" and u.path)
        for record in self._runtime.records(
            "load_goal",
            module,
            prolog_list(f"{u.role}-{self._files[u.path]}" for u in roots if u.path),
            prolog_list(self._files[path] for path in paths if units.by_path[path].tree),
            prolog_list(self._files[path] for path in knowledge),
            f"test({self._files[self._bot.path]},{prolog_atom(name)})" if is_tested else "none",
        ):
            self._take(record, module)
        return module

    def _take(self, record: Record, module: str) -> None:
        match record:
            case ["used", site]:
                self._used.add(site)
            case ["mistake", site, "defined", name]:
                self._defined[site] = name
            case ["mistake", site, "reads", name]:
                self._reads.setdefault((name, site), set()).add(self._definitions[module])
            case ["mistake", site, "unbound_variable", name]:
                self._unbound.append(self.mistake(site, "unbound_variable", name))
            case ["mistake", _, "singleton", _]:
                pass
            case ["mistake", _, "unknown_percept" | "unreachable_goal" as kind, subject, *_]:
                if (kind, subject) not in self._warned:
                    self._warned.add((kind, subject))
                    super()._take(record, module)
            case _:
                super()._take(record, module)
