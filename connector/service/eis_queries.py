"""EIS's queries: properties of the match and of entities, as text."""

from collections.abc import Callable
from typing import Protocol

from ...proto import environment_pb2 as pb
from ...world.world import World
from ..entities import Entity


class Match(Protocol):
    @property
    def world(self) -> World: ...
    @property
    def outcome(self) -> pb.Outcome | None: ...


OF_MATCH: dict[str, Callable[[Match], object]] = {
    "loop": lambda match: match.world.loop,
    "map": lambda match: match.world.game_info.map_name,
    "race": lambda match: match.world.race,
    "score": lambda match: match.world.observation.score.score,
    "result": lambda match: match.outcome and pb.Outcome.Name(match.outcome).lower(),
    # GOAL asks for "REWARD agent", and all agents share the team's.
    "REWARD": lambda match: {pb.VICTORY: 1, pb.DEFEAT: -1}.get(match.outcome or pb.TIE, 0),
}
OF_ENTITY: dict[str, Callable[[Entity], object]] = {
    "name": lambda entity: entity.name,
    "type": lambda entity: entity.type,
    "tag": lambda entity: entity.unit and entity.unit.tag,
    "position": lambda entity: entity.unit and f"{entity.unit.x:g} {entity.unit.y:g}",
    "presence": lambda entity: entity.unit and entity.unit.presence.name.lower(),
}


def read(match: Match, entity: Entity | None, name: str) -> str | None:
    if entity:
        value = OF_ENTITY[name](entity) if name in OF_ENTITY else None
    else:
        name = name.partition(" ")[0]
        value = OF_MATCH[name](match) if name in OF_MATCH else None
    return None if value is None else str(value)
