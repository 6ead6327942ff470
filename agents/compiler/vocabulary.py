"""The contract and the tech tree as the Prolog facts of vocabulary.pl."""

from collections.abc import Iterator, Sequence

from ...ontology import names
from ...ontology.knowledge import traits
from ...ontology.model import RACES, UNIT_GROUPS
from ...ontology.techtree import PURCHASES, shipped_tech_tree
from ...proto.options_pb2 import Scope
from ...proto.terms import (
    ACTIONS,
    CONDITIONS,
    KNOWLEDGE,
    PACKABLE,
    PERCEPTS,
    REASONS,
    Declaration,
    camel_case,
    prolog_atom,
)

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
    for percept in PERCEPTS.values():
        yield _declared(camel_case(Scope.Name(percept.scope)), percept)
    yield from (_declared("knowledge", fact) for fact in KNOWLEDGE.values())
    yield from (_declared("action", action) for action in ACTIONS.values())
    for action in PACKABLE.values():
        variables = ",".join(f"A{index}" for index in range(len(action.arguments)))
        term = f"{action.name}({variables})" if variables else action.name
        yield f"packable({term},{action.number},[{variables}])"
    for percept in PERCEPTS.values():
        if percept.keyed:
            others = ",_" * (len(percept.arguments) - 1)
            yield f"same_key({percept.name}(Key{others}),{percept.name}(Key{others}))"
    for sort, atoms in vocabulary.items():
        yield from (f"word({sort},{prolog_atom(atom)})" for atom in dict.fromkeys(atoms))
    yield from (f"makes({verb},{product})" for verb, product in _products())


def _declared(kind: str, declaration: Declaration) -> str:
    pairs = []

    def general(term: Declaration) -> str:
        variables = []
        for argument in term.arguments:
            if argument.nested:
                variables.append(general(argument.nested))
                continue
            variables.append(f"A{len(pairs)}")
            sort = "usable" if (kind, argument.sort) == ("action", "ability") else argument.sort
            pairs.append(f"{variables[-1]}-{f'list({sort})' if argument.is_list else sort}")
        return f"{term.name}({','.join(variables)})" if variables else term.name

    return f"declared({kind},{general(declaration)},{declaration.field},[{','.join(pairs)}])"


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
