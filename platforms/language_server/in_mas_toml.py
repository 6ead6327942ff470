"""What can stand at a place in mas.toml, and what the word there means."""

import os
import re
from pathlib import Path

from lsprotocol.types import CompletionItemKind as Kind

from ...agents.bots.mas_toml import CHOICES, KEYS
from ...agents.documentation import Comment, comments
from ...ontology.names import GROUPS, respell
from ...proto.environment_pb2 import Settings
from ...proto.options_pb2 import LOCAL
from ...proto.terms import PERCEPTS
from . import symbols
from .scope import Scope
from .symbols import Symbol

_TABLES = {
    "agents": "The program of each kind of entity. The most specific wins.",
    "percepts": "The percepts that each kind of entity subscribes to. They add up.",
}


class InMasToml:
    def __init__(self, scope: Scope, offset: int) -> None:
        self._scope, text = scope, scope.source.text
        words = (each.span() for each in re.finditer(r"[\w./-]+", text))
        self.span = next((s for s in words if s[0] <= offset <= s[1]), (offset, offset))
        self._word = text[slice(*self.span)]
        *above, self._line = text[: self.span[0]].split("\n")
        before = re.sub("#.*", "", "\n".join([*above, self._line]))
        tables = re.findall(r"(?m)^\s*\[\s*(\w+)\s*\]", before)
        self._table = respell(tables[-1], _TABLES) if tables else None
        # A value is on its key's line, or in a list that is still open.
        entry = re.search(r"""(?m)^\s*["']?([\w* -]+?)["']?\s*=\s*(?:\[[^\]=]*|[^\n]*)\Z""", before)
        self._key = entry and (respell(entry[1], KEYS) or entry[1])

    def choices(self) -> list[Symbol]:
        if "#" in self._line:
            return []
        if self._line.strip() == "[":
            return [each for each in _settings() if each.name in _TABLES]
        if not self._key:
            return (
                self._kinds() if self._table else [s for s in _settings() if s.name not in _TABLES]
            )
        if self._table == "percepts":
            asked = {each for each in PERCEPTS.values() if each.scope != LOCAL}
            return [each for each in symbols.percepts() if each.declaration in asked]
        if self._table == "agents":
            return [self._program(path) for path in self._scope.programs]
        field = Settings.DESCRIPTOR.fields_by_name.get(self._key)
        is_flag = field and field.type == field.TYPE_BOOL
        values = ("true", "false") if is_flag else CHOICES.get(self._key, ())
        return [Symbol(value, Kind.Value, self._key) for value in values]

    @property
    def needs_quotes(self) -> bool:
        is_text = self._table or self._key in CHOICES
        return bool(self._key and is_text and not self._line.endswith(('"', "'")))

    def meanings(self) -> list[Symbol]:
        if self._key and self._table == "agents":
            path = self._scope.included(self._word, self._scope.source)
            return [self._program(path)] if path else []
        choices = self.choices()
        name = respell(self._word, (each.name for each in choices))
        return [each for each in choices if each.name == name]

    def _kinds(self) -> list[Symbol]:
        managers = [Symbol(name, Kind.Value, "manager") for name in self._scope.managers]
        groups = [Symbol(name, Kind.Value, "group") for name in GROUPS]
        return [*managers, *groups, *symbols.atoms("unitType")]

    def _program(self, path: Path) -> Symbol:
        name = os.path.relpath(path, self._scope.folder).replace(os.sep, "/")
        return Symbol(name, Kind.File, "program", Comment("", path, 1))


def _settings() -> list[Symbol]:
    whole = comments()["Settings"]
    return [
        Symbol(key, Kind.Property, "setting", about)
        for key in KEYS
        for about in [comments().get(f"Settings.{key}") or whole._replace(text=_TABLES[key])]
    ]
