"""What the player has, counting what is only ordered so far."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from ..ontology.model import UnitType
from ..ontology.techtree import PURCHASES
from .terrain.bases import BASE_RADIUS, SAME_LEVEL, is_blocker
from .units import Point, Unit, Units, addon_site
from .world import World, changes_with_sites, changes_with_units

FIELD_WORKERS = 2
GAS_WORKERS = 3


def becoming(world: World, unit: Unit) -> tuple[UnitType, float]:
    """The type that a unit is or is morphing into, and how many of those it makes."""
    if order := unit.order_to("morph"):
        ability = order.ability
        if product := world.catalog.product(ability):
            return product, ability.batch / max(1, ability.consumes)
    return unit.type, 1


def ordered(world: World) -> Iterator[tuple[UnitType, Point | None]]:
    """Each unit that is ordered or queued and does not exist yet, with its site if it has one."""
    begun: set[Point] | None = None
    for unit, orders in world.order_lists():
        for order in orders:
            if not order.ability.makes or order.ability.atom == "morph":
                continue
            if product := world.catalog.product(order.ability):
                site = order.point
                if order.ability.atom == "buildAddon":  # a lifted building lands first
                    site = addon_site(unit.point if unit.type.footprint or not site else site)
                if site and begun is None:
                    begun = world.roster.own_points()
                if not (begun and site in begun):
                    yield product, site
    for command in world.ledger.purchases:
        if command.verb == "warpIn" and (product := world.catalog.product(command.order.ability)):
            yield product, command.order.point


def reserved(world: World) -> Iterator[tuple[UnitType, Point]]:
    """The sites that something is on its way to: what is ordered, and what is to land or root."""
    yield from ((product, site) for product, site in ordered(world) if site)
    forms = world.catalog.tree.units
    for unit, orders in world.order_lists():
        for ability, _, site, _ in orders:
            if not (site and ability.makes):
                continue
            if ability.atom == "buildAddon" and unit.type.form_of:
                yield forms[unit.type.form_of], site
            elif ability.atom not in PURCHASES and forms[ability.makes].footprint:
                yield forms[ability.makes], site


def counts(world: World) -> Counter[str]:
    """How many of each type and group: finished, unfinished, queued and ordered."""
    changes = [(product, 1) for product, _ in ordered(world)]
    for unit, orders in world.order_lists():
        morphs = "morph" in [order.ability.atom for order in orders]
        if morphs and not (unit.absorbed_by or unit.hallucination):
            changes += [(unit.type, -1), becoming(world, unit)]
    return _counts_with(world, *changes)


@changes_with_units
def _counts_with(world: World, *changes: tuple[UnitType, float]) -> Counter[str]:
    types: dict[UnitType, float] = defaultdict(float, _existing(world))
    for unit_type, number in changes:
        types[unit_type] += number
    total: Counter[str] = Counter()
    for unit_type, number in types.items():
        for kind in world.catalog.kinds(unit_type):
            total[kind] += round(number)
    return total


@changes_with_units
def _existing(world: World) -> Counter[UnitType]:
    real = world.own.at(world.own.ids[~world.table.hallucination[world.own.ids]])
    return Counter([unit.type for unit in real if not unit.absorbed_by])


def unlocked(world: World) -> tuple[str, ...]:
    """The finished buildings and upgrades that meet prerequisites."""
    return _unlocked(world, len(world.observation.raw_data.player.power_sources) > 0)


@changes_with_sites
def _unlocked(world: World, has_power: bool) -> tuple[str, ...]:
    types = {unit.type for unit in world.own_of(is_building).values() if unit.finished}
    buildings = {atom for unit_type in types for atom in world.catalog.kinds(unit_type)}
    if has_power:
        buildings.add("pylon")  # a warp prism's field will do
    return tuple(sorted(buildings | {upgrade.atom for upgrade in world.upgrades}))


def researched(world: World) -> tuple[str, ...]:
    """The upgrades that are finished or under way."""
    return tuple(sorted(research_underway(world) | {upgrade.atom for upgrade in world.upgrades}))


def research_underway(world: World) -> set[str]:
    upgrades = world.catalog.tree.upgrades
    return {
        upgrades[order.ability.makes].atom
        for orders in world.table.order_lists.values()
        for order in orders
        if order.ability.atom == "research"
    }


def can_produce(world: World, unit: Unit) -> bool:
    """Not while it morphs or builds an add-on, nor while a warp gate cools down."""
    orders = world.table.order_lists.get(unit.id, ())
    if any(order.ability.atom in ("buildAddon", "morph") for order in orders):
        return False
    return unit.type.atom != "warpGate" or not _is_cooling(world, unit)


def idle_lines(world: World, building: Unit) -> int:
    """How many of its production lines have nothing to make. Larvae are no lines."""
    return max(0, building.lines - len(building.queue)) if can_produce(world, building) else 0


def _is_cooling(world: World, gate: Unit) -> bool:
    """A gate's cooldown shows only in what the game says that it can use."""
    just_used = any(command.verb == "warpIn" for command in world.ledger.pending(gate))
    return just_used or all(ability.atom != "warpIn" for ability in gate.usable or ())


def is_building(form: UnitType) -> bool:
    return "building" in form.traits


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


@changes_with_sites
def served_fields(world: World) -> Units:
    """The mineral fields that are ready to be harvested."""
    fields = world.resources("mineralField")
    served = (field for hall in world.town_halls() for field in served_by(world, hall, fields))
    return Units.of(field for field in served if not is_blocker(field))


def gas_sources(world: World) -> list[Unit]:
    """The gas buildings that are ready to be harvested."""
    return [
        unit for unit in world.own_of(_is_on_geyser).values() if unit.contents > 0 and unit.finished
    ]


def _is_on_geyser(form: UnitType) -> bool:
    return "requiresGeyser" in form.traits
