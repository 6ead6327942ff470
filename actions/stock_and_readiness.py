"""What the player and a unit have at hand, by which the table of obstacles judges an action."""

from typing import NamedTuple

from ..ontology.model import UnitType
from ..ontology.techtree import PURCHASES
from ..proto.obstacles import lacks, obstacle
from ..proto.terms import ABSENT
from ..world import census
from ..world.units import HARVESTING, PRODUCTION, Presence, Unit
from ..world.world import World
from .capabilities import QUEUE_LIMITS, Option
from .refusal import Refused


class Stock(NamedTuple):
    """As the contract's message, which costs more to make and to compare."""

    minerals: int
    gas: int
    used_supply: int
    total_supply: int
    unlocked: tuple[str, ...]
    researched: tuple[str, ...]


class Readiness(NamedTuple):
    """Likewise."""

    entity: int
    form: str
    hindrance: str
    energy: int
    lines: int
    queue: int
    queue_limit: int
    larvae: int
    addon: str
    source: int
    building: str
    attached: bool
    coming_form: str
    site_x: int
    site_y: int


def check(world: World, unit: Unit, option: Option) -> None:
    """Raises Refused. Only hosts skip a busy line: here an action may fill the queue."""
    if unit.hallucination and (option.verb in PURCHASES | HARVESTING or option.energy):
        raise Refused(hindrance(unit) or "wrongUnit", "it is a hallucination")
    if option.is_free and not hindrance(unit):
        return  # as most are, and the rest takes long
    held = stock(world)
    if reason := obstacle(option, readiness(world, unit), held, queued=True):
        lacking = ", ".join(sorted(lacks(option.needs, held.unlocked)))
        raise Refused(reason, {"prerequisite": lacking, "noAddon": option.addon}.get(reason, ""))


def stock(world: World) -> Stock:
    funds, cap = world.funds, world.supply_cap
    technology = (census.unlocked(world), census.researched(world))
    return Stock(funds.minerals, funds.gas, cap - int(funds.supply), cap, *technology)


def readiness(world: World, unit: Unit) -> Readiness:
    orders, form, addon = world.table.order_lists.get(unit.id, ()), unit.type, unit.addon_kind
    verbs = [order.ability.atom for order in orders]
    building, (x, y) = "", (ABSENT, ABSENT)
    if "build" in verbs:
        ability, _, site, _ = orders[verbs.index("build")]
        product, (x, y) = world.catalog.product(ability), site or unit.point
        building = product.atom if product else ""
    is_gate, works = form.atom == "warpGate", census.can_produce(world, unit)
    return Readiness(
        unit.id,
        form.name,
        hindrance(unit),
        max(0, int(world.ledger.energy_of(unit))) if form.energy else 0,
        unit.lines * works,
        sum(map(PRODUCTION.__contains__, verbs)),
        (1 if is_gate else QUEUE_LIMITS[addon]) * works,
        len(unit.free_larvae()) if unit.larvae else 0,
        addon,
        unit.source,
        building,
        bool(unit.addon) or "buildAddon" in verbs,
        coming_form(world, unit).name,
        int(x),
        int(y),
    )


def hindrance(unit: Unit) -> str:
    if unit.presence is not Presence.PRESENT or unit.shell:
        return "absent"
    return "unpowered" if unit.type.footprint and unit.unpowered else ""


def coming_form(world: World, unit: Unit) -> UnitType:
    """The mode that it will be in once its orders are done."""
    form, pending = unit.type, [command.order for command in world.ledger.pending(unit)]
    for order in (*world.table.order_lists.get(unit.id, ()), *pending):
        form = world.catalog.mode_after(order.ability, unit.type) or form
    return form
