"""What the player and a unit have at hand, by which the table of obstacles judges an action."""

from typing import NamedTuple

import numpy as np

from ..ontology.model import UnitType
from ..ontology.techtree import PURCHASES
from ..proto.obstacles import lacks, obstacle
from ..proto.terms import ABSENT
from ..world import census
from ..world.table import Array
from ..world.units import HARVESTING, Presence, Unit, Units
from ..world.world import World, has_larvae, may_have_addon
from .capabilities import Option
from .refusal import Refused

QUEUE_LIMITS = {"": 5, "techLab": 5, "reactor": 8}  # by add-on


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
    build, adds_on = unit.order_to("build"), unit.order_to("buildAddon")
    product = world.catalog.product(build.ability) if build else None
    x, y = (build.point or unit.point) if build else (ABSENT, ABSENT)
    is_gate = unit.type.atom == "warpGate"
    works = not (adds_on or unit.order_to("morph") or (is_gate and _is_cooling(world, unit)))
    return Readiness(
        entity=unit.id,
        form=unit.type.name,
        hindrance=hindrance(unit),
        energy=max(0, int(world.ledger.energy_of(unit))),
        lines=unit.lines * works,
        queue=len(unit.queue),
        queue_limit=(1 if is_gate else QUEUE_LIMITS[unit.addon_kind]) * works,
        larvae=len(unit.free_larvae()),
        addon=unit.addon_kind,
        source=unit.source,
        building=product.atom if product else "",
        attached=bool(unit.addon or adds_on),
        coming_form=coming_form(world, unit).name,
        site_x=int(x),
        site_y=int(y),
    )


def readiness_keys(world: World, units: Units) -> Array:
    """A unit's readiness is as it was if its key is. The key is 0 where that cannot be told."""
    table, ids = world.table, units.ids
    keys = (table.source[ids] + 1) << 24 | table.form[ids] << 8 | table.presence[ids] << 1
    is_special = world.ledger.is_busy(ids) | table.forms.map(_has_more_at_hand, table.form[ids])
    return np.where(is_special, 0, keys | table.in_shell[ids])


def _has_more_at_hand(form: UnitType) -> bool:
    return (
        bool(form.energy)
        or "requiresPsi" in form.traits
        or has_larvae(form)
        or may_have_addon(form)
    )


def hindrance(unit: Unit) -> str:
    if unit.presence is not Presence.PRESENT or unit.shell:
        return "absent"
    return "unpowered" if unit.type.footprint and unit.unpowered else ""


def coming_form(world: World, unit: Unit) -> UnitType:
    """The mode that it will be in once its orders are done."""
    orders = (*unit.orders, *(command.order for command in world.ledger.pending(unit)))
    modes = (world.catalog.mode_after(order.ability, unit.type) for order in reversed(orders))
    return next(filter(None, modes), unit.type)


def _is_cooling(world: World, gate: Unit) -> bool:
    """A gate's cooldown shows only in what the game says that it can use."""
    just_used = any(command.verb == "warpIn" for command in world.ledger.pending(gate))
    return just_used or all(ability.atom != "warpIn" for ability in gate.usable or ())
