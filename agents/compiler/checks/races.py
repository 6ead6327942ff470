"""Which race a name belongs to."""

from functools import cache

from ....ontology.model import RACES
from ....ontology.techtree import shipped_tech_tree


def other_race(atom: str, choice: str) -> str | None:
    """Says so if a bot with this setting for `race` can never own the type or upgrade."""
    race = race_of(atom)
    initials = choice.removeprefix("random") if choice.startswith("random") else choice[:1]
    if race in RACES and initials and race[0] not in initials:
        return f"{atom} is {race}, and this bot plays {choice}"
    return None


def race_of(atom: str) -> str:
    return _races().get(atom, "")


@cache
def _races() -> dict[str, str]:
    tree = shipped_tech_tree()
    return {each.atom: each.race for each in (*tree.types(), *tree.upgrades.values())}
