"""The API's debug commands, which wait among the others with a negative ability."""

import cmath
import math

from s2clientprotocol import debug_pb2

from ..compiler.functions import compiled
from ..compiler.records import constants
from ..data.arrays import KINDS, TYPES, Verb, type_id
from ..data.rulebook import NEUTRALS
from ..state.ground import CLIFF, TAKEN, WALKERS, nearest_open, renew_ground
from ..state.life import remove, spawn
from ..state.player import Cheats
from ..state.stats import grant
from ..state.unit import NEUTRAL
from ..state.vision import slot_of, tag
from ..state.world import MOST_UNITS, Command, World, inside, next_random
from ..terrain.geometry import NOWHERE, length, snapped
from .arrival import Wish

_CREATE, _KILL, _SET, _END, _CHEAT = range(-5, 0)
_GIFT = 5000
_MOST_CREATED = 1000
_MOST_TRIES = 4 * _MOST_CREATED  # at finding room for them
_NAMES = {type_id(unit.name): unit.name for unit in TYPES[1:]}
_CHEATS = (*Cheats.__annotations__, "minerals", "gas", "all_resources", "upgrade")
_Cheat = constants(debug_pb2.DebugGameState.items())
_Pool = constants(debug_pb2.DebugSetUnitValue.UnitValue.items())
_GOLDEN_TURN = cmath.rect(1, math.pi * (3 - math.sqrt(5)))


class Unsupported(Exception):
    """A debug command that the arena cannot carry out; the message says why."""


def wish_of(world: World, command: debug_pb2.DebugCommand) -> Wish | None:
    """Raises Unsupported."""
    match command.WhichOneof("command"):
        case "draw":
            return None
        case "create_unit":
            return _creation(world, command.create_unit)
        case "kill_unit":
            return Wish(_KILL, command.kill_unit.tag)
        case "unit_value":
            change = command.unit_value
            if not math.isfinite(change.value):
                raise Unsupported("A unit's value must be a number.")
            return Wish(_SET, [change.unit_tag], subject=change.unit_value, amount=change.value)
        case "end_game":
            wins = command.end_game.end_result == debug_pb2.DebugEndGame.EndResult.DeclareVictory
            return Wish(_END, subject=wins)
        case "game_state":
            if (cheat := debug_pb2.DebugGameState.Name(command.game_state)) not in _CHEATS:
                raise Unsupported(f"The arena does not simulate the cheat '{cheat}'.")
            return Wish(_CHEAT, subject=command.game_state)
        case other:
            raise Unsupported(f"The arena does not support the debug command '{other}'.")


def _creation(world: World, wish: debug_pb2.DebugCreateUnit) -> Wish:
    name = _NAMES.get(wish.unit_type)
    if name is None:
        raise Unsupported(f"The arena does not simulate unit type {wish.unit_type}.")
    if name not in NEUTRALS and wish.owner not in (1, 2):
        raise Unsupported(f"There is no player {wish.owner}.")
    if not (0 <= wish.pos.x < world.width and 0 <= wish.pos.y < world.height):
        raise Unsupported(f"({wish.pos.x}, {wish.pos.y}) is off the map.")
    if wish.quantity > _MOST_CREATED:
        raise Unsupported(f"At most {_MOST_CREATED} units can be created at once.")
    owner, point = NEUTRAL if name in NEUTRALS else wish.owner, complex(wish.pos.x, wish.pos.y)
    return Wish(_CREATE, point=point, subject=KINDS[name], owner=owner, amount=wish.quantity)


@compiled
def carry_out_debug(world: World, command: Command) -> None:
    if command.ability_id == _CREATE:
        _create(world, command.subject, command.owner, command.point, int(command.amount))
    elif command.ability_id == _END:
        world.players[3 - command.player if command.subject else command.player].beaten = True
    elif command.ability_id == _CHEAT:
        _cheat(world, command.player, command.subject)
    for wanted in world.tags[command.first_tag : command.first_tag + command.tag_count]:
        unit = world.units[slot_of(world, wanted)]
        if not unit.alive or tag(unit.slot) != wanted:
            continue
        row, amount = world.rules.kinds[unit.kind], max(command.amount, 0)
        if command.subject == _Pool.Energy:
            unit.energy = min(amount, row.energy)
        elif command.subject == _Pool.Shields:
            unit.shield, unit.hurt_at = min(amount, row.shields), world.loop
        else:  # killing sets no pool, and no amount
            unit.health, unit.hurt_at = min(amount, unit.stats.health), world.loop
        if unit.health <= 0:
            remove(world, unit)
    world.sight_is_stale = True


