"""A computer player's plan, put together from its level, its build and its race."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from ..data.rulebook import RACES, TREE, table

Step = tuple[float, str, int]

_PLANS = table("plans.toml", beside=__file__)


@dataclass(frozen=True)
class Answer:
    """What it buys against something that it has seen."""

    first: Sequence[tuple[str, int]] = ()  # how many to have of each, even before troops
    then: Sequence[tuple[str, int]] = ()
    each_base: str = ""  # static defence
    army: Mapping[str, float] = field(default_factory=dict)


@dataclass(frozen=True)
class Plan:
    workers: int
    builders: int  # buildings under way at once
    steps: Sequence[Step]
    army: Mapping[str, float]  # the mix, by numbers of units
    first_wave_minute: float
    wave_minutes: float  # at least this long between waves
    waves: Sequence[float]  # the supply of each; the last repeats
    reserve: int  # supply that it keeps at home beyond the next wave
    build: str = ""
    guard: float = 0  # for each worker past the 16th, the supply of troops that comes before more
    interval: int = 32  # loops between rounds of thinking, in peace
    answers: Mapping[str, Answer] = field(default_factory=dict)  # with none, it does not scout
    regroups: bool = False  # an attack waits for its stragglers, and falls back when beaten
    habits: Sequence[str] = ()  # the verbs of the abilities that it uses
    surplus: str = ""  # what it builds more of when money piles up


def plan_for(level: str, build: str, race: str, rng: np.random.Generator) -> Plan:
    terms, orders = dict(_PLANS["levels"][level]), _PLANS[race]
    choices = terms.pop("builds", list(_PLANS["builds"]))
    if build == "random":
        build = choices[rng.integers(len(choices))]
    limits = Limits(**terms.pop("limits"))
    wanted = _PLANS["builds"].get(build, {}) | orders[build]
    steps = sorted(
        wanted["steps"] + orders["every"]["steps"] * (build in _PLANS["builds"]),
        key=lambda step: step[0],
    )
    derived = {
        "build": build,
        "steps": limits.applied_to(steps, race),
        "workers": min(limits.workers, wanted.get("workers", limits.workers)),
        "first_wave_minute": max(limits.first_wave_minute, wanted.get("first_wave_minute", 0)),
        "waves": [min(limits.wave, wave) for wave in wanted.get("waves", ())],
        "answers": {name: Answer(**orders["against"][name]) for name in terms.pop("answers", ())},
        "surplus": orders["every"]["surplus"] * terms.pop("spends_surplus", False),
    }
    return Plan(**wanted | derived | terms)


@dataclass(frozen=True)
class Limits:
    """What keeps a level from playing a build to the full."""

    pace: float = 1  # its steps come so many times as late
    workers: int = 200
    bases: Sequence[float] = (0,) * 9  # the minute from which it may have each
    upgrades: int = 99
    first_wave_minute: float = 0
    wave: float = 200

    def applied_to(self, steps: Sequence[Step], race: str) -> list[Step]:
        upgrades = [name for _, name, _ in steps if name in TREE.upgrades]
        kept = []
        for minute, name, count in steps:
            is_base = name == RACES[race].town_hall
            if name not in upgrades[self.upgrades :] and not (is_base and count > len(self.bases)):
                kept.append(
                    (max(minute * self.pace, is_base and self.bases[count - 1]), name, count)
                )
        return kept
