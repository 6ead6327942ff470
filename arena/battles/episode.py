"""An episode's start, its rewards and its end."""

from ..compiler.functions import compiled, exported
from .battle import GOING_ON, LOST, MOST_FIGHTERS, OUT_OF_TIME, TIED, WON, Army, Battle, Fighter
from .features import describe


@exported
def begin(battle: Battle) -> None:
    """The table has the new units, in any order."""
    battle.steps, battle.ending, battle.reward = 0, GOING_ON, 0
    for army in battle.allies, battle.enemies:
        _sort(army, battle.east)
        _take_stock(battle, army)
    for intent in battle.intents[: battle.allies.count]:
        intent.target_tag = 0
    rewards, enemies = battle.rewards, battle.enemies
    battle.most_reward = enemies.vitality + enemies.count * rewards.death_value + rewards.win
    describe(battle)


@exported
def conclude_step(battle: Battle) -> None:
    """The table has the units as the step has left them."""
    allies, enemies, rewards = battle.allies, battle.enemies, battle.rewards
    lost, gained = _worth(battle, allies), _worth(battle, enemies)
    have_fallen, have_won = not _take_stock(battle, allies), not _take_stock(battle, enemies)
    lost, gained = lost - _worth(battle, allies), gained - _worth(battle, enemies)
    battle.steps += 1
    if have_fallen or have_won:
        battle.ending = TIED if have_fallen and have_won else WON if have_won else LOST
    elif battle.steps >= battle.episode_limit:
        battle.ending = OUT_OF_TIME
    is_won, is_lost = int(battle.ending == WON), int(battle.ending == LOST)
    reward = gained - rewards.negative_scale * lost
    if rewards.only_positive:
        reward = abs(gained) if rewards.regrowth else max(gained, 0)
    reward += rewards.win * is_won + rewards.defeat * is_lost
    if rewards.scale:
        reward *= rewards.scale_rate / battle.most_reward
    battle.reward = is_won - is_lost if rewards.sparse else reward
    describe(battle)


@compiled
def _worth(battle: Battle, army: Army) -> float:
    return army.vitality - army.dead * battle.rewards.death_value


@compiled
def _take_stock(battle: Battle, army: Army) -> bool:
    """Whether it can still fight, which healers alone cannot."""
    army.vitality, army.dead, fights = 0, 0, False
    for unit in army.fighters[: army.count]:
        if unit.health:
            army.vitality += float(unit.health) + unit.shield
            fights |= not battle.roles[unit.role].heals
        else:
            army.dead += 1
    return fights


@compiled
def _sort(army: Army, east: complex) -> None:
    fighters = army.fighters
    for last in range(1, army.count):
        fighters[MOST_FIGHTERS], place = fighters[last], last
        while place and _comes_before(fighters[MOST_FIGHTERS], fighters[place - 1], east):
            fighters[place] = fighters[place - 1]
            place -= 1
        fighters[place] = fighters[MOST_FIGHTERS]


@compiled
def _comes_before(one: Fighter, other: Fighter, east: complex) -> bool:
    """By type, x and y."""
    here, there = one.position * east.conjugate(), other.position * east.conjugate()
    if one.role != other.role:
        return one.role < other.role
    if here == there:
        return one.tag < other.tag
    return here.real < there.real if here.real != there.real else here.imag < there.imag