@compiled
def _create(world: World, kind: int, owner: int, point: complex, quantity: int) -> None:
    """A sunflower's spiral packs any number of units evenly round others, and the seed turns it."""
    row = world.rules.kinds[kind]
    angle = (next_random(next_random(world.seed)) >> 40) * 1e-3
    way = complex(math.cos(angle), math.sin(angle))
    index = 0
    for _ in range(min(quantity, (MOST_UNITS - world.unit_count) // 8)):
        place = _room_for(world, kind, point) if row.is_landed else NOWHERE
        while place == NOWHERE or (index < _MOST_TRIES and _is_crowded(world, kind, place)):
            place = inside(world, point + way * (1.2 * row.radius * math.sqrt(index)))
            index, way = index + 1, way * _GOLDEN_TURN
        spawn(world, kind, owner, place, 0)


@compiled
def _is_crowded(world: World, kind: int, place: complex) -> bool:
    row = world.rules.kinds[kind]
    for slot in world.actors[: world.actor_count if row.layer else 0]:
        other = world.units[slot]
        is_near = length(other.position - place) < 0.9 * (row.radius + other.radius)
        if is_near and other.layer == row.layer and other.alive and not other.hidden:
            return True
    return False


@compiled
def _room_for(world: World, kind: int, point: complex) -> complex:
    """As in the game, a building that does not fit goes to a place nearby."""
    row, way = world.rules.kinds[kind], 1 + 0j
    for slot in world.listed[: world.listed_count if row.is_gas_building else 0]:
        geyser = world.units[slot]
        if world.rules.kinds[geyser.kind].is_geyser and length(geyser.position - point) <= 2:
            return geyser.position
    for index in range(900):
        place = inside(world, point + way * (0.5 * math.sqrt(index)))
        site = snapped(nearest_open(world, WALKERS, place, 0, CLIFF), row.width, row.height)
        if _is_vacant(world, site, row.width, row.height):
            return site
        way *= _GOLDEN_TURN
    return snapped(nearest_open(world, WALKERS, point, 0, CLIFF), row.width, row.height)


@compiled
def _is_vacant(world: World, site: complex, width: int, height: int) -> bool:
    renew_ground(world, WALKERS)
    left, bottom = round(site.real - width / 2), round(site.imag - height / 2)
    for y in range(bottom, bottom + height):
        for x in range(left, left + width):
            if world.scratch.grounds[WALKERS].cells[0, y, x] & TAKEN:
                return False
    return True


@compiled
def _cheat(world: World, number: int, cheat: int) -> None:
    player = world.players[number]
    cheats = player.cheats
    cheats.free ^= cheat == _Cheat.free
    cheats.food ^= cheat == _Cheat.food
    cheats.god ^= cheat == _Cheat.god
    cheats.cooldown ^= cheat == _Cheat.cooldown
    cheats.tech_tree ^= cheat == _Cheat.tech_tree
    cheats.fast_build ^= cheat == _Cheat.fast_build
    cheats.show_map ^= cheat == _Cheat.show_map
    world.has_had_fog |= cheat == _Cheat.show_map
    cheats.control_enemy ^= cheat == _Cheat.control_enemy
    player.minerals += _GIFT * (cheat in (_Cheat.minerals, _Cheat.all_resources))
    player.vespene += _GIFT * (cheat in (_Cheat.gas, _Cheat.all_resources))
    if cheat != _Cheat.upgrade:
        return
    due, count = world.scratch.near, 0  # each use gives one more level
    for ability in world.rules.abilities:
        earlier = ability.needed_upgrades[0]
        if ability.verb == Verb.research and (not earlier or player.upgrades[earlier]):
            due[count] = ability.upgrade
            count += ability.upgrade > 0
    for upgrade in due[:count]:
        grant(world, number, upgrade, 0, 0)
