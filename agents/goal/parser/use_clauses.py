"""Follows use clauses, and holds each file that they reach."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ...bots.files import read_source
from ...bots.mistakes import BotError, Mistake, Source, did_you_mean
from .syntax import Node, mistake_at, parse, parts, start, unquoted

ONTOLOGY = "sc2"
HOOKS = ("init", "event", "main", "shutdown")
_SUFFIXES = {
    "knowledge": ".pl",
    "beliefs": ".pl",
    "goals": ".pl",
    "actionspec": ".act2g",
    "module": ".mod2g",
    "mas": ".mas2g",
    **dict.fromkeys(HOOKS, ".mod2g"),
}
_ROLES = {
    ".mod2g": ("knowledge", "beliefs", "goals", "actionspec", "module"),
    ".act2g": ("knowledge",),
    ".test2g": ("knowledge", "actionspec", "module", "mas"),
}


@dataclass(frozen=True)
class Use:
    role: str
    path: Path | None  # None for the ontology
    offset: int


@dataclass
class Unit:
    source: Source
    tree: Node | None = None  # None for Prolog
    uses: list[Use] = field(default_factory=list)


class Units:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.by_path: dict[Path, Unit] = {}
        self.mistakes: list[Mistake] = []
        self._unread: list[Unit] = []

    def add(self, source: Source) -> None:
        if source.path not in self.by_path:
            self.by_path[source.path] = Unit(source)
            self._unread.append(self.by_path[source.path])

    def read_all(self) -> None:
        while self._unread:
            unit = self._unread.pop()
            suffix = unit.source.path.suffix.lower()
            if suffix in _ROLES:
                try:
                    unit.tree = parse(unit.source, suffix[1:])
                except BotError as error:
                    self.mistakes += error.mistakes
                else:
                    unit.uses = self.uses(unit.source, unit.tree, _ROLES[suffix])

    def uses(self, source: Source, node: Node, roles: tuple[str, ...]) -> list[Use]:
        found = []
        for clause in parts(node, "use"):
            role: Any = clause.children[-1]
            if role and role not in roles:
                self.mistakes.append(_wrong_role(source, role, roles))
            elif role != "mas":
                for reference in parts(clause, "reference"):
                    found += self._follow(source, reference, [str(role)] if role else [], roles)
        return found

    def _follow(
        self, source: Source, reference: Node, given: list[str], roles: tuple[str, ...]
    ) -> list[Use]:
        """Without a role, it is whichever of a module, a specification and a system exists."""
        name, offset = file_name(reference), start(reference)
        if name == ONTOLOGY and given == ["knowledge"]:
            return [Use("knowledge", None, offset)]
        found, refusals = [], []
        for role in given or [role for role in ("module", "actionspec", "mas") if role in roles]:
            suffix = _SUFFIXES[role]
            try:
                used = read_source(self._folder, with_suffix(name, suffix), source)
            except BotError as error:
                refusals += error.mistakes
            else:
                if role == "mas":  # which has been read
                    return found
                self.add(used)
                found.append(Use(role, used.path, offset))
        if not found:
            message, remedy = f"this needs `as` and one of {', '.join(roles)}", ""
            if name.endswith(".plan2g"):
                message = "planning (.plan2g) is not supported"
            elif refusals:
                message, remedy = refusals[0].message, refusals[0].remedy
                if Path(name).stem.lower() == "knowledge":
                    remedy = f"for the game's units and costs, write: use {ONTOLOGY} as knowledge."
            self.mistakes.append(source.mistake_at(offset, message, remedy))
        return found

    def reached(self, uses: list[Use]) -> list[Use]:
        """These, and all that they lead to."""
        reached, seen = list(uses), set()
        for use in reached:
            if use.path and use.path not in seen:
                seen.add(use.path)
                reached += self.by_path[use.path].uses
        return reached

    def run_once(self, roots: list[Use]) -> list[Path]:
        """An agent's init modules, and the beliefs and goals that they and its main one state."""
        inits = self.reached([use for use in roots if use.role == "init"])
        mains = (self.by_path[use.path] for use in roots if use.role == "main" and use.path)
        stated = [use for main in mains for use in main.uses if use.role in ("beliefs", "goals")]
        shared = ("knowledge", "actionspec")
        return [use.path for use in (*inits, *stated) if use.path and use.role not in shared]


def file_name(reference: Node) -> str:
    token: Any = reference.children[0]
    return unquoted(token) if token.type == "STRING" else token.replace(".", "/")


def with_suffix(name: str, suffix: str) -> str:
    return name if name.lower().endswith(suffix) else name + suffix


def _wrong_role(source: Source, role: Any, roles: tuple[str, ...]) -> Mistake:
    if role.startswith("plan"):
        return mistake_at(source, role, "planning is not supported", "")
    remedy = did_you_mean(role, roles, f"write one of {', '.join(roles)}")
    return mistake_at(source, role, f"nothing can be used as {role} here", remedy)
