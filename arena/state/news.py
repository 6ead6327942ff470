"""What players are told once: deaths, failures and alerts. And what goes into their scores."""

from s2clientprotocol import sc2api_pb2

from ..compiler.functions import compiled
from ..compiler.records import constants
from ..data.rulebook import REACTIONS
from ..terrain.geometry import length
from .unit import Unit
from .world import World

Alert = constants(sc2api_pb2.Alert.items())


@compiled
def tell(world: World, player: int, slot: int, ability_id: int, result: int, alert: int) -> None:
    if world.players[player].listens and world.news_count < len(world.news):
        news = world.news[world.news_count]
        news.player, news.slot, news.alert = player, slot, alert
        news.ability_id, news.result = ability_id, result
        world.news_count += 1


@compiled
def alert(world: World, player: int, which: int) -> None:
    tell(world, player, 0, 0, 0, which)


@compiled
def alert_of_attack(world: World, victim: Unit) -> None:
    player = world.players[victim.owner]
    is_recent = player.alerted_at and world.loop < player.alerted_at + REACTIONS.alert_loops
    if not is_recent or length(victim.position - player.alerted_place) > REACTIONS.alert_radius:
        player.alerted_at, player.alerted_place = world.loop, victim.position
        is_structure = world.rules.kinds[victim.kind].is_structure
        alert(
            world,
            victim.owner,
            Alert.BuildingUnderAttack if is_structure else Alert.UnitUnderAttack,
        )


@compiled
def count_as_made(world: World, unit: Unit) -> None:
    row, score = world.rules.kinds[unit.kind], world.players[unit.owner].score
    score.made_value[int(row.is_structure)] += row.minerals + row.gas
    score.made[0, row.category] += row.minerals
    score.made[1, row.category] += row.gas
    world.power_is_stale = world.census_is_stale = True


@compiled
def count_as_killed(world: World, unit: Unit) -> None:
    row, killer = world.rules.kinds[unit.kind], world.players[unit.killer].score
    is_own = unit.killer == unit.owner
    if not is_own:
        killer.killed_value[int(row.is_structure)] += row.minerals + row.gas
    for resource, value in enumerate((row.minerals, row.gas)):
        world.players[unit.owner].score.lost[resource, row.category] += value
        (killer.friendly_fire if is_own else killer.killed)[resource, row.category] += value
