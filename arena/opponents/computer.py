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
from .scene import Scene
from .scouting import Scouting
from .spending import spend

_PATIENCE = 5  # minutes for which it holds out with no town hall, or with no units
_GAS_LEAD, _GAS_LEAD_WHEN_RUSHED = 300, 30


class Computer:
    """It keeps no reference to its game, so that it can be saved and loaded with it."""

    def __init__(
        self, controls: Controls, level: str, build: str, rng: np.random.Generator
    ) -> None:
        delay = rng.uniform(0, 0.5)
        self.plan = plan_for(level, build, controls.race, rng)
        self._intelligence = Intelligence(controls.home, controls.starts)
        self._scouting = Scouting(controls.home, controls.starts)
        self._placement = Placement(controls.terrain, controls.home)
        self._army = Army(controls, self.plan, self._intelligence, delay)
        self._next_purchase = 0  # a loop
        self._helpless_for, self._last_able = 0.0, 0.0

    @property
    def concedes(self) -> bool:
        return self._helpless_for >= _PATIENCE

    def think(self, controls: Controls) -> int:
        """Give commands, and return the loops until it wants to think again."""
        scene, plan, intelligence, army = Scene(controls), self.plan, self._intelligence, self._army
        if scene.view.supply_used and scene.halls:
            self._last_able = scene.minute
        self._helpless_for = scene.minute - self._last_able
        # Whichever of these commands a unit first has it for this round.
        if plan.answers:
            intelligence.update(scene)
            self._scouting.send(scene, self._placement)
        use_abilities(scene, plan, intelligence)
        army.lead(scene, self._placement)
        if scene.view.loop >= self._next_purchase:
            self._next_purchase = scene.view.loop + plan.interval
            spend(
                scene, Purchases(scene, plan, self._placement, army.post), plan, intelligence, army
            )
        assign_workers(scene, _GAS_LEAD_WHEN_RUSHED if intelligence.is_rushed else _GAS_LEAD)
        return plan.interval // 2 if plan.answers and army.intruders else plan.interval
