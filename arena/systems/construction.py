"""Placing, raising, cancelling and repairing structures, and warping units in."""

from ..compiler.functions import compiled
from ..data.arrays import Kind, Verb
from ..data.rulebook import ECONOMY
from ..data.tables import TIMERS
from ..state.creep_and_power import powers
from ..state.ground import standing_room
from ..state.life import morph, remove, spawn
from ..state.news import Alert, alert, count_as_made
from ..state.orders import DONE, clear_orders, halt, instruct, settle
from ..state.player import Result, check_funds, haste, pay
from ..state.stats import refit
from ..state.unit import NEVER, STALLED, STANDING, Order, Unit
from ..state.world import World, gap
from ..terrain.geometry import NOWHERE
from .mining import is_attended
from .movement import ATTENTION, contact, head_for, walk
from .sites import check_site

_BUILD_TIMER, _WARP_TIMER = TIMERS["build"], TIMERS["warpIn"]
_REPAIR_RANGE = 0.6


@compiled
def build(world: World, unit: Unit, order: Order) -> int:
    """Begin a structure, or take up an abandoned one. A Terran builder stays to the end."""
    if not order.phase and (wait := _reach_site(world, unit, order)):
        return wait
    site = world.units[order.product]
    row = world.rules.kinds[site.kind]
    if unit.kind == Kind.Drone:
        absorb(world, unit, site)
    if not (row.needs_builder and site.alive):
        return DONE
    if site.work_left:
        if is_attended(world, site) and site.worker != unit.slot:
            return -Result.AlreadyTargeted
        site.worker, unit.working_on = unit.slot, site.slot
        return 1
    if row.is_gas_building and unit.order_count == 1:
        instruct(world, unit, Verb.gather, site.slot)
    return DONE


@compiled
def _reach_site(world: World, unit: Unit, order: Order) -> int:
    ability, builder = world.rules.abilities[order.ability], world.rules.kinds[unit.kind]
    centre = world.units[order.target].position if order.point == NOWHERE else order.point
    reach = contact(unit, world.rules.kinds[ability.product].radius)
    if not builder.is_structure and (wait := walk(world, unit, centre, reach)):
        return wait
    order.phase = 1
    if order.product:
        return DONE
    if unit.energy < ability.energy:
        return -Result.NotEnoughEnergy
    if refusal := begin(world, unit, order, centre):
        return -refusal
    unit.energy -= ability.energy
    if builder.is_tumor:
        unit.timers[_BUILD_TIMER] = NEVER  # each spreads once
    return DONE


@compiled
def begin(world: World, unit: Unit, order: Order, centre: complex) -> int:
    """Turn the price that an order holds into an unfinished structure."""
    ability = world.rules.abilities[order.ability]
    if refusal := check_site(world, unit.owner, ability.product, centre, False):
        return refusal
    order.product = start_on(world, ability.product, unit.owner, centre, ability.loops)
    settle(world, order)
    return 0


