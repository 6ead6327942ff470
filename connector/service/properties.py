"""EIS's queries: properties of the match and of entities, as text."""

from collections.abc import Callable

from ...proto import environment_pb2 as pb
from ..connector import Connector
from ..entities import Entity

OF_MATCH: dict[str, Callable[[Connector], object]] = {
    "loop": lambda connector: connector.world.loop,
    "map": lambda connector: connector.world.game_info.map_name,
    "race": lambda connector: connector.world.race,
    "score": lambda connector: connector.world.observation.score.score,
    "result": lambda connector: connector.outcome and pb.Outcome.Name(connector.outcome).lower(),
    # GOAL asks for "REWARD agent", and all agents share the team's.
    "REWARD": lambda connector: {pb.VICTORY: 1, pb.DEFEAT: -1}.get(connector.outcome or pb.TIE, 0),
}
OF_ENTITY: dict[str, Callable[[Entity], object]] = {
    "name": lambda entity: entity.name,
    "type": lambda entity: entity.type,
    "tag": lambda entity: entity.unit and entity.unit.tag,
    "position": lambda entity: entity.unit and f"{entity.unit.x:g} {entity.unit.y:g}",
    "presence": lambda entity: entity.unit and entity.unit.presence.name.lower(),
}


def read(connector: Connector, entity: Entity | None, name: str) -> str | None:
    if entity:
        value = OF_ENTITY[name](entity) if name in OF_ENTITY else None
    else:
        name = name.partition(" ")[0]
        value = OF_MATCH[name](connector) if name in OF_MATCH else None
    return None if value is None else str(value)
