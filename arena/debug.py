"""The API's debug commands."""

import math
from collections.abc import Callable
from functools import partial

from s2clientprotocol import debug_pb2

from .ground import snapped
from .rules import IS_STRUCTURE, KINDS, RESOURCES, SIMULATED_TYPES, TYPES, type_id
from .state import State
from .units import NEUTRAL, slots
from .vision import tag

_GIFT = 5000
_MOST_CREATED = 1000
_NAMES = {type_id(name): name for name in SIMULATED_TYPES}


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
            change = command.unit_value
            if debug_pb2.DebugSetUnitValue.UnitValue.Name(change.unit_value) != "Life":
                raise Unsupported("No unit in the arena has energy or shields; set Life.")
            if not math.isfinite(change.value):
                raise Unsupported("Life must be a number.")
            return partial(_set_health, state, change.unit_tag, change.value)
        case "game_state":
            cheat = debug_pb2.DebugGameState.Name(command.game_state)
            if cheat not in ("show_map", "minerals", "gas", "all_resources"):
                raise Unsupported(f"The arena does not simulate the cheat '{cheat}'.")
            return partial(_cheat, state, player, cheat)
        case other:
            raise Unsupported(f"The arena does not support the debug command '{other}'.")


def _prepare_creation(state: State, wish: debug_pb2.DebugCreateUnit) -> Callable[[], None]:
    name = _NAMES.get(wish.unit_type)
    if name is None:
        raise Unsupported(f"The arena does not simulate unit type {wish.unit_type}.")
    owner = NEUTRAL if name in RESOURCES else wish.owner
    if name not in RESOURCES and owner not in state.players:
        raise Unsupported(f"There is no player {owner}.")
    point = complex(wish.pos.x, wish.pos.y)
    if not state.map.contains(point):
        raise Unsupported(f"({wish.pos.x}, {wish.pos.y}) is off the map.")
    if wish.quantity > _MOST_CREATED:
        raise Unsupported(f"At most {_MOST_CREATED} units can be created at once.")
    return partial(_create, state, name, owner, state.lattice.nearest(point), wish.quantity)


def _create(state: State, name: str, owner: int, point: complex, quantity: int) -> None:
    unit = TYPES[KINDS[name]]
    for index in range(quantity):
        # A sunflower's spiral packs any number of units evenly round the point.
        spot = point + 1.2 * unit.radius * math.sqrt(index) * 1j ** (1.528 * index)
        spot = state.lattice.nearest(spot if state.map.contains(spot) else point)
        state.spawn(name, owner, snapped(unit, spot) if IS_STRUCTURE[KINDS[name]] else spot)


def _find(state: State, tags: set[int]) -> list[int]:
    return [slot for slot in slots(state.units.alive) if tag(slot) in tags]


def _kill(state: State, tags: set[int]) -> None:
    for slot in _find(state, tags):
        state.remove(slot)


def _set_health(state: State, unit_tag: int, health: float) -> None:
    units = state.units
    for slot in _find(state, {unit_tag}):
        units.health[slot] = min(health, units.health_max[slot])
        units.hurt_at[slot] = state.loop
        if health <= 0:
            state.remove(slot)


def _cheat(state: State, player: int, cheat: str) -> None:
    if cheat == "show_map":
        state.visions[player].revealed ^= True
        state.vision_is_stale = True
    if cheat in ("minerals", "all_resources"):
        state.players[player].minerals += _GIFT
    if cheat in ("gas", "all_resources"):
        state.players[player].vespene += _GIFT
