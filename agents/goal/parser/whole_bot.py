"""Reads a .mas2g or a .test2g, and all that it uses, as a bot."""

import os
import re
from dataclasses import dataclass, replace
from pathlib import Path
from string import digits
from typing import Any

from lark import Token

from ....ontology.managers import is_numbered
from ....ontology.names import EVERYONE, MANAGER
from ...bots.bot import Bot
from ...bots.files import read_source
from ...bots.mistakes import BotError, Source, did_you_mean
from ..brood_war.advice import Advice
from ..brood_war.names import entity_types
from ..brood_war.releases import OLD_ENTITIES
from .environment import Environment
from .launch_policy import MOST_AGENTS, UNATTACHED, Instruction, Rule
from .syntax import Node, mistake_at, parse, parts, unquoted
from .use_clauses import HOOKS, Units, Use, file_name, with_suffix

LONGEST_TEST = 3600  # seconds
_LEARNING = ("alpha", "gamma", "epsilon", "decay")


@dataclass(frozen=True, kw_only=True)
class GoalBot(Bot):
    definitions: dict[str, list[Use]]  # each agent's init, event, main and shutdown modules
    rules: list[Rule]
    percepts: dict[str, list[str]]  # by entity name, or by kind
    percepts_read: set[str]
    units: Units
    tested: dict[
        str, str
    ]  # by each name in a test, which is a definition's or an agent's: its definition
    timeout: float  # seconds that a test may take, or 0 if it does not say


def read_system(path: Path) -> GoalBot:
    """Raises BotError with every mistake found."""
    folder, source, test = path.parent, read_source(path.parent, path.name), None
    if path.suffix.lower() == ".test2g":
        mas = _system_under_test(source)
        folder = min(folder, mas.parent, key=lambda each: len(each.resolve().parts))
        test = read_source(folder, os.path.relpath(path, folder))
        source = read_source(folder, os.path.relpath(mas, folder))
    return _Reader(folder, source).bot(test)


def _system_under_test(test: Source) -> Path:
    """Without `as`, it is the name that such a file has."""
    for clause in parts(parse(test, "test2g"), "use"):
        for reference in parts(clause, "reference"):
            name = with_suffix(file_name(reference), ".mas2g").replace("\\", "/")
            path, role = Path(os.path.normpath(test.path.parent / name)), clause.children[-1]
            if role == "mas" or (role is None and _is_readable(path)):
                return path
    raise BotError(test.mistake_at(0, "no system is named", "start with: use Name as mas."))


def _is_readable(path: Path) -> bool:
    try:
        read_source(path.parent, path.name)
    except BotError:
        return False
    return True


