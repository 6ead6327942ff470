"""From a player's command to its units' orders.

A command is judged when it arrives, and again when it takes effect a loop or two later.
"""

from contextlib import suppress

from s2clientprotocol import raw_pb2

from ...ontology.model import Ability
from ...ontology.techtree import PURCHASES
from ..data.arrays import IS_LANDED, IS_STRUCTURE
from ..data.rulebook import MODES, TREE, spell_of
from ..state.player import Refused, Result, require
from ..state.state import State
from ..state.units import Order
from ..systems import construction, spells, transport
from ..systems.production import QUEUED
from . import execution
from .abilities import (
    BASIC_VERBS,
    CANCEL,
    CANCEL_LAST,
    RALLIES,
    SMART,
    abilities_by_id,
    check_affordable,
    check_usable,
    price_of,
    shade_of,
)
from .targets import check_target, smart

Command = raw_pb2.ActionRawUnitCommand

_LONGEST_QUEUE = 32
_EACH_FOR_ITSELF = ("blink", "shadowStride", "psionicTransfer", "tacticalJump", "spawnLocusts")


def judge(state: State, player: int, command: Command) -> list[tuple[int, Order]]:
    """The orders that a command would give, by unit. Raises Refused if there are none."""
    units, vision = state.units, state.visions[player]
    target, point = 0, None
    if command.HasField("target_unit_tag"):
        target = vision.find(command.target_unit_tag)
        require(target and not units.carrier[target], Result.MustTargetVisibleUnit)
    elif command.HasField("target_world_space_pos"):
        point = complex(command.target_world_space_pos.x, command.target_world_space_pos.y)
        require(state.map.contains(point), Result.MustTargetWalkableLocation)

    given: list[tuple[int, Order]] = []
    reason = Result.Error
    for slot in dict.fromkeys(map(vision.find, command.unit_tags)):
        try:
            obeys = not units.carrier[slot] and units.type(slot).atom != "interceptor"
            require(units.owner[slot] == player and obeys, Result.YouCantControlThatUnit)
            waiting = len(units.orders[slot]) if command.queue_command or units.locked[slot] else 0
            require(waiting < _LONGEST_QUEUE, Result.OrderQueueIsFull)
            given.append((slot, _order(state, slot, command, target, point)))
        except Refused as refusal:
            reason = refusal.result
    require(given, reason)
    first, order = given[0]
    if command.ability_id != SMART and _is_for_one(state, first, order.ability):
        # By whoever has least to do.
        return [min(given, key=lambda pair: len(units.orders[pair[0]]))]
    return given


def execute(state: State, player: int, command: Command) -> None:
    try:
        for slot, order in judge(state, player, command):
            _give(state, slot, order, queue=command.queue_command)
    except Refused as refusal:
        tag = command.unit_tags[0]
        state.players[player].report_failure(tag, command.ability_id, refusal.result)


def _is_for_one(state: State, slot: int, ability: Ability) -> bool:
    """A purchase is made once and a spell is aimed once, however many units are told."""
    if ability.atom == "morph":
        return state.units.type(slot).group != "army"
    is_aimed = spell_of(ability) and ability.target != "none"
    return ability.atom in PURCHASES or bool(is_aimed and ability.atom not in _EACH_FOR_ITSELF)


def _order(state: State, slot: int, command: Command, target: int, point: complex | None) -> Order:
    queued = (command.queue_command or state.units.locked[slot]) and bool(state.units.orders[slot])
    if command.ability_id == SMART:
        require(target or point is not None, Result.MustTargetUnit)
        order = smart(state, slot, target, point)
        if order.product and not state.units.illusory[slot]:
            return order
    else:
        meanings = abilities_by_id(state.units.type(slot)).get(command.ability_id)
        if not (meanings := meanings or _once_changed(state, slot, command)):
            raise Refused(Result.NotSupported)
        order = Order(_first_usable(state, slot, meanings), target, point)
    check_usable(state, slot, order.ability, queued=queued)
    check_target(state, slot, order)
    check_affordable(state, slot, order.ability)
    if order.ability.atom in PURCHASES:
        order.paid = price_of(state, slot, order.ability)
    return order


def _once_changed(state: State, slot: int, command: Command) -> list[Ability]:
    """What a command means for the mode that a unit is about to be in: lift, and then land."""
    present = state.units.orders[slot]
    if not (command.queue_command or state.units.locked[slot]):
        return []
    changes = [order.ability.makes for order in present if order.ability.atom in MODES]
    meanings = (
        abilities_by_id(TREE.units[changes[-1]]).get(command.ability_id, []) if changes else []
    )
    return [ability for ability in meanings if ability.atom in (*MODES, *BASIC_VERBS)]


def _first_usable(state: State, slot: int, meanings: list[Ability]) -> Ability:
    for ability in meanings[:-1]:
        with suppress(Refused):
            check_usable(state, slot, ability)
            return ability
    return meanings[-1]


def _give(state: State, slot: int, order: Order, *, queue: bool) -> None:
    units, verb = state.units, order.ability.atom
    present, spell = units.orders[slot], spell_of(order.ability)
    if not units.alive[slot]:
        return  # an add-on that the same command has already cancelled through its building
    state.owner(slot).check_funds(order.paid)
    if verb in RALLIES:
        _rally(state, slot, order)
    elif order.ability in (CANCEL, CANCEL_LAST):
        _cancel(state, slot, order.ability)
    elif spell and (spell.instant or (IS_LANDED[units.kind[slot]] and not spell.channel)):
        spells.release(state, slot, order)
    elif verb == "warpIn":
        construction.warp_in(state, slot, order)
    elif verb == "loadAll" or (verb == "load" and IS_STRUCTURE[units.kind[slot]]):
        transport.call_in(state, slot, order)
    elif verb == "unloadAll" and IS_STRUCTURE[units.kind[slot]]:
        transport.empty(state, slot)
    elif present and present[0].ability.atom in QUEUED:
        if verb in QUEUED:
            state.add_order(slot, order)
        else:
            units.target[slot] = order.target  # a planetary fortress fires as it trains
    elif queue and verb not in QUEUED:
        state.add_order(slot, order)
    elif present[:1] == [order] or (present and verb == present[0].ability.atom == "morph"):
        state.clear_orders(slot, keep=1)  # repeating an order does not restart it
    else:
        state.clear_orders(slot, keep=int(units.locked[slot]))
        state.add_order(slot, order)
        if verb == "morph" and not units.locked[slot]:
            execution.wake(state, slot)  # so that the next command finds the larva taken


def _rally(state: State, slot: int, order: Order) -> None:
    units, vision = state.units, state.visions[state.owner(slot).id]
    rallies = dict(units.rallies.get(slot, {}))
    rallies.pop(order.ability.atom, None)
    if order.target != slot:
        point = vision.place(order.target) if order.point is None else order.point
        rallies[order.ability.atom] = point, order.target
    units.rallies[slot] = rallies


def _cancel(state: State, slot: int, ability: Ability) -> None:
    units = state.units
    if shade := shade_of(state, slot):
        state.remove(shade)
    elif units.work_left[slot]:
        construction.cancel(state, slot)
    elif units.orders[slot]:
        index = 0 if units.locked[slot] or ability is CANCEL else len(units.orders[slot]) - 1
        order = units.orders[slot][index]
        state.drop_order(slot, index)
        if order.origin:
            state.morph(slot, order.origin)
            units.halt(slot)
        if units.alive[order.product] and units.work_left[order.product]:
            construction.cancel(state, order.product)
