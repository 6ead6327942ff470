"""The atoms of the contract and of the tech tree, as the Prolog facts of vocabulary.pl."""

from collections.abc import Iterator, Sequence

from ...ontology import names
from ...ontology.knowledge import traits
from ...ontology.model import RACES, UNIT_GROUPS
from ...ontology.techtree import PURCHASES, shipped_tech_tree
from ...proto.terms import CONDITIONS, REASONS, prolog_atom

Words = dict[str, Sequence[str]]


def words(managers: Sequence[str] = ()) -> Words:
    """The documented atoms of each sort of argument."""
    tree, types = shipped_tech_tree(), list(names.unit_kinds())
    numbered = [f"manager{number}" for number in range(1, 10)]
    return {
        "unitType": types,
        "typeOrGroup": [*types, *UNIT_GROUPS],
        "entityType": [*types, *managers, *numbered],
        "upgrade": names.upgrade_atoms(),
        "ability": [*names.ability_atoms(), "cancel", "none"],
        "usable": names.usable_atoms(),
        "purchase": [*types, *names.upgrade_atoms(), *names.usable_atoms()],
        "condition": CONDITIONS,
        "reason": list(REASONS),
        "race": [*RACES, "random"],
        "trait": sorted({trait for unit in tree.types() for trait in traits(tree, unit)}),
        "boolean": ["true", "false"],
    }


def facts(vocabulary: Words) -> Iterator[str]:
    for sort, atoms in vocabulary.items():
        yield from (f"word({sort},{prolog_atom(atom)})" for atom in dict.fromkeys(atoms))
    yield from (f"makes({verb},{product})" for verb, product in _products())
    buildings = (unit for unit in shipped_tech_tree().types() if unit.group == "building")
    yield from (f"price({unit.atom},{unit.minerals})" for unit in buildings)


def _products() -> Iterator[tuple[str, str]]:
    tree = shipped_tech_tree()
    products = {
        (verb, atom): None
        for unit in tree.units.values()
        for ability in map(tree.abilities.__getitem__, unit.abilities)
        if ability.atom in PURCHASES - {"research"}
        for verb, atom in tree.requests(ability, unit)
    }
    yield from products
