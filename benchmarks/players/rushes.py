"""Plain rushes, which can take a computer player's place in a match of the arena.

Each follows its steps, sends its first wave and then every new unit, and never turns back.
"""
# pyright: reportMissingImports=false

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from sc2eis.arena.data.arrays import verbs
from sc2eis.arena.data.rulebook import table
from sc2eis.arena.opponents.attack import Attack
from sc2eis.arena.opponents.controls import Controls
from sc2eis.arena.opponents.economy import assign_workers, mineral_workers
from sc2eis.arena.opponents.placement import Placement
from sc2eis.arena.opponents.plans import Plan, Step
from sc2eis.arena.opponents.purchases import Purchases
from sc2eis.arena.opponents.scene import (
    Scene,
    Unit,
    distance_to,
    nearest,
    supply_of,
    towards,
    within,
)
from sc2eis.arena.terrain.maps import cells
from sc2eis.ontology.model import Ability

_INTERVAL = 16  # loops


@dataclass(frozen=True)
class Recipe:
    race: str
    workers: int
    steps: Sequence[Step]
    army: Mapping[str, float]
    wave: int  # the supply of the first
    forward: Sequence[str] = ()  # what it builds outside the victim's main,
    distance: float = 0  # this far from the town hall
    inside: Sequence[str] = ()  # what it builds in the victim's main
    leave: Sequence[float] = ()  # the minute at which each builder sets out
    pulled: int = 0  # workers that go with the first wave


RUSHES = {name: Recipe(**row) for name, row in table("rushes.toml", beside=__file__).items()}


class _ProxyPlacement(Placement):
    def __init__(self, controls: Controls, recipe: Recipe, rng: np.random.Generator) -> None:
        super().__init__(controls.terrain, controls.home)
        self._recipe, victim, level = recipe, controls.starts[0], controls.terrain.level
        rows, columns = np.nonzero(controls.terrain.placeable)
        points = columns + 0.5 + 1j * (rows + 0.5)
        away = abs(points - victim)
        is_inside = (level[cells(points)] == level[cells(np.array(victim))]) & (away < 30)
        self._inside = points[is_inside]
        # Out of the town hall's sight, and off the straight way between the mains.
        aside = abs(np.angle((points - victim) / (controls.home - victim)))
        hidden = points[is_inside & (abs(away - 18) < 1) & (aside > 0.5)]
        self.corner: complex = rng.choice(hidden).item()
        near = points[(abs(away - recipe.distance) < 2) & (aside > 0.15) & (aside < 0.3)]
        self.proxy: complex = rng.choice(near).item() if recipe.forward else self.corner
        self._forward = points[(rows % 4 == 0) & (columns % 4 == 0) & ~is_inside]
        self._victim = victim

    def site(self, scene: Scene, ability: Ability, near: complex | None) -> Unit | complex | None:
        name, recipe = ability.makes, self._recipe
        pylons = len(scene.own["Pylon"])
        if name in recipe.forward and not (name == "Pylon" and pylons):
            places = self._forward[np.argsort(abs(self._forward - self.proxy), kind="stable")][:40]
        elif name in recipe.inside and (name != "Pylon" or pylons):
            places = self._creeping(scene, name)
        else:
            return super().site(scene, ability, near)
        ordered = [scene.destination(w) for w in scene.workers if w.ability.atom == "build"]
        places = places[distance_to(np.array(ordered + scene.sites, complex), places) > 2.9]
        return scene.controls.first_site(ability, places)

    def _creeping(self, scene: Scene, name: str) -> np.ndarray:
        """The first are hidden, and the later ones as near the town hall as their cover allows."""
        cover = [b for b in scene.buildings if b.is_static_defence and b.is_ready]
        places = self._inside[abs(self._inside - self._victim) > 7]
        if name not in ("Bunker", "Pylon"):
            pylons = [pylon for pylon in scene.own["Pylon"] if pylon.is_ready]
            places = places[distance_to(pylons, places) < 6]
        if name == "Bunker":
            has_creep = any(enemy.kind.type.race == "zerg" for enemy in scene.enemies)
            cost = abs(abs(places - self._victim) - (15 if has_creep else 10))
            cost += abs(places - self.proxy) / 4
        elif cover and name != "Gateway":
            places = places[distance_to(cover, places) < 6]
            cost = abs(places - self._victim)
        else:
            cost = abs(places - self.corner)
        return places[np.argsort(cost, kind="stable")][:100]


