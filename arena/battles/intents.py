"""From the agents' actions to commands."""

import math

from ..compiler.functions import compiled, exported
from ..terrain.geometry import length
from .battle import (
    ATTACKING,
    FIRST_TARGET,
    HEALING,
    MOVING,
    NORTH,
    NOTHING,
    STOP,
    STOPPING,
    WAYS,
    Battle,
)
from .features import is_allowed


@exported
def first_masked(battle: Battle) -> int:
    """The first agent whose action is not allowed, or -1."""
    for agent in range(0 if battle.heuristic_ai else battle.allies.count):
        if not is_allowed(battle, agent, battle.actions[agent]):
            return agent
    return -1


@exported
def intend(battle: Battle) -> None:
    for agent, me in enumerate(battle.allies.fighters[: battle.allies.count]):
        if battle.heuristic_ai:
            battle.actions[agent] = _heuristic(battle, agent) if me.health else NOTHING
        intent, action = battle.intents[agent], battle.actions[agent]
        intent.ability_id, intent.target_tag = 0, 0
        intent.has_point = NORTH <= action < FIRST_TARGET
        if action == STOP:
            intent.ability_id = battle.abilities[STOPPING]
        elif intent.has_point:
            intent.ability_id = battle.abilities[MOVING]
            at = me.position + WAYS[action - NORTH] * battle.east * battle.move_amount
            far = battle.size - (0.01 + 0.01j)  # a game refuses a point off the map
            intent.point = complex(min(max(at.real, 0), far.real), min(max(at.imag, 0), far.imag))
        elif action != NOTHING:
            heals = battle.roles[me.role].heals
            army = battle.allies if heals else battle.enemies
            intent.ability_id = battle.abilities[HEALING if heals else ATTACKING]
            intent.target_tag = army.fighters[action - FIRST_TARGET].tag


@compiled
def _heuristic(battle: Battle, agent: int) -> int:
    """SMAC's: attack the closest enemy until it is dead, or heal the closest who is hurt."""
    me = battle.allies.fighters[agent]
    role = battle.roles[me.role]
    army, closest, least = battle.allies if role.heals else battle.enemies, STOP, math.inf
    for index, other in enumerate(army.fighters[: army.count]):
        is_healer, distance = battle.roles[other.role].heals, length(other.position - me.position)
        suits = role.hits_air or not is_healer
        if role.heals:
            suits = other.health < other.health_max and not is_healer
        if suits and other.health and other.tag == battle.intents[agent].target_tag:
            return FIRST_TARGET + index
        if suits and other.health and distance < least:
            closest, least = FIRST_TARGET + index, distance
    return closest
