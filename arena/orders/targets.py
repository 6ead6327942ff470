"""What a right click means, and whether an order's target suits its ability."""

from ..data.arrays import (
    IS_ARMED,
    IS_FIELD,
    IS_GAS_BUILDING,
    IS_GEYSER,
    IS_INVULNERABLE,
    IS_LANDED,
    NEEDS_BUILDER,
    abilities_of,
    verbs,
)
from ..data.rulebook import ECONOMY, MENDING, TREE, spell_of
from ..state.player import Result, require
from ..state.state import ADDON, State
from ..state.units import Order
from ..systems.mining import can_gather
from ..systems.sites import check_site, check_warp_site
from ..systems.spell_effects import suits
from ..systems.spells import reach_of
from ..systems.transport import BOARD, can_board
from ..systems.weapons import RANGE
from ..terrain.ground import snapped
from .autocast import can_mend

_NEED_SIGHT = ("calldownMule", "autoTurret")


def smart(state: State, slot: int, target: int, point: complex | None) -> Order:
    units, player = state.units, state.owner(slot)
    able, other = verbs(units.type(slot)), units.type(target)
    own = units.owner[target] == player.id
    hostile = units.owner[target] == player.enemy or "rock" in other.traits
    is_loaded = units.minerals[slot] or units.vespene[slot]
    verb = "move" if "move" in able else "rally"
    if hostile and RANGE[units.kind[slot], units.kind[target]] >= 0:
        verb = "attack"
    elif "rallyWorkers" in able and (IS_FIELD | IS_GAS_BUILDING)[units.kind[target]] and target:
        verb = "rallyWorkers"
    elif own and units.work_left[target] and NEEDS_BUILDER[units.kind[target]]:
        for ability in abilities_of(units.type(slot)):
            if ability.atom == "build" and ability.makes == other.name:
                return Order(ability, point=units.at(target), product=target)
    elif target and can_gather(units, slot, target):
        verb = "gather"
    elif own and "townHall" in other.traits and "returnCargo" in able and is_loaded:
        return Order(able["returnCargo"])
    elif own and "repair" in able and _needs_repair(state, slot, target):
        verb = "repair"
    elif own and "townHall" not in other.traits and can_board(units, slot, target):
        return Order(BOARD, target)
    elif own and "load" in able and verb == "move" and can_board(units, target, slot):
        verb = "load"
    require(verb in able, Result.NotSupported)
    return Order(able[verb], target, point)


def check_target(state: State, slot: int, order: Order) -> None:
    """Refuse a target that does not suit. A site is moved onto the grid."""
    units, ability, target = state.units, order.ability, order.target
    _check_kind_of_target(order)
    kind, verb = units.kind[target], ability.atom
    if verb == "attack" and target:
        require(target != slot, Result.CantTargetCaster)
        require(not IS_INVULNERABLE[kind], Result.CantTargetInvulnerableUnits)
        follows = not IS_ARMED[units.kind[slot]]
        require(follows or RANGE[units.kind[slot], kind] >= 0, Result.CantTargetThatUnit)
    elif verb == "gather":
        require(not IS_GEYSER[kind], Result.MustBuildRefineryFirst)
        require(can_gather(units, slot, target), Result.MustTargetResources)
    elif verb == "repair":
        require(_needs_repair(state, slot, target), Result.RequiresRepairTarget)
    elif verb == "load":
        require(can_board(units, target, slot), Result.CantTargetThatUnit)
    elif verb in MENDING:
        require(can_mend(state, slot, verb)[target], Result.CantTargetThatUnit)
    elif verb == "warpIn" and order.point is not None:
        check_warp_site(state, state.owner(slot).id, order.point)
    elif verb in ("build", "buildAddon", "land", "root", "autoTurret"):
        _check_place(state, slot, order)
    if spell_of(ability):
        _check_spell(state, slot, order)


def _check_kind_of_target(order: Order) -> None:
    target, point = order.target, order.point
    match order.ability.target:
        case "none" if order.ability.atom == "buildAddon":
            require(not target, Result.NotSupported)
        case "none":
            require(not target and point is None, Result.NotSupported)
        case "point":
            require(point is not None, Result.MustTargetVisibleLocation)
        case "unit":
            require(target, Result.MustTargetUnit)
        case "pointOrUnit":
            require(target or point is not None, Result.MustTargetUnit)


def _check_place(state: State, slot: int, order: Order) -> None:
    units, player, here = state.units, state.owner(slot).id, state.units.at(slot)
    unit, builder = TREE.units[order.ability.makes], units.type(slot)
    if order.ability.atom == "buildAddon":
        parent = TREE.units[builder.form_of or builder.name]
        site = here if order.point is None else snapped(parent, order.point)
        stays = site == here and IS_LANDED[units.kind[slot]]
        require(stays or order.point is not None, Result.MustTargetVisibleLocation)
        order.point, centre = None if stays else site, site + ADDON
        if not stays:
            check_site(state, player, parent, site, known=True)
    elif order.point is None:
        centre = state.visions[player].place(order.target)
    else:
        centre = order.point = snapped(unit, order.point)
    if builder.atom == "creepTumor":
        require(abs(centre - here) <= ECONOMY.tumor_range + 0.5, Result.TargetIsOutOfRange)
    check_site(state, player, unit, centre, known=True)


def _check_spell(state: State, slot: int, order: Order) -> None:
    units, ability, target = state.units, order.ability, order.target
    vision, spell = state.visions[state.owner(slot).id], spell_of(ability)
    assert spell
    if target:
        require(vision.sees(target), Result.MustTargetVisibleUnit)
    if ability.target == "unit":
        require(target != slot or ability.atom == "chronoBoost", Result.CantTargetCaster)
        require(suits(units, spell, slot, target), Result.CantTargetThatUnit)
        require(not units.work_left[target] or spell.side != "own", Result.CantTargetThatUnit)
        lasts = ability.atom == "supplyDrop" and spell.buff in units.stats[target].buffs
        require(not lasts, Result.AlreadyTargeted)
        in_range = units.gap(slot, target) <= reach_of(ability)
        require(in_range or not IS_LANDED[units.kind[slot]], Result.TargetIsOutOfRange)
    elif order.point is not None and ability.atom in _NEED_SIGHT:
        require(vision.sees_point(order.point), Result.MustTargetVisibleLocation)


def _needs_repair(state: State, slot: int, target: int) -> bool:
    units = state.units
    return (
        target != slot
        and units.owner[target] == units.owner[slot]
        and "mechanical" in units.type(target).traits
        and not units.work_left[target]
        and units.health[target] < units.health_max[target]
    )
