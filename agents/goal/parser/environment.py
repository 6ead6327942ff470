"""Reads `use ... as environment with ...`: the Brood War connector's settings."""

from typing import Any

from google.protobuf.descriptor import FieldDescriptor
from lark import Token

from ....ontology.managers import MOST_MANAGERS, is_numbered
from ....ontology.names import EVERYONE, GROUPS, RACE_CHOICES
from ....proto.environment_pb2 import Settings
from ....proto.terms import PERCEPT_NAMES
from ...bots.mistakes import Mistake, Source, did_you_mean
from ..brood_war.meanings import with_included
from ..brood_war.names import entity_types, objection_to_type
from ..brood_war.releases import OLD_PERCEPTS, OLD_SETTINGS, conjuncts
from .syntax import Node, mistake_at, parts, unquoted

_FIELDS = {
    "own_race" if field.name == "race" else field.name: field
    for field in Settings.DESCRIPTOR.fields
    if not field.is_repeated
}
_MEANINGLESS = {
    "starcraft_location": "SC2PATH says where the game is",
    "auto_menu": "--game says whether to create a game or join one",
    "game_type": "the map decides",
    "debug": "pass --watch to see the game and the minds",
}
# The EIS jar takes these options of `play` among its parameters.
JAR_OPTIONS = (
    "against", "enemy_build", "game", "json", "minutes", "record", "replay", "timeout", "watch",
)  # fmt: skip
BROOD_WAR = "broodWar"
_OTHERS = ("managers", "percepts", "dialect", "turn_ms")
_SURPRISING = {
    "game_speed": "slows the game to that many loops a second",
    "invulnerable": "is StarCraft II's god mode, in which own units also hit far harder",
}


class Environment:
    def __init__(self, source: Source, node: Node | None) -> None:
        self._source = source
        self.mistakes: list[Mistake] = []
        self.settings = Settings(race="" if node else "terran", enemy_race="random")
        self.percepts: dict[str, list[str]] = {}  # by entity name, or by kind
        if node:
            for setting in parts(node, "setting"):
                self._read(*setting.children)
            self._note_surprises([each.children[0] for each in parts(node, "setting")])
            if not self.settings.race and all(each.is_warning for each in self.mistakes):
                self._note(node, "no race is set", 'add own_race = "terran" after `with`')

    def _note_surprises(self, keys: list[Any]) -> None:
        """Only if some setting shows that they were written for Brood War."""
        for key in keys if _MEANINGLESS.keys() & keys else ():
            if key in _SURPRISING and getattr(self.settings, key):
                self._note(key, f"{key} {_SURPRISING[key]}", "remove it", True)

    def _read(self, key: Any, value: Any) -> None:
        name, text = str(key), unquoted(value) if isinstance(value, Token) else ""
        if name in _MEANINGLESS:
            self._note(key, f"{key} has no meaning here", f"remove it: {_MEANINGLESS[key]}", True)
        elif form := OLD_SETTINGS.get(name):
            message, remedy = form.wording(name, form.now)
            self._note(key, message, remedy if text.lower() == "true" else "remove it", True)
        elif name in JAR_OPTIONS:
            remedy = f"here, pass --{name.replace('_', '-')}"
            self._note(key, f"{key} is for the EIS jar, and is ignored", remedy, True)
        elif name == "dialect":
            if text.lower() != BROOD_WAR.lower():
                remedy = f"write {BROOD_WAR}; only the EIS jar has another"
                self._note(value, f"the dialect cannot be {text[:30]!r}", remedy)
        elif name == "turn_ms":
            pass  # no turn is timed here
        elif name == "percepts":
            self._read_percepts(value)
        elif name == "managers":
            count = self._number(key, text, MOST_MANAGERS)
            self.settings.managers[:] = [f"manager{number + 1}" for number in range(count)]
        elif name == "map" and text.lower().endswith((".scx", ".scm")):
            self._note(
                value, f"{text} is a Brood War map", "remove it: the default is played", True
            )
        elif name in _FIELDS:
            self._read_field(key, text)
        else:
            remedy = did_you_mean(key, [*_FIELDS, *JAR_OPTIONS, *_OTHERS], "it is ignored")
            self._note(key, f"{key} is not a setting", remedy, True)

    def _read_field(self, key: Token, text: str) -> None:
        field = _FIELDS[key]
        if field.type == FieldDescriptor.TYPE_UINT32:
            if (number := self._number(key, text, 2**32 - 1)) or key != "seed":
                setattr(self.settings, field.name, number)
        elif field.type == FieldDescriptor.TYPE_BOOL:
            setattr(self.settings, field.name, self._one_of(key, text, "true", "false") == "true")
        elif key.endswith("race"):
            setattr(self.settings, field.name, self._one_of(key, text, *RACE_CHOICES))
        else:
            setattr(self.settings, field.name, text)

    def _number(self, key: Token, text: str, most: int) -> int:
        if text.isdecimal() and len(text) < 20 and int(text) <= most:
            return int(text)
        self._note(key, f"{key} cannot be {text[:30]!r}", f"give a whole number from 0 to {most}")
        return 0

    def _one_of(self, key: Token, text: str, *choices: str) -> str:
        if text.lower() not in choices:
            self._note(key, f"{key} cannot be {text[:30]!r}", f"give one of {', '.join(choices)}")
        return text.lower()

    def _read_percepts(self, table: Node | Token) -> None:
        for row in [table] if isinstance(table, Token) else table.children:
            cells: list[Any] = [] if isinstance(row, Token) else row.children
            if not cells or not all(isinstance(cell, Token) for cell in cells):
                remedy = "write percepts = [[terranSCV, mineralField, base], [manager, enemy]]"
                self._note(row, "this is not a list of an entity and its percepts", remedy)
                continue
            key = unquoted(cells[0])
            names = self._needed_for([*filter(None, map(self._percept, cells[1:]))])
            if kind := self.kind(cells[0], key if is_numbered(key) else key.rstrip("0123456789")):
                self.percepts.setdefault(key if key[-1].isdecimal() else kind, []).extend(names)
                self.settings.subscriptions[kind].names.extend(names)

    def _needed_for(self, percepts: list[str]) -> list[str]:
        return with_included(percepts)

    def _percept(self, token: Token) -> str | None:
        if (name := unquoted(token)) in PERCEPT_NAMES:
            return name
        if form := next((form for form in OLD_PERCEPTS[::-1] if form.term.name == name), None):
            names = (term.name for term in conjuncts(form.now) if term.name in PERCEPT_NAMES)
            message, remedy = form.wording(f"the percept {name}", ", ".join(names))
        else:
            message = f"StarCraft II has no percept {name}"
            remedy = did_you_mean(name, PERCEPT_NAMES, "it is ignored")
        self._note(token, message, remedy, True)
        return None

    def kind(self, token: Token, spelling: str) -> str | None:
        """The kind of entity that a GOAL type means. Warns if there is none."""
        if spelling in (*GROUPS, EVERYONE) or is_numbered(spelling):
            return spelling
        if spelling not in entity_types():
            self._note(token, *objection_to_type(spelling), True)
        return entity_types().get(spelling)

    def _note(self, part: Node | Token, message: str, remedy: str, warns: bool = False) -> None:
        self.mistakes.append(mistake_at(self._source, part, message, remedy, warns))
