"""Saving a world, and going back to it. A learner does that for each episode."""

from ..compiler.functions import exported
from .sight import sight_rows
from .world import World

Saved = list[tuple[int, bytes]]  # stretches of its memory, each with its start

_FIXED = {"pathable", "climbable", "placeable", "altitude", "level", "rules", "scratch"}
# The arrays that are in use only up to a count.
_COUNTS = {
    "creep": "height",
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
    counts = {name: getattr(world, count) for name, count in _COUNTS.items()}
    counts["sight"] = sight_rows(world)
    spans: list[list[int]] = []
    for name in World.__annotations__:
        field = world.field(name)
        start = field.ctypes.data - world.memory.ctypes.data
        size = 0 if name in _FIXED else (field[: counts[name]] if name in counts else field).nbytes
        if size and spans and spans[-1][1] == start:
            spans[-1][1] += size
        elif size:
            spans.append([start, start + size])
    return [(start, bytes(_bytes(world)[start:end])) for start, end in spans]


def restore(world: World, saved: Saved) -> None:
    """The world must be of the same map."""
    _clear(world)
    memory = _bytes(world)
    for start, stretch in saved:
        memory[start : start + len(stretch)] = stretch


def _bytes(world: World) -> memoryview:
    return world.memory.reshape(1).view("u1").data


@exported
def _clear(world: World) -> None:
    """What lies beyond the saved counts must be zeros, as a new unit expects."""
    for slot in range(world.unit_count):
        world.units[slot] = world.units[-1]  # which is never used
    world.sight[: sight_rows(world)] = 0
    for ground in world.scratch.grounds:
        ground.is_current = False
