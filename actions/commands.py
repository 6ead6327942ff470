"""Checks an action of a unit, and makes the command that carries it out."""

from typing import NamedTuple

from ..ontology.model import Ability
from ..proto.terms import ActionTerm
from ..world import census
from ..world.building_sites import ADDON_SIDE, covered
from ..world.catalog import TO_WARP_GATE_AGAIN
from ..world.commands import Command
from ..world.terrain.grid_operations import box, centre_of
from ..world.units import NOBODY, Order, Point, Unit, addon_site
from ..world.world import World
from . import stock_and_readiness
from .capabilities import Capabilities, Option
from .placement import Planner
from .refusal import Refused

# The game's generic commands, which work for any unit.
SMART = "/255"
CANCEL_LAST = Ability("CancelLast/0", "cancel")
CANCEL = Ability("Cancel/0", "cancel")
_HELPLESS = {"stasised", "maelstrommed"}  # conditions


class Intent(NamedTuple):
    """An action's arguments by their role."""

    verb: str
    product: str = ""
    target: int | None = None
    cell: tuple[int, int] | None = None
    near: tuple[int, int] | None = None

    @staticmethod
    def of(action: ActionTerm) -> "Intent":
        name = action.declaration.name
        given = dict(zip(action.declaration.argument_names, action.arguments, strict=True))
        return Intent(
            given.get("name", "move" if name == "follow" else name),
            given.get("type", given.get("upgrade", "")),
            given.get("id"),
            (given["x"], given["y"]) if "x" in given else None,
            given.get("near"),
        )


