"""A battle that is played on the arena's arrays, with no message between."""

from ..compiler.functions import compiled, exported
from ..loop import advance
from ..orders.arrival import judge
from ..state.vision import sees, slot_of, tag
from ..state.world import World
from .battle import Army, Battle
from .episode import begin, conclude_step
from .intents import intend


@exported
def enlist(world: World, battle: Battle, first_slot: int) -> None:
    """Begins it with the units that have come since that slot, and that the player sees."""
    battle.allies.count = battle.enemies.count = 0
    for unit in world.units[first_slot : world.unit_count]:
        army = battle.allies if unit.owner == battle.player else battle.enemies
        for index, role in enumerate(battle.roles):
            if role.kind == unit.kind and sees(unit, battle.player):
                army.fighters[army.count].tag = tag(unit.slot)
                army.fighters[army.count].role = index
                army.count += 1
    _read(world, battle.allies, battle.player)
    _read(world, battle.enemies, battle.player)
    begin(battle)


@exported
def step(world: World, battle: Battle) -> None:
    give_orders(world, battle)
    advance(world, world.loop + battle.step_mul)
    look_back(world, battle)


@exported
def give_orders(world: World, battle: Battle) -> None:
    intend(battle)
    count = 0
    for agent, intent in enumerate(battle.intents[: battle.allies.count]):
        if intent.ability_id:
            world.commands[world.command_count + count] = world.commands[-1]  # which is never used
            command = world.commands[world.command_count + count]
            command.due, command.player = world.loop + 1, battle.player
            command.ability_id = intent.ability_id
            command.has_target, command.target_tag = intent.target_tag > 0, intent.target_tag
            command.has_point, command.point = intent.has_point, intent.point
            command.first_tag, command.tag_count = world.tag_count, 1
            world.tags[world.tag_count] = battle.allies.fighters[agent].tag
            world.tag_count += 1
            count += 1
    judge(world, count)


@exported
def look_back(world: World, battle: Battle) -> None:
    _read(world, battle.allies, battle.player)
    _read(world, battle.enemies, battle.player)
    conclude_step(battle)


@compiled
def _read(world: World, army: Army, player: int) -> None:
    for fighter in army.fighters[: army.count]:
        unit = world.units[slot_of(world, fighter.tag)]
        if not sees(unit, player) or unit.hidden:
            fighter.health = 0
            continue
        fighter.position, fighter.energy = unit.position, unit.energy
        fighter.health, fighter.health_max = unit.health, unit.stats.health
        fighter.shield, fighter.shield_max = unit.shield, world.rules.kinds[unit.kind].shields
        fighter.cooldown = max(0, unit.ready_at - world.loop) * (unit.owner == player)
