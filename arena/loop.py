"""The game's loop."""

from .compiler.functions import compiled, exported
from .orders.autocast import autocast
from .orders.commands import obey, switch_autocast
from .orders.debug import carry_out_debug
from .orders.execution import carry_out_orders
from .state.census import take_census
from .state.creep_and_power import CREEP_INTERVAL, renew_power, spread_creep
from .state.news import tell
from .state.player import forget_income
from .state.vision import renew_sight, slot_of
from .state.world import MOST_UNITS, Command, World
from .systems.combat import fight
from .systems.construction import raise_sites
from .systems.deaths import bury
from .systems.movement import move
from .systems.spells import advance_spells
from .systems.upkeep import INTERVAL, keep_up

_LAST_SLOTS = 4096  # kept for what one loop may still make


@exported
def advance(world: World, until: int) -> None:
    """The rarer rules go by the game's clock, so that the size of a step changes nothing."""
    while world.loop < until and not world.over:
        world.loop += 1
        for player in world.players:
            forget_income(player, world.loop)
        raise_sites(world)
        _take_commands(world)
        advance_spells(world)
        carry_out_orders(world)
        look(world)
        fight(world)
        move(world)
        if world.loop % CREEP_INTERVAL == 0:
            spread_creep(world, False)
        if world.loop % INTERVAL == 0:
            keep_up(world)
            autocast(world)
            world.sight_is_stale = True
        bury(world)
        look(world)


@exported
def look(world: World) -> None:
    """Renew power and sight if they are due, and end the game if a side has no buildings."""
    if world.power_is_stale:
        renew_power(world)
    if world.sight_is_stale:
        renew_sight(world)
    take_census(world)
    for player in world.players[1:]:
        is_razed = not player.has_buildings and (world.razed or not world.sandbox)
        player.beaten |= is_razed and not world.endless
        player.beaten |= world.unit_count > MOST_UNITS - _LAST_SLOTS
        world.over |= player.beaten


@compiled
def _take_commands(world: World) -> None:
    """In player order, and not in order of arrival."""
    for player in 1, 2:
        for command in world.commands[: world.command_count]:
            if command.due == world.loop and command.player == player:
                _take(world, command)
    kept = tags = 0
    for command in world.commands[: world.command_count]:
        if command.due > world.loop:
            for index in range(command.tag_count):
                world.tags[tags + index] = world.tags[command.first_tag + index]
            command.first_tag = tags
            world.commands[kept] = command
            kept, tags = kept + 1, tags + command.tag_count
    world.command_count, world.tag_count = kept, tags


@compiled
def _take(world: World, command: Command) -> None:
    if command.ability_id < 0:
        carry_out_debug(world, command)
    elif command.switches:
        switch_autocast(world, command, True)
    elif refusal := obey(world, command, True):
        slot = slot_of(world, world.tags[command.first_tag])
        tell(world, command.player, slot, command.ability_id, refusal, 0)
    look(world)
