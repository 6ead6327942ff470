"""Casting spells: getting into range, channelling and paying."""

from ...ontology.model import Ability, Cost
from ..data.arrays import cast_range
from ..data.rulebook import TREE, Spell, spell_of
from ..state.player import Result, require
from ..state.state import State
from ..state.units import Order, Task
from ..terrain.ground import snapped
from .movement import head_for
from .sites import check_site
from .special_spells import SPECIAL
from .spell_effects import pulse

_TRACKING = 4  # loops between looks at the target


def spell_for(ability: Ability) -> Spell:
    spell = spell_of(ability)
    assert spell
    return spell


def reach_of(ability: Ability) -> float:
    return spell_for(ability).range or cast_range(ability)


def check_ready(state: State, slot: int, ability: Ability) -> None:
    """Refuse what the unit lacks the energy or the rest for."""
    units, cheats = state.units, state.owner(slot).cheats
    rested = units.cooldowns.get((slot, ability.atom), 0) <= state.loop
    require(rested or "cooldown" in cheats, Result.Cooldown)
    require(units.energy[slot] >= ability.energy, Result.NotEnoughEnergy)


def cast(state: State, slot: int, order: Order) -> Task:
    """Walk into range, channel, and let the spell go."""
    units, ability, target = state.units, order.ability, order.target
    vision, spell = state.visions[state.owner(slot).id], spell_for(ability)
    while target or order.point is not None:
        require(not target or vision.sees(target), Result.MustTargetVisibleUnit)
        require(not units.hidden[target], Result.MustTargetVisibleUnit)
        there = units.at(target) if order.point is None else order.point
        reach = reach_of(ability) + units.radius.item(slot) + units.radius.item(target)
        if abs(there - units.at(slot)) <= reach + 0.1:
            break
        require(units.speed[slot], Result.TargetIsOutOfRange)
        head_for(state, slot, there, reach)
        yield _TRACKING
    units.moving[slot] = False
    if spell.channel:
        check_ready(state, slot, ability)
        yield spell.channel
    effect = _pay(state, slot, order)
    if spell.sustained:
        yield from effect
    else:
        state.run(effect)


def release(state: State, slot: int, order: Order) -> None:
    """Cast a spell at once, from where the unit stands."""
    state.run(_pay(state, slot, order))


def _pay(state: State, slot: int, order: Order) -> Task:
    """Pay for a spell, and return what carries it out."""
    units, ability, spell = state.units, order.ability, spell_for(order.ability)
    check_ready(state, slot, ability)
    require(not units.stats[slot].silenced, Result.Error)
    there = units.at(order.target or slot) if order.point is None else order.point
    if ability.atom == "autoTurret":
        there = snapped(TREE.units[ability.makes], there)
        check_site(state, state.owner(slot).id, TREE.units[ability.makes], there, known=False)
    price = state.owner(slot).price(Cost(spell.minerals))
    state.owner(slot).check_funds(price)
    state.owner(slot).pay(price)
    units.energy[slot] -= ability.energy
    units.health[slot] -= spell.health_cost
    units.cooldowns[slot, ability.atom] = state.loop + spell.cooldown
    return SPECIAL.get(ability.atom, pulse)(state, slot, order, spell, there)
