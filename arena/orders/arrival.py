"""Commands on their way: from a request to the loop at which they take effect."""

from collections.abc import Sequence
from itertools import accumulate, chain
from typing import NamedTuple

from ..compiler.functions import exported
from ..state.player import Result
from ..state.vision import slot_of
from ..state.world import MOST_COMMANDS, MOST_TAGS, World
from .commands import obey, switch_autocast


class Wish(NamedTuple):
    """A command as it arrives. See `Command`."""

    ability_id: int
    tags: Sequence[int] = ()
    target_tag: int | None = None
    point: complex | None = None
    queue: bool = False
    switches: bool = False
    subject: int = 0
    owner: int = 0
    amount: float = 0


def submit(world: World, player: int, due: int, wishes: Sequence[Wish]) -> list[int]:
    """Judge the commands, keep those that pass for the loop that is due, and give the results."""
    first, first_tag = world.command_count, world.tag_count
    *starts, end = accumulate((len(wish.tags) for wish in wishes), initial=first_tag)
    if first + len(wishes) > MOST_COMMANDS or end > MOST_TAGS:
        return [Result.Error] * len(wishes)
    rows = [
        (
            *(due, player, min(id_, 2**31 - 1), queue, switches),
            *(target is not None, point is not None, target or 0, point or 0),
            *(start, len(tags), subject, owner, amount),
        )
        for (id_, tags, target, point, queue, switches, subject, owner, amount), start in zip(
            wishes, starts, strict=True
        )
    ]
    world.field("commands")[first : first + len(rows)] = rows
    world.tags[first_tag:end] = list(chain.from_iterable(wish.tags for wish in wishes))
    world.tag_count = end
    judge(world, len(rows))
    return world.scratch.field("results")[: len(rows)].tolist()


@exported
def judge(world: World, count: int) -> None:
    """The commands that follow those which are waiting."""
    for index, command in enumerate(world.commands[world.command_count :][:count]):
        refusal = 0
        if world.players[command.player].cheats.control_enemy and command.tag_count:
            owner = world.units[slot_of(world, world.tags[command.first_tag])].owner
            command.player = owner or command.player
        if command.switches:
            refusal = switch_autocast(world, command, False)
        elif command.ability_id >= 0:
            refusal = obey(world, command, False)
        world.scratch.results[index] = refusal or Result.Success
        if not refusal:
            world.commands[world.command_count] = command
            world.command_count += 1
