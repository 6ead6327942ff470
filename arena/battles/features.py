"""Masks, observations and the state, in SMAC's order."""

from ..compiler.functions import compiled, exported
from ..terrain.geometry import length
from .battle import FIRST_TARGET, NORTH, NOTHING, STOP, WAYS, Army, Battle, Fighter, Vector


@exported
def describe(battle: Battle) -> None:
    battle.masks[: battle.allies.count * battle.action_count] = 0
    battle.observations.size = battle.state.size = 0
    for agent in range(battle.allies.count):
        _mask(battle, agent)
        _observe(battle, battle.observations, agent)
    _put_state(battle, battle.state)


@compiled
def is_allowed(battle: Battle, agent: int, action: int) -> bool:
    is_action = 0 <= action < battle.action_count
    return is_action and battle.masks[agent * battle.action_count + action] > 0


@compiled
def _mask(battle: Battle, agent: int) -> None:
    me, first = battle.allies.fighters[agent], agent * battle.action_count
    battle.masks[first + (STOP if me.health else NOTHING)] = True
    if not me.health:
        return
    for index, way in enumerate(WAYS):
        at = me.position + way * battle.east * (battle.move_amount / 2)
        x, y = int(at.real), int(at.imag)
        is_inside = 0 <= x < battle.size.real and 0 <= y < battle.size.imag
        battle.masks[first + NORTH + index] = is_inside and not battle.blocked[y, x]
    role = battle.roles[me.role]
    army = battle.allies if role.heals else battle.enemies
    for index, other in enumerate(army.fighters[: army.count]):
        if other.health and not (role.heals and battle.roles[other.role].heals):
            distance = length(other.position - me.position)
            battle.masks[first + FIRST_TARGET + index] = distance <= role.range


@compiled
def _observe(battle: Battle, out: Vector, agent: int) -> None:
    me, start, allies, enemies = (
        battle.allies.fighters[agent],
        out.size,
        battle.allies,
        battle.enemies,
    )
    for action in range(NORTH, FIRST_TARGET):
        _put(out, is_allowed(battle, agent, action))
    for index, other in enumerate(enemies.fighters[: enemies.count]):
        _put_other(battle, me, enemies, other, is_allowed(battle, agent, FIRST_TARGET + index))
    for index, other in enumerate(allies.fighters[: allies.count]):
        if index != agent:
            _put_other(battle, me, allies, other, True)
    _put(out, me.health / me.health_max)
    _put_shield(out, allies, me)
    if battle.obs_own_pos:
        _put_point(out, _from_centre(battle, me) + battle.size * 0.5, battle.size)
    _put_type(battle, out, me)
    _blank_unless(out, start, me.health > 0)


@compiled
def _put_other(battle: Battle, me: Fighter, army: Army, other: Fighter, flag: bool) -> None:
    out, sight = battle.observations, battle.roles[me.role].sight
    start, way = out.size, complex(other.position - me.position)
    distance = length(way)
    _put(out, flag)
    _put(out, distance / sight)
    _put_point(out, way * battle.east.conjugate(), complex(sight, sight))
    _put(out, other.health / other.health_max)
    _put_shield(out, army, other)
    _put_type(battle, out, other)
    _blank_unless(out, start, other.health > 0 and distance < sight)


@compiled
def _put_state(battle: Battle, out: Vector) -> None:
    for side in range(2):
        army = battle.enemies if side else battle.allies
        for unit in army.fighters[: army.count]:
            start, role = out.size, battle.roles[unit.role]
            _put(out, unit.health / unit.health_max)
            if not side:
                _put(out, (unit.energy if role.heals else unit.cooldown) / role.full_charge)
            _put_point(out, _from_centre(battle, unit), battle.extent)
            _put_shield(out, army, unit)
            _put_type(battle, out, unit)
            _blank_unless(out, start, unit.health > 0)
    for action in battle.actions[: battle.allies.count * battle.state_last_action]:
        _put_one_hot(out, action if battle.steps else -1, battle.action_count)


@compiled
def _from_centre(battle: Battle, unit: Fighter) -> complex:
    return (unit.position - battle.size * 0.5) * battle.east.conjugate()


@compiled
def _put_shield(out: Vector, army: Army, unit: Fighter) -> None:
    if army.has_shields:
        _put(out, unit.shield / max(unit.shield_max, 1))


@compiled
def _put_type(battle: Battle, out: Vector, unit: Fighter) -> None:
    _put_one_hot(out, unit.role, battle.type_bits)


@compiled
def _put_one_hot(out: Vector, hot: int, count: int) -> None:
    for index in range(count):
        _put(out, index == hot)


@compiled
def _put_point(out: Vector, point: complex, scale: complex) -> None:
    _put(out, point.real / scale.real)
    _put(out, point.imag / scale.imag)


@compiled
def _put(out: Vector, value: float) -> None:
    out.data[out.size] = value
    out.size += 1


@compiled
def _blank_unless(out: Vector, start: int, is_shown: bool) -> None:
    if not is_shown:
        out.data[start : out.size] = 0
