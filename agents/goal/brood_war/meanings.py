"""Where the Brood War connector's percepts and actions differ from the reference's.

These tables have two readers: `runtime/` gets them as clauses, and the EIS jar reads them as is.
"""

from collections.abc import Iterable, Iterator

from ....proto.terms import ABSENT, PERCEPTS, prolog_atom
from ...runtime.prolog import atom_list
from .names import LEVELLED, spellings

# Any other percept holds while it is true.
SENT_ONCE = ("base", "chokepoint", "enemyPlayer", "map", "ownRace", "region", "self")
SENT_ON_CHANGE = ("gameframe", "nuke", "order", "queueSize", "researched", "resources", "status")
# The sorts of argument that are spelt the old way.
NAME_SORTS = ("unitType", "typeOrGroup", "entityType", "upgrade", "ability", "usable", "purchase")
# By percept: the arguments that count supply.
DOUBLED = {"resources": ("used_supply", "total_supply")}
# By percept: an argument without which there is no fact.
NEEDED = {"mineralField": "amount", "vespeneGeyser": "amount"}
# By percept: the traits of the types that it leaves out.
HIDDEN = {"friendly": ("addon",), "enemy": ("addon", "cocoon")}
# By percept: another whose facts it has too. Arguments go by their names, and any other is -1.
INCLUDED = {"underConstruction": "egg"}
# An order, when, and its name. The first that fits counts.
ORDERS = (
    ("none", "always", "PlayerGuard"),
    ("move", "atUnit", "Follow"),
    ("move", "always", "Move"),
    ("attack", "atUnit", "AttackUnit"),
    ("attack", "always", "AttackMove"),
    ("gather", "onGas", "MoveToGas"),
    ("gather", "always", "MoveToMinerals"),
    ("returnCargo", "onGas", "ReturnGas"),
    ("returnCargo", "always", "ReturnMinerals"),
    ("build", "always", "PlaceBuilding"),
    ("hold", "always", "HoldPosition"),
)
NO_NEXT_ORDER = "Nothing"
# By ability: the condition in which it means another, and that other.
TOGGLES = {
    "siege": ("sieged", "unsiege"),
    "burrow": ("burrowed", "unburrow"),
    "cloak": ("cloaked", "decloak"),
}


def with_included(names: Iterable[str]) -> list[str]:
    """What a subscription to these percepts takes."""
    return [each for name in names for each in (name, INCLUDED.get(name)) if each]


def percept_clauses() -> Iterator[str]:
    """For runtime/percepts.pl."""
    yield from (f"spelt({atom},{prolog_atom(name)})" for atom, name in spellings())
    yield from (f"is_name({sort})" for sort in NAME_SORTS)
    yield from (f"mode({name},once)" for name in SENT_ONCE)
    yield from (f"mode({name},change)" for name in SENT_ON_CHANGE)
    yield from (f"hidden({name},{atom_list(traits)})" for name, traits in HIDDEN.items())
    yield from (f"old_order({order},{when},{prolog_atom(name)})" for order, when, name in ORDERS)
    yield f"no_next_order({prolog_atom(NO_NEXT_ORDER)})"
    names = {percept.name: percept.argument_names for percept in PERCEPTS.values()}
    for name, other in INCLUDED.items():
        whole = ",".join(f"_{a}" if a in names[other] else str(ABSENT) for a in names[name])
        yield f"included({name}({whole}),{other}({','.join(f'_{a}' for a in names[other])}))"
    for percept in PERCEPTS.values():
        name, arguments = percept.name, percept.argument_names
        doubled = DOUBLED.get(name, ())
        goals = [f"_twice_{each} is 2 * _{each}" for each in doubled]
        goals += [f"_{NEEDED[name]} >= 0"] if name in NEEDED else []
        goals += [f"\\+ is_hidden({name},_type)"] * (name in HIDDEN)
        if goals:
            raw = ",".join(f"_{each}" for each in arguments)
            meant = ",".join(f"_twice_{a}" if a in doubled else f"_{a}" for a in arguments)
            yield f"listed_meaning({name}({raw}),{name}({meant}),({','.join(goals)}))"


def action_clauses() -> Iterator[str]:
    """For runtime/environment.pl."""
    yield from (f"levels({prolog_atom(n)},{atom_list(atoms)})" for n, atoms in LEVELLED.items())
    yield from (f"toggle({name},{','.join(other)})" for name, other in TOGGLES.items())
