"""What a right click means, and whether an order's target suits its ability."""

from ..compiler.functions import compiled
from ..data.arrays import Kind, Unlisted, Verb
from ..data.rows import NO_TARGET, OWN_SIDE, POINT, UNIT, AbilityRow
from ..data.rulebook import ECONOMY
from ..state.life import ADDON
from ..state.player import Result
from ..state.unit import Order, Unit
from ..state.vision import known_place, sees, sees_point
from ..state.world import World, gap
from ..systems.construction import needs_repair
from ..systems.mining import can_gather
from ..systems.sites import check_site, check_warp_site
from ..systems.spell_effects import suits
from ..systems.transport import can_board, space_taken
from ..systems.weapons import weapon_for
from ..terrain.geometry import NOWHERE, length, snapped
from .autocast import can_mend


@compiled
def resolve_click(world: World, unit: Unit, order: Order) -> None:
    """Set the order's ability, to 0 if the click means nothing."""
    target = world.units[order.target]
    row, other = world.rules.kinds[unit.kind], world.rules.kinds[target.kind]
    is_own = target.owner == unit.owner
    verb = Verb.move if row.able[Verb.move] else Verb.rally
    if (target.owner == 3 - unit.owner or other.is_rock) and weapon_for(world, unit, target):
        verb = Verb.attack
    elif row.able[Verb.rallyWorkers] and (other.is_field or other.is_gas_building):
        verb = Verb.rallyWorkers
    elif is_own and target.work_left and other.needs_builder:
        for offer in row.offers[: 0 if unit.stats.illusory else row.offer_count]:
            ability = world.rules.abilities[offer.ability]
            if ability.verb == Verb.build and ability.product == target.kind:
                order.ability, order.product = offer.ability, target.slot
                order.target, order.point = 0, target.position
                return
    elif can_gather(world, unit, target):
        verb = Verb.gather
    elif is_own and other.is_town_hall and (unit.minerals or unit.vespene):
        verb, order.target = Verb.returnCargo, 0
    elif row.able[Verb.repair] and needs_repair(world, unit, target):
        verb = Verb.repair
    elif (not other.is_structure or not other.provides) and can_board(world, unit, target):
        order.ability = Unlisted.board
        return
    elif row.able[Verb.load] and verb == Verb.move and can_board(world, target, unit):
        verb = Verb.load
    order.ability = row.able[verb]


@compiled
def check_target(world: World, unit: Unit, order: Order) -> int:
    """Refuse a target that does not suit. A site is moved onto the grid."""
    ability, target = world.rules.abilities[order.ability], world.units[order.target]
    verb = ability.verb
    if refusal := _check_kind_of_target(ability, order):
        return refusal
    if ability.spell and (refusal := _check_spell(world, unit, order, ability)):
        return refusal
    if verb == Verb.attack and order.target:
        if order.target == unit.slot:
            return Result.CantTargetCaster
        if target.invulnerable:
            return Result.CantTargetInvulnerableUnits
        follows = not world.rules.kinds[unit.kind].is_armed
        return 0 if follows or weapon_for(world, unit, target) else Result.CantTargetThatUnit
    if verb == Verb.gather:
        if world.rules.kinds[target.kind].is_geyser:
            return Result.MustBuildRefineryFirst
        return 0 if can_gather(world, unit, target) else Result.MustTargetResources
    if verb == Verb.repair:
        return 0 if needs_repair(world, unit, target) else Result.RequiresRepairTarget
    if verb == Verb.load:
        return 0 if can_board(world, target, unit) else Result.CantTargetThatUnit
    if verb in (Verb.heal, Verb.restore):
        return 0 if can_mend(world, unit, verb, target) else Result.CantTargetThatUnit
    if verb == Verb.warpIn:
        return check_warp_site(world, unit.owner, order.point)
    return _check_place(world, unit, order, ability) if needs_site(world, ability) else 0


@compiled
def needs_site(world: World, ability: AbilityRow) -> bool:
    is_aimed = ability.target != NO_TARGET or ability.verb == Verb.buildAddon
    return is_aimed and world.rules.kinds[ability.product].is_landed


@compiled
def _check_kind_of_target(ability: AbilityRow, order: Order) -> int:
    has_point = order.point != NOWHERE
    if ability.target == NO_TARGET:
        is_aimed = order.target or (has_point and ability.verb != Verb.buildAddon)
        return Result.NotSupported if is_aimed else 0
    if ability.target == POINT:
        return 0 if has_point else Result.MustTargetVisibleLocation
    return 0 if order.target or (has_point and ability.target != UNIT) else Result.MustTargetUnit


@compiled
def _check_place(world: World, unit: Unit, order: Order, ability: AbilityRow) -> int:
    row, builder = world.rules.kinds[ability.product], world.rules.kinds[unit.kind]
    if ability.verb == Verb.buildAddon:
        landed = world.rules.kinds[builder.usual_form]
        site = unit.position
        if order.point != NOWHERE:
            site = snapped(order.point, landed.width, landed.height)
        if site == unit.position and builder.is_landed:
            order.point = NOWHERE
        elif order.point == NOWHERE:
            return Result.MustTargetVisibleLocation
        elif refusal := check_site(world, unit.owner, builder.usual_form, site, True):
            return refusal
        else:
            order.point = site
        centre = site + ADDON
    elif order.point == NOWHERE:
        centre = known_place(world.units[order.target], unit.owner)
    else:
        centre = order.point = snapped(order.point, row.width, row.height)
    if builder.is_tumor and length(centre - unit.position) > ECONOMY.tumor_range + 0.5:
        return Result.TargetIsOutOfRange
    return check_site(world, unit.owner, ability.product, centre, True)


@compiled
def _check_spell(world: World, unit: Unit, order: Order, ability: AbilityRow) -> int:
    spell, target, verb = world.rules.spells[ability.spell], world.units[order.target], ability.verb
    if order.target and not sees(target, unit.owner):
        return Result.MustTargetVisibleUnit
    if ability.target != UNIT:
        needs_sight = order.point != NOWHERE and verb in (Verb.calldownMule, Verb.autoTurret)
        is_blind = needs_sight and not sees_point(world, unit.owner, order.point)
        return Result.MustTargetVisibleLocation if is_blind else 0
    if order.target == unit.slot and verb != Verb.chronoBoost:
        return Result.CantTargetCaster
    if not suits(spell, unit.owner, target) or (target.work_left and spell.side == OWN_SIDE):
        return Result.CantTargetThatUnit
    if verb == Verb.neuralParasite and (space_taken(world, target) or target.kind == Kind.Carrier):
        return Result.CantTargetThatUnit
    if verb == Verb.supplyDrop and target.is_claimed:
        return Result.AlreadyTargeted
    is_stuck = world.rules.kinds[unit.kind].is_landed and gap(unit, target) > ability.range
    return Result.TargetIsOutOfRange if is_stuck else 0
