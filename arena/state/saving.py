"""Saving a world, and going back to it."""

import numpy as np

from .world import World

Saved = dict[str, np.ndarray]

# The arrays that are in use only up to a count.
_COUNTS = {
    "units": "unit_count",
    "actors": "actor_count",
    "listed": "listed_count",
    "orders": "order_count",
    "missiles": "missile_count",
    "casts": "cast_count",
    "commands": "command_count",
    "tags": "tag_count",
    "news": "news_count",
    "patches": "patch_count",
}


def save(world: World) -> Saved:
    return {
        name: (field[: getattr(world, _COUNTS[name])] if name in _COUNTS else field).copy()
        for name in World.__annotations__.keys() - {"rules", "scratch"}
        for field in [world.field(name)]
    }


def restore(world: World, saved: Saved) -> None:
    world.field("units")[: world.unit_count] = 0  # a new unit counts on finding zeros
    for name, values in saved.items():
        world.field(name)[slice(len(values)) if name in _COUNTS else ...] = values
    world.scratch.field("grounds")["is_current"] = False
