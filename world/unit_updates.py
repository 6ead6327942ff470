"""Reads what may change about a listed unit in any frame."""

from collections.abc import Callable
from operator import attrgetter

from .table import Array, Ids, Table, read

InSight = Callable[[Ids], Array]


def read_figures(table: Table, ids: Ids, loop: int, in_sight: InSight) -> list[int]:
    """Returns the units that are now seen to be finished."""
    places = [*map(attrgetter("pos"), table.raws[ids])]
    table.x[ids], table.y[ids], table.seen_at[ids] = read("x", places), read("y", places), loop
    ids = ids[table.in_view[ids]]
    raws = table.raws[ids]
    vitality = read("health", raws) + read("shield", raws)
    damage, table.vitality[ids] = table.vitality[ids] - vitality, vitality
    if len(hurt := ids[damage > 0]):
        table.hurt_at[hurt], table.damage[hurt] = loop, damage[damage > 0]
    unfinished = ids[~table.finished[ids]].tolist()
    if finished := [id_ for id_ in unfinished if table.raws[id_].build_progress >= 1]:
        table.finished[finished] = True
    holders = ids[table.holds_resources[ids]]
    table.contents[holders] = [
        raw.mineral_contents or raw.vespene_contents for raw in table.raws[holders]
    ]
    if len(walkers := ids[table.walks_in_fog[ids]]):
        table.hallucination[walkers] |= read("is_hallucination", table.raws[walkers], bool)
        # Version 4.10 marks an attacker on unseen high ground as visible.
        table.visible[walkers] = seen = in_sight(walkers)
        table.visible[walkers[~seen]] = read("is_flying", table.raws[walkers[~seen]], bool)
    return finished
