"""What the player has, counting what is only ordered so far."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from ..ontology.model import UnitType
from ..ontology.techtree import PURCHASES
from .terrain.bases import BASE_RADIUS, SAME_LEVEL, is_blocker
from .units import Point, Presence, Unit, addon_site
from .world import World

FIELD_WORKERS = 2
GAS_WORKERS = 3


def becoming(world: World, unit: Unit) -> tuple[UnitType, float]:
    """The type that a unit is or is morphing into, and how many of those it makes."""
    if unit.orders and (order := unit.order_to("morph")):
        ability = order.ability
        if product := world.catalog.product(ability):
            return product, ability.batch / max(1, ability.consumes)
    return unit.type, 1


def ordered(world: World) -> Iterator[tuple[UnitType, Point | None]]:
    """Each unit that is ordered or queued and does not exist yet, with its site if it has one."""
    begun: set[Point] | None = None
    for unit in world.own.values():
        for order in unit.orders:
            if not order.ability.makes or order.ability.atom == "morph":
                continue
            if product := world.catalog.product(order.ability):
                site = order.point
                if order.ability.atom == "buildAddon":  # a lifted building lands first
                    site = addon_site(unit.point if unit.type.footprint or not site else site)
                if site and begun is None:
                    begun = {other.point for other in world.own.values()}
                if not (begun and site in begun):
                    yield product, site
    for command in world.ledger.purchases:
        if command.verb == "warpIn" and (product := world.catalog.product(command.order.ability)):
            yield product, command.order.point


def reserved(world: World) -> Iterator[tuple[UnitType, Point]]:
    """The sites that something is on its way to: what is ordered, and what is to land or root."""
    yield from ((product, site) for product, site in ordered(world) if site)
    forms = world.catalog.tree.units
    for unit in world.own.values():
        for ability, _, site, _ in unit.orders:
            if not (site and ability.makes):
                continue
            if ability.atom == "buildAddon" and unit.type.form_of:
                yield forms[unit.type.form_of], site
            elif ability.atom not in PURCHASES and forms[ability.makes].footprint:
                yield forms[ability.makes], site


def counts(world: World) -> Counter[str]:
    """How many of each type and group: finished, unfinished, queued and ordered."""
    types: dict[UnitType, float] = defaultdict(float)
    for product, _ in ordered(world):
        types[product] += 1
    for unit in world.own.values():
        if unit.presence is not Presence.ABSORBED and not unit.hallucination:
            unit_type, number = becoming(world, unit)
            types[unit_type] += number
    total: Counter[str] = Counter()
    for unit_type, number in types.items():
        for kind in world.catalog.kinds(unit_type):
            total[kind] += round(number)
    return total


def unlocked(world: World) -> list[str]:
    """The finished buildings and upgrades that meet prerequisites."""
    types = {u.type for u in world.own.values() if u.finished and "building" in u.type.traits}
    buildings = {atom for unit_type in types for atom in world.catalog.kinds(unit_type)}
    if len(world.observation.raw_data.player.power_sources):
        buildings.add("pylon")  # a warp prism's field will do
    return sorted(buildings | {upgrade.atom for upgrade in world.upgrades})


def researched(world: World) -> list[str]:
    """The upgrades that are finished or under way."""
    upgrades = world.catalog.tree.upgrades
    under_way = {
        upgrades[order.ability.makes].atom
        for unit in world.own.values()
        for order in unit.orders
        if order.ability.atom == "research"
    }
    return sorted(under_way | {upgrade.atom for upgrade in world.upgrades})


def served_by(world: World, hall: Unit, resources: Iterable[Unit]) -> Iterator[Unit]:
    """Those that are near a town hall, with no cliff or wall between."""
    height, area = world.terrain.elevation.item, world.paths.area_at(hall.point)
    level = height(int(hall.y), int(hall.x))
    return (
        resource
        for resource in resources
        if abs(resource.x - hall.x) <= BASE_RADIUS
        and hall.distance_to(resource.point) <= BASE_RADIUS
        and abs(height(int(resource.y), int(resource.x)) - level) < SAME_LEVEL
        and world.paths.leads_to(area, resource)
    )


def harvest_sources(world: World) -> dict[Unit, int]:
    """The fields and gas buildings that are ready to be harvested, with the workers each wants."""
    fields = world.resources("mineralField")
    sources = {
        field: FIELD_WORKERS
        for hall in world.town_halls()
        for field in served_by(world, hall, fields)
        if not is_blocker(field)
    }
    for unit in world.own.values():
        if unit.contents > 0 and unit.finished:
            sources[unit] = GAS_WORKERS
    return sources
