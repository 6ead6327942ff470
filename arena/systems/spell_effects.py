"""What a row of spells.toml does to those it reaches."""

from ..compiler.functions import compiled
from ..data.arrays import Buff
from ..data.rows import ANY_SIDE, ENEMY_SIDE, OWN_SIDE, Spell
from ..state.ground import WALKERS, is_clear, renew_ground
from ..state.stats import add_buff, end_buff
from ..state.unit import Unit
from ..state.world import Cast, World, inside
from ..terrain.geometry import direction, length
from .damage import hurt, is_exposed


@compiled
def suits(spell: Spell, player: int, unit: Unit) -> bool:
    side = OWN_SIDE if unit.owner == player else ENEMY_SIDE
    return spell.side in (ANY_SIDE, side) and spell.suits[unit.kind] and not unit.invulnerable


@compiled
def is_in_area(spell: Spell, cast: Cast, unit: Unit) -> bool:
    is_near = length(unit.position - cast.centre) <= spell.radius + unit.radius
    return is_near and is_exposed(unit) and suits(spell, cast.owner, unit)


@compiled
def pulse(world: World, spell: Spell, cast: Cast) -> None:
    caster = world.units[cast.caster]
    bearer = caster if spell.on_caster or not cast.target else world.units[cast.target]
    if spell.caster_buff and spell.period:
        add_buff(world, caster, spell.caster_buff)
    caster.energy += spell.caster_energy
    if spell.follows or (cast.target and not spell.marker):
        cast.centre = bearer.position
    if not spell.radius:
        if bearer.alive and (bearer.slot == caster.slot or is_exposed(bearer)):
            _affect(world, spell, cast, bearer)
        return
    for slot in world.listed[: world.listed_count]:
        if is_in_area(spell, cast, world.units[slot]):
            _affect(world, spell, cast, world.units[slot])


@compiled
def _affect(world: World, spell: Spell, cast: Cast, unit: Unit) -> None:
    row = world.rules.kinds[unit.kind]
    renewed_at = unit.buffs[spell.buff] - world.rules.buffs[spell.buff].loops
    if spell.buff == Buff.PsiStorm and renewed_at > world.loop - spell.period:
        return  # storms do not stack
    if damage := _damage(world, spell, cast, unit):
        hurt(world, unit, world.units[cast.caster], damage, spell.against_shields, False)
    if spell.health:
        before, unit.health = unit.health, min(unit.health + spell.health, unit.stats.health)
        world.players[unit.owner].score.healed[0] += unit.health - before
    unit.shield = min(max(unit.shield + spell.shield, 0), row.shields)
    unit.energy = min(max(unit.energy + spell.energy, 0), row.energy)
    if spell.buff:
        add_buff(world, unit, spell.buff)
    end_buff(world, unit, spell.ends)
    if spell.knockback and unit.speed and not (row.is_massive or row.is_structure):
        way = direction(unit.position - cast.centre)
        thrown = inside(world, unit.position + way * spell.knockback)
        renew_ground(world, WALKERS)
        if is_clear(world.scratch.grounds[WALKERS], unit.position, thrown, row.clearance):
            unit.position = thrown


@compiled
def _damage(world: World, spell: Spell, cast: Cast, unit: Unit) -> float:
    damage = spell.damage + spell.bonus[unit.kind] + spell.damage_per_energy * unit.energy
    damage += spell.direct * (unit.slot == cast.target)
    damage += spell.boost[1] * world.players[cast.owner].upgrades[spell.boost[0]]
    if spell.surge[0] and cast.pulses >= spell.surge[0]:
        damage *= spell.surge[1]
    for ring in spell.rings:
        if length(unit.position - cast.centre) - unit.radius <= ring.radius and ring.radius:
            return damage * ring.share
    return damage
