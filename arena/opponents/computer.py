"""The computer players. They see and do only what a client could."""

import numpy as np

from .army import Army
from .controls import Controls
from .economy import assign_workers
from .habits import use_abilities
from .intelligence import Intelligence
from .placement import Placement
from .plans import plan_for
from .purchases import Purchases
from .scene import KINDS_BY_NAME, Scene, supply_of
from .scouting import Scouting

_PATIENCE = 5  # minutes for which it holds out with no town hall, or with no units
# A town hall or its larvae would never be free for these otherwise.
_BEFORE_WORKERS = ("OrbitalCommand", "Lair", "Hive", "Queen", "SpawningPool")
_CANCELS_UNTIL = 2.5  # the minute after which a rush no longer makes it give up a new base
_SPARE, _SPARE_WHEN_RUSHED = 450, 200  # minerals that count as a surplus
_LEAST_SHARE = 0.2  # of the enemy's army that it expects, of whatever it has seen a sign of
_MOST_PRODUCTION = 4  # buildings for each base


class Computer:
    def __init__(
        self, controls: Controls, level: str, build: str, rng: np.random.Generator
    ) -> None:
        delay = rng.uniform(0, 0.5)
        self.plan = plan_for(level, build, controls.race, rng)
        self._intelligence = Intelligence(controls.home, controls.starts)
        self._scouting = Scouting(controls.home, controls.starts)
        self._placement = Placement(controls.terrain, controls.home)
        self._army = Army(controls, self.plan, self._intelligence, delay)
        self._next_purchase = 0
        self._helpless_for, self._last_able = 0.0, 0.0

    @property
    def concedes(self) -> bool:
        return self._helpless_for >= _PATIENCE

    def think(self, controls: Controls) -> int:
        """Give commands, and return the loops until it wants to think again."""
        scene, plan = Scene(controls), self.plan
        if scene.view.supply_used and scene.halls:
            self._last_able = scene.minute
        self._helpless_for = scene.minute - self._last_able
        if plan.answers:
            self._intelligence.update(scene)
            self._scouting.send(scene, self._placement)
        use_abilities(scene, plan, self._intelligence)
        self._army.lead(scene, self._placement)
        if scene.view.loop >= self._next_purchase:
            self._next_purchase = scene.view.loop + plan.interval
            self._spend(scene)
        assign_workers(scene, 30 if self._intelligence.is_rushed else 300)
        return plan.interval // 2 if plan.answers and self._army.intruders else plan.interval

    def _spend(self, scene: Scene) -> None:
        """In order of urgency."""
        plan, intelligence = self.plan, self._intelligence
        buy = Purchases(scene, plan, self._placement, self._army.post)
        answers = [plan.answers[sign] for sign in intelligence.signs]
        mix, is_rushed = self._mix(), intelligence.is_rushed
        due = [(name, count) for minute, name, count in plan.steps if minute <= scene.minute]

        if is_rushed and scene.minute < _CANCELS_UNTIL:
            buy.cancel_expansion()
        buy.supply()
        for answer in answers:
            buy.have(answer.first)
        buy.have(step for step in due if step[0] in _BEFORE_WORKERS and not is_rushed)
        is_attacked = self._army.intruders > 1
        growth = (
            0 if is_attacked else 2 if is_rushed else 4.5
        )  # workers a minute, whatever it fears
        buy.workers(min(plan.workers, round(12 + growth * scene.minute)))
        wanted = self._army.troops_wanted(scene)
        is_outmatched = "outmatched" in intelligence.signs if plan.answers else is_attacked
        guard = plan.guard * (scene.view.workers - 16) - supply_of(scene.troops)
        buy.army(mix, (wanted if is_outmatched else guard) - buy.troops_ordered)
        for answer in answers:
            if answer.each_base:
                buy.at_each_base(answer.each_base)
        buy.workers(plan.workers)
        for answer in answers:
            buy.have(answer.then)
        if not is_rushed:
            buy.have(due)
        buy.army(mix, wanted - buy.troops_ordered)
        spare = _SPARE_WHEN_RUSHED if is_rushed else _SPARE
        if plan.surplus and buy.minerals > spare and scene.view.supply_used < 185:
            buy.have([(plan.surplus, _MOST_PRODUCTION * len(scene.halls))])
        if is_rushed and buy.minerals > spare:
            buy.have(due)

    def _mix(self) -> dict[str, float]:
        """The build's, with more of each answer the more the enemy's army calls for it."""
        plan, intelligence = self.plan, self._intelligence
        mix = dict(plan.answers["rush"].army if intelligence.is_rushed else plan.army)
        total = sum(mix.values())
        for sign in intelligence.signs:
            if sign != "rush":
                answer = plan.answers[sign]
                weight = total * answer.weight * max(_LEAST_SHARE, intelligence.share(sign))
                for name, share in answer.army.items():
                    mix[name] = mix.get(name, 0) + weight * share / sum(answer.army.values())
        if intelligence.share("air") > 0.6:
            return {name: n for name, n in mix.items() if KINDS_BY_NAME[name].air_range}
        return mix
