"""Being hurt: shields and armour, and the call for help."""

from ..compiler.functions import compiled
from ..data.arrays import Verb
from ..data.rulebook import REACTIONS
from ..state.news import alert_of_attack
from ..state.stats import add_buff, end_buff
from ..state.unit import NEUTRAL, Unit
from ..state.world import World, level_at
from ..terrain.geometry import length

_LEAST_DAMAGE = 0.5
_GOD_MODE = 10


@compiled
def is_exposed(unit: Unit) -> bool:
    return unit.alive and not (unit.hidden or unit.invulnerable)


@compiled
def slay(world: World, unit: Unit, killer: int) -> None:
    """It stays to the end of the loop, and may still strike, so that neither player is first."""
    if not unit.slain:
        unit.slain, unit.killer, world.has_slain = True, killer, True


@compiled
def hurt(
    world: World, unit: Unit, attacker: Unit, damage: float, to_shields: float, armored: bool
) -> None:
    """One hit, with more for the shields alone. Spells ignore armour."""
    own, other = world.players[unit.owner], world.players[attacker.owner]
    if own.cheats.god:
        return
    damage *= (1 + unit.stats.illusory) * (_GOD_MODE if other.cheats.god else 1)
    unit.hurt_at = world.loop
    if attacker.owner != unit.owner != NEUTRAL:
        _raise_alarm(world, unit, attacker)
    damage = _past_barrier(world, unit, damage)
    if not damage:
        return
    armor, shield = unit.stats.armor * armored, unit.shield
    if shield:
        left = max(0, shield - to_shields)
        damage = max(damage - unit.stats.shield_level * armored, _LEAST_DAMAGE)
        unit.shield = max(0, left - damage)
        loss = max(0, damage - left - armor) if damage > left else 0.0
    else:
        loss = max(damage - armor, _LEAST_DAMAGE)
    for pool, amount in enumerate((min(loss, max(0, unit.health)), shield - unit.shield)):
        own.score.taken[pool] += amount
        other.score.dealt[pool] += amount
    unit.health -= loss
    if unit.health <= 0 or world.rules.kinds[unit.kind].is_disguise:
        slay(world, unit, attacker.owner)


@compiled
def _past_barrier(world: World, unit: Unit, damage: float) -> float:
    ability = world.rules.abilities[world.rules.kinds[unit.kind].autocast]
    if ability.verb != Verb.barrier:
        return damage
    spell = world.rules.spells[ability.spell]
    if unit.timers[ability.timer] <= world.loop and not unit.stats.silenced:
        unit.timers[ability.timer] = world.loop + spell.cooldown
        add_buff(world, unit, spell.buff)
    absorbed = min(unit.barrier, damage)
    unit.barrier -= absorbed
    if not unit.barrier:
        end_buff(world, unit, spell.buff)
    return damage - absorbed


@compiled
def _raise_alarm(world: World, unit: Unit, attacker: Unit) -> None:
    if attacker.carrier:
        attacker = world.units[attacker.carrier]
    is_above = level_at(world, attacker.position) > level_at(world, unit.position)
    if unit.flies or attacker.flies or not is_above:
        attacker.exposed_until = world.loop + REACTIONS.reveal_loops
    unit.provoker, unit.provoked_at = attacker.slot, world.loop
    if world.loop < unit.called_at:
        return
    unit.called_at = world.loop + REACTIONS.help_period
    alert_of_attack(world, unit)
    for slot in world.actors[: world.actor_count]:
        friend = world.units[slot]
        reach = REACTIONS.help_radius + unit.radius + friend.radius
        if friend.owner == unit.owner and length(friend.position - unit.position) <= reach:
            friend.provoker, friend.provoked_at = attacker.slot, world.loop
