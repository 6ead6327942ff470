"""What happens by itself as time passes: recovery, lifetimes, buffs and larvae."""

import math

from ..compiler.functions import compiled, exported
from ..data.arrays import Kind, Upgrade, Verb
from ..data.rulebook import ECONOMY, RECOVERY
from ..data.tables import TIMERS
from ..state.life import count_children, morph, remove, spawn
from ..state.news import Alert, alert
from ..state.orders import add_order
from ..state.stats import end_buff, renew_speed
from ..state.unit import NEUTRAL, Unit
from ..state.vision import sees
from ..state.world import World, gap
from ..terrain.geometry import NOWHERE
from .damage import slay
from .targeting import can_target
from .weapons import weapon_for

INTERVAL = 4  # loops
_WARP_TIMER = TIMERS["warpIn"]
_NEST = tuple(0.8 * x - 2.9j for x in (0, -1, 1, -0.5 - 0.5j, 0.5 - 0.5j, -1.5 + 0.2j, 1.5 + 0.2j))
_DISGUISE_RANGE = 12
_HUNT_INTERVAL = 8  # as in SMACv2's map


@compiled
def keep_up(world: World) -> None:
    for slot in world.listed[: world.listed_count]:
        unit = world.units[slot]
        if not unit.alive:
            continue
        if unit.buff_count:
            _wear_off(world, unit)
        if unit.owner != NEUTRAL and not unit.work_left:
            _recover(world, unit)
            _live(world, unit)
        if unit.expires_at <= world.loop or (
            unit.kind == Kind.ForceField and _is_crushed(world, unit)
        ):
            if unit.kind == Kind.MULE:
                alert(world, unit.owner, Alert.MULEExpired)
            remove(world, unit)


@exported
def add_larvae(world: World, slot: int, count: int) -> None:
    hatchery = world.units[slot]
    for _ in range(min(count, ECONOMY.most_larvae - count_children(world, hatchery, Kind.Larva))):
        spot = hatchery.position + _NEST[world.unit_count % len(_NEST)]
        world.units[spawn(world, Kind.Larva, hatchery.owner, spot, 0)].parent = slot


@compiled
def _wear_off(world: World, unit: Unit) -> None:
    for index, end in enumerate(unit.buffs):
        if end and (
            end <= world.loop or (world.rules.buffs[index].energy < 0 and unit.energy <= 0)
        ):
            end_buff(world, unit, index)


@compiled
def _recover(world: World, unit: Unit) -> None:
    if unit.invulnerable:
        return
    row, rest = world.rules.kinds[unit.kind], world.loop - unit.hurt_at
    rate = unit.stats.regeneration * (rest >= row.regeneration_delay)
    if row.burns and unit.health < unit.stats.health / 3:
        rate -= RECOVERY.burn
    if row.starves and not world.creep[int(unit.position.imag), int(unit.position.real)]:
        rate -= RECOVERY.starvation
    unit.health = min(unit.health + rate * INTERVAL, unit.stats.health)
    if rest >= RECOVERY.shield_delay:
        unit.shield = min(unit.shield + RECOVERY.shields * INTERVAL, row.shields)
    unit.energy = min(max(unit.energy + unit.stats.energy * INTERVAL, 0), row.energy)
    if unit.health <= 0:
        slay(world, unit, NEUTRAL)


@compiled
def _live(world: World, unit: Unit) -> None:
    row, score = world.rules.kinds[unit.kind], world.players[unit.owner].score
    renew_speed(world, unit)
    if not unit.order and not unit.hidden:
        score.idle_workers += INTERVAL * row.is_worker
        score.idle_production += INTERVAL * (row.able[Verb.train] > 0)
        if world.players[unit.owner].hunts and unit.speed and world.loop % _HUNT_INTERVAL == 0:
            _hunt(world, unit)
    if row.is_hatchery:
        _breed(world, unit)
    elif unit.kind == Kind.WarpGate and unit.timers[_WARP_TIMER] > world.loop:
        unit.timers[_WARP_TIMER] -= round((unit.stats.pace - 1) * INTERVAL)
    elif unit.kind == Kind.Changeling:
        _take_disguise(world, unit)


@compiled
def _hunt(world: World, unit: Unit) -> None:
    """A target that it cannot see or hit is a place to attack."""
    closest, least = world.units[0], math.inf
    for slot in world.actors[: world.actor_count]:
        other = world.units[slot]
        if other.owner != unit.owner and other.alive and gap(unit, other) < least:
            closest, least = other, gap(unit, other)
    if closest.slot and (attack := world.rules.kinds[unit.kind].able[Verb.attack]):
        if can_target(closest, unit.owner) and weapon_for(world, unit, closest):
            add_order(world, unit, attack, closest.slot, NOWHERE)
        else:
            add_order(world, unit, attack, 0, closest.position)


@compiled
def _breed(world: World, hatchery: Unit) -> None:
    """A hatchery's timer stands still while it has its fill."""
    if count_children(world, hatchery, Kind.Larva) >= ECONOMY.larvae:
        hatchery.free_at += INTERVAL
    elif hatchery.free_at <= world.loop:
        hatchery.free_at = world.loop + ECONOMY.larva_loops
        add_larvae(world, hatchery.slot, 1)


@compiled
def _take_disguise(world: World, changeling: Unit) -> None:
    for slot in world.actors[: world.actor_count]:
        model = world.units[slot]
        is_enemy = model.owner != changeling.owner and sees(model, changeling.owner)
        if is_enemy and gap(changeling, model) <= _DISGUISE_RANGE:
            row, upgrades = world.rules.kinds[model.kind], world.players[model.owner].upgrades
            if row.is_protoss:
                kind = Kind.ChangelingZealot
            elif row.is_terran:
                has_it = upgrades[Upgrade.ShieldWall]
                kind = Kind.ChangelingMarineShield if has_it else Kind.ChangelingMarine
            else:
                has_it = upgrades[Upgrade.zerglingmovementspeed]
                kind = Kind.ChangelingZerglingWings if has_it else Kind.ChangelingZergling
            morph(world, changeling, kind)
            changeling.shield = world.rules.kinds[kind].shields
            return


@compiled
def _is_crushed(world: World, field: Unit) -> bool:
    for slot in world.actors[: world.actor_count]:
        unit = world.units[slot]
        is_heavy = world.rules.kinds[unit.kind].is_massive and not (
            unit.flies or unit.stats.illusory
        )
        if is_heavy and unit.alive and not unit.hidden and gap(field, unit) <= 0.5:
            return True
    return False