class _Reader:
    def __init__(self, folder: Path, source: Source) -> None:
        self._source, self._tree = source, parse(source, "mas2g")
        self._units = Units(folder)
        self._environment = Environment(source, next(parts(self._tree, "environment"), None))
        self._mistakes = self._environment.mistakes
        self._definitions: dict[str, list[Use]] = {}
        self._rules: list[Rule] = []

    def bot(self, test: Source | None) -> GoalBot:
        names = [self._define(node) for node in parts(self._tree, "definition")]
        for node in parts(next(parts(self._tree, "policy")), "launch_rule"):
            self._add_rule(node)
        launched = {launch.children[0] for launch in self._tree.find_data("launch")}
        for name in names:
            if name not in launched:
                unused = mistake_at(self._source, name, f"{name} is never launched", "", True)
                self._mistakes.append(replace(unused, is_remark=True))
        units, settings = self._units, self._environment.settings
        if test:
            units.add(test)
        units.read_all()
        tree = test and units.by_path[test.path].tree
        tested = self._tested(test, tree) if test and tree else {}
        timeouts = [float(str(node.children[0])) for node in parts(tree, "timeout")] if tree else []
        mistakes = [*self._mistakes, *units.mistakes]
        if errors := [mistake for mistake in mistakes if not mistake.is_warning]:
            raise BotError(*errors)
        if any(rule.selector == UNATTACHED for rule in self._rules):
            settings.managers.append(UNATTACHED)
        advice = Advice(self._source, self._tree, self._environment, units)
        roots = dict(self._definitions)
        for definition in tested.values():
            roots[definition] = [*roots[definition], Use("test", test and test.path, 0)]
        return GoalBot(
            (test or self._source).path,
            settings,
            {EVERYONE: self._source},
            [*mistakes, *advice.warnings(self._rules, roots)],
            definitions=self._definitions,
            rules=self._rules,
            percepts=self._environment.percepts,
            percepts_read=advice.percepts_read,
            units=units,
            tested=tested,
            timeout=max(0, min(*timeouts, LONGEST_TEST)) if timeouts else 0,
            needs_game=any(self._tree.find_pred(lambda n: n.data in ("environment", "when"))),
        )

    def _tested(self, test: Source, tree: Node) -> dict[str, str]:
        known = {i.name: i.definition for rule in self._rules for i in rule.instructions}
        names = [
            n for node in parts(tree, "agent_test") for n in node.children if isinstance(n, Token)
        ]
        known |= {name: name for name in self._definitions}
        known |= {n: known[base] for n in names if (base := re.sub(r"_\d+$", "", n)) in known}
        if not names:
            remedy = "add one, as in: agentName { do Module. }"
            self._mistakes.append(test.mistake_at(0, "no agent is tested", remedy))
        for name in names:
            if name not in known:
                remedy = did_you_mean(name, known, "name an agent of the launch policy")
                self._mistakes.append(mistake_at(test, name, f"no agent is called {name}", remedy))
        return {str(name): known[name] for name in names if name in known}

    def _define(self, node: Node) -> Token:
        name: Any = node.children[0]
        if name in self._definitions:
            self._note(name, f"the agent {name} is defined twice", "rename one of them")
        uses = self._definitions[str(name)] = self._units.uses(self._source, node, HOOKS)
        for hook in HOOKS:
            if sum(use.role == hook for use in uses) > 1:
                self._note(name, f"{name} has two {hook} modules", "keep one")
        return name

    def _add_rule(self, node: Node) -> None:
        instructions = [self._instruction(launch) for launch in parts(node, "launch")]
        when = next(parts(node, "when"), None)
        selector = self._selector(*when.children) if when else UNATTACHED
        if selector == UNATTACHED and self._rules and self._rules[0].selector == UNATTACHED:
            instructions = [*self._rules.pop(0).instructions, *instructions]  # all of these apply
        if sum(each.number for each in instructions) > MOST_AGENTS:
            self._note(node, f"this launches over {MOST_AGENTS} agents at once", "launch fewer")
        if selector == UNATTACHED:
            self._rules.insert(0, Rule(selector, instructions))
        elif selector:
            covering = {selector, EVERYONE, *([MANAGER] if is_numbered(selector) else [])}
            if any(
                rule.selector in covering and any(i.most == float("inf") for i in rule.instructions)
                for rule in self._rules
            ):
                remedy = "a rule above takes all its entities"
                self._note(node, "this launch rule is never reached", remedy, True)
            self._rules.append(Rule(selector, instructions))

    def _selector(self, key: Any, value: Any = None) -> str | None:
        if value is None or value == EVERYONE:
            return EVERYONE
        if key == "name":
            name = unquoted(value)
            if is_numbered(name) or (
                name[-1:].isdecimal() and name.rstrip(digits) in entity_types()
            ):
                return name
            if form := OLD_ENTITIES.get(name):
                self._note(value, *form.wording(name, f"type = {form.now}"), True)
                return None
            remedy = "names are such as manager1; for a type, write type ="
            self._note(value, f"no entity is called {name}", remedy, True)
            return None
        if key != "type":
            self._note(key, f"an entity has no {key}", "write type = or name =")
        return self._environment.kind(value, unquoted(value))

    def _instruction(self, node: Node) -> Instruction:
        definition: Any = node.children[0]
        if definition not in self._definitions:
            remedy = did_you_mean(definition, self._definitions, "define it above the policy")
            self._note(definition, f"no agent {definition} is defined", remedy)
        fields: dict[str, Any] = {"name": str(definition)}
        for option in parts(node, "launch_option"):
            key, value = option.children
            assert isinstance(key, Token)
            assert isinstance(value, Token)
            if key == "name":
                fields["name"] = unquoted(value) or fields["name"]
            elif key in _LEARNING:
                self._note(key, f"learning ({key}) is not supported", "remove this option")
            elif key in ("number", "max") and value.isdecimal() and len(value) < 10:
                fields["number" if key == "number" else "most"] = int(value)
            else:
                remedy = "the options are name = Name, name = *, number = N and max = N"
                self._note(key, f"{key} = {value[:30]} is not a launch option", remedy)
        return Instruction(str(definition), **fields)

    def _note(self, part: Node | Token, message: str, remedy: str, warns: bool = False) -> None:
        self._mistakes.append(mistake_at(self._source, part, message, remedy, warns))
