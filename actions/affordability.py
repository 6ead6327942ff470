"""Whether the player and a unit have what an action takes, and the same for hosts to judge by."""

from ..ontology.techtree import PURCHASES
from ..proto.environment_pb2 import Capability, Readiness, Stock
from ..world import census
from ..world.units import HARVESTING, PRODUCTION, Presence, Unit
from ..world.world import World
from .capabilities import Option
from .refusal import Refused

QUEUE_LIMITS = {"": 5, "techLab": 5, "reactor": 8}  # by add-on


def hindrance(unit: Unit) -> str:
    if unit.presence is not Presence.PRESENT or unit.shell:
        return "absent"
    return "unpowered" if unit.type.footprint and unit.unpowered else ""


def check(world: World, unit: Unit, option: Option) -> None:
    ability = option.ability
    if unit.hallucination and (ability.atom in PURCHASES | HARVESTING or option.energy):
        raise Refused("wrongUnit", "it is a hallucination")
    if ability.atom == "research":
        done = world.catalog.tree.upgrades[ability.makes].atom in census.researched(world)
    else:
        done = ability.atom == "buildAddon" and bool(unit.addon or unit.order_to("buildAddon"))
    if done:
        raise Refused("alreadyDone")
    if option.needs and (lacking := sorted({*option.needs} - {*census.unlocked(world)})):
        raise Refused("prerequisite", ", ".join(lacking))
    if option.addon and unit.addon_kind != option.addon:
        raise Refused("noAddon", option.addon)
    if option.slot == Capability.SLOT_LARVA and not unit.free_larvae():
        raise Refused("noLarva")
    if _queue_is_full(unit, option):
        raise Refused("busy")
    if option.energy and world.ledger.energy_of(unit) < option.energy:
        raise Refused("noEnergy")
    cost = option.cost
    if cost.minerals or cost.gas or cost.supply:
        funds = world.funds
        if cost.minerals > funds.minerals:
            raise Refused("noMinerals")
        if cost.gas > funds.gas:
            raise Refused("noGas")
        if cost.supply > max(0, funds.supply):
            raise Refused("noSupply")
    # Last, because the game also withholds a warp-in that the player cannot pay for.
    if ability.atom == "warpIn" and _is_cooling(world, unit):
        raise Refused("busy")


def stock(world: World) -> Stock:
    funds = world.funds
    return Stock(
        minerals=funds.minerals,
        gas=funds.gas,
        used_supply=world.supply_cap - int(funds.supply),
        total_supply=world.supply_cap,
        unlocked=census.unlocked(world),
        researched=census.researched(world),
    )


def readiness(world: World, unit: Unit) -> tuple[object, ...]:
    """The fields of a Readiness in order. A tuple is much cheaper to make and compare."""
    queue, building, is_gate = 0, "", unit.type.atom == "warpGate"
    for ability, _, _, _ in unit.orders:
        if ability.makes:
            queue += ability.atom in PRODUCTION
            if ability.atom == "build" and not building:
                building = world.catalog.tree.units[ability.makes].atom
    addon = unit.addon_kind if unit.addon else ""
    return (
        unit.id,
        unit.type.name,
        hindrance(unit),
        int(world.ledger.energy_of(unit)) if unit.type.energy else 0,
        unit.lines,
        int(_is_cooling(world, unit)) if is_gate else queue,
        1 if is_gate else QUEUE_LIMITS[addon],
        len(unit.free_larvae()) if unit.larvae else 0,
        addon,
        unit.source,
        building,
    )


def readiness_message(values: tuple[object, ...]) -> Readiness:
    fields: dict = dict(zip(Readiness.DESCRIPTOR.fields_by_name, values, strict=True))
    return Readiness(**fields)


def _queue_is_full(unit: Unit, option: Option) -> bool:
    if option.slot == Capability.SLOT_ALL_LINES:
        return bool(unit.queue)
    if option.slot == Capability.SLOT_LINE:
        rebuilding = unit.order_to("morph") or unit.order_to("buildAddon")
        return bool(rebuilding) or len(unit.queue) >= QUEUE_LIMITS[unit.addon_kind]
    return False


def _is_cooling(world: World, gate: Unit) -> bool:
    """A gate's cooldown shows only in what the game says that it can use."""
    just_used = any(command.verb == "warpIn" for command in world.ledger.pending(gate))
    return just_used or all(ability.atom != "warpIn" for ability in gate.usable or ())
