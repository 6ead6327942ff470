"""A game's first position."""

import math
from collections.abc import Sequence

from .compiler.functions import exported
from .data.arrays import KINDS, Verb
from .data.rulebook import ECONOMY, RACES, START
from .data.tables import rules
from .loop import look
from .orders.execution import wake
from .state.creep_and_power import LASTING, spread_creep
from .state.life import spawn
from .state.orders import instruct
from .state.unit import NEUTRAL
from .state.vision import remember
from .state.world import World
from .systems.mining import is_field_of
from .systems.upkeep import add_larvae
from .terrain.geometry import length
from .terrain.maps import Map

_WORKERS = START["workers"]


def open_world(terrain: Map, races: Sequence[str], seed: int, *, fog: bool) -> World:
    world = World()
    world.field("rules")[...] = rules().memory
    world.seed = world.random = seed
    world.unit_count = world.order_count = 1
    world.height, world.width = rows, columns = terrain.height.shape
    world.low, world.high = terrain.playable
    world.sandbox = terrain.sandbox
    grids = {"pathable": terrain.pathable, "placeable": terrain.placeable}
    grids |= {"climbable": terrain.climbable, "altitude": terrain.height, "level": terrain.level}
    for name, grid in grids.items():
        world.field(name)[:rows, :columns] = grid
    players = world.field("players")
    world.has_had_fog = fog = fog and (not terrain.triggers or terrain.triggers.fog)
    players["minerals"], players["cheats"]["show_map"] = START["minerals"], not fog
    if terrain.creep is not None:
        world.creep[:rows, :columns] = terrain.creep * LASTING
    if triggers := terrain.triggers:
        world.endless = True
        players["passive"][1:], players["hunts"][1:] = triggers.passive, triggers.hunts
    for name, point in terrain.resources:
        _chart(world, spawn(world, KINDS[name], NEUTRAL, point, 0))
    bases = () if triggers else terrain.starts
    for player, (name, start) in enumerate(zip(races, bases, strict=False), 1):
        race = RACES[name]
        _settle(world, player, start, KINDS[race.town_hall], KINDS[race.worker], KINDS[race.escort])
    spread_creep(world, True)
    look(world)
    return world


@exported
def _chart(world: World, slot: int) -> None:
    """Players know the map's resources from the start."""
    for player in 1, 2:
        remember(world, world.units[slot], player, world.units[slot].kind)


@exported
def _settle(world: World, player: int, start: complex, hall: int, worker: int, escort: int) -> None:
    """A town hall, and workers that are already on their way to its fields, the nearest first."""
    home = world.units[spawn(world, hall, player, start, 0)]
    world.players[player].camera = start
    is_hatchery = world.rules.kinds[hall].is_hatchery
    for index in range(_WORKERS):
        field, least = world.units[0], math.inf
        for slot in world.listed[: world.listed_count]:
            other = world.units[slot]
            cost = 100 * other.harvesters + length(other.position - start)
            if cost < least and is_field_of(world, other, start):
                field, least = other, cost
        field.harvesters += 1
        way = field.position - start
        if not index:
            rally = home.rallies[int(is_hatchery)]
            rally.is_set, rally.target, rally.point = True, field.slot, field.position
            if escort:
                spawn(world, escort, player, start - way * 0.5, 0)
            if is_hatchery:
                add_larvae(world, home.slot, ECONOMY.larvae)
                home.free_at = ECONOMY.larva_loops
        beside = start + way * (3 / max(abs(way.real), abs(way.imag)))
        unit = world.units[spawn(world, worker, player, beside, 0)]
        instruct(world, unit, Verb.gather, field.slot)
        wake(world, unit)
