"""Whether a unit can use an ability now."""

from ..compiler.functions import compiled
from ..data.arrays import Kind, Verb
from ..data.rows import AbilityRow, Offer
from ..data.rulebook import ECONOMY
from ..state.census import has_supply, take_census
from ..state.life import count_children
from ..state.player import Result, check_funds
from ..state.unit import Unit
from ..state.world import World
from ..systems.production import has_addon, queue_limit
from ..systems.spells import check_ready
from ..systems.transport import space_taken


@compiled
def means(world: World, ability_id: int, ability: AbilityRow) -> bool:
    """A generic id can stand for several of a unit's abilities, such as levels."""
    families = world.rules.families
    is_known = 0 < ability_id < len(families)
    return is_known and (ability_id == ability.id or families[ability_id] == ability.generic_id)


@compiled
def has_ability(world: World, unit: Unit, index: int) -> bool:
    row = world.rules.kinds[unit.kind]
    for offer in row.offers[: row.offer_count]:
        if offer.ability == index:
            return True
    return False


@compiled
def shade_of(world: World, unit: Unit) -> int:
    """The shade that an adept has out, or that the unit is."""
    for slot in world.actors[: world.actor_count if unit.kind == Kind.Adept else 0]:
        if world.units[slot].parent == unit.slot and world.units[slot].alive:
            return slot
    return unit.slot if unit.kind == Kind.AdeptPhaseShift else 0


@compiled
def check_usable(world: World, unit: Unit, index: int, queued: bool) -> int:
    """Refuse an ability that the unit cannot use now, whatever the target and the price."""
    ability = world.rules.abilities[index]
    if ability.verb in (Verb.cancel, Verb.cancelLast):
        return 0 if _cancel_for(world, unit) == ability.verb else Result.CantFindCancelOrder
    if ability.verb in (Verb.rally, Verb.rallyWorkers):
        return 0
    if world.rules.kinds[unit.kind].is_structure or not ability.is_basic:
        if unit.work_left:
            return Result.BuildingIsUnderConstruction
        if unit.stats.illusory or (unit.owner != unit.maker and ability.verb == Verb.morph):
            return Result.NotSupported
    if not (unit.powered and _meets_needs(world, unit, ability)):
        return Result.TechRequirementsNotMet
    if ability.spell and (refusal := _check_spell(world, unit, ability)):
        return refusal
    if ability.is_queued:
        return _check_queue(world, unit, index)
    if ability.is_mode or ability.verb in (Verb.morph, Verb.buildAddon, Verb.warpIn, Verb.salvage):
        return Result.NotWhileOccupied * _is_occupied(world, unit, index, queued)
    if ability.moves and not (unit.speed or queued):
        return Result.NotSupported
    if ability.verb == Verb.returnCargo and not (unit.minerals or unit.vespene or queued):
        return Result.NoCargoToUnload
    if ability.verb == Verb.unloadAll and not (queued or space_taken(world, unit)):
        return Result.NoCargoToUnload
    return 0


@compiled
def check_affordable(world: World, unit: Unit, offer: Offer) -> int:
    """Refuse what the player lacks the money or supply for, or the unit the energy or rest."""
    player = world.players[unit.owner]
    if refusal := check_funds(player, offer.minerals, offer.gas):
        return refusal
    if not has_supply(world, player, offer.supply):
        return Result.NotEnoughFood
    return check_ready(world, unit, offer.ability)


@compiled
def _meets_needs(world: World, unit: Unit, ability: AbilityRow) -> bool:
    player = world.players[unit.owner]
    if player.cheats.tech_tree:
        return True
    take_census(world)
    for index in range(len(ability.needed_kinds)):
        kind, upgrade = ability.needed_kinds[index], ability.needed_upgrades[index]
        if (kind and not player.holdings[kind]) or (upgrade and not player.upgrades[upgrade]):
            return False
    return not ability.addon or has_addon(world, unit, ability.addon)


@compiled
def _check_spell(world: World, unit: Unit, ability: AbilityRow) -> int:
    spell = world.rules.spells[ability.spell]
    if unit.stats.silenced:
        return Result.Error
    if unit.health <= spell.health_cost:
        return Result.NotEnoughLife
    if (spell.toggle and unit.buffs[spell.buff]) or (spell.ends and not unit.buffs[spell.ends]):
        return Result.NotSupported
    if (
        ability.verb == Verb.buildInterceptor
        and count_children(world, unit, Kind.Interceptor) >= ECONOMY.interceptors
    ):
        return Result.NotEnoughRoomToLoadUnit
    return 0


@compiled
def _check_queue(world: World, unit: Unit, index: int) -> int:
    first = world.rules.abilities[world.orders[unit.order].ability]
    if unit.locked or (_first_purchase(world, unit) and not first.is_queued):
        return Result.NotWhileOccupied
    if unit.order_count >= queue_limit(world, unit):
        return Result.QueueIsFull
    return 0 if _is_new(world, unit, index) else Result.NotSupported


@compiled
def _is_occupied(world: World, unit: Unit, index: int, queued: bool) -> bool:
    ability = world.rules.abilities[index]
    # The next change of mode may wait behind this one, but a repeat of it may not.
    follows = queued and ability.is_mode and not has_ability(world, unit, index)
    return (
        (unit.locked and not follows)
        or (world.rules.kinds[unit.kind].is_structure and _first_purchase(world, unit) > 0)
        or (ability.verb == Verb.buildAddon and unit.addon > 0)
        or (ability.product == Kind.OrbitalCommand and space_taken(world, unit) > 0)
    )


@compiled
def _first_purchase(world: World, unit: Unit) -> int:
    order = world.orders[unit.order]
    while order.ability and not world.rules.abilities[order.ability].is_purchase:
        order = world.orders[order.next]
    return order.ability


@compiled
def _cancel_for(world: World, unit: Unit) -> int:
    """The verb that would cancel something of the unit's, or 0."""
    if bought := _first_purchase(world, unit):
        return Verb.cancel if world.rules.abilities[bought].has_cancel else Verb.cancelLast
    is_rising = world.rules.kinds[unit.kind].is_structure and unit.work_left > 0
    return Verb.cancel if is_rising or unit.casting or shade_of(world, unit) else 0


@compiled
def _is_new(world: World, unit: Unit, index: int) -> bool:
    """Nobody can have an upgrade or a heroic unit twice, nor a silo two nukes."""
    ability, player = world.rules.abilities[index], world.players[unit.owner]
    if ability.verb == Verb.train and not world.rules.kinds[ability.product].is_heroic:
        return True
    is_nuke = ability.verb == Verb.armNuke
    for slot in world.actors[: world.actor_count]:
        other = world.units[slot]
        order = world.orders[other.order]
        while order.ability and (slot == unit.slot if is_nuke else other.owner == unit.owner):
            if order.ability == index:
                return False
            order = world.orders[order.next]
    take_census(world)
    has_it = player.upgrades[ability.upgrade] or player.holdings[ability.product]
    return not (has_it or (is_nuke and unit.has_nuke))
