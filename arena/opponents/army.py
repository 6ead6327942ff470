"""A computer player's army: who guards the bases, and who goes out in a wave."""

import math

from .attack import Attack, centre_of
from .controls import Controls
from .defence import Defence, defend_plainly, find_intruders, further_intruders
from .intelligence import Intelligence
from .placement import Placement
from .plans import Plan
from .scene import Scene, Unit, nearest, strength_of, supply_of, towards, within

_POST_DISTANCE, _CLOSE_POST_DISTANCE = 10, 6  # from the foremost base towards the enemy
_FULL_SUPPLY = 190
_BATTLE_RADIUS = 18
_RAID = 140  # the strength that it takes to beat a base's workers


class Army:
    def __init__(
        self, controls: Controls, plan: Plan, intelligence: Intelligence, delay: float
    ) -> None:
        self._plan, self._intelligence = plan, intelligence
        self._attack = Attack(controls.terrain, controls.starts, plan.is_tactical)
        self._defence = Defence(intelligence, plan.is_tactical) if plan.answers else None
        self._next_wave = plan.first_wave_minute + delay
        self._waves = list(plan.waves)
        self._attackers: set[int] = set()
        self._wanted_post = self.post = controls.home
        self.intruders = 0

    def troops_wanted(self, scene: Scene) -> float:
        """In supply."""
        return self._waves[0] + self._plan.reserve - supply_of(self._guards(scene))

    def is_full(self, scene: Scene) -> bool:
        return scene.view.supply_used > _FULL_SUPPLY

    def lead(self, scene: Scene, placement: Placement) -> None:
        self._move_post(scene, placement)
        guards, intruders = scene.free(self._guards(scene)), find_intruders(scene)
        if self._defence:
            intruders += further_intruders(scene, intruders, guards, self.post)
        self.intruders = len(intruders)
        if intruders:
            self._defend(scene, guards, intruders)
        elif self._is_ready(scene, guards):
            self._launch(scene, guards)
        elif self._defence:
            self._hunt(scene, guards)
        self._stand_guard(scene, scene.free(self._guards(scene)))
        if attackers := [unit for unit in scene.troops if unit.slot in self._attackers]:
            if self._plan.is_tactical and self._must_return(scene, attackers, intruders):
                self._attackers.clear()
                self._next_wave = scene.minute + 1
                scene.order("move", attackers, self.post)
            else:
                self._attack.lead(scene, attackers)

    def _defend(self, scene: Scene, guards: list[Unit], intruders: list[Unit]) -> None:
        if not self._defence:
            defend_plainly(scene, guards, intruders)
            return
        self._defence.defend(scene, guards, intruders, self.post)
        # Whoever has spent all on static defence here has little at home.
        if self._defence.is_besieged and strength_of(guards) > self._intelligence.army + _RAID:
            self._launch(scene, guards)

    def _stand_guard(self, scene: Scene, guards: list[Unit]) -> None:
        spread = 4 + math.sqrt(len(guards)) / 2
        strays = [g for g in guards if abs(g.position - self.post) > spread]
        scene.order("attack", [g for g in strays if self._defence or not g.orders], self.post)

    def _guards(self, scene: Scene) -> list[Unit]:
        return [unit for unit in scene.troops if unit.slot not in self._attackers]

    def _move_post(self, scene: Scene, placement: Placement) -> None:
        home, starts = scene.controls.home, scene.controls.starts
        enemy = sum(starts) / len(starts)
        if self._intelligence.is_rushed or not scene.halls:
            wanted = towards(home, placement.entrance or enemy, _CLOSE_POST_DISTANCE)
        elif len(scene.halls) > 1 and placement.entrance:
            wanted = placement.entrance
        else:
            wanted = towards(nearest(scene.halls, enemy).position, enemy, _POST_DISTANCE)
        if wanted != self._wanted_post:
            self._wanted_post, self.post = wanted, placement.ground_near(wanted)

    def _is_ready(self, scene: Scene, guards: list[Unit]) -> bool:
        if scene.minute < self._next_wave or self._intelligence.is_rushed or not guards:
            return False
        dares = not self._plan.is_tactical or strength_of(scene.troops) >= self._intelligence.army
        is_enough = dares and supply_of(guards) >= self._waves[0]
        is_stuck = self.is_full(scene) or not any(hall.ideal for hall in scene.halls)
        return is_enough or is_stuck

    def _launch(self, scene: Scene, guards: list[Unit]) -> None:
        wanted = math.inf if self._plan.is_tactical else self._waves[0]
        for unit in guards:
            if wanted > 0:
                self._attackers.add(unit.slot)
                wanted -= unit.kind.type.supply
        self._next_wave = scene.minute + self._plan.wave_minutes
        self._waves = self._waves[1:] or self._waves

    def _hunt(self, scene: Scene, guards: list[Unit]) -> None:
        """Go for a cloaked intruder with a detector or a scan, or for a proxy after its rush."""
        intelligence = self._intelligence
        cloaked = [e for e in scene.cloaked if within(scene.buildings, e.position, 12)]
        if cloaked and (scene.own["OrbitalCommand"] or any(g.kind.type.detection for g in guards)):
            scene.order("attack", guards, cloaked[0].position)
        elif not intelligence.is_rushed and (proxies := intelligence.proxies(scene)):
            at = nearest(proxies, self.post).position
            if strength_of(guards) > 1.5 * intelligence.strength_near(scene, at, _BATTLE_RADIUS):
                scene.order("attack", guards, at)

    def _must_return(self, scene: Scene, attackers: list[Unit], intruders: list[Unit]) -> bool:
        """Whether they are beaten, or are needed at home and can still get there."""
        centre, ours = centre_of(attackers), strength_of(attackers)
        if self._intelligence.strength_near(scene, centre, _BATTLE_RADIUS) > 1.4 * ours:
            return True
        troops = [enemy for enemy in intruders if enemy.kind.group != "building"]
        is_needed = strength_of(troops) > strength_of(self._guards(scene)) + ours / 4
        return is_needed and not within(scene.enemy_buildings, centre, _BATTLE_RADIUS)
