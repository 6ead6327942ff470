"""The spells that need more than a row of data. Each runs as a task of no unit."""

from collections.abc import Callable

import numpy as np

from ...ontology.model import Cost
from ..data.arrays import IS_FIELD, verbs
from ..data.rulebook import BUFFS, ECONOMY, SPELLS, TREE, Spell
from ..state.state import State
from ..state.units import NEUTRAL, Order, Task
from . import transport
from .spell_effects import affect, in_area, shown
from .upkeep import add_larvae


def _scan(state: State, slot: int, order: Order, spell: Spell, there: complex) -> Task:
    scans = state.visions[state.owner(slot).id].scans
    with shown(state, slot, spell, there):
        scans.append((there, spell.radius))
        state.vision_is_stale = True
        yield spell.period
        scans.remove((there, spell.radius))


def _mule(state: State, slot: int, order: Order, spell: Spell, there: complex) -> Task:
    units, player = state.units, state.owner(slot).id
    yield spell.delay
    toward_home = np.exp(1j * np.angle(units.at(slot) - there))
    mule = state.spawn("MULE", player, there + complex(toward_home) * bool(order.target))
    if IS_FIELD[units.kind[order.target]]:
        state.add_order(mule, Order(verbs(units.type(mule))["gather"], order.target))


def _summon(state: State, slot: int, order: Order, spell: Spell, there: complex) -> Task:
    state.spawn(order.ability.makes, state.owner(slot).id, there)
    yield from ()


def _hallucinate(state: State, slot: int, order: Order, spell: Spell, there: complex) -> Task:
    owner = state.owner(slot).id
    images = [state.spawn(spell.conjures, owner, there) for _ in range(spell.count)]
    for image in images:
        state.add_buff(image, "Hallucination")
    yield spell.delay
    for image in images:
        state.remove(image)


def _force_field(state: State, slot: int, order: Order, spell: Spell, there: complex) -> Task:
    state.spawn("ForceField", NEUTRAL, complex(int(there.real) + 0.5, int(there.imag) + 0.5))
    yield from ()


def _send(state: State, slot: int, name: str, verb: str, there: complex) -> int:
    """Make a unit beside the caster, with an order for a point."""
    sent = state.spawn(name, state.owner(slot).id, state.units.at(slot))
    state.add_order(sent, Order(verbs(TREE.units[name])[verb], point=there))
    return sent


def _shade(state: State, slot: int, order: Order, spell: Spell, there: complex) -> Task:
    units, shade = state.units, _send(state, slot, "AdeptPhaseShift", "move", there)
    units.parent[shade] = slot
    yield spell.delay
    if units.alive[shade] and not units.hidden[slot]:
        state.teleport(slot, units.at(shade))
    state.remove(shade)


def _nova(state: State, slot: int, order: Order, spell: Spell, there: complex) -> Task:
    units, nova = state.units, _send(state, slot, "DisruptorPhased", "move", there)
    units.parent[nova] = slot
    yield spell.delay
    for victim in in_area(units, slot, spell, units.at(nova)) if units.alive[nova] else ():
        affect(state, slot, spell, victim, there)
    state.remove(nova)


def _locusts(state: State, slot: int, order: Order, spell: Spell, there: complex) -> Task:
    for _ in range(2):
        _send(state, slot, order.ability.makes, "attack", there)
    yield from ()


def _swoop(state: State, slot: int, order: Order, spell: Spell, there: complex) -> Task:
    state.morph(slot, "LocustMP")
    state.teleport(slot, there)
    state.clear_orders(slot)
    state.units.halt(slot)
    yield from ()


def _inject(state: State, slot: int, order: Order, spell: Spell, there: complex) -> Task:
    """Injections of one hatchery take their turns."""
    units, hatchery = state.units, order.target
    while spell.buff in units.buffs.get(hatchery, ()):
        yield 4
    if units.alive[hatchery]:
        state.add_buff(hatchery, spell.buff)
        yield BUFFS[spell.buff].loops
    if units.alive[hatchery]:
        add_larvae(state, hatchery, ECONOMY.larvae)


def _interceptor(state: State, slot: int, order: Order, spell: Spell, there: complex) -> Task:
    yield spell.delay
    if state.units.alive[slot]:
        state.add_interceptor(slot)


def _explode(state: State, slot: int, order: Order, spell: Spell, there: complex) -> Task:
    state.slain.setdefault(slot, NEUTRAL)
    yield from ()


def _salvage(state: State, slot: int, order: Order, spell: Spell, there: complex) -> Task:
    unit, player = state.units.type(slot), state.owner(slot)
    transport.evacuate(state, slot)
    player.refund(player.price(Cost(unit.minerals, unit.gas)), ECONOMY.cancel_refund)
    state.remove(slot)
    yield from ()


def _recall(state: State, slot: int, order: Order, spell: Spell, there: complex) -> Task:
    units = state.units
    called = in_area(units, slot, spell, there)
    yield spell.delay
    for other in called:
        if units.alive[slot] and units.alive[other] and not units.hidden[other]:
            state.teleport(other, units.at(slot) + units.at(other) - there)


def _abduct(state: State, slot: int, order: Order, spell: Spell, there: complex) -> Task:
    state.teleport(order.target, state.units.at(slot))
    yield from ()


SPECIAL: dict[str, Callable[[State, int, Order, Spell, complex], Task]] = {
    "abduct": _abduct,
    "autoTurret": _summon,
    "buildInterceptor": _interceptor,
    "calldownMule": _mule,
    "explode": _explode,
    "forceField": _force_field,
    "injectLarva": _inject,
    "psionicTransfer": _shade,
    "purificationNova": _nova,
    "recall": _recall,
    "salvage": _salvage,
    "scan": _scan,
    "spawnChangeling": _summon,
    "spawnLocusts": _locusts,
    "swoop": _swoop,
    **{verb: _hallucinate for verb, spell in SPELLS.items() if spell.conjures},
}
