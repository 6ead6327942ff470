"""What a tested agent can do: anything, unless what the test has given says otherwise."""

from functools import cache

from s2clientprotocol import data_pb2, sc2api_pb2

from ...actions.capabilities import QUEUE_LIMITS, Capabilities
from ...ontology.knowledge import knowledge
from ...ontology.model import UnitType
from ...ontology.names import unit_kinds, upgrade_atoms
from ...ontology.techtree import shipped_tech_tree
from ...proto import environment_pb2 as pb
from ...proto.knowledge_pb2 import Knowledge
from ...proto.terms import ABSENT, KNOWLEDGE
from ...world.catalog import Catalog
from .situation import ID, Situation, items

_PLENTY = 10**6


@cache
def welcome() -> pb.Welcome:
    """Of a game that offers just what the shipped tech tree has."""
    tree = shipped_tech_tree()
    abilities = (
        data_pb2.AbilityData(ability_id=id_, link_name=name, link_index=int(index), available=True)
        for id_, (name, _, index) in enumerate((link.rpartition("/") for link in tree.abilities), 1)
    )
    return pb.Welcome(
        knowledge=[KNOWLEDGE[field].wrap(Knowledge, row) for field, row in knowledge(tree)],
        capabilities=Capabilities(Catalog(sc2api_pb2.ResponseData(abilities=abilities))).messages(),
    )


def stock(situation: Situation) -> pb.Stock:
    funds = next(iter(situation.given("resources")), {})
    finished = [
        atom for f in situation.given("researched") for atom in items(f.get("upgrades", ""))
    ]
    begun = [fact["upgrade"] for fact in situation.given("researching")]
    lacking = {fact["type"] for fact in situation.given("count") if fact.get("n", "0") == "0"}
    upgrades = finished if situation.given("researched") else upgrade_atoms()
    return pb.Stock(
        minerals=int(funds.get("minerals", _PLENTY)),
        gas=int(funds.get("gas", _PLENTY)),
        used_supply=int(funds.get("used_supply", 0)),
        total_supply=int(funds.get("total_supply", _PLENTY)),
        unlocked=[*(kind for kind in unit_kinds() if kind not in lacking), *upgrades],
        researched=[*finished, *begun],
    )


def readiness(situation: Situation, unit: UnitType) -> pb.Readiness:
    def number(field: str, argument: str, otherwise: int) -> int:
        return int(next(iter(situation.given(field)), {}).get(argument, otherwise))

    conditions = situation.conditions
    forms = (each for each in shipped_tech_tree().units.values() if each.atom == unit.atom)
    form = next((each for each in forms if each.mode in conditions), unit).name
    addon = next((kind for kind in QUEUE_LIMITS if kind in conditions), "")
    works = "morphing" not in conditions
    gathers = any(order.get("primary") == "gather" for order in situation.given("order"))
    return pb.Readiness(
        entity=ID,
        form=form,
        coming_form=form,
        hindrance="absent" if "loaded" in conditions else "unpowered" * ("unpowered" in conditions),
        energy=number("status", "energy", _PLENTY),
        lines=(2 if addon == "reactor" else 1) * works,
        queue=number("queue_size", "n", 0),
        queue_limit=QUEUE_LIMITS[addon] * works,
        larvae=number("larvae", "n", _PLENTY),
        addon=addon or "techLab",  # so that what needs one is possible, and so is building one
        attached=bool(addon),
        source=number("order", "target_id", ABSENT) if gathers else ABSENT,
        site_x=ABSENT,
        site_y=ABSENT,
    )
