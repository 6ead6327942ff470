"""The post-mortem's figures, as `--json` has them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import takewhile
from statistics import median
from typing import Any

import numpy as np

from ...ontology.model import LOOPS_PER_SECOND
from ...world.table import Array
from .history import Death, History, Sample

Figures = dict[str, Any]

PILED_UP = 1000  # minerals and gas
FIGHT_GAP = 10 * LOOPS_PER_SECOND  # with no death, after which a fight is over
LONGEST_FIGHT = 60 * LOOPS_PER_SECOND  # or a stream of reinforcements would make one of the game
TIMELINE_STEP = 10  # samples


def figures(history: History) -> Figures:
    columns = np.array(history.samples, np.int64).T
    of = dict(zip(Sample._fields, columns, strict=True))
    loops, last = of["loop"], history.samples[-1]
    seconds = np.diff(loops, append=loops[-1]) / LOOPS_PER_SECOND  # for which each sample stands
    money = of["minerals"] + of["gas"]
    shown = np.unique([*range(0, len(loops), TIMELINE_STEP), len(loops) - 1])
    return {
        "supply_blocked": {
            "seconds": round(seconds @ of["supply_blocked"]),
            "spans": [
                {"from": int(loops[a]), "to": int(loops[b]), "cap": int(of["supply_cap"][a])}
                for a, b in _spans(of["supply_blocked"])
            ],
        },
        "unspent": {
            "minerals": round(of["minerals"].mean()),
            "gas": round(of["gas"].mean()),
            **_peak(money, loops),
            "piled_up_at": next(iter(loops[money >= PILED_UP].tolist()), None),
        },
        "idle_workers": {
            "share": _share(of["idle_workers"].sum(), of["workers"].sum()),
            **_peak(of["idle_workers"], loops),
        },
        "idle_production": {
            "share": _share(history.idle_production.total(), history.production.total()),
            "by_type": {
                name: _share(idle, history.production[name])
                for name, idle in history.idle_production.most_common()
            },
        },
        "army": _peak(of["army_value"], loops),
        "lost": last.lost_value,
        "killed": last.killed_value,
        "fights": [*fights(history)],
        "timeline": {name: column[shown].tolist() for name, column in of.items()},
    }


def fights(history: History) -> Iterator[Figures]:
    samples = history.samples
    traded = [sample.lost_value + sample.killed_value for sample in samples]
    runs: list[list[int]] = []  # the sample before the first death, and the one after the last
    for index in (np.diff(traded).nonzero()[0] + 1).tolist():
        loop = samples[index].loop
        if (
            runs
            and loop - samples[runs[-1][1]].loop <= FIGHT_GAP
            and loop - samples[runs[-1][0]].loop <= LONGEST_FIGHT
        ):
            runs[-1][1] = index
        else:
            runs.append([index - 1, index])
    for first, last in runs:
        yield _fight(samples[first : last + 1], history.deaths)


def _fight(samples: list[Sample], deaths: Iterable[Death]) -> Figures:
    before, after = samples[0], samples[-1]
    dead = [d for d in takewhile(lambda d: d.loop <= after.loop, deaths) if d.loop > before.loop]
    return {
        "from": before.loop,
        "to": after.loop,
        "x": int(median(death.x for death in dead)) if dead else None,
        "y": int(median(death.y for death in dead)) if dead else None,
        "army": max(sample.army_value for sample in samples),
        "enemy_army": max(sample.enemy_army_value for sample in samples),
        "lost": after.lost_value - before.lost_value,
        "killed": after.killed_value - before.killed_value,
        "lost_units": dict(Counter(d.type for d in dead if d.is_own).most_common()),
        "killed_units": dict(Counter(d.type for d in dead if not d.is_own).most_common()),
    }


def _spans(flags: Array) -> list[list[int]]:
    """For each run of samples, its first and the one that ends it."""
    edges = np.diff(flags[:-1], prepend=0, append=0).nonzero()[0]
    return edges.reshape(-1, 2).tolist()


def _peak(values: Array, loops: Array) -> Figures:
    return {"peak": int(values.max()), "peak_at": int(loops[values.argmax()])}


def _share(part: int, whole: int) -> float:
    return round(min(1, float(part / whole)), 3) if whole else 0
