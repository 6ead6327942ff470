"""Reads the parameters of EIS's `init`, as those of a .mas2g are read."""

import re
from pathlib import Path
from typing import Any

from lark import Token, Tree

from ...agents.bots.mistakes import BotError, Mistake, Source, did_you_mean
from ...agents.goal.brood_war.names import entity_types
from ...agents.goal.parser.environment import BROOD_WAR, JAR_OPTIONS, Environment
from ...agents.goal.parser.syntax import Node, unquoted
from ...ontology.managers import is_numbered
from ...ontology.names import EVERYONE, GROUPS, unit_kinds

LONGEST_TURN = 3_600_000  # ms


class Parameters(Environment):
    """Raises BotError. Each of `given` is {name: [value]}."""

    def __init__(self, given: list[dict[str, list[Any]]]) -> None:
        self.is_brood_war, self.turn_ms = False, 2000
        self.options: list[str] = []  # as on the command line
        pairs = [(name, values[0]) for each in given for name, values in each.items()]
        pairs.sort(key=lambda pair: pair[0] not in ("dialect", "managers"))  # others rest on these
        settings = [Tree("setting", [Token("NAME", name), _node(value)]) for name, value in pairs]
        super().__init__(Source(Path(), ""), Tree("environment", settings))
        if errors := [mistake for mistake in self.mistakes if not mistake.is_warning]:
            raise BotError(*errors)

    def _read(self, key: Any, value: Any) -> None:
        name, text = str(key), unquoted(value) if isinstance(value, Token) else ""
        if name == "dialect":
            self.is_brood_war = (
                self._one_of(key, text, "reference", BROOD_WAR.lower()) != "reference"
            )
        elif name == "turn_ms":
            self.turn_ms = int(text) if re.fullmatch(r"[0-9]{1,7}", text) else 0
            if not 0 < self.turn_ms <= LONGEST_TURN:
                self._note(key, f"turn_ms cannot be {text[:30]!r}", f"give 1 to {LONGEST_TURN}")
        elif name in ("json", "watch"):
            self.options += [f"--{key}"] * (self._one_of(key, text, "true", "false") == "true")
        elif name in JAR_OPTIONS:
            self.options.append(f"--{key.replace('_', '-')}={text}")
        elif name == "managers" and isinstance(value, Tree) and not self.is_brood_war:
            self.settings.managers[:] = map(str, value.children)
        else:
            super()._read(key, value)

    def _needed_for(self, percepts: list[str]) -> list[str]:
        return super()._needed_for(percepts) if self.is_brood_war else percepts

    def kind(self, token: Token, spelling: str) -> str | None:
        if self.is_brood_war:
            return super().kind(token, spelling)
        known = [*unit_kinds(), *GROUPS, EVERYONE, *self.settings.managers]
        if token in known or is_numbered(token):
            return str(token)
        remedy = did_you_mean(token, known, "name a type, a group or a manager")
        remedy = f"add dialect = {BROOD_WAR}" if spelling in entity_types() else remedy
        self._note(token, f"{token} is no kind of entity", remedy)
        return None

    def _note(self, part: Node | Token, message: str, remedy: str, warns: bool = False) -> None:
        """Only a program for the Brood War connector has reason to name what does not exist."""
        remedy = as_parameters(remedy).replace(" after `with`", "")
        if not self.is_brood_war:
            remedy = remedy.replace("terranSCV", "scv").removeprefix("it is ignored")
        self.mistakes.append(Mistake(message, remedy, is_warning=warns and self.is_brood_war))


def as_parameters(text: str) -> str:
    """With --enemy-build as enemy_build."""
    return re.sub(r"(?<![\w-])--([a-z-]+)", lambda option: option[1].replace("-", "_"), text)


def _node(value: Any) -> Node | Token:
    if isinstance(value, list):
        return Tree("values", [*map(_node, value)])
    return Token("NAME", str(value))
