"""A bot: its Settings, and which program each kind of entity runs."""

from dataclasses import dataclass, field
from pathlib import Path

from ...ontology.model import RACES
from ...ontology.names import MANAGER, manager_kinds, unit_kinds
from ...ontology.techtree import shipped_tech_tree
from ...proto.environment_pb2 import Settings
from .mistakes import Mistake, Source


@dataclass(frozen=True)
class Bot:
    path: Path  # of its mas.toml or .mas2g
    settings: Settings
    programs: dict[str, Source]  # by kind of entity
    warnings: list[Mistake] = field(default_factory=list)
    has_guests: bool = False  # others may post and send to it
    needs_game: bool = True  # a GOAL system may have no environment
    policies: dict[str, Source] = field(default_factory=dict)  # by kind, for a host of their own

    def key_for(self, kinds: tuple[str, ...]) -> str | None:
        """The most specific of an entity's kinds that has a program."""
        return next((kind for kind in kinds if kind in self.programs), None)

    def members(self, key: str) -> list[tuple[str, ...]]:
        """The kinds of each type and manager that runs a key's program."""
        race = self.settings.race
        types = [u.atom for u in shipped_tech_tree().types() if u.race == race or race not in RACES]
        entities = [unit_kinds()[atom] for atom in types]
        entities += [manager_kinds(name) for name in (*self.settings.managers, MANAGER)]
        members = [kinds for kinds in entities if self.key_for(kinds) == key]
        return members or [unit_kinds().get(key) or manager_kinds(key)]

    def runners(self, program: Source) -> list[tuple[str, ...]]:
        """The members of all the keys that name a program."""
        keys = (key for key, each in self.programs.items() if each == program)
        return [kinds for key in keys for kinds in self.members(key)]

    def subscriptions_under(self, key: str) -> set[str]:
        """The percepts that a key's program can expect; for a group, those of any member."""
        members = [unit_kinds()[key]] if key in unit_kinds() else self.members(key)
        kinds = {kind for member in members for kind in member} & {*self.settings.subscriptions}
        return {name for kind in kinds for name in self.settings.subscriptions[kind].names}
