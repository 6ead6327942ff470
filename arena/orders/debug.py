"""The API's debug commands."""

import math
from collections.abc import Callable
from functools import partial

from s2clientprotocol import debug_pb2

from ...ontology.model import UnitType
from ..data.arrays import ENERGY, IS_GEYSER, KINDS, SHIELDS, TYPES, type_id
from ..data.rulebook import NEUTRALS, TREE, UPGRADES
from ..state.state import State
from ..state.units import NEUTRAL, slots
from ..state.vision import tag
from ..terrain.ground import footprint, snapped

_GIFT = 5000
_MOST_CREATED = 1000
_NAMES = {type_id(name): name for name in KINDS}
_SWITCHES = ("food", "free", "god", "cooldown", "tech_tree", "fast_build")
_CHEATS = (*_SWITCHES, "show_map", "minerals", "gas", "all_resources", "upgrade")


class Unsupported(Exception):
    """A debug command that the arena cannot carry out; the message says why."""


def prepare(state: State, player: int, command: debug_pb2.DebugCommand) -> Callable[[], None]:
    """Check a command now, and return what carries it out in the next loop."""
    match command.WhichOneof("command"):
        case "draw":
            return lambda: None
        case "create_unit":
            return _prepare_creation(state, command.create_unit)
        case "kill_unit":
            return partial(_kill, state, set(command.kill_unit.tag))
        case "unit_value":
            if not math.isfinite(command.unit_value.value):
                raise Unsupported("A unit's value must be a number.")
            return partial(_set_value, state, command.unit_value)
        case "end_game":
            wins = command.end_game.end_result == debug_pb2.DebugEndGame.EndResult.DeclareVictory
            return partial(state.beaten.add, state.players[player].enemy if wins else player)
        case "game_state":
            cheat = debug_pb2.DebugGameState.Name(command.game_state)
            if cheat not in _CHEATS:
                raise Unsupported(f"The arena does not simulate the cheat '{cheat}'.")
            return partial(_cheat, state, player, cheat)
        case other:
            raise Unsupported(f"The arena does not support the debug command '{other}'.")


def _prepare_creation(state: State, wish: debug_pb2.DebugCreateUnit) -> Callable[[], None]:
    name = _NAMES.get(wish.unit_type)
    if name is None:
        raise Unsupported(f"The arena does not simulate unit type {wish.unit_type}.")
    owner = NEUTRAL if name in NEUTRALS else wish.owner
    if name not in NEUTRALS and owner not in state.players:
        raise Unsupported(f"There is no player {owner}.")
    point = complex(wish.pos.x, wish.pos.y)
    if not state.map.contains(point):
        raise Unsupported(f"({wish.pos.x}, {wish.pos.y}) is off the map.")
    if wish.quantity > _MOST_CREATED:
        raise Unsupported(f"At most {_MOST_CREATED} units can be created at once.")
    return partial(_create, state, name, owner, point, wish.quantity)


def _spiral(state: State, point: complex, spacing: float, index: int, turn: float = 0) -> complex:
    """A sunflower's spiral packs any number of things evenly round a point."""
    return state.map.inside(point + spacing * math.sqrt(index) * 1j ** (1.528 * index + turn))


def _create(state: State, name: str, owner: int, point: complex, quantity: int) -> None:
    unit = TYPES[KINDS[name]]
    for index in range(quantity):
        if unit.footprint:
            state.spawn(name, owner, _room_for(state, unit, point))
        else:
            state.spawn(name, owner, _spiral(state, point, 1.2 * unit.radius, index, state.turn))


def _room_for(state: State, unit: UnitType, point: complex) -> complex:
    """As in the game, a building that does not fit goes to a place nearby."""
    units = state.units
    geyser = units.nearest(units.having(IS_GEYSER), point, within=2)
    if geyser and "requiresGeyser" in unit.traits:
        return units.at(geyser)
    taken = state.map.placeable & ~state.ground.vacant
    sites = (
        snapped(unit, state.lattice.nearest(_spiral(state, point, 0.5, i))) for i in range(900)
    )
    fallback = snapped(unit, state.lattice.nearest(point))
    return next((site for site in sites if not taken[footprint(unit, site)].any()), fallback)


def _find(state: State, tags: set[int]) -> list[int]:
    return [slot for slot in slots(state.units.alive) if tag(slot) in tags]


def _kill(state: State, tags: set[int]) -> None:
    for slot in _find(state, tags):
        state.remove(slot)
    state.vision_is_stale = True


def _set_value(state: State, change: debug_pb2.DebugSetUnitValue) -> None:
    units = state.units
    for slot in _find(state, {change.unit_tag}):
        pool, most = {
            "Life": (units.health, units.health_max[slot]),
            "Shields": (units.shield, SHIELDS[units.kind[slot]]),
            "Energy": (units.energy, ENERGY[units.kind[slot]]),
        }[debug_pb2.DebugSetUnitValue.UnitValue.Name(change.unit_value)]
        pool[slot] = min(max(change.value, 0), most)
        if pool is not units.energy:
            units.hurt_at[slot] = state.loop
        if units.health[slot] <= 0:
            state.remove(slot)


def _cheat(state: State, player_id: int, cheat: str) -> None:
    player = state.players[player_id]
    if cheat in _SWITCHES:
        player.cheats ^= {cheat}
        state.gods = {id_ for id_, other in state.players.items() if "god" in other.cheats}
    if cheat == "show_map":
        state.visions[player_id].revealed ^= True
        state.vision_is_stale = True
    if cheat in ("minerals", "all_resources"):
        player.minerals += _GIFT
    if cheat in ("gas", "all_resources"):
        player.vespene += _GIFT
    if cheat == "upgrade":  # each use gives one more level
        before = player.upgrades
        for ability in TREE.abilities.values():
            earlier = (need for need in ability.needs if need in UPGRADES)
            if ability.atom == "research" and ability.makes in UPGRADES and before >= {*earlier}:
                state.grant(player, ability.makes)
