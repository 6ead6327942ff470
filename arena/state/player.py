"""One side's bank, upgrades and score, and what it has yet to be told."""

from collections import Counter, deque
from dataclasses import dataclass, field

from s2clientprotocol import error_pb2, sc2api_pb2

from ...ontology.model import Cost
from ..data.rulebook import START

Result = error_pb2.ActionResult
_FAST_BUILD = 10  # the factor of that cheat


class Refused(Exception):
    """A command cannot be carried out."""

    def __init__(self, result: Result.ValueType) -> None:
        self.result = result


def require(condition: object, result: Result.ValueType) -> None:
    if not condition:
        raise Refused(result)


@dataclass(eq=False)
class Player:
    id: int
    race: str
    minerals: float = START["minerals"]  # repair takes fractions
    vespene: float = 0
    supply_in_training: float = 0
    upgrades: frozenset[str] = frozenset()
    cheats: set[str] = field(default_factory=set)
    camera: complex = 0
    score: Counter[str] = field(default_factory=Counter)  # by the API's field names
    spent_minerals: float = 0
    spent_vespene: float = 0
    deliveries: deque[tuple[int, int, int]] = field(default_factory=deque)  # loop, minerals, gas
    news: sc2api_pb2.ResponseObservation = field(default_factory=sc2api_pb2.ResponseObservation)

    @property
    def enemy(self) -> int:
        return 3 - self.id

    @property
    def haste(self) -> int:
        return _FAST_BUILD if "fast_build" in self.cheats else 1

    def hastened(self, loops: int) -> int:
        return max(1, loops // self.haste)

    def price(self, cost: Cost) -> Cost:
        """What something costs this player, who may have cheated."""
        return Cost(supply=cost.supply) if "free" in self.cheats else cost

    def check_funds(self, cost: Cost, share: float = 1) -> None:
        if self.minerals < cost.minerals * share:
            raise Refused(Result.NotEnoughMinerals)
        if self.vespene < cost.gas * share:
            raise Refused(Result.NotEnoughVespene)

    def pay(self, cost: Cost, share: float = 1) -> None:
        self.minerals -= cost.minerals * share
        self.vespene -= cost.gas * share
        self.spent_minerals += cost.minerals * share
        self.spent_vespene += cost.gas * share

    def refund(self, cost: Cost, share: float = 1) -> None:
        self.pay(cost, -share)

    def collect(self, loop: int, minerals: int, vespene: int) -> None:
        self.minerals += minerals
        self.vespene += vespene
        self.score["collected_minerals"] += minerals
        self.score["collected_vespene"] += vespene
        self.deliveries.append((loop, minerals, vespene))

    def report_failure(self, tag: int, ability_id: int, result: Result.ValueType) -> None:
        self.news.action_errors.add(unit_tag=tag, ability_id=ability_id, result=result)
