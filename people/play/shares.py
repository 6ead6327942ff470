"""The parts of a side that a person can take."""

from ...ontology.names import EVERYONE, unit_kinds

ALL, ARMY, ECONOMY = "all", "army", "economy"
REST = {ALL: ALL, ARMY: ECONOMY, ECONOMY: ARMY}  # what is left for a partner, or an opponent has
WORDS = {
    ALL: "all the units of your side",
    ARMY: "the army, and your partner the workers and buildings",
    ECONOMY: "the workers and buildings, and your partner the army",
}
_ECONOMIC = frozenset({"worker", "building", "larva", "egg", "mule"})


def includes(share: str, unit_type: str) -> bool:
    is_military = _ECONOMIC.isdisjoint(unit_kinds().get(unit_type, ()))
    return share in (ALL, ARMY if is_military else ECONOMY)


def kinds_in(share: str) -> list[str]:
    """As a host names them."""
    return [EVERYONE] if share == ALL else [atom for atom in unit_kinds() if includes(share, atom)]
