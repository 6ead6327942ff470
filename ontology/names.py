"""The atoms that agents use, and the other spellings by which people mean them."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache

from .model import RACES, UNIT_GROUPS
from .techtree import PURCHASES, shipped_tech_tree

MANAGER = "manager"
EVERYONE = "*"
GROUPS = (*UNIT_GROUPS, MANAGER)
RACE_CHOICES = (*RACES, "random", "randomtp", "randomtz", "randompz")


def manager_kinds(name: str) -> tuple[str, ...]:
    return (name, MANAGER, EVERYONE)


@cache
def unit_kinds() -> dict[str, tuple[str, ...]]:
    """For each unit type, the keys that select it, most specific first."""
    tree = shipped_tech_tree()
    return {unit.atom: (*tree.kinds(unit), EVERYONE) for unit in tree.types()}


def upgrade_atoms() -> list[str]:
    return [upgrade.atom for upgrade in shipped_tech_tree().upgrades.values()]


def ability_atoms() -> list[str]:
    return sorted({ability.atom for ability in shipped_tech_tree().abilities.values()})


def usable_atoms() -> list[str]:
    """The abilities that need no product named, and so suit the action `ability`."""
    return [atom for atom in ability_atoms() if atom not in PURCHASES]


def _squeezed(spelling: str) -> str:
    return re.sub(r"[\s_-]", "", spelling).lower()


def respell(spelling: str, atoms: Iterable[str]) -> str | None:
    """The atom that differs only in letter case, spaces, underscores or a race prefix."""
    by_spelling = {_squeezed(atom): atom for atom in atoms}
    squeezed = _squeezed(spelling)
    bare = re.sub(f"^({'|'.join(RACES)})", "", squeezed)
    return by_spelling.get(squeezed) or by_spelling.get(bare)


def suggestion(spelling: str, atoms: Iterable[str]) -> str | None:
    """The atom that a misspelling most likely means."""
    atoms = list(atoms)
    tree = shipped_tech_tree()
    game_names = {
        record.name: record.atom
        for record in (*tree.units.values(), *tree.upgrades.values())
        if record.atom in atoms
    }
    if name := respell(spelling, game_names):
        return game_names[name]
    by_spelling = {_squeezed(atom): atom for atom in atoms}
    squeezed = re.sub("ies$", "y", _squeezed(spelling))
    close = get_close_matches(squeezed, by_spelling, n=1, cutoff=0.7)
    endings = [known for known in by_spelling if len(squeezed) > 3 and known.endswith(squeezed)]
    shuffled = [known for known in by_spelling if sorted(known) == sorted(squeezed)]
    guesses = (by_spelling[known] for known in (*shuffled, *endings, *close))
    return respell(spelling, atoms) or next(guesses, None)
