"""What the arena does and does not simulate, read from its own data."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from ...ontology.model import RACES
from ...ontology.techtree import PURCHASES
from .rulebook import TREE, is_simulated

Request = tuple[str, str]  # a verb, and the atom of its product if it has one


def _requests() -> Iterator[tuple[str, Request, bool]]:
    """Each request with its performer's race, and whether it is simulated for that performer."""
    for unit in TREE.units.values():
        for ability in map(TREE.abilities.__getitem__, unit.abilities):
            for request in TREE.requests(ability, unit):
                yield unit.race, request, is_simulated(ability)


def unsimulated() -> frozenset[Request]:
    """The requests that the arena refuses for every unit."""
    rows = list(_requests())
    return frozenset(row[1] for row in rows) - {request for _, request, works in rows if works}


def coverage_table() -> str:
    """Markdown, with a row for each race's units and buildings, upgrades and abilities."""
    cells: dict[tuple[str, str, bool], set[str]] = defaultdict(set)
    for race, (verb, product), works in _requests():
        topic = {"research": "upgrades"}.get(verb, "units" if verb in PURCHASES else "abilities")
        cells[race, topic, works].add(product or verb)
    rows = [
        f"| {race.title()} {topic} | {_listed(cells[race, topic, True])} "
        f"| {_listed(cells[race, topic, False] - cells[race, topic, True])} |"
        for race in RACES
        for topic in ("units", "upgrades", "abilities")
    ]
    return "\n".join(["| | Simulated | Refused |", "|---|---|---|", *rows, ""])


def _listed(atoms: Iterable[str]) -> str:
    return ", ".join(f"`{atom}`" for atom in sorted(atoms)) or "none"