class Commander:
    def __init__(self, world: World) -> None:
        self._world = world
        self.capabilities = Capabilities(world.catalog)
        self.planner = Planner(world)

    def command(self, unit: Unit, action: ActionTerm) -> Command | None:
        """Returns None if the unit is doing that already. Raises Refused."""
        world = self._world
        intent = Intent.of(action)
        option = self.option(unit, intent, action.queued)
        for cell in (intent.cell, intent.near):
            if cell and not world.terrain.contains(*cell):
                raise Refused("offMap")
        if self._is_at_it(unit, option, intent) and not action.queued:
            return None
        if option.ability.link in world.catalog.guessed_prices and unit.morphed_from:
            option = self.capabilities.find(unit.type, TO_WARP_GATE_AGAIN, "")
        stock_and_readiness.check(world, unit, option)
        command = self._aim(unit, option, intent)
        command.queued = action.queued
        return None if world.ledger.repeats(command.performer, command.order) else command

    def option(self, unit: Unit, intent: Intent, queued: bool) -> Option:
        form = stock_and_readiness.coming_form(self._world, unit) if queued else unit.type
        return self.capabilities.find(form, intent.verb, intent.product)

    def cancellation(self, unit: Unit) -> Command | None:
        in_queue = unit.queue and not self._world.catalog.has_own_cancel(unit.queue[-1].ability)
        if unit.finished and not unit.queue:
            raise Refused("nothingToCancel")
        order = Order(CANCEL_LAST if in_queue else CANCEL)
        command = Command(unit, order, self._generic(order.ability.link))
        return None if self._world.ledger.repeats(unit, order) else command

    def target(self, unit_id: int) -> Unit:
        target = self._world.roster.get(unit_id)
        if target is None:
            raise Refused("unknownTarget")
        if not (target.visible or target.snapshot):
            raise Refused("notVisible")
        return target

    def _generic(self, link: str) -> int:
        if ability_id := self._world.catalog.ability_id(link):
            return ability_id
        raise Refused("unknownName", link)

    def _is_at_it(self, unit: Unit, option: Option, intent: Intent) -> bool:
        """Repeats that would otherwise be refused, for want of money or of the unit itself."""
        if intent.verb == "gather":
            return unit.source == intent.target and not unit.visible
        order = unit.order_to(intent.verb) if intent.verb in ("build", "morph") else None
        if not order or order.ability.makes != option.ability.makes:
            return False
        site = order.point or unit.point
        return intent.cell in (None, (int(site[0]), int(site[1])))

    def _aim(self, unit: Unit, option: Option, intent: Intent) -> Command:
        ability = option.ability
        command = Command(unit, Order(ability), option.ability_id, option.cost, option.energy)
        form = self._world.catalog.tree.units.get(ability.makes)
        if mode := self._world.catalog.mode_after(ability, unit.type):
            # The usual form's time is that of making the unit, so the mode's serves both ways.
            command.duration = (mode if mode.form_of else unit.type).loops
        if option.slot == "larva":
            command.performer = unit.free_larvae()[0]
        elif ability.consumes == 2:
            command.partner = self._partner(unit, ability)
        elif ability.atom == "buildAddon":
            free = self._world.terrain.buildable & ~covered(self._world)
            if not free[box(addon_site(unit.point), ADDON_SIDE)].all():
                raise Refused("noSite", "no room for the add-on")
        elif ability.atom in ("build", "warpIn") and intent.product:
            self._place(command, intent)
        elif intent.target is not None:
            self._aim_at_unit(command, self.target(intent.target))
        elif intent.cell:
            if ability.target not in ("point", "pointOrUnit"):
                raise Refused("wrongTarget", "it takes no cell")
            side = form.footprint if form and form.footprint else 1
            command.order = Order(ability, point=centre_of(*intent.cell, side))
        elif ability.atom == "unloadAll" and ability.target != "none":
            command.order = Order(ability, unit.id)
        elif ability.target != "none":
            raise Refused("wrongTarget", "it needs a target")
        return command

    def _place(self, command: Command, intent: Intent) -> None:
        ability, planner = command.order.ability, self.planner
        product = self._world.catalog.tree.units[ability.makes]
        cell = intent.cell or intent.near
        near = centre_of(*cell) if cell else None
        target, choices = NOBODY, list[Point]()
        if ability.atom == "warpIn":
            choices = planner.warp_sites(near or command.performer.point)
        elif "requiresGeyser" in product.traits:
            geysers = planner.free_geysers(None if intent.cell else command.performer, near)
            if geysers and (not intent.cell or geysers[0].point == near):
                target, choices = geysers[0].id, [geysers[0].point]
        elif not intent.cell:
            choices = planner.building_sites(command.performer, product, near)
        elif planner.is_free(product, *intent.cell):
            choices = [centre_of(*intent.cell, product.footprint)]
        if not choices:
            raise Refused("noSite")
        command.order, command.other_sites = Order(ability, target, choices[0]), choices[1:]

    def _aim_at_unit(self, command: Command, target: Unit) -> None:
        world, unit, ability = self._world, command.performer, command.order.ability
        traits, is_own = target.type.traits, target.id in world.own
        is_resource = not traits.isdisjoint(("mineralField", "geyser"))
        options = self.capabilities.options(unit.type)
        suits = ability.target in ("unit", "pointOrUnit")
        if ability.atom == "gather":
            if "mineralField" not in traits:
                # A geyser stands for the building on it.
                built = (u for u in census.gas_sources(world) if u.point == target.point)
                target = next(built, target)
                suits = target.id in world.own and target.finished and target.contents > 0
        elif ability.atom == "attack":
            suits = not is_resource and _can_hit(unit, target)
        elif ability.atom == "repair" and is_own and not target.finished:
            if resume := options.get(("build", target.type.atom)):
                command.order = Order(resume.ability, target.id, target.point)
                command.ability_id = self._generic(SMART)
                return
            suits = False
        elif ability.atom == "repair":
            suits = is_own and "mechanical" in traits
        elif ability.atom == "load":
            suits = is_own and target.type.cargo_size > 0
        elif ability.atom == "rally" and is_resource and ("rallyWorkers", "") in options:
            ability, command.ability_id, *_ = options["rallyWorkers", ""]
        if not suits:
            raise Refused("wrongTarget")
        command.order = Order(ability, target.id)

    def _partner(self, unit: Unit, merge: Ability) -> Unit:
        world = self._world
        others = [
            other
            for other in world.own.values()
            if merge.link in other.type.abilities
            and other is not unit
            and other.finished
            and other.visible
            and not (other.queue or other.hallucination)
            and _HELPLESS.isdisjoint(map(world.catalog.buffs.get, other.raw.buff_ids))
            and world.paths.area_at(other.point) == world.paths.area_at(unit.point)
        ]
        if not others:
            raise Refused("noPartner")
        return min(others, key=lambda other: other.distance_to(unit.point))


def _can_hit(unit: Unit, target: Unit) -> bool:
    """A unit without a weapon, such as a medivac, just goes along."""
    layers = {"any", *target.layers}
    return not unit.type.weapons or any(weapon.targets in layers for weapon in unit.type.weapons)
