"""Units as exactly as a trained policy needs them."""

import numpy as np
from s2clientprotocol import raw_pb2

from ..ontology.model import UnitType
from ..proto import percepts_pb2 as percepts
from ..world.world import World
from .facts import NO_FACTS, Facts
from .providers import global_percept
from .shared_columns import Column, rounded_up, types


def _fights(form: UnitType) -> bool:
    return form.group in ("worker", "army")


@global_percept(percepts.Combatant)
def combatant(world: World) -> Facts:
    known = world.select(np.concatenate([world.entities().ids, world.enemies.ids]))
    is_listed = known.seen_at == world.loop
    ids = known.ids[known.visible & is_listed & known.of_form(_fights)]
    if not len(ids):
        return NO_FACTS
    rows = world.select(ids)

    def share(field: str) -> Column:
        return lambda: rounded_up(100 * rows.read(field) / rows.read(f"{field}_max").clip(1))

    return Facts(
        rows.ids,
        types(rows),
        lambda: rows.read("alliance") == raw_pb2.Enemy,
        lambda: rows.read("is_flying", bool),
        lambda: (100 * rows.x).astype(int),
        lambda: (100 * rows.y).astype(int),
        share("health"),
        share("shield"),
    )