@compiled
def start_on(world: World, kind: int, owner: int, point: complex, loops: int) -> int:
    return spawn(world, kind, owner, point, max(1, loops // haste(world.players[owner])))


@compiled
def absorb(world: World, unit: Unit, product: Unit) -> None:
    """A unit goes out of sight, and dies when what it is turning into is finished."""
    clear_orders(world, unit, 0)
    unit.carrier, unit.absorbed, world.census_is_stale = product.slot, True, True
    halt(world, unit)


@compiled
def warp_in(world: World, gate: Unit, order: Order) -> None:
    kind = world.rules.abilities[order.ability].product
    is_quick = _is_near_hub(world, gate.owner, order.point)
    loops = ECONOMY.warp_loops if is_quick else ECONOMY.slow_warp_loops
    pay(world.players[gate.owner], order.minerals, order.gas)
    start_on(world, kind, gate.owner, order.point, loops)
    gate.timers[_WARP_TIMER] = world.loop + world.rules.kinds[kind].warp_cooldown


@compiled
def _is_near_hub(world: World, player: int, point: complex) -> bool:
    """Whether a prism powers the point, or a pylon that also powers a nexus or a warp gate."""
    for slot in world.actors[: world.actor_count]:
        source = world.units[slot]
        if powers(world, source, player, point):
            for other in world.actors[: world.actor_count]:
                hub = world.units[other]
                is_hub = hub.kind in (Kind.Nexus, Kind.WarpGate) and hub.alive and not hub.work_left
                if source.flies or (is_hub and powers(world, source, hub.owner, hub.position)):
                    return True
    return False


@compiled
def raise_sites(world: World) -> None:
    """Raise everything that is being worked on by a loop's work."""
    for slot in world.actors[: world.actor_count]:
        site = world.units[slot]
        if not (site.work_left and site.alive):
            continue
        row = world.rules.kinds[site.kind]
        if row.needs_builder and not is_attended(world, site):
            continue
        share = (1 - ECONOMY.initial_health) / site.work_total
        site.health = _grown(site.health, site.stats.health, share)
        site.shield = _grown(site.shield, row.shields, share)
        site.work_left -= 1
        if not site.work_left:
            _complete(world, site)


@compiled
def _grown(amount: float, most: float, share: float) -> float:
    """Rounding errors must not leave a new structure looking damaged."""
    return most if amount + most * share > most - 1e-6 else amount + most * share


@compiled
def _complete(world: World, site: Unit) -> None:
    row, news = world.rules.kinds[site.kind], Alert.BuildingComplete
    count_as_made(world, site)
    refit(world, site)
    for slot in world.actors[: world.actor_count]:
        if world.units[slot].absorbed and world.units[slot].carrier == site.slot:
            remove(world, world.units[slot])
    if row.is_tumor:
        morph(world, site, Kind.CreepTumorBurrowed)
        site.timers[_BUILD_TIMER] = world.loop + ECONOMY.tumor_rest
        return
    if row.is_hatchery:
        site.free_at = world.loop  # its first larva comes at once
    elif site.kind == Kind.NydusCanal:
        alert(world, 3 - site.owner, Alert.NydusWormDetected)
    elif row.is_addon:
        news = Alert.AddOnComplete
    elif not row.is_structure:
        news = Alert.MergeComplete if site.kind == Kind.Archon else Alert.WarpInComplete
    alert(world, site.owner, news)


@compiled
def cancel_site(world: World, site: Unit) -> None:
    row = world.rules.kinds[site.kind]
    minerals = row.minerals
    for slot in world.actors[: world.actor_count]:
        unit = world.units[slot]
        if unit.alive and unit.absorbed and unit.carrier == site.slot:
            minerals -= world.rules.kinds[unit.kind].minerals
            unit.carrier, unit.absorbed = 0, False
            halt(world, unit)
            unit.position = standing_room(world, unit, unit.position)
    share = -ECONOMY.cancel_refund
    pay(world.players[site.owner], minerals * share, row.gas * share)
    remove(world, site)


@compiled
def needs_repair(world: World, unit: Unit, target: Unit) -> bool:
    is_other = target.slot != unit.slot and target.owner == unit.owner
    is_there = target.alive and not (target.hidden or target.work_left)
    is_damaged = (
        world.rules.kinds[target.kind].is_mechanical and target.health < target.stats.health
    )
    return is_other and is_there and is_damaged


@compiled
def repair(world: World, unit: Unit, order: Order) -> int:
    """Mend a unit as fast as it was made."""
    target, player = world.units[order.target], world.players[unit.owner]
    if not needs_repair(world, unit, target):
        return DONE
    if gap(unit, target) > _REPAIR_RANGE:
        if unit.walk == STALLED:
            return -Result.CouldntReachTarget
        head_for(world, unit, target.position, contact(unit, target.radius))
        order.phase = unit.working_on = 0
        return ATTENTION
    if order.phase:
        row = world.rules.kinds[world.rules.kinds[target.kind].usual_form]
        most = target.stats.health
        mended = min(most - target.health, most * ATTENTION / row.repair_loops)
        share = ECONOMY.repair_price * mended / most
        if refusal := check_funds(player, row.minerals * share, row.gas * share):
            return -refusal
        pay(player, row.minerals * share, row.gas * share)
        target.health += mended
        player.score.healed[0] += mended
    unit.walk, order.phase = STANDING, 1
    return ATTENTION
