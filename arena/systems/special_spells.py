"""The spells that need more than a row of data."""

from ..compiler.functions import compiled
from ..data.arrays import Buff, Kind, Verb
from ..data.rows import Spell
from ..data.rulebook import ECONOMY
from ..state.life import add_interceptor, morph, remove, spawn, teleport
from ..state.news import Alert, alert
from ..state.orders import add_order, clear_orders, halt, instruct
from ..state.player import pay
from ..state.stats import add_buff, end_buff
from ..state.unit import NEUTRAL, Unit
from ..state.world import Cast, World
from ..terrain.geometry import direction, length
from .construction import start_on
from .damage import slay
from .spell_effects import is_in_area
from .transport import evacuate
from .upkeep import add_larvae


@compiled
def begin_special(world: World, spell: Spell, cast: Cast) -> bool:
    """What happens as a spell is cast. Gives whether that is all."""
    ability, caster = world.rules.abilities[cast.ability], world.units[cast.caster]
    verb, there = ability.verb, cast.centre
    if spell.conjures:
        for _ in range(spell.count):
            image = world.units[spawn(world, spell.conjures, cast.owner, there, 0)]
            image.expires_at = world.loop + spell.delay
            add_buff(world, image, Buff.Hallucination)
    elif verb in (Verb.autoTurret, Verb.spawnChangeling):
        spawn(world, ability.product, cast.owner, there, 0)
    elif verb == Verb.stasisWard:
        start_on(world, ability.product, cast.owner, there, ability.loops)
    elif verb == Verb.forceField:
        spawn(
            world,
            Kind.ForceField,
            NEUTRAL,
            complex(int(there.real) + 0.5, int(there.imag) + 0.5),
            0,
        )
    elif verb == Verb.spawnLocusts:
        for _ in range(2):
            _send(world, caster, ability.product, Verb.attack, there)
    elif verb == Verb.swoop:
        morph(world, caster, Kind.LocustMP)
        teleport(world, caster, there)
        clear_orders(world, caster, 0)
        halt(world, caster)
    elif verb == Verb.explode:
        slay(world, caster, NEUTRAL)
    elif verb == Verb.salvage:
        row, share = world.rules.kinds[caster.kind], -ECONOMY.cancel_refund
        evacuate(world, caster)
        pay(world.players[cast.owner], row.minerals * share, row.gas * share)
        remove(world, caster)
    elif verb == Verb.abduct:
        teleport(world, world.units[cast.target], caster.position)
    else:
        _prepare(world, spell, cast, verb)
        return False
    return True


@compiled
def _prepare(world: World, spell: Spell, cast: Cast, verb: int) -> None:
    caster, target = world.units[cast.caster], world.units[cast.target]
    if verb in (Verb.psionicTransfer, Verb.purificationNova):
        kind = Kind.AdeptPhaseShift if verb == Verb.psionicTransfer else Kind.DisruptorPhased
        cast.product = _send(world, caster, kind, Verb.move, cast.centre)
        world.units[cast.product].parent = caster.slot
    elif verb == Verb.recall:
        for slot in world.actors[: world.actor_count]:
            if is_in_area(spell, cast, world.units[slot]):
                world.units[slot].marked_by = cast.number
    elif verb == Verb.nuke:
        world.units[armed_silo(world, cast.owner)].has_nuke = False
        alert(world, 1, Alert.NuclearLaunchDetected)
        alert(world, 2, Alert.NuclearLaunchDetected)
    elif verb == Verb.neuralParasite:
        _hand_over(world, target, cast.owner)
    elif verb == Verb.supplyDrop:
        target.is_claimed = True
    elif verb == Verb.gravitonBeam and world.rules.kinds[target.kind].is_burrowed:
        morph(world, target, world.rules.kinds[target.kind].usual_form)


@compiled
def land_special(world: World, spell: Spell, cast: Cast) -> bool:
    """What happens when a spell's delay is over. Gives whether that replaces its pulse."""
    verb = world.rules.abilities[cast.ability].verb
    caster, target = world.units[cast.caster], world.units[cast.target]
    product = world.units[cast.product]
    if verb == Verb.calldownMule:
        place = cast.centre + direction(caster.position - cast.centre) * (cast.target > 0)
        mule = world.units[spawn(world, Kind.MULE, cast.owner, place, 0)]
        if world.rules.kinds[target.kind].is_field:
            instruct(world, mule, Verb.gather, target.slot)
    elif verb == Verb.psionicTransfer:
        if product.alive and not caster.hidden:
            teleport(world, caster, product.position)
    elif verb == Verb.purificationNova:
        cast.centre = product.position
        return not product.alive or caster.hidden or caster.stats.silenced
    elif verb == Verb.buildInterceptor:
        if caster.alive:
            add_interceptor(world, caster)
    elif verb == Verb.recall:
        for slot in world.actors[: world.actor_count]:
            unit = world.units[slot]
            if unit.marked_by == cast.number and caster.alive and unit.alive and not unit.hidden:
                teleport(world, unit, caster.position + unit.position - cast.centre)
    elif verb == Verb.injectLarva:
        _inject(world, spell, cast, target)
    elif verb == Verb.corrosiveBile:
        _melt_force_fields(world, spell, cast)
        return False
    else:
        return verb == Verb.scan
    return True


@compiled
def end_special(world: World, cast: Cast) -> None:
    verb, target = world.rules.abilities[cast.ability].verb, world.units[cast.target]
    if verb == Verb.neuralParasite:
        _hand_over(world, target, target.maker)
    elif verb == Verb.stasisTrap:
        remove(world, world.units[cast.caster])


@compiled
def armed_silo(world: World, player: int) -> int:
    for slot in world.actors[: world.actor_count]:
        if (silo := world.units[slot]).has_nuke and silo.alive and silo.owner == player:
            return slot
    return 0


@compiled
def _send(world: World, caster: Unit, kind: int, verb: int, there: complex) -> int:
    """Make a unit beside the caster, with an order for a point."""
    sent = world.units[spawn(world, kind, caster.owner, caster.position, 0)]
    add_order(world, sent, world.rules.kinds[kind].able[verb], 0, there)
    return sent.slot


@compiled
def _hand_over(world: World, unit: Unit, player: int) -> None:
    clear_orders(world, unit, 0)
    halt(world, unit)
    unit.owner, world.sight_is_stale = player, True


@compiled
def _inject(world: World, spell: Spell, cast: Cast, hatchery: Unit) -> None:
    """Injections of one hatchery take their turns."""
    if not hatchery.alive:
        return
    if cast.has_begun:
        end_buff(world, hatchery, spell.buff)
        add_larvae(world, hatchery.slot, ECONOMY.larvae)
        alert(world, cast.owner, Alert.LarvaHatched)
    elif hatchery.buffs[spell.buff]:
        cast.due = world.loop + 4
    else:
        add_buff(world, hatchery, spell.buff)
        cast.has_begun, cast.due = True, hatchery.buffs[spell.buff]


@compiled
def _melt_force_fields(world: World, spell: Spell, cast: Cast) -> None:
    for slot in world.listed[: world.listed_count]:
        field = world.units[slot]
        if (
            field.kind == Kind.ForceField
            and length(field.position - cast.centre) <= spell.radius + field.radius
        ):
            remove(world, field)
