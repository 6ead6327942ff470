"""What each player has, counted again whenever that may have changed."""

from ..compiler.functions import compiled
from ..data.rulebook import ECONOMY
from .player import Player
from .world import World


@compiled
def take_census(world: World) -> None:
    if not world.census_is_stale:
        return
    world.census_is_stale = False
    for player in world.players:
        player.holdings[:] = False
        player.supply_used = player.supply_cap = 0
        player.workers = 0
        player.has_buildings = False
    for slot in world.actors[: world.actor_count]:
        unit = world.units[slot]
        if not unit.alive or unit.absorbed or unit.stats.illusory:
            continue
        row, player = world.rules.kinds[unit.kind], world.players[unit.maker]
        player.supply_used += row.supply
        player.workers += row.is_worker
        player.has_buildings |= row.is_structure and not row.minor
        order = world.orders[unit.order]
        while order.started:
            player.supply_used += order.supply
            order = world.orders[order.next]
        if not unit.work_left:
            player.supply_cap = min(player.supply_cap + unit.stats.provides, ECONOMY.supply_limit)
            kind = unit.kind
            while kind:
                player.holdings[kind], kind = True, world.rules.kinds[kind].parent


@compiled
def has_supply(world: World, player: Player, supply: float) -> bool:
    if not supply or player.cheats.food:
        return True
    take_census(world)
    return player.supply_used + supply <= player.supply_cap
