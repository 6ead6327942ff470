"""The match: its clock, its players and its end."""

from collections.abc import Iterator

from s2clientprotocol import sc2api_pb2

from ..proto import percepts_pb2 as percepts
from ..proto.terms import Row
from ..world.catalog import race_atom
from ..world.world import World
from .providers import fixed_percept, global_percept


@global_percept(percepts.Gameframe)
def gameframe(world: World) -> Iterator[Row]:
    yield (world.loop,)


@fixed_percept(percepts.OwnRace)
def own_race(world: World) -> Iterator[Row]:
    yield (world.race,)


@fixed_percept(percepts.EnemyPlayer)
def enemy_player(world: World) -> Iterator[Row]:
    for player in sorted(world.game_info.player_info, key=lambda player: player.player_id):
        if player.player_id != world.player_id and player.type != sc2api_pb2.Observer:
            nameless = "computer" if player.type == sc2api_pb2.Computer else "opponent"
            yield (player.player_name or nameless, race_atom(player.race_requested))


@global_percept(percepts.Said)
def said(world: World) -> Iterator[Row]:
    for line in world.chat:
        yield ("self" if line.player_id == world.player_id else "enemy", line.message)


@global_percept(percepts.Winner)
def winner(world: World) -> Iterator[Row]:
    if world.won is not None:
        yield (world.won,)
