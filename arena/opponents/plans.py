"""A computer player's plan, put together from its level, its build and its race."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from ..data.rulebook import RACES, TREE, table

Step = tuple[float, str, int]

BUILDS = ("rush", "timing", "power", "macro", "air")  # the API's
_PLANS = table("plans.toml", beside=__file__)


@dataclass(frozen=True)
class Answer:
    """What it buys against something that it has seen."""

    first: Sequence[tuple[str, int]] = ()  # how many to have of each, even before troops
    then: Sequence[tuple[str, int]] = ()
    each_base: str = ""  # static defence
    army: Mapping[str, float] = field(default_factory=dict)
    weight: float = 1  # of that mix beside the build's, if the enemy's whole army calls for it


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
    is_tactical: bool = False  # it keeps together, focuses its fire, and falls back when beaten
    habits: Sequence[str] = ()  # the verbs of the abilities that it uses
    surplus: str = ""  # what it builds more of when money piles up


@dataclass(frozen=True)
class Limits:
    """What keeps a level from playing a build to the full."""

    pace: float = 1  # its steps come so many times as late
    workers: float = math.inf
    bases: Sequence[float] = (0,) * 9  # the minute from which it may have each
    upgrades: int = 99
    forgone: Sequence[str] = ()  # what it leaves out of the steps and the mix
    first_wave_minute: float = 0
    wave: float = math.inf  # supply

    def applied_to(self, plan: Plan, race: str) -> Plan:
        upgrades = dict.fromkeys(name for _, name, _ in plan.steps if name in TREE.upgrades)
        forgone, steps = [*list(upgrades)[self.upgrades :], *self.forgone], []
        for minute, name, count in plan.steps:
            if name == RACES[race].town_hall:
                if count <= len(self.bases):
                    steps.append((max(minute * self.pace, self.bases[count - 1]), name, count))
            elif name not in forgone:
                steps.append((minute * self.pace, name, count))
        return replace(
            plan,
            steps=steps,
            army={name: share for name, share in plan.army.items() if name not in forgone},
            workers=min(plan.workers, self.workers),
            first_wave_minute=max(plan.first_wave_minute, self.first_wave_minute),
            waves=[min(wave, self.wave) for wave in plan.waves],
        )


def plan_for(level: str, build: str, race: str, rng: np.random.Generator) -> Plan:
    terms, rows = dict(_PLANS["levels"][level]), _PLANS[race]
    usual, limits = terms.pop("usual_build", ""), Limits(**terms.pop("limits", {}))
    if build == "random":
        build = usual or BUILDS[rng.integers(len(BUILDS))]
    fields = _PLANS["builds"][build] | rows[build] | terms
    shared = rows["shared"] if fields.pop("shares_steps", True) else []
    fields["steps"] = sorted(fields["steps"] + shared, key=lambda step: step[0])
    fields["answers"] = {sign: Answer(**rows["against"][sign]) for sign in terms.get("answers", ())}
    fields["surplus"] = terms.get("surplus", {}).get(race, "")
    return limits.applied_to(Plan(build=build, **fields), race)
