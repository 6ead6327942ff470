"""One side's bank, upgrades and score."""

from typing import Annotated

from s2clientprotocol import error_pb2

from ..compiler.functions import compiled
from ..compiler.records import Array, Int, Record, constants
from ..data.arrays import TYPES, UPGRADE_INDEXES

# A check gives the result that refuses what it checks, or 0.
Result = constants(error_pb2.ActionResult.items())
INCOME_PERIOD, INCOME_PERIODS = 16, 22  # loops, and how many of them the collection rate is for
_FAST_BUILD = 10  # the factor of that cheat

Values = Annotated[Array[float], 2, 4]  # minerals and gas, by category
Vitals = Annotated[Array[float], 3]  # health, shields and energy


class Cheats(Record):
    free: bool
    food: bool
    god: bool
    cooldown: bool
    tech_tree: bool
    fast_build: bool
    show_map: bool
    control_enemy: bool


class Score(Record):
    collected: Annotated[Array[float], 2]  # minerals and gas
    spent: Annotated[Array[float], 2]
    income: Annotated[Array[Int], INCOME_PERIODS, 2]
    made_value: Annotated[Array[float], 2]  # units and structures
    killed_value: Annotated[Array[float], 2]
    made: Values
    killed: Values
    lost: Values
    friendly_fire: Values
    used: Values  # this and `food` are counted for each observation
    food: Annotated[Array[float], 4]
    dealt: Vitals
    taken: Vitals
    healed: Vitals
    idle_production: float  # loops
    idle_workers: float


class Player(Record):
    minerals: float  # repair takes fractions
    vespene: float
    upgrades: Annotated[Array[bool], len(UPGRADE_INDEXES)]
    cheats: Cheats
    score: Score
    camera: complex
    passive: bool  # this and the next are as in `Triggers`
    hunts: bool
    listens: bool  # to news
    observations: int  # so far
    beaten: bool
    alerted_at: Int  # of an attack
    alerted_place: complex

    # The census keeps these.
    holdings: Annotated[Array[bool], len(TYPES)]  # the kinds of which it has a finished one
    supply_used: float
    supply_cap: float
    workers: int
    has_buildings: bool


@compiled
def haste(player: Player) -> int:
    return _FAST_BUILD if player.cheats.fast_build else 1


@compiled
def check_funds(player: Player, minerals: float, gas: float) -> int:
    if player.cheats.free:
        return 0
    if player.minerals < minerals:
        return Result.NotEnoughMinerals
    return Result.NotEnoughVespene if player.vespene < gas else 0


@compiled
def pay(player: Player, minerals: float, gas: float) -> None:
    if not player.cheats.free:
        refund(player, -minerals, -gas)


@compiled
def refund(player: Player, minerals: float, gas: float) -> None:
    player.minerals += minerals
    player.vespene += gas
    player.score.spent[0] -= minerals
    player.score.spent[1] -= gas


@compiled
def collect(player: Player, loop: int, minerals: int, vespene: int) -> None:
    player.minerals += minerals
    player.vespene += vespene
    for resource, amount in enumerate((minerals, vespene)):
        player.score.collected[resource] += amount
        player.score.income[loop // INCOME_PERIOD % INCOME_PERIODS, resource] += amount


@compiled
def forget_income(player: Player, loop: int) -> None:
    if loop % INCOME_PERIOD == 0:
        player.score.income[loop // INCOME_PERIOD % INCOME_PERIODS] = 0