class Rush:
    concedes = False

    def __init__(self, controls: Controls, recipe: Recipe, rng: np.random.Generator) -> None:
        self._recipe, self._placement = recipe, _ProxyPlacement(controls, recipe, rng)
        self._plan = Plan(recipe.workers, 9, recipe.steps, recipe.army, 0, 0, [recipe.wave], 0)
        self._attack = Attack(controls.terrain, controls.starts, is_tactical=False)
        self._departures = list(recipe.leave)
        self._builders: set[int] = set()
        self._pulled: set[int] | None = None  # None until the first wave

    def think(self, controls: Controls) -> int:
        scene, recipe = Scene(controls), self._recipe
        buy = Purchases(scene, self._plan, self._placement, controls.home)
        minute, opening, _ = recipe.steps[0]
        is_opening = minute == 0 and not buy.count[opening]
        if not is_opening:
            buy.supply()
        due = [(name, count) for minute, name, count in recipe.steps if minute <= scene.minute]
        buy.have(step for step in due if step[0] == "Bunker")
        buy.army(recipe.army, math.inf)
        if not (is_opening and opening == "SpawningPool"):
            buy.workers(recipe.workers)
        buy.have(due)
        self._use_abilities(scene)
        self._fight(scene)
        self._send_builders(scene)
        assign_workers(scene, 100)
        return _INTERVAL

    def _use_abilities(self, scene: Scene) -> None:
        for queen in scene.own["Queen"]:
            if queen.energy >= 25 and scene.halls:
                scene.order("injectLarva", [queen], scene.halls[0])
        for bunker in scene.own["Bunker"]:
            has_targets = within(scene.enemies, bunker.position, 9)
            if bunker.is_ready and not has_targets:
                scene.command(verbs(bunker.kind.type)["unloadAll"], [bunker])
            elif bunker.is_ready and (marines := within(scene.own["Marine"], bunker.position, 8)):
                marine = nearest(marines, bunker.position)
                if scene.command(verbs(bunker.kind.type)["load"], [bunker], marine):
                    scene.busy.add(marine.slot)

    def _fight(self, scene: Scene) -> None:
        if self._pulled is None and supply_of(scene.troops) >= self._recipe.wave:
            workers = sorted(
                scene.workers, key=lambda w: abs(w.position - scene.controls.starts[0])
            )
            self._pulled = {worker.slot for worker in workers[: self._recipe.pulled]}
        if self._pulled is None:
            if bunkers := scene.own["Bunker"]:
                scene.order(
                    "attack",
                    scene.free(scene.troops),
                    towards(bunkers[0].position, self._placement.proxy, 3),
                )
        else:
            pulled = [
                w for w in scene.workers if w.slot in self._pulled and w.ability.atom != "build"
            ]
            if attackers := scene.free(scene.troops + pulled):
                self._attack.lead(scene, attackers)

    def _send_builders(self, scene: Scene) -> None:
        proxy = self._placement.proxy
        if (
            self._departures
            and scene.minute >= self._departures[0]
            and (free := mineral_workers(scene))
        ):
            self._builders.add(nearest(free, proxy).slot)
            del self._departures[0]
        builders = [w for w in scene.free(scene.workers) if w.slot in self._builders]
        scene.order(
            "move",
            [w for w in builders if w.ability.atom != "build" and abs(w.position - proxy) > 6],
            proxy,
        )
        scene.busy.update(self._builders)
