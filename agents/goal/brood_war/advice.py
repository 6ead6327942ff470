"""All that `check` has to say to a bot that was written for Brood War."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from ....ontology.managers import is_numbered
from ....ontology.names import MANAGER
from ...bots.mistakes import Mistake, Source
from ..parser.environment import Environment
from ..parser.launch_policy import Rule
from ..parser.syntax import Node, mistake_at, parts, start, unquoted
from ..parser.use_clauses import Units, Use
from .names import foreign_names
from .old_numbers import old_numbers
from .old_uses import MOST_OF_A_KIND, OldUses
from .subscriptions import Reading, Subscriptions


class Advice:
    def __init__(self, source: Source, tree: Node, environment: Environment, units: Units) -> None:
        self._source, self._tree, self._environment, self._units = source, tree, environment, units
        self._files = [units.by_path[path] for path in sorted(units.by_path)]
        self._uses = OldUses(self._files, environment.settings.race)
        self.percepts_read = {name for each in self._uses.readings.values() for name, _ in each}

    def warnings(self, rules: Sequence[Rule], roots: Mapping[str, list[Use]]) -> list[Mistake]:
        """`roots` has the files of each agent definition. Those of the .mas2g come first."""
        sources = [unit.source for unit in self._files]
        found = [
            *self._managers(),
            *self._subscriptions(rules, roots),
            *self._uses.mistakes,
            *islice(foreign_names(sources), MOST_OF_A_KIND),
            *islice(old_numbers(sources), MOST_OF_A_KIND),
        ]
        return sorted(
            found,
            key=lambda m: (m.source != self._source, m.source and m.source.path, m.line, m.column),
        )

    def _managers(self) -> Iterator[Mistake]:
        managers = self._environment.settings.managers
        may_add = any("startNewManager" in unit.source.text for unit in self._files)
        for when in self._tree.find_data("when"):
            value: Any = when.children[-1]
            name = unquoted(value)
            if name != MANAGER and not is_numbered(name):
                continue
            wanted = f"{MANAGER}1" if name == MANAGER else name
            if wanted not in managers and not may_add:
                message = f"there is no {name}: since release 2.4 the connector makes none unasked"
                remedy = f"add the setting: managers = {wanted.removeprefix(MANAGER)}"
                yield mistake_at(self._source, value, message, remedy, True)
            if name != MANAGER and when.children[0] == "type":
                message = f"{name} was a type only in release 3.2 of the connector"
                remark = mistake_at(
                    self._source, value, message, "put `name` in place of `type`", True
                )
                yield replace(remark, is_remark=True)

    def _subscriptions(
        self, rules: Sequence[Rule], roots: Mapping[str, list[Use]]
    ) -> Iterator[Mistake]:
        runners: dict[Path, dict[str, None]] = defaultdict(dict)  # the selectors, by file
        for rule in rules:
            uses = [use for each in rule.instructions for use in roots[each.definition]]
            for path in filter(None, (use.path for use in self._units.reached(uses))):
                runners[path][rule.selector] = None
        readings = (
            Reading(name, self._units.by_path[path].source, offset, tuple(runners[path]))
            for path, found in self._uses.readings.items()
            for name, offset in found
        )
        clause = next(parts(self._tree, "environment"), None)
        keys = {setting.children[0] for setting in self._tree.find_data("setting")}
        missing = (self._source, start(clause)) if clause and "percepts" not in keys else None
        return Subscriptions(self._environment.percepts, readings).mistakes(missing)
