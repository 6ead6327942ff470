"""From a player's command to its units' orders.

A command is judged when it arrives, and again when it takes effect in the next loop.
"""

from s2clientprotocol import raw_pb2

from ..ontology.model import Ability
from ..ontology.techtree import PURCHASES
from . import combat, construction
from .abilities import CANCEL, SELF_BUFFS, SMART, check_affordable, check_usable, repertoire
from .ground import snapped
from .mining import can_gather
from .player import Refused, Result, require
from .rules import IS_GEYSER, IS_STRUCTURE, RANGE, TREE, verbs
from .state import ADDON, State
from .units import NEUTRAL, Order

Command = raw_pb2.ActionRawUnitCommand

_LONGEST_QUEUE = 32


def judge(state: State, player: int, command: Command) -> list[tuple[int, Order]]:
    """The orders that a command would give, by unit. Raises Refused if there are none."""
    units, vision = state.units, state.visions[player]
    target, point = 0, None
    if command.HasField("target_unit_tag"):
        target = vision.find(command.target_unit_tag)
        require(target, Result.MustTargetVisibleUnit)
    elif command.HasField("target_world_space_pos"):
        point = complex(command.target_world_space_pos.x, command.target_world_space_pos.y)
        require(state.map.contains(point), Result.MustTargetWalkableLocation)

    orders: list[tuple[int, Order]] = []
    reason = Result.Error
    for slot in dict.fromkeys(map(vision.find, command.unit_tags)):
        try:
            require(units.owner[slot] == player, Result.YouCantControlThatUnit)
            queued = len(units.orders[slot]) if command.queue_command else 0
            require(queued < _LONGEST_QUEUE, Result.OrderQueueIsFull)
            orders.append((slot, _order(state, slot, command.ability_id, target, point)))
        except Refused as refusal:
            reason = refusal.result
    require(orders, reason)
    if command.ability_id != SMART and orders[0][1].ability.atom in PURCHASES:
        # A purchase is made once, by whoever has least to do.
        return [min(orders, key=lambda pair: len(units.orders[pair[0]]))]
    return orders


def execute(state: State, player: int, command: Command) -> None:
    try:
        for slot, order in judge(state, player, command):
            _give(state, slot, order, queue=command.queue_command)
    except Refused as refusal:
        tag = command.unit_tags[0]
        state.players[player].report_failure(tag, command.ability_id, refusal.result)


def _order(state: State, slot: int, wanted: int, target: int, point: complex | None) -> Order:
    units = state.units
    if wanted == SMART:
        require(target or point is not None, Result.MustTargetUnit)
        order = _smart(state, slot, target, point)
        if order.product:
            return order
    elif ability := repertoire(units.type(slot)).get(wanted):
        order = Order(ability, target, point)
    else:
        raise Refused(Result.NotSupported)
    check_usable(state, slot, order.ability)
    _check_target(state, slot, order)
    check_affordable(state, slot, order.ability)
    order.paid = TREE.price(order.ability, units.type(slot))
    return order


def _smart(state: State, slot: int, target: int, point: complex | None) -> Order:
    """What a right click means."""
    units, player = state.units, state.owner(slot)
    able, other = verbs(units.type(slot)), units.type(target)
    own = units.owner[target] == player.id
    verb = "rally" if IS_STRUCTURE[units.kind[slot]] else "move"
    if verb == "move" and units.owner[target] == player.enemy:
        verb = "attack"
    elif target and "gather" in able:
        if own and units.work_left[target]:
            for ability in repertoire(units.type(slot)).values():
                if ability.makes == other.name:
                    return Order(ability, point=units.at(target), product=target)
        elif can_gather(units, slot, target):
            verb = "gather"
        elif own and "townHall" in other.traits and units.minerals[slot] + units.vespene[slot]:
            return Order(able["returnCargo"])
        elif "repair" in able and _needs_repair(state, slot, target):
            verb = "repair"
    require(verb in able, Result.NotSupported)
    return Order(able[verb], target, point)


def _check_target(state: State, slot: int, order: Order) -> None:
    units, ability, target = state.units, order.ability, order.target
    _check_target_kind(ability, target, order.point)
    match ability.atom:
        case "attack" if target:
            require(target != slot, Result.CantTargetCaster)
            require(units.owner[target] != NEUTRAL, Result.CantTargetInvulnerableUnits)
            require(RANGE[units.kind[slot], units.kind[target]] >= 0, Result.CantTargetThatUnit)
        case "gather":
            require(not IS_GEYSER[units.kind[target]], Result.MustBuildRefineryFirst)
            require(can_gather(units, slot, target), Result.MustTargetResources)
        case "repair":
            require(_needs_repair(state, slot, target), Result.RequiresRepairTarget)
        case "build" | "buildAddon":
            unit = TREE.units[ability.makes]
            if order.point is not None:
                centre = order.point = snapped(unit, order.point)
            else:
                centre = units.at(target) if target else units.at(slot) + ADDON
            construction.check_site(state, state.owner(slot).id, unit, centre, known=True)


def _check_target_kind(ability: Ability, target: int, point: complex | None) -> None:
    match ability.target:
        case "none":
            require(not target and point is None, Result.NotSupported)
        case "point":
            require(point is not None, Result.MustTargetVisibleLocation)
        case "unit":
            require(target, Result.MustTargetUnit)
        case "pointOrUnit":
            require(target or point is not None, Result.MustTargetUnit)


def _needs_repair(state: State, slot: int, target: int) -> bool:
    units = state.units
    return (
        target != slot
        and units.owner[target] == units.owner[slot]
        and "mechanical" in units.type(target).traits
        and not units.work_left[target]
        and units.health[target] < units.health_max[target]
    )


def _give(state: State, slot: int, order: Order, *, queue: bool) -> None:
    units = state.units
    orders = units.orders[slot]
    match order.ability.atom:
        case "rally" if order.target == slot:
            units.rallies.pop(slot, None)
        case "rally":
            point = units.at(order.target) if order.point is None else order.point
            units.rallies[slot] = point, order.target
        case "stim":
            combat.use_buff(state, slot, SELF_BUFFS[order.ability.link])
        case "cancel" | "cancelLast":
            _cancel(state, slot, order.ability)
        case _ if queue or IS_STRUCTURE[units.kind[slot]]:
            state.add_order(slot, order)
        case _ if orders[:1] == [order]:
            # Repeating an order does not restart it.
            state.clear_orders(slot, keep=1)
        case _:
            state.clear_orders(slot)
            state.add_order(slot, order)


def _cancel(state: State, slot: int, ability: Ability) -> None:
    units = state.units
    if not units.alive[slot]:
        return  # an add-on that the same command has already cancelled through its building
    if ability is CANCEL and units.work_left[slot]:
        construction.cancel(state, slot)
        return
    product = units.orders[slot][-1].product
    state.drop_order(slot, len(units.orders[slot]) - 1)
    if units.alive[product]:
        construction.cancel(state, product)
